package collide

import (
	"math"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/fmin"
)

// Manifold says where two convex pieces touch: at one point, or at the two ends of a shared stretch.
type Manifold struct {
	// Normal is the unit vector that leads from the first piece to the second.
	Normal geom.Vec
	Count  int
	// Points are in order along Normal.Perp().
	Points [2]ManifoldPoint
}

// ManifoldPoint is a place at which two pieces touch, or nearly do.
type ManifoldPoint struct {
	// At is midway between the two surfaces.
	At geom.Vec
	// Separation is the gap along the normal. It is negative where they overlap.
	Separation float32
}

// AppendManifolds appends a manifold for each pair of pieces of a and b that
// are no more than margin apart. Their points are in the world.
func AppendManifolds(manifolds []Manifold, a Shape, aAt geom.Vec, b Shape, bAt geom.Vec, margin float32) []Manifold {
	var first, second Convex
	var m Manifold
	for i := range a.Pieces() {
		first.Set(&a, i, geom.Vec{}, unturned)
		for j := range b.Pieces() {
			second.Set(&b, j, geom.Vec{}, unturned)
			if !m.Find(&first, &second, bAt.Sub(aAt), margin) {
				continue
			}
			for k := range m.Count {
				m.Points[k].At = m.Points[k].At.Add(aAt)
			}
			manifolds = append(manifolds, m)
		}
	}
	return manifolds
}

// Find sets m to where a and b are no more than margin apart, and reports whether
// there is such a place. Offset leads from a's origin to b's, and the points are relative to a's.
func (m *Manifold) Find(a, b *Convex, offset geom.Vec, margin float32) bool {
	m.Count = 0
	switch {
	case a.linked:
		m.onLink(a, b, offset, margin)
	case b.linked:
		m.onLink(b, a, offset.Scale(-1), margin)
		m.swap(offset)
	default:
		m.between(a, b, offset, margin)
	}
	return m.Count > 0
}

// FindInFront is [Manifold.Find] for a piece that is buried behind an [Edge], and must come out through it.
func (m *Manifold) FindInFront(edge, b *Convex, offset geom.Vec, margin float32) bool {
	m.Count = 0
	m.onSide(edge, 0, b, offset, margin)
	return m.Count > 0
}

// swap turns the manifold of b and a into that of a and b.
func (m *Manifold) swap(offset geom.Vec) {
	m.Normal = geom.V(-m.Normal.X, -m.Normal.Y)
	if m.Count == 2 {
		m.Points[0], m.Points[1] = m.Points[1], m.Points[0]
	}
	m.Points[0].At = m.Points[0].At.Add(offset)
	m.Points[1].At = m.Points[1].At.Add(offset)
}

// add adds a point of b's core that is at a height above a's core, unless the surfaces are too far apart there.
func (m *Manifold) add(a, b *Convex, p geom.Vec, height, margin float32) {
	separation := height - a.radius - b.radius
	if separation <= margin {
		point := &m.Points[m.Count&1]
		point.At = p.Sub(m.Normal.Scale(b.radius + geom.Mul(separation, 0.5)))
		point.Separation = separation
		m.Count++
	}
}

// onLink is for a segment of a longer line.
func (m *Manifold) onLink(a, b *Convex, offset geom.Vec, margin float32) {
	side := a.sideFacing(b.Middle().Add(offset))
	if a.oneSided && side != 0 {
		return
	}
	m.between(a, b, offset, margin)
	if m.Count == 0 || a.exposes(m.Normal) {
		return
	}
	least := m.Deepest().Separation
	m.Count = 0
	m.onSide(a, side, b, offset, margin)
	if m.Count > 0 && m.Deepest().Separation < min(least, 0)-maxLedge {
		m.Count = 0
	}
}

// Deepest returns the point that has the least separation.
func (m *Manifold) Deepest() *ManifoldPoint {
	return &m.Points[oneIf(m.Count == 2 && m.Points[1].Separation < m.Points[0].Separation)]
}

// sideBias favours a side of the first piece over one of the second that is about as good, so that the choice does not flicker.
const sideBias = 1.0 / 128

func (m *Manifold) between(a, b *Convex, offset geom.Vec, margin float32) {
	back := geom.V(-offset.X, -offset.Y)
	switch {
	case b.count == 1:
		m.withDisc(a, b, offset, margin)
		return
	case a.count == 1:
		m.withDisc(b, a, back, margin)
		m.swap(offset)
		return
	}
	reach := margin + a.radius + b.radius
	sideA, gapA := a.widestGap(b, offset, reach)
	if gapA > reach {
		return
	}
	sideB, gapB := b.widestGap(a, back, reach)
	switch {
	case gapB > reach:
	case gapB > gapA+sideBias:
		m.onSideOrCorner(b, sideB, gapB, a, back, margin)
		m.swap(offset)
	default:
		m.onSideOrCorner(a, sideA, gapA, b, offset, margin)
	}
}

// widestGap returns the side of c that other's core is farthest outside, and how far.
// It returns at the first that is more than enough, and chooses no inner side but to say that they are apart.
func (c *Convex) widestGap(other *Convex, offset geom.Vec, enough float32) (side int, gap float32) {
	gap = -math.MaxFloat32
	points := other.points[:other.count]
	for i, normal := range c.normals[:c.count] {
		lowest := fmin.Of(normal.Dot(other.points[0]), normal.Dot(other.points[1]))
		for k := 2; k < len(points); k++ {
			lowest = fmin.Of(lowest, normal.Dot(points[k]))
		}
		height := lowest + normal.Dot(offset.Sub(c.points[i&(maxCorners-1)]))
		if height <= gap {
			continue
		}
		if c.inner>>(i&(maxCorners-1))&1 != 0 {
			if height > c.radius+other.radius {
				return i, math.MaxFloat32 // the piece beyond that side is nearer
			}
			continue
		}
		side, gap = i, height
		if gap > enough {
			break
		}
	}
	return side, gap
}

// withDisc is for a b whose core is a point.
func (m *Manifold) withDisc(a, b *Convex, offset geom.Vec, margin float32) {
	center := b.points[0].Add(offset)
	nearest := a.points[0]
	if a.count > 1 {
		side, height := 0, float32(-math.MaxFloat32)
		for i, normal := range a.normals[:a.count] {
			if h := normal.Dot(center.Sub(a.points[i&(maxCorners-1)])); h > height && (h > 0 || a.inner>>(i&(maxCorners-1))&1 == 0) {
				side, height = i, h
			}
		}
		if height > margin+a.radius+b.radius {
			return
		}
		from, to := a.points[side], a.points[a.next(side)]
		along := a.normals[side].Perp()
		switch inside := height <= 0 && a.count > 2; {
		case !inside && center.Sub(from).Dot(along) < 0:
			nearest = from
		case !inside && center.Sub(to).Dot(along) > 0:
			nearest = to
		default:
			m.Normal = a.normals[side]
			m.add(a, b, center, height, margin)
			return
		}
	}
	m.betweenCorners(a, nearest, b, center, margin)
}

// betweenCorners is for pieces that are nearest at a corner of each.
func (m *Manifold) betweenCorners(a *Convex, cornerA geom.Vec, b *Convex, cornerB geom.Vec, margin float32) {
	between := cornerB.Sub(cornerA)
	distance := between.Len()
	m.Normal = geom.V(0, -1)
	if distance > 1e-6 {
		m.Normal = between.Scale(1 / distance)
	}
	m.add(a, b, cornerB, distance, margin)
}

// facing returns the side of c that most nearly faces a normal.
func (c *Convex) facing(normal geom.Vec) (side int) {
	least := float32(2)
	for i, n := range c.normals[:c.count] {
		if dot := n.Dot(normal); dot < least {
			side, least = i, dot
		}
	}
	return side
}

// onSideOrCorner is onSide, unless rounded pieces are nearest at their corners. Their cores are gap apart along the side's normal.
func (m *Manifold) onSideOrCorner(a *Convex, side int, gap float32, b *Convex, offset geom.Vec, margin float32) {
	if a.radius+b.radius > 0 && gap > -1e-4 {
		opposite := b.facing(a.normals[side])
		from, to := a.points[side], a.points[a.next(side)]
		first, second := b.points[b.next(opposite)].Add(offset), b.points[opposite].Add(offset)
		// Each end of one side is tried with each end of the other. A pair is nearest if both sides lead away from it.
		for _, endsA := range [2][2]geom.Vec{{from, to}, {to, from}} {
			for _, endsB := range [2][2]geom.Vec{{first, second}, {second, first}} {
				between := endsB[0].Sub(endsA[0])
				if between.Dot(endsA[1].Sub(endsA[0])) < 0 && between.Dot(endsB[1].Sub(endsB[0])) > 0 {
					m.betweenCorners(a, endsA[0], b, endsB[0], margin)
					return
				}
			}
		}
	}
	m.onSide(a, side, b, offset, margin)
}

// graze is the length, in pixels, below which two flat sides that pass each other do not touch.
// Without it, a box that has sunk a little into one box would catch on the side of the next.
const graze = 0.25

// onSide finds the part of b's facing side that lies over a side of a.
func (m *Manifold) onSide(a *Convex, side int, b *Convex, offset geom.Vec, margin float32) {
	m.Normal = a.normals[side]
	along, from := m.Normal.Perp(), a.points[side]
	length := a.points[a.next(side)].Sub(from).Dot(along)
	if b.count == 1 {
		center := b.points[0].Add(offset)
		if u := center.Sub(from).Dot(along); u >= 0 && u <= length {
			m.add(a, b, center, center.Sub(from).Dot(m.Normal), margin)
		}
		return
	}
	opposite := b.facing(m.Normal)
	first, second := b.points[b.next(opposite)].Add(offset), b.points[opposite].Add(offset)
	start, end := first.Sub(from).Dot(along), second.Sub(from).Dot(along)
	if start > length || end < 0 {
		return
	}
	if span := end - start; span > 1e-6 {
		shared := min(end, length-start)
		if shared < graze && shared < min(span, length)/2 && a.radius+b.radius == 0 && b.normals[opposite].Dot(m.Normal) < -0.99 {
			return
		}
		slope := second.Sub(first).Scale(1 / span)
		if start < 0 {
			first = first.Sub(slope.Scale(start))
		}
		if end > length {
			second = second.Sub(slope.Scale(end - length))
		}
	}
	m.add(a, b, first, first.Sub(from).Dot(m.Normal), margin)
	m.add(a, b, second, second.Sub(from).Dot(m.Normal), margin)
}
