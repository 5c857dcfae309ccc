package collide

import "github.com/sortie/sortie/geom"

// roundedBox is the set of offsets at which two upright shapes overlap, their
// Minkowski difference. Every test between them is that of a point or a ray
// against it. Other shapes use the slower [difference].
type roundedBox struct {
	half   geom.Vec
	radius float32
}

func sum(a, b upright) roundedBox {
	return roundedBox{a.size.Add(b.size).Scale(0.5), a.radius + b.radius}
}

// upright is a [Shape] that has neither an angle nor an outline.
type upright struct {
	size   geom.Vec
	radius float32
}

func sign(x float32) float32 { return float32(1 - 2*oneIf(x < 0)) }

func (g roundedBox) holds(p geom.Vec) (Hit, bool) {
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

func (g roundedBox) cast(p, d geom.Vec) (Hit, bool) {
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
