package art

import (
	"math"
	"slices"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// ending draws the flight home at sunrise, while the machine burns up in the sky behind.
func ending() *px.Canvas {
	const width = 480
	c := daySky(width, 372, 186, 0.1)
	noise := px.Noise{Seed: 53}
	for i := range 70 {
		c.Set(int(noise.Cell(i, 0)*width), int(math.Pow(noise.Cell(i, 1), 2)*110), px.Azure[4+i%5])
	}
	for i, at := range [][3]int{{446, 44, 15}, {414, 20, 6}, {466, 92, 8}, {424, 104, 4}, {388, 34, 3}, {452, 130, 3}} {
		c.Stamp(meteor(i, float64(at[2])), at[0], at[1])
	}
	c.Stamp(cloudBank(1, 90, 5, 5, px.Cumulus[3:]), 240, 226)
	sunk := sisterShip(0.5, px.Cumulus[:4])
	c.Stamp(px.Plot(150, 110, func(x, y float64) px.Color { return sunk.At(int(75+x*0.9-y*0.44), int(27+y*0.9+x*0.44)) }), 70, 202)
	c.Stamp(cloudBank(4, 90, 2, 11, px.Cumulus[1:]), 240, 236).Stamp(cloudBank(7, 80, 1, 19, px.Cumulus), 300, 252)
	for x := range 244 {
		y := 176 + math.Pow(float64(244-x)/244, 2)*-22
		for dy := range 1 + (244-x)/70 {
			if px.Threshold(x, dy) < 0.25+float64(x)/200 {
				c.Set(x, int(y)+dy, px.Azure[9-dy])
			}
		}
	}
	return c.Stamp(shipSheet(px.Plasma[:5], px.Fire[1:])[2].Frames[0], 270, 176)
}

// meteor is a piece of the machine, with a tail of fire that points up and to the right.
func meteor(seed int, radius float64) *px.Canvas {
	size, licks := int(radius*18), px.Noise{Seed: seed}
	ramp := slices.Concat(px.Night[6:], px.Fire[3:])
	c := px.Plot(size, size, func(x, y float64) px.Color {
		along, across := (x*0.6-y*0.8)/radius, (x*0.8+y*0.6)/radius
		heat := 1.15 - math.Hypot(max(along/8, -along), across*0.85) + (licks.Smooth(along*0.7+20, across*4+20)-0.5)*0.5
		if heat < 0.12 {
			return px.Clear
		}
		return ramp.At(heat)
	})
	piece := cogwheel(radius*0.85, 9, 4, float64(seed)).Cut(px.Disc(radius*0.6, -radius*0.6, radius*0.6))
	return c.Stamp(px.NewModel(size/8, size/8).Add(piece, px.Forge[1:6], 2).Bare(), size/2, size/2)
}
