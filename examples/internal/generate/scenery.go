package main

import (
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The scenery repeats from left to right.
const sceneryWidth, sceneryHeight = 384, 192

// dither picks between a list of colours, at a fraction t of the way along it.
func dither(x, y int, t float32, colors ...uint32) runtime.Color {
	threshold := [2][2]float32{{0.35, 0.55}, {0.65, 0.45}}[y%2][x%2]
	return runtime.RGB(colors[int(geom.Clamp(t, 0, 1)*float32(len(colors)-1)+threshold)])
}

// ridge returns the height, from 0 to 1, of a line through a number of random points.
func ridge(x, points, seed int) float32 {
	along := float32(x*points) / sceneryWidth
	i := int(along)
	return geom.Lerp(noise(i%points, seed), noise((i+1)%points, seed), along-float32(i))
}

func sky() *image.NRGBA {
	clouds := [...]blob{{40, 44, 9}, {54, 39, 13}, {70, 43, 10}, {83, 47, 6}, {168, 27, 7}, {180, 23, 10}, {193, 27, 7}, {300, 62, 8}, {314, 56, 12}, {331, 60, 10}, {344, 64, 6}}
	floors := [...]float32{49, 49, 49, 49, 30, 30, 30, 66, 66, 66, 66}
	return plot(sceneryWidth, sceneryHeight, func(x, y int) runtime.Color {
		at := geom.V(float32(x), float32(y))
		c := dither(x, y, at.Y/140, 0x4a8fdc, 0x5ba3e6, 0x72b8ec, 0x90cdef, 0xb4e0ee, 0xdaefe6, 0xfbf3d5)
		if far := at.Sub(geom.V(250, 40)).Len(); far < 30 {
			c = c.Lerp(runtime.RGB(0xfffbe0), [...]float32{1, 1, 0.45, 0.22, 0.1}[int(far/6)])
		}
		for i, b := range clouds {
			if v := at.Sub(geom.V(b.x, b.y)); v.Len() < b.radius && at.Y < floors[i] {
				c = dither(x, y, (at.Y-floors[i]+9)/9+v.X/40, 0xffffff, 0xe6f1fb, 0xc9def5)
			}
		}
		return c
	})
}

func mountains() *image.NRGBA {
	peaks := [...]geom.Vec{{X: 110, Y: 74}, {X: 290, Y: 82}, {X: 30, Y: 62}, {X: 190, Y: 54}, {X: 350, Y: 84}}
	return plot(sceneryWidth, sceneryHeight, func(x, y int) (c runtime.Color) {
		for i, peak := range peaks {
			across := float32((x-int(peak.X)+3*sceneryWidth/2)%sceneryWidth - sceneryWidth/2)
			down := float32(y) - peak.Y
			if down < geom.Abs(across)*0.8+6*ridge(x, 48, i)-3 {
				continue
			}
			shaded := across > (ridge(2*y, 22, i+9)-0.4)*down*0.6
			snow := down < 12+12*ridge(x, 96, i+20)
			haze := (float32(y) - 85) / 70
			switch {
			case snow && shaded:
				c = runtime.RGB(0xbccbee)
			case snow:
				c = runtime.RGB(0xfbfaff)
			case shaded:
				c = dither(x, y, haze, 0x7590cc, 0x85a5d4, 0x9bbddb, 0xb4d6e0)
			default:
				c = dither(x, y, haze, 0x97aedd, 0xa0bbe0, 0xaccbe2, 0xbbdae2)
			}
		}
		return c
	})
}

// forest draws two ranks of firs.
func forest() *image.NRGBA {
	ranks := [...]struct {
		spacing int
		top     float32
		colors  []uint32
	}{{8, 108, []uint32{0x6fb0b0, 0x7dbcb6, 0x93ccbe}}, {16, 122, []uint32{0x408c88, 0x4a998e, 0x5aa896}}}
	return plot(sceneryWidth, sceneryHeight, func(x, y int) (c runtime.Color) {
		for seed, rank := range ranks {
			for i := x/rank.spacing - 1; i <= x/rank.spacing+1; i++ {
				trunk := i*rank.spacing + rank.spacing/2
				wrapped := (trunk + sceneryWidth) % sceneryWidth
				down := y - int(rank.top+22*ridge(wrapped, 6, seed+3)+10*noise(wrapped, seed))
				if down >= 0 && max(x-trunk, trunk-x) <= down/4+down%5/2 {
					c = dither(x, y, (float32(y)-rank.top-20)/40, rank.colors...)
				}
			}
		}
		return c
	})
}
