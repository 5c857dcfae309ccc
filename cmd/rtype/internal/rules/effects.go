package rules

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Effect is a flash or an explosion, which harms nothing.
type Effect struct {
	Life, Age int
	// The sound, the shake in pixels and the numbers of particles, all in its first tick.
	Sound                 runtime.SoundID
	Shake                 float32
	Embers, Motes, Shards int
	// Chain is spawned every Gap ticks, somewhere within Radius, and Finale at the end of its life.
	Chain, Finale Prefab
	Gap           int
	Radius        float32
}

const debrisLimit = 512

// Debris is the world resource that holds the particles.
type Debris struct{ Dust, Shards, Embers, Motes particle.Pool }

// Pools returns every pool.
func (d *Debris) Pools() [4]*particle.Pool {
	return [...]*particle.Pool{&d.Dust, &d.Shards, &d.Embers, &d.Motes}
}

func newDebris(manager *assets.Manager) (Debris, error) {
	l := &Loader{Manager: manager}
	pool := func(clip string, frames int, drag float32) particle.Pool {
		style := particle.Style{Drag: drag, Limit: debrisLimit}
		for i := range frames {
			style.Frames = append(style.Frames, Load[assets.Sprite](l, fmt.Sprint("sprites/blasts.json#", clip, i)))
		}
		return particle.Pool{Style: style}
	}
	d := Debris{Dust: pool("streak", 1, 0), Shards: pool("shard", 6, 0.02), Embers: pool("ember", 5, 0.05), Motes: pool("mote", 5, 0.06)}
	d.Shards.Style.Gravity = geom.V(0, 0.035)
	return d, l.Err
}

func (g *Game) effectSystem() func() {
	effects := ecs.NewQuery2[geom.Transform, Effect](g.world)
	return func() {
		random := g.engine.Random()
		for e, row := range effects.All() {
			at, effect := row.Get()
			effect.Age++
			if effect.Age == 1 {
				g.startEffect(effect, at.Position)
			}
			if effect.Gap > 0 && effect.Age%effect.Gap == 0 {
				g.spawn(effect.Chain, at.Position.Add(geom.Polar(effect.Radius*geom.Sqrt(random.Float32()), random.Range(0, geom.Turn))))
			}
			if effect.Age >= effect.Life {
				g.spawn(effect.Finale, at.Position)
				g.world.Despawn(e)
			}
		}
	}
}

func (g *Game) startEffect(effect *Effect, at geom.Vec) {
	g.play(effect.Sound, at)
	g.shake(effect.Shake)
	spray := func(pool *particle.Pool, count int) {
		// A bigger burst throws further.
		pool.Emit(g.engine.Random(), at, particle.Spray{
			Count: count, Spread: geom.Turn, MinSpeed: 0.5, MaxSpeed: geom.Sqrt(float32(count)), MinLife: 16, MaxLife: 44, Radius: 4,
		})
	}
	spray(&g.Debris.Embers, effect.Embers)
	spray(&g.Debris.Motes, effect.Motes)
	spray(&g.Debris.Shards, effect.Shards)
}

// stepDebris moves the particles, and keeps star dust streaming past.
func (g *Game) stepDebris() {
	for _, pool := range g.Debris.Pools() {
		pool.Tick()
		// Taking all the room at once, also after a load or a rewind, keeps explosions from allocating.
		pool.Particles = slices.Grow(pool.Particles, max(debrisLimit-len(pool.Particles), 0))
	}
	if random := g.engine.Random(); random.Chance(0.16) && g.Stage().Map().Properties.Bool("dust", true) {
		g.Debris.Dust.Emit(random, geom.V(g.Field().Max.X+8, random.Range(0, FieldHeight)),
			particle.Spray{Count: 1, Direction: geom.Turn / 2, MinSpeed: 2, MaxSpeed: 5, MinLife: 250})
	}
}

// shake jolts the camera by some pixels. A harder jolt lasts longer.
func (g *Game) shake(pixels float32) { g.Camera.Camera.AddShake(pixels, int(4*pixels)) }
