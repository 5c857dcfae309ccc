package main

import (
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// goals returns each player's score.
func goals(e *engine.Engine) (scores [2]int) {
	for _, row := range ecs.NewQuery1[Bat](e.World).All() {
		scores[row.Get().Player] = row.Get().Goals
	}
	return scores
}

// After a change that is meant to show, run: SORTIE_UPDATE=1 go test
func TestTheMenuLeadsToPlay(t *testing.T) {
	player := enginetest.New(t, config)
	player.Tolerance.Fraction = 0.0002
	e, err := newGame(player.Runtime)
	if err != nil {
		t.Fatal(err)
	}
	defer installMenu(e).Close()
	// Each tick runs twice, and the test fails if the two differ.
	player.SyncTest(e)
	player.RunEngine(e)
	player.Step(2)
	player.CheckImage("testdata/menu.png", player.Runtime.WindowScreenshot())

	player.Tap(input.KeyEnter)
	player.Hold(40, input.KeyArrowRight)
	player.Until("a goal", 120, func() bool { return goals(e) == [2]int{1, 0} })
}

// The network is simulated, so this needs none and takes no real time.
func TestAGuestScoresOverAPoorLink(t *testing.T) {
	machine := func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		e, err := newGame(rt)
		return e, netplay.Install(e, link, sessionOptions), err
	}
	network := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 150 * time.Millisecond, Loss: 0.05})
	host := network.Add(config, machine)
	host.PressKey(input.KeyArrowUp) // out of the way
	network.Run(time.Second)
	guest := network.Add(config, machine)
	network.Run(2 * time.Second)
	guest.PressKey(input.KeyArrowLeft)
	network.Run(2 * time.Second)
	network.CheckAgreement()
	if got := goals(host.Engine); got != [2]int{0, 1} {
		t.Errorf("the host has the score as %v", got)
	}
}
