package touch

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// circleSides keeps a control round at the density of any phone.
const circleSides = 64

// pen draws shapes whose edges fade over a pixel, which the runtime's own circles do not. It reuses its memory.
type pen struct {
	vertices []runtime.Vertex
	indices  []uint32
}

// circle is one of the concentric circles between which a round shape's colour is blended.
type circle struct {
	radius float32
	color  runtime.Color
}

func (p *pen) disc(g runtime.Graphics, center geom.Vec, radius float32, color runtime.Color) {
	p.bands(g, center, circle{0, color}, circle{radius - 0.5, color}, circle{radius + 0.5, color.Fade(0)})
}

func (p *pen) ring(g runtime.Graphics, center geom.Vec, inner, outer float32, color runtime.Color) {
	none := color.Fade(0)
	p.bands(g, center, circle{inner - 0.5, none}, circle{inner + 0.5, color}, circle{outer - 0.5, color}, circle{outer + 0.5, none})
}

// bands fills the space between each circle and the next.
func (p *pen) bands(g runtime.Graphics, center geom.Vec, circles ...circle) {
	p.vertices = p.vertices[:0]
	p.indices = p.indices[:0]
	count := uint32(len(circles))
	for side := range uint32(circleSides) {
		direction := geom.Polar(1, float32(side)*geom.Turn/circleSides)
		for _, c := range circles {
			p.vertices = append(p.vertices, runtime.Vertex{Position: center.Add(direction.Scale(c.radius)), Tint: c.color.Tint()})
		}
		for band := range count - 1 {
			this, next := side*count+band, (side+1)%circleSides*count+band
			p.indices = append(p.indices, this, this+1, next, next, this+1, next+1)
		}
	}
	g.DrawTriangles(0, p.vertices, p.indices)
}

// triangle has hard edges, which do not show on so small a shape.
func (p *pen) triangle(g runtime.Graphics, a, b, c geom.Vec, color runtime.Color) {
	p.vertices = p.vertices[:0]
	for _, corner := range [...]geom.Vec{a, b, c} {
		p.vertices = append(p.vertices, runtime.Vertex{Position: corner, Tint: color.Tint()})
	}
	p.indices = append(p.indices[:0], 0, 1, 2)
	g.DrawTriangles(0, p.vertices, p.indices)
}
