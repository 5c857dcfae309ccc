package sequence

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/spelling"
)

// selfName is the actor that is the runner's own entity.
const selfName = "self"

// actor returns the entity that a name stands for, and whether the name is known. The entity may have died.
func (s *System) actor(self ecs.Entity, r *Runner, name string) (ecs.Entity, bool) {
	if e, ok := r.Cast[name]; ok {
		return e, true
	}
	if name == selfName {
		return self, true
	}
	if t := ecs.Get[Trigger](s.engine.World, self); t != nil && name == visitorName {
		return t.Visitor, true
	}
	for e, row := range s.labelled.All() {
		if string(*row.Get()) == name {
			return e, true
		}
	}
	return ecs.Entity{}, false
}

// componentOf returns an actor's component T, or nil. It warns unless the actor is one of the cast that has died.
func componentOf[T any](s *System, due *dueRunner, r *Runner, current *step, name, componentName string) (ecs.Entity, *T) {
	w := s.engine.World
	e, known := s.actor(due.entity, r, name)
	component := ecs.Get[T](w, e)
	switch {
	case !known && s.isNew(current):
		names := append(slices.Sorted(maps.Keys(r.Cast)), selfName)
		for _, row := range s.labelled.All() {
			names = append(names, string(*row.Get()))
		}
		s.manager.Warn(due.script.errorAt(current.offset, "no actor %q in the runner's Cast or the scene%s", name, spelling.Hint(name, names)))
	case component == nil && w.Alive(e) && s.isNew(current):
		s.manager.Warn(due.script.errorAt(current.offset, "the actor %q has no %s", name, componentName))
	}
	return e, component
}

// move gives an actor a tween. It may leave r invalid.
func (s *System) move(due *dueRunner, r *Runner, current *step) {
	w, m := s.engine.World, current.move
	r.Length = 0
	actor, at := componentOf[geom.Transform](s, due, r, current, current.actor, "Transform")
	if at == nil {
		return
	}
	from := at.Position
	if local := ecs.Get[hierarchy.Local](w, actor); local != nil {
		from = local.Position
	}
	to := m.to
	switch {
	case m.relative:
		to = to.Add(from)
	case m.toActor != "":
		_, mark := componentOf[geom.Transform](s, due, r, current, m.toActor, "Transform")
		if mark == nil {
			return
		}
		// The tween of a child is relative to its parent, and the mark is in the world.
		to = to.Add(mark.Position).Add(from.Sub(at.Position))
	}
	r.Length = current.ticks
	if ticks := math.Ceil(float64(to.Sub(from).Len() / m.speed)); m.speed > 0 && ticks > 0 {
		r.Length = int32(min(ticks, math.MaxInt32))
	}
	ecs.Add(w, actor, tween.Move{Tween: tween.Over(int(r.Length), m.ease), From: from, To: to})
}

// play starts an animation. One that is waited for plays once, from its beginning.
// A state machine would undo that, so an actor that has one is put in the state of that name.
func (s *System) play(due *dueRunner, r *Runner, current *step) {
	actor, _ := s.actor(due.entity, r, current.actor)
	if animator := ecs.Get[anim.Animator](s.engine.World, actor); animator != nil {
		animator.State = current.name
		return
	}
	_, player := componentOf[anim.Player](s, due, r, current, current.actor, "Animation")
	if player == nil {
		return
	}
	if current.waits || player.Done {
		player.Restart()
	}
	player.Play(current.name)
	player.Once = current.waits
	player.Paused = false
}

// hasPlayed reports whether the animation that a runner waits for has ended, or been replaced.
func (s *System) hasPlayed(self ecs.Entity, r *Runner, current *step) bool {
	actor, _ := s.actor(self, r, current.actor)
	player := ecs.Get[anim.Player](s.engine.World, actor)
	if player == nil {
		return true
	}
	if animator := ecs.Get[anim.Animator](s.engine.World, actor); animator != nil {
		return player.Done || animator.State != current.name
	}
	if !player.Done && player.Tag == current.name {
		return false
	}
	// Once would keep whatever the game plays next from looping.
	player.Once = false
	return true
}

// playMusic changes the music. A looping track that is playing already goes on.
func (s *System) playMusic(current *step) {
	rt := s.engine.Runtime
	fade := time.Duration(current.ticks) * time.Second / engine.TickRate
	switch {
	case current.music == 0:
		rt.FadeOutMusic(fade)
	case current.music != rt.CurrentMusic() || !current.loop:
		rt.CrossFadeMusic(current.music, current.loop, fade)
	}
}
