package astc

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"testing"
)

// randomPicture scatters some colours, each with some grain, in short runs.
func randomPicture(random *rand.Rand, width, height, colors, grain int, opaque bool) *image.NRGBA {
	palette := make([][4]int, colors)
	for i := range palette {
		for c := range 4 {
			palette[i][c] = min(max(random.IntN(400)-72, 0), 255) // often at a limit
		}
	}
	picture, color := image.NewNRGBA(image.Rect(0, 0, width, height)), palette[0]
	for at := 0; at < len(picture.Pix); at += 4 {
		if random.IntN(3) == 0 {
			color = palette[random.IntN(colors)]
		}
		for c, v := range color {
			picture.Pix[at+c] = uint8(min(v+random.IntN(grain+1), 255))
		}
		if opaque {
			picture.Pix[at+3] = 255
		}
	}
	return picture
}

// The search never decodes a block, so what it believes must be what it packs.
func TestBlocksDecodeAsTheSearchExpects(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range blockSizes {
		for _, quality := range []Quality{Fast, Default, Best} {
			e := &encoder{catalog: blockSizes[i].forEncoding(), efforts: &efforts[quality]}
			for range 40 {
				opaque := random.IntN(2) == 0
				src := randomPicture(random, e.width, e.height, 1+random.IntN(5), 1<<random.IntN(6)-1, opaque)
				x := texture{e.width, e.height, src.Rect.Size(), make([]byte, blockBytes)}
				e.err = 0
				e.encode(x.data, src.Pix)
				got := x.decode(t, true)
				var squares float64
				for k, v := range got.Pix {
					squares += math.Pow(float64(v)-float64(src.Pix[k]), 2)
				}
				// Rounding to bytes moves each channel by a half at most.
				count := float64(len(got.Pix))
				if actual, believed := math.Sqrt(squares/count), math.Sqrt(max(float64(e.err), 0)/count); math.Abs(actual-believed) > 0.51 {
					t.Fatalf("%dx%d: error %.2f, believed %.2f, for %v", e.width, e.height, actual, believed, src.Pix)
				}
				if opaque && !got.Opaque() {
					t.Fatalf("%dx%d: %v is no longer opaque", e.width, e.height, src.Pix)
				}
			}
		}
	}
}

func TestFlatColorsAreLossless(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for trial := range 600 {
		// One colour at any block size, and two at 4x4.
		size, colors := &blockSizes[random.IntN(len(blockSizes))], 1+trial%2
		if colors == 2 {
			size = &blockSizes[0]
		}
		src := randomPicture(random, 1+random.IntN(13), 1+random.IntN(13), colors, 0, random.IntN(2) == 0)
		x := encode(t, src, size.width, size.height, Quality(trial%3))
		if got := x.decode(t, random.IntN(2) == 0); !bytes.Equal(got.Pix, src.Pix) {
			t.Fatalf("%dx%d quality %d:\n got %v\nwant %v", size.width, size.height, trial%3, got.Pix, src.Pix)
		}
	}
}

func TestBlocksCostNoAllocations(t *testing.T) {
	e := &encoder{catalog: blockSizes[4].forEncoding(), efforts: &efforts[Best]}
	d := &decoder{footprint: e.footprint}
	src := randomPicture(rand.New(rand.NewPCG(11, 12)), e.width, e.height, 4, 3, false)
	data, pixels := make([]byte, blockBytes), make([]byte, len(src.Pix))
	if n := testing.AllocsPerRun(5, func() { e.encode(data, src.Pix); d.decode(pixels, src.Stride, data) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
