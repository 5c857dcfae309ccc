package rules_test

import (
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
)

const (
	hostOnly engine.PlayerSet = 1 << iota
	guestOnly
	both = hostOnly | guestOnly
)

// lobby returns an online world, whose one stage is empty and takes 500 ticks.
func lobby(t *testing.T) bench {
	b := fly(t, rules.Setup{}, plan{length: 55})
	b.engine.Step(engine.Input{Command: rules.TitleCommand()})
	b.GoOnline(rules.Setup{})
	return b
}

// with runs ticks for some players, who do nothing.
func (b bench) with(players engine.PlayerSet, ticks int) {
	for range ticks {
		b.engine.StepAll(&engine.Inputs{Players: players})
	}
}

// command runs a tick in which one of the players sends a command.
func (b bench) command(players engine.PlayerSet, sender int, command engine.Command) {
	in := engine.Inputs{Players: players}
	in.Of[sender].Command = command
	b.engine.StepAll(&in)
}

func TestAPlayerWhoLeavesIsNoLongerReadyOrWaitedFor(t *testing.T) {
	b := lobby(t)
	b.command(both, 1, rules.ReadyCommand(true))
	b.with(hostOnly, 1)
	b.with(both, 1)
	b.command(both, 0, rules.ReadyCommand(true))
	if b.Session.InPlay() {
		t.Fatal("a newcomer was taken to be ready")
	}
	b.with(hostOnly, 1)
	if s := b.Session; !s.InPlay() || s.Players != 2 || s.Crew.Members[0].Ready {
		t.Errorf("the session is %+v", s)
	}
}

func TestNoCommandEndsOrRestartsAnOnlineGameInFlight(t *testing.T) {
	b := lobby(t)
	b.command(both, 0, rules.StartCommand(rules.Setup{Stage: -7, Difficulty: 200, Players: 9}))
	b.with(both, 50)
	commands := []engine.Command{
		rules.TitleCommand(), rules.StartCommand(rules.Setup{}), rules.GiveUpCommand(), rules.ContinueCommand(),
		rules.ReadyCommand(true), rules.ChooseCommand(rules.Setup{Difficulty: rules.Easy}), {Kind: 255},
	}
	for _, command := range commands {
		for sender := range 3 {
			b.command(both.With(2), sender, command)
		}
	}
	want := rules.Setup{Players: 2, Difficulty: rules.Hard, Stage: 1}
	if s := b.Session; s.Setup != want || s.Phase != rules.Playing || s.Since != 51+3*len(commands) || s.Crew.Members[1].Ready {
		t.Errorf("the session is %+v", s)
	}
}

func TestTheShipsOfAnAbsentPlayerKeepNoGameGoingAndEarnNoBonus(t *testing.T) {
	b := lobby(t)
	b.command(hostOnly, 0, rules.ReadyCommand(true))
	b.Session.Pilots[0].Lives = 1
	b.wreck(0)
	b.with(hostOnly, rules.RestartTicks+1)
	if s := b.Session; s.Phase != rules.Continue || s.Pilots[1].Lives != 3 {
		t.Fatalf("the session is %+v", s)
	}
	b.command(hostOnly, 0, rules.ContinueCommand())
	b.with(hostOnly, 520)
	if s := b.Session; s.Phase != rules.Cleared || s.Pilots[0].Score == 0 || s.Pilots[1].Score != 0 {
		t.Errorf("the session is %+v", s)
	}
}

func TestAGameForOneThatGoesOnlineHasAShipForTheGuest(t *testing.T) {
	b := openSpace(t)
	b.GoOnline(rules.Setup{})
	b.with(both, 2)
	if ship, _ := b.Ship(1); ship == nil || b.Session.Lives() != 6 {
		t.Errorf("the session is %+v", b.Session)
	}
}
