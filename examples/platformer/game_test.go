//go:build headless

package main

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func (g *game) at() *geom.Transform   { return ecs.Get[geom.Transform](g.World, g.camera.Target) }
func (g *game) hero() *Hero           { return ecs.Get[Hero](g.World, g.camera.Target) }
func (g *game) body() *physics.Body   { return ecs.Get[physics.Body](g.World, g.camera.Target) }
func (g *game) mover() *physics.Mover { return ecs.Get[physics.Mover](g.World, g.camera.Target) }

func start(t *testing.T) (*enginetest.Game, *game) {
	t.Helper()
	player := enginetest.New(t, config)
	player.Tolerance.Fraction = 0.0002
	g, err := newGame(player.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	player.RunEngine(g.Engine)
	return player, g
}

// runRight plays a frame by the keyboard: it jumps at walls, gaps and dangers.
func runRight(player *enginetest.Game, g *game) {
	at := g.at().Position
	_, _, danger := g.detector.Cast(collide.Body{Shape: g.body().Shape, From: at, To: at.Add(geom.V(12, 0)), Hits: beetles | thorns})
	gap := !g.level.Terrain().Overlaps(geom.R(at.X+2, at.Y, 1, 200))
	player.PressKey(input.KeyArrowRight)
	if g.mover().OnFloor && (danger || gap || g.level.Terrain().Contains(at.Add(geom.V(14, -7.5)))) {
		player.ReleaseKey(input.KeySpace)
		player.PressKey(input.KeySpace)
	}
}

func TestPlayToTheGoalAndStartAgain(t *testing.T) {
	player, g := start(t)
	player.Until("the flag", 1500, func() bool {
		if g.Ticks() == 292 {
			player.CheckPicture("picture.png")
		}
		runRight(player, g)
		return g.hero().Won > 0
	})
	if g.hero().Falls != 0 || g.hero().Coins < 10 {
		t.Errorf("won with %d falls and %d coins, want none and at least 10", g.hero().Falls, g.hero().Coins)
	}
	played := player.Played()
	slices.Sort(played)
	if !slices.Equal(slices.Compact(played), []string{"bounce.wav", "coin.wav", "goal.wav", "jump.wav"}) {
		t.Errorf("played %q", played)
	}
	player.ReleaseKey(input.KeyArrowRight)
	player.ReleaseKey(input.KeySpace)
	g.TicksPerFrame = respite
	player.Step(1)
	g.TicksPerFrame = 1
	player.CheckPicture("testdata/won.png")

	player.Tap(input.KeySpace)
	if at := g.at().Position; at.X > 100 || g.hero().Coins != 0 || g.hero().Won != 0 {
		t.Errorf("after a restart the hero is at %v: %+v", at, *g.hero())
	}
}

func TestHazardsPutTheHeroBackOnSafeGround(t *testing.T) {
	for name, from := range map[string]geom.Vec{"water": {X: 168, Y: 130}, "beetle": {X: 356, Y: 150}, "thorns": {X: 440, Y: 150}} {
		t.Run(name, func(t *testing.T) {
			player, g := start(t)
			g.at().Position = from
			player.PressKey(input.KeyArrowRight)
			player.Until("an injury", 120, func() bool { return g.hero().Falls == 1 })
			player.ReleaseKey(input.KeyArrowRight)
			player.Step(30)
			if at := g.at().Position; g.hero().Falls != 1 || !g.mover().OnFloor || at.Sub(from).Len() > 50 {
				t.Errorf("the hero is at %v: %+v", at, *g.hero())
			}
		})
	}
}

func TestLandingOnABeetleSquashesIt(t *testing.T) {
	player, g := start(t)
	before := g.beetles.Count()
	g.at().Position = geom.V(404, 125)
	player.Until("a bounce", 30, func() bool { return g.body().Velocity.Y < 0 })
	if g.beetles.Count() != before-1 || g.hero().Falls != 0 {
		t.Errorf("%d of %d beetles are left, after %d falls", g.beetles.Count(), before, g.hero().Falls)
	}
}

func TestHoldingJumpGoesHigher(t *testing.T) {
	height := func(held int) float32 {
		player, g := start(t)
		player.Step(2)
		ground := g.at().Position.Y
		player.Hold(held, input.KeySpace)
		player.Until("the top", 30, func() bool { return g.body().Velocity.Y >= 0 })
		return ground - g.at().Position.Y
	}
	if tap, hold := height(1), height(18); tap < 8 || tap > 16 || hold < 48 {
		t.Errorf("a tap rises %v pixels and a hold %v, want under a cell and over three", tap, hold)
	}
}

func TestTheHeroWalksOverTheHillAndRidesTheLift(t *testing.T) {
	player, g := start(t)
	player.SyncTest(g.Engine)
	g.at().Position = geom.V(530, 152)
	player.Step(2)
	player.PressKey(input.KeyArrowRight)
	player.Until("the far side", 90, func() bool {
		if !g.mover().OnFloor {
			t.Fatalf("the hero left the ground at %v", g.at().Position)
		}
		return g.at().Position.X > 670
	})
	player.ReleaseKey(input.KeyArrowRight)

	_, lift, _ := ecs.NewQuery2[geom.Transform, physics.Body](g.World, ecs.Without[Hero]()).First()
	g.at().Position, g.body().Velocity = lift.Position.Add(geom.V(0, -20)), geom.Vec{}
	player.Step(10)
	from, offset := lift.Position, g.at().Position.Sub(lift.Position)
	player.Step(40)
	if now := g.at().Position.Sub(lift.Position); now.Sub(offset).Len() > 0.1 || lift.Position.Sub(from).Len() < 10 {
		t.Errorf("the lift went from %v to %v, and the hero from %v to %v beside it", from, lift.Position, offset, now)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	player, _ := start(t)
	player.Step(60)
	if allocations := testing.AllocsPerRun(30, func() { player.Step(1) }); allocations != 0 {
		t.Errorf("%v allocations in a frame", allocations)
	}
}
