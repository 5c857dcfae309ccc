package headless

import (
	"image"
	"iter"

	"github.com/sortie/sortie/runtime/driver"
)

// pixel is premultiplied, with red in its low byte.
type pixel uint32

const (
	white pixel = 0xffffffff
	// evenChannels picks red and blue, which leaves each room to be multiplied by a byte.
	evenChannels = 0x00ff00ff
)

func premultiply(c driver.Color) pixel { return (pixel(c) | 0xff000000).scale(pixel(c >> 24)) }

// scale multiplies every channel by factor/255, rounding to nearest.
func (p pixel) scale(factor pixel) pixel {
	even := p&evenChannels*factor + 0x00800080
	odd := p>>8&evenChannels*factor + 0x00800080
	return (even+even>>8&evenChannels)>>8&evenChannels | (odd+odd>>8&evenChannels)&^evenChannels
}

// times multiplies channel by channel.
func (p pixel) times(q pixel) pixel {
	channel := func(shift uint) pixel { return (p>>shift&0xff*(q>>shift&0xff) + 127) / 255 << shift }
	return channel(0) | channel(8) | channel(16) | channel(24)
}

// litBy multiplies each colour by twice that of light, stopping at 255. It keeps p's alpha.
func (p pixel) litBy(light pixel) pixel {
	channel := func(shift uint) pixel { return min((p>>shift&0xff*(light>>shift&0xff)*2+127)/255, 255) << shift }
	return channel(0) | channel(8) | channel(16) | p&0xff000000
}

// plus adds channel by channel, stopping at 255.
func (p pixel) plus(q pixel) pixel {
	even := p&evenChannels + q&evenChannels
	odd := p>>8&evenChannels + q>>8&evenChannels
	even |= even >> 8 & 0x00010001 * 0xff
	odd |= odd >> 8 & 0x00010001 * 0xff
	return even&evenChannels | odd&evenChannels<<8
}

// mix returns the pixel weight/256 of the way from p to q.
func (p pixel) mix(q, weight pixel) pixel {
	even := p&evenChannels*(256-weight) + q&evenChannels*weight + 0x00800080
	odd := p>>8&evenChannels*(256-weight) + q>>8&evenChannels*weight + 0x00800080
	return even>>8&evenChannels | odd&^evenChannels
}

func blendRow(mode driver.Blend, target, source []pixel) {
	target = target[:len(source)]
	switch mode {
	case driver.BlendAlpha:
		for x, s := range source {
			if s >= 0xff000000 {
				target[x] = s
			} else if s != 0 {
				target[x] = s.plus(target[x].scale(255 - s>>24))
			}
		}
	case driver.BlendAdd:
		for x, s := range source {
			target[x] = target[x].plus(s & 0x00ffffff)
		}
	case driver.BlendMultiply:
		for x, s := range source {
			target[x] = s.times(target[x]).plus(target[x].scale(255 - s>>24))
		}
	case driver.BlendCopy:
		copy(target, source)
	case driver.BlendLight:
		for x, s := range source {
			target[x] = target[x].litBy(s)
		}
	}
}

type texture struct {
	width  int
	pixels []pixel
}

func (t *texture) rows(area image.Rectangle) iter.Seq[[]pixel] {
	return func(yield func([]pixel) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			if !yield(t.pixels[y*t.width:][area.Min.X:area.Max.X]) {
				return
			}
		}
	}
}

func (t *texture) fill(area image.Rectangle, p pixel) {
	first := t.pixels[area.Min.Y*t.width:][area.Min.X:area.Max.X]
	for x := range first {
		first[x] = p
	}
	for row := range t.rows(area) {
		copy(row, first)
	}
}
