package sheet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/textfile"
)

const (
	maxCoordinate = 1 << 20
	maxMillis     = 60 * 60 * 1000
)

type rect struct{ X, Y, W, H int32 }

func (r rect) valid() bool {
	return min(r.X, r.Y) >= -maxCoordinate && min(r.W, r.H) >= 0 && max(r.X, r.Y, r.W, r.H) <= maxCoordinate
}

func (r rect) rectangle() image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.X)+int(r.W), int(r.Y)+int(r.H))
}

type rawFrame struct {
	Filename         string
	Frame            *rect
	Rotated          bool
	SpriteSourceSize rect
	SourceSize       *rect
	Pivot, Anchor    *geom.Vec
	Duration         float64
}

type rawSheet struct {
	Frames     json.RawMessage
	Animations json.RawMessage
	// Textures is TexturePacker's form for Phaser, with several pages in one file.
	Textures []struct {
		Image  string
		Frames []rawFrame
	}
	Meta rawMeta
}

type rawMeta struct {
	App       string
	Image     string
	Scale     json.Number
	FrameTags []rawTag
	Slices    []rawSlice
	Layers    []rawLayer
}

func newSheet() *Sheet { return &Sheet{Scale: 1, frames: map[string]int{}, tags: map[string]int{}} }

// Parse reads a sheet in hash or array form. Errors start with name, and a
// sheet that names no image takes it from there: "hero.json" has "hero.png".
func Parse(name string, data []byte) (*Sheet, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	var raw rawSheet
	if err := textfile.JSON(name, text, &raw); err != nil {
		return nil, err
	}
	frames, err := orderedFrames(name, text, raw.Frames)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(raw.Frames, []byte("{")) && (len(raw.Meta.FrameTags) > 0 || strings.Contains(raw.Meta.App, "aseprite")) {
		restoreOrder(frames)
	}
	s := newSheet()
	if err := s.build(name, &raw, frames); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func (s *Sheet) build(name string, raw *rawSheet, frames []rawFrame) error {
	if err := s.addFrames(frames, imageName(name, raw.Meta.Image)); err != nil {
		return err
	}
	for _, page := range raw.Textures {
		if err := s.addFrames(page.Frames, imageName(name, page.Image)); err != nil {
			return err
		}
	}
	if len(s.Frames) == 0 {
		return errors.New(`no "frames": export the sheet's data as JSON, in hash or array form`)
	}
	if scale, err := strconv.ParseFloat(string(raw.Meta.Scale), 32); err == nil && scale > 0 {
		s.Scale = float32(scale)
	}
	s.fitToExport(name, &raw.Meta)
	for _, layer := range raw.Meta.Layers {
		for _, cel := range layer.Cels {
			if 0 <= cel.Frame && cel.Frame < len(s.Frames) {
				s.addEvents(cel.Frame, cel.Data)
			}
		}
	}
	if err := s.addSlices(raw.Meta.Slices); err != nil {
		return err
	}
	return s.addTags(raw.Meta.FrameTags, raw.Animations)
}

func imageName(sheet, given string) string {
	given = strings.ReplaceAll(given, `\`, "/")
	switch {
	case given == "":
		return strings.TrimSuffix(path.Base(sheet), path.Ext(sheet)) + ".png"
	case reference.IsAbs(given):
		// Aseprite has written the image's place on the artist's own disk.
		return path.Base(given)
	}
	return given
}

func (s *Sheet) addFrames(frames []rawFrame, imageName string) error {
	if n := len(s.Frames) + len(frames); n > MaxFrames {
		return fmt.Errorf("%d frames, and the limit is %d", n, MaxFrames)
	}
	for _, raw := range frames {
		index := len(s.Frames)
		frame, err := raw.convert()
		if err != nil {
			return fmt.Errorf("frame %d (%q): %w", index, raw.Filename, err)
		}
		frame.Image = imageName
		frame.Name = s.claimName(raw.Filename, index)
		s.Frames = append(s.Frames, frame)
	}
	return nil
}

// claimName gives a frame a name, with its index added if the name is empty or taken.
func (s *Sheet) claimName(name string, index int) string {
	for {
		if _, taken := s.frames[name]; !taken && name != "" {
			s.frames[name] = index
			return name
		}
		name = strings.TrimSpace(name + " " + strconv.Itoa(index))
	}
}

func (raw rawFrame) convert() (Frame, error) {
	if raw.Frame == nil {
		return Frame{}, errors.New(`no "frame" with its x, y, w and h`)
	}
	area, whole := *raw.Frame, *cmp.Or(raw.SourceSize, raw.Frame)
	if !area.valid() || area.X < 0 || area.Y < 0 || !whole.valid() || !raw.SpriteSourceSize.valid() {
		return Frame{}, fmt.Errorf("a place or size is negative or over %d", maxCoordinate)
	}
	if raw.Duration < 0 || raw.Duration > maxMillis {
		return Frame{}, fmt.Errorf("a duration of %g ms is not between 0 and an hour", raw.Duration)
	}
	if raw.Rotated { // The file gives the upright size.
		area.W, area.H = area.H, area.W
	}
	frame := Frame{
		Region:   area.rectangle(),
		Rotated:  raw.Rotated,
		Offset:   raw.SpriteSourceSize.rectangle().Min,
		Size:     whole.rectangle().Size(),
		Duration: cmp.Or(time.Duration(raw.Duration*1000)*time.Microsecond, defaultDuration),
	}
	if pivot := cmp.Or(raw.Pivot, raw.Anchor); pivot != nil {
		frame.Origin = pivot.Mul(geom.V(float32(whole.W), float32(whole.H)))
	}
	return frame, nil
}
