package motion_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
)

// onTick has the stage do something in its tenth tick.
func onTick(s *stage, do func()) {
	s.rule = func() {
		if s.Ticks() == 10 {
			do()
		}
	}
}

// Each case rises slowly, if at all, and falls only by a jump. A sweep would fall in several frames running.
func TestAJumpIsDrawnAsOne(t *testing.T) {
	loop := tween.Tween{Ticks: 10, Mode: tween.Loop}
	rotation := func(s *stage) float32 { return s.shown.Rotation }
	scale := func(s *stage) float32 { return s.shown.Scale.X }
	child := func(s *stage) {
		s.watched = s.World.Spawn(geom.At(0, 9), hierarchy.At(0, 9), s.look)
		ecs.NewRelation[ecs.ChildOf](s.World).Set(s.watched, s.hero)
	}
	for name, test := range map[string]struct {
		set     func(*stage)
		measure func(*stage) float32
	}{
		"short looping move": {func(s *stage) { s.World.Add(s.hero, tween.Move{Tween: loop, To: geom.V(5, 0)}) }, (*stage).x},
		"looping turn":       {func(s *stage) { s.World.Add(s.hero, tween.Turn{Tween: loop, To: 0.3}) }, rotation},
		"looping scale": {func(s *stage) {
			s.World.Add(s.hero, tween.Scale{Tween: loop, From: geom.V(1, 1), To: geom.V(1.2, 1.2)})
		}, scale},
		"tween that starts elsewhere": {func(s *stage) {
			onTick(s, func() { s.World.Add(s.hero, tween.Move{Tween: tween.Over(50, tween.Linear), From: geom.V(-5, 0)}) })
		}, (*stage).x},
		"tween of no length": {func(s *stage) { s.World.Add(s.hero, tween.Move{Tween: tween.Tween{Delay: 9}, To: geom.V(-5, 0)}) }, (*stage).x},
		"wrapping round": {func(s *stage) {
			s.rule = func() { s.at().Position.X = float32(s.Ticks() * 3 % 30) }
		}, (*stage).x},
		"teleport":    {func(s *stage) { onTick(s, func() { s.at().Position.X -= 16 }) }, (*stage).x},
		"sudden turn": {func(s *stage) { onTick(s, func() { s.at().Rotation -= geom.Turn / 4 }) }, rotation},
		"sudden scale": {func(s *stage) {
			*s.at() = s.at().Scaled(4)
			onTick(s, func() { s.at().Scale = geom.V(1, 1) })
		}, scale},
		"short teleport, told": {func(s *stage) {
			onTick(s, func() {
				s.at().Position.X -= 3
				sprite.Jump(s.World, s.hero)
			})
		}, (*stage).x},
		"respawn": {func(s *stage) {
			onTick(s, func() {
				s.World.Despawn(s.hero)
				s.watched = s.World.Spawn(geom.At(-3, 0), s.look)
			})
		}, (*stage).x},
		"parent's teleport": {func(s *stage) {
			child(s)
			onTick(s, func() { s.at().Position.X -= 30 })
		}, (*stage).x},
		"parent's loop": {func(s *stage) {
			child(s)
			s.World.Add(s.hero, tween.Move{Tween: loop, To: geom.V(5, 0)})
		}, (*stage).x},
		"parent's turn": {func(s *stage) {
			child(s)
			s.World.Add(s.hero, tween.Turn{Tween: loop, To: -0.3})
		}, (*stage).x},
		"camera": {func(s *stage) {
			onTick(s, func() { s.view.Camera.LookAt(geom.V(20, 24)) })
		}, (*stage).cameraX},
		"camera, told": {func(s *stage) {
			onTick(s, func() {
				s.view.Camera.Center.X -= 3
				s.view.Cut()
			})
		}, (*stage).cameraX},
		"camera's target": {func(s *stage) {
			s.view.Camera.Target = s.hero
			s.World.Add(s.hero, tween.Move{Tween: loop, To: geom.V(5, 0)})
		}, (*stage).cameraX},
	} {
		s := newStage(t, 240)
		test.set(s)
		film := s.film(60, func() float32 { return test.measure(s) })[8:]
		falls := 0
		for i := 1; i < len(film); i++ {
			if film[i] < film[i-1]-1e-3 {
				falls++
			}
		}
		if falls != 1 {
			t.Errorf("%s: fell in %d frames, want 1: %v", name, falls, film)
		}
	}
}

func TestMovementIsNotTakenForAJump(t *testing.T) {
	for name, place := range map[string]func(tick float32) float32{
		"fast":         func(tick float32) float32 { return 60 * tick },
		"from rest":    func(tick float32) float32 { return 12 * max(tick-3, 0) },
		"accelerating": func(tick float32) float32 { return 2 * tick * tick },
		"bouncing":     func(tick float32) float32 { return 40 * (6 - geom.Abs(tick-6)) },
	} {
		s := newStage(t, 240)
		s.rule = func() { s.at().Position.X = place(float32(s.Ticks())) }
		for range 50 {
			s.Frame()
			now := float32(s.Ticks())
			if want := geom.Lerp(place(now-1), place(now), s.Alpha()); geom.Abs(s.x()-want) > 0.01 {
				t.Fatalf("%s: in tick %v it is at %v, want %v", name, now, s.x(), want)
			}
		}
	}
}

func TestASpinOfWholeTurnsNeverCuts(t *testing.T) {
	s := newStage(t, 240)
	s.World.Add(s.hero, tween.Turn{Tween: tween.Tween{Ticks: 10, Mode: tween.Loop}, To: geom.Turn})
	film := s.film(100, func() float32 { return s.shown.Rotation })
	for i := 1; i < len(film); i++ {
		if turn := geom.AngleBetween(film[i-1], film[i]); geom.Abs(turn-geom.Turn/40) > 0.01 {
			t.Fatalf("frame %d turned by %v", i, turn)
		}
	}
}

func TestARestoredWorldIsDrawnWhereItIs(t *testing.T) {
	s := newStage(t, 240)
	s.rule = func() { s.at().Position.X++ }
	var saved ecs.Snapshot
	s.World.Snapshot(&saved)
	for s.Ticks() < 5 {
		s.Frame()
	}
	s.World.Restore(&saved)
	if got := s.film(2, s.x); !slices.Equal(got, []float32{0, 0}) {
		t.Errorf("drawn at %v", got)
	}
}
