// Package film makes an animated GIF of the latest pictures that it is given.
package film

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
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

// Add appends a picture. Its 256 commonest colours stay exact, which for pixel art is all of them.
func (r *Reel) Add(picture *image.RGBA) {
	rgb := func(i int) uint32 {
		return uint32(picture.Pix[4*i])<<16 | uint32(picture.Pix[4*i+1])<<8 | uint32(picture.Pix[4*i+2])
	}
	opaque := func(c uint32) color.Color { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 255} }
	frame := image.NewPaletted(picture.Rect, nil)
	counts := map[uint32]int{}
	for i := range frame.Pix {
		counts[rgb(i)]++
	}
	indices := make(map[uint32]uint8, len(counts))
	for rank, c := range slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		if rank < 256 {
			frame.Palette, indices[c] = append(frame.Palette, opaque(c)), uint8(rank)
		} else {
			indices[c] = uint8(frame.Palette.Index(opaque(c)))
		}
	}
	for i := range frame.Pix {
		frame.Pix[i] = indices[rgb(i)]
	}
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
	return gif.EncodeAll(w, &gif.GIF{Image: r.frames, Delay: slices.Repeat([]int{hundredths}, len(r.frames))})
}
