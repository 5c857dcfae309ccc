// Package pixel is the kit that the games' art is made with.
//
//   - The palette and its ramps: [Color], [Ramp].
//   - Pictures, pixel by pixel: [Canvas], [Drawing].
//   - Relief for the engine's lights: [Normal], [Canvas.NormalMap].
//   - Lit, outlined machines, part by part: [Model], from [Shape] values.
//   - Clouds, rock and dithering: [Noise], [Ramp.Dither].
//   - Files that the engine loads: [Sheet], [Font].
package pixel

import (
	"image/color"
	"math"
)

// Color is a colour of the palette as 0xRRGGBB. Zero is transparent. See also [Color.Faded].
type Color uint32

// Clear is no colour, Ink outlines everything, and White tops the brightest ramps.
const (
	Clear Color = 0
	Ink   Color = 0x07060f
	White Color = 0xffffff
)

// NRGBA returns c in the standard library's form.
func (c Color) NRGBA() color.NRGBA {
	if c == Clear {
		return color.NRGBA{}
	}
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 255 - uint8(c>>24)}
}

// Faded returns c with an opacity from 0 to 1, as for a shadow.
// Painting with it replaces a pixel, as with any colour: nothing is blended.
func (c Color) Faded(opacity float64) Color {
	return c&0xffffff | Color(255-math.Round(255*opacity))<<24
}

// A Ramp is one material from its deepest shadow to its highlight. Shadows
// lean towards violet and highlights towards yellow.
type Ramp []Color

// The whole palette. Night and Lagoon are for backgrounds, Plasma for the
// player's weapons, and Orchid for enemy shots alone, so that danger reads at a glance.
var (
	Night   = Ramp{Ink, 0x0c0a1d, 0x13112d, 0x1c1840, 0x292055, 0x3c2968, 0x573476, 0x7c4480, 0xab5f86}
	Lagoon  = Ramp{0x0c0a1d, 0x0e1830, 0x112843, 0x163d56, 0x1f596a, 0x2f7c7e, 0x56a795, 0x9ad6b4}
	Steel   = Ramp{0x171a2e, 0x2b3150, 0x465277, 0x6b7ca1, 0x9aadc8, 0xcfdcea, White}
	Plasma  = Ramp{0x141f5c, 0x1c3fa0, 0x2374dc, 0x35b4f5, 0x8eeaff, White}
	Fire    = Ramp{0x3d1020, 0x7d1a2c, 0xc4302b, 0xf06a25, 0xffab38, 0xffe37a, 0xfffbe0}
	Crimson = Ramp{0x2a0c26, 0x5a1236, 0x962040, 0xd63c4e, 0xff7a70, 0xffc2a8}
	Brass   = Ramp{0x2b1a1e, 0x55342a, 0x8a5a32, 0xc28e44, 0xecc878, 0xfffbe0}
	Venom   = Ramp{0x0f2228, 0x1a4634, 0x2f733c, 0x5ca544, 0xa5d85c, 0xeaffb0}
	Ash     = Ramp{0x15121f, 0x282233, 0x403648, 0x5f5160, 0x87747b, 0xb8a49f}
	Orchid  = Ramp{0x4a1060, 0x9a1c96, 0xe840b8, 0xff9ce0, White}
)

// The ramps of the last two stages' backgrounds: daylight, what is seen through it, and the furnace.
var (
	Azure   = Ramp{0x1c2a62, 0x243c7c, 0x2e5396, 0x3c6cab, 0x5287bc, 0x72a3c6, 0x9dbcc8, 0xcfd0bc, 0xf5dca8, 0xfff0cf}
	Cumulus = Ramp{0x3f4c86, 0x55629c, 0x727db0, 0x9a9cbf, 0xc9b9bd, 0xf0d2ac, 0xfff0cf}
	Haze    = Ramp{0x354a80, 0x405a90, 0x4e6ca0, 0x6383b0, 0x7f9dbf, 0xb4bcc4}
	Forge   = Ramp{0x0f0710, 0x1b0a14, 0x2c0e18, 0x44151b, 0x641f1c, 0x8c301d, 0xb84c20, 0xe07a2a}
)

// The ramps of the living cave: its walls, its creatures' shells, and the dark behind them.
var (
	Flesh = Ramp{0x140a14, 0x26101c, 0x431a24, 0x6a292c, 0x964436, 0xc26c48, 0xe8a470}
	Bone  = Ramp{0x2a2230, 0x574650, 0x8e7a70, 0xc4b296, 0xece2c0, 0xfffbe0}
	Gloom = Ramp{0x060c12, 0x08141a, 0x0b1e22, 0x0f2a2a, 0x153932, 0x1e4b3a, 0x2c6244, 0x447e50}
)

// Step returns the colour at index i, or the nearer end of the ramp.
func (r Ramp) Step(i int) Color { return r[min(max(i, 0), len(r)-1)] }

// Index returns the step for a brightness from 0 to 1.
func (r Ramp) Index(brightness float64) int { return int(math.Floor(brightness * float64(len(r)))) }

// At returns the colour for a brightness from 0 to 1.
func (r Ramp) At(brightness float64) Color { return r.Step(r.Index(brightness)) }

// Dither is like [Ramp.At], but blurs the border between two steps with an ordered pattern.
func (r Ramp) Dither(brightness float64, x, y int) Color {
	return r.At(brightness + (Threshold(x, y)-0.5)*0.55/float64(len(r)))
}

// Threshold returns the 4x4 ordered-dither pattern at a pixel, between 0 and 1.
func Threshold(x, y int) float64 {
	z := x ^ y
	return (float64(z&1<<3|y&1<<2|z&2|y&2>>1) + 0.5) / 16
}
