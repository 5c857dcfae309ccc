package astc

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/igxi/internal/blocks"
)

// Quality is how hard the encoder searches. The size of the output is the same at each.
type Quality = blocks.Quality

// The qualities.
const (
	Default = blocks.Default
	Fast    = blocks.Fast
	Best    = blocks.Best
)

// Options adjusts [Encode]. The zero value is the default.
type Options struct {
	Quality Quality
	// Progress, if not nil, is told how many more pixels are finished. Calls
	// come from any goroutine, one at a time.
	Progress func(pixels int)
}

// Encode returns the blocks of src, which may have any size. They suit a linear
// texture and an sRGB one alike. All four channels count equally, also the colour
// of invisible pixels. An opaque image stays opaque, and a block of one colour is
// exact. It panics if the quality is not one of the constants.
func Encode(src *image.NRGBA, blockW, blockH int, opts Options) ([]byte, error) {
	if opts.Quality < 0 || int(opts.Quality) >= len(efforts) {
		panic(fmt.Sprintf("astc: unknown quality %d: use Default, Fast or Best", opts.Quality))
	}
	size, err := findBlockSize(blockW, blockH)
	if err != nil {
		return nil, err
	}
	shape := blocks.Shape{Width: blockW, Height: blockH, Bytes: blockBytes}
	return blocks.Encode(src, shape, opts.Progress, func() blocks.Encoder {
		return (&encoder{catalog: size.forEncoding(), efforts: &efforts[opts.Quality]}).encode
	}), nil
}
