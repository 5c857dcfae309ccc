package sheet

import (
	"image"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
)

// The limits of one sheet.
const (
	MaxFrames = 1 << 16
	// maxSteps is the most frames that all the tags list between them.
	maxSteps = 1 << 20
)

// defaultDuration is that of a frame for which the file gives none.
const defaultDuration = 100 * time.Millisecond

// Sheet is the frames, animations and slices of a sprite sheet, each in the file's order.
type Sheet struct {
	Frames []Frame
	Tags   []Tag
	Slices []Slice
	// Scale is the factor by which the exporter resized the art. It is not applied.
	Scale float32
	// Warning is what had to be guessed in reading the file, or nil.
	Warning error

	events       [][]string // by frame, as far as the last that has any
	all          Tag
	frames, tags map[string]int
}

// Frame is one picture.
type Frame struct {
	// Name is unique. A frame without a name, or with that of an earlier one,
	// has its index added, as in "walk 3".
	Name string
	// Image is the file that holds it, relative to the sheet's folder, or a name from [FromAseprite].
	Image string
	// Region is the area as stored. It is empty if trimming left nothing.
	Region image.Rectangle
	// Rotated says that the area is stored a quarter turn clockwise.
	Rotated bool
	// Offset is the place of the trimmed part in the untrimmed frame, whose size is Size.
	Offset, Size image.Point
	// Origin is the pivot, in pixels from the top left of the untrimmed frame.
	Origin geom.Vec
	// Duration is 100 ms if the file gives none.
	Duration time.Duration
}

// Tag is a named animation.
type Tag struct {
	Name string
	// Frames are the indices of one cycle, in the order in which they play:
	// a ping-pong over frames 0 to 3 is 0 1 2 3 2 1.
	Frames []int
	// Length is how many frames play before it stops on the last. 0 is for ever.
	Length int
	// Data is Aseprite's user data.
	Data string

	ends []time.Duration // of each of Frames, from the start of the cycle
}

// Slice is a named area, such as a hit box or a nine-patch, that can change from frame to frame.
type Slice struct {
	Name string
	// Data is Aseprite's user data.
	Data string
	// Keys are in order of frame.
	Keys []SliceKey
}

// SliceKey is a slice's shape from one frame on, in pixels from the top left of the untrimmed frame.
type SliceKey struct {
	Frame  int
	Bounds image.Rectangle
	// Center is the part of a nine-patch that stretches, or empty.
	Center   image.Rectangle
	Pivot    image.Point
	HasPivot bool
}

// Frame returns the index of the frame of that name.
func (s *Sheet) Frame(name string) (index int, ok bool) {
	index, ok = s.frames[name]
	return index, ok
}

// Tag returns the first tag of that name, or nil. The empty name is a loop over all the frames.
func (s *Sheet) Tag(name string) *Tag {
	if name == "" {
		return &s.all
	}
	if i, ok := s.tags[name]; ok {
		return &s.Tags[i]
	}
	return nil
}

// Slice returns the named slice as it is in a frame, or false if it is not there.
func (s *Sheet) Slice(name string, frame int) (SliceKey, bool) {
	for i := range s.Slices {
		if s.Slices[i].Name == name {
			return s.Slices[i].At(frame)
		}
	}
	return SliceKey{}, false
}

// At returns the key that holds in a frame, or false if the slice is not in that frame.
func (s *Slice) At(frame int) (SliceKey, bool) {
	next, _ := slices.BinarySearchFunc(s.Keys, frame+1, func(k SliceKey, frame int) int { return k.Frame - frame })
	if next == 0 || s.Keys[next-1].Bounds.Empty() {
		return SliceKey{}, false
	}
	return s.Keys[next-1], true
}

// Cycle returns the time that one pass over t.Frames takes.
func (t *Tag) Cycle() time.Duration { return t.ends[len(t.ends)-1] }

// At returns the index of the sheet's frame that shows once the animation has
// played for elapsed, and whether it has come to its end.
func (t *Tag) At(elapsed time.Duration) (frame int, done bool) {
	cycles, step := t.locate(elapsed)
	if t.Length > 0 && cycles*int64(len(t.Frames))+int64(step) >= int64(t.Length) {
		return t.Frames[(t.Length-1)%len(t.Frames)], true
	}
	return t.Frames[step], false
}

// Passed returns how many frames have had their time after elapsed, if the animation never ends.
func (t *Tag) Passed(elapsed time.Duration) int64 {
	cycles, step := t.locate(elapsed)
	return cycles*int64(len(t.Frames)) + int64(step)
}

// locate returns the number of whole cycles in elapsed, and the index in t.Frames that the rest reaches.
func (t *Tag) locate(elapsed time.Duration) (cycles int64, step int) {
	elapsed = max(elapsed, 0)
	whole := elapsed / t.Cycle()
	step, _ = slices.BinarySearch(t.ends, elapsed-whole*t.Cycle()+1)
	return int64(whole), step
}
