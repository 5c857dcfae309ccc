package collide

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Collider is the component that gives an entity with a [geom.Transform] a
// body. The body follows its position, turns with it if Turns is set, and never scales with it.
type Collider struct {
	Shape  Shape
	Offset geom.Vec // of the shape's middle from the position
	Layer  Layers   // what it is
	Hits   Layers   // what it wants to be told of running into
	// Turns makes Shape and Offset turn with the entity. All through a tick, they have the rotation that it ends with.
	Turns bool

	// While Swept is true, the body travels from Last to the entity's position.
	// The detector keeps both. Clear Swept to jump without hitting what lies between.
	Last  geom.Vec
	Swept bool
}

// Placed returns the collider's shape as an entity's transform turns it, and the shape's position.
func (c *Collider) Placed(at geom.Transform) (Shape, geom.Vec) {
	if c.Turns {
		return c.Shape.Rotated(at.Rotation), at.Position.Add(c.Offset.Rotate(at.Rotation))
	}
	return c.Shape, at.Position.Add(c.Offset)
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
			c.Last = transform.Position
			c.Swept = true
		}
		shape, offset := &c.Shape, c.Offset
		if c.Turns {
			turned := c.Shape.Rotated(transform.Rotation)
			shape, offset = &turned, offset.Rotate(transform.Rotation)
		}
		from, to := c.Last.Add(offset), transform.Position.Add(offset)
		c.Last = transform.Position
		d.space.owners = append(d.space.owners, e)
		d.space.add(shape, from, to, c.Layer, c.Hits)
		if d.Terrain != nil && c.Hits&d.TerrainLayer != 0 {
			if hit, ok := SweepTerrain(d.Terrain, *shape, from, to.Sub(from)); ok {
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
		for wall || len(contacts) > 0 && contacts[0].A == e {
			if wall && (len(contacts) == 0 || contacts[0].A != e || walls[0].Time < contacts[0].Time) {
				d.merged = append(d.merged, walls[0])
				walls = walls[1:]
				wall = false
			} else {
				d.merged = append(d.merged, contacts[0])
				contacts = contacts[1:]
			}
		}
	}
	return d.merged
}

// Cast is [Space.Cast] on the bodies as [Detector.Detect] last saw them.
func (d *Detector) Cast(probe Body) (ecs.Entity, Hit, bool) { return d.space.Cast(probe) }

// CastAll is [Space.CastAll] on the bodies as [Detector.Detect] last saw them.
func (d *Detector) CastAll(found []Found[ecs.Entity], probe Body) []Found[ecs.Entity] {
	return d.space.CastAll(found, probe)
}

// Overlapping is [Space.Overlapping] on the bodies as [Detector.Detect] last saw them.
func (d *Detector) Overlapping(found []Found[ecs.Entity], shape Shape, at geom.Vec, layers Layers) []Found[ecs.Entity] {
	return d.space.Overlapping(found, shape, at, layers)
}
