package bc

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/igxi/internal/blocks"
)

// Format is one of the BC formats. Each stores blocks of 4x4 pixels.
type Format int

// The formats.
const (
	BC1 Format = 1 // colour, with pixels below half alpha cut out
	BC2 Format = 2 // BC1's colour, with 4 bits of alpha
	BC3 Format = 3 // BC1's colour, with smooth alpha
	BC4 Format = 4 // the red channel, which decodes as grey
	BC5 Format = 5 // the red and green channels
	BC7 Format = 7 // colour and alpha, at the highest quality
)

// Quality is how hard [Encode] searches. The size of the output is the same at each.
type Quality = blocks.Quality

// The qualities.
const (
	Default = blocks.Default
	Fast    = blocks.Fast
	Best    = blocks.Best
)

// Options adjusts [Encode]. The zero value suits sprites and photographs.
type Options struct {
	Quality Quality
	// Unweighted treats alpha as one more channel of data. Otherwise the colour
	// of a pixel matters only as far as it is visible.
	Unweighted bool
	// Progress, if set, is told how many more pixels are finished. Calls come
	// from any goroutine, one at a time.
	Progress func(pixels int)
}

type codec struct {
	bytes  int
	decode blocks.Decoder
	encode func(e *encoder, block []byte)
}

var codecs = map[Format]codec{
	BC1: {8, decodeBC1, (*encoder).bc1},
	BC2: {16, decodeBC2, (*encoder).bc2},
	BC3: {16, decodeBC3, (*encoder).bc3},
	BC4: {8, decodeBC4, (*encoder).bc4},
	BC5: {16, decodeBC5, (*encoder).bc5},
	BC7: {16, decodeBC7, (*encoder).bc7},
}

func (f Format) codec() (codec, blocks.Shape) {
	c, ok := codecs[f]
	if !ok {
		panic(fmt.Sprintf("bc: there is no format %d: use BC1 to BC5 or BC7", int(f)))
	}
	return c, blocks.Shape{Width: 4, Height: 4, Bytes: c.bytes}
}

// Decode fills dst from data, which must be exactly the blocks of an image of
// that size, row by row. It panics if f is not one of the formats.
func Decode(dst *image.NRGBA, data []byte, f Format) error {
	c, shape := f.codec()
	return blocks.Decode(dst, data, shape, func() blocks.Decoder { return c.decode })
}

// Encode returns the blocks of src, row by row. In the formats that have alpha,
// clear pixels stay clear and opaque ones opaque. It panics if f or the quality
// is not one of the constants.
func Encode(src *image.NRGBA, f Format, opts Options) []byte {
	c, shape := f.codec()
	effort, ok := efforts[opts.Quality]
	if !ok {
		panic(fmt.Sprintf("bc: there is no quality %d: use Fast, Default or Best", int(opts.Quality)))
	}
	return blocks.Encode(src, shape, opts.Progress, func() blocks.Encoder {
		e := &encoder{effort: effort, unweighted: opts.Unweighted}
		var last [64]byte
		var lastBlock []byte
		return func(block, pixels []byte) {
			if lastBlock != nil && last == [64]byte(pixels) { // flat backgrounds
				copy(block, lastBlock)
				return
			}
			last = [64]byte(pixels)
			lastBlock = block
			e.load(&last)
			c.encode(e, block)
		}
	})
}
