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

// isOneWay reads the property "oneway", in the ways that people spell it. A class of that name counts too.
func isOneWay(properties tiled.Properties, class string, inherited bool) bool {
	for _, name := range [...]string{"oneway", "oneWay", "OneWay", "Oneway", "one-way", "one_way", "one way"} {
		inherited = properties.Bool(name, inherited || strings.EqualFold(class, name))
	}
	return inherited
}

func boxOutline(size geom.Vec) []geom.Vec {
	return []geom.Vec{{}, {X: size.X}, size, {Y: size.Y}}
}

// outlineOf returns the points of an object about its position. Curves are within a fifth of a pixel.
func outlineOf(o *tiled.Object) []geom.Vec {
	half := o.Size.Scale(0.5)
	radii := half
	switch o.Shape {
	case tiled.Polygon, tiled.Polyline:
		return slices.Clone(o.Points)
	case tiled.Rectangle:
		return boxOutline(o.Size)
	case tiled.Capsule:
		radii = geom.V(1, 1).Scale(min(half.X, half.Y))
	case tiled.Ellipse:
	default:
		return nil
	}
	const mostSteps = 64
	steps := 1
	for steps < mostSteps && float32(steps*steps) < 2*max(radii.X, radii.Y) {
		steps++
	}
	var points []geom.Vec
	for quarter, corner := range [...]geom.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		center := half.Add(half.Sub(radii).Mul(corner))
		for step := range steps + 1 {
			angle := float32(quarter*steps+step) * (geom.Turn / 4) / float32(steps)
			points = append(points, center.Add(geom.Polar(1, angle).Mul(radii)))
		}
	}
	return points
}

// appendObject appends the solid of an object that is no tile, on a layer that is at offset.
func appendObject(solids []solid, o *tiled.Object, offset geom.Vec, oneWay bool) []solid {
	place := o.Matrix()
	place.Origin = place.Origin.Add(offset)
	if s, ok := newSolid(outlineOf(o), place, o.Shape == tiled.Polyline, oneWay); ok {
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
		outline := outlineOf(o)
		shaped = shaped || outline != nil
		for k, p := range outline {
			p = o.Matrix().Apply(p)
			outline[k] = geom.V(toBorder(p.X, size.X), toBorder(p.Y, size.Y))
		}
		if s, ok := newSolid(outline, place, o.Shape == tiled.Polyline, isOneWay(o.Properties, o.Class, oneWay)); ok && o.Properties.Bool("solid", true) {
			solids = append(solids, s)
		}
	}
	if s, ok := newSolid(boxOutline(size), place, false, oneWay); ok && !shaped {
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
