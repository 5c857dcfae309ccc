//go:build headless

package main

import (
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func start(t *testing.T) (*enginetest.Game, *playground) {
	t.Helper()
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	p, err := newPlayground(g.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	g.RunEngine(p.Engine)
	return g, p
}

func (p *playground) placeAt(t *testing.T, point geom.Vec) *geom.Transform {
	t.Helper()
	found := p.physics.Overlapping(nil, physics.Probe{From: point})
	if len(found) == 0 {
		t.Fatalf("nothing is at %v", point)
	}
	return ecs.Get[geom.Transform](p.World, found[0].Entity)
}

func TestTheCarDrivesOntoTheBridgeAndTheMouseLiftsTheRagdoll(t *testing.T) {
	g, p := start(t)
	g.SyncTest(p.Engine)
	g.Step(1)
	car, head := p.placeAt(t, geom.V(90, groundLevel-35)), p.placeAt(t, geom.V(450, 182))
	g.MoveMouse(head.Position)
	g.PressMouse(input.MouseLeft)
	g.Step(1)
	g.MoveMouse(geom.V(500, 220))
	g.PressKey(input.KeyArrowRight)
	p.TicksPerFrame = 10
	g.Until("the car on the bridge", 30, func() bool { return car.Position.X > 380 })
	if head.Position.Sub(geom.V(500, 220)).Len() > 25 || car.Position.Y > groundLevel+20 {
		t.Errorf("the head is at %v, and the car at %v", head.Position, car.Position)
	}
	g.CheckPicture("picture.png")
}

func TestTheTimelineUndoesABlast(t *testing.T) {
	g, p := start(t)
	p.TicksPerFrame = 30
	g.Step(2)
	top, before, tick := p.placeAt(t, geom.V(640, groundLevel-310)), p.World.Checksum(), p.Ticks()
	g.MoveMouse(geom.V(665, groundLevel-20))
	g.PressMouse(input.MouseRight)
	g.Step(4)
	if top.Position.Y < groundLevel-200 {
		t.Fatalf("the tower still stands: its top is at %v", top.Position)
	}
	g.Tap(input.KeyF1)
	p.TicksPerFrame = 0
	g.Tap(input.KeyF5)
	for i := 0; i < 400 && p.Ticks() > tick; i++ {
		g.Tap(input.KeyF6)
	}
	if p.World.Checksum() != before {
		t.Errorf("at tick %d the world is not as it was at tick %d", p.Ticks(), tick)
	}
}
