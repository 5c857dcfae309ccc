package art

import (
	"image"
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// The size of whatever stands on one cell of the village. The cell is at the bottom, in the middle.
const (
	SceneryWidth  = 48
	SceneryHeight = 64
)

// scenery is everything that stands or lies on single cells. A slice holds the kinds to pick from.
type scenery struct {
	trees, deepTrees, bushes []*px.Canvas
	rocks, crops, graves     []*px.Canvas
	flowers, lilies          []*px.Canvas
	fences                   [2]*px.Canvas // along a row, and along a column
	railings                 [2]*px.Canvas // of a bridge that is in the column before, and in the one after
	well, shade              *px.Canvas
}

func drawScenery() scenery {
	stand := func(m *sculpt.Model, line px.Color) *px.Canvas {
		return m.Render(villageCamera, SceneryWidth, 2*SceneryHeight-DiamondHeight).Outlined(line).Crop(0, 0, SceneryWidth, SceneryHeight)
	}
	dim := append(px.Ramp{needle[0]}, needle[:5]...)
	s := scenery{
		trees: []*px.Canvas{
			stand(oak(grass, wood, 1), grass[0]), stand(oak(grass, wood, 2), grass[0]), stand(oak(grass, wood, 5), grass[0]),
			stand(oak(autumn, wood, 3), autumn[0]), stand(pine(needle, wood, 54), needle[0]), stand(pine(needle, wood, 44), needle[0]),
		},
		deepTrees: []*px.Canvas{stand(pine(dim, wood[:2], 58), needle[0]), stand(pine(dim, wood[:2], 48), needle[0]), stand(oak(dim, wood[:2], 4), needle[0])},
		bushes:    []*px.Canvas{stand(bush(grass, 1, nil), grass[0]), stand(bush(needle, 2, nil), needle[0]), stand(bush(grass, 3, red), grass[0])},
		rocks:     []*px.Canvas{stand(boulder(slate, 1), ink), stand(boulder(slate, 7), ink)},
		fences:    [2]*px.Canvas{stand(fence(0, 0), wood[0]), stand(fence(math.Pi/2, 0), wood[0])},
		railings:  [2]*px.Canvas{stand(fence(math.Pi/2, -11), wood[0]), stand(fence(math.Pi/2, 11), wood[0])},
		crops:     []*px.Canvas{stand(pumpkins(), earth[0]), stand(cabbages(), grass[0])},
		graves:    []*px.Canvas{stand(headstone(0.1), ink), stand(headstone(-0.2), ink)},
		well:      stand(well(), ink),
		shade:     flat(SceneryWidth, SceneryHeight, px.Oval(3, 24, 17, 7.5), shadow.Faded(0.3)),
	}
	lying := func(c *px.Canvas) *px.Canvas {
		return px.NewCanvas(SceneryWidth, SceneryHeight).Stamp(c, SceneryWidth/2, SceneryHeight-DiamondHeight/2)
	}
	for seed, petals := range []px.Ramp{silk, yellow, red, blue} {
		flower := draw(petals, ".4. 4y3 .3. .g. hg.")
		s.flowers = append(s.flowers, lying(scatter(seed+30, 4, flower, draw(petals, "43 g. h."))))
	}
	tall := draw(grass, "..7..6. 6.6.6.. .65656. .35453. ..333..")
	s.flowers = append(s.flowers, lying(scatter(1, 2, tall)), lying(scatter(2, 3, tall)), lying(pebbles(style{stone: slate}, 1)))
	s.lilies = []*px.Canvas{lying(draw(nil, "..LLG.G. .LGGGGGg .gGGGgg. ..hhhh..")), lying(draw(nil, "...V.V.. ..VwVwV. .LGVyVGg .gGGGgg. ..hhhh.."))}
	return s
}

// Standing returns the solid thing that is drawn on a cell, or nil. The forest has a tree on only some of
// its cells, since their crowns are wide, and bushes wherever a tree would hide the open ground behind it.
func (v *Village) Standing(cell image.Point) *px.Canvas {
	random := px.Noise{Seed: 21}.Cell(cell.X, cell.Y)
	depth := func(dx, dy int) int { return v.forest.at(cell.X+dx, cell.Y+dy) }
	switch v.plan.At(cell.X, cell.Y) {
	case Rock:
		return pick(v.scenery.rocks, random)
	case Crops:
		return v.scenery.crops[cell.Y%2]
	case Grave:
		return pick(v.scenery.graves, random)
	case Well:
		return v.scenery.well
	case Water:
		for i, side := range []int{-1, 1} {
			if v.plan.At(cell.X+side, cell.Y) == Bridge {
				return v.scenery.railings[i]
			}
		}
	case Fence:
		if v.plan.At(cell.X, cell.Y-1) == Fence || v.plan.At(cell.X, cell.Y+1) == Fence {
			return v.scenery.fences[1]
		}
		return v.scenery.fences[0]
	case Tree:
		alone := depth(1, 0)+depth(-1, 0)+depth(0, 1)+depth(0, -1) == 0
		hides := depth(-1, -1) == 0 || depth(-2, -2) == 0
		spaced := (cell.X+cell.Y)%3 == 0 && random < 0.8 || random > 0.93
		switch {
		case alone || spaced && !hides && depth(0, 0) <= 3:
			return pick(v.scenery.trees, px.Noise{Seed: 22}.Cell(cell.X, cell.Y))
		case spaced && !hides:
			return pick(v.scenery.deepTrees, random)
		case depth(0, 0) == 1 || hides:
			return pick(v.scenery.bushes, random*random)
		}
	}
	return nil
}

// Lying returns the flat thing that is drawn on a cell, such as flowers or a tree's shadow, or nil.
func (v *Village) Lying(cell image.Point) *px.Canvas {
	random := px.Noise{Seed: 23}
	switch terrain := v.plan.At(cell.X, cell.Y); {
	case terrain == Rock || terrain == Well || v.forest.at(cell.X, cell.Y) == 1:
		return v.scenery.shade
	case terrain == plan.Ground && random.Cell(cell.X, cell.Y) < 0.24:
		return pick(v.scenery.flowers, random.Cell(cell.X+500, cell.Y))
	case terrain == Water && v.plan.At(cell.X-1, cell.Y-1) == Water && random.Cell(cell.X, cell.Y) < 0.12:
		return pick(v.scenery.lilies, random.Cell(cell.X+500, cell.Y))
	}
	return nil
}
