package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// daySky draws a deep sky that pales to a low sun, under streaks of high cloud.
func daySky(width int, sunX, sunY, dusk float64) *px.Canvas {
	cirrus := px.Noise{Seed: 61, Period: 4}
	rays := px.Noise{Seed: 62, Period: 36}
	return px.NewCanvas(width, skyHeight).Fill(func(ix, iy int) px.Color {
		x, y := float64(ix), float64(iy)
		dx, dy := wrap(x-sunX+skyWidth/2, skyWidth)-skyWidth/2, y-sunY
		sun := math.Hypot(dx, dy)
		if sun < 15 {
			return px.Ramp{px.White, px.White, px.White, px.White, px.Fire[6]}.At(sun / 15)
		}
		light := 0.1 - dusk + (0.66+dusk)*math.Pow(y/190, 1.7+5*dusk) + 0.5*math.Exp(-sun/34)
		light += 0.13 * math.Exp(-sun/150) * rays.Smooth(math.Atan2(dy, dx)*18/math.Pi, 0)
		if wisp := cirrus.Cloud(x/240, y/11+2*math.Sin(2*math.Pi*x/skyWidth), 5); wisp > 0.6 {
			light += min(wisp-0.57, 0.12) * (0.5 + y/150)
		}
		return px.Azure.Dither(light, ix, iy)
	})
}

// cloudBank draws rows of heaped cumulus, each in front of the last. Size is the radius of the largest billow.
func cloudBank(seed, height, rows int, size float64, ramp px.Ramp) *px.Canvas {
	c, noise := px.NewCanvas(skyWidth, height), px.Noise{Seed: seed}
	heaps := px.Noise{Seed: seed + 1, Period: int(110 / size)}
	ruffle := px.Noise{Seed: seed + 2, Period: 192}
	surface := make([]float64, skyWidth*height)
	billows := int(skyWidth / size * 4)
	for row := range rows {
		base := size*3.2 + (float64(height)-size*2.6)*float64(row)/float64(rows)
		clear(surface)
		c.Fill(func(x, y int) px.Color {
			if float64(y) < base+size*0.3 {
				return px.Clear
			}
			return ramp.Dither(0.2-(float64(y)-base)/size*0.05, x, y)
		})
		for i := range billows {
			cx := (float64(i) + noise.Cell(i, 4*row)) * skyWidth / float64(billows)
			heap := math.Pow(heaps.Smooth(cx/skyWidth*float64(heaps.Period), float64(row*3)), 1.6)
			lift := noise.Cell(i, 4*row+1)
			radius := size * (0.32 + 0.6*noise.Cell(i, 4*row+2)) * (0.75 + 0.45*heap - 0.25*lift)
			cy := base + size*0.3 - lift*size*(0.3+2.5*heap)
			for iy := max(int(cy-radius)-2, 0); iy < min(int(cy+radius*2.5), height); iy++ {
				for ix := int(cx-radius*1.5) - 2; ix < int(cx+radius*1.5)+2; ix++ {
					x := (ix + skyWidth) % skyWidth
					dx, dy := (float64(ix)-cx)/(radius*1.35), (float64(iy)-cy)/radius
					edge := math.Hypot(dx, min(dy, dy*0.45)) + (ruffle.Smooth(float64(x)/5, float64(iy)/4)-0.5)*3/radius*min(size/16, 1)
					near := cy + size + radius*0.9*math.Sqrt(max(1-edge*edge, 0))
					if edge > 1 || near < surface[iy*skyWidth+x] {
						continue
					}
					surface[iy*skyWidth+x] = near
					c.Set(x, iy, ramp.Dither(0.42+(base-float64(iy))/size*0.17-0.3*max(dy, -1)*edge+0.12*dx, x, iy))
				}
			}
		}
	}
	return c
}

// fleet draws the warship's sisters, far off, so that the player sees the whole of what is coming.
func fleet() *px.Canvas {
	c := px.NewCanvas(skyWidth, 130)
	return c.Stamp(sisterShip(0.36, px.Azure[4:8]), 130, 104).Stamp(sisterShip(0.5, px.Azure[3:7]), 800, 92).Stamp(sisterShip(1, px.Haze), 400, 62)
}

func sisterShip(scale float64, ramp px.Ramp) *px.Canvas {
	m := px.NewModel(int(300*scale), int(110*scale))
	small := func(s px.Shape) px.Shape { return func(x, y float64) float64 { return s(x/scale, y/scale) * scale } }
	add := func(s px.Shape, bevel float64) { m.Add(small(s), ramp, max(bevel*scale, 1)) }
	m.Glow(small(px.Oval(-122, -8, 17, 2.2).Repeat(3, 0, 8)), px.Azure[7:], 2*scale)
	add(px.Poly(-106, -30, -96, -30, -78, -10, -102, -10), 1)
	add(px.Poly(-96, 26, -88, 26, -72, 8, -98, 8), 1)
	add(px.Union(px.Rod(48, -46, 48, -20, 0.8), px.Box(42, -40, 55, -39), px.Rod(-40, -32, -40, -10, 0.7)), 1)
	add(px.Poly(4, -24, 11, -24, 15, -4, 6, -4).Repeat(2, 15, 0), 3)
	add(px.Poly(40, -2, 42, -22, 38, -26, 42, -32, 56, -32, 60, -26, 55, -22, 60, -2), 2)
	add(px.Union(px.Poly(66, -2, 68, -8, 77, -8, 80, -2), px.Rod(76, -6, 88, -10, 0.9)).Repeat(2, 22, 0), 1.5)
	add(px.Box(-112, -11, -100, -5).Repeat(3, 0, 8), 3)
	add(px.Union(px.Box(-68, 8, -66, 18), px.Oval(-67, 19, 7, 1.2)).Repeat(2, 20, 0), 1)
	add(px.Poly(-36, 6, -30, 22, 20, 24, 100, 18, 128, 16, 116, 8, 140, -10, 108, -3, -36, -3), 7)
	add(px.Poly(-104, -13, -20, -16, -2, -12, 4, -3, -30, 8, -84, 10, -104, 14), 5)
	m.Shade(small(px.Box(-26, 8, 8, 15)), -3).Shade(small(px.Box(10, 11, 130, 30)), -1)
	m.Glow(small(px.Union(px.Box(-92, -7, -90, -6).Repeat(15, 6, 0), px.Box(14, 3, 16, 4).Repeat(17, 6, 0), px.Box(42, -28, 57, -27))), px.Azure[8:9], 1)
	return m.Bare()
}

// navyPictures returns the backdrops and the tiles of the third stage.
func navyPictures() map[string]*px.Canvas {
	return map[string]*px.Canvas{
		"day-sky":       daySky(skyWidth, 330, 140, 0),
		"fleet":         fleet(),
		"clouds-far":    cloudBank(1, 64, 3, 6, px.Cumulus[3:]),
		"clouds-middle": cloudBank(4, 100, 2, 14, px.Cumulus[1:]),
		"clouds-near":   cloudBank(7, 90, 1, 24, px.Cumulus),
		"warship":       Warship().Tiles,
	}
}
