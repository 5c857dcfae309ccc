package inspect_test

import (
	"errors"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/history"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// waitingSession counts the ticks that it is asked for, and runs none.
type waitingSession struct {
	due   int
	stats engine.NetStats
}

func (s *waitingSession) Receive() float64 {
	s.stats.SentBytes += 10
	return 1
}

func (s *waitingSession) BeginTick() bool {
	s.due++
	return false
}

func (*waitingSession) Tick(*engine.Inputs)      {}
func (*waitingSession) Flush()                   {}
func (*waitingSession) PlayerAt(seat int) int    { return seat }
func (s *waitingSession) Stats() engine.NetStats { return s.stats }

func TestASharedWorldIsOnlyWatched(t *testing.T) {
	r := newRig(t)
	e := r.w.Spawn(geom.At(1000, 500), sprite.New(r.block), Pilot{})
	r.show(e)
	r.click("Shield")
	r.key(input.KeyEscape)
	r.SetPaused(true)

	session := &waitingSession{stats: engine.NetStats{Route: "relay", RoundTrip: 48 * time.Millisecond, Rollbacks: 3, RepeatedTicks: 11}}
	r.e.Share(session)
	var before ecs.Snapshot
	r.w.Snapshot(&before)
	r.frames(2)
	equal(t, "it says so", r.shows("Online: the world can be watched"), true)
	r.History.Seek(0)
	for _, key := range []input.Key{input.KeyF5, input.KeyF6, input.KeyF7, input.KeyDelete} {
		r.key(key)
	}
	r.control(input.KeyD)
	r.control(input.KeyZ)
	r.click("Shield")
	r.click("New entity")
	r.drag(geom.V(404, 304), geom.V(380, 330))
	r.click("Prefabs")
	r.click("drone")
	equal(t, "difference", r.w.DiffSnapshot(&before), nil)
	equal(t, "history says why", errors.Is(r.History.Err(), history.ErrShared), true)

	paused := false
	r.e.Add(engine.Frame, "look", func() { paused = paused || r.e.Paused })
	r.SetPaused(true)
	r.click("Stats")
	r.frames(130)
	equal(t, "paused", paused, false)
	for _, row := range []string{"48 ms, relay", "3, of 11 ticks", "600 B/s"} {
		equal(t, row, r.shows(row), true)
	}

	r.e.Share(nil)
	r.Select(e)
	r.key(input.KeyDelete)
	equal(t, "alive after a delete offline", r.w.Alive(e), false)
}

func TestSharedWorldKeepsItsPrefabsUntilItIsPrivate(t *testing.T) {
	r := newRig(t)
	r.show(ecs.Entity{})
	r.click("Prefabs")
	r.click("drone")
	drone := r.Selected()
	r.e.Share(&waitingSession{})
	r.files["prefabs/drone.json"].Data = []byte(`{"version": 1, "Transform": {}, "Pilot": {"Lives": 2}}`)
	r.rt.Assets().Touch("prefabs/drone.json")
	r.rt.Assets().ApplyReloads()
	r.frames(2)
	equal(t, "lives online", ecs.Get[Pilot](r.w, drone).Lives, 7)
	r.e.Share(nil)
	r.frames(2)
	equal(t, "lives afterwards", ecs.Get[Pilot](r.w, drone).Lives, 2)
}
