package sequence_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/anim"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

// newGate sets the stage for the fixture.
func newGate(t *testing.T) *stage {
	s := newStage(t, fixture(t))
	sheet, err := assets.Load[assets.Sheet](s.Runtime.Assets(), "actors.json")
	if err != nil {
		t.Fatal(err)
	}
	w := s.e.World
	w.Spawn(geom.At(0, 0), scene.Label("guard"), sprite.Centered(0), anim.Player{Sheet: sheet, Tag: "idle"})
	hero := w.Spawn(geom.At(0, 0), scene.Label("player"))
	s.runner().Cast = map[string]ecs.Entity{"hero": hero}
	s.sequences.Define("open", func(c sequence.Call) bool {
		if c.Len() != 3 || c.Text(0) != "gate" || c.Int(1) != 2 || c.Number(2) != 1 || c.Text(3) != "" {
			t.Errorf("the arguments are %+v", c)
		}
		s.sequences.Flags().Set("open", int32(c.Elapsed/2))
		return c.Elapsed == 2
	})
	return s
}

func (s *stage) position(label scene.Label) geom.Vec {
	return ecs.Get[geom.Transform](s.e.World, scene.Find(s.e.World, label)).Position
}

func (s *stage) awaitLine() {
	for i := 0; i < 200 && s.said() == nil; i++ {
		s.tick(1)
	}
}

func (s *stage) finishGate() {
	s.expect("The toll is {price}.", "gate.what", "Pay {price}.")
	s.answer(1)
	s.tick(1)
	s.expect()
	s.tick(1)
	s.expect("Mind the step.")
	s.tick(2)
	s.expect("Mind the step.")
	s.tick(3)
	if got := s.position("player"); got != geom.V(30, 5) || s.runner().Running() || s.sequences.Flags().Get("gold") != 2 {
		s.t.Errorf("the hero is at %v, the runner %+v and the flags %v", got, s.runner(), s.sequences.Flags())
	}
}

func TestVersion1ScriptPlaysUnderTheSyncTest(t *testing.T) {
	s := newGate(t)
	s.SyncTest(s.e)
	s.tick(2)
	if got := s.position("guard"); got != geom.V(30, 0) {
		t.Errorf("half way through its move the guard is at %v, want it eased to (30, 0)", got)
	}
	s.tick(3)
	if guard, hero := s.position("guard"), s.position("player"); guard != geom.V(40, 0) || hero != geom.V(10, 0) {
		t.Errorf("the guard is at %v and the hero at %v", guard, hero)
	}
	s.awaitLine()
	player := ecs.Get[anim.Player](s.e.World, scene.Find(s.e.World, "guard"))
	if player.Tag != "jump" || player.Ticks < 2 || player.Once {
		t.Errorf("the animation is %+v, want a jump that has played", player)
	}
	line, _ := s.sequences.Showing(0)
	if line.Text.Source != "Halt!" || line.Speaker.Key != "guard" || line.Mood != "angry" || !s.sequences.Busy(0) {
		t.Errorf("the line is %+v", line)
	}
	s.tick(100)
	s.expect("gate.halt")
	s.answer(0)
	s.answer(0)
	s.expect("You again.")
	s.answer(0)
	s.finishGate()
	if played := s.Played(); !slices.Equal(played, []string{"goal.wav", "coin.wav"}) || s.Runtime.CurrentMusic() != 0 {
		t.Errorf("heard %q, and track %v is playing", played, s.Runtime.CurrentMusic())
	}
	if warnings := s.Runtime.Assets().Warnings(); len(warnings) > 0 || s.sequences.Busy(0) {
		t.Error(warnings, s.sequences.Busy(0))
	}
}

func TestConditions(t *testing.T) {
	for test, want := range map[string]bool{
		"a": true, "c": false, "not c": true, "!c && a": true, "!a || c": false, "NOT a": false, "a=2": true, "a == 3": false, "a != 2": false, "b<0": true,
		"a <= 2": true, "a >= 3": false, "a > b": true, "not a > b": false, "b > -2": true, "a < 2": false,
		"a and c": false, "c or a": true, "a or c and c": true, "c and c or a": true, "c and a or c": false, "c or c or b": true,
	} {
		s := newStage(t, steps(fmt.Sprintf(`{"set": "a", "to": 2}, {"set": "b", "by": -1}, {"set": "c", "to": false},
			{"if": %q, "then": [{"say": "true"}], "else": [{"say": "false"}]}`, test)))
		s.tick(1)
		if got := s.said()[0]; got != fmt.Sprint(want) {
			t.Errorf("%q is %s", test, got)
		}
	}
}

func TestAWaitLastsItsTicks(t *testing.T) {
	s := newStage(t, steps(`{"label": "x"}, {"set": "a", "by": 1}, {"wait": "0.05s"}, {"goto": "x"}`))
	s.tick(30)
	if got := s.sequences.Flags().Get("a"); got != 10 {
		t.Errorf("went round %d times, want 10", got)
	}
}

func commandFrom(player int, command engine.Command) *engine.Inputs {
	in := &engine.Inputs{Players: 0b111}
	in.Of[player].Command = command
	return in
}

func TestOnlyAFreshAnswerOfAnIncludedPlayerCounts(t *testing.T) {
	s := newStage(t, steps(`{"say": "one"}, {"choose": [{"text": "hidden", "if": "a"}, {"text": "yes"}]}, {"call": "who"}`))
	answerer := -1
	s.sequences.Define("who", func(c sequence.Call) bool {
		answerer = c.Player
		return true
	})
	s.runner().Players = 0b110
	s.tick(1)
	if _, ok := s.sequences.Showing(0); ok || s.sequences.Busy(0) {
		t.Error("player 0 is shown a line of others")
	}
	line, _ := s.sequences.Showing(1)
	first := line.Answer(0)
	s.e.StepAll(commandFrom(0, first))
	s.expect("one")
	s.e.StepAll(commandFrom(1, first))
	line, _ = s.sequences.Showing(2)
	valid := line.Answer(0)
	for _, change := range []func(c *engine.Command){
		func(c *engine.Command) { c.Kind-- },
		func(c *engine.Command) { c.Values[0]++ },
		func(c *engine.Command) { c.Values[1]-- },
		func(c *engine.Command) { c.Values[2] = 0 },
		func(c *engine.Command) { c.Values[2] = 2 },
		func(c *engine.Command) { c.Values[2] = -1 },
	} {
		command := valid
		change(&command)
		s.e.StepAll(commandFrom(2, command))
		s.expect("", "yes")
	}
	s.e.StepAll(commandFrom(2, valid))
	if answerer != 2 {
		t.Errorf("player %d answered, want 2", answerer)
	}
}

func TestActionsAnswerOneLineAPress(t *testing.T) {
	s := newStage(t, steps(`{"say": "one"},
		{"choose": [{"text": "x"}, {"text": "y", "if": "a"}, {"text": "z", "then": [{"say": "took z"}]}]}`))
	const accept, up, down = 0, 1, 2
	s.sequences.Bind(accept, up, down)
	other := s.e.World.Spawn(sequence.Runner{Script: s.script})
	press := func(action engine.Action) { s.e.Step(engine.Input{Presses: 1 << action}) }
	press(accept)
	s.expect("one")
	press(accept)
	if line, _ := s.sequences.Line(other); line.Text.Key != "one" {
		t.Errorf("a line that was not showing has become %q", line.Text.Key)
	}
	s.e.World.Despawn(other)
	for _, move := range []struct{ action, selected int }{{down, 1}, {down, 0}, {up, 1}} {
		press(engine.Action(move.action))
		if line, _ := s.sequences.Showing(0); line.Selected != move.selected {
			t.Fatalf("choice %d is selected, want %d", line.Selected, move.selected)
		}
	}
	press(accept)
	s.expect("took z")
	press(accept)
	if !s.runner().Running() {
		t.Error("the press that ended it could start it again")
	}
	s.runner().Despawn = true
	s.tick(1)
	if s.runner() != nil {
		t.Error("the entity is still there")
	}
}

func TestOnePressEndsOnlyTheLineThatShows(t *testing.T) {
	s := newStage(t, steps(`{"say": "only"}`))
	s.sequences.Bind(0, 1, 2)
	other := s.e.World.Spawn(sequence.Runner{Script: s.script})
	s.tick(1)
	s.e.Step(engine.Input{Presses: 1})
	if line, ok := s.sequences.Showing(0); !ok || line.Runner != other {
		t.Errorf("got %+v, want the second runner's line", line)
	}
}

func TestChoicesThatTimeOutOrVanishAreSkipped(t *testing.T) {
	s := newStage(t, steps(`{"set": "a"}, {"choose": [{"text": "x", "if": "a", "then": [{"end": true}]}]},
		{"choose": [{"text": "y", "then": [{"end": true}]}], "for": 2}, {"choose": [{"text": "z", "if": "a"}]}, {"say": "after"}`))
	s.tick(1)
	s.expect("", "x")
	s.sequences.Flags().Set("a", 0)
	s.tick(2)
	s.expect("", "y")
	s.tick(1)
	s.expect("after")
}

func TestAFunctionMaySpawnRestartAndDespawn(t *testing.T) {
	s := newStage(t, steps(`{"call": "spawn"}, {"move": "new", "to": [3, 4]}, {"call": "restart"}, {"set": "b"},
		{"label": "x"}, {"call": "despawn", "args": ["self"]}, {"set": "c"}`))
	w := s.e.World
	s.sequences.Define("spawn", func(sequence.Call) bool {
		for range 100 {
			w.Spawn(sequence.Runner{State: sequence.Stopped})
		}
		w.Spawn(scene.Label("new"), geom.At(0, 0))
		return true
	})
	s.sequences.Define("restart", func(sequence.Call) bool {
		s.runner().Start("x")
		return true
	})
	s.sequences.Define("despawn", func(c sequence.Call) bool {
		w.Despawn(c.Actor(0))
		return true
	})
	s.tick(4)
	if flags := s.sequences.Flags(); s.position("new") != geom.V(3, 4) || s.runner() != nil || len(flags.Values) > 0 {
		t.Errorf("at %v, with runner %v and flags %v", s.position("new"), s.runner(), flags)
	}
}

func TestWhatTheGameLacksIsWarnedOfAndSkipped(t *testing.T) {
	s := newStage(t, steps(`{"call": "gvie"},
{"move": "guardd", "by": [1, 1], "for": 99},
{"play": "x", "actor": "guard", "wait": true}, {"label": "last"}, {"say": "done"}`))
	s.sequences.Define("give", func(sequence.Call) bool { return true })
	s.e.World.Spawn(scene.Label("guard"))
	s.tick(3)
	s.expect("done")
	s.runner().Start("lats")
	resourceErr := s.runner().CheckResources(s.Runtime.Assets())
	s.tick(2)
	all := errors.Join(s.Runtime.Assets().Warnings()...).Error()
	for _, want := range []string{
		`:1:38: the game has defined no function "gvie"; did you mean "give"?`, `:2:1: no actor "guardd"`, `did you mean "guard"?`,
		`:3:1: the actor "guard" has no Animation`, `no label "lats"; did you mean "last"?`,
	} {
		if !strings.Contains(all, want) {
			t.Errorf("no %s in\n%s", want, all)
		}
	}
	if resourceErr == nil || s.runner().Running() {
		t.Errorf("a runner with no such label is %+v, and its check gives %v", s.runner(), resourceErr)
	}
}

func TestAPrefabRunsItsScript(t *testing.T) {
	s := newStage(t, steps(`{"end": true}, {"label": "x"}, {"move": "friend", "to": [1, 2]}`))
	_, err := s.registry.Parse(s.e.World, "a.scene.json", []byte(`{"entities": [{"id": "ann", "Transform": {}},
		{"Sequence": {"Script": "test.sequence.json", "From": "x", "Cast": {"friend": "ann"}}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	s.tick(1)
	if got := s.position("ann"); got != geom.V(1, 2) {
		t.Errorf("at %v", got)
	}
}

func TestMusicThatIsLoopingAlreadyGoesOn(t *testing.T) {
	s := newStage(t, steps(`{"music": "goal.wav"}, {"wait": 1}, {"music": "goal.wav"}, {"wait": 1}, {"music": "goal.wav", "loop": false}`))
	s.tick(3)
	if played := s.Played(); len(played) != 2 {
		t.Errorf("started %q, want the first and the last", played)
	}
}

func TestAChildMovesToAnActorInTheWorld(t *testing.T) {
	s := newStage(t, steps(`{"move": "child", "to": "mark"}`))
	w := s.e.World
	w.Spawn(geom.At(50, 50), scene.Label("mark"))
	child := w.Spawn(geom.At(11, 22), hierarchy.Local{Transform: geom.At(1, 2)}, scene.Label("child"))
	s.tick(1)
	if got := ecs.Get[hierarchy.Local](w, child).Position; got != geom.V(40, 30) {
		t.Errorf("it is at %v from its parent at (10, 20)", got)
	}
}

func TestPlayPutsAStateMachineInThatState(t *testing.T) {
	s := newStage(t, steps(`{"play": "dash", "wait": true}, {"say": "done"}`))
	s.files["a.machine.json"] = &fstest.MapFile{Data: []byte(`{"sheet": "actors.json", "start": "idle",
		"states": {"idle": {}, "dash": {"tag": "run", "next": "idle"}}}`)}
	machine, err := assets.Load[anim.Machine](s.Runtime.Assets(), "a.machine.json")
	if err != nil {
		t.Fatal(err)
	}
	ecs.Add(s.e.World, s.entity, sprite.Centered(0))
	ecs.Add(s.e.World, s.entity, anim.Animator{Machine: machine})
	s.tick(5)
	s.expect()
	if tag := ecs.Get[anim.Player](s.e.World, s.entity).Tag; tag != "run" {
		t.Errorf("it plays %q", tag)
	}
	s.awaitLine()
	s.expect("done")
}

const busyLoop = `{"label": "x"}, {"set": "a", "by": 1}, {"set": "b", "if": "not b"}, {"call": "f"}, {"move": "self", "by": [1, 0], "for": 3},
	{"say": "x", "for": 2, "choose": [{"text": "y", "if": "a > 1"}]}, {"set": "b", "to": 0}, {"wait": 5}, {"goto": "x"}`

func newCrowd(t testing.TB, count int) *stage {
	s := newStage(t, steps(busyLoop))
	s.sequences.Define("f", func(sequence.Call) bool { return true })
	s.e.World.Despawn(s.entity)
	for i := range count {
		s.entity = s.e.World.Spawn(geom.At(0, 0), sequence.Runner{Script: s.script})
		if i < 10 {
			s.tick(1)
		}
	}
	s.tick(30)
	return s
}

func TestSteadyTicksAllocateNothing(t *testing.T) {
	s := newCrowd(t, 10)
	if allocs := testing.AllocsPerRun(5, func() {
		s.tick(20)
		s.sequences.Showing(0)
	}); allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func BenchmarkTick(b *testing.B) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprintf("runners=%d", count), func(b *testing.B) {
			s := newCrowd(b, count)
			b.ReportAllocs()
			for b.Loop() {
				s.tick(1)
			}
		})
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		b.Run(fmt.Sprintf("lines=%d", count), func(b *testing.B) {
			files := filesWith(b, steps(strings.Repeat(`{"say": "A line of about the usual length.", "speaker": "Ann", "if": "a > 1"},`, count)))
			for b.Loop() {
				if _, err := parse(files); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
