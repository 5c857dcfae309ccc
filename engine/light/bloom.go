package light

import (
	"math/bits"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	maxBloomLevels = 7
	// tapWeight is what each of four samples counts for in halving a level. They add up to more
	// than 1, since the halo of a spark would otherwise fade below what eight bits can hold.
	tapWeight = 0.31
	// widerWeight is how much of a level's blur is that of the next, wider one.
	widerWeight = 0.62
)

// bloom blurs what glows, with no shader, by halving its picture several times and blending the halves back up.
type bloom struct {
	levels [maxBloomLevels]sheet
	// areas holds the part of each level that is in use.
	areas [maxBloomLevels]geom.Rect
	// gain makes up for a first level that was halved with one sample.
	gain float32
}

func grey(level float32) runtime.Tint {
	return runtime.RGB(0).Lerp(runtime.RGB(0xffffff), level).Tint()
}

// blur blurs a pane of glow over about radius pixels. The result is the first level, at half the size.
func (b *bloom) blur(rt runtime.IRuntime, glow *sheet, pane geom.Rect, radius float32, coarse bool) {
	count := min(max(bits.Len(uint(geom.Clamp(radius, 0, 1<<maxBloomLevels)))-1, 1), maxBloomLevels)
	rt.SetFilter(runtime.FilterLinear)
	larger, size := glow.part(pane), pane.Size()
	b.gain = 1
	for i := range count {
		size = ceil(size.Scale(0.5))
		b.areas[i] = geom.Rect{Max: size}
		b.levels[i].fit(rt, wholePixels(size))
		b.levels[i].target(rt, b.areas[i])
		if i == 0 && coarse {
			halveQuickly(rt, larger, b.areas[i])
			b.gain = 4 * tapWeight
		} else {
			halve(rt, larger, b.areas[i])
		}
		larger = b.levels[i].part(b.areas[i])
	}
	rt.SetBlend(runtime.BlendAlpha)
	for i := count - 1; i > 0; i-- {
		b.levels[i-1].target(rt, b.areas[i-1])
		wider := b.levels[i].part(b.areas[i])
		wider.Tint = runtime.Opacity(widerWeight)
		rt.DrawSpriteAs(wider, geom.At(0, 0).Scaled(2))
	}
}

// halve fills an area of the target with a blurred picture at half its size.
func halve(rt runtime.IRuntime, picture runtime.Look, area geom.Rect) {
	rt.SetBlend(runtime.BlendCopy)
	rt.FillRectangle(area, runtime.RGB(0))
	rt.SetBlend(runtime.BlendAdd)
	picture.Tint = grey(tapWeight)
	// Each sample is shifted by just under half a pixel, so that it still covers the pixels at the edges.
	const shift = 0.49
	for _, offset := range cornersOf(geom.Rect{}.Grow(shift)) {
		rt.DrawSpriteAs(picture, geom.AtPoint(offset).Scaled(0.5))
	}
}

// halveQuickly fills an area of the target with a picture at half its size, by one sample of each four pixels.
func halveQuickly(rt runtime.IRuntime, picture runtime.Look, area geom.Rect) {
	rt.SetBlend(runtime.BlendCopy)
	// A side of an odd length is stretched to cover the last pixel.
	at := geom.At(0, 0)
	at.Scale = geom.V(area.Max.X/float32(picture.Source.Width), area.Max.Y/float32(picture.Source.Height))
	rt.DrawSpriteAs(picture, at)
}

// add adds the blurred glow to the current target's pane.
func (b *bloom) add(rt runtime.IRuntime, strength float32) {
	rt.SetBlend(runtime.BlendAdd)
	rt.SetFilter(runtime.FilterLinear)
	halo := b.levels[0].part(b.areas[0])
	for left := min(strength, MaxIntensity) * b.gain; left > 0; left-- {
		halo.Tint = grey(left)
		rt.DrawSpriteAs(halo, geom.At(0, 0).Scaled(2))
	}
}
