package engine_test

import (
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

func TestEachPlayerHasTheirOwnEdges(t *testing.T) {
	e, _ := start(t, 1)
	rapid.Check(t, func(t *rapid.T) {
		player := rapid.IntRange(0, engine.MaxPlayers-1).Draw(t, "player")
		action := engine.Action(rapid.IntRange(0, engine.MaxActions-1).Draw(t, "action"))
		in := engine.Inputs{Players: 0xff}
		e.StepAll(&in)
		in.Of[player].Strengths[action] = rapid.Uint8Range(128, 255).Draw(t, "strength")
		e.StepAll(&in)
		for n := range engine.MaxPlayers {
			if got := e.InputOf(n).Presses; n == player && got != 1<<action || n != player && got != 0 {
				t.Fatalf("player %d has presses %b", n, got)
			}
		}
		in.Players = in.Players.Without(player)
		e.StepAll(&in)
		if left := e.InputOf(player); left.Held(action) || !left.Released(action) || e.Left() != 1<<player {
			t.Fatalf("after leaving: %+v, and left is %b", left, e.Left())
		}
	})
}

func TestJoiningAndLeavingAreRewound(t *testing.T) {
	e, _ := start(t, 1)
	describe := func() string { return fmt.Sprintf("%03b+%03b-%03b", e.Players(), e.Joined(), e.Left()) }
	e.Step(engine.Input{})
	if got := describe(); got != "001+001-000" || ecs.Resource[engine.OtherInputs](e.World) != nil {
		t.Errorf("a game for one starts as %s", got)
	}
	var alone ecs.Snapshot
	e.World.Snapshot(&alone)
	for range 2 {
		e.World.Restore(&alone)
		for _, step := range []struct {
			players engine.PlayerSet
			want    string
		}{{0b001, "001+000-000"}, {0b101, "101+100-000"}, {0b110, "110+010-001"}, {0b001, "001+001-110"}} {
			e.StepAll(&engine.Inputs{Players: step.players})
			if got := describe(); got != step.want {
				t.Errorf("got %s, want %s", got, step.want)
			}
		}
	}
}

func TestPeoplePressToJoin(t *testing.T) {
	e, device := start(t, 1)
	steer := e.Actions.DefineDirections()
	fire := e.Actions.Define("fire", engine.Key(input.KeySpace), engine.Key(input.KeyPeriod).OnRightKeys(), engine.Button(input.PadSouth))
	e.Actions.LetJoin(fire, 3)
	pressing := [input.PadButtonCount]bool{input.PadSouth: true}

	device.TapKey(input.KeySpace)
	device.PressKey(input.KeyArrowLeft)
	frames(e, 2)
	if e.Players() != 0b1 || !e.Input().Held(steer.Left) {
		t.Errorf("one player should have the whole keyboard; players are %b", e.Players())
	}
	device.SetPads(driver.Pad{ID: 1}, driver.Pad{ID: 2, Buttons: pressing})
	frames(e, 2)
	device.TapKey(input.KeyPeriod)
	frames(e, 2)
	device.SetPads(driver.Pad{ID: 1, Buttons: pressing}, driver.Pad{ID: 2, Buttons: pressing})
	frames(e, 2)
	devices := [3]engine.Devices{e.Actions.DevicesOf(0), e.Actions.DevicesOf(1), e.Actions.DevicesOf(2)}
	if e.Players() != 0b111 || e.LocalPlayers() != 0b111 || devices != [3]engine.Devices{engine.LeftKeys, engine.Pad(1), engine.RightKeys} {
		t.Fatalf("players are %b, with devices %b", e.Players(), devices)
	}
	if e.Input().Held(steer.Left) || e.Input().Held(fire) || !e.InputOf(1).Held(fire) || !e.InputOf(2).Held(steer.Left) {
		t.Error("a device reaches the wrong player")
	}
	e.Actions.Unseat(1)
	e.Frame()
	if e.Left() != 0b010 || e.PlayerAt(1) != -1 {
		t.Errorf("left is %b", e.Left())
	}
}

func TestControllersChainAndCommandsQueue(t *testing.T) {
	e, _ := start(t, 1)
	add := func(n uint8) func(int, engine.Input) engine.Input {
		return func(seat int, in engine.Input) engine.Input {
			in.Strengths[0] = in.Strengths[0]*10 + n + uint8(seat)
			return in
		}
	}
	e.Actions.Seat(1, 0)
	e.Controller = func(in engine.Input) engine.Input { return add(1)(0, in) }
	e.AddController("two", add(2))
	e.AddController("gone", add(9))
	e.AddController("three", add(3))
	e.RemoveController("gone")
	e.Send(1, engine.Command{Kind: 5})
	e.Send(1, engine.Command{Kind: 6})
	var kinds []uint8
	for range 3 {
		e.StepPlayer()
		kinds = append(kinds, e.Input().Command.Kind, e.InputOf(1).Command.Kind)
	}
	if got := fmt.Sprintf("%d %d %d", e.Input().Strengths[0], e.InputOf(1).Strengths[0], kinds); got != "123 34 [0 5 0 6 0 0]" {
		t.Errorf("got %s", got)
	}
}

func TestRebindingOnePlayerLeavesTheOthers(t *testing.T) {
	a := &engine.Actions{}
	fire := a.Define("fire", engine.Key(input.KeyZ), engine.Key(input.KeyM).OnRightKeys(), engine.Button(input.PadSouth))
	a.RebindOn(engine.RightKeys|engine.Pad(1), fire, engine.Key(input.KeyN), engine.Button(input.PadEast), engine.Mouse(input.MouseLeft))
	for devices, want := range map[engine.Devices]string{
		engine.LeftKeys: "[key:Z]", engine.RightKeys: "[key2:N]", engine.Pad(0): "[pad1:South]", engine.Pad(1): "[pad2:East]",
	} {
		if got := fmt.Sprint(a.BindingsOn(devices, fire)); got != want {
			t.Errorf("on devices %b: %s, want %s", devices, got, want)
		}
	}
}

func TestBindingsForEachPlayerMigrateAndStay(t *testing.T) {
	define := func() (*engine.Actions, engine.Action, engine.Action) {
		a := &engine.Actions{}
		fire := a.Define("fire", engine.Key(input.KeyZ), engine.Key(input.KeyM).OnRightKeys())
		jump := a.Define("jump", engine.Key(input.KeyX), engine.Key(input.KeyN).OnRightKeys())
		for action, name := range a.Names() {
			a.Formerly(name, engine.Action(action), engine.LeftKeys|engine.Pad(0))
			a.Formerly(name+" 2", engine.Action(action), engine.RightKeys|engine.Pad(1))
		}
		return a, fire, jump
	}
	migrated, _, _ := define()
	saved := t.TempDir() + "/keys.json"
	if err := migrated.Load(os.DirFS("testdata"), "bindings-two-players-v1.json"); err != nil {
		t.Fatal(err)
	}
	if err := migrated.Save(vfs.Disk{}, saved); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{saved, "testdata/bindings-v2.json"} {
		a, fire, jump := define()
		err := a.Load(vfs.Disk{}, name)
		if got := fmt.Sprint(a.Bindings(fire), a.Bindings(jump)); err != nil || got != "[key2:M key:Space pad1:West] [key:X key2:K pad2:North]" {
			t.Errorf("%s: got %s: %v", name, got, err)
		}
	}
}
