package art

import (
	"math"
	"slices"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

const titleWidth, titleHeight = 480, 270

// The moon's place in the title picture.
const moonX, moonY, moonRadius = 416, 104, 56

var (
	dusk      = px.Ramp{0x0e0b22, 0x151232, 0x1e1a46, 0x2a225a, 0x3c2c6e, 0x54387e, 0x764888, 0xa05c8c, 0xd07c88}
	moonlight = px.Ramp{0x0e0b22, 0x161636, 0x20244c, 0x2c3664, 0x3e4e80, 0x5a70a0, 0x8498c0}
)

// Title returns the picture behind the first menu: the village under its cold beacon,
// the moth against the moon, and a lamplighter on the way. Its lower middle is calm, for the menu.
func Title() *px.Canvas {
	c := px.NewCanvas(titleWidth, titleHeight).Fill(nightSky)
	c.Stamp(backlit(mothFigure(flight{raise: 0.2, spread: 0.95, angry: true}, 1)), moonX, moonY+2)
	addRidge(c, 1, 190, 60, dusk[4], dusk[5])
	addRidge(c, 2, 208, 44, dusk[3], dusk[4])
	addHamlet(c)
	addLamplighter(c)
	return c
}

// backlit returns the moth as a dark shape, but for its eyes and the flame.
func backlit(picture *px.Canvas) *px.Canvas {
	return picture.Recolored(dusk[:6]).Fill(func(x, y int) px.Color {
		if color := picture.At(x, y); slices.Contains(fire, color) || slices.Contains(magenta, color) {
			return color
		}
		return px.Clear
	})
}

func nightSky(x, y int) px.Color {
	fx, fy := float64(x), float64(y)
	fromMoon := math.Hypot(fx-moonX, fy-moonY) - moonRadius
	light := 0.05 + 0.9*square(fy/190) + 0.5*math.Exp(-max(fromMoon, 0)/34)
	cloud := func(y float64) float64 {
		return px.Noise{Seed: 6}.Cloud(fx/90, y/13, 4) - 0.56 - max(80-y, 0)/420 - max(y-118, 0)/130 - 0.2*math.Exp(-max(fromMoon, 0)/12)
	}
	switch star := (px.Noise{Seed: 1}).Cell(x, y); {
	case fromMoon < 0:
		seas := px.Noise{Seed: 4}.Cloud(fx/17, fy/15, 3)
		return px.Ramp{0xb8a8c8, 0xd8c8d4, 0xf0e4dc, 0xfff8e8}.Dither(1.9*seas-0.3-fromMoon/400, x, y)
	case cloud(fy) > 0 && cloud(fy-2) <= 0:
		return dusk.At(light + 0.2)
	case cloud(fy) > 0:
		return dusk.Dither(light*0.72, x, y)
	case star < 0.005*(1-1.6*light):
		return silk.At(star * 300)
	}
	return dusk.Dither(light, x, y)
}

// addRidge adds a range of mountains, with moonlight on the slopes that face right.
func addRidge(c *px.Canvas, seed int, base, height float64, shaded, lit px.Color) {
	rock := px.Noise{Seed: seed + 30}
	crest := func(x float64) float64 { return base - height*(1-3*math.Abs(rock.Cloud(x/110, 0, 4)-0.5))*0.6 }
	c.Fill(func(x, y int) px.Color {
		fx, fy := float64(x), float64(y)
		below := fy - crest(fx)
		along := fx + below*(rock.Smooth(fx/9, fy/7)-0.2)
		switch {
		case below < 0:
			return px.Clear
		case crest(along+3) > crest(along-3) && below < 10+16*px.Threshold(x, y):
			return lit
		}
		return shaded
	})
}

// byMoonlight returns a picture in the colours of the night, but for what burns in it.
func byMoonlight(picture *px.Canvas, night px.Ramp) *px.Canvas {
	return picture.Recolored(night).Fill(func(x, y int) px.Color {
		if color := picture.At(x, y); color == fire[4] || color == fire[5] {
			return color
		}
		return px.Clear
	})
}

// addHill fills everything below a grassy crest. color is told how far below it each pixel is.
func addHill(c *px.Canvas, crest func(x float64) float64, color func(x, y int, below float64) px.Color) {
	c.Fill(func(x, y int) px.Color {
		blades := 3 * math.Pow(px.Noise{Seed: 5}.Cell(x, 0), 3)
		if below := float64(y) - crest(float64(x)) + blades; below >= 0 {
			return color(x, y, below)
		}
		return px.Clear
	})
}

func addHamlet(c *px.Canvas) {
	crest := func(x float64) float64 { return 226 - 66*math.Exp(-square((x-66)/95)) + 3*math.Sin(x/31) }
	stand := func(m *sculpt.Model, yaw float64, x, y int) {
		c.Stamp(byMoonlight(m.Render(sculpt.Camera{Yaw: yaw, Pitch: 0.12}, 100, 200).Outlined(ink), moonlight), x, y)
	}
	far := pine(needle, wood, 44).Render(sculpt.Camera{}, 40, 120).Recolored(dusk[1:4])
	for x := 0; x < titleWidth; x += 9 {
		c.Stamp(far, x, round(crest(float64(x))+14+20*px.Noise{Seed: 2}.Cell(x, 0)))
	}
	addHill(c, crest, func(x, y int, below float64) px.Color {
		return moonlight.Dither(0.14+0.3*math.Exp(-below/12)+0.14*px.Noise{Seed: 3}.Cloud(float64(x)/14, float64(y)/3, 2), x, y)
	})
	stand(beacon(), 0.7, 62, 165)
	stand(cottage(earth[1:], 1), -0.7, 116, 226)
	stand(cottage(clay, 1), 0.9, 30, 238)
	near := pine(needle, wood, 58).Render(sculpt.Camera{}, 48, 140).Recolored(dusk[:3])
	for _, at := range [][2]int{{2, 290}, {24, 304}, {98, 294}, {124, 304}, {74, 288}} {
		c.Stamp(near, at[0], at[1])
	}
}

// addLamplighter adds a crag, and on it a hero who holds up a lantern to the moth.
func addLamplighter(c *px.Canvas) {
	const heroX, heroY, lampX, lampY = 392, 244, 415, 197
	glow := func(x, y int) float64 { return math.Exp(-math.Hypot(float64(x-lampX), float64(y-lampY)) / 30) }
	warmth := px.Ramp{0x30203c, 0x502c44, 0x804044, 0xb86440, 0xe89c48}
	c.Fill(func(x, y int) px.Color {
		// The lantern's light is added to what is behind it, in a few steps.
		light := math.Floor(9*glow(x, y)*glow(x, y)+px.Threshold(x, y)*0.6+0.3) / 9
		behind := c.At(x, y).NRGBA()
		mix := func(from uint8, to float64) px.Color { return px.Color(float64(from) + (to-float64(from))*light) }
		return mix(behind.R, 255)<<16 | mix(behind.G, 170)<<8 | mix(behind.B, 60)
	})
	crest := func(x float64) float64 { return heroY - 3 + square((x-420)/19) }
	addHill(c, crest, func(x, y int, below float64) px.Color {
		light := 5 * glow(x, y) * math.Exp(-below/9) * (0.5 + px.Noise{Seed: 7}.Smooth(float64(x)/2, float64(y)/3))
		return append(dusk[:1:1], warmth...).Dither(light, x, y)
	})
	m := px.NewModel(96, 128)
	m.Add(px.Union(px.Path(2.2, -3, -14, -5, -3, -3, -1), px.Path(2.2, 3, -14, 6, -8, 6, -2, 9, -1)), wood[:4], 2)
	m.Add(px.Rod(-9, -20, -24, -4, 1.2), iron[1:], 1.2)
	m.Add(px.Path(2.4, 3, -31, 12, -36, 16, -52), red[:4], 2.4)
	m.Add(px.Poly(-5, -36, 6, -35, 9, -22, 8, -11, 0, -13, -7, -10, -14, -15, -26, -16, -21, -21, -27, -26, -14, -29), red[:4], 4)
	m.Shade(px.Union(px.Path(0.8, -3, -31, -9, -22, -18, -18), px.Path(0.8, 1, -30, -1, -20, -5, -13)), -1)
	m.Add(px.Union(px.Rod(-4, -34, 5, -34, 2), px.Poly(-4, -36, -14, -38, -22, -35, -14, -34, -4, -32)), bone[:5], 2)
	m.Add(px.Union(px.Disc(0, -43, 7.6), px.Poly(0, -50.5, -9, -49, -14, -42, -6, -41)), red[:4], 5)
	m.Glow(px.Oval(4, -43, 4.2, 5.2), red[:1], 1).Glow(px.Oval(5.4, -42.5, 3, 3.8), skin[2:], 2)
	m.Glow(px.Oval(4.5, -46, 3.6, 1.6), wood[2:3], 1).Glow(px.Box(6, -44, 7, -42), px.Ramp{ink}, 1)
	m.Add(px.Path(0.7, 16, -54, 23, -57, 23, -53), gold, 1).Add(px.Disc(16, -53, 2), skin[1:], 2)
	m.Glow(px.Box(19, -51, 27, -42), fire[3:], 3)
	m.Add(px.Union(px.Poly(18, -50, 23, -55, 28, -50), px.Box(19, -42, 27, -40)), gold, 1)
	c.Stamp(m.Render(), heroX, heroY)
}
