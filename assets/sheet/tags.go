package sheet

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/spelling"
)

type rawTag struct {
	Name, Direction, Data string
	From, To              int
	Repeat                json.Number
}

// directions has the name in an export of each aseprite.Direction.
var directions = [...]string{"forward", "reverse", "pingpong", "pingpong_reverse"}

// addTags reads Aseprite's ranges of frames and TexturePacker's lists of names.
func (s *Sheet) addTags(tags []rawTag, animations []byte) error {
	s.all.Frames = span(0, len(s.Frames)-1)
	s.measure(&s.all)
	var steps int
	add := func(tag Tag) error {
		steps += len(tag.Frames)
		if steps > maxSteps {
			return fmt.Errorf("the animations list over %d frames between them", maxSteps)
		}
		if _, taken := s.tags[tag.Name]; !taken {
			s.tags[tag.Name] = len(s.Tags)
		}
		s.measure(&tag)
		s.Tags = append(s.Tags, tag)
		return nil
	}
	for _, raw := range tags {
		tag, err := raw.convert(len(s.Frames))
		if err == nil {
			err = add(tag)
		}
		if err != nil {
			return fmt.Errorf("tag %q: %w", raw.Name, err)
		}
	}
	if len(animations) == 0 || string(animations) == "null" {
		return nil
	}
	err := eachMember(animations, func(name string, frames []string) error {
		if len(frames) == 0 {
			return errors.New("no frames")
		}
		tag := Tag{Name: name}
		for _, frame := range frames {
			i, ok := s.frames[frame]
			if !ok {
				return fmt.Errorf("the sheet has no frame %q%s", frame, spelling.Hint(frame, slices.Collect(maps.Keys(s.frames))))
			}
			tag.Frames = append(tag.Frames, i)
		}
		return add(tag)
	})
	if err != nil {
		return fmt.Errorf("animations: %w", err)
	}
	return nil
}

func (raw rawTag) convert(frames int) (Tag, error) {
	if raw.From < 0 || raw.To < raw.From || raw.To >= frames {
		return Tag{}, fmt.Errorf("frames %d to %d are not a range of the sheet's 0 to %d", raw.From, raw.To, frames-1)
	}
	repeat, err := strconv.ParseUint(cmp.Or(string(raw.Repeat), "0"), 10, 16)
	if err != nil {
		return Tag{}, fmt.Errorf("repeat %s is not a whole number from 0 to 65535", raw.Repeat)
	}
	direction := strings.ToLower(raw.Direction)
	if direction != "" && !slices.Contains(directions[:], direction) {
		return Tag{}, fmt.Errorf("direction %q is not forward, reverse, pingpong or pingpong_reverse", raw.Direction)
	}
	order := span(raw.From, raw.To)
	if strings.HasSuffix(direction, "reverse") {
		slices.Reverse(order)
	}
	length := repeat * uint64(len(order))
	if n := len(order); strings.HasPrefix(direction, "pingpong") && n > 1 {
		for i := n - 2; i > 0; i-- {
			order = append(order, order[i])
		}
		if repeat > 0 { // Each way counts as one repeat, and the turning frame shows once.
			length -= repeat - 1
		}
	}
	return Tag{Name: raw.Name, Data: raw.Data, Frames: order, Length: int(min(length, math.MaxInt32))}, nil
}

func span(from, to int) []int {
	list := make([]int, to-from+1)
	for i := range list {
		list[i] = from + i
	}
	return list
}

func (s *Sheet) measure(tag *Tag) {
	tag.ends = make([]time.Duration, len(tag.Frames))
	var end time.Duration
	for i, frame := range tag.Frames {
		end += s.Frames[frame].Duration
		tag.ends[i] = end
	}
}
