package anim_test

import (
	"bytes"
	_ "embed"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

//go:embed testdata/v1/hero.machine.json
var heroMachine string

func machineFiles(text string) fstest.MapFS {
	files := heroFiles()
	files["hero.machine.json"] = &fstest.MapFile{Data: []byte(text)}
	return files
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// actor is an entity that the machine animates.
type actor struct {
	fixture
	entity ecs.Entity
}

func (f fixture) spawnActor() actor {
	machine := must(assets.Load[anim.Machine](f.manager, "hero.machine.json"))
	return actor{f, f.world.Spawn(anim.Animator{Machine: machine}, sprite.Sprite{}, anim.Events{})}
}

func (a actor) animator() *anim.Animator { return ecs.Get[anim.Animator](a.world, a.entity) }

// states runs ticks, and notes the first letter of the state in each, or x once the entity is gone.
func (a actor) states(ticks int) (letters string) {
	for range ticks {
		a.Tick()
		if a.world.Alive(a.entity) {
			letters += a.animator().State[:1]
		} else {
			letters += "x"
		}
	}
	return letters
}

func TestAFileMayNameAStateInAnotherLetterCase(t *testing.T) {
	text := strings.Replace(heroMachine, `"start": "idle"`, `"start": " IDLE "`, 1)
	if text == heroMachine {
		t.Fatal("the machine has another start")
	}
	a := load(t, machineFiles(text)).spawnActor()
	a.Tick()
	if got := a.animator().State; got != "idle" {
		t.Errorf("it starts in %q, want idle", got)
	}
}

func TestAVersion1MachineFollowsItsTransitions(t *testing.T) {
	a := load(t, machineFiles(heroMachine)).spawnActor()
	if ecs.Get[sprite.Sprite](a.world, a.entity).Sprite == 0 {
		t.Error("no picture before the first tick")
	}
	for i, c := range []struct {
		set  map[string]float32
		want string
	}{
		{nil, "ii"},
		{map[string]float32{"speed": 0.5}, "i"},
		{map[string]float32{"speed": -1}, "www"},
		{map[string]float32{"attack": 1}, "ssss"},
		// A trigger starts its state again, and the state after it is passed through unseen.
		{map[string]float32{"attack": 1}, "ssssssssssssw"},
		{map[string]float32{"attack": 1, "grounded": 0}, "ff"},
		// The trigger that nothing took has lapsed.
		{map[string]float32{"speed": 0, "grounded": 1}, "fffffff" + strings.Repeat("k", 18) + "ii"},
		{map[string]float32{"health": 0}, "dddddddddx"},
	} {
		for name, value := range c.set {
			a.animator().Set(name, value)
		}
		if got := a.states(len(c.want)); got != c.want {
			t.Fatalf("step %d gave %s, want %s", i, got, c.want)
		}
	}
}

func TestAStateReportsItsEventsEvenIfItEndsAtOnce(t *testing.T) {
	for speed, want := range map[float32]string{0: "...hitspark..", 100: ".hitspark...."} {
		a := load(t, machineFiles(heroMachine)).spawnActor()
		a.animator().Speed = speed
		a.animator().Trigger("attack")
		if got := a.listen(a.entity, 6); got != want {
			t.Errorf("at speed %v: got %s, want %s", speed, got, want)
		}
	}
}

func TestStatesThatLeadToEachOtherDoNotHang(t *testing.T) {
	a := load(t, machineFiles(`{"sheet": "hero.json", "start": "walk", "states": {"walk": {}, "fall": {}},
		"transitions": [{"from": "walk", "to": "fall"}, {"from": "fall", "to": "walk"}]}`)).spawnActor()
	if got := a.states(2); got != "ww" {
		t.Errorf("got %s", got)
	}
}

func TestAnEditedMachineAppliesAtOnce(t *testing.T) {
	files := machineFiles(heroMachine)
	files["skin.json"] = &fstest.MapFile{Data: []byte(strings.Replace(hero, `"meta": {`, `"meta": {"image": "hero.png",`, 1))}
	f := load(t, files)
	f.manager.SetLog(slog.New(slog.DiscardHandler))
	a := f.spawnActor()
	skinned := f.spawnActor()
	skin := must(assets.Load[assets.Sheet](f.manager, "skin.json"))
	ecs.Add(f.world, skinned.entity, anim.Player{Sheet: skin, Ticks: 4})
	edit := func(text string) error {
		files["hero.machine.json"].Data = []byte(text)
		f.manager.Touch("hero.machine.json")
		return f.manager.ApplyReloads()[0].Err
	}
	a.animator().Set("speed", 1)
	a.states(1)
	if p, _ := f.actors.Get(skinned.entity); p.Sheet != skin || p.Frame != 1 {
		t.Errorf("a player with its own sheet and time became %+v", p)
	}
	if edit("{") == nil || edit(strings.Replace(heroMachine, `"speed": 2`, `"speed": 3`, 1)) != nil {
		t.Fatal("a broken edit was taken, or a good one refused")
	}
	a.states(1)
	if p, _ := f.actors.Get(a.entity); p.Ticks != 5 {
		t.Errorf("after a tick at 2 and one at 3, it is at %v", p.Ticks)
	}
	if err := edit(`{"sheet": "hero.json", "start": "fall", "parameters": {"sped": 0}, "states": {"fall": {}, "idle": {"tag": ""}}}`); err != nil {
		t.Fatal(err)
	}
	const want = `[hero.machine.json has no state "walk" hero.machine.json has no parameter or trigger "speed"; did you mean "sped"?]`
	if got := a.states(3); got != "fff" || fmt.Sprint(f.manager.Warnings()) != want {
		t.Errorf("got %s, and %v", got, f.manager.Warnings())
	}
}

func TestMistakesInAMachineNameTheirPlace(t *testing.T) {
	for _, c := range [][3]string{
		{`"version": 1,`, `"version": 2, "layers": 1,`, `3:14: "version" is 2`},
		{`"hero.json"`, `"heroine.json"`, "4:12: "},
		{`"sheet": "hero.json",`, ``, `needs a "sheet"`},
		{`"start": "idle"`, `"start": "idel"`, `7:12: there is no state "idel"; did you mean "idle"?`},
		{`"next": "idle"`, `"nxet": "idle"`, `did you mean "next"?`},
		{`"next": "idle"`, `"next": "run"`, `12:34: there is no state "run"`},
		{`"tag": "walk"`, `"tag": "wlak"`, `13:22: hero.json has no animation "wlak"; did you mean "walk"?`},
		{`"fall": {}`, `"fall": {}, "swim": {}`, `11:25: hero.json has no animation "swim"`},
		{`"fall": {}`, `"fall": {}, "fall": {}`, `11:17:`},
		{`"1": "hit`, `"3": "hit`, `"3" is not a frame of "", which has 0 to 2`},
		{`"speed": 2`, `"speed": 0`, "would never move on"},
		{`"health": 3`, `"health": "3"`, `5:40: the first value of "health"`},
		{`["attack"]`, `["attack", "done"]`, `6:26: the name "done" is taken`},
		{`["attack"]`, `["attack", "a b"]`, `leave out spaces`},
		{`health <= 0`, `helth <= 0`, `17:28: there is no parameter or trigger "helth"; did you mean "health"?`},
		{`health <= 0`, `health <= low`, `want a number`},
		{`health <= 0`, `health =< 0`, `want a test`},
		{`attack && grounded`, `attack & grounded`, `found "attack & grounded"`},
		{`"from": "kneel"`, `"from": "kneel, wakl"`, `21:14: there is no state "wakl"`},
		{`"from": "kneel"`, `"from": "walk"`, `"walk" loops, so it is never done`},
	} {
		f := load(t, machineFiles(strings.Replace(heroMachine, c[0], c[1], 1)))
		_, err := assets.Load[anim.Machine](f.manager, "hero.machine.json")
		if err == nil || !strings.HasPrefix(err.Error(), "hero.machine.json:") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

// tally counts the events that a system before the animations has seen, and one after them.
type tally struct{ Before, After int }

// game attacks now and then, from a prefab.
func game(t *testing.T) (*engine.Engine, *scene.Registry) {
	files := machineFiles(heroMachine)
	files["hero.prefab.json"] = &fstest.MapFile{Data: []byte(`{"Sprite": {}, "AnimationEvents": {},
		"Animator": {"Machine": "hero.machine.json", "Parameters": [{"Name": "speed", "Value": 1}]}}`)}
	rt, _, err := headless.New(runtime.Config{Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	registry := components.NewRegistry(rt.Assets())
	if err := scene.Register[tally](registry, "Tally"); err != nil {
		t.Fatal(err)
	}
	e := engine.New(rt, 1)
	engine.Provide(e.World, "sprite.Install")
	seen := ecs.SetResource(e.World, tally{})
	heroes := ecs.NewQuery1[anim.Animator](e.World)
	var animations *anim.System
	count := func(total *int) {
		for hero, row := range heroes.All() {
			if animations.Fired(hero, "hit") {
				*total++
			}
			if e.Ticks()%20 == 1 && total == &seen.Before {
				row.Get().Trigger("attack")
			}
		}
	}
	e.Add(engine.Tick, "before", func() { count(&seen.Before) })
	animations = anim.Install(e)
	e.Add(engine.Tick, "after", func() { count(&seen.After) })
	scene.NewSpawner(e.World, rt.Assets()).Spawn(must(assets.Load[scene.Prefab](rt.Assets(), "hero.prefab.json")))
	return e, registry
}

func TestEachSystemSeesAnEventOnceThroughRollbacksAndASave(t *testing.T) {
	first, registry := game(t)
	first.SyncTest = true
	// The save falls between the two systems' sight of the second hit.
	for range 24 {
		first.Step(engine.Input{})
	}
	var saved bytes.Buffer
	if err := registry.WriteGame(first.World, &saved, objectio.JSON); err != nil {
		t.Fatal(err)
	}
	second, registry := game(t)
	loaded := must(registry.ParseGame(second.World, "save.json", saved.Bytes()))
	if seen := *ecs.Resource[tally](second.World); !loaded.Exact || seen != (tally{1, 2}) {
		t.Errorf("loaded %+v, with %+v", loaded, seen)
	}
	for range 36 {
		first.Step(engine.Input{})
		second.Step(engine.Input{})
	}
	if seen := *ecs.Resource[tally](second.World); seen != (tally{3, 3}) || first.Err() != nil || first.World.Checksum() != second.World.Checksum() {
		t.Errorf("saw %+v; the sync test gave %v", seen, first.Err())
	}
}

// brawl returns a tick of actors that walk, attack and hear their events.
func brawl(t testing.TB, count int) func() {
	f := load(t, machineFiles(heroMachine))
	for range count {
		f.spawnActor()
	}
	animators := ecs.NewQuery1[anim.Animator](f.world)
	var tick, heard int
	step := func() {
		tick++
		for e, row := range animators.All() {
			row.Get().Set("speed", float32((tick+e.Index())/30%2))
			if (tick+e.Index())%50 == 0 {
				row.Get().Trigger("attack")
			}
			for range f.Events(e) {
				heard++
			}
		}
		f.Tick()
	}
	for range 60 {
		step()
	}
	if heard == 0 {
		t.Fatal("no events")
	}
	return step
}

func TestMachinesAndEventsAllocateNothing(t *testing.T) {
	if n := testing.AllocsPerRun(60, brawl(t, 100)); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkMachines(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			step := brawl(b, count)
			for b.Loop() {
				step()
			}
		})
	}
}

func FuzzMachine(f *testing.F) {
	f.Add(heroMachine)
	f.Fuzz(func(t *testing.T, text string) {
		fix := load(t, machineFiles(text))
		if _, err := assets.Load[anim.Machine](fix.manager, "hero.machine.json"); err == nil {
			a := fix.spawnActor()
			a.listen(a.entity, 20)
		} else if !strings.HasPrefix(err.Error(), "hero.machine.json") {
			t.Fatalf("the error names no file: %v", err)
		}
	})
}
