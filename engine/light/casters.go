package light

import (
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	// maxBurial is how deep in the terrain a light can be and still shine out of the nearest face.
	maxBurial = 32
	// standOff is how far in front of that face it then stands.
	standOff = 0.25
	// grazing is how near to the line of an edge a light counts as shining along it.
	grazing = 0.05
	// defaultDepth lights the face of a wall that is one tile of 16 pixels high.
	defaultDepth = 20
)

// origin is where light comes from: a point, or far off if direction is not zero.
type origin struct{ point, direction geom.Vec }

func (from *origin) isFar() bool { return from.direction != geom.Vec{} }

// ray returns a vector along which the light travels at p.
func (from *origin) ray(p geom.Vec) geom.Vec {
	if from.isFar() {
		return from.direction
	}
	return p.Sub(from.point)
}

// leaves reports whether the light comes out of a solid through a side that runs clockwise along a vector from p.
// Only such sides cast shadows, so a thing is lit itself, and its shadow starts behind it.
func (from *origin) leaves(p, along geom.Vec) bool { return along.Cross(from.ray(p)) < 0 }

// casters holds the edges that block one light.
type casters struct {
	// exits are where the light comes out of a solid, and ends.
	exits []collide.Edge
	// entries are where a lamp's light goes into the terrain. It fades there, or it would run along inside a wall and show in another room.
	entries []collide.Edge
}

// casting returns the edges that block the light from an origin, of those that area may touch as it moves by
// motion. An occluder that holds the origin blocks nothing. The result is valid until the next call.
func (o *occluders) casting(from *origin, area geom.Rect, motion geom.Vec) *casters {
	found := &o.found
	found.exits = found.exits[:0]
	found.entries = found.entries[:0]
	if o.terrain != nil {
		for edge := range collide.Edges(o.terrain, area.Union(area.Move(motion))) {
			switch {
			case edge.OneWay:
			case from.leaves(edge.From, edge.To.Sub(edge.From)):
				found.exits = append(found.exits, edge)
			case !from.isFar() && depthOf(&edge, from.point) < -grazing:
				found.entries = append(found.entries, edge)
			}
		}
	}
	o.near = o.index.AppendNear(o.near[:0], area, motion, 1)
	for _, i := range o.near {
		s := &o.solids[i]
		if !from.isFar() && s.holds(from.point) {
			continue
		}
		outline := s.edges()
		for j := range outline {
			edge := &outline[j]
			start, end := edge.From.Add(s.position), edge.To.Add(s.position)
			if from.leaves(start, end.Sub(start)) {
				found.exits = append(found.exits, collide.Edge{From: start, To: end, Before: edge.Before, After: edge.After})
			}
		}
	}
	return found
}

// depthOf returns how far p is behind the line of an edge. It is negative in front.
func depthOf(edge *collide.Edge, p geom.Vec) float32 { return edge.From.Sub(p).Dot(edge.Normal()) }

// originAt returns the origin of a light or an eye at p. One that is in the terrain, as a torch on a wall
// is, stands in front of the nearest face. Of faces that are as near, the lowest on the screen wins.
func (o *occluders) originAt(p geom.Vec) origin {
	from := origin{point: p}
	if o.terrain == nil || !collide.Contains(o.terrain, p) {
		return from
	}
	nearest := float32(maxBurial * maxBurial)
	for edge := range collide.Edges(o.terrain, geom.Rect{Min: p, Max: p}.Grow(maxBurial)) {
		side := edge.To.Sub(edge.From)
		if edge.OneWay || side == (geom.Vec{}) {
			continue
		}
		foot := edge.From.Lerp(edge.To, geom.Clamp(p.Sub(edge.From).Dot(side)/side.Dot(side), 0, 1))
		distance := foot.Sub(p).Dot(foot.Sub(p))
		outside := foot.Add(edge.Normal().Scale(standOff))
		if distance < nearest || distance == nearest && outside.Y > from.point.Y {
			nearest = distance
			from.point = outside
		}
	}
	return from
}
