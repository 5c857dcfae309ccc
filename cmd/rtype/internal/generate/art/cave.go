package art

import (
	"math"
	"sync"

	px "github.com/sortie/sortie/internal/media/pixel"
)

const (
	// CaveLength is the length of the living cave, in tiles.
	CaveLength = 330
	// CaveCell is the side of the cave's own tiles, which are small so that its slopes are solid where they seem to be.
	CaveCell = 8
)

// The cave's outline, in tiles: a mouth, a winding gut, a fork, the serpent's den, a nursery, a throat and the queen's chamber.
var (
	caveRoof = contour{
		0, 0.4, 20, 0.6, 29, 1.4, 37, 3.2, 44, 1.8, 52, 1.2, 62, 3, 70, 5, 78, 2, 88, 1.2, 100, 1.5, 108, 3, 116, 5.5, 122, 2.5, 128, 1,
		146, 1, 152, 1.6, 160, 3.2, 166, 1.2, 172, 0.8, 190, 0.8, 197, 2.6, 202, 1.5, 214, 1.3, 222, 4, 228, 2, 236, 1.5, 244, 2.5,
		252, 6.2, 260, 2.4, 267, 1.5, 276, 6.4, 284, 2.6, 290, 1.2, 300, 0.8, 330, 0.8,
	}
	caveFloor = contour{
		0, 15.2, 20, 15, 29, 14.4, 37, 12.8, 44, 14.2, 50, 14.5, 56, 12, 62, 14, 70, 15, 78, 12.5, 84, 14.5, 100, 14.5, 106, 11.5,
		112, 14, 116, 14.7, 122, 14, 128, 15, 146, 15, 152, 14.4, 160, 12.8, 166, 14.8, 190, 15.2, 197, 13.4, 202, 14.5, 222, 14.5,
		229, 11.5, 236, 14.5, 244, 13, 252, 14.6, 259, 11.4, 265, 9.4, 270, 12, 276, 15, 284, 13.8, 290, 14.8, 330, 15.2,
	}
	islandTop    = contour{130, 8, 133, 6.9, 138, 6.6, 143, 7, 146, 8}
	islandBottom = contour{130, 8, 133, 9.1, 138, 9.5, 143, 9, 146, 8}
)

// rounded is [contour.at] with the corners smoothed away.
func (c contour) rounded(x float64) (y float64) {
	for i := range 9 {
		y += c.at(x+float64(i-4)/2) / 9
	}
	return y
}

// CaveWalls returns the heights of the cave's roof and floor at x. All are in tiles.
func CaveWalls(x float64) (roof, floor float64) { return caveRoof.rounded(x), caveFloor.rounded(x) }

// Cave returns the cave's walls.
var Cave = sync.OnceValue(func() *Mural {
	c := px.NewCanvas(CaveLength*TileSize, muralHeight)
	walls := []caveWall{
		{c, caveRoof, -1, 0, CaveLength, -8, px.Noise{Seed: 1}}, {c, caveFloor, 1, 0, CaveLength, muralHeight + 8, px.Noise{Seed: 2}},
		{c, islandTop, 1, 130.5, 145.5, 8 * TileSize, px.Noise{Seed: 3}}, {c, islandBottom, -1, 130.5, 145.5, 8 * TileSize, px.Noise{Seed: 4}},
	}
	for _, pass := range []func(caveWall){caveWall.fringe, caveWall.flesh, caveWall.skin, caveWall.growths} {
		for _, wall := range walls {
			pass(wall)
		}
	}
	return cutMural(px.NewCanvas(0, 0), c, CaveCell)
})

// caveWall is a surface of the cave, and the flesh behind it.
type caveWall struct {
	canvas   *px.Canvas
	line     contour
	inwards  float64 // 1 if the flesh is below it, and -1 if above
	from, to float64 // in tiles
	back     float64 // the height at which the flesh ends, in pixels
	noise    px.Noise
}

// along calls f at uneven steps, with a number for each step, its x, and the height of the surface there.
func (w caveWall) along(step float64, f func(i int, x, y float64)) {
	for i, x := 0, w.from*TileSize; x < w.to*TileSize; i++ {
		f(i, x, w.line.rounded(x/TileSize)*TileSize)
		x += step * (0.6 + 0.8*w.noise.Cell(i, int(step)))
	}
}

// holds reports whether there is flesh at a depth behind the surface at y.
func (w caveWall) holds(y, depth float64) bool { return depth <= w.inwards*(w.back-y) }

func (w caveWall) stamp(picture *px.Canvas, x, y, depth float64) {
	w.canvas.Stamp(picture, int(x), int(y+w.inwards*depth))
}

// lobes returns swellings of several sizes and slants.
func lobes(radius float64, ramp px.Ramp) []*px.Canvas {
	return px.Frames(8, func(t float64) *px.Canvas {
		r := radius * (0.75 + 0.5*t)
		shape := lumpy(px.Oval(0, 0, r*1.25, r*0.9).Turn(math.Sin(t*40)*0.6), int(t*8), r, r/8)
		return px.NewModel(int(3*r)+2, int(3*r)+2).Add(shape, ramp, r).Bare().Outlined(px.Flesh[0])
	})
}

// fringe is hairs and tendrils, too thin to be solid.
func (w caveWall) fringe() {
	w.along(3, func(i int, x, y float64) {
		length := 30 * math.Pow(w.noise.Smooth(x/40, 7), 3) * (0.4 + w.noise.Cell(i, 8))
		for h := -4.0; h < length; h++ {
			color := px.Flesh[2+int(max(h, 0)/length*2)]
			if h+1 >= length && length > 7 {
				color = px.Lagoon[6]
			}
			w.canvas.Set(int(x+math.Sin(h/4+float64(i))*h/6), int(y-w.inwards*h), color)
		}
	})
}

// flesh is rows of lobes, larger and darker the deeper they lie.
func (w caveWall) flesh() {
	w.along(0.7, func(_ int, x, y float64) {
		for depth := 5.0; w.holds(y, depth); depth++ {
			w.canvas.Set(int(x), int(y+w.inwards*depth), px.Flesh[0])
		}
	})
	for row := 7; row > 0; row-- {
		shapes := lobes(11, px.Flesh[:max(6-row, 3)])
		w.along(17+float64(row), func(i int, x, y float64) {
			if depth := 15 * float64(row); w.holds(y, depth) {
				w.stamp(shapes[int(8*w.noise.Cell(i, row))], x, y, depth+5+6*w.noise.Cell(i, row+20))
			}
		})
	}
}

// skin is the bright row of lobes that a ship can touch.
func (w caveWall) skin() {
	large, small := lobes(8.5, px.Flesh[1:]), lobes(4, px.Flesh[2:])
	w.along(12, func(i int, x, y float64) { w.stamp(large[int(8*w.noise.Cell(i, 30))], x, y, 7) })
	w.along(15, func(i int, x, y float64) { w.stamp(small[int(8*w.noise.Cell(i, 31))], x, y, 2+9*w.noise.Cell(i, 32)) })
}

// growths is what breaks the skin: teeth at each narrows, and elsewhere ribs, blisters and eyes.
func (w caveWall) growths() {
	w.along(19, func(i int, x, y float64) {
		m := px.NewModel(48, 72)
		pick := w.noise.Cell(i, 40)
		size := w.noise.Cell(i, 41)
		switch gate := min(math.Abs(x/TileSize-37), math.Abs(x/TileSize-160), math.Abs(x/TileSize-197), math.Abs(x/TileSize-296)); {
		case gate < 5:
			m.Add(horn(0, w.inwards*10, 4, -w.inwards*(15-2*gate+3*size), 2*w.inwards, 6.5), px.Bone[1:], 5)
			m.Add(lumpy(px.Oval(0, w.inwards*13, 9, 5), i, 4, 1), px.Crimson, 4)
		case w.noise.Smooth(x/150, 3) > 0.62 && w.from == 0:
			m.Add(horn(-6, w.inwards*5, 4, w.inwards*(26+8*size), 5*w.inwards, 3.6), px.Bone[:5], 3)
			m.Add(px.Union(px.Rod(-12, w.inwards*4, 0, w.inwards*4, 3), px.Disc(-6, w.inwards*3, 4.6)), px.Bone[:5], 3)
		case pick < 0.2:
			for n := range 4 {
				blister := px.Disc(float64(n*5-7), w.inwards*(6+9*w.noise.Cell(i, 50+n)), 2+2.4*w.noise.Cell(i, 60+n))
				m.Add(blister.Grow(1), px.Flesh[:1], 1).Glow(blister, px.Lagoon[3:], 3)
			}
		case pick < 0.27:
			eye := px.Oval(0, w.inwards*13, 8, 4.4)
			m.Add(eye.Grow(3), px.Flesh[1:6], 3).Add(eye, px.Brass[1:5], 4).Add(px.Oval(-2, w.inwards*13, 1.3, 3.6), px.Flesh[:1], 1)
		default:
			return
		}
		w.stamp(m.Bare().Outlined(px.Flesh[0]), x, y, 0)
	})
}
