package art

import (
	"image"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// hangFittings gives each torch a pilaster, puts an emblem between each two, and strews the style's fittings elsewhere.
func (r *Room) hangFittings() {
	isFace := func(x, y int) bool {
		return r.plan.At(x, y) == Wall && r.plan.At(x, y-1) == Wall && r.plan.At(x, y+1) != Wall
	}
	taken := map[image.Point]bool{}
	// hang centres a fitting between two cells of a row, which may be the same one.
	hang := func(fitting decal, left, right image.Point) {
		middle := left.X + right.X
		first, last := image.Pt(middle/2, left.Y), image.Pt((middle+1)/2, left.Y)
		if taken[first] || taken[last] || !isFace(first.X, first.Y) || !isFace(last.X, last.Y) {
			return
		}
		taken[first] = true
		taken[last] = true
		picture := fitting(r.style, left.X%2)
		r.Walls.Paste(picture, ((middle+1)*Cell-picture.Width)/2, (left.Y+1)*Cell-faceHeight)
	}
	var previous image.Point
	for _, object := range r.plan.Objects {
		if torch := object.Cell; isFace(torch.X, torch.Y) {
			hang(pilaster, torch, torch)
			if previous.Y == torch.Y {
				hang(r.style.emblem, previous, torch)
			}
			previous = torch
		}
	}
	random := px.Noise{Seed: r.plan.Width}
	for _, cell := range cells(r.plan, Wall) {
		crowded := taken[cell.Add(image.Pt(-1, 0))] || taken[cell.Add(image.Pt(1, 0))]
		if !crowded && isFace(cell.X-1, cell.Y) && isFace(cell.X+1, cell.Y) && random.Cell(cell.X, cell.Y) < 0.7 {
			hang(pick(r.style.fittings, random.Cell(cell.X, cell.Y+500)), cell, cell)
		}
	}
}

// The decals of this file hang on the face of a wall, from its top.

func pilaster(s style, _ int) *px.Canvas {
	c := px.NewCanvas(14, faceHeight)
	c.Paste(flat(12, faceHeight, px.Box(-9, -20, 9, 20), s.stone[1]), 1, 0)
	for _, area := range []image.Rectangle{image.Rect(2, 4, 13, 11), image.Rect(2, 11, 13, 18), image.Rect(0, 0, 14, 4), image.Rect(0, 18, 14, 24)} {
		layStone(c, area, s.stone, 6, 0.25)
	}
	return c
}

func banner(s style, _ int) *px.Canvas {
	return rounded(draw(s.cloth, `
		..............
		yuttttttttttuy
		.k1111111111k.
		.ko23222322ok.
		.ko2322y322ok.
		.ko232y2y22ok.
		.ko23yyyyy2ok.
		.ko23y2W2y2ok.
		.ko23yWWWy2ok.
		.ko23y2F2y2ok.
		.ko23yyyyy2ok.
		.ko232yyy22ok.
		.ko23222322ok.
		.ko23222322ok.
		.ko2322o222ok.
		.ko222oko22ok.
		.ko22ok.ko2ok.
		.ko2ok...kook.
		.kook.....kok.
		.kok.......k..
		..k...........`))
}

func shield(s style, _ int) *px.Canvas {
	return rounded(draw(s.cloth, `
		..............
		..............
		..............
		Ik..........kI
		kIk........kIk
		.kIkkkkkkkkIk.
		..kIIIIiiijk..
		..kI33yo22jk..
		..kI33yo22jk..
		..kIyyyooojk..
		..ki22yo11Jk..
		..ki22yo11Jk..
		.kyki2yo1Jkyk.
		.kuykiyoJkyuk.
		kuk..kjJk..kuk
		kk....kk....kk`))
}

func shackles(_ style, _ int) *px.Canvas {
	return draw(nil, `
		............
		............
		............
		.kik....kik.
		.kJk....kJk.
		..ik.....ik.
		.jkj....jkj.
		..ik.....ik.
		.jkj....jkj.
		..ik.....ik.
		.jkj....iIik
		..ik...ik.jk
		.iIik..jk.Jk
		ik.jk...jJk.
		jk.Jk.......
		.jJk........`)
}

// niche is an arched recess with skulls in it, or with a candle.
func niche(s style, seed int) *px.Canvas {
	arch := px.Union(px.Disc(0, -2, 5), px.Box(-5, -2, 5, 6))
	m := px.NewModel(16, faceHeight).Add(arch.Grow(2), s.stone[2:], 1.5).Glow(arch, s.stone[:1], 1)
	c := m.Add(px.Box(-7, 5, 7, 7), s.stone[3:], 1).Bare()
	if seed == 0 {
		return c.Paste(draw(nil, ".BBBb. BBBBbb BkBkkb BkBkkn .BBbn. .bnbn."), 5, 11)
	}
	return c.Paste(draw(nil, "..F.... ..W.... ..k..F. .BBb.W. .Bbn.k. .Bbn.Bb .BbnnBn bBbbnbn"), 4, 9)
}

func grating(s style, _ int) *px.Canvas {
	arch := px.Union(px.Disc(0, 1, 5), px.Box(-5, 1, 5, 7))
	m := px.NewModel(16, faceHeight).Add(arch.Grow(2), s.stone[2:], 1.5).Glow(arch, s.stone[:1], 1)
	m.Add(px.Union(px.Box(-4, -9, -3, 9).Repeat(3, 3, 0), px.Box(-9, 1, 9, 2)).Within(arch), iron[1:], 1)
	return m.Paint(px.Poly(-4, 7, 4, 7, 2, 12, -1, 12), needle).Bare()
}

func ivy(_ style, seed int) *px.Canvas {
	c := px.NewCanvas(16, faceHeight)
	random := px.Noise{Seed: seed + 20}
	leaf := draw(nil, "LG. Ggh .h.")
	for strand := range 4 {
		for y := 0; y < 5+int(17*random.Cell(strand, 0)); y += 2 {
			c.Paste(leaf, strand*7/2+int(3*random.Cell(strand, y+1)), y)
		}
	}
	return c
}

func cobweb(_ style, seed int) *px.Canvas {
	c := draw(silk, `
		3222322232223222
		33..2...2...2...
		2.3.2..2...2....
		2223.22...2.....
		2...3.2..2......
		2..2.3.22.......
		222...3.2.......
		2..22.23........
		2....2..3.......
		2...2....2......
		2.22......2.....
		22..............
		2...............
		2...............
		1...............`)
	if seed == 1 {
		return mirrored(c)
	}
	return c
}

func cocoon(_ style, seed int) *px.Canvas {
	drop := float64(2 * seed)
	m := px.NewModel(16, faceHeight).Add(px.Poly(-6, -12, 6, -12, 0, -7), silk, 1).Add(px.Rod(0, -10, 0, 0, 0.8), silk, 1)
	m.Add(px.Oval(0, drop, 4.5, 8), silk, 4)
	return m.Shade(px.Rod(-5, drop-6, 5, drop-3, 0.5).Repeat(4, 0, 3), -1).Render()
}
