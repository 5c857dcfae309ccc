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

// addVertex appends a vertex, and returns its index.
func (m *mesh) addVertex(v runtime.Vertex) uint32 {
	m.vertices = append(m.vertices, v)
	return uint32(len(m.vertices) - 1)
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
	// reachSquared is that of the distance from the origin beyond which there is no light to block.
	reachSquared float32
	// last is the side of the latest shadow, which that of the next edge along a surface shares.
	last shadowSide
}

// shadowSide is the ray from one end of an edge to the far end of its shadow.
type shadowSide struct {
	corner, ray geom.Vec
	// near and far are the indices of its vertices.
	near, far uint32
}

// The penumbra sprite is black. It is opaque down its left side, and fades to nothing on the diagonal from its top left corner.
var (
	penumbraApex  = geom.V(0, 0)
	penumbraDark  = geom.V(0, penumbraSize)
	penumbraClear = geom.V(penumbraSize, penumbraSize)
)

var transparent = runtime.Opacity(0)

func (c *shadowCaster) begin(l *lamp, from origin, toPixels geom.Matrix) {
	c.reset()
	c.from = from
	c.toPixels = toPixels
	c.softness = l.softness
	c.farTint = 0
	reach := l.radius + from.point.Sub(l.position).Len()
	c.reachSquared = reach * reach
	c.length = overshoot * reach
	if from.isFar() {
		c.length = l.radius
		if l.softness > 0 {
			c.farTint = transparent
		}
	}
}

// addFar adds the vertex at the end of a shadow that runs from p in a direction.
func (c *shadowCaster) addFar(p, direction, source geom.Vec) uint32 {
	end := p.Add(direction.Scale(c.length))
	return c.addVertex(runtime.Vertex{Position: c.toPixels.Apply(end), Source: source, Tint: c.farTint})
}

func (c *shadowCaster) addSide(corner geom.Vec) shadowSide {
	ray := c.from.ray(corner).Unit()
	near := c.addVertex(runtime.Vertex{Position: c.toPixels.Apply(corner), Source: penumbraApex})
	return shadowSide{corner, ray, near, c.addFar(corner, ray, penumbraDark)}
}

// isBeyondReach reports whether an edge is certainly too far from the light to block any of it.
func (c *shadowCaster) isBeyondReach(edge *collide.Edge) bool {
	from, to := c.from.ray(edge.From), c.from.ray(edge.To)
	// No point of the edge has a smaller square of its distance than the least of these three.
	return !c.from.isFar() && from.Dot(from) > c.reachSquared && to.Dot(to) > c.reachSquared && from.Dot(to) > c.reachSquared
}

// addUmbra adds the hard shadow of a line, whose ends are in clockwise order as the light sees them.
func (c *shadowCaster) addUmbra(from, to geom.Vec) (start, end shadowSide) {
	start = c.last
	if len(c.vertices) == 0 || start.corner != from {
		start = c.addSide(from)
	}
	end = c.addSide(to)
	c.last = end
	c.indices = append(c.indices, start.near, end.near, end.far, start.near, end.far, start.far)
	if start.ray.Dot(end.ray) <= 0 {
		// The shadow spreads over more than a quarter turn, so a straight far end would cut into the light.
		middle := c.addFar(from.Lerp(to, 0.5), start.ray.Sub(end.ray).Perp().Unit(), penumbraDark)
		c.indices = append(c.indices, start.far, end.far, middle)
	}
	return start, end
}

// cast adds the shadow of an edge, and a penumbra at each end of it that the light passes by.
func (c *shadowCaster) cast(edge *collide.Edge) {
	if c.isBeyondReach(edge) {
		return
	}
	start, end := c.addUmbra(edge.From, edge.To)
	if !(c.softness > 0) {
		return
	}
	if !c.from.leaves(edge.From, edge.Before.Scale(-1)) {
		c.addPenumbra(&start, -1)
	}
	if !c.from.leaves(edge.To, edge.After) {
		c.addPenumbra(&end, 1)
	}
}

// fadeIn darkens the terrain behind an edge that the light goes in by: not at all to half of depth, and wholly from there on.
func (c *shadowCaster) fadeIn(edge *collide.Edge, depth float32) {
	if c.isBeyondReach(edge) {
		return
	}
	height := -depthOf(edge, c.from.point)
	// Moving the ends along their rays keeps the shadow behind the edge, however thin the solid is.
	sunk := func(p geom.Vec, depth float32) geom.Vec { return p.Add(c.from.ray(p).Scale(depth / height)) }
	start, end := c.addUmbra(sunk(edge.To, depth), sunk(edge.From, depth))
	lit := func(p geom.Vec) uint32 {
		return c.addVertex(runtime.Vertex{Position: c.toPixels.Apply(sunk(p, depth/2)), Source: penumbraApex, Tint: transparent})
	}
	litStart, litEnd := lit(edge.To), lit(edge.From)
	c.indices = append(c.indices, litStart, litEnd, end.near, litStart, end.near, start.near)
}

// addPenumbra adds a wedge that fades out on the lit side of a shadow, so no light ever reaches where sight does not.
// Turn is 1 if that is clockwise of the shadow, and otherwise -1.
func (c *shadowCaster) addPenumbra(side *shadowSide, turn float32) {
	distance := c.length
	if !c.from.isFar() {
		distance = c.from.ray(side.corner).Dot(side.ray)
	}
	flared := side.ray.Add(side.ray.Perp().Scale(turn * min(2*c.softness/distance, maxFlare)))
	c.indices = append(c.indices, side.near, side.far, c.addFar(side.corner, flared, penumbraClear))
}
