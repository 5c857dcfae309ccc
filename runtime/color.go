package runtime

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// Color is an sRGB colour with straight alpha. It is a [color.Color], and is
// written in files as "#rrggbb" or "#rrggbbaa".
type Color struct{ R, G, B, A uint8 }

// RGB returns the opaque colour 0xRRGGBB.
func RGB(rgb uint32) Color { return Color{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255} }

// RGBA implements [color.Color].
func (c Color) RGBA() (r, g, b, a uint32) { return color.NRGBA(c).RGBA() }

// Fade returns c with its alpha multiplied by opacity, which is limited to the range 0 to 1.
func (c Color) Fade(opacity float32) Color { return c.Lerp(Color{c.R, c.G, c.B, 0}, 1-opacity) }

// Lerp returns the colour a fraction t, limited to the range 0 to 1, of the way from c to d.
func (c Color) Lerp(d Color, t float32) Color {
	t = geom.Clamp(t, 0, 1)
	mix := func(a, b uint8) uint8 { return uint8(geom.Lerp(float32(a), float32(b), t) + 0.5) }
	return Color{mix(c.R, d.R), mix(c.G, d.G), mix(c.B, d.B), mix(c.A, d.A)}
}

// Tint returns the tint that multiplies by c.
func (c Color) Tint() Tint { return Tint(^c.packed()) }

func (c Color) packed() driver.Color {
	return driver.Color(c.R) | driver.Color(c.G)<<8 | driver.Color(c.B)<<16 | driver.Color(c.A)<<24
}

// MarshalText writes "#rrggbb", or "#rrggbbaa" if c is not opaque.
func (c Color) MarshalText() ([]byte, error) {
	channels := []byte{c.R, c.G, c.B, c.A}
	if c.A == 255 {
		channels = channels[:3]
	}
	return hex.AppendEncode([]byte("#"), channels), nil
}

// UnmarshalText reads "#rrggbb" or "#rrggbbaa", or their short forms: "#f80" is "#ff8800".
func (c *Color) UnmarshalText(text []byte) error {
	digits := strings.TrimPrefix(string(text), "#")
	if len(digits) <= len("rgba") {
		var doubled []rune
		for _, digit := range digits {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) < 3 || len(channels) > 4 {
		return fmt.Errorf("%q is not a colour: write #rrggbb or #rrggbbaa, or #rgb or #rgba for short", text)
	}
	channels = append(channels, 255)
	*c = Color{channels[0], channels[1], channels[2], channels[3]}
	return nil
}

// Tint is a colour to multiply by, made by [Color.Tint] or [Opacity]. Its zero
// value is opaque white, which changes nothing, so it can be left out; every
// other colour, transparent black too, is a different value.
type Tint uint32

// Opacity returns the tint that only fades: 0 is invisible and 1 is unchanged.
func Opacity(opacity float32) Tint { return Tint(0).Color().Fade(opacity).Tint() }

// Color returns the colour that t multiplies by.
func (t Tint) Color() Color {
	c := t.packed()
	return Color{uint8(c), uint8(c >> 8), uint8(c >> 16), uint8(c >> 24)}
}

func (t Tint) packed() driver.Color { return driver.Color(^t) }

// MarshalText writes the tint's colour.
func (t Tint) MarshalText() ([]byte, error) { return t.Color().MarshalText() }

// UnmarshalText reads a colour.
func (t *Tint) UnmarshalText(text []byte) error {
	var c Color
	if err := c.UnmarshalText(text); err != nil {
		return err
	}
	*t = c.Tint()
	return nil
}
