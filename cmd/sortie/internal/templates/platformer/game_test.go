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

func TestTheFlagCanBeReached(t *testing.T) {
	player, g := start(t)
	player.PressKey(input.KeyArrowRight)
	player.Until("the flag", 600, func() bool {
		_, at, hero, _, mover := g.heroes.First()
		atGap := !g.level.Terrain().Overlaps(geom.R(at.Position.X+2, at.Position.Y, 1, height))
		if mover.OnFloor && (mover.OnWall || atGap) {
			player.ReleaseKey(input.KeySpace)
			player.PressKey(input.KeySpace)
		}
		return hero.Won > 0
	})
	if _, _, hero, _, _ := g.heroes.First(); hero.Coins == 0 {
		t.Error("the hero has no coin")
	}
}

func TestAFallStartsTheLevelAgain(t *testing.T) {
	player, g := start(t)
	_, at, _, _, _ := g.heroes.First()
	home := at.Position
	at.Position = geom.V(232, 150) // over the water
	player.Step(60)
	if _, at, _, _, _ := g.heroes.First(); at.Position.Sub(home).Len() > 1 || !slices.Contains(player.Played(), "hurt.wav") {
		t.Errorf("the hero is at %v, and began at %v", at.Position, home)
	}
}

// After a change that is meant to show, run: SORTIE_UPDATE=1 go test
func TestPicture(t *testing.T) {
	player, _ := start(t)
	player.Step(10)
	player.CheckPicture("testdata/playing.png")
}
