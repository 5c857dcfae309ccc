package particle

import (
	"cmp"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// DefaultLimit is the most particles in a pool whose style names no limit.
const DefaultLimit = 1 << 20

// Style is what the particles of one pool share. Every field but Frames can be left out.
type Style struct {
	// Frames are shown one after another over a particle's life, centred on it.
	Frames []runtime.SpriteID
	// The tint moves from Birth to Death over a particle's life.
	Birth, Death runtime.Tint
	// Growth is what is added to the scale of 1 by the end: -1 shrinks to nothing.
	Growth float32
	// Gravity is added to the velocity every tick.
	Gravity geom.Vec
	// Drag is the fraction of the velocity that is lost every tick.
	Drag float32
	// Limit is the most particles alive at once. Emit makes none beyond it. 0 means [DefaultLimit].
	Limit int
}

// Particle is one speck. It goes when Age reaches Life.
type Particle struct {
	Position, Velocity geom.Vec
	Age, Life          uint16
}

// SavedByColumns keeps a saved game small.
func (Particle) SavedByColumns() {}

// Pool holds particles of one style, oldest first. [Install] ticks and draws those that are components:
// with the layer, blend mode and glow of the entity's sprite, or over all sprites if it has none.
type Pool struct {
	Style     Style
	Particles []Particle
}

// Spray describes a burst of particles. Each takes its own random values within the ranges.
type Spray struct {
	Count int
	// The particles leave within Spread/2 of Direction: a Spread of [geom.Turn] is all round.
	Direction, Spread  float32
	MinSpeed, MaxSpeed float32
	MinLife, MaxLife   uint16
	// Radius is the furthest from the source that one starts, along its direction.
	Radius float32
	// Drift is added to every velocity. It is usually the velocity of the source.
	Drift geom.Vec
}

// Random gives numbers from 0 up to but not including 1. For a replay to match, it must be kept in the world.
type Random interface{ Float32() float32 }

// Emit adds a spray of particles at a position.
func (p *Pool) Emit(random Random, at geom.Vec, spray Spray) {
	lives := float32(max(spray.MaxLife, spray.MinLife)-spray.MinLife) + 1
	for range min(spray.Count, cmp.Or(p.Style.Limit, DefaultLimit)-len(p.Particles)) {
		heading := geom.Polar(1, spray.Direction+geom.Mul(spray.Spread, random.Float32()-0.5))
		speed := geom.Lerp(spray.MinSpeed, max(spray.MinSpeed, spray.MaxSpeed), random.Float32())
		p.Particles = append(p.Particles, Particle{
			Position: at.Add(heading.Scale(spray.Radius * random.Float32())),
			Velocity: heading.Scale(speed).Add(spray.Drift),
			Life:     spray.MinLife + uint16(lives*random.Float32()),
		})
	}
}

// Tick moves the particles on by one tick, and drops those whose life is over.
func (p *Pool) Tick() {
	particles := p.Particles
	gravity := p.Style.Gravity
	keep := 1 - p.Style.Drag
	alive := 0
	for i := range particles {
		old := &particles[i]
		if int(old.Age)+1 >= int(old.Life) {
			continue
		}
		velocity := accelerate(old.Velocity, keep, gravity)
		now := &particles[alive]
		now.Position = old.Position.Add(velocity)
		now.Velocity = velocity
		now.Age = old.Age + 1
		now.Life = old.Life
		alive++
	}
	p.Particles = particles[:alive]
}

// accelerate returns a velocity after a tick in which it keeps a fraction of itself, and gains gravity.
func accelerate(velocity geom.Vec, keep float32, gravity geom.Vec) geom.Vec {
	// Left to decay, a velocity becomes a subnormal number, which is very slow to multiply.
	// Adding this and taking it away again keeps it clear of those.
	const flush = 1e-20
	return geom.Vec{
		X: float32(velocity.X*keep) + gravity.X + flush - flush,
		Y: float32(velocity.Y*keep) + gravity.Y + flush - flush,
	}
}
