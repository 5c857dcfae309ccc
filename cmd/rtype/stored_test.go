package main

import (
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// The files in testdata are as a release wrote them. Never write them again: if one
// stops opening, so do the players', and what was renamed needs a migration.

func TestASavedGameOfVersion1GoesOn(t *testing.T) {
	// It has every component of the game. A warning, as of one that is no longer known, fails the test.
	a, _ := start(t, "-uncapped -load testdata/v1/game.json")
	s, w := a.game.Session, a.engine.World
	arms := rules.Arms{Laser: rules.CrawlerLaser, Pod: 3, Missiles: 2, Guards: 2}
	if s.Setup != (rules.Setup{Players: 2, Difficulty: rules.Hard, Stage: 3}) || s.Phase != rules.Playing || s.Pilots[1].Score != 4250 || s.Pilots[1].Arms != arms {
		t.Errorf("the session is %+v", s)
	}
	ship, _ := a.game.Ship(1)
	if _, boss := ecs.NewQuery1[rules.Boss](w).First(); boss == nil || boss.Name != "The Urchin" || ship == nil || !ecs.Has[rules.Pod](w, ship.Companion) {
		t.Fatalf("the boss is %+v, and the second ship %+v", boss, ship)
	}
	from := s.Scroll
	for range 60 {
		a.engine.StepPlayer()
	}
	a.view.Picture()
	if s.Scroll <= from || a.engine.Ticks() != 13+60 || a.engine.Stopped() {
		t.Errorf("at tick %d the session is %+v", a.engine.Ticks(), s)
	}
}

// A replay repeats exactly only with the data that it was made with. What has to last is
// that the file opens, and that its inputs mean what they meant.
func TestAReplayOfVersion1KeepsItsMeaning(t *testing.T) {
	opts := options{replay: "testdata/v1/game.replay"}
	replay, err := opts.adoptReplay()
	must(t, err)
	if opts.seed != 7 || opts.demo || opts.stage != 0 {
		t.Fatalf("it began with %+v", opts)
	}
	a, _ := start(t, "-uncapped -seed 7")
	must(t, a.engine.Play(replay, replay.Game))
	a.engine.Remove(engine.AfterTick, "play") // which compares checksums, and any tuning changes those
	for _, end := replay.Ticks(); a.engine.Ticks() < end; {
		a.engine.StepPlayer()
	}
	one, right := a.game.Ship(0)
	two, above := a.game.Ship(1)
	if setup := a.game.Session.Setup; setup != (rules.Setup{Players: 2, Difficulty: rules.Hard, Stage: 2}) || one == nil || two == nil {
		t.Fatalf("the session is %+v", a.game.Session)
	}
	if right.X <= above.X || above.Y-right.Y >= 48 || one.Charge == 0 || two.Charge != 0 {
		t.Errorf("want 1P gone right and charging, and 2P gone up; got %v with %d, and %v with %d", right, one.Charge, above, two.Charge)
	}
}
