package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Every layer of the background repeats from left to right.
const skyWidth, skyHeight = 960, 270

// nebula draws a river of violet gas, cut by dust, over a green haze.
func nebula() *px.Canvas {
	gas := px.Noise{Seed: 11, Period: 8}
	warp := px.Noise{Seed: 23, Period: 8}
	dust := px.Noise{Seed: 31, Period: 16}
	return px.NewCanvas(skyWidth, skyHeight).Fill(func(x, y int) px.Color {
		u, v := float64(x)/120, float64(y)/84
		swirl := warp.Cloud(u, v, 4) - 0.5
		course := float64(y) - 120 - 52*math.Sin(2*math.Pi*float64(x)/skyWidth+2.2) + 130*swirl
		glow := math.Exp(-course*course/5200) * (0.1 + 1.15*gas.Cloud(u+swirl*1.6, v+swirl, 5))
		lane := dust.Cloud(2*u+swirl*3, 2.4*v, 5)
		glow *= 1 - 0.62*min(max((lane-0.5)*7, 0), 1)
		if haze := math.Exp(-(course-125)*(course-125)/3000) * lane; haze*0.9 > glow+0.1+0.06*px.Threshold(x, y) {
			return px.Lagoon.Dither(haze*0.62, x, y)
		}
		return px.Night.Dither(0.12+glow*0.72, x, y)
	}).Stamp(stars(1, 260, 0), skyWidth/4, skyHeight/2).Stamp(stars(3, 260, 0), 3*skyWidth/4, skyHeight/2)
}

// stars scatters points of light. Arms is the length of the glint on the brighter ones.
func stars(seed, count, arms int) *px.Canvas {
	c, noise := px.NewCanvas(skyWidth/2, skyHeight), px.Noise{Seed: seed}
	tints := []px.Ramp{px.Steel[1:], px.Steel[1:], px.Plasma, px.Night[3:]}
	for i := range count {
		x := 3 + int(noise.Cell(i, 0)*float64(c.Width-6))
		y := int(noise.Cell(i, 1) * skyHeight)
		ramp, shine := tints[i%len(tints)], math.Pow(noise.Cell(i, 2), 3)
		step := 1 + arms + int(shine*3.5)
		for reach := range int(shine*2.9)*arms + 1 {
			for _, d := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				c.Set(x+d[0]*reach, y+d[1]*reach, ramp.Step(step-2*reach))
			}
		}
	}
	return c
}

// planet draws a banded giant with a ring, which it shadows.
func planet() *px.Canvas {
	const radius = 62
	weather := px.Noise{Seed: 7}
	sin, cos := math.Sincos(-0.3)
	c := px.NewCanvas(260, 136)
	return c.Fill(func(ix, iy int) px.Color {
		x, y := (float64(ix)-129.5)/radius, (float64(iy)-67.5)/radius
		u, v := x*cos+y*sin, y*cos-x*sin
		disc, orbit := math.Hypot(x, y), math.Hypot(u, v*4.6)
		if band := weather.Smooth(orbit*16, 40); orbit > 1.35 && orbit < 2.05 && band > 0.24 && (v > 0 || disc > 1) {
			shadow := min(max((u-0.2)*2, 0), 1) * min(max(-v*9+0.6, 0), 1)
			return px.Night.Dither((0.42+0.34*band-0.05*u)*(1-0.6*shadow), ix, iy)
		}
		if disc > 1 {
			return px.Clear
		}
		z := math.Sqrt(1 - disc*disc)
		latitude := v - 0.22*z + 0.12*weather.Cloud(u*4/(z+0.7)+9, v*9+9, 3)
		sun := max(-0.72*x-0.5*y+0.42*z, 0)
		return px.Lagoon.Dither(0.07+sun*(0.42+0.52*weather.Cloud(3, latitude*7+20, 3))+0.3*sun*math.Pow(disc, 24), ix, iy)
	})
}

// rubble draws a loose belt of cratered rocks, dim enough not to be taken for obstacles.
func rubble() *px.Canvas {
	const rocks = 46
	c, noise := px.NewCanvas(skyWidth, skyHeight), px.Noise{Seed: 19}
	for i := range rocks {
		radius := 2 + 14*math.Pow(noise.Cell(i, 0), 4)
		x := (float64(i) + noise.Cell(i, 1)) * skyWidth / rocks
		y := 150 + 40*math.Sin(2*math.Pi*x/skyWidth) + 110*(noise.Cell(i, 2)-0.5)
		c.StampWrapped(rock(i, radius), int(x), int(y))
	}
	return c
}

func rock(seed int, radius float64) *px.Canvas {
	lumps := px.Noise{Seed: seed}
	oval := px.Oval(0, 0, radius*1.15, radius*0.85).Turn(float64(seed))
	size := int(radius*3) + 4
	m := px.NewModel(size, size).Add(func(x, y float64) float64 {
		return oval(x, y) + (lumps.Cloud(x*1.6/radius+9, y*1.6/radius+9, 1)-0.5)*radius*0.6
	}, px.Night[1:7], radius*0.9)
	for i := range int(radius / 3.5) {
		crater := px.Disc(radius*0.7*lumps.Cell(i, 0), 0, 1+radius*0.18*lumps.Cell(i, 1)).Turn(float64(i) * 2.4)
		m.Shade(crater, -1).Shade(crater.Move(0.5, 1).Cut(crater), 1)
	}
	return m.Bare()
}

// shipyard draws the far skyline: towers, tanks and cranes with a few windows still lit.
func shipyard() *px.Canvas {
	const height, towers = 120, 20
	c, noise := px.NewCanvas(skyWidth, height), px.Noise{Seed: 41}
	for depth, ramp := range []px.Ramp{px.Night[1:5], {px.Ink, px.Night[1], px.Steel[0], px.Steel[0], px.Steel[1], px.Steel[2]}} {
		for i := range towers {
			pick := func(n int) float64 { return noise.Cell(i, n+10*depth) }
			half := math.Round(8 + 13*pick(0))
			top := math.Round(float64(24*depth) - 14 + 44*pick(1))
			m := px.NewModel(96, height)
			m.Add(px.Box(-1, top-12-22*pick(2), 1, top).Move(math.Round(half/2), 0), ramp, 1)
			switch int(pick(3) * 3) {
			case 0:
				jib := top - 16
				m.Add(px.Union(px.Box(-6, jib, -2, top), px.Box(-40, jib, 8, jib+2), px.Box(-34, jib+6, 8, jib+7),
					px.Path(0.6, -40, jib+1, -34, jib+7, -28, jib+1).Repeat(4, 12, 0), px.Box(-36, jib, -35, jib+22)), ramp, 1)
			case 1:
				m.Add(px.Disc(0, top+2, half-2), ramp, half)
			}
			m.Add(px.Rod(-48, 44+8*pick(4), 48, 44+8*pick(4), 3), ramp, 3)
			m.Add(px.Poly(-half, top+6, 5-half, top, half, top, half, top+22, half+7, top+30, half+7, 70, -half-4, 70, -half-4, top+18, -half, top+14), ramp, 1.6)
			m.Shade(px.Box(-half-4, top+12, half+7, top+13).Repeat(6, 0, 11), -1)
			for w := range 4 + 8*depth {
				x := math.Round((noise.Cell(i, 30+w)-0.6)*half/2) * 3
				y := top + 7 + 11*math.Floor(noise.Cell(i, 60+w)*4)
				m.Glow(px.Box(x, y, x+2, y+1), px.Ramp{[]px.Color{px.Lagoon[4], px.Brass[2], px.Brass[3]}[depth*(1+w%2)]}, 1)
			}
			c.StampWrapped(m.Bare(), i*skyWidth/towers+int(20*pick(5))+24*depth, height/2)
		}
	}
	return c
}

// derelict draws a liner that is being broken up: whole at the bow, and bare frames amidships.
func derelict() *px.Canvas {
	const width, height = 560, 150
	m, noise := px.NewModel(width, height), px.Noise{Seed: 47}
	hull := px.Ramp{px.Ink, px.Night[1], px.Night[2], px.Steel[0], px.Steel[1], px.Lagoon[3], px.Lagoon[4]}
	m.Add(px.Box(-80, 26, 130, 32), hull[:5], 3).Add(px.Box(-80, -12, 60, -9), hull[:5], 1.5)
	for i := range 11 {
		x := float64(i)*16 - 52
		top := -36 + 44*math.Pow(noise.Cell(i, 0), 3)
		m.Add(px.Path(1.8, x+7, -38, x, -20, x-1, 8, x+5, 36).Within(px.Box(-300, top, 300, 80)), hull[2:], 1.8)
	}
	m.Add(px.Poly(-170, -30, -156, -54, -128, -54, -122, -68, -104, -68, -98, -48, -76, -30), hull, 3)
	m.Add(px.Union(px.Box(-113, -75, -112, -68), px.Poly(170, -30, 214, -66, 240, -66, 226, -30)), hull, 2)
	m.Add(px.Poly(236, -26, 272, -32, 272, -4, 236, -10).Repeat(2, 0, 34), hull, 8)
	torn := lumpy(px.Box(-50, -90, 112, 90), 3, 9, 13)
	skin := px.Poly(-276, -6, -240, -26, -170, -38, 220, -38, 244, -24, 244, 26, 210, 40, -140, 40, -220, 22).Cut(torn)
	m.Add(skin, hull, 7)
	m.Shade(func(x, y float64) float64 { return min(wrap(y+1, 13), wrap(x+17*math.Floor((y+1)/13), 44)) - 1 }, -1)
	m.Paint(px.Box(-280, 6, 280, 11).Within(skin), px.Night[2:7])
	m.Glow(func(x, y float64) float64 {
		if wrap(x, 5) > 2 || wrap(y+21, 13) > 1 || y > 4 || noise.Smooth(x/14+40, y) < 0.55 {
			return 1
		}
		return skin(x, y) + 4
	}, px.Brass[2:3], 1)
	m.Paint(skin.Within(torn.Grow(1.5)), px.Fire[:3])
	return m.Bare()
}

// slipwayGate draws the ring that finished ships were launched through, and that the Warden keeps.
func slipwayGate() *px.Canvas {
	m := px.NewModel(290, 270)
	steel := px.Ramp{px.Ink, px.Night[1], px.Night[2], px.Steel[0], px.Steel[1], px.Night[5], px.Night[6]}
	lean := func(s px.Shape) px.Shape { return func(x, y float64) float64 { return s(x*1.25, y+10) } }
	breach := lumpy(px.Disc(-84, -96, 30), 5, 7, 7)
	m.Add(px.Union(px.Rod(-70, 70, -118, 140, 8), px.Rod(70, 70, 118, 140, 8), px.Box(-140, 116, 140, 140)), steel, 6)
	m.Add(lean(px.Union(px.Path(1.2, 92, -12, 118, 0, 92, 12).Ring(24), px.Disc(0, 0, 94).Cut(px.Disc(0, 0, 90)))), steel[2:], 1.5)
	m.Add(lean(px.Disc(0, 0, 120).Cut(px.Disc(0, 0, 104))).Cut(breach), steel, 7)
	m.Shade(lean(px.Box(104, -0.6, 120, 0.6).Ring(48)), -1)
	m.Add(lean(px.Poly(82, -5, 100, -12, 125, -9, 125, 9, 100, 12, 82, 5).Ring(8).Turn(math.Pi/8)).Cut(breach), steel, 4)
	m.Glow(lean(px.Rod(90, 0, 104, 0, 2).Ring(8).Turn(math.Pi/8)).Cut(breach), px.Lagoon[3:7], 2)
	return m.Bare()
}
