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
// texture and an sRGB one alike. All four channels are kept, also the colour
// of invisible pixels. It panics if the quality is not one of the constants.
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
		return (&encoder{catalog: size.forEncoding(), effort: efforts[opts.Quality]}).encode
	}), nil
}

// An effort sets how far the search for each block goes.
type effort struct {
	plans  int     // tried for each layout
	insets int     // tried for each plan
	rounds int     // of refining weights and endpoints in turn
	hope   float32 // how many times the best error a plan's estimate may be
	// enough is the squared error of a texel that ends the search.
	enough float32
	// stray is the share of an opaque block's error that must lie off its one
	// line before more lines are tried.
	stray           float32
	subsets         int // at most
	patternsMatched int // for each grouping of the colours
	patternsTried   int
}

var efforts = [...]effort{
	Fast:    {plans: 1, insets: 1, rounds: 1, hope: 0.8, enough: 12, stray: 0.75, subsets: 2, patternsMatched: 1, patternsTried: 1},
	Default: {plans: 1, insets: 3, rounds: 1, hope: 0.95, enough: 4, stray: 0.5, subsets: 2, patternsMatched: 2, patternsTried: 1},
	Best:    {plans: 6, insets: 8, rounds: 3, hope: 1.3, enough: 0.2, subsets: 3, patternsMatched: 16, patternsTried: 3},
}

var K = [...]float32{1, 0.7, 0.5, 0.4, 40, 0.2, 0.6, 0.003, 1.1, 1, 1, 1}
