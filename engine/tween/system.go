package tween

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// System runs a world's tween components. Those of an entity with a
// [hierarchy.Local] change that, and so are relative to its parent. A tween that
// is done sets its end value and is removed.
type System struct {
	world     *ecs.World
	motion    *motion.World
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

func (t track[T]) tick(step func(ecs.Entity, *T, *geom.Transform) (done bool)) {
	for e, row := range t.query.All() {
		tween, at, local := row.Get()
		if local != nil {
			at = &local.Transform
		}
		if step(e, tween, at) {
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
	engine.Provide(w, installCall)
	return &System{
		world: w, motion: motion.Of(w),
		moves: newTrack[Move](w), turns: newTrack[Turn](w), scales: newTrack[Scale](w),
		tints: ecs.NewQuery2[Tint, sprite.Sprite](w), tinted: ecs.NewMap1[Tint](w), lifetimes: ecs.NewQuery1[Lifetime](w),
	}
}

// Tick moves every tween and lifetime on by a tick.
func (s *System) Tick() {
	s.moves.tick(s.move)
	s.turns.tick(s.turn)
	s.scales.tick(s.scale)
	for e, row := range s.tints.All() {
		t, look := row.Get()
		advance(&t.Tween, &look.Tint, t.From, t.To, lerpTint)
		if t.Done() {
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

func (s *System) move(e ecs.Entity, m *Move, at *geom.Transform) (done bool) {
	if m.Relative && m.Delay > 0 {
		m.Tick()
		// One that takes no time ends with its delay.
		if !m.Done() {
			return false
		}
	}
	if m.Relative {
		m.From = m.From.Add(at.Position)
		m.To = m.To.Add(at.Position)
		m.Relative = false
	}
	if advance(&m.Tween, &at.Position, m.From, m.To, geom.Vec.Lerp) {
		s.motion.Jump(e, motion.Whole)
	}
	return m.Done()
}

func (s *System) turn(e ecs.Entity, t *Turn, at *geom.Transform) (done bool) {
	const sameAngle = 1e-3
	started := t.Elapsed > 0
	jumped := advance(&t.Tween, &at.Rotation, t.From, t.To, geom.Lerp)
	// A loop of whole turns starts again where it ends.
	if jumped && (!started || geom.Abs(geom.AngleBetween(t.From, t.To)) > sameAngle) {
		s.motion.Jump(e, motion.Rotation)
	}
	return t.Done()
}

func (s *System) scale(e ecs.Entity, t *Scale, at *geom.Transform) (done bool) {
	if advance(&t.Tween, &at.Scale, t.From, t.To, geom.Vec.Lerp) {
		s.motion.Jump(e, motion.Scale)
	}
	return t.Done()
}

// advance moves a tween on by a tick and sets its value. It reports whether the value
// jumped: to the start of a run from elsewhere, or to the end of a run that takes no time.
func advance[V float32 | geom.Vec | runtime.Tint](t *Tween, value *V, from, to V, lerp func(V, V, float32) V) (jumped bool) {
	jumped = t.Elapsed == 0 && *value != from
	if t.Tick() && t.Mode == Loop {
		jumped = true
	}
	if t.Done() {
		// A Lerp may miss the end by a rounding.
		*value = to
		return jumped || t.Ticks <= 0
	}
	*value = lerp(from, to, t.Value())
	return jumped
}

func lerpTint(from, to runtime.Tint, t float32) runtime.Tint {
	return from.Color().Lerp(to.Color(), t).Tint()
}
