package art

import (
	"image"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// copingWidth is how wide the stones along the top of a wall are, in pixels.
const copingWidth = 7

// buildWalls draws each wall's face above the floor to its south, and its top everywhere else.
// A cracked wall counts as floor, so that its neighbours are right when it has gone.
func (r *Room) buildWalls() {
	face := brickwork(r.style.stone)
	top := newInset(r.Walls.Width, r.Walls.Height, func(x, y int) bool {
		return r.terrainAt(x, y) == Wall && r.faceRow(x, y) < 0
	})
	for y := range r.Walls.Height {
		for x := range r.Walls.Width {
			if r.terrainAt(x, y) != Wall {
				continue
			}
			switch row := r.faceRow(x, y); {
			case row < 0:
				r.paintTop(top, x, y)
			case r.terrainAt(x-1, y) != Wall || r.terrainAt(x+1, y) != Wall || top.at(x-1, y) > 0 || top.at(x-2, y) > 0:
				r.Walls.Set(x, y, r.style.stone[1])
			default:
				r.Walls.SetWithNormal(x, y, face.At(x%face.Width, row), face.NormalAt(x%face.Width, row))
			}
		}
	}
}

// buildCrackedWalls draws low walls of pale stone, split by cracks with light in them.
func (r *Room) buildCrackedWalls() {
	const rise = 14
	stone := append(px.Ramp{ink, earth[0]}, earth...)
	face, top := brickwork(stone), flagstones(stone[1:], []image.Point{{2, 1}})
	cracked := r.region(Cracked)
	jagged := px.Noise{Seed: 3}
	for _, cell := range cells(r.plan, Cracked) {
		for i := range Cell * Cell {
			x, y := cell.X*Cell+i%Cell, cell.Y*Cell+i/Cell
			gap := nearestSeeds(float64(x)/19+jagged.Smooth(0, float64(y)/3)/5, float64(y)/21+jagged.Smooth(float64(x)/3, 9)/5, 64, 64).gap
			source, row := top, y%top.Height
			if cracked.at(x, y+rise) == 0 {
				source, row = face, y%Cell
			}
			switch depth := cracked.at(x, y); {
			case depth == 1:
				r.Walls.Set(x, y, ink)
			case gap < 0.045 && depth > 3:
				r.Walls.Set(x, y, fire[5])
			case gap < 0.15:
				r.Walls.Set(x, y, earth[0])
			case source == top && (depth == 2 || cracked.at(x, y+rise+1) == 0):
				r.Walls.Set(x, y, earth[6])
			default:
				r.Walls.SetWithNormal(x, y, source.At(x%source.Width, row), source.NormalAt(x%source.Width, row))
			}
		}
	}
}

// faceRow returns which row of a wall's face a pixel of the wall is in, or less than 0 if it is in the top.
func (r *Room) faceRow(x, y int) int {
	column, row := x/Cell, y/Cell
	switch {
	case r.plan.At(column, row+1) != Wall && r.plan.At(column, row-1) != Wall && y%Cell < 6:
		return -1 // a wall that is one cell thick is lower, to leave room for its top
	case r.plan.At(column, row+1) != Wall:
		return y%Cell + faceHeight - Cell
	case r.plan.At(column, row+2) != Wall:
		return y%Cell + faceHeight - 2*Cell
	}
	return -1
}

// paintTop draws a pixel of a wall's top: coping stones at the edge, and rock that fades into the dark behind them.
func (r *Room) paintTop(top inset, x, y int) {
	stone, depth := r.style.stone, top.at(x, y)
	if depth > copingWidth+1 {
		r.Walls.Set(x, y, bedrock(stone, x, y, depth-copingWidth))
		return
	}
	along := y + 3
	if top.at(x, y-depth) == 0 || top.at(x, y+depth) == 0 {
		along = x + 3
	}
	outward := px.Lean(0.25*float64(top.at(x-1, y)-top.at(x+1, y)), 0.25*float64(top.at(x, y-1)-top.at(x, y+1)))
	switch {
	case depth == 1 && top.at(x, y+1) == 0:
		r.Walls.SetWithNormal(x, y, stone[5], outward)
	case depth == 1 || depth > copingWidth:
		r.Walls.Set(x, y, stone[0])
	case along%Cell == 0:
		r.Walls.Set(x, y, stone[3])
	case depth == 2:
		r.Walls.SetWithNormal(x, y, stone[8], outward)
	case depth == copingWidth || along%Cell == Cell-1:
		r.Walls.Set(x, y, stone[5])
	case (px.Noise{Seed: 2, Period: 16, PeriodY: 16}).Cell(x/2, y/2) < 0.1:
		r.Walls.Set(x, y, stone[6])
	default:
		r.Walls.Set(x, y, stone[7])
	}
}

// Darkness is the colour deep inside the walls, and beyond a room.
const Darkness px.Color = 0x0e0b1c

func bedrock(stone px.Ramp, x, y, depth int) px.Color {
	if depth > 24 {
		return Darkness
	}
	rock := nearestSeeds(float64(x)/8, float64(y)/8, 4, 4)
	light := 3.6 - float64(depth)/7 - 1.2*rock.dy - rock.random/2
	if rock.gap < 0.14 {
		light -= 1.5
	}
	if light < 0.6 {
		return Darkness
	}
	return stone.Step(int(light))
}
