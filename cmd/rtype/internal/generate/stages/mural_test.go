package stages

import (
	"math/bits"
	"testing"
)

// TestTheMuralsCanBeFlown follows every lane that is three tiles high, at the climb of a ship with no speed-ups.
func TestTheMuralsCanBeFlown(t *testing.T) {
	for _, s := range []Stage{warship(), core()} {
		cells := s.Ground.Layers[len(s.Ground.Layers)-1].Cells
		reached := ^uint16(0)
		for x := range s.Length {
			var open uint16
			for y := range rows {
				if cells[y*s.Length+x] == 0 {
					open |= 1 << y
				}
			}
			if x%2 == 0 {
				reached |= reached<<1 | reached>>1
			}
			reached &= open & (open << 1) & (open >> 1)
			if reached == 0 {
				t.Fatalf("%s: no lane leads past column %d, which has %d open tiles", s.Title, x, bits.OnesCount16(open))
			}
		}
		for _, w := range s.Waves {
			if x, y := int(w.X), int(w.Y); x < s.Length && w.Y >= 0 && y < rows && cells[y*s.Length+x] != 0 {
				t.Errorf("%s: %s at %v, %v is inside the terrain", s.Title, w.Prefab, w.X, w.Y)
			}
		}
	}
}
