//go:build headless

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

func TestTwoAtOneKeyboard(t *testing.T) {
	g := enginetest.New(t, config)
	g.Tolerance.Fraction = 0.0002
	g.Run(run)
	g.Hold(20, input.KeyArrowUp)
	g.Hold(36, input.KeyD)
	g.Step(60)
	g.Hold(24, input.KeyA, input.KeyS, input.KeyArrowLeft)
	g.CheckPicture("picture.png")
}

func TestAGoalIsScoredOnBothMachines(t *testing.T) {
	game := func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		e, err := newGame(rt)
		return e, netplay.Install(e, link, netplay.Options{MaxPlayers: 2}), err
	}
	n := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05})
	host := n.Add(config, game)
	n.Run(time.Second)
	guest := n.Add(config, game)
	host.PressKey(input.KeyW)
	n.Run(2 * time.Second)
	guest.PressKey(input.KeyArrowLeft)
	n.Run(time.Second)
	guest.ReleaseKey(input.KeyArrowLeft)
	n.CheckAgreement()
	if goals := ecs.Resource[Match](host.Engine.World).Goals; goals != [2]int{0, 1} {
		t.Errorf("the host has the score as %v", goals)
	}
}
