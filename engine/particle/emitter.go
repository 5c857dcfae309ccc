package particle

import (
	"cmp"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Emitter is the component that throws out particles from its entity's transform. Every field can be
// left out. Its particles live out their lives when it is removed. Angles are in radians.
type Emitter struct {
	// Rate is how many particles are born in a tick. It may be a fraction.
	Rate float32 `obj:",min=0"`
	// Burst is how many are born at once at the start, and again after every BurstEvery ticks unless that is 0.
	Burst      int32 `obj:",min=0"`
	BurstEvery int32 `obj:",min=0"`
	// It starts after Delay ticks, and goes on for Duration ticks, or for ever if that is 0.
	Delay    int32 `obj:",min=0"`
	Duration int32 `obj:",min=0"`
	// Limit is the most of its particles alive at once. 0 means [DefaultLimit], which is also the highest.
	Limit int32 `obj:",min=0"`
	// Paused stops its time and its births, other than those of [Emitter.Emit].
	Paused bool
	// Despawn removes the entity once the emitter is [Emitter.Done].
	Despawn bool
	// Decorative keeps the particles out of the world, and so out of snapshots, checksums and saved games.
	Decorative bool

	// The particles are born in a Shape that is as large as Area, and centred on Offset.
	Shape        Shape
	Area, Offset geom.Vec
	// They leave within Spread/2 of Direction. With Outward, Direction is measured from the line away from the shape's centre.
	Direction, Spread float32
	Outward           bool
	Speed             Range
	// Inherit is the fraction of the entity's own velocity that they take. It has no effect on Local ones.
	Inherit float32
	// Life is in ticks. Its zero value is a second.
	Life Range
	// Scale multiplies each particle's Size. Its zero value is 1.
	Scale Range
	// Rotation is the angle at birth, and Spin is added to it every tick.
	Rotation, Spin Range

	Traits

	// Age is how many ticks it has run for. Set it to 0 to start again.
	Age int64 `obj:",min=0"`

	// owed is the fraction of a particle that Rate has not yet given, and requested is what Emit has asked for.
	owed      float32
	requested int32
	// The latest tick gave birth to streamed particles along the way from before to at, and to burst at its end.
	streamed, burst int32
	before, at      geom.Transform
	placed          bool
}

// Traits is what all the particles of an emitter share. A change applies to those that are alive too.
type Traits struct {
	// Sprite is the picture, centred on the particle. With no Sprite and no Sheet it is a white square of one pixel.
	Sprite runtime.SpriteID
	// Sheet, if set, gives the pictures instead: one cycle of Tag is stretched over a life.
	Sheet assets.ID[assets.Sheet]
	Tag   string
	Color ColorCurve
	Size  SizeCurve
	// Align adds the direction in which a particle moves to its rotation.
	Align bool
	// Gravity is added to the velocity every tick, and Drag is the fraction of the velocity that is lost.
	Gravity geom.Vec
	Drag    float32
	// Local makes the particles move, turn and scale with the entity. Otherwise they stay in the world where they were born.
	Local bool
	// Layer puts the particles over the sprites of that layer, and under those of higher ones.
	Layer int16
	// SortByY puts them among that layer's sorted sprites instead, by where the entity is.
	SortByY bool
	Blend   runtime.Blend
	Glow    runtime.Glow
}

// Shape is where an emitter's particles are born.
type Shape uint8

// The shapes. With no Area, each is a point.
const (
	// Box is anywhere in a rectangle, or on a line if one side is 0.
	Box Shape = iota
	// Disc is anywhere in an ellipse.
	Disc
	// Ring is on the edge of an ellipse.
	Ring
)

// EnumNames gives the names of the shapes in files.
func (Shape) EnumNames() []string { return []string{"box", "disc", "ring"} }

// Needs names the part that runs emitters, for the engine's warning.
func (Emitter) Needs() string { return installCall }

// CheckResources returns an error if the emitter's sheet is loaded and lacks its tag. Scenes and prefabs call it as they are read.
func (em *Emitter) CheckResources(m *assets.Manager) error { return em.checkTag(m) }

func (t *Traits) checkTag(m *assets.Manager) error {
	player := anim.Player{Sheet: t.Sheet, Tag: t.Tag}
	return player.CheckResources(m)
}

// Emit has so many more particles born in the emitter's next tick.
func (em *Emitter) Emit(count int) {
	em.requested = clampCount(em.requested + int32(min(max(count, 0), DefaultLimit)))
}

func clampCount(count int32) int32 { return min(max(count, 0), DefaultLimit) }

// Done reports whether no more particles will be born: its Duration is over, or it had only one burst.
func (em *Emitter) Done() bool {
	duration := int64(em.Duration)
	if em.Rate <= 0 && em.BurstEvery <= 0 {
		duration = 1
	}
	return duration > 0 && em.Age-int64(em.Delay) >= duration && em.requested == 0
}

// tick notes where the emitter is, and how many particles are born.
func (em *Emitter) tick(at geom.Transform) {
	em.before = em.at
	if step := at.Position.Sub(em.at.Position); !em.placed || step.Dot(step) > motion.DefaultJumpDistance*motion.DefaultJumpDistance {
		em.before = at
	}
	em.at = at
	em.placed = true
	em.streamed = 0
	em.burst = em.requested
	em.requested = 0
	if em.Paused {
		return
	}
	elapsed := em.Age - int64(em.Delay)
	em.Age++
	if elapsed < 0 || em.Duration > 0 && elapsed >= int64(em.Duration) {
		return
	}
	if elapsed == 0 || em.BurstEvery > 0 && elapsed%int64(em.BurstEvery) == 0 {
		em.burst += clampCount(em.Burst)
	}
	if due := em.owed + min(em.Rate, DefaultLimit); em.Rate > 0 && due > 0 {
		em.streamed = int32(min(due, DefaultLimit))
		em.owed = due - geom.Floor(due)
	}
}

// limit returns the most particles that may be alive.
func (em *Emitter) limit() int { return int(cmp.Or(clampCount(em.Limit), DefaultLimit)) }

// newParticle returns one that was born a fraction early of a tick ago.
func (em *Emitter) newParticle(random *engine.Random, early float32) speck {
	place := em.Shape.pick(random).Mul(em.Area)
	direction := em.Direction + geom.Mul(em.Spread, random.Float32()-0.5)
	if em.Outward && place == (geom.Vec{}) {
		direction += random.Range(0, geom.Turn)
	} else if em.Outward {
		direction += place.Angle()
	}
	p := speck{
		Position: place.Add(em.Offset),
		Velocity: geom.Polar(em.Speed.pick(random, 0), direction),
		Life:     lifeOf(em.Life.pick(random, engine.TickRate)),
		Scale:    em.Scale.pick(random, 1),
		Rotation: em.Rotation.pick(random, 0),
		Spin:     em.Spin.pick(random, 0),
	}
	if !em.Local {
		em.moveToWorld(&p, early)
	}
	p.Position = p.Position.Add(p.Velocity.Scale(early))
	return p
}

// moveToWorld takes a new particle from the entity's coordinates to the world's.
func (em *Emitter) moveToWorld(p *speck, early float32) {
	at := &em.at
	p.Position = p.Position.Mul(at.Scale)
	p.Velocity = p.Velocity.Mul(at.Scale)
	p.Scale = geom.Mul(p.Scale, max(geom.Abs(at.Scale.X), geom.Abs(at.Scale.Y)))
	if at.Rotation != 0 {
		p.Position = p.Position.Rotate(at.Rotation)
		p.Velocity = p.Velocity.Rotate(at.Rotation)
	}
	if !em.Align {
		p.Rotation += at.Rotation
	}
	step := at.Position.Sub(em.before.Position)
	p.Position = p.Position.Add(at.Position).Sub(step.Scale(early))
	p.Velocity = p.Velocity.Add(step.Scale(em.Inherit))
}

func lifeOf(ticks float32) uint16 {
	const longest = 1<<16 - 1
	if ticks >= 1 {
		return uint16(min(geom.Round(ticks), longest))
	}
	return 1
}

// pick returns a point of the shape, for an area of 1 by 1.
func (s Shape) pick(random *engine.Random) geom.Vec {
	first, second := random.Float32(), random.Float32()
	switch s {
	case Disc:
		return geom.Polar(geom.Sqrt(first)/2, geom.Mul(second, geom.Turn))
	case Ring:
		return geom.Polar(0.5, geom.Mul(second, geom.Turn))
	default:
		return geom.V(first-0.5, second-0.5)
	}
}
