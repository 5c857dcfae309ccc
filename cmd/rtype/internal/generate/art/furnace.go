package art

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// furnace draws the farthest wall of the machine: tiers of arches, and falls of metal into a molten lake.
func furnace() *px.Canvas {
	smoke := px.Noise{Seed: 91, Period: 8}
	flow := px.Noise{Seed: 92, Period: 320}
	return px.NewCanvas(skyWidth, skyHeight).Fill(func(ix, iy int) px.Color {
		x, y := float64(ix), float64(iy)
		glow := 0.16 + 0.44*(y/210)*(y/210) + 0.24*(smoke.Cloud(x/120, y/36, 4)-0.5)
		if y > 204 {
			return px.Forge.Dither(0.5+0.5*smoke.Cloud(x/120*4, (y-190)*(0.5-(y-204)/400), 3)-(y-204)/300, ix, iy)
		}
		u, v := wrap(x, 40)-20, wrap(y+4, 52)-26
		switch arch := math.Hypot(u, min(v+2, 0)) - 12; {
		case v > 20:
			glow -= 0.02 + 0.03*(v-22)
		case arch < 0:
			glow += 0.07 + v*0.002
		case arch < 1.5:
			glow -= 0.14
		default:
			glow -= 0.05
		}
		fall := math.Abs(wrap(x+100, 320) - 160)
		lip := 68 + 52*wrap(math.Floor((x+100)/320), 3) - 52
		if y > lip-20 {
			glow += 0.2 * math.Exp(-fall/22) * min((y-lip+20)/40, 1)
			if y > lip && fall < 5+(y-lip)/50 {
				glow = 0.6 + 0.4*flow.Smooth(x/3, y/26) - fall*0.02
			}
		}
		return px.Forge.Dither(glow, ix, iy)
	})
}

// wheelworks draws trains of wheels as tall as towers.
func wheelworks() *px.Canvas {
	c := px.NewCanvas(skyWidth, skyHeight)
	for i, w := range [][3]float64{{90, 20, 78}, {204, 64, 50}, {330, 244, 84}, {432, 188, 38}, {590, 6, 58}, {730, 226, 52}, {822, 166, 62}, {664, 44, 30}} {
		size := int(2*w[2]) + 4
		m := px.NewModel(size, size).Add(cogwheel(w[2], int(w[2]/3), 5+i%3, float64(i)), px.Forge[1:5], 2)
		m.Groove(px.Disc(0, 0, w[2]*0.86-5).Cut(px.Disc(0, 0, w[2]*0.86-6))).Add(px.Disc(0, 0, w[2]*0.16), px.Forge[1:5], 4)
		c.StampWrapped(upsideDown(m.Bare()), int(w[0]), int(w[1])) // the light comes from below
	}
	return c
}

// stanchions draws the nearest layer: columns, pipes and hanging ladles, black against the fire.
func stanchions() *px.Canvas {
	c := px.NewCanvas(skyWidth, skyHeight)
	soot := px.Ramp{px.Ink, px.Forge[0], px.Forge[1], px.Forge[2], px.Forge[4]}
	column := px.NewModel(110, skyHeight)
	column.Add(px.Path(4, 24, -140, 24, -30, 38, -16, 38, 50, 24, 64, 24, 140), soot, 4)
	column.Add(px.Union(px.Box(-15, -140, -9, 140), px.Box(9, -140, 15, 140), px.Path(1.8, -12, -140, 12, -120, -12, -100).Repeat(7, 0, 40)), soot, 2)
	column.Add(px.Poly(-50, 112, -20, 78, 20, 78, 50, 112, 50, 140, -50, 140).Mirror(), soot, 3)
	column.Add(px.Box(-20, -12, 44, 10), soot, 3).Glow(px.Box(-13, -3, -10, 1).Repeat(4, 7, 0), px.Forge[5:], 1.5)
	ladle := px.NewModel(64, 220)
	ladle.Add(px.Oval(0, -108, 3, 5.5).Cut(px.Oval(0, -108, 1, 3)).Repeat(19, 0, 9), soot, 1.5).Add(px.Path(1.6, -22, 84, -18, 66, 0, 56, 18, 66, 22, 84), soot, 1.5)
	ladle.Glow(px.Oval(0, 77, 19, 4), px.Forge[5:], 3).Add(px.Poly(-23, 78, 23, 78, 19, 100, 10, 108, -10, 108, -19, 100), soot, 6).Groove(px.Box(-22, 85, 22, 86))
	return c.Stamp(column.Bare(), 150, 128).Stamp(column.Bare(), 640, 128).Stamp(ladle.Bare(), 370, 10).Stamp(ladle.Bare(), 450, -20).Stamp(ladle.Bare(), 860, 30)
}

// machinePictures returns the backdrops and the tiles of the fourth stage.
func machinePictures() map[string]*px.Canvas {
	return map[string]*px.Canvas{"furnace": furnace(), "wheelworks": wheelworks(), "stanchions": stanchions(), "core": Core().Tiles}
}
