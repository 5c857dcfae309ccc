package particle

import (
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// Clouds is the world resource that holds the particles of the emitters that are not decorative.
// The system makes it when it is first needed. It has nothing to set, but must be registered to save a game.
type Clouds struct {
	// list keeps its empty clouds, so that later emitters use their memory.
	list []cloud
}

// Count returns how many particles there are.
func (c *Clouds) Count() int {
	count := 0
	for i := range c.list {
		count += len(c.list[i].Specks)
	}
	return count
}

// cloud is the particles of one emitter, which may be gone.
type cloud struct {
	Owner  ecs.Entity
	Traits Traits
	// Before and At are where the owner was in the last two ticks.
	Before, At geom.Transform
	// Specks are oldest first.
	Specks []speck
	// Bounds holds their positions, and no speck's Scale is beyond MaxScale.
	Bounds   geom.Rect
	MaxScale float32
}

// speck is a particle of an emitter.
type speck struct {
	Position, Velocity    geom.Vec
	Scale, Rotation, Spin float32
	Age, Life             uint16
}

// SavedByColumns keeps a saved game small.
func (speck) SavedByColumns() {}

// nowhere is the bounds of no points.
var nowhere = geom.Rect{Min: geom.V(math.MaxFloat32, math.MaxFloat32), Max: geom.V(-math.MaxFloat32, -math.MaxFloat32)}

// including returns bounds that also hold a point. Comparing is faster than min and max, which must handle NaN.
func including(bounds geom.Rect, point geom.Vec) geom.Rect {
	if point.X < bounds.Min.X {
		bounds.Min.X = point.X
	}
	if point.X > bounds.Max.X {
		bounds.Max.X = point.X
	}
	if point.Y < bounds.Min.Y {
		bounds.Min.Y = point.Y
	}
	if point.Y > bounds.Max.Y {
		bounds.Max.Y = point.Y
	}
	return bounds
}

// step moves every particle on by a tick, and drops those whose life is over.
func (c *Clouds) step() {
	for i := range c.list {
		if cloud := &c.list[i]; len(cloud.Specks) > 0 {
			cloud.Before = cloud.At
			cloud.Bounds = nowhere
			cloud.stepFrom(0)
		}
	}
}

// stepFrom steps the particles from an index on.
func (c *cloud) stepFrom(first int) {
	specks := c.Specks[first:]
	gravity := c.Traits.Gravity
	keep := 1 - c.Traits.Drag
	bounds := c.Bounds
	alive := 0
	for i := range specks {
		p := specks[i]
		if int(p.Age)+1 >= int(p.Life) {
			continue
		}
		velocity := accelerate(p.Velocity, keep, gravity)
		position := p.Position.Add(velocity)
		bounds = including(bounds, position)
		now := &specks[alive]
		*now = p
		now.Position = position
		now.Velocity = velocity
		now.Age = p.Age + 1
		alive++
	}
	c.Specks = c.Specks[:first+alive]
	c.Bounds = bounds
}

// dropYoung removes the particles that are no older than an age.
func (c *Clouds) dropYoung(age int) {
	for i := range c.list {
		specks := c.list[i].Specks
		for len(specks) > 0 && int(specks[len(specks)-1].Age) <= age {
			specks = specks[:len(specks)-1]
		}
		c.list[i].Specks = specks
	}
}

// emit adds the particles that an emitter gave birth to in a tick, which was lag ticks ago.
func (c *cloud) emit(em *Emitter, tick uint64, lag int) {
	// The numbers follow from the entity and the tick alone. So a repeated tick
	// makes the same particles, and no effect changes what the game's own numbers are.
	random := engine.Random{State: tick<<32 ^ uint64(c.Owner.Index())}
	random.State = random.Uint64()
	first := len(c.Specks)
	streamed := int(clampCount(em.streamed))
	for i := range min(streamed+int(clampCount(em.burst)), em.limit()-first) {
		var early float32
		if i < streamed {
			early = float32(streamed-1-i) / float32(streamed)
		}
		p := em.newParticle(&random, early)
		c.Specks = append(c.Specks, p)
		c.Bounds = including(c.Bounds, p.Position)
		c.MaxScale = max(c.MaxScale, geom.Abs(p.Scale))
	}
	for range lag {
		c.stepFrom(first)
	}
}

// directory finds the clouds of emitters. It is made anew in each tick.
type directory struct {
	clouds *Clouds
	// byOwner holds, by entity index, the place of a cloud in the list. It may be out of date, so the owner is checked.
	byOwner []int
	// unused is the place from which to look for an empty cloud.
	unused int
}

func (d *directory) reset(w *ecs.World, clouds *Clouds) {
	d.clouds = clouds
	d.unused = 0
	for i := range clouds.list {
		if c := &clouds.list[i]; len(c.Specks) > 0 && w.Alive(c.Owner) {
			d.byOwner = resize.AtLeast(d.byOwner, c.Owner.Index()+1)
			d.byOwner[c.Owner.Index()] = i
		}
	}
}

// find returns an entity's cloud, or nil if it has no particles.
func (d *directory) find(e ecs.Entity) *cloud {
	if e.Index() >= len(d.byOwner) || d.byOwner[e.Index()] >= len(d.clouds.list) {
		return nil
	}
	if c := &d.clouds.list[d.byOwner[e.Index()]]; c.Owner == e && len(c.Specks) > 0 {
		return c
	}
	return nil
}

// claim returns an empty cloud for an entity.
func (d *directory) claim(e ecs.Entity) *cloud {
	list := &d.clouds.list
	for d.unused < len(*list) && len((*list)[d.unused].Specks) > 0 {
		d.unused++
	}
	if d.unused == len(*list) {
		*list = append(*list, cloud{})
	}
	c := &(*list)[d.unused]
	*c = cloud{Owner: e, Specks: c.Specks, Bounds: nowhere}
	return c
}

// feed brings an emitter's cloud up to date with it, and with its births of a tick that was lag ticks ago.
func (d *directory) feed(e ecs.Entity, em *Emitter, tick uint64, lag int) {
	c := d.find(e)
	if c != nil && c.Traits.Local != em.Local {
		// Its particles are in the other coordinates, so they finish their lives apart.
		c.Owner = ecs.Entity{}
		c = nil
	}
	if c == nil && em.streamed <= 0 && em.burst <= 0 {
		return
	}
	if c == nil {
		c = d.claim(e)
	}
	c.Traits = em.Traits
	c.Before = em.before
	c.At = em.at
	c.emit(em, tick, lag)
}
