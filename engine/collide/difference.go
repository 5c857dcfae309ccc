package collide

import (
	"math"

	"github.com/sortie/sortie/geom"
)

// difference is the set of moves that would make one convex piece overlap
// another, their Minkowski difference. It is a rounded convex polygon, so a
// distance or a sweep is that of the origin, or of a ray from it, against this.
type difference struct {
	// points has one more entry than there are sides: the first again.
	points  [2*maxCorners + 1]geom.Vec
	normals [2 * maxCorners]geom.Vec
	sides   int
	radius  float32
	// flat means that the core has no area.
	flat bool
}

// pseudoAngle grows from 0 to 4 as a direction goes once round.
func pseudoAngle(v geom.Vec) float32 {
	ratio := v.X / (geom.Abs(v.X) + geom.Abs(v.Y))
	if v.Y < 0 {
		return 3 + ratio
	}
	return 1 - ratio
}

// sideOrder walks the sides of a piece in order of the angles of their normals.
type sideOrder struct {
	angles     [maxCorners]float32
	side, left int
}

func (o *sideOrder) start(c *Convex, sign float32) {
	if c.count == 1 {
		return
	}
	o.left = c.count
	for i := range c.count {
		o.angles[i] = pseudoAngle(c.normals[i].Scale(sign))
		if o.angles[i] < o.angles[o.side] {
			o.side = i
		}
	}
}

// set merges the sides of the obstacle with those of the mirrored mover.
func (d *difference) set(mover, obstacle *Convex, offset geom.Vec) {
	var m, o sideOrder
	m.start(mover, -1)
	o.start(obstacle, 1)
	d.sides = m.left + o.left
	d.radius = mover.radius + obstacle.radius
	d.flat = d.sides <= 2 || m.left == 2 && o.left == 2 && geom.Abs(mover.normals[0].Cross(obstacle.normals[0])) < 1e-5
	for i := range d.sides + 1 {
		d.points[i] = obstacle.points[o.side].Add(offset).Sub(mover.points[m.side])
		switch {
		case o.left > 0 && (m.left == 0 || o.angles[o.side] <= m.angles[m.side]):
			d.normals[i] = obstacle.normals[o.side]
			o.side = obstacle.next(o.side)
			o.left--
		case m.left > 0:
			d.normals[i] = mover.normals[m.side].Scale(-1)
			m.side = mover.next(m.side)
			m.left--
		}
	}
}

// separation returns how far outside the origin is, and the direction that leads further out.
func (d *difference) separation() (float32, geom.Vec) {
	height, normal := float32(-math.MaxFloat32), geom.V(0, -1)
	for i, n := range d.normals[:d.sides] {
		if h := -d.points[i].Dot(n); h > height {
			height, normal = h, n
		}
	}
	if height <= 0 && !d.flat {
		return height - d.radius, normal
	}
	nearest := d.points[0]
	for i := range d.sides {
		if p := nearestOnSegment(geom.Vec{}, d.points[i], d.points[i+1]); p.Dot(p) < nearest.Dot(nearest) {
			nearest = p
		}
	}
	// Where a side is nearest, its own normal is more precise than the direction of a short vector.
	distance := nearest.Len()
	if distance == 0 || distance-height <= geom.Mul(distance, 1e-6)+1e-5 {
		return max(height, 0) - d.radius, normal
	}
	return distance - d.radius, nearest.Scale(-1 / distance)
}

// pierced reports whether the line through the origin along a unit vector passes more than tolerance inside.
func (d *difference) pierced(direction geom.Vec, tolerance float32) bool {
	left := direction.Cross(d.points[0])
	right := left
	for _, p := range d.points[1 : d.sides+1] {
		aside := direction.Cross(p)
		left, right = min(left, aside), max(right, aside)
	}
	if d.flat && d.radius == 0 {
		return left <= 0 && right >= 0 // or a ray could slip between two segments that share an end
	}
	return left-d.radius < -tolerance && right+d.radius > tolerance
}

// entry returns how far the origin can go along a unit vector before it enters, and the normal there.
func (d *difference) entry(direction geom.Vec) (distance float32, normal geom.Vec) {
	distance = math.MaxFloat32
	for i, n := range d.normals[:d.sides] {
		approach := -n.Dot(direction)
		shift := geom.Mul(d.radius, direction.Cross(n))
		if approach <= 0 || direction.Cross(d.points[i])+shift < 0 || direction.Cross(d.points[i+1])+shift > 0 {
			continue
		}
		if along := -(d.points[i].Dot(n) + d.radius) / approach; along < distance {
			distance, normal = along, n
		}
	}
	for _, p := range d.points[:max(d.sides, 1)*oneIf(d.radius > 0)] {
		aside := direction.Cross(p)
		halfChord := geom.Mul(d.radius, d.radius) - geom.Mul(aside, aside)
		if halfChord <= 0 {
			continue
		}
		halfChord = geom.Sqrt(halfChord)
		if along := p.Dot(direction) - halfChord; along < distance {
			distance = along
			normal = direction.Scale(-halfChord).Sub(direction.Perp().Scale(aside)).Unit()
		}
	}
	return max(distance, 0), normal
}

// Separation returns the distance from c to an obstacle whose origin is at
// offset from c's, and the unit vector that leads c away from it. If they
// overlap, the distance is negative: it is how far c must go to get out.
func (c *Convex) Separation(obstacle *Convex, offset geom.Vec) (float32, geom.Vec) {
	var d difference
	d.set(c, obstacle, offset)
	return d.separation()
}

// Sweep moves c by motion, and reports where it first reaches into an obstacle
// whose origin is at offset from c's. An overlap that would never be deeper than
// tolerance counts as touching, and is no hit.
func (c *Convex) Sweep(motion geom.Vec, obstacle *Convex, offset geom.Vec, tolerance float32) (Hit, bool) {
	var d difference
	d.set(c, obstacle, offset)
	gap, normal := d.separation()
	if gap < -tolerance {
		return c.wayOut(Hit{Normal: normal, Depth: -gap}, obstacle, offset)
	}
	length := motion.Len()
	if !(gap+motion.Dot(normal) < -tolerance && length > 0) {
		return Hit{}, false
	}
	direction := motion.Scale(1 / length)
	if !d.pierced(direction, tolerance) {
		return Hit{}, false
	}
	hit := Hit{Normal: normal}
	if gap > 0 {
		distance, normal := d.entry(direction)
		hit = Hit{Time: distance / length, Normal: normal}
	}
	if hit.Time < 1 && !obstacle.exposes(hit.Normal) {
		// It enters by an end that a neighbour covers. It may have sunk a little into that one, and must sink no further.
		from := offset.Sub(motion.Scale(hit.Time))
		side := obstacle.sideFacing(c.Middle().Sub(from))
		hit.Normal = obstacle.normals[side]
		if depth := c.depthBehind(obstacle, side, from); obstacle.oneSided && side != 0 || depth < -tolerance || depth > MinEdge {
			return Hit{}, false
		}
	}
	if rest := geom.Mul(1-hit.Time, -motion.Dot(hit.Normal)); hit.Time >= 1 || !(rest > max(tolerance+min(gap, 0), 0)) {
		return Hit{}, false
	}
	return hit, true
}

// depthBehind returns how far c reaches behind the line of one of an obstacle's sides.
func (c *Convex) depthBehind(obstacle *Convex, side int, offset geom.Vec) float32 {
	normal := obstacle.normals[side]
	return obstacle.points[side].Add(offset).Sub(c.Support(normal.Scale(-1))).Dot(normal) + obstacle.radius
}

// maxLedge is how much deeper than the shortest way out of a segment the way out through its side may be, in pixels.
const maxLedge = 1

// wayOut amends the shortest way out of an obstacle, which may lead into the obstacle's neighbour.
func (c *Convex) wayOut(shortest Hit, obstacle *Convex, offset geom.Vec) (Hit, bool) {
	if !obstacle.linked {
		return shortest, true
	}
	side := obstacle.sideFacing(c.Middle().Sub(offset))
	if obstacle.oneSided && side != 0 {
		return Hit{}, false
	}
	if obstacle.exposes(shortest.Normal) {
		return shortest, true
	}
	normal := obstacle.normals[side]
	depth := c.depthBehind(obstacle, side, offset)
	// Beside a sloping segment, the shape's lowest point is over the neighbour and says nothing of this one.
	along := normal.Perp()
	ends := geom.V(obstacle.points[0].Add(offset).Dot(along), obstacle.points[1].Add(offset).Dot(along))
	lowest := c.Support(normal.Scale(-1)).Dot(along)
	over := lowest >= min(ends.X, ends.Y) && lowest <= max(ends.X, ends.Y)
	if depth > shortest.Depth+maxLedge || !over && c.radius > 0 {
		return Hit{}, false
	}
	return Hit{Normal: normal, Depth: depth}, true
}
