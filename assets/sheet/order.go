package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/textfile"
)

// orderedFrames reads either form of "frames". Tags count frames in the file's
// order, so a map will not do for the hash form.
func orderedFrames(name string, text, raw []byte) ([]rawFrame, error) {
	if len(raw) == 0 || raw[0] != '{' {
		var array struct{ Frames []rawFrame }
		err := textfile.JSON(name, text, &array)
		return array.Frames, err
	}
	var frames []rawFrame
	if err := eachMember(raw, func(key string, frame rawFrame) error {
		frame.Filename = key
		frames = append(frames, frame)
		return nil
	}); err != nil {
		// Reading the whole file again finds the line.
		return nil, cmp.Or(textfile.JSON(name, text, &struct{ Frames map[string]rawFrame }{}), fmt.Errorf("%s: %w", name, err))
	}
	return frames, nil
}

// restoreOrder undoes a tool's sorting of Aseprite's keys, which puts "hero 10.ase"
// before "hero 2.ase". It can only if the names differ in nothing but their last number.
// Names that are not sorted are in the order that Aseprite gave them.
func restoreOrder(frames []rawFrame) {
	numbers := make(map[string]int, len(frames))
	var lastBefore, lastAfter string
	for i, frame := range frames {
		before, digits, after := cutNumber(frame.Filename)
		if digits == "" || i > 0 && (before != lastBefore || after != lastAfter || frame.Filename < frames[i-1].Filename) {
			return
		}
		lastBefore = before
		lastAfter = after
		numbers[frame.Filename], _ = strconv.Atoi(digits) // One that is too large is the largest.
	}
	slices.SortStableFunc(frames, func(a, b rawFrame) int { return cmp.Compare(numbers[a.Filename], numbers[b.Filename]) })
}

// cutNumber splits a name at its last number.
func cutNumber(name string) (before, digits, after string) {
	const decimal = "0123456789"
	end := strings.LastIndexAny(name, decimal) + 1
	before = strings.TrimRight(name[:end], decimal)
	return before, name[len(before):end], name[end:]
}

// eachMember calls f for the members of an object in standard JSON, in order.
// A key that is repeated, as Aseprite's may be, is visited each time.
func eachMember[T any](object []byte, f func(key string, value T) error) error {
	if object[0] != '{' {
		return errors.New("want an object")
	}
	keys := textfile.Keys(object)
	for i, key := range keys {
		end := len(object) - 1
		if i+1 < len(keys) {
			end = bytes.LastIndexByte(object[:keys[i+1].Offset], ',')
		}
		var value T
		err := textfile.JSON("", object[key.Value:end], &value)
		if err != nil {
			err = errors.Unwrap(err) // Its line and column are not those of the file.
		} else {
			err = f(key.Name, value)
		}
		if err != nil {
			return fmt.Errorf("%q: %w", key.Name, err)
		}
	}
	return nil
}
