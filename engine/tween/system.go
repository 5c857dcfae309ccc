package tween

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Move is the component that takes an entity from one position to another.
type Move struct {
	Tween
	From, To geom.Vec
	// Relative measures From and To from where the entity is. The first tick
	// adds that position to them, and clears it.
	Relative bool
}

// Turn is the component that changes an entity's rotation, by as many turns as lie between.
type Turn struct {
	Tween
	From, To float32
}

// Scale is the component that changes an entity's scale.
type Scale struct {
	Tween
	From, To geom.Vec
}

// Tint is the component that changes the tint of an entity's sprite.
type Tint struct {
	Tween
	From, To runtime.Tint
}

// Lifetime is the component that despawns an entity.
type Lifetime struct {
	// Ticks is how many are left.
	Ticks int32 `obj:",min=0"`
}

// System runs a world's tween components. Those of an entity with a
// [hierarchy.Local] change that, and so are relative to its parent. A tween that
// is done sets its end value and is removed.
type System struct {
	world     *ecs.World
	moves     track[Move]
	turns     track[Turn]
	scales    track[Scale]
	tints     *ecs.Query2[Tint, sprite.Sprite]
	tinted    *ecs.Map1[Tint]
	lifetimes *ecs.Query1[Lifetime]
}

// track is the entities that have one kind of tween of their transform.
type track[T Move | Turn | Scale] struct {
	query      *ecs.Query3[T, geom.Transform, hierarchy.Local]
	components *ecs.Map1[T]
}

func newTrack[T Move | Turn | Scale](w *ecs.World) track[T] {
	return track[T]{ecs.NewQuery3[T, geom.Transform, hierarchy.Local](w, ecs.Optional[hierarchy.Local]()), ecs.NewMap1[T](w)}
}

func (t track[T]) tick(step func(*T, *geom.Transform) (done bool)) {
	for e, row := range t.query.All() {
		tween, at, local := row.Get()
		if local != nil {
			at = &local.Transform
		}
		if step(tween, at) {
			t.components.Remove(e)
		}
	}
}

// Install adds a system called "tween" to e's Tick phase. Call it before [hierarchy.Install].
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World)
	e.Add(engine.Tick, "tween", s.Tick)
	return s
}

// NewSystem returns a system for a game that calls Tick itself.
func NewSystem(w *ecs.World) *System {
	return &System{
		world: w, moves: newTrack[Move](w), turns: newTrack[Turn](w), scales: newTrack[Scale](w),
		tints: ecs.NewQuery2[Tint, sprite.Sprite](w), tinted: ecs.NewMap1[Tint](w), lifetimes: ecs.NewQuery1[Lifetime](w),
	}
}

// Tick moves every tween and lifetime on by a tick.
func (s *System) Tick() {
	s.moves.tick(func(m *Move, at *geom.Transform) bool {
		if m.Relative {
			m.From, m.To, m.Relative = m.From.Add(at.Position), m.To.Add(at.Position), false
		}
		return advance(&m.Tween, &at.Position, m.From, m.To, geom.Vec.Lerp)
	})
	s.turns.tick(func(t *Turn, at *geom.Transform) bool {
		return advance(&t.Tween, &at.Rotation, t.From, t.To, geom.Lerp)
	})
	s.scales.tick(func(t *Scale, at *geom.Transform) bool {
		return advance(&t.Tween, &at.Scale, t.From, t.To, geom.Vec.Lerp)
	})
	for e, row := range s.tints.All() {
		if t, look := row.Get(); advance(&t.Tween, &look.Tint, t.From, t.To, lerpTint) {
			s.tinted.Remove(e)
		}
	}
	for e, row := range s.lifetimes.All() {
		if life := row.Get(); life.Ticks > 1 {
			life.Ticks--
		} else {
			s.world.Despawn(e)
		}
	}
}

// advance ends on to exactly, which a Lerp may miss by a rounding.
func advance[V float32 | geom.Vec | runtime.Tint](t *Tween, value *V, from, to V, lerp func(V, V, float32) V) (done bool) {
	if t.Tick(); t.Done() {
		*value = to
		return true
	}
	*value = lerp(from, to, t.Value())
	return false
}

func lerpTint(from, to runtime.Tint, t float32) runtime.Tint {
	return from.Color().Lerp(to.Color(), t).Tint()
}
