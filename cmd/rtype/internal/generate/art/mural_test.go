package art

import (
	"testing"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func TestAMuralsTilesMakeItsPictureAgain(t *testing.T) {
	const width = 160
	slope, speckle := contour{16, 256, 144, 100}, px.Noise{Seed: 1}
	front := px.NewCanvas(width, muralHeight).Fill(func(x, y int) px.Color {
		if float64(y) < slope.at(float64(x)) {
			return px.Clear
		}
		return px.Steel.At(speckle.Cell(x%32, y%32))
	})
	back := px.NewCanvas(width, muralHeight).Stamp(px.Plot(40, 200, func(_, _ float64) px.Color { return px.Haze[0] }), 80, 128)
	whole := px.NewCanvas(width, muralHeight).Stamp(back, width/2, muralHeight/2).Stamp(front, width/2, muralHeight/2)
	for _, cell := range []int{8, 16} {
		m, across := cutMural(back, front, cell), tileSetWidth/cell
		for i := range width * muralHeight {
			x, y := i%width, i/width
			at, got := y/cell*(width/cell)+x/cell, px.Clear
			if n := m.Scenery[at] + m.Terrain[at] - 1; n >= 0 {
				got = m.Tiles.At(n%across*cell+x%cell, n/across*cell+y%cell)
			}
			if got != whole.At(x, y) {
				t.Fatalf("cell %d: pixel %d,%d is %06x, want %06x", cell, x, y, got, whole.At(x, y))
			}
			depth := float64(y) - slope.at(float64(x))
			if solid := m.Terrain[at] != 0; solid && depth < -float64(cell) || !solid && depth > 2*float64(cell) {
				t.Fatalf("cell %d: pixel %d,%d is %.0f deep in the slope, and solid is %v", cell, x, y, depth, solid)
			}
		}
	}
}
