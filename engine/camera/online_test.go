package camera_test

import (
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// walkers is a game in which each player walks right while D is held, under a view of their own.
func walkers(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
	e := engine.New(rt, 1)
	walk := e.Actions.Define("walk", engine.Key(input.KeyD))
	heroes := ecs.NewQuery2[geom.Transform, camera.View](e.World)
	e.Add(engine.Tick, "walk", func() {
		for player := range e.Joined().All() {
			e.World.Spawn(geom.At(0, 1000*float32(player)), camera.For(player))
		}
		for _, row := range heroes.All() {
			if at, view := row.Get(); e.InputOf(view.Player).Held(walk) {
				at.Position.X += 4
			}
		}
	})
	camera.Install(e)
	return e, netplay.Install(e, link, netplay.Options{Registry: components.NewRegistry(rt.Assets())}), nil
}

func TestOnlineEachMachineFollowsItsPlayerAndSmoothsTheOthers(t *testing.T) {
	network := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 200 * time.Millisecond})
	host := network.Add(runtime.Config{Width: 100, Height: 60}, walkers)
	network.Run(time.Second)
	guest := network.Add(runtime.Config{Width: 200, Height: 90}, walkers)
	network.Run(3 * time.Second)
	for player, machine := range []*netplaytest.Machine{host, guest} {
		shots := camera.SystemOf(machine.Engine.World).Shots()
		if len(shots) != 1 || shots[0].Camera.Center != geom.V(0, 1000*float32(player)) {
			t.Fatalf("player %d sees %+v", player, shots)
		}
	}

	// The host watches the guest too, whose start it learns of several ticks late.
	cameras := camera.SystemOf(host.Engine.World)
	cameras.Watch = 0b11
	var shown, truth, longestShown, longestTrue float32
	host.Engine.Add(engine.Overlay, "measure", func() {
		shot := cameras.Shots()[1]
		center := ecs.Get[camera.View](host.Engine.World, shot.Entity).Center
		longestShown = max(longestShown, shot.Camera.Center.X-shown)
		longestTrue = max(longestTrue, center.X-truth)
		shown, truth = shot.Camera.Center.X, center.X
	})
	guest.PressKey(input.KeyD)
	network.Run(time.Second)
	if longestTrue < 12 || longestShown > 0.7*longestTrue {
		t.Errorf("a rollback moved the view by %v, and it was seen to move by %v", longestTrue, longestShown)
	}
	network.CheckAgreement()
}

func TestWorldPointerIsInThePlayersOwnView(t *testing.T) {
	rt, device, err := headless.New(runtime.Config{Width: 102, Height: 60})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	e := engine.New(rt, 1)
	e.TicksPerFrame = 1
	cameras := camera.Install(e)
	cameras.Watch = 0b11
	cameras.UseWorldPointer(e)
	e.World.Spawn(geom.At(500, 500), camera.For(0))
	e.World.Spawn(geom.At(-900, 0), camera.For(1))
	e.Frame()
	for _, x := range []float32{10, 90} {
		device.MoveMouse(geom.V(x, 30))
		e.Frame()
		if got, want := e.Input().Pointer, geom.V(475+x, 500); got != want {
			t.Errorf("the pointer is at %v, want %v", got, want)
		}
	}
}
