package art

import (
	"image"
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// The size of the village's diamonds, in pixels.
const (
	DiamondWidth  = 32
	DiamondHeight = 16
)

// The terrain of the village, besides [plan.Ground], which is grass.
const (
	Path    = ','
	Paving  = ':'
	Water   = '~'
	Tree    = 'T'
	Rock    = 'R'
	Fence   = 'F'
	Cottage = 'H' // in blocks of three by three
	Bridge  = '=' // over a river that runs along the rows
	Crops   = 'V'
	Well    = 'W'
	Grave   = 'G'
	Barrier = 'X' // grass that is solid, for under a large sprite
)

// ForestColor is the ground deep in the forest, and beyond the map.
const ForestColor px.Color = 0x12262e

// WaterFrames is how many pictures a cell with water has.
const WaterFrames = 4

// Village paints the overworld, a cell at a time.
type Village struct {
	plan *plan.Plan
	// How many cells deep each cell is in the trees, and in the water.
	forest, lake inset
	scenery      scenery
}

// NewVillage returns the painter of a plan.
func NewVillage(p *plan.Plan) *Village {
	forest := newInset(p.Width, p.Height, func(x, y int) bool { return p.At(x, y) == Tree })
	lake := newInset(p.Width, p.Height, func(x, y int) bool { return p.At(x, y) == Water })
	return &Village{plan: p, forest: forest, lake: lake, scenery: drawScenery()}
}

// Ground returns a cell's diamond. One in or beside water has [WaterFrames] pictures.
func (v *Village) Ground(cell image.Point) []*px.Canvas {
	frames := 1
	for i := range 9 {
		if v.plan.At(cell.X+i%3-1, cell.Y+i/3-1) == Water {
			frames = WaterFrames
		}
	}
	middleX, middleY := (cell.X-cell.Y)*DiamondWidth/2, (cell.X+cell.Y)*DiamondHeight/2
	return px.Frames(frames, func(t float64) *px.Canvas {
		return px.Plot(DiamondWidth, DiamondHeight, func(x, y float64) px.Color {
			if math.Abs(x)/DiamondWidth+math.Abs(y)/DiamondHeight > 0.5 {
				return px.Clear
			}
			return v.groundAt(middleX+floor(x), middleY+floor(y), t)
		})
	})
}

// blend returns, for a pixel, a mix of the values of the four cells whose middles are round it.
func blend(x, y int, value func(column, row int) float64) float64 {
	column, row := onGrid(x, y)
	return interpolate(column, row, value)
}

// onGrid returns a pixel's place in cells, whose middles are at whole numbers.
func onGrid(x, y int) (column, row float64) {
	across, down := (float64(x)+0.5)/DiamondWidth, (float64(y)+0.5)/DiamondHeight
	return down + across, down - across
}

// share returns how much of one terrain there is round a pixel, from 0 to 1.
func (v *Village) share(terrain byte, x, y int) float64 {
	return blend(x, y, indicator(v.plan, terrain))
}

// The ground's patterns repeat after this many pixels, so that like cells share a tile.
const groundWidth, groundHeight = 64, 32

// grain returns smooth noise from -0.5 to 0.5, whose spots have a size in pixels.
func grain(seed, x, y, width, height int) float64 {
	field := px.Noise{Seed: seed, Period: groundWidth / width, PeriodY: groundHeight / height}
	return field.Smooth(float64(x)/float64(width), float64(y)/float64(height)) - 0.5
}

func (v *Village) groundAt(x, y int, t float64) px.Color {
	if color := v.plankAt(x, y); color != px.Clear {
		return color
	}
	if v.wetness(x, y) > 0 {
		return v.waterAt(x, y, t)
	}
	if color := v.cobbleAt(x, y); color != px.Clear {
		return color
	}
	switch worn := v.wear(x, y); {
	case worn > 0:
		return v.dirtAt(x, y, worn)
	case v.wetness(x, y) > -0.12:
		return earth[4]
	case v.wear(x, y-1) > 0:
		return grass[6]
	}
	return v.grassAt(x, y)
}

// wear is above 0 where the grass has been trodden away.
func (v *Village) wear(x, y int) float64 {
	share := v.share(Path, x, y) + 1.6*v.share(Paving, x, y) + 0.8*v.share(Cottage, x, y) + 1.3*v.share(Crops, x, y) + v.share(Well, x, y)
	if share == 0 {
		return -1
	}
	return share - 0.5 + 0.45*grain(2, x, y, 8, 4) + 0.25*grain(3, x, y, 1, 2)
}

// cobbleAt returns a pixel of a whole cobble, or Clear where there is none.
func (v *Village) cobbleAt(x, y int) px.Color {
	const width, height = 8, groundHeight / 6.0
	if v.share(Paving, x, y) == 0 {
		return px.Clear
	}
	stone := nearestSeeds(float64(wrap(x, groundWidth))/width, float64(wrap(y, groundHeight))/height, groundWidth/width, 6)
	if v.share(Paving, x-round(stone.dx*width), y-round(stone.dy*height)) < 0.3+0.3*stone.random {
		return px.Clear
	}
	tone := pick([]int{5, 6, 6, 7}, stone.random)
	switch {
	case stone.gap < 0.13:
		tone = 3
	case stone.gap < 0.36 && stone.dy > 0.15:
		tone--
	case stone.gap < 0.36 && stone.dy < -0.15:
		tone++
	}
	return sandstone[tone]
}

func (v *Village) dirtAt(x, y int, worn float64) px.Color {
	const pebble = 0.478 // the grain above which there is one
	switch {
	case v.wear(x, y-1) <= 0:
		return earth[2]
	case v.share(Crops, x, y) > 0.45:
		return earth[2+wrap(x+2*y, 16)/10]
	case worn < 0.14:
		return earth[3]
	case grain(5, x/2*2, y, 2, 1) > pebble:
		return earth[6]
	case grain(5, x/2*2, y-1, 2, 1) > pebble:
		return earth[3]
	case worn+0.7*grain(6, x, y, 8, 2) > 0.48:
		return earth[5]
	}
	return earth[4]
}

// grassAt is lighter in the meadows, and darker the further it is under the trees.
func (v *Village) grassAt(x, y int) px.Color {
	tone := blend(x, y, func(column, row int) float64 {
		if depth := v.forest.at(column, row); depth > 0 {
			return max(3.6-float64(depth), -0.5)
		}
		if (px.Noise{Seed: 12}).Smooth(float64(column)/3, float64(row)/3) > 0.52 {
			return 5.5
		}
		return 4.5
	})
	if tone < 0 {
		return ForestColor
	}
	step := floor(tone + 0.5*grain(7, x, y, 8, 4) + 0.45*grain(8, x, y, 1, 2))
	tuft := func(dx, dy int) bool { return grain(9, x+dx, y+dy, 1, 1) > 0.486 }
	switch {
	case tuft(-1, 1) || tuft(1, 1) || tuft(2, 2) || tuft(-1, 2):
		step++
	case tuft(0, 0) || tuft(-1, 0) || tuft(1, 0):
		step--
	}
	return grass.Step(step)
}
