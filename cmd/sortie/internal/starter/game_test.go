package main

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// start runs the game with no display. Time passes only when the test says so.
func start(t *testing.T) (*enginetest.Game, *game) {
	t.Helper()
	player := enginetest.New(t, config)
	g, err := newGame(player.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	// Each tick runs twice, and the test fails if the two differ.
	player.SyncTest(g.Engine)
	player.RunEngine(g.Engine)
	return player, g
}

func TestKeysSteerTheShip(t *testing.T) {
	player, g := start(t)
	want := g.shipAt().Add(geom.V(10*shipSpeed, 0))
	player.Hold(10, input.KeyArrowRight)
	if got := *g.shipAt(); got != want {
		t.Errorf("the ship is at %v, want %v", got, want)
	}
}

func TestAFingerSteersTheShip(t *testing.T) {
	player, g := start(t)
	player.Step(1)
	want := g.shipAt().Add(geom.V(10*shipSpeed, 0))
	player.PressTouch(0, geom.V(100, 400)) // in the window's pixels
	player.MoveTouch(0, geom.V(200, 400))
	player.Step(10)
	if got := *g.shipAt(); got != want {
		t.Errorf("the ship is at %v, want %v", got, want)
	}
}

func TestCatchingAStarScoresAndChimes(t *testing.T) {
	player, g := start(t)
	g.World.Spawn(geom.AtPoint(g.shipAt().Sub(geom.V(0, 30))), Star{Speed: 1})
	player.Until("a catch", 60, func() bool { return g.state.Score == 1 })
	if played := player.Played(); !slices.Equal(played, []string{"chime.wav"}) {
		t.Errorf("played %q, want the chime", played)
	}
}

// After a change that is meant to show, run: SORTIE_UPDATE=1 go test
func TestPicture(t *testing.T) {
	player, _ := start(t)
	player.Step(200)
	player.CheckPicture("testdata/playing.png")
}
