package aseprite

import "math"

// blendMode says how a layer's colours combine with those below it. The values are those of the file.
// Up to luminosity, the modes are those of the W3C's "Compositing and Blending".
type blendMode uint16

const (
	blendNormal blendMode = iota
	blendMultiply
	blendScreen
	blendOverlay
	blendDarken
	blendLighten
	blendColorDodge
	blendColorBurn
	blendHardLight
	blendSoftLight
	blendDifference
	blendExclusion
	blendHue
	blendSaturation
	blendColor
	blendLuminosity
	blendAddition
	blendSubtract
	blendDivide
	// blendModes is how many there are.
	blendModes
)

// pixel is a colour with straight alpha.
type pixel = [4]byte

// blendRow draws a row of RGBA pixels over another.
func blendRow(dst, src []byte, mode blendMode, opacity byte) {
	for i := 0; i < len(src); i += 4 {
		above := pixel(src[i:])
		below := (*pixel)(dst[i:])
		above[3] = byte(multiply(int(above[3]), int(opacity)))
		switch {
		case above[3] == 0:
		case below[3] == 0, mode == blendNormal && above[3] == 255:
			*below = above
		case mode == blendNormal:
			*below = over(*below, above)
		default:
			*below = blend(*below, above, mode)
		}
	}
}

// over composites two pixels that are not transparent.
func over(below, above pixel) pixel {
	alpha := int(above[3]) + int(below[3]) - multiply(int(above[3]), int(below[3]))
	for i := range 3 {
		below[i] = byte(int(below[i]) + (int(above[i])-int(below[i]))*int(above[3])/alpha)
	}
	below[3] = byte(alpha)
	return below
}

// blend composites two pixels with a mode. The more transparent the one below, the nearer the result is to the normal mode's.
func blend(below, above pixel, mode blendMode) pixel {
	result := over(below, above)
	blended := over(below, mix(below, above, mode))
	// Aseprite moves towards the blended colour twice, where the W3C's formula has only the first step.
	for _, weight := range [...]int{int(below[3]), multiply(int(below[3]), int(above[3]))} {
		for i := range 3 {
			result[i] = byte(int(result[i]) + multiply(int(blended[i])-int(result[i]), weight))
		}
	}
	return result
}

// mix returns the colour that a mode makes of two opaque ones, with the alpha of the one above.
func mix(below, above pixel, mode blendMode) pixel {
	if blendHue <= mode && mode <= blendLuminosity {
		for i, value := range mixWhole(rgbOf(below), rgbOf(above), mode) {
			above[i] = byte(math.Round(min(max(value, 0), 1) * 255))
		}
		return above
	}
	for i := range 3 {
		above[i] = byte(mixChannel(int(below[i]), int(above[i]), mode))
	}
	return above
}

// multiply returns a*b/255, rounded.
func multiply(a, b int) int {
	product := a*b + 128
	return (product + product>>8) >> 8
}

// divide returns a*255/b, rounded, and at most 255. It is 0 if a is.
func divide(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (a*255 + b/2) / b
}

func screen(a, b int) int { return a + b - multiply(a, b) }

func hardLight(below, above int) int {
	if above < 128 {
		return multiply(below, 2*above)
	}
	return screen(below, 2*above-255)
}

func softLight(below, above float64) float64 {
	if above <= 0.5 {
		return below - (1-2*above)*below*(1-below)
	}
	lightened := math.Sqrt(below)
	if below <= 0.25 {
		lightened = ((16*below-12)*below + 4) * below
	}
	return below + (2*above-1)*(lightened-below)
}

// mixChannel applies a mode that treats red, green and blue apart.
func mixChannel(below, above int, mode blendMode) int {
	switch mode {
	case blendMultiply:
		return multiply(below, above)
	case blendScreen:
		return screen(below, above)
	case blendOverlay:
		return hardLight(above, below)
	case blendDarken:
		return min(below, above)
	case blendLighten:
		return max(below, above)
	case blendColorDodge:
		return divide(below, 255-above)
	case blendColorBurn:
		return 255 - divide(255-below, above)
	case blendHardLight:
		return hardLight(below, above)
	case blendSoftLight:
		return int(math.Round(255 * softLight(float64(below)/255, float64(above)/255)))
	case blendDifference:
		return max(below-above, above-below)
	case blendExclusion:
		return below + above - 2*multiply(below, above)
	case blendAddition:
		return min(below+above, 255)
	case blendSubtract:
		return max(below-above, 0)
	case blendDivide:
		return divide(below, above)
	default:
		return above
	}
}

// rgb is a colour whose channels go from 0 to 1.
type rgb [3]float64

func rgbOf(p pixel) rgb { return rgb{float64(p[0]) / 255, float64(p[1]) / 255, float64(p[2]) / 255} }

// mixWhole applies a mode that works on hue, saturation and luminosity.
func mixWhole(below, above rgb, mode blendMode) rgb {
	switch mode {
	case blendHue:
		return above.withSaturation(below.saturation()).withLuminosity(below.luminosity())
	case blendSaturation:
		return below.withSaturation(above.saturation()).withLuminosity(below.luminosity())
	case blendColor:
		return above.withLuminosity(below.luminosity())
	default:
		return below.withLuminosity(above.luminosity())
	}
}

func (c rgb) least() float64      { return min(c[0], c[1], c[2]) }
func (c rgb) most() float64       { return max(c[0], c[1], c[2]) }
func (c rgb) saturation() float64 { return c.most() - c.least() }
func (c rgb) luminosity() float64 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

// scaled moves the level from to the level to, and scales each channel's distance from it.
func (c rgb) scaled(from, to, factor float64) rgb {
	for i := range c {
		c[i] = to + (c[i]-from)*factor
	}
	return c
}

func (c rgb) withSaturation(saturation float64) rgb {
	if c.saturation() == 0 {
		return rgb{}
	}
	return c.scaled(c.least(), 0, saturation/c.saturation())
}

// withLuminosity loses saturation where a channel would otherwise leave its range.
func (c rgb) withLuminosity(luminosity float64) rgb {
	c = c.scaled(c.luminosity(), luminosity, 1)
	switch {
	case c.least() < 0:
		return c.scaled(luminosity, luminosity, luminosity/(luminosity-c.least()))
	case c.most() > 1:
		return c.scaled(luminosity, luminosity, (1-luminosity)/(c.most()-luminosity))
	}
	return c
}
