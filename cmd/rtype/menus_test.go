package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

const (
	up, down, left, right = input.PadUp, input.PadDown, input.PadLeft, input.PadRight
	accept, back          = input.PadSouth, input.PadEast
)

func TestPressingFireAFewTimesFlies(t *testing.T) {
	files := home(t)
	for i, key := range []input.Key{input.KeyEnter, input.KeySpace, input.KeyZ, input.KeyPeriod} {
		v := visit(t, files, "")
		v.keys(key)
		v.reach("difficulty")
		v.keys(key)
		if i == 0 {
			v.reach("briefing")
			v.keys(key)
		}
		v.reach("flight")
		if ship, _ := v.game.Ship(0); ship == nil || v.game.Session.Setup != (rules.Setup{Players: 1, Stage: 1}) {
			t.Errorf("%v: the session is %+v", key, v.game.Session)
		}
	}
}

func TestAGamepadAloneGoesFromTheTitleToTheHighScores(t *testing.T) {
	files := home(t)
	v := visit(t, files, "")
	s := v.game.Session
	v.buttons(down, accept)
	v.reach("difficulty")
	v.buttons(right, input.PadStart)
	v.reach("briefing")
	v.buttons(accept)
	v.reach("flight")
	if s.Players != 2 || s.Difficulty != rules.Hard {
		t.Fatalf("started %+v", s.Setup)
	}

	v.buttons(input.PadStart)
	paused := v.engine.World.Checksum()
	v.buttons(down, up)
	if v.menus.Page() != "pause" || v.engine.World.Checksum() != paused {
		t.Fatal("the game went on after Start")
	}
	v.buttons(input.PadStart)
	v.reach("flight")

	v.endWith(rules.Continue)
	v.buttons(accept, accept)
	if s.Phase != rules.Continue {
		t.Fatal("a last burst of fire spent a continue")
	}
	v.ticks(60)
	v.buttons(accept)
	v.reach("flight")
	v.endWith(rules.Continue, 500, 9000)
	v.ticks(60)
	v.buttons(down, accept)
	v.reach("game over")
	v.ticks(rules.OutcomeTicks)
	v.buttons(accept)
	v.reach("initials")
	v.buttons(accept, back, right, accept, down, accept, accept, accept)
	v.ticks(30)
	v.frames(1)
	v.buttons(accept, accept, accept, accept)
	v.reach("scores")
	v.buttons(back)
	v.reach("title")
	want := []profile.Entry{{Initials: "BLL", Score: 9000, Stage: 1}, {Initials: "AAA", Score: 500, Stage: 1}}
	if got := profile.Open(files).Scores.Hard; !slices.Equal(got, want) || s.Phase != rules.Title || s.Continues != 0 {
		t.Errorf("saved %v, want %v", got, want)
	}
	v.buttons(down, down, down, down, down, down, accept)
	if v.engine.Runtime.IsWindowOpen() {
		t.Error("Quit did not")
	}
}

func TestAWinLeadsThroughTheCreditsToTypedInitials(t *testing.T) {
	files := home(t)
	v := visit(t, files, "-stage 1")
	v.endWith(rules.Won, 70000)
	v.keys(input.KeySpace, input.KeySpace)
	if v.menus.Page() != "ending" {
		t.Fatalf("the page is %s", v.menus.Page())
	}
	v.ticks(300)
	v.keys(input.KeyEnter)
	v.reach("end credits")
	v.ticks(60)
	v.keys(input.KeyEnter)
	v.reach("initials")
	for _, key := range []input.Key{input.KeyW, input.KeyZ, input.KeyS, input.KeyD} {
		v.device.Type(strings.ToLower(key.String()))
		v.keys(key)
	}
	v.keys(input.KeyBackspace, input.KeyEnter)
	v.reach("scores")
	if got := profile.Open(files).Scores.Normal; !slices.Equal(got, []profile.Entry{{Initials: "WZ", Score: 70000, Stage: 1, Won: true}}) {
		t.Errorf("saved %v", got)
	}
}

func TestClosingTheWindowKeepsTheScoreUnlessTheRunIsNotThePlayers(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "game")
	run(t, "-demo -uncapped -ticks 5 -save "+saved, time.Millisecond)
	for args, want := range map[string]int{
		"-stage 1": 1, "-demo": 0, "-load " + saved: 0, "-stage 1 -report": 0, "-stage 1 -screenshot x.png": 0, "-stage 1 -assets " + t.TempDir(): 0,
	} {
		files := home(t)
		v := visit(t, files, args)
		v.endWith(rules.Lost, 4200)
		v.frames(1)
		v.menus.Close()
		if len(profile.Open(files).Scores.Normal) != want {
			t.Errorf("%s: want %d scores", args, want)
		}
	}
}

func TestLosingTheFocusOrAGamepadPauses(t *testing.T) {
	v := visit(t, nil, "-stage 1")
	v.device.SetFocused(false)
	v.frames(1)
	if !v.engine.Paused {
		t.Fatal("not paused without the focus")
	}
	v.device.SetFocused(true)
	v.frames(1)
	v.keys(input.KeyEscape)
	if v.engine.Paused {
		t.Fatal("still paused")
	}
	v.device.SetPads()
	v.frames(1)
	if !v.engine.Paused {
		t.Error("not paused without the gamepad")
	}
}

func TestTheTitleGivesWayToADemoThatScoresNothing(t *testing.T) {
	files := home(t)
	v := visit(t, files, "-seed 1")
	v.ticks(2400)
	if v.menus.Page() != "attract" || v.game.Session.Score() == 0 {
		t.Fatalf("on the page %s, the session is %+v", v.menus.Page(), v.game.Session)
	}
	v.keys(input.KeyK)
	v.reach("title")
	v.menus.Close()
	if v.game.Session.Phase != rules.Title || files.Contains("scores.json") {
		t.Errorf("the session is %+v", v.game.Session)
	}
}

// Turning the assists off takes the tick in which the demo would have started.
func TestTheDemoFliesWithoutThePlayersAssists(t *testing.T) {
	v := visit(t, veteran(t), "-seed 1")
	v.ticks(1300)
	if v.menus.Page() != "attract" || v.game.Session.Crew.Members[0].Autofire {
		t.Fatalf("on the page %s, the session is %+v", v.menus.Page(), v.game.Session)
	}
	v.device.TapKey(input.KeyK)
	for range 40 {
		v.frames(1)
		if v.menus.Page() == "flight" {
			t.Fatal("the demo became the player's game")
		}
	}
	if s := v.game.Session; v.menus.Page() != "title" || s.Phase != rules.Title || !s.Crew.Members[0].Autofire {
		t.Errorf("on the page %s, the session is %+v", v.menus.Page(), s)
	}
}

func TestTheMouseChoosesOnlyOnceItMoves(t *testing.T) {
	v := visit(t, nil, "")
	overOptions := geom.V(240, 202)
	v.device.MoveMouse(overOptions)
	v.frames(2)
	v.keys(input.KeyEnter)
	v.reach("difficulty")
	v.keys(input.KeyEscape)
	v.reach("title")
	v.device.PressMouse(input.MouseLeft)
	v.frames(1)
	v.device.ReleaseMouse(input.MouseLeft)
	v.reach("options")
}

func TestTheMenusAreHeard(t *testing.T) {
	v := visit(t, nil, "")
	v.engine.Runtime.SetMusicVolume(0)
	v.device.RecordSound()
	loudest := func(key input.Key) float32 {
		v.keys(input.KeyK, input.KeyK)
		v.device.TakeSound()
		v.keys(key)
		return slices.Max(v.device.TakeSound())
	}
	if quiet, move, choose := loudest(input.KeyK), loudest(input.KeyS), loudest(input.KeyEnter); quiet > 0.001 || move < 0.05 || choose < 0.1 {
		t.Errorf("the levels are %v, %v and %v", quiet, move, choose)
	}
}

func TestAReplayHoldsTheMenusAndTheAssists(t *testing.T) {
	path := filepath.Join(t.TempDir(), "menus.replay")
	v := visit(t, veteran(t), "-record "+path)
	v.buttons(down, accept)
	v.reach("difficulty")
	v.buttons(left, accept)
	v.reach("flight")
	v.setPad(driver.Pad{ID: 1, Buttons: [input.PadButtonCount]bool{accept: true}}, 20)
	v.buttons(input.PadStart, up, accept, down, accept)
	v.reach("title")
	v.buttons(accept)
	v.reach("difficulty")
	v.buttons(accept)
	v.reach("flight")
	must(t, v.recording.Save(vfs.Disk{}, path))
	if got, want := run(t, "-uncapped -replay "+path, time.Millisecond), v.report(); got != want || got.Lives != 10 {
		t.Errorf("played back %+v, want %+v", got, want)
	}
}

func TestAMenuAtRestAllocatesNothing(t *testing.T) {
	v := visit(t, veteran(t), "")
	v.engine.Runtime.StopMusic() // its decoder allocates, on a goroutine of its own
	check := func(page string) {
		v.reach(page)
		v.frames(160)
		// Go itself allocates once for each interface conversion, at a call that it picks at random.
		n := 1.0
		for try := 0; try < 6 && n != 0; try++ {
			n = testing.AllocsPerRun(1, func() { v.frames(10) })
		}
		if n != 0 {
			t.Errorf("%s: %v allocations in 10 frames", page, n)
		}
	}
	v.buttons(down)
	for _, page := range []string{"online", "how to play", "scores", "options"} {
		check("title")
		v.buttons(down, accept)
		check(page)
		v.buttons(left)
		check(page)
		v.buttons(back)
	}
}
