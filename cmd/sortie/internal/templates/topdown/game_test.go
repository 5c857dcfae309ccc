package main

import (
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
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

func TestMonstersFindTheHeroAndBite(t *testing.T) {
	player, g := start(t)
	g.TicksPerFrame = 30 // most ticks need not be drawn
	player.Until("a bite", 30, func() bool {
		_, _, hero, _, _ := g.heroes.First()
		return hero != nil && hero.Health < 5
	})
}

func TestTheSwordSlaysThem(t *testing.T) {
	player, g := start(t)
	g.TicksPerFrame = 30
	player.PressKey(input.KeySpace)
	player.Until("a monster is slain", 30, func() bool { return g.score.Slain > 0 })
}

// After a change that is meant to show, run: SORTIE_UPDATE=1 go test
func TestPicture(t *testing.T) {
	player, g := start(t)
	player.Tolerance.Fraction = 0.001 // processors round the edges of shadows differently
	g.TicksPerFrame = 120
	player.Step(2)
	player.CheckPicture("testdata/playing.png")
}
