package art

import (
	"image"
	"math"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// PlantWidth and PlantHeight are the size of whatever stands on one cell of the village. The cell is at the bottom, in the middle.
const PlantWidth, PlantHeight = 48, 64

// plants is everything that stands on single cells.
type plants struct {
	trees, deepTrees, bushes, rocks, flowers, lilies []*px.Canvas
	fences                                           [2]*px.Canvas // along a row, and along a column
	shade                                            *px.Canvas
}

func growPlants() plants {
	stand := func(m *sculpt.Model, line px.Color) *px.Canvas {
		return m.Render(villageCamera, PlantWidth, 2*PlantHeight-DiamondHeight).Outlined(line).Crop(0, 0, PlantWidth, PlantHeight)
	}
	dim := append(px.Ramp{needle[0]}, needle[:5]...)
	p := plants{
		trees: []*px.Canvas{
			stand(oak(grass, 1), grass[0]), stand(oak(grass, 2), grass[0]), stand(oak(grass, 5), grass[0]),
			stand(oak(autumn, 3), autumn[0]), stand(pine(needle, 54), needle[0]), stand(pine(needle, 44), needle[0]),
		},
		deepTrees: []*px.Canvas{stand(pine(dim, 58), needle[0]), stand(pine(dim, 48), needle[0]), stand(oak(dim, 4), needle[0])},
		bushes:    []*px.Canvas{stand(bush(grass, 1, nil), grass[0]), stand(bush(needle, 2, nil), needle[0]), stand(bush(grass, 3, red), grass[0])},
		rocks:     []*px.Canvas{stand(boulder(slate, 1), ink), stand(boulder(slate, 7), ink)},
		fences:    [2]*px.Canvas{stand(fence(0), wood[0]), stand(fence(math.Pi/2), wood[0])},
		shade:     flat(PlantWidth, PlantHeight, px.Oval(3, 24, 17, 7.5), shadow.Faded(0.3)),
	}
	lying := func(c *px.Canvas) *px.Canvas {
		return px.NewCanvas(PlantWidth, PlantHeight).Stamp(c, PlantWidth/2, PlantHeight-DiamondHeight/2)
	}
	for seed, petals := range []px.Ramp{silk, yellow, red, blue} {
		flower := draw(petals, ".4. 4y3 .3. .g. hg.")
		p.flowers = append(p.flowers, lying(scatter(seed+30, 4, flower, draw(petals, "43 g. h."))))
	}
	tall := draw(grass, "..7..6. 6.6.6.. .65656. .35453. ..333..")
	p.flowers = append(p.flowers, lying(scatter(1, 2, tall)), lying(scatter(2, 3, tall)), lying(pebbles(style{stone: slate}, 1)))
	p.lilies = []*px.Canvas{lying(draw(nil, "..LLG.G. .LGGGGGg .gGGGgg. ..hhhh..")), lying(draw(nil, "...V.V.. ..VwVwV. .LGVyVGg .gGGGgg. ..hhhh.."))}
	return p
}

// Standing returns the solid thing that is drawn on a cell, or nil. The forest has a tree on only some of
// its cells, since their crowns are wide, and bushes wherever a tree would hide the open ground behind it.
func (v *Village) Standing(cell image.Point) *px.Canvas {
	random := px.Noise{Seed: 21}.Cell(cell.X, cell.Y)
	depth := func(dx, dy int) int { return v.forest.at(cell.X+dx, cell.Y+dy) }
	switch v.plan.At(cell.X, cell.Y) {
	case Rock:
		return pick(v.plants.rocks, random)
	case Fence:
		if v.plan.At(cell.X, cell.Y-1) == Fence || v.plan.At(cell.X, cell.Y+1) == Fence {
			return v.plants.fences[1]
		}
		return v.plants.fences[0]
	case Tree:
		alone := depth(1, 0)+depth(-1, 0)+depth(0, 1)+depth(0, -1) == 0
		hides := depth(-1, -1) == 0 || depth(-2, -2) == 0
		spaced := (cell.X+cell.Y)%3 == 0 && random < 0.8 || random > 0.93
		switch {
		case alone || spaced && !hides && depth(0, 0) <= 3:
			return pick(v.plants.trees, px.Noise{Seed: 22}.Cell(cell.X, cell.Y))
		case spaced && !hides:
			return pick(v.plants.deepTrees, random)
		case depth(0, 0) == 1 || hides:
			return pick(v.plants.bushes, random*random)
		}
	}
	return nil
}

// Lying returns the flat thing that is drawn on a cell, such as flowers or a tree's shadow, or nil.
func (v *Village) Lying(cell image.Point) *px.Canvas {
	random := px.Noise{Seed: 23}
	switch terrain := v.plan.At(cell.X, cell.Y); {
	case v.Standing(cell) != nil && terrain != Fence && v.forest.at(cell.X, cell.Y) <= 1:
		return v.plants.shade
	case terrain == plan.Ground && random.Cell(cell.X, cell.Y) < 0.24:
		return pick(v.plants.flowers, random.Cell(cell.X+500, cell.Y))
	case terrain == Water && v.plan.At(cell.X-1, cell.Y-1) == Water && random.Cell(cell.X, cell.Y) < 0.4:
		return pick(v.plants.lilies, random.Cell(cell.X+500, cell.Y))
	}
	return nil
}

// foliage adds clumps of leaves all over the upper part of an ellipsoid.
func foliage(m *sculpt.Model, leaves px.Ramp, seed, clumps int, height, radius, clumpRadius float64) {
	const goldenAngle = 2.39996
	random := px.Noise{Seed: seed}
	m.Add(sculpt.Ball(xyz(0, 0, height), radius), leaves, brighter(-2))
	for i := range clumps {
		up := 1 - 1.55*(float64(i)+0.5)/float64(clumps)
		out := radius * math.Sqrt(1-up*up) * (0.9 + 0.3*random.Cell(i, 0))
		sin, cos := math.Sincos(goldenAngle * float64(i+seed))
		size := clumpRadius * (0.8 + 0.4*random.Cell(i, 1))
		clump := sculpt.Egg(xyz(out*cos, out*sin, height+radius*up), xyz(size, size, size*0.8))
		m.Add(clump, leaves, mottled(1.7, 2.2), brighter(round(1.1*up-0.3)))
	}
}

func oak(leaves px.Ramp, seed int) *sculpt.Model {
	m := &sculpt.Model{}
	m.Add(sculpt.Cone(0, 3.8, 24, 2.6), wood, striped(2.6, around(3)))
	for i := range 5 {
		m.Add(sculpt.Rod(xyz(1, 0, 4), xyz(5.5, 0, 0), 1.5).Turn(float64(i+seed)*1.26), wood)
	}
	foliage(m, leaves, seed, 34, float64(30+seed), 13, 6)
	return m
}

func pine(needles px.Ramp, height float64) *sculpt.Model {
	const tiers = 5
	m := &sculpt.Model{}
	m.Add(sculpt.Drum(2.6, 0, 14), wood)
	for tier := range tiers {
		bottom := 11 + (height-20)*float64(tier)/(tiers-1)
		radius := height * 0.3 * (1 - float64(tier)/(tiers+0.6))
		m.Add(sculpt.Cone(bottom+1, radius*0.85, bottom+13, 0.1), needles, mottled(1.6, 1.8))
		boughs := 11 - tier
		for i := range boughs {
			angle := 2 * math.Pi * (float64(i) + float64(tier)/2) / float64(boughs)
			bough := sculpt.Egg(xyz(0, 0, 0), xyz(2.6, radius*0.55, 1.8)).Tip(-0.65).Move(0, radius*0.62, bottom+2.5)
			m.Add(bough.Turn(angle), needles, mottled(1.6, 1.6))
		}
	}
	return m
}

// bush has berries, unless their ramp is nil.
func bush(leaves px.Ramp, seed int, berries px.Ramp) *sculpt.Model {
	m := &sculpt.Model{}
	foliage(m, leaves, seed, 16, 5, 7.5, 4.6)
	if berries != nil {
		for i := range 12 {
			m.Glow(sculpt.Ball(xyz(11.5-float64(i%3)*1.6, 0, 6+float64(i%3)*3.6), 1.1).Turn(float64(i)*0.9), berries[3:])
		}
	}
	return m
}

func fence(angle float64) *sculpt.Model {
	m := &sculpt.Model{}
	for _, height := range []float64{4, 9} {
		m.Add(sculpt.Block(xyz(-11.3, -0.6, height), xyz(11.3, 0.6, height+2)).Turn(angle), wood)
	}
	for _, x := range []float64{-5.66, 5.66} {
		m.Add(sculpt.Plinth(1.4, 0, 14).Move(x, 0, 0).Turn(angle), wood, brighter(1))
	}
	return m
}
