// Package sculpt turns simple solids into pixel art with a normal map. It is how the houses,
// trees and furniture get one perspective, one sun and their cast shadows.
package sculpt

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Model is a thing under construction, which stands on the origin. The zero value is empty.
type Model struct{ parts []part }

// Texture says by how many steps of its ramp a point of a surface is brighter, or darker.
type Texture func(p Vec) int

type part struct {
	solid    Solid
	ramp     px.Ramp
	textures []Texture
	glows    bool
}

// Add places a part.
func (m *Model) Add(s Solid, ramp px.Ramp, textures ...Texture) {
	m.parts = append(m.parts, part{solid: s, ramp: ramp, textures: textures})
}

// Glow places a part that gives its own light: it has the middle of its ramp wherever the sun is.
func (m *Model) Glow(s Solid, ramp px.Ramp, textures ...Texture) {
	m.parts = append(m.parts, part{solid: s, ramp: ramp, textures: textures, glows: true})
}

// Camera is where a model is seen from, in radians.
type Camera struct {
	Yaw   float64 // round to the right
	Pitch float64 // above the ground
}

// sun is high, and over the viewer's left shoulder.
func (c Camera) sun() view { return lookFrom(c.Yaw-1.0, 0.95) }

// Render returns the model's picture, with its origin in the middle and no outline.
func (m *Model) Render(c Camera, width, height int) *px.Canvas {
	eye := m.trace(lookFrom(c.Yaw, c.Pitch), width, height)
	sun := m.trace(c.sun(), max(width, height), max(width, height))
	picture := px.NewCanvas(width, height)
	for y := range height {
		for x := range width {
			h := eye.at(x, y)
			if h.part == nil {
				continue
			}
			normal := h.part.solid.normal(h.point)
			step := h.part.ramp.Index(0.5)
			if !h.part.glows {
				step = h.part.ramp.Index(sun.brightness(h.point, normal)) - eye.crease(x, y)
			}
			for _, texture := range h.part.textures {
				step += texture(h.point)
			}
			seen := eye.view.project(normal)
			picture.SetWithNormal(x, y, h.part.ramp.Step(step), px.Lean(0.8*seen.X, 0.8*seen.Y))
		}
	}
	return picture
}

// Shadow returns what the model casts on the ground, laid out as by [Model.Render].
func (m *Model) Shadow(c Camera, width, height int, color px.Color) *px.Canvas {
	eye := lookFrom(c.Yaw, c.Pitch)
	sun := m.trace(c.sun(), max(width, height), max(width, height))
	return px.Plot(width, height, func(x, y float64) px.Color {
		if sun.hides(eye.unproject(V(x, y, y/math.Tan(c.Pitch)))) {
			return color
		}
		return px.Clear
	})
}
