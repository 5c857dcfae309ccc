package camera_test

import (
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/geom"
)

func TestViewsMergeWhileTheirPlayersAreNear(t *testing.T) {
	g := newSplitGame(t, 200, 100, 2)
	g.Remove(engine.Tick, "walk")
	g.cameras.Merge = true
	for _, step := range []struct {
		second geom.Vec
		shots  int
	}{
		{geom.V(100, 500), 1},
		{geom.V(150, 500), 1},
		{geom.V(170, 500), 2},
		{geom.V(150, 500), 2}, // It parted at this distance only on the way out.
		{geom.V(100, 520), 1},
		{geom.V(0, 590), 2},
	} {
		ecs.Get[geom.Transform](g.World, g.heroes[1]).Position = step.second
		g.Frame()
		g.Draw()
		shots := g.cameras.Shots()
		if len(shots) != step.shots {
			t.Fatalf("with the second at %v there are %d shots", step.second, len(shots))
		}
		middle := step.second.Lerp(geom.V(0, 500), 0.5)
		if shot := shots[0]; len(shots) == 1 && (shot.Camera.Center != middle || shot.Player != -1 || shot.Pane != geom.R(0, 0, 200, 100)) {
			t.Errorf("with the second at %v the shot is %+v", step.second, shot)
		}
	}
	ecs.Get[geom.Transform](g.World, g.heroes[1]).Position = geom.V(10, 500)
	if n := testing.AllocsPerRun(10, g.Frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestAJoltShakesTheCamerasNearItOnce(t *testing.T) {
	g := newSplitGame(t, 200, 100, 3)
	g.Remove(engine.Tick, "walk")
	blast := g.World.Spawn(geom.At(0, 500), camera.Jolt{Pixels: 8, Ticks: 10, Reach: 2000})
	g.Step(engine.Input{})
	for player, want := range []float32{8, 4, 0} {
		if got := g.view(player).Shake.Reach(); got != want {
			t.Errorf("view %d shakes by %v, want %v", player, got, want)
		}
	}
	if ecs.Has[camera.Jolt](g.World, blast) || g.cameras.Camera.Shake.Reach() == 0 {
		t.Error("the jolt has stayed, or has missed the world's camera")
	}
}
