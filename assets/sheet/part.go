package sheet

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// When Aseprite exports one tag, a range of frames or only the frames that are not empty,
// it still lists every tag, slice and cel, by the numbers that frames have in the whole sprite.

// timeline holds, for each frame of an export, its number in the whole sprite. The numbers rise.
type timeline []int

// indexOf returns the index of the first frame whose number is at least the given one.
func (t timeline) indexOf(number int) int {
	index, _ := slices.BinarySearch(t, number)
	return index
}

// fitToExport renumbers the tags, slices and cels of a partial export, and drops those outside it.
func (s *Sheet) fitToExport(name string, meta *rawMeta) {
	numbers := numbersInNames(s.Frames)
	count := len(s.Frames)
	overflows := slices.ContainsFunc(meta.FrameTags, func(tag rawTag) bool { return tag.To >= count })
	consecutive := numbers != nil && numbers[count-1]-numbers[0] == count-1
	// Names count from 0 or 1 in a whole export, and in a partial one by some versions of Aseprite.
	counted := numbers == nil || consecutive && numbers[0] <= 1
	whole := tagsOfLength(meta.FrameTags, count, path.Base(name)+" "+s.Frames[0].Name)
	switch {
	case !counted && (overflows || hasDefaultName(s.Frames[0])):
		numbers.apply(meta)
	case !overflows:
	case numbers != nil && numbers[0] == 1 && hasDefaultName(s.Frames[0]):
		numbers.apply(meta)
	case len(whole) > 0:
		timeline(span(whole[0].From, whole[0].To)).apply(meta)
		// Nothing tells tags of one length apart, so the frames play under each of their names.
		for _, tag := range whole[1:] {
			if tag.From != whole[0].From {
				tag.From, tag.To = 0, count-1
				meta.FrameTags = slices.DeleteFunc(meta.FrameTags, func(other rawTag) bool { return other.Name == tag.Name })
				meta.FrameTags = append(meta.FrameTags, tag)
			}
		}
	case numbers != nil:
		timeline(span(0, count-1)).apply(meta)
		s.Warning = fmt.Errorf("%s: it has %d frames of a longer sprite and does not say which, so its tags are matched "+
			"to the first %d; export all the frames, or load the .aseprite file", name, count, count)
	}
}

func hasDefaultName(frame Frame) bool {
	extension := strings.ToLower(path.Ext(frame.Name))
	return extension == ".ase" || extension == ".aseprite"
}

// numbersInNames returns nil unless the names differ only in a last number, which rises.
func numbersInNames(frames []Frame) timeline {
	firstBefore, _, firstAfter := cutNumber(frames[0].Name)
	var numbers timeline
	for i, frame := range frames {
		before, digits, after := cutNumber(frame.Name)
		number, err := strconv.ParseUint(digits, 10, 16)
		// A name that is only a number is the index of a frame that had none.
		if err != nil || before+after == "" || before != firstBefore || after != firstAfter || i > 0 && int(number) <= numbers[i-1] {
			return nil
		}
		numbers = append(numbers, int(number))
	}
	return numbers
}

// tagsOfLength returns the tags that have so many frames: only those that hint names, if it names any.
func tagsOfLength(tags []rawTag, length int, hint string) []rawTag {
	// maxTied is far more tags of one length than a sprite has.
	const maxTied = 1024
	var all, named []rawTag
	for _, tag := range tags {
		if tag.From >= 0 && tag.To < MaxFrames && tag.To-tag.From+1 == length && len(all) < maxTied {
			all = append(all, tag)
			if strings.Contains(strings.ToLower(hint), strings.ToLower(tag.Name)) {
				named = append(named, tag)
			}
		}
	}
	if len(named) > 0 {
		return named
	}
	return all
}

// apply turns numbers in the whole sprite into indices of the export.
func (t timeline) apply(meta *rawMeta) {
	var tags []rawTag
	for _, tag := range meta.FrameTags {
		// A range that makes no sense is left to be refused.
		if 0 <= tag.From && tag.From <= tag.To {
			tag.From, tag.To = t.indexOf(tag.From), t.indexOf(min(tag.To, MaxFrames)+1)-1
			if tag.To < tag.From {
				continue
			}
		}
		tags = append(tags, tag)
	}
	meta.FrameTags = tags
	for _, slice := range meta.Slices {
		slices.SortStableFunc(slice.Keys, byFrame)
		for i := range slice.Keys {
			slice.Keys[i].Frame = t.indexOf(slice.Keys[i].Frame)
		}
	}
	for _, layer := range meta.Layers {
		for i := range layer.Cels {
			index, exported := slices.BinarySearch(t, layer.Cels[i].Frame)
			if !exported {
				index = -1
			}
			layer.Cels[i].Frame = index
		}
	}
}
