package tilemap

import (
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// solid is one shape of terrain: a polygon that goes clockwise on screen, or an open line.
type solid struct {
	points       []geom.Vec
	bounds       geom.Rect
	open, oneWay bool
	// origin is added to the points and bounds, so that all tiles of a kind can share them.
	origin geom.Vec
	// covered has a bit for each side that is known to lie against another solid.
	covered uint8
}

// newSolid maps an outline into place. It reports false if nothing is left of it.
func newSolid(outline []geom.Vec, place geom.Matrix, open, oneWay bool) (solid, bool) {
	s := solid{open: open, oneWay: oneWay}
	for _, p := range outline {
		p = snap(place.Apply(p))
		// Points that crowd together would make a row of flaws, with no side between them.
		if n := len(s.points); n == 0 || len(outline) <= 4 && p != s.points[n-1] || p.Sub(s.points[n-1]).Len() >= collide.MinEdge {
			s.points = append(s.points, p)
		}
	}
	if len(s.points) < 2 {
		return s, false
	}
	s.bounds = geom.Rect{Min: s.points[0], Max: s.points[0]}
	var twiceArea float32
	for i, p := range s.points[1:] {
		s.bounds = s.bounds.Union(geom.Rect{Min: p, Max: p})
		twiceArea += s.points[i].Sub(s.points[0]).Cross(p.Sub(s.points[0]))
	}
	if twiceArea < 0 {
		slices.Reverse(s.points)
	}
	return s, s.bounds.Size().X+s.bounds.Size().Y <= math.MaxFloat32
}

// sides returns how many sides s has. An open line has two for each segment, one facing either way.
func (s *solid) sides() int {
	if s.open {
		return 2 * (len(s.points) - 1)
	}
	return len(s.points)
}

func (s *solid) side(i int) (from, to geom.Vec) {
	n := len(s.points)
	if s.open && i >= n-1 {
		return s.points[i-n+2].Add(s.origin), s.points[i-n+1].Add(s.origin)
	}
	return s.points[i].Add(s.origin), s.points[(i+1)%n].Add(s.origin)
}

// holds reports whether p is inside, by counting the sides that a ray from it crosses.
func (s *solid) holds(p geom.Vec) bool {
	p = p.Sub(s.origin)
	if s.open || s.oneWay || !s.bounds.Contains(p) {
		return false
	}
	inside, a := false, s.points[len(s.points)-1]
	for _, b := range s.points {
		if a.Y > p.Y != (b.Y > p.Y) && p.X < geom.Lerp(a.X, b.X, (p.Y-a.Y)/(b.Y-a.Y)) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// crosses reports whether a side of s reaches into a convex polygon that goes clockwise, by more than margin.
func (s *solid) crosses(polygon []geom.Vec, margin float32) bool {
	for side := range s.sides() {
		from, to := s.side(side)
		// The part of the side from enter to leave is within each of the polygon's sides so far.
		enter, leave := float32(0), float32(1)
		for i, corner := range polygon {
			along := polygon[(i+1)%len(polygon)].Sub(corner).Unit()
			depthFrom, depthTo := along.Cross(from.Sub(corner))-margin, along.Cross(to.Sub(corner))-margin
			switch {
			case depthFrom <= 0 && depthTo <= 0:
				leave = -1
			case depthFrom <= 0:
				enter = max(enter, depthFrom/(depthFrom-depthTo))
			case depthTo <= 0:
				leave = min(leave, depthFrom/(depthFrom-depthTo))
			}
		}
		if enter < leave {
			return true
		}
	}
	return false
}

// isOneWay reads the property "oneway", in the ways that people spell it. A class of that name counts too.
func isOneWay(properties tiled.Properties, class string, inherited bool) bool {
	for _, name := range [...]string{"oneway", "oneWay", "OneWay", "Oneway", "one-way", "one_way", "one way"} {
		inherited = properties.Bool(name, inherited || strings.EqualFold(class, name))
	}
	return inherited
}

// appendObject appends the solid of an object that is no tile, on a layer that is at offset.
func appendObject(solids []solid, o *tiled.Object, offset geom.Vec, oneWay bool) []solid {
	place := o.Matrix()
	place.Origin = place.Origin.Add(offset)
	if s, ok := newSolid(o.Outline(), place, o.Shape == tiled.Polyline, oneWay); ok {
		solids = append(solids, s)
	}
	return solids
}

// appendTile appends the solids of a tile whose sprite is drawn with its middle at a place.
func appendTile(solids []solid, source tiled.Tile, at geom.Transform, oneWay bool) []solid {
	size := sizeOf(source)
	place := geom.AtPoint(size.Scale(-0.5)).Matrix().Then(at.Matrix())
	shaped := false
	for i := range source.Shapes {
		o := &source.Shapes[i]
		outline := o.Outline()
		shaped = shaped || outline != nil
		for k, p := range outline {
			p = o.Matrix().Apply(p)
			outline[k] = geom.V(toBorder(p.X, size.X), toBorder(p.Y, size.Y))
		}
		if s, ok := newSolid(outline, place, o.Shape == tiled.Polyline, isOneWay(o.Properties, o.Class, oneWay)); ok && o.Properties.Bool("solid", true) {
			solids = append(solids, s)
		}
	}
	if s, ok := newSolid((&tiled.Object{Size: size}).Outline(), place, false, oneWay); ok && !shaped {
		solids = append(solids, s)
	}
	return solids
}

// toBorder moves a coordinate that all but reaches a tile's border onto it. Shapes that are drawn by hand miss by that much.
func toBorder(x, size float32) float32 {
	switch {
	case geom.Abs(x) < collide.MinEdge:
		return 0
	case geom.Abs(x-size) < collide.MinEdge:
		return size
	}
	return x
}
