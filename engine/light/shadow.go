package light

import (
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	// maxFlare is the tangent of the widest penumbra, which a lamp casts from a corner that it nearly touches.
	maxFlare = 0.8
	// overshoot is how many radii long a shadow is drawn. Its far end is two straight lines, and they must lie beyond the light.
	overshoot = 1.5
)

// mesh is triangles to draw.
type mesh struct {
	vertices []runtime.Vertex
	indices  []uint32
}

func (m *mesh) reset() {
	m.vertices = m.vertices[:0]
	m.indices = m.indices[:0]
}

// add appends a convex polygon.
func (m *mesh) add(corners ...runtime.Vertex) {
	first := uint32(len(m.vertices))
	m.vertices = append(m.vertices, corners...)
	for i := uint32(2); i < uint32(len(corners)); i++ {
		m.indices = append(m.indices, first, first+i-1, first+i)
	}
}

// shadowCaster builds the shadows of one light, textured with the penumbra sprite.
type shadowCaster struct {
	mesh
	from origin
	// toPixels leads from the world to the target.
	toPixels         geom.Matrix
	length, softness float32
	// farTint fades the far end of a shadow.
	farTint runtime.Tint
}

// The penumbra sprite is black. It is opaque down its left side, and fades to nothing on the diagonal from its top left corner.
var (
	penumbraApex  = geom.V(0, 0)
	penumbraDark  = geom.V(0, penumbraSize)
	penumbraClear = geom.V(penumbraSize, penumbraSize)
)

func (c *shadowCaster) begin(l *lamp, from origin, toPixels geom.Matrix) {
	c.reset()
	c.from = from
	c.toPixels = toPixels
	c.softness = l.softness
	c.length = overshoot * (l.radius + maxBurial)
	c.farTint = 0
	if from.isFar() {
		c.length = l.radius
		if l.softness > 0 {
			c.farTint = runtime.Opacity(0)
		}
	}
}

func (c *shadowCaster) near(p, source geom.Vec) runtime.Vertex {
	return runtime.Vertex{Position: c.toPixels.Apply(p), Source: source}
}

// far returns the vertex at the end of a shadow that runs from p in a direction.
func (c *shadowCaster) far(p, direction, source geom.Vec) runtime.Vertex {
	return runtime.Vertex{Position: c.toPixels.Apply(p.Add(direction.Scale(c.length))), Source: source, Tint: c.farTint}
}

// cast adds the shadow of an edge, and a penumbra at each end of it that the light passes by.
func (c *shadowCaster) cast(edge *collide.Edge) {
	fromRay, toRay := c.from.ray(edge.From).Unit(), c.from.ray(edge.To).Unit()
	start, end := c.near(edge.From, penumbraDark), c.near(edge.To, penumbraDark)
	farStart, farEnd := c.far(edge.From, fromRay, penumbraDark), c.far(edge.To, toRay, penumbraDark)
	if fromRay.Dot(toRay) > 0 {
		c.add(start, end, farEnd, farStart)
	} else {
		// The shadow spreads over more than a quarter turn, so a straight far end would cut into the light.
		middle := fromRay.Sub(toRay).Perp().Unit()
		c.add(start, end, farEnd, c.far(edge.From.Lerp(edge.To, 0.5), middle, penumbraDark), farStart)
	}
	if c.softness <= 0 {
		return
	}
	if !c.from.leaves(edge.From, edge.Before.Scale(-1)) {
		c.addPenumbra(edge.From, fromRay, -1)
	}
	if !c.from.leaves(edge.To, edge.After) {
		c.addPenumbra(edge.To, toRay, 1)
	}
}

// addPenumbra adds a wedge that fades out on the lit side of a shadow, so no light ever reaches where sight does not.
// Side is 1 if that is clockwise of the ray, and otherwise -1.
func (c *shadowCaster) addPenumbra(corner, ray geom.Vec, side float32) {
	distance := c.length
	if !c.from.isFar() {
		distance = c.from.ray(corner).Len()
	}
	flared := ray.Add(ray.Perp().Scale(side * min(2*c.softness/distance, maxFlare)))
	c.add(c.near(corner, penumbraApex), c.far(corner, ray, penumbraDark), c.far(corner, flared, penumbraClear))
}
