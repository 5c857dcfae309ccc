package collide

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Collider is the component that gives an entity with a [geom.Transform] a
// body. The body follows its position, but neither turns nor scales with it.
type Collider struct {
	Shape  Shape
	Offset geom.Vec // of the shape's middle from the position
	Layer  Layers   // what it is
	Hits   Layers   // what it wants to be told of running into

	// While Swept is true, the body travels from Last to the entity's position.
	// The detector keeps both. Clear Swept to jump without hitting what lies between.
	Last  geom.Vec
	Swept bool
}

// Detector finds the contacts among a world's colliders. All that it remembers
// from tick to tick is in the components, so saving and rewinding need nothing of it.
type Detector struct {
	// Terrain may be nil. It is solid for colliders whose Hits include TerrainLayer.
	Terrain      Terrain
	TerrainLayer Layers

	colliders *ecs.Query2[geom.Transform, Collider]
	space     Space[ecs.Entity]
	walls     []Contact[ecs.Entity]
	merged    []Contact[ecs.Entity]
}

// NewDetector returns a detector for the world.
func NewDetector(world *ecs.World) *Detector {
	return &Detector{colliders: ecs.NewQuery2[geom.Transform, Collider](world)}
}

// Detect returns the contacts made since it was last called: call it once a
// tick, after things have moved. Those of one A come together, earliest first.
// B is the zero entity for the terrain. The slice is valid until the next call.
func (d *Detector) Detect() []Contact[ecs.Entity] {
	d.space.Clear()
	d.walls = d.walls[:0]
	for e, row := range d.colliders.All() {
		transform, c := row.Get()
		if !c.Swept {
			c.Last, c.Swept = transform.Position, true
		}
		from, to := c.Last.Add(c.Offset), transform.Position.Add(c.Offset)
		c.Last = transform.Position
		d.space.Add(e, Body{Shape: c.Shape, From: from, To: to, Layer: c.Layer, Hits: c.Hits})
		if d.Terrain != nil && c.Hits&d.TerrainLayer != 0 {
			if hit, ok := SweepTerrain(d.Terrain, c.Shape, from, to.Sub(from)); ok {
				d.walls = append(d.walls, Contact[ecs.Entity]{A: e, Hit: hit, At: from.Lerp(to, hit.Time)})
			}
		}
	}
	if len(d.walls) == 0 {
		return d.space.Contacts()
	}
	return d.merge(d.space.Contacts(), d.walls)
}

// merge interleaves two lists that are both in the order of the space's owners.
func (d *Detector) merge(contacts, walls []Contact[ecs.Entity]) []Contact[ecs.Entity] {
	d.merged = d.merged[:0]
	for _, e := range d.space.owners {
		// An entity has one contact with the terrain at most.
		wall := len(walls) > 0 && walls[0].A == e
		for len(contacts) > 0 && contacts[0].A == e {
			if wall && walls[0].Time < contacts[0].Time {
				d.merged, walls, wall = append(d.merged, walls[0]), walls[1:], false
			}
			d.merged, contacts = append(d.merged, contacts[0]), contacts[1:]
		}
		if wall {
			d.merged, walls = append(d.merged, walls[0]), walls[1:]
		}
	}
	return d.merged
}

// Cast is [Space.Cast] on the bodies as [Detector.Detect] last saw them.
func (d *Detector) Cast(probe Body) (ecs.Entity, Hit, bool) { return d.space.Cast(probe) }
