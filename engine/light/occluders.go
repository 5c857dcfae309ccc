package light

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

const (
	// linesPerQuarter is how many edges make a quarter turn of a round shape.
	linesPerQuarter = 4
	// maxBurial is how deep in the terrain a light can be and still shine out of the nearest face.
	maxBurial = 32
	// standOff is how far in front of that face it then stands.
	standOff = 0.25
	// grazing is how near to the line of an edge a light counts as shining along it.
	grazing = 0.05
	// defaultDepth lights the face of a wall that is one tile of 16 pixels high.
	defaultDepth = 20
)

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
		o.addTurned(&occluder.Shape, occluder.Offset, at)
		return
	}
	if collider := o.colliders.Get(e); collider != nil {
		o.add(collider.Placed(*at))
		return
	}
	if body := o.bodies.Get(e); body != nil {
		o.addFixture(&body.Fixture, at)
	}
	if compound := o.compounds.Get(e); compound != nil {
		for i := range compound.Fixtures {
			o.addFixture(&compound.Fixtures[i], at)
		}
	}
}

func (o *occluders) addFixture(fixture *physics.Fixture, at *geom.Transform) {
	if !fixture.Sensor {
		o.addTurned(&fixture.Shape, fixture.Offset, at)
	}
}

// addTurned adds a shape that turns with an entity.
func (o *occluders) addTurned(shape *collide.Shape, offset geom.Vec, at *geom.Transform) {
	if *shape != (collide.Shape{}) {
		o.add(shape.Rotated(at.Rotation), at.Position.Add(offset.Rotate(at.Rotation)))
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

func (s *solid) holds(p geom.Vec) bool {
	if !s.bounds.Contains(p) {
		return false
	}
	_, inside := collide.Overlap(collide.Shape{}, p, s.shape, s.position)
	return inside
}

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
