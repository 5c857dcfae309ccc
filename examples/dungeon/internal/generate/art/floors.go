package art

import (
	"image"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	px "github.com/sortie/sortie/internal/media/pixel"
)

func (r *Room) layFloor() {
	paving := flagstones(r.style.stone, r.style.flags)
	for y := 0; y < r.Floor.Height; y += Cell {
		for x := 0; x < r.Floor.Width; x += Cell {
			if r.terrainAt(x, y) != Wall {
				r.Floor.Paste(paving.Crop(x%paving.Width, y%paving.Height, Cell, Cell), x, y)
			}
		}
	}
}

// layCarpets gives each carpet a braided border and a field of lozenges.
func (r *Room) layCarpets() {
	carpet, cloth := r.region(Carpet), r.style.cloth
	r.Floor.Fill(func(x, y int) px.Color {
		lozenge := max(x%Cell-8, 7-x%Cell) + max(y%Cell-8, 7-y%Cell)
		switch depth := carpet.at(x, y); {
		case depth == 0:
			return px.Clear
		case depth == 1:
			return cloth[0]
		case depth == 3:
			return gold[2]
		case depth == 5 && (x+y)%4 < 2:
			return gold[1]
		case depth <= 6:
			return cloth[1]
		case depth == 7:
			return cloth[0]
		case lozenge == 0:
			return gold[1]
		case lozenge == 7 || lozenge == 3 && (x+y)%2 == 0 || lozenge >= 13:
			return cloth[2]
		}
		return cloth[1]
	})
}

// strewLitter puts decals on bare floor, more of them along the walls, and rubble by cracked ones.
func (r *Room) strewLitter() {
	random := px.Noise{Seed: r.plan.Width*31 + r.plan.Height}
	taken := map[image.Point]bool{}
	for _, object := range r.plan.Objects {
		taken[object.Cell] = true
	}
	for _, cell := range cells(r.plan, Mosaic) {
		for i := range mosaicCells * mosaicCells {
			taken[cell.Add(image.Pt(i%mosaicCells-mosaicCells/2, i/mosaicCells-mosaicCells/2))] = true
		}
	}
	for _, cell := range cells(r.plan, Cracked) {
		r.Decor.Paste(rubble(), cell.X*Cell, cell.Y*Cell)
	}
	for _, cell := range cells(r.plan, plan.Ground) {
		chance := 0.06
		if r.plan.At(cell.X, cell.Y-1) == Wall || r.plan.At(cell.X-1, cell.Y) == Wall || r.plan.At(cell.X+2, cell.Y) == Wall {
			chance = 0.2
		}
		if random.Cell(cell.X, cell.Y) > chance {
			continue
		}
		kind := pick(r.style.litter, random.Cell(cell.X+500, cell.Y))
		picture := kind(r.style, int(3*random.Cell(cell.X, cell.Y+500)))
		if r.claim(taken, cell, picture) {
			r.Decor.Paste(picture, cell.X*Cell, cell.Y*Cell)
		}
	}
}

// claim takes the cells under a picture, and reports whether they were all bare.
func (r *Room) claim(taken map[image.Point]bool, corner image.Point, picture *px.Canvas) bool {
	var under []image.Point
	for y := 0; y < picture.Height; y += Cell {
		for x := 0; x < picture.Width; x += Cell {
			cell := corner.Add(image.Pt(x/Cell, y/Cell))
			if taken[cell] || r.plan.At(cell.X, cell.Y) != plan.Ground {
				return false
			}
			under = append(under, cell)
		}
	}
	for _, cell := range under {
		taken[cell] = true
	}
	return true
}

// spinWebs darkens the webbed cells, and lays threads and eggs along their walls. The middle stays calm, for the horde to show.
func (r *Room) spinWebs() {
	webbed := newInset(r.Floor.Width, r.Floor.Height, func(x, y int) bool {
		return r.terrainAt(x, y) == Webbed || r.terrainAt(x, y) == Wall
	})
	open := newInset(r.Floor.Width, r.Floor.Height, func(x, y int) bool { return r.terrainAt(x, y) != Wall })
	ragged := px.Noise{Seed: 5, Period: 4, PeriodY: 4}
	random := px.Noise{Seed: 9}
	for _, cell := range cells(r.plan, Webbed) {
		corner := cell.Mul(Cell)
		for i := range Cell * Cell {
			x, y := corner.X+i%Cell, corner.Y+i/Cell
			edge := ragged.Smooth(float64(x)/Cell, float64(y)/Cell)
			depth := float64(min(webbed.at(x, y), 15)) - 14*edge
			thickness := min(depth, 2+18*edge-float64(open.at(x, y)))
			thread := thickness > -4 && nearestSeeds(float64(x)/8, float64(y)/8, 8, 8).gap < 0.11
			switch {
			case thread && thickness > 1:
				r.Decor.Set(x, y, silk[3].Faded(0.6))
			case thread:
				r.Decor.Set(x, y, silk[2].Faded(0.35))
			case depth > 0:
				r.Decor.Set(x, y, gloam[0].Faded(0.22))
			}
		}
		switch chance := random.Cell(cell.X, cell.Y); {
		case open.at(corner.X+Cell/2, corner.Y+Cell/2) < Cell && chance < 0.16:
			r.Decor.Paste(eggs(cell.X%2), corner.X, corner.Y)
		case chance < 0.04:
			r.Decor.Paste(pick([]decal{bones, mushrooms}, chance/0.04)(r.style, cell.X%3), corner.X, corner.Y)
		}
	}
}

// flood covers the flooded cells with shallow water, through which the floor shows.
func (r *Room) flood() {
	ragged := px.Noise{Seed: 6, Period: 4, PeriodY: 4}
	glints := px.Noise{Seed: 7, Period: 8, PeriodY: 64}
	listed := indicator(r.plan, Flooded)
	// The water goes on under a pillar or a monster that stands in it.
	wet := func(x, y int) float64 {
		return max(listed(x, y), listed(x-1, y)*listed(x+1, y), listed(x, y-1)*listed(x, y+1))
	}
	depth := func(x, y int) float64 {
		share := interpolate(float64(x-Cell/2)/Cell, float64(y-Cell/2)/Cell, wet)
		if share == 0 {
			return -1
		}
		return share - 0.3 - 0.3*ragged.Smooth(float64(x)/16, float64(y)/16)
	}
	r.Decor.Fill(func(x, y int) px.Color {
		switch here := depth(x, y); {
		case here < -0.12:
			return px.Clear
		case here < 0:
			return r.style.stone[1].Faded(0.35)
		case depth(x, y-2) < 0:
			return water[0].Faded(0.8)
		case depth(x, y+1) < 0 || glints.Smooth(float64(x)/8, float64(y)) > 0.93:
			return water[5].Faded(0.55)
		case here < 0.25:
			return water[2].Faded(0.36)
		}
		return water[1].Faded(0.48)
	})
}

// castShade darkens the floor at the feet of the walls, most on the side away from the light.
func (r *Room) castShade() {
	wall := func(x, y int) bool { return r.terrainAt(x, y) == Wall }
	r.Shade.Fill(func(x, y int) px.Color {
		switch {
		case wall(x, y):
			return px.Clear
		case wall(x, y-2) || wall(x-2, y) || wall(x+1, y):
			return shadow.Faded(0.55)
		case wall(x, y-6) || wall(x-5, y) || wall(x-5, y-6) || wall(x+3, y) || wall(x, y+2):
			return shadow.Faded(0.32)
		case wall(x, y-10) || wall(x-8, y) || wall(x-8, y-10):
			return shadow.Faded(0.14)
		}
		return px.Clear
	})
}
