package imagefile

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPaethIsAsTheSpecificationHasIt(t *testing.T) {
	abs := func(v int) int { return max(v, -v) }
	for left := range 256 {
		for top := range 256 {
			for corner := range 256 {
				guess, want := left+top-corner, left
				if abs(guess-top) < abs(guess-want) {
					want = top
				}
				if abs(guess-corner) < abs(guess-want) {
					want = corner
				}
				if got := paeth(uint64(left)*eachLane, uint64(top)*eachLane, uint64(corner)*eachLane); got != uint64(want)*eachLane {
					t.Fatalf("paeth(%d, %d, %d) is %#x, want %d in each lane", left, top, corner, got, want)
				}
			}
		}
	}
}

func TestWholePixelsUnfilterAsBytesDo(t *testing.T) {
	const width = 200
	random := rand.New(rand.NewPCG(1, 2))
	for _, p := range []pngFile{{colorType: pngRGB, channels: 3, depth: 8}, {colorType: pngRGBA, channels: 4, depth: 8}} {
		above, wideAbove := make([]byte, width*p.channels), make([]byte, 4*width)
		for y := range 100 {
			filter, row := byte(4-y%5), make([]byte, len(above))
			for i := range row {
				if random.IntN(1+y%7*5) == 0 { // Zeros make neighbours equal.
					row[i] = byte(random.Uint32())
				}
			}
			got, want := make([]byte, 4*width), make([]byte, 4*width)
			unfilterPixels(filter, got, slices.Concat(row, []byte{77}), wideAbove, p.channels)
			unfilter(filter, row, above, p.channels)
			if p.expand(want, row); !bytes.Equal(got, want) {
				t.Fatalf("%d channels, row %d, filter %d: the pixels differ", p.channels, y, filter)
			}
			above, wideAbove = row, want
		}
	}
}
