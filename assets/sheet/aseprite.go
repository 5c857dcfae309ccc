package sheet

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"strconv"

	"github.com/sortie/sortie/assets/aseprite"
)

// The limits on drawing all the frames of an Aseprite file, in pixels.
const (
	maxPainted = 1 << 28
	maxDrawn   = 1 << 32
)

// FromAseprite flattens the frames of a file and packs them into pictures, which
// it returns by the names in [Frame.Image]. Frames that look the same share their pixels.
//
// A frame is named after the shortest tag that it is in and its place there, as in "walk 0", or else by its index.
func FromAseprite(file *aseprite.File) (*Sheet, map[string]*image.NRGBA, error) {
	if err := checkWork(file); err != nil {
		return nil, nil, err
	}
	s := newSheet()
	for _, frame := range file.Frames {
		s.Frames = append(s.Frames, Frame{Size: image.Pt(file.Width, file.Height), Duration: cmp.Or(frame.Duration, defaultDuration)})
		for _, text := range frame.Data {
			s.addEvents(len(s.Frames)-1, text)
		}
	}
	if err := s.addTags(tagsOf(file), nil); err != nil {
		return nil, nil, err
	}
	if err := s.addSlices(slicesOf(file)); err != nil {
		return nil, nil, err
	}
	s.nameFramesByTag(file.Tags)
	var a atlas
	for i := range file.Frames {
		picture, err := file.Painted(i)
		if err != nil {
			return nil, nil, err
		}
		a.add(&s.Frames[i], picture)
	}
	return s, a.pack(), nil
}

func checkWork(file *aseprite.File) error {
	var allDrawn, allPainted int64
	for i := range file.Frames {
		drawn, painted := file.Work(i)
		allDrawn += drawn
		allPainted += painted
		if allPainted > maxPainted || allDrawn > maxDrawn {
			return fmt.Errorf("by frame %d it is over the limit of %d pixels in all frames, or %d in all their layers; split the file",
				i, maxPainted, int64(maxDrawn))
		}
	}
	return nil
}

// tagsOf returns the tags as an export lists them.
func tagsOf(file *aseprite.File) []rawTag {
	var tags []rawTag
	for _, tag := range file.Tags {
		// A tag can outlast frames that were deleted.
		if tag.From < len(file.Frames) {
			tags = append(tags, rawTag{
				Name: tag.Name, Data: tag.Data, From: tag.From, To: min(tag.To, len(file.Frames)-1),
				Direction: directions[tag.Direction], Repeat: json.Number(strconv.Itoa(tag.Repeat)),
			})
		}
	}
	return tags
}

// slicesOf returns the slices as an export lists them.
func slicesOf(file *aseprite.File) []rawSlice {
	var list []rawSlice
	for _, slice := range file.Slices {
		raw := rawSlice{Name: slice.Name, Data: slice.Data}
		for _, key := range slice.Keys {
			rawKey := rawSliceKey{Frame: key.Frame, Bounds: rectOf(key.Bounds), Center: rectOf(key.Center)}
			if key.HasPivot {
				rawKey.Pivot = &rect{X: int32(key.Pivot.X), Y: int32(key.Pivot.Y)}
			}
			raw.Keys = append(raw.Keys, rawKey)
		}
		list = append(list, raw)
	}
	return list
}

func rectOf(r image.Rectangle) rect {
	return rect{int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())}
}

// nameFramesByTag gives names that stay as they are when frames are added to other tags, as saved games hold them.
func (s *Sheet) nameFramesByTag(tags []aseprite.Tag) {
	shortest := make([]*aseprite.Tag, len(s.Frames))
	for i := range tags {
		tag := &tags[i]
		for frame := tag.From; frame <= min(tag.To, len(s.Frames)-1); frame++ {
			if other := shortest[frame]; other == nil || tag.To-tag.From < other.To-other.From {
				shortest[frame] = tag
			}
		}
	}
	for frame, tag := range shortest {
		name := ""
		if tag != nil {
			name = tag.Name + " " + strconv.Itoa(frame-tag.From)
		}
		s.Frames[frame].Name = s.claimName(name, frame)
	}
}
