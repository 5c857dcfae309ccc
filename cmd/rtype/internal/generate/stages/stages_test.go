package stages

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
)

// widestGap returns the tallest open stretch, in pixels, that runs between two places in tiles.
func widestGap(g Ground, from, to float64) (widest int) {
	cells := g.Layers[slices.IndexFunc(g.Layers, func(l Tiles) bool { return l.Name == "terrain" })].Cells
	gap, solid := 0, func(tile int) bool { return tile != 0 }
	for row := range slices.Chunk(cells, len(cells)/(rows*art.TileSize/g.Cell)) {
		gap += g.Cell
		if slices.ContainsFunc(row[int(pixels(from))/g.Cell:int(pixels(to))/g.Cell], solid) {
			gap = 0
		}
		widest = max(widest, gap)
	}
	return widest
}

func TestTheEarlyStagesAreFairAndBusy(t *testing.T) {
	const screen = 30 // tiles
	for _, s := range []Stage{shipyard(), cave()} {
		comes := func(prefix string, from, to float64) (n int) {
			for _, w := range s.Waves {
				if strings.HasPrefix(w.Prefab, prefix) && w.X > from && w.X <= to {
					n++
				}
			}
			return n
		}
		for x := 0.0; x+3 <= float64(s.Length); x++ {
			if gap := widestGap(s.Ground, x, x+3); gap < 80 {
				t.Errorf("%s: the way is %d pixels high at %v", s.Title, gap, x)
			}
			if x > screen && x < float64(s.Length-16) && comes("", x, x+16) == 0 {
				t.Errorf("%s: nothing comes for half a screen after %v", s.Title, x)
			}
		}
		for _, m := range s.Marks {
			if m.Name != "checkpoint" {
				continue
			}
			// Waves come on 2.5 tiles beyond the screen.
			if gap, carriers := widestGap(s.Ground, m.X, m.X+screen/3), comes("carrier", m.X+screen+2.5, m.X+screen+9); gap < 160 || carriers < 2 {
				t.Errorf("%s: the checkpoint at %v has %d pixels of room and %d carriers", s.Title, m.X, gap, carriers)
			}
		}
	}
}
