package sequence_test

import (
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/geom"
)

// triggerStage has a stopped runner at the origin, under the sync test. Its script counts entries in a, and departures in b.
func triggerStage(t *testing.T, trigger sequence.Trigger, onEntering string) *stage {
	s := newStage(t, steps(`{"set": "a", "by": 1}, `+onEntering+`{"end": true}, {"label": "gone"}, {"set": "b", "by": 1}`))
	s.e.SyncTest = true
	s.runner().Stop()
	ecs.Add(s.e.World, s.entity, geom.At(0, 0))
	ecs.Add(s.e.World, s.entity, trigger)
	return s
}

func (s *stage) expectCounts(when string, entries, departures int32) {
	s.t.Helper()
	flags := s.sequences.Flags()
	if flags.Get("a") != entries || flags.Get("b") != departures || s.e.Err() != nil {
		s.t.Fatalf("%s: %v, want %d entries and %d departures; %v", when, flags.Values, entries, departures, s.e.Err())
	}
}

// put moves an entity outside the ticks, and lets some pass.
func (s *stage) put(e ecs.Entity, x float32, ticks int) {
	ecs.Get[geom.Transform](s.e.World, e).Position.X = x
	s.e.WorldReplaced()
	s.tick(ticks)
}

func TestATriggerSeesTheFirstComeAndTheLastGo(t *testing.T) {
	s := triggerStage(t, sequence.Trigger{Within: 10, By: "crate", Leave: "gone"}, `{"wait": 10}, `)
	s.e.World.Spawn(geom.At(0, 0), sequence.Visitor{})
	first := s.e.World.Spawn(geom.At(50, 0), sequence.Visitor{Kind: "crate"})
	second := s.e.World.Spawn(geom.At(50, 0), sequence.Visitor{Kind: "crate"})
	s.tick(3)
	s.expectCounts("with only another kind near", 0, 0)
	s.put(first, 9, 20)
	s.put(second, 0, 20)
	s.put(first, 50, 20)
	s.expectCounts("with one still there", 1, 0)
	s.put(second, 11, 5)
	s.expectCounts("with none", 1, 1)
	s.put(first, 0, 2)
	s.put(first, 50, 2)
	s.expectCounts("gone while the script runs", 2, 1)
	s.tick(20)
	s.expectCounts("once it has ended", 2, 2)
}

func TestATriggerNamesItsVisitorAndStaysSpentAfterALoad(t *testing.T) {
	s := triggerStage(t, sequence.Trigger{Within: 10, Once: true}, `{"call": "banish", "args": ["visitor"]}, `)
	s.sequences.Do("banish", func(call sequence.Call) { s.e.World.Despawn(call.Actor(0)) })
	farther := s.e.World.Spawn(geom.At(8, 0), sequence.Visitor{})
	nearer := s.e.World.Spawn(geom.At(4, 0), sequence.Visitor{})
	s.e.SyncTest = false // which would give the entities new handles
	s.tick(5)
	if s.e.World.Alive(nearer) || !s.e.World.Alive(farther) {
		t.Error("the visitor was not the nearer one")
	}
	s.put(farther, 50, 5)
	s.load(s.save())
	s.e.World.Spawn(geom.At(0, 0), sequence.Visitor{})
	s.tick(5)
	s.expectCounts("after a second visit", 1, 0)
}

func TestATriggerThatIsUsedWaitsForItsPlayer(t *testing.T) {
	s := triggerStage(t, sequence.Trigger{Within: 10, Use: true}, `{"wait": 5}, `)
	use := s.e.Actions.Define("use")
	s.sequences.BindUse(use)
	s.e.World.Spawn(geom.At(50, 0), sequence.Visitor{Player: 0})
	s.e.World.Spawn(geom.At(5, 0), sequence.Visitor{Player: 1})
	press := func(player int) {
		in := engine.Inputs{Players: 0b11}
		s.e.StepAll(&in)
		in.Of[player].Set(use, 1)
		s.e.StepAll(&in)
	}
	press(0)
	s.expectCounts("after a press from afar", 0, 0)
	if !s.sequences.Usable(0).IsZero() || s.sequences.Usable(1) != s.entity {
		t.Error("it is not usable by just the player who is near")
	}
	press(1)
	press(1)
	s.expectCounts("after a second press while it runs", 1, 0)
	if !s.sequences.Usable(1).IsZero() {
		t.Error("it is usable while it runs")
	}
	s.e.SyncTest = false
	s.tick(10)
	if n := testing.AllocsPerRun(10, func() { press(1) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
