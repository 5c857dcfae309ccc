package particle

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// batch is small enough for the buffers to stay in the processor's nearest cache.
	batch = 256
	// tintSteps is how many tints a life passes through.
	tintSteps = 64
)

// Canvas is the part of [runtime.Graphics] that particles need.
type Canvas interface {
	DrawSprites(looks []runtime.Look, at []geom.Transform)
}

// Renderer draws pools. The zero value is ready.
type Renderer struct {
	looks [batch]runtime.Look
	at    [batch]geom.Transform
}

// Draw draws a pool with the current camera and blend mode, a fraction alpha of
// the way from the previous tick to the latest.
func (r *Renderer) Draw(canvas Canvas, pool *Pool, alpha float32) {
	style := &pool.Style
	if len(style.Frames) == 0 || len(pool.Particles) == 0 {
		return
	}
	var tints [tintSteps]runtime.Tint
	for i := range tints {
		tints[i] = style.Birth.Color().Lerp(style.Death.Color(), float32(i)/(tintSteps-1)).Tint()
	}
	frames := float32(len(style.Frames))
	for particles := range slices.Chunk(pool.Particles, batch) {
		for i := range particles {
			p := &particles[i]
			look := &r.looks[i]
			at := &r.at[i]
			spent := float32(p.Age) / float32(max(int(p.Life), int(p.Age)+1))
			look.Sprite = style.Frames[int(spent*frames)]
			look.Tint = tints[int(spent*tintSteps)]
			look.Centered = true
			at.Position = p.Position
			if p.Age > 0 {
				at.Position = p.Position.Add(p.Velocity.Scale(alpha - 1))
			}
			scale := 1 + style.Growth*spent
			at.Scale = geom.V(scale, scale)
		}
		canvas.DrawSprites(r.looks[:len(particles)], r.at[:len(particles)])
	}
}
