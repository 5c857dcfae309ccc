package light

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Sight answers questions of line of sight, from the same edges as cast the shadows. Its answers depend
// only on the world, and are the same on every processor, so ticks may use them.
//
// The Sight of [Install] finds the occluders where they were at the running system's first question, so
// many questions cost no more each than one. Any other looks over every [Occluder] at each call.
type Sight struct {
	// Terrain blocks light and sight, but for its one-way platforms. It may be nil.
	Terrain collide.Terrain
	// Depth is how far into the terrain a lamp shines, so that walls and the ground are seen. It starts at 20.
	Depth float32

	occluders occluders
	// engine may be nil. updatedIn is its turn in which the occluders were last updated.
	engine    *engine.Engine
	updatedIn uint64
}

// NewSight returns a Sight for a game that draws no lights. A [System] has its own.
func NewSight(w *ecs.World, terrain collide.Terrain) *Sight {
	return &Sight{Terrain: terrain, Depth: defaultDepth, occluders: newOccluders(w)}
}

// CanSee reports whether a light at from, with hard shadows and reach enough, would shine on to. An occluder that
// holds either point is not in the way, so pass the positions of two entities.
//
//sortie:tick
func (s *Sight) CanSee(from, to geom.Vec) bool {
	s.catchUp()
	eye := s.occluders.originAt(from)
	return s.isClear(&eye, to)
}

// CanSeeAll appends [Sight.CanSee] for each of some points.
//
//sortie:tick
func (s *Sight) CanSeeAll(seen []bool, from geom.Vec, points []geom.Vec) []bool {
	s.catchUp()
	eye := s.occluders.originAt(from)
	for _, to := range points {
		seen = append(seen, s.isClear(&eye, to))
	}
	return seen
}

// catchUp updates the occluders, unless the running system has had that done.
func (s *Sight) catchUp() {
	var turn uint64
	if s.engine != nil {
		turn = s.engine.Turn()
	}
	if turn == 0 || turn != s.updatedIn {
		s.occluders.update(s.Terrain, nil)
	}
	s.updatedIn = turn
	s.occluders.terrain = s.Terrain
}

func (s *Sight) isClear(eye *origin, to geom.Vec) bool {
	line := to.Sub(eye.point)
	// A long line is searched in stretches, so that the cost follows its length and not the area that it spans.
	const maxStretches = 1 << 12
	length := line.Len()
	if !(length < maxStretches*collide.PatchSize) {
		return false
	}
	stretches := int(length/collide.PatchSize) + 1
	step := line.Scale(1 / float32(stretches))
	for i := range stretches {
		start := eye.point.Add(step.Scale(float32(i)))
		found := s.occluders.casting(eye, geom.Rect{Min: start, Max: start}.Grow(1), step)
		if s.shades(found, eye.point, to) {
			return false
		}
	}
	return true
}

// shades reports whether p is in the shadow of any of the edges that block the light from eye. A line through an end of an edge is.
func (s *Sight) shades(found *casters, eye, p geom.Vec) bool {
	line := p.Sub(eye)
	isBetween := func(first, second geom.Vec) bool {
		return line.Cross(first.Sub(eye)) <= 0 && line.Cross(second.Sub(eye)) >= 0
	}
	for i := range found.exits {
		edge := &found.exits[i]
		if isBetween(edge.From, edge.To) && edge.To.Sub(edge.From).Cross(p.Sub(edge.From)) < 0 {
			return true
		}
	}
	for i := range found.entries {
		edge := &found.entries[i]
		if isBetween(edge.To, edge.From) && depthOf(edge, p) > max(s.Depth, 0) {
			return true
		}
	}
	return false
}
