package light

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// linesPerQuarter is how many edges make a quarter turn of a round shape.
const linesPerQuarter = 4

// occluders finds the edges that cast shadows. Drawing and [Sight] each have one, and so agree.
// What it holds is a cache: after update, its answers depend only on the world.
type occluders struct {
	query     *ecs.Query2[geom.Transform, Occluder]
	colliders *ecs.Map1[collide.Collider]
	bodies    *ecs.Map1[physics.Body]
	compounds *ecs.Map1[physics.Compound]

	terrain collide.Terrain
	// count is how many of solids the update in progress has filled.
	solids []solid
	count  int
	index  collide.Index
	near   []int32
	found  casters
	// transforms is scratch for update.
	transforms []geom.Transform
}

// solid is an occluder where it is now.
type solid struct {
	shape    collide.Shape
	position geom.Vec
	bounds   geom.Rect
	// outline goes clockwise round the shape, relative to position. It is worked out when it is first needed.
	outline  []collide.Edge
	outlined bool
}

func newOccluders(w *ecs.World) occluders {
	return occluders{
		query: ecs.NewQuery2[geom.Transform, Occluder](w), colliders: ecs.NewMap1[collide.Collider](w),
		bodies: ecs.NewMap1[physics.Body](w), compounds: ecs.NewMap1[physics.Compound](w),
	}
}

// update catches up with the world. If place is not nil, it moves the entities to where they are drawn.
func (o *occluders) update(terrain collide.Terrain, place func([]ecs.Entity, []geom.Transform)) {
	o.terrain = terrain
	o.count = 0
	for entities, columns := range o.query.Tables() {
		transforms, components := columns.Get()
		if place != nil {
			o.transforms = append(o.transforms[:0], transforms...)
			transforms = o.transforms
			place(entities, transforms)
		}
		for i, e := range entities {
			o.addEntity(e, &components[i], &transforms[i])
		}
	}
	for o.count < len(o.solids) {
		o.add(collide.Shape{}, geom.Vec{})
	}
}

// addEntity adds the shapes that an entity blocks light with.
func (o *occluders) addEntity(e ecs.Entity, occluder *Occluder, at *geom.Transform) {
	if occluder.Clear {
		return
	}
	if occluder.Shape != (collide.Shape{}) {
		own := collide.Collider{Shape: occluder.Shape, Offset: occluder.Offset, Turns: true}
		o.add(own.Placed(*at))
		return
	}
	if collider := o.colliders.Get(e); collider != nil {
		o.add(collider.Placed(*at))
		return
	}
	if body := o.bodies.Get(e); body != nil {
		for fixture := range body.Fixtures(o.compounds.Get(e)) {
			if !fixture.Sensor {
				o.add(fixture.Placed(*at))
			}
		}
	}
}

// add fills the next of the solids. The zero Shape blocks nothing.
func (o *occluders) add(shape collide.Shape, position geom.Vec) {
	i := o.count
	o.count++
	if i == len(o.solids) {
		o.solids = append(o.solids, solid{})
	}
	s := &o.solids[i]
	sameShape := s.shape == shape
	if sameShape && s.position == position {
		return
	}
	s.shape = shape
	s.position = position
	s.outlined = s.outlined && sameShape
	layer := collide.Layers(1)
	if shape == (collide.Shape{}) {
		layer = 0
	}
	s.bounds = shape.Bounds(position)
	o.index.Set(int32(i), s.bounds, layer, 0)
}

func (s *solid) edges() []collide.Edge {
	if s.outlined {
		return s.outline
	}
	s.outlined = true
	s.outline = s.outline[:0]
	if s.shape.Check() != nil {
		return nil
	}
	var piece collide.Convex
	for i := range s.shape.Pieces() {
		piece.Set(&s.shape, i, geom.Vec{}, geom.V(1, 0))
		first := len(s.outline)
		for from, to := range piece.Lines(linesPerQuarter) {
			s.outline = append(s.outline, collide.Edge{From: from, To: to})
		}
		link(s.outline[first:])
	}
	return s.outline
}

// link joins each edge of a ring to the next, if they meet, and so closes the gaps that rounding leaves.
func link(ring []collide.Edge) {
	const gap = 0.01
	for i := range ring {
		edge, next := &ring[i], &ring[(i+1)%len(ring)]
		if next.From.Sub(edge.To).Len() < gap {
			edge.To = next.From
			edge.After = next.To.Sub(next.From).Unit()
			next.Before = edge.From.Sub(edge.To).Unit()
		}
	}
}

func (s *solid) holds(p geom.Vec) bool {
	if !s.bounds.Contains(p) {
		return false
	}
	_, inside := collide.Overlap(collide.Shape{}, p, s.shape, s.position)
	return inside
}
