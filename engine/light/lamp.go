package light

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// lamp is a light as one frame shows it.
type lamp struct {
	position      geom.Vec
	angle, radius float32
	// color is what it adds to the light map where it is brightest.
	color runtime.Color
	beam  beam
	// height is above 0, and at most 1.
	height, softness float32
	isSun, shadows   bool
}

// lampOf returns the lamp of a light whose entity is drawn at a transform, and false if it gives no light to the area.
func lampOf(e ecs.Entity, l *Light, at *geom.Transform, area geom.Rect, ticks float64) (lamp, bool) {
	position := at.Position
	if l.Offset != (geom.Vec{}) {
		position = position.Add(l.Offset.Mul(signs(at.Scale)).Rotate(at.Rotation))
	}
	isSun := l.Kind == KindSun
	inReach := l.Radius > 0 && l.Radius <= math.MaxFloat32 && area.Grow(l.Radius).Contains(position)
	if l.Hidden || !(l.Intensity > 0) || !isSun && !inReach || l.Kind == KindCone && !(l.Spread > 0) {
		return lamp{}, false
	}
	intensity := min(l.Intensity, MaxIntensity)
	if l.Flicker > 0 {
		intensity *= 1 - min(l.Flicker, 1)*flicker(e, ticks)
	}
	angle := l.Angle
	if at.Scale.X < 0 || at.Scale.Y < 0 {
		angle = geom.Polar(1, angle).Mul(signs(at.Scale)).Angle()
	}
	const lowest = 0.04
	return lamp{
		position: position, angle: at.Rotation + angle, radius: l.Radius,
		color: onLightMap(l.Color, intensity), beam: beamOf(l),
		height: geom.Clamp(l.Height, lowest, 1), softness: l.Softness,
		isSun: isSun, shadows: l.Shadows && l.Radius > 0,
	}, true
}

// signs returns what is left of a scale when only its mirroring is kept.
func signs(scale geom.Vec) geom.Vec {
	return geom.V(float32(math.Copysign(1, float64(scale.X))), float32(math.Copysign(1, float64(scale.Y))))
}

// onLightMap returns the opaque colour that stands for a light on the light map, where white is MaxIntensity.
func onLightMap(c runtime.Color, intensity float32) runtime.Color {
	scale := intensity / MaxIntensity * float32(c.A) / 255
	channel := func(v uint8) uint8 { return uint8(min(float32(v)*scale+0.5, 255)) }
	return runtime.Color{R: channel(c.R), G: channel(c.G), B: channel(c.B), A: 255}
}

// flicker returns a value from 0 to 1 that wanders as a flame does, differently for each entity.
func flicker(e ecs.Entity, ticks float64) float32 {
	seed := uint32(e.Index())
	seconds := ticks / engine.TickRate
	return 0.6*noise(2*seed, 4*seconds) + 0.4*noise(2*seed+1, 13*seconds)
}

// noise returns a smooth function of t, from 0 to 1, that takes an unrelated value at each whole number.
func noise(seed uint32, t float64) float32 {
	value := func(step uint32) float32 {
		hash := (step + seed*0x9e3779b1) * 0x85ebca6b
		hash = (hash ^ hash>>15) * 0xc2b2ae35
		return float32(hash>>16) / (1 << 16)
	}
	step := int64(t)
	return geom.Lerp(value(uint32(step)), value(uint32(step+1)), smoothstep(float32(t-float64(step))))
}
