package atlas

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRectanglesNeverOverlapAndAllSpaceReturns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	p := New(64)
	var live []image.Rectangle
	for range 5000 {
		if len(live) > 0 && random.IntN(5) < 2 {
			i := random.IntN(len(live))
			p.Free(live[i])
			live = slices.Delete(live, i, i+1)
			continue
		}
		size := image.Pt(1+random.IntN(70), 1+random.IntN(70))
		r, ok := p.Alloc(size)
		if !ok {
			if p.Size() < 1024 {
				p.Grow()
			}
			continue
		}
		if r.Size() != size || !r.In(image.Rect(0, 0, p.Size(), p.Size())) || slices.ContainsFunc(live, r.Overlaps) {
			t.Fatalf("asked for %v in a square of %d and got %v, which is wrong or taken", size, p.Size(), r)
		}
		live = append(live, r)
	}
	for _, r := range live {
		p.Free(r)
	}
	if !p.Empty() {
		t.Fatal("not empty after freeing everything")
	}
	if _, ok := p.Alloc(image.Pt(p.Size(), p.Size())); !ok {
		t.Fatal("the whole square is not available again")
	}
}

func TestEqualSquaresFillTheSpace(t *testing.T) {
	p := New(256)
	for i := range 256 {
		if _, ok := p.Alloc(image.Pt(16, 16)); !ok {
			t.Fatalf("no room for square %d of 256", i)
		}
	}
}

func TestASmallerRectangleTakesTheRestOfAShelfWhenNothingElseIsLeft(t *testing.T) {
	p := New(256)
	for _, size := range []image.Point{{100, 160}, {100, 96}, {100, 50}, {100, 120}} {
		if _, ok := p.Alloc(size); !ok {
			t.Fatalf("no room for %v", size)
		}
	}
}
