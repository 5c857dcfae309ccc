package collide

import (
	"iter"
	"math"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/fmin"
)

// maxCorners is the most corners of a convex piece. It is a power of two, so a mask keeps an index in range.
const maxCorners = 8

// Convex is one convex piece of a shape or of terrain: a point, a segment or a
// polygon, grown by a radius. It is already turned, and its points are relative
// to an origin near it, which keeps them precise far out in the world.
//
// It is for code that tests the same piece many times, as package physics does.
// Games test whole shapes, with [Overlap], [Sweep] and [AppendManifolds].
type Convex struct {
	count  int
	radius float32
	// inner has a bit for each side that lies inside the polygon that this is a piece of.
	inner uint8
	// linked means that this is a segment of a longer line, which leaves its ends along before and after.
	linked bool
	// oneSided means that this is a segment which is solid only from the side of normals[0].
	oneSided      bool
	before, after geom.Vec
	// The points go clockwise on screen, and normals[i] leads out of the side that starts at points[i].
	points, normals [maxCorners]geom.Vec
}

// unturned is the axis of what is not rotated.
var unturned = geom.V(1, 0)

// outward returns the normal of a side of a clockwise polygon that runs along direction.
func outward(direction geom.Vec) geom.Vec { return geom.V(direction.Y, -direction.X) }

// Pieces returns how many convex pieces the shape is made of. That is one but
// for chains and for polygons that are concave or have more than eight corners.
func (s Shape) Pieces() int {
	if s.Outline.isZero() {
		return 1
	}
	return s.Outline.pieces()
}

// Set makes c a piece of a shape. The shape is moved by offset, and then turned
// about the origin by the angle whose cosine and sine are axis.
func (c *Convex) Set(s *Shape, piece int, offset, axis geom.Vec) {
	offset = offset.RotateBy(axis)
	if s.Angle != 0 {
		axis = geom.Polar(1, s.Angle).RotateBy(axis)
	}
	c.radius = s.Radius
	c.inner, c.linked, c.oneSided = 0, false, false
	x, y := axis.Scale(s.Size.X/2), axis.Perp().Scale(s.Size.Y/2)
	switch {
	case !s.Outline.isZero():
		s.Outline.piece(piece, c)
		for i := range c.count {
			c.points[i] = c.points[i].RotateBy(axis).Add(offset)
			c.normals[i] = c.normals[i].RotateBy(axis)
		}
		c.before, c.after = c.before.RotateBy(axis), c.after.RotateBy(axis)
	case s.Size.X > 0 && s.Size.Y > 0:
		c.count = 4
		top, bottom := offset.Sub(y), offset.Add(y)
		c.points[0], c.normals[0] = top.Sub(x), outward(axis)
		c.points[1], c.normals[1] = top.Add(x), axis
		c.points[2], c.normals[2] = bottom.Add(x), axis.Perp()
		c.points[3], c.normals[3] = bottom.Sub(x), axis.Perp().Perp()
	default:
		c.setSegment(offset.Sub(x).Sub(y), offset.Add(x).Add(y))
	}
}

// SetDisc makes c a circle.
func (c *Convex) SetDisc(center geom.Vec, radius float32) {
	c.setSegment(center, center)
	c.radius = radius
	c.inner, c.linked, c.oneSided = 0, false, false
}

// setSegment makes the core a segment, or a point if the ends are the same.
func (c *Convex) setSegment(from, to geom.Vec) {
	c.count = 1
	c.points[0] = from
	c.before, c.after = geom.Vec{}, geom.Vec{}
	if from != to {
		normal := outward(to.Sub(from).Unit())
		c.count = 2
		c.points[1] = to
		c.normals[0], c.normals[1] = normal, normal.Scale(-1)
	}
}

// next returns the index of the point after the i'th.
func (c *Convex) next(i int) int { return (i + 1) * oneIf(i+1 < c.count) & (maxCorners - 1) }

// Bounds returns the smallest rectangle that holds c.
func (c *Convex) Bounds() geom.Rect {
	lo, hi := c.points[0], c.points[0].Scale(-1)
	for _, p := range c.points[1:c.count] {
		lo = geom.V(fmin.Of(lo.X, p.X), fmin.Of(lo.Y, p.Y))
		hi = geom.V(fmin.Of(hi.X, -p.X), fmin.Of(hi.Y, -p.Y))
	}
	return geom.Rect{Min: lo, Max: hi.Scale(-1)}.Grow(c.radius)
}

// Middle returns the average of c's corners, which is inside it.
func (c *Convex) Middle() geom.Vec {
	var sum geom.Vec
	for _, p := range c.points[:c.count] {
		sum = sum.Add(p)
	}
	return sum.Scale(1 / float32(c.count))
}

// Support returns a point of c that is farthest along a unit vector.
func (c *Convex) Support(direction geom.Vec) geom.Vec {
	best := c.points[0]
	for _, p := range c.points[1:c.count] {
		if p.Dot(direction) > best.Dot(direction) {
			best = p
		}
	}
	return best.Add(direction.Scale(c.radius))
}

// SideNear returns the normal that is nearest to toward, among the sides that
// meet at c's outermost corner along direction. A disc returns direction.
func (c *Convex) SideNear(direction, toward geom.Vec) geom.Vec {
	if c.count == 1 {
		return direction
	}
	corner := 0
	for i, p := range c.points[:c.count] {
		if p.Dot(direction) > c.points[corner].Dot(direction) {
			corner = i
		}
	}
	a, b := c.normals[corner], c.normals[(corner+c.count-1)%c.count]
	switch {
	case c.oneSided:
		return c.normals[0]
	case a.Dot(toward) > b.Dot(toward):
		return a
	}
	return b
}

// Reach returns how far from p the farthest corner of c's core is. Turning
// about p by a small angle moves c's surface by at most that angle times this.
func (c *Convex) Reach(p geom.Vec) float32 {
	var farthest float32
	for _, corner := range c.points[:c.count] {
		d := corner.Sub(p)
		farthest = max(farthest, d.Dot(d))
	}
	return geom.Sqrt(farthest)
}

// InnerRadius returns the radius of the largest circle about [Convex.Middle] that c holds.
func (c *Convex) InnerRadius() float32 {
	if c.count < 3 {
		return c.radius
	}
	middle, nearest := c.Middle(), float32(math.MaxFloat32)
	for i := range c.count {
		nearest = min(nearest, c.points[i].Sub(middle).Dot(c.normals[i]))
	}
	return nearest + c.radius
}

// Moments are the integrals over an area that give a body its mass. They add up over pieces.
type Moments struct {
	Area float32
	// First is the area times its centroid.
	First geom.Vec
	// Second is the integral of the squared distance from the origin.
	Second float32
}

// Add adds n times a weight, such as a density.
func (m *Moments) Add(n Moments, weight float32) {
	m.Area += geom.Mul(n.Area, weight)
	m.First = m.First.Add(n.First.Scale(weight))
	m.Second += geom.Mul(n.Second, weight)
}

// Moments measures c as its core, a rectangle on each side and a sector at each corner.
func (c *Convex) Moments() (m Moments) {
	r, rr := c.radius, geom.Mul(c.radius, c.radius)
	// add takes a part's area, its centroid, and its mean squared distance from that.
	add := func(area float32, centroid geom.Vec, spread float32) {
		m.Add(Moments{1, centroid, spread + centroid.Dot(centroid)}, area)
	}
	if c.count == 1 {
		add(math.Pi*rr, c.points[0], geom.Mul(rr, 0.5))
		return m
	}
	middle := c.Middle()
	for i := range c.count {
		from, to := c.points[i], c.points[c.next(i)]
		u, v, side := from.Sub(middle), to.Sub(middle), to.Sub(from)
		add(u.Cross(v)/2, middle.Add(u.Add(v).Scale(1.0/3)), (u.Dot(u)+v.Dot(v)+side.Dot(side))/36)

		normal, following := c.normals[i], c.normals[c.next(i)]
		add(side.Len()*r, from.Lerp(to, 0.5).Add(normal.Scale(r/2)), (side.Dot(side)+rr)/12)

		if angle := geom.Atan2(geom.Abs(normal.Cross(following)), normal.Dot(following)); angle > 1e-4 {
			out := outward(following.Sub(normal)).Scale(2 * r / (3 * angle))
			add(angle*rr/2, to.Add(out), geom.Mul(rr, 0.5)-out.Dot(out))
		}
	}
	return m
}

// Lines yields the ends of lines that go round c, for drawing. Each quarter
// turn of a rounded corner takes about perQuarter lines.
func (c *Convex) Lines(perQuarter int) iter.Seq2[geom.Vec, geom.Vec] {
	return func(yield func(from, to geom.Vec) bool) {
		for i := range c.count {
			corner := c.points[c.next(i)]
			normal, angle := unturned, float32(geom.Turn)
			if c.count > 1 {
				following := c.normals[c.next(i)]
				normal = c.normals[i]
				angle = geom.Atan2(geom.Abs(normal.Cross(following)), normal.Dot(following))
				out := normal.Scale(c.radius)
				if c.inner>>i&1 == 0 && !yield(c.points[i].Add(out), corner.Add(out)) {
					return
				}
			}
			steps := oneIf(c.radius > 0) * max(int(geom.Round(angle*float32(4*perQuarter)/geom.Turn)), 1)
			from := corner.Add(normal.Scale(c.radius))
			for step := range steps {
				to := corner.Add(normal.Rotate(angle * float32(step+1) / float32(steps)).Scale(c.radius))
				if !yield(from, to) {
					return
				}
				from = to
			}
		}
	}
}

// angleTolerance is the sine of the angle by which a normal may lean past a joint between segments.
const angleTolerance = 1e-3

// exposes reports whether something can touch c with that normal. A segment of
// a longer line does not expose its ends where its neighbours cover them, which
// is what keeps a sliding shape from catching on the joints.
func (c *Convex) exposes(normal geom.Vec) bool {
	if !c.linked {
		return true
	}
	switch along := c.normals[0].Cross(normal); {
	case c.oneSided && normal.Dot(c.normals[0]) < -angleTolerance:
		return false
	case along > angleTolerance:
		return normal.Dot(c.after) <= angleTolerance
	case along < -angleTolerance:
		return normal.Dot(c.before) <= angleTolerance
	}
	return true
}

// sideFacing returns which of a segment's two sides faces p.
func (c *Convex) sideFacing(p geom.Vec) int {
	return oneIf(p.Sub(c.points[0]).Dot(c.normals[0]) < 0)
}

// nearestOnSegment returns the point between from and to that is nearest to p.
func nearestOnSegment(p, from, to geom.Vec) geom.Vec {
	side := to.Sub(from)
	along, squared := p.Sub(from).Dot(side), side.Dot(side)
	switch {
	case along <= 0:
		return from
	case along >= squared:
		return to
	}
	return from.Add(side.Scale(along / squared))
}
