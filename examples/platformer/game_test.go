//go:build headless

package main

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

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
	at := *g.position(g.hero.Entity)
	_, _, danger := g.detector.Cast(collide.Body{Shape: heroShape, From: at, To: at.Add(geom.V(12, 0)), Hits: beetles | thorns})
	gap := !g.terrain.Overlaps(geom.R(at.X+2, at.Y, 1, 200))
	player.PressKey(input.KeyArrowRight)
	if g.hero.Footing == grace && (danger || gap || g.terrain.SolidAt(at.Add(geom.V(14, 0)))) {
		player.ReleaseKey(input.KeySpace)
		player.PressKey(input.KeySpace)
	}
}

func TestPlayToTheGoalAndStartAgain(t *testing.T) {
	player, g := start(t)
	player.Until("the flag", 1500, func() bool {
		if g.Ticks() == 104 {
			player.CheckPicture("picture.png")
		}
		runRight(player, g)
		return g.hero.Won > 0
	})
	if g.hero.Falls != 0 || g.hero.Coins < 10 {
		t.Errorf("won with %d falls and %d coins, want none and at least 10", g.hero.Falls, g.hero.Coins)
	}
	played := player.Played()
	if slices.Sort(played); !slices.Equal(slices.Compact(played), []string{"bounce.wav", "coin.wav", "goal.wav", "jump.wav"}) {
		t.Errorf("played %q", played)
	}
	player.ReleaseKey(input.KeyArrowRight)
	player.ReleaseKey(input.KeySpace)
	g.TicksPerFrame = respite
	player.Step(1)
	g.TicksPerFrame = 1
	player.CheckPicture("testdata/won.png")

	player.Tap(input.KeySpace)
	if at := *g.position(g.hero.Entity); at.X > 100 || g.hero.Coins != 0 || g.hero.Won != 0 {
		t.Errorf("after a restart the hero is at %v: %+v", at, *g.hero)
	}
}

func TestHazardsPutTheHeroBackOnSafeGround(t *testing.T) {
	for name, from := range map[string]geom.Vec{"water": {X: 168, Y: 130}, "beetle": {X: 356, Y: 150}, "thorns": {X: 440, Y: 150}} {
		t.Run(name, func(t *testing.T) {
			player, g := start(t)
			*g.position(g.hero.Entity) = from
			player.PressKey(input.KeyArrowRight)
			player.Until("an injury", 120, func() bool { return g.hero.Falls == 1 })
			player.ReleaseKey(input.KeyArrowRight)
			player.Step(30)
			if at := *g.position(g.hero.Entity); g.hero.Falls != 1 || g.hero.Footing != grace || at.Sub(from).Len() > 50 {
				t.Errorf("the hero is at %v: %+v", at, *g.hero)
			}
		})
	}
}

func TestLandingOnABeetleSquashesIt(t *testing.T) {
	player, g := start(t)
	before := g.beetles.Count()
	*g.position(g.hero.Entity) = geom.V(404, 125)
	player.Until("a bounce", 30, func() bool { return g.hero.Velocity.Y < 0 })
	if g.beetles.Count() != before-1 || g.hero.Falls != 0 {
		t.Errorf("%d of %d beetles are left, after %d falls", g.beetles.Count(), before, g.hero.Falls)
	}
}

func TestHoldingJumpGoesHigher(t *testing.T) {
	height := func(held int) float32 {
		player, g := start(t)
		player.Step(2)
		ground := g.position(g.hero.Entity).Y
		player.Hold(held, input.KeySpace)
		player.Until("the top", 30, func() bool { return g.hero.Velocity.Y >= 0 })
		return ground - g.position(g.hero.Entity).Y
	}
	if tap, hold := height(1), height(18); tap < 8 || tap > 16 || hold < 48 {
		t.Errorf("a tap rises %v pixels and a hold %v, want under a cell and over three", tap, hold)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	player, _ := start(t)
	player.Step(60)
	if allocations := testing.AllocsPerRun(30, func() { player.Step(1) }); allocations != 0 {
		t.Errorf("%v allocations in a frame", allocations)
	}
}
