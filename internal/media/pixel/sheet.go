package pixel

import (
	"encoding/json"
	"fmt"
)

// Clip is one named animation.
type Clip struct {
	Name   string
	Millis int  // how long each frame shows
	Once   bool // stop on the last frame
	Frames []*Canvas
}

// Sheet is the animations of one thing.
type Sheet []Clip

// Frames returns n frames. draw gets the time of each, from 0 up to but not including 1.
func Frames(n int, draw func(t float64) *Canvas) []*Canvas {
	frames := make([]*Canvas, n)
	for i := range frames {
		frames[i] = draw(float64(i) / float64(n))
	}
	return frames
}

// Still returns a clip of one frame.
func Still(name string, frame *Canvas) Clip {
	return Clip{Name: name, Millis: 100, Frames: []*Canvas{frame}}
}

// The parts of Aseprite's JSON export that the sheets use.
type (
	aseSize struct {
		W int `json:"w"`
		H int `json:"h"`
	}
	aseRect struct {
		X int `json:"x"`
		Y int `json:"y"`
		aseSize
	}
	aseFrame struct {
		Filename         string  `json:"filename"`
		Frame            aseRect `json:"frame"`
		Trimmed          bool    `json:"trimmed"`
		SpriteSourceSize aseRect `json:"spriteSourceSize"`
		SourceSize       aseSize `json:"sourceSize"`
		Duration         int     `json:"duration"`
	}
	aseTag struct {
		Name      string `json:"name"`
		From      int    `json:"from"`
		To        int    `json:"to"`
		Direction string `json:"direction"`
		Repeat    string `json:"repeat,omitempty"`
	}
	asePoint struct {
		X int `json:"x"`
		Y int `json:"y"`
	}
	aseKey struct {
		Frame  int      `json:"frame"`
		Bounds aseRect  `json:"bounds"`
		Pivot  asePoint `json:"pivot"`
	}
	aseSlice struct {
		Name string   `json:"name"`
		Keys []aseKey `json:"keys"`
	}
	aseSheet struct {
		Frames []aseFrame `json:"frames"`
		Meta   struct {
			Image     string     `json:"image"`
			Format    string     `json:"format"`
			Size      aseSize    `json:"size"`
			FrameTags []aseTag   `json:"frameTags"`
			Slices    []aseSlice `json:"slices"`
		} `json:"meta"`
	}
)

// Pack trims the frames, lays them out in rows and describes them in Aseprite's JSON, which
// refers to the picture as imageName. Frames are named "clip0", "clip1" and so
// on, and each pivots about its middle.
func (s Sheet) Pack(imageName string) (picture *Canvas, description []byte, err error) {
	const rowWidth = 480
	var doc aseSheet
	var frames []*Canvas
	var at asePoint
	size := &doc.Meta.Size
	pivot := aseSlice{Name: "pivot"}
	for _, clip := range s {
		tag := aseTag{Name: clip.Name, From: len(frames), To: len(frames) + len(clip.Frames) - 1, Direction: "forward"}
		if clip.Once {
			tag.Repeat = "1"
		}
		doc.Meta.FrameTags = append(doc.Meta.FrameTags, tag)
		for i, frame := range clip.Frames {
			whole := aseRect{aseSize: aseSize{frame.Width, frame.Height}}
			frame, offset := frame.trimmed()
			kept := aseSize{frame.Width, frame.Height}
			if at.X+frame.Width > rowWidth {
				at = asePoint{0, size.H}
			}
			if n := len(pivot.Keys); n == 0 || pivot.Keys[n-1].Bounds != whole {
				pivot.Keys = append(pivot.Keys, aseKey{len(frames), whole, asePoint{whole.W / 2, whole.H / 2}})
			}
			doc.Frames = append(doc.Frames, aseFrame{
				fmt.Sprint(clip.Name, i), aseRect{at.X, at.Y, kept}, kept != whole.aseSize, aseRect{offset.X, offset.Y, kept}, whole.aseSize, clip.Millis,
			})
			frames = append(frames, frame)
			at.X += frame.Width
			*size = aseSize{max(size.W, at.X), max(size.H, at.Y+frame.Height)}
		}
	}
	doc.Meta.Image = imageName
	doc.Meta.Format = "RGBA8888"
	doc.Meta.Slices = []aseSlice{pivot}
	picture = NewCanvas(size.W, size.H)
	for i, frame := range frames {
		area := doc.Frames[i].Frame
		picture.Stamp(frame, area.X+area.W/2, area.Y+area.H/2)
	}
	description, err = json.MarshalIndent(doc, "", "\t")
	return picture, append(description, '\n'), err
}
