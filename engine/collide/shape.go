package collide

import "github.com/sortie/sortie/geom"

// Shape is an upright box with rounded corners, centred on its position: a
// core of the given Size, grown on every side by Radius. Neither may be negative.
// The zero Shape is a point.
type Shape struct {
	Size   geom.Vec
	Radius float32
}

// Box returns an upright rectangle.
func Box(width, height float32) Shape { return Shape{Size: geom.V(width, height)} }

// Circle returns a disc.
func Circle(radius float32) Shape { return Shape{Radius: radius} }

// Bounds returns the smallest rectangle that holds the shape at a position.
func (s Shape) Bounds(at geom.Vec) geom.Rect { return geom.Around(at, s.Size).Grow(s.Radius) }

// Hit is the moment at which a moving shape first reaches into another.
type Hit struct {
	// Time is the fraction of the movement that was done, from 0 up to 1.
	Time float32
	// Normal is the unit vector that leads the moving shape out of the other.
	Normal geom.Vec
	// Depth is how far along Normal that is. It is zero unless they began overlapped.
	Depth float32
}

// Overlap reports whether a reaches into b. Touching is not enough.
func Overlap(a Shape, aAt geom.Vec, b Shape, bAt geom.Vec) (Hit, bool) {
	return sum(a, b).holds(aAt.Sub(bAt))
}

// Sweep moves a from aAt by motion, and reports where it first reaches into b.
// If b moves too, pass the difference of their motions.
func Sweep(a Shape, aAt, motion geom.Vec, b Shape, bAt geom.Vec) (Hit, bool) {
	return sum(a, b).cast(aAt.Sub(bAt), motion)
}

// gap is the set of offsets at which two shapes overlap. It is a rounded box
// as well, so every test is that of a point or a ray against one of these.
type gap struct {
	half   geom.Vec
	radius float32
}

func sum(a, b Shape) gap { return gap{a.Size.Add(b.Size).Scale(0.5), a.Radius + b.Radius} }

func sign(x float32) float32 { return float32(1 - 2*one(x < 0)) }

func (g gap) holds(p geom.Vec) (Hit, bool) {
	beyond := geom.V(geom.Abs(p.X), geom.Abs(p.Y)).Sub(g.half)
	distance, normal := beyond.Y, geom.V(0, sign(p.Y))
	switch {
	case beyond.X > 0 && beyond.Y > 0:
		distance = beyond.Len()
		normal = geom.V(sign(p.X)*beyond.X/distance, sign(p.Y)*beyond.Y/distance)
	case beyond.X > beyond.Y:
		distance, normal = beyond.X, geom.V(sign(p.X), 0)
	}
	if distance < g.radius {
		return Hit{Normal: normal, Depth: g.radius - distance}, true
	}
	return Hit{}, false
}

// slab returns the times between which p + t*d is within reach of zero.
func slab(p, d, reach float32) (enter, leave float32) {
	switch {
	case d > 0:
		return (-reach - p) / d, (reach - p) / d
	case d < 0:
		return (reach - p) / d, (-reach - p) / d
	case geom.Abs(p) < reach:
		return -1, 2
	}
	return 2, -1
}

func (g gap) cast(p, d geom.Vec) (Hit, bool) {
	if hit, ok := g.holds(p); ok {
		return hit, true
	}
	enterX, leaveX := slab(p.X, d.X, g.half.X+g.radius)
	enterY, leaveY := slab(p.Y, d.Y, g.half.Y+g.radius)
	hit := Hit{Time: max(enterY, 0), Normal: geom.V(0, -sign(d.Y))}
	if enterX > enterY {
		hit = Hit{Time: max(enterX, 0), Normal: geom.V(-sign(d.X), 0)}
	}
	if !(hit.Time < min(leaveX, leaveY, 1)) {
		return Hit{}, false
	}
	p = p.Add(d.Scale(hit.Time))
	if g.radius == 0 || geom.Abs(p.X) <= g.half.X || geom.Abs(p.Y) <= g.half.Y {
		return hit, true
	}
	// The ray came into the bounds at a corner, where it hits the arc or nothing.
	p = p.Sub(geom.V(sign(p.X), sign(p.Y)).Mul(g.half))
	speed := d.Len()
	along, aside := -p.Dot(d)/speed, p.Cross(d)/speed
	halfChord := geom.Mul(g.radius, g.radius) - geom.Mul(aside, aside)
	if !(along > 0 && halfChord > 0) {
		return Hit{}, false
	}
	further := max(along-geom.Sqrt(halfChord), 0) / speed
	if hit.Time+further >= 1 {
		return Hit{}, false
	}
	return Hit{Time: hit.Time + further, Normal: p.Add(d.Scale(further)).Unit()}, true
}
