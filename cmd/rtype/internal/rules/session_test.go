package rules_test

import (
	"bytes"
	"io/fs"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

func TestALostShipGoesBackToTheCheckpoint(t *testing.T) {
	b := fly(t, rules.Setup{}, plan{
		length: 400, marks: []string{object("checkpoint", 900, 0), object("Checkpoint", 300, 0)},
		waves: []string{object("dummy", 600, 20), object("dummy", 700, 20, "persist", "true"), object("dummy", 900, 20)},
	})
	b.hold(500)
	b.wreck(0)
	b.hold(rules.RestartTicks + 1)
	if ship, _ := b.Ship(0); ship == nil || b.Session.Scroll != 301 || b.Session.Lives() != 2 || count[rules.Enemy](b) != 1 {
		t.Fatalf("%+v, with %d enemies; want only the one that persists", b.Session, count[rules.Enemy](b))
	}
	b.hold(100)
	if count[rules.Enemy](b) != 2 {
		t.Error("the wave after the checkpoint did not come again")
	}
}

func TestThereAreThreeContinues(t *testing.T) {
	for difficulty, lives := range map[rules.Difficulty]int{rules.Easy: 5, rules.Normal: 3, rules.Hard: 3} {
		b := fly(t, rules.Setup{Difficulty: difficulty}, plan{length: 400})
		lost := 0
		for ; b.Session.Phase == rules.Playing && lost < 99; lost++ {
			b.wreck(0)
			b.hold(rules.RestartTicks + 1)
			b.engine.Send(0, rules.ContinueCommand())
			b.engine.StepPlayer()
		}
		if b.Session.Phase != rules.Lost || lost != 4*lives {
			t.Errorf("difficulty %d: phase %d after %d ships", difficulty, b.Session.Phase, lost)
		}
	}
}

func TestTheOfferToContinueRunsOut(t *testing.T) {
	b := openSpace(t)
	b.Session.Pilots[0].Lives = 1
	b.wreck(0)
	b.hold(rules.RestartTicks + 1)
	if b.Session.Phase != rules.Continue || b.Session.Countdown() != 9 {
		t.Fatalf("%+v", b.Session)
	}
	b.hold(600)
	if b.Session.Phase != rules.Lost {
		t.Errorf("%+v", b.Session)
	}
}

func TestHarderGamesHaveMoreAndFasterShots(t *testing.T) {
	var shots int
	var speed float32
	for _, difficulty := range []rules.Difficulty{rules.Easy, rules.Normal, rules.Hard} {
		b := fly(t, rules.Setup{Difficulty: difficulty}, plan{length: 400})
		fired, fastest := 0, float32(0)
		ecs.OnAdd(b.engine.World, func(ecs.Entity, *rules.Shot) { fired++ })
		b.put("turret", geom.V(300, 0), geom.Vec{})
		flying := ecs.NewQuery2[rules.Shot, rules.Velocity](b.engine.World)
		for range 2000 {
			ship, _ := b.Ship(0)
			ship.Shield = 9
			b.hold(1)
			if _, _, velocity := flying.First(); velocity != nil {
				fastest = velocity.Len()
			}
		}
		if fired <= shots || fastest <= speed {
			t.Errorf("difficulty %d: %d shots at %v, after %d at %v", difficulty, fired, fastest, shots, speed)
		}
		shots, speed = fired, fastest
	}
}

func TestTwoPlayersFlyAndScoreApartAndRejoin(t *testing.T) {
	b := fly(t, rules.Setup{Players: 2}, plan{length: 400})
	_, first := b.Ship(0)
	_, second := b.Ship(1)
	b.put("dummy", second.Sub(first).Add(geom.V(100, 0)), geom.Vec{})
	in := engine.Inputs{Players: b.engine.Actions.Seats()}
	in.Of[0].Set(b.Controls.Up, 1)
	in.Of[1].Set(b.Controls.Fire, 1)
	for range 20 {
		b.engine.StepAll(&in)
	}
	_, raised := b.Ship(0)
	if _, still := b.Ship(1); raised.Y >= first.Y || still.Y != second.Y || b.Session.Pilots[0].Score != 0 || b.Session.Pilots[1].Score != 100 {
		t.Fatalf("ships at %v and %v; %+v", raised, still, b.Session.Pilots)
	}
	b.wreck(1)
	b.hold(rules.RestartTicks)
	if ship, _ := b.Ship(1); ship == nil || b.Session.Scroll < rules.RestartTicks || b.Session.Pilots[1].Lives != 2 {
		t.Fatalf("want play to go on, with the second ship back: %+v", b.Session)
	}
	b.wreck(1)
	b.wreck(0)
	b.hold(rules.RestartTicks + 1)
	if count[rules.Ship](b) != 2 || b.Session.Scroll > 2 {
		t.Errorf("want both ships back at the start: %+v", b.Session)
	}
}

func TestMarksChangeTheSpeedAndStop(t *testing.T) {
	b := fly(t, rules.Setup{}, plan{length: 400, waves: []string{object("dummy", 300, 128, "delay", "400")}, marks: []string{
		object("speed", 50, 0, "speed", "2.5"), object("stop", 400, 0, "ticks", "100"), object("stop", 500, 0),
	}})
	for _, want := range []struct {
		after        int
		scroll, pace float32
	}{{250, 400, 0}, {50, 400, 0}, {600, 500, 0}} {
		b.hold(want.after)
		if b.Session.Scroll != want.scroll || b.Session.Pace != want.pace {
			t.Fatalf("tick %d: %+v, want %+v", b.Session.Since, b.Session.Course, want)
		}
	}
	b.hold(1, b.Controls.Fire)
	b.hold(240)
	if b.Session.Pace != 2.5 {
		t.Errorf("with the enemy dead: %+v", b.Session.Course)
	}
}

func TestStagesFollowEachOtherToTheEnding(t *testing.T) {
	boss := plan{length: 30, waves: []string{object("chief", 300, 128), object("dummy", 300, 30)}}
	b := fly(t, rules.Setup{}, boss, plan{length: 32}, boss)
	b.collect("prism")
	b.hold(500)
	if b.Session.Phase != rules.Playing {
		t.Fatal("the stage ended with its boss alive")
	}
	b.hold(1, b.Controls.Fire)
	b.hold(40)
	if b.Session.Phase != rules.Cleared || count[rules.Enemy](b) != 0 || b.Session.Pilots[0].Bonus != 3000 {
		t.Fatalf("%+v, with %d enemies", b.Session, count[rules.Enemy](b))
	}
	b.hold(rules.ClearedTicks)
	if b.Session.Stage != 2 || count[rules.Pod](b) != 1 {
		t.Fatalf("want the second stage, and the pod kept: %+v", b.Session)
	}
	b.hold(200 + rules.ClearedTicks)
	b.hold(1, b.Controls.Fire)
	b.hold(40 + rules.ClearedTicks + rules.OutcomeTicks)
	if b.Session.Stage != 3 || b.Session.Phase != rules.Won || !b.Session.Over() {
		t.Errorf("%+v", b.Session)
	}
}

func TestBadStagesAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(fstest.MapFS){
		"stages/2.tmj is missing": func(own fstest.MapFS) { own["stages/3.tmj"] = plan{length: 30}.file() },
		`stages/2.tmj: mark 6 is called "chekpoint"`: func(own fstest.MapFS) {
			own["stages/2.tmj"] = plan{length: 30, marks: []string{object("chekpoint", 5, 0)}}.file()
		},
		"stages/2.tmj: wave 8: ": func(own fstest.MapFS) {
			own["stages/2.tmj"] = plan{length: 30, waves: []string{object("nobody", 7, 0)}}.file()
		},
	} {
		files, own := withStages(t, plan{length: 30})
		spoil(own)
		if _, err := install(t, files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestReloadedFilesApplyInPlay(t *testing.T) {
	files, own := withStages(t, plan{length: 400})
	b, err := install(t, files)
	if err != nil {
		t.Fatal(err)
	}
	b.Start(rules.Setup{})
	b.hold(199)
	b.engine.Frame()
	manager := b.engine.Runtime.Assets()
	change := func(name string, file *fstest.MapFile) {
		own[name] = file
		manager.Touch(name)
		for done := false; !done; {
			for _, reload := range manager.ApplyReloads() {
				done = true
				if reload.Err != nil {
					t.Fatal(reload.Err)
				}
			}
		}
	}
	edit := func(name, old, replacement string) {
		text, err := fs.ReadFile(files, name)
		if err != nil || !bytes.Contains(text, []byte(old)) {
			t.Fatalf("%s has no %s: %v", name, old, err)
		}
		change(name, &fstest.MapFile{Data: bytes.ReplaceAll(text, []byte(old), []byte(replacement))})
	}
	// A wave with no prefab is a slip that the modder is about to mend, so play goes on.
	change("stages/1.tmj", plan{length: 400, waves: []string{object("nobody", 725, 9), object("dummy", 730, 20), object("dummy", 760, 20)}}.file())
	b.hold(20)
	edit("prefabs/dummy.json", `"Health": 1`, `"Health": 7`)
	b.hold(30)
	health := 0
	for _, row := range ecs.NewQuery1[rules.Enemy](b.engine.World).All() {
		health += row.Get().Health
	}
	if health != 1+7 || b.engine.Stopped() {
		t.Errorf("the enemies have %d health; stopped: %t", health, b.engine.Stopped())
	}
	edit("prefabs/ship.json", `"Speed": 2.3`, `"Speed": 5`)
	b.engine.Frame()
	if ship, _ := b.Ship(0); ship.Speed != 5 {
		t.Errorf("the flying ship's speed is %v", ship.Speed)
	}
	change("stages/1.tmj", plan{length: 400, solid: func(_, y int) bool { return y == 8 }}.file())
	b.hold(200)
	if b.Session.Lives() != 2 {
		t.Error("the new terrain did no harm")
	}
}

func TestAbsurdNumbersInAPrefabDoNotCrash(t *testing.T) {
	b := openSpace(t)
	for _, absurd := range []float32{1e9, -1e30, float32(math.Inf(1)), float32(math.NaN())} {
		for _, name := range []string{"bolt", "prism-ray", "crawler-flame", "homing-missile", "pickup-wave"} {
			b.put(name, geom.V(100, 0), geom.V(absurd, 1))
			b.put(name, geom.V(100, absurd), geom.Vec{})
		}
		ecs.Get[collide.Collider](b.engine.World, b.put("bolt", geom.V(100, 0), geom.Vec{})).Shape.Radius = absurd
		b.hold(200)
	}
	if ship, _ := b.Ship(0); ship == nil || count[rules.Shot](b) != 0 {
		t.Errorf("the ship is %v, and %d shots are left", ship, count[rules.Shot](b))
	}
}
