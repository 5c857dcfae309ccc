package sequence_test

import (
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/netplaytest"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/runtime"
)

func TestAGuestJoinsInMidSceneAndBothAnswerAtOnce(t *testing.T) {
	config := runtime.Config{Width: 8, Height: 8, Files: filesWith(t, steps(`{"say": "one"}, {"say": "two"},
		{"choose": [{"text": "no"}, {"text": "yes", "then": [{"set": "a"}]}]}, {"say": "three"}`))}
	var systems []*sequence.System
	game := func(rt runtime.IRuntime, link netplay.Link) (*engine.Engine, *netplay.Session, error) {
		e := engine.New(rt, 1)
		systems = append(systems, sequence.Install(e))
		script, err := assets.Load[sequence.Script](rt.Assets(), scriptName)
		e.World.Spawn(sequence.Runner{Script: script})
		return e, netplay.Install(e, link, netplay.Options{Registry: components.NewRegistry(rt.Assets())}), err
	}
	n := netplaytest.New(t, 1, netplay.Conditions{RoundTrip: 150 * time.Millisecond, Loss: 0.05})
	answer := func(choice int, machines ...int) {
		for _, i := range machines {
			e := n.Machines()[i].Engine
			line, _ := systems[i].Showing(e.PlayerAt(0))
			e.Send(0, line.Answer(choice))
		}
		n.Run(time.Second)
	}
	expect := func(key string) {
		t.Helper()
		for i, s := range systems {
			if line, ok := s.Showing(0); !ok || line.Text.Key != key {
				t.Fatalf("machine %d shows %+v, want %q", i, line, key)
			}
		}
	}
	n.Add(config, game)
	n.Run(time.Second)
	answer(0, 0)
	n.Add(config, game)
	n.Run(3 * time.Second)
	expect("two")
	answer(0, 0, 1)
	expect("")
	answer(1, 1)
	expect("three")
	n.CheckAgreement()
	if !systems[0].Flags().Has("a") {
		t.Error("the guest's choice did not count on the host")
	}
}
