package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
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

// outcome is the part of a report that must be the same in every release.
type outcome struct {
	ticks               uint64
	stage, score, lives int
	state               string
}

// playStored runs the game, and returns its outcome and what it logged.
func playStored(t *testing.T, args string) (outcome, string) {
	t.Helper()
	var log, out bytes.Buffer
	l := prepareLogging(t, nil, args+" -uncapped -report", &log)
	rt, _ := openLaunch(t, l)
	must(t, play(rt, l, &out))
	r := parseReport(t, out.Bytes())
	return outcome{r.Ticks, r.Stage, r.Score, r.Lives, r.State}, log.String()
}

// The outcomes are those that version 1 reported for the same command lines.
func TestTheRulesAndSavedGamesOfVersion1LeadToTheSameEnd(t *testing.T) {
	for args, want := range map[string]outcome{
		"-demo -seed 3":                                  {37615, 4, 309100, 8, "won"},
		"-demo -load testdata/v1/boss.json":              {37514, 4, 306700, 8, "won"},
		"-demo -load testdata/v1/game.json":              {16854, 4, 190700, 8, "won"},
		"-demo -seed 1 -assets testdata/v1/mod -stage 5": {4155, 5, 17400, 3, "won"},
	} {
		if got, log := playStored(t, args); got != want || log != "" {
			t.Errorf("%s: got %+v, want %+v; it logged %q", args, got, want, log)
		}
	}
}

// The two long replays go through the menus: a game ended and another begun, a continue, giving up, and assists changed in a pause.
func TestAReplayOfVersion1PlaysToTheSameScoreAndSaysThatItIsUnchecked(t *testing.T) {
	for args, want := range map[string]outcome{
		"-replay testdata/v1/game.replay":                             {60, 2, 0, 6, "playing"},
		"-replay testdata/v1/solo.replay":                             {4780, 1, 3700, 2, "playing"},
		"-replay testdata/v1/co-op.replay":                            {5741, 1, 3700, 0, "lost"},
		"-replay testdata/v1/boss.replay -load testdata/v1/boss.json": {7400, 1, 40500, 3, "playing"},
		"-replay testdata/v1/mod.replay -assets testdata/v1/mod":      {1500, 5, 4400, 3, "playing"},
	} {
		got, log := playStored(t, args)
		if got != want || strings.Count(log, "\n") != 1 || !strings.Contains(log, engine.ErrUnverified.Error()) {
			t.Errorf("%s: got %+v, want %+v; it logged %q", args, got, want, log)
		}
	}
}

func TestAReplayOfVersion1KeepsItsAssists(t *testing.T) {
	l := prepareLogging(t, nil, "-uncapped -replay testdata/v1/solo.replay", io.Discard)
	v := visitWith(t, l)
	must(t, v.engine.Run())
	if got := v.game.Session.Crew.Members[0].Assists; got != (rules.Assists{Autofire: true, LessFlash: true}) {
		t.Errorf("got %+v", got)
	}
}

func TestAReplayOfVersion1IsRefusedWithoutItsMod(t *testing.T) {
	path := filepath.Join(t.TempDir(), "replay")
	text, err := os.ReadFile("testdata/v1/solo.replay")
	must(t, err)
	must(t, os.WriteFile(path, bytes.Replace(text, []byte(builtInOfVersion1), []byte("1b50785ecd02c3c2"), 1), 0o600))
	rt, _, l := open(t, "-uncapped -replay "+path)
	if err := play(rt, l, io.Discard); !errors.Is(err, engine.ErrOtherGame) || !strings.Contains(err.Error(), "-assets") {
		t.Errorf("got %v", err)
	}
}

func TestAButtonHeldInASavedGameOfVersion1IsNotPressedAgain(t *testing.T) {
	a, _ := start(t, "-uncapped -load testdata/v1/game.json")
	in := engine.Inputs{Players: a.engine.Actions.Seats()}
	in.Of[1].Set(a.game.Controls.Fire, 1)
	a.engine.StepAll(&in)
	if second := a.engine.InputOf(1); second.Presses != 0 || !second.Held(a.game.Controls.Fire) {
		t.Errorf("the second player's input is %+v", second)
	}
}

func TestBindingsOfVersion1GoToTheirPlayers(t *testing.T) {
	stored, err := os.ReadFile("testdata/v1/controls.json")
	must(t, err)
	for text, want := range map[string][4]string{
		string(stored): {
			"[key:Space key:Z pad:South pad:RightTrigger touch:South]", "[pad:North pad:RightTrigger key2:K key2:Numpad0]",
			"[key:P key:ShiftLeft pad:East pad:LeftTrigger touch:East]", "[key2:Slash key2:NumpadDecimal pad:East pad:LeftTrigger]",
		},
		// These players chose keys that have since become defaults of other actions.
		`{"version": 1, "actions": {"up": ["key:E"], "left 2": ["key:Numpad0"]}}`: {
			"[key:Space key:Z pad:South pad:RightTrigger touch:South]", "[key2:Period pad:South pad:RightTrigger]",
			"[key:X pad:East pad:LeftTrigger touch:East]", "[key2:Slash key2:NumpadDecimal pad:East pad:LeftTrigger]",
		},
	} {
		files := home(t)
		must(t, os.WriteFile(files.DiskNames("controls.json")[0], []byte(text), 0o600))
		v := visit(t, files, "")
		// Storing a change writes the present version, which must mean the same.
		v.profile.ChangeControls(v.engine.Actions, func() { v.game.Controls.DropTakenDefaults(v.engine.Actions) })
		for _, v := range []*visitor{v, visit(t, files, "")} {
			c := v.game.Controls
			got := [4]string{v.bindings(0, c.Fire), v.bindings(1, c.Fire), v.bindings(0, c.Pod), v.bindings(1, c.Pod)}
			if got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}
