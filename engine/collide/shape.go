package collide

import (
	"errors"
	"math"

	"github.com/sortie/sortie/geom"
)

// Shape is a core, grown on every side by Radius and turned by Angle about its
// position. The core is the Outline if there is one, and otherwise a box of the
// given Size that is centred on the position. Neither Size nor Radius may be
// negative. The zero Shape is a point. Shapes can be compared with ==.
type Shape struct {
	Size    geom.Vec
	Radius  float32
	Angle   float32
	Outline Outline
}

// Box returns an upright rectangle.
func Box(width, height float32) Shape { return Shape{Size: geom.V(width, height)} }

// Circle returns a disc.
func Circle(radius float32) Shape { return Shape{Radius: radius} }

// Segment returns the line between two points, which has no thickness.
func Segment(a, b geom.Vec) Shape { return Chain(a, b) }

// Capsule returns all that is within radius of the line between two points.
func Capsule(a, b geom.Vec, radius float32) Shape {
	return Shape{Radius: radius, Outline: newOutline(chain, []geom.Vec{a, b})}
}

// Polygon returns the area inside the points, which may go round either way.
// It may be concave. If it crosses itself or has no area, it meets nothing and
// [Shape.Check] says why. Polygon allocates, so make a shape once and keep it.
func Polygon(points ...geom.Vec) Shape { return Shape{Outline: newOutline(polygon, points)} }

// Chain returns the line through the points, which nothing catches on where its
// segments join. To close it, end with the first point. It is solid from both sides.
func Chain(points ...geom.Vec) Shape { return Shape{Outline: newOutline(chain, points)} }

// Rotated returns s turned further by angle.
func (s Shape) Rotated(angle float32) Shape {
	s.Angle += angle
	return s
}

// Check returns what is wrong with the shape, or nil.
func (s Shape) Check() error {
	switch {
	case !(s.Size.X+s.Size.Y+s.Radius+geom.Abs(s.Angle) <= math.MaxFloat32):
		return errors.New("the shape's size, radius or angle is not a finite number")
	case s.Size.X < 0 || s.Size.Y < 0 || s.Radius < 0:
		return errors.New("the shape's size or radius is negative")
	}
	return s.Outline.check()
}

func (s *Shape) isUpright() bool { return s.Angle == 0 && s.Outline.isZero() }

func (s *Shape) upright() upright { return upright{s.Size, s.Radius} }

// Bounds returns the smallest rectangle that holds the shape at a position.
func (s Shape) Bounds(at geom.Vec) geom.Rect {
	if s.isUpright() {
		return geom.Around(at, s.Size).Grow(s.Radius)
	}
	turn := geom.AtPoint(at).Rotated(s.Angle).Matrix()
	if s.Outline.isZero() {
		return turn.ApplyRect(geom.Around(geom.Vec{}, s.Size)).Grow(s.Radius)
	}
	bounds := geom.Rect{Min: at, Max: at}
	for i := range s.Outline.Len() {
		p := turn.Apply(s.Outline.At(i))
		if i == 0 {
			bounds = geom.Rect{Min: p, Max: p}
		}
		bounds = bounds.Union(geom.Rect{Min: p, Max: p})
	}
	return bounds.Grow(s.Radius)
}

// Hit is the moment at which a moving shape first reaches into another.
type Hit struct {
	// Time is the fraction of the movement that was done, from 0 up to 1.
	Time float32
	// Normal is the unit vector that leads the moving shape out of the other.
	Normal geom.Vec
	// Depth is how far along Normal that is. It is zero unless they began overlapped.
	Depth float32
}

// Before reports whether h is earlier than other, or as early and deeper.
func (h Hit) Before(other Hit) bool {
	return h.Time < other.Time || h.Time == other.Time && h.Depth > other.Depth
}

// Overlap reports whether a reaches into b. Touching is not enough.
// For a concave polygon or a chain, the hit is that of its deepest piece.
func Overlap(a Shape, aAt geom.Vec, b Shape, bAt geom.Vec) (Hit, bool) {
	if a.isUpright() && b.isUpright() {
		return sum(a.upright(), b.upright()).holds(aAt.Sub(bAt))
	}
	return sweepPieces(&a, geom.Vec{}, &b, bAt.Sub(aAt))
}

// Sweep moves a from aAt by motion, and reports where it first reaches into b.
// If b moves too, pass the difference of their motions. Neither turns on the way.
func Sweep(a Shape, aAt, motion geom.Vec, b Shape, bAt geom.Vec) (Hit, bool) {
	if a.isUpright() && b.isUpright() {
		return sum(a.upright(), b.upright()).cast(aAt.Sub(bAt), motion)
	}
	return sweepPieces(&a, motion, &b, bAt.Sub(aAt))
}

// sweepPieces is [Sweep] for any shapes. Offset leads from a's position to b's.
func sweepPieces(a *Shape, motion geom.Vec, b *Shape, offset geom.Vec) (first Hit, found bool) {
	var moving, obstacle Convex
	for i := range a.Pieces() {
		moving.Set(a, i, geom.Vec{}, unturned)
		bounds := moving.Bounds()
		reach := bounds.Union(bounds.Move(motion)).Move(offset.Scale(-1)).Grow(1)
		for j := range b.Pieces() {
			obstacle.Set(b, j, geom.Vec{}, unturned)
			if !obstacle.Bounds().Overlaps(reach) {
				continue
			}
			if hit, ok := moving.Sweep(motion, &obstacle, offset, 0); ok && (!found || hit.Before(first)) {
				first, found = hit, true
			}
		}
	}
	return first, found
}
