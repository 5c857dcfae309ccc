// Package film makes an animated GIF of the latest pictures that it is given.
package film

import (
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"slices"
	"time"
)

// Reel holds a limited number of opaque pictures of one size.
type Reel struct {
	limit  int
	delay  time.Duration
	frames []*image.Paletted
}

// NewReel returns a reel that keeps the last limit pictures, and shows each for delay.
func NewReel(limit int, delay time.Duration) *Reel { return &Reel{limit: limit, delay: delay} }

// Add appends a picture. One of up to 255 colours stays exact.
func (r *Reel) Add(picture *image.RGBA) {
	frame := quantize(picture)
	if len(r.frames) == r.limit {
		r.frames = slices.Delete(r.frames, 0, 1)
	}
	r.frames = append(r.frames, frame)
}

// Encode writes the reel as a GIF that loops.
func (r *Reel) Encode(w io.Writer) error {
	if len(r.frames) == 0 {
		return errors.New("the game ended before there was anything to film")
	}
	hundredths := int(r.delay / (10 * time.Millisecond))
	frames := slices.Clone(r.frames)
	for i := 1; i < len(frames); i++ {
		frames[i] = changes(r.frames[i-1], r.frames[i])
	}
	return gif.EncodeAll(w, &gif.GIF{
		Image: frames, Delay: slices.Repeat([]int{hundredths}, len(frames)), Disposal: slices.Repeat([]byte{gif.DisposalNone}, len(frames)),
	})
}

// changes returns a frame that is transparent where the one before can show through. A pixel that
// goes on with a run of its colour stays, as long runs compress best.
func changes(before, frame *image.Paletted) *image.Paletted {
	through := uint8(len(frame.Palette))
	out := image.NewPaletted(frame.Rect, append(slices.Clip(frame.Palette), color.RGBA{}))
	for i, index := range frame.Pix {
		if before.Palette[before.Pix[i]] == frame.Palette[index] && (i == 0 || out.Pix[i-1] != index) {
			index = through
		}
		out.Pix[i] = index
	}
	return out
}
