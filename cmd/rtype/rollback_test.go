package main

import (
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// rollbackScene is a world with some ticks predicted after it.
type rollbackScene struct {
	engine   *engine.Engine
	rollback *engine.Rollback
	// inputs are two versions of the first predicted tick.
	inputs [2]engine.Inputs
	turn   int
}

const rollbackTicks = 8

// heaviestScene takes a game on hard, for two fully armed players, to the tick with the most entities, and predicts on from there.
func heaviestScene(tb testing.TB) (scene *rollbackScene, entities int) {
	a, _ := start(tb, endless)
	e := a.engine
	everything := ecs.NewQuery(e.World)
	var heaviest ecs.Snapshot
	_, again := rehearse(a, rules.Setup{Players: 2, Difficulty: rules.Hard})
	again(func(_ int, tick func()) {
		tick()
		if everything.Count() > entities {
			entities = everything.Count()
			e.World.Snapshot(&heaviest)
		}
	})
	e.World.Restore(&heaviest)
	scene = &rollbackScene{engine: e, rollback: e.StartRollback(rollbackTicks)}
	for i := range scene.inputs {
		scene.inputs[i].Players = e.Players()
		scene.inputs[i].Of[1].Set(a.game.Controls.Fire, float32(i))
	}
	for range rollbackTicks {
		scene.rollback.Step(&scene.inputs[0])
	}
	return scene, entities
}

// rollBack corrects the first predicted tick, and returns the number of ticks that ran again.
func (s *rollbackScene) rollBack() int {
	s.turn = 1 - s.turn
	s.rollback.Revise(s.rollback.Final()+1, &s.inputs[s.turn])
	return s.rollback.Settle(s.rollback.Final())
}

func TestARollbackInTheHeaviestSceneAllocatesNothing(t *testing.T) {
	scene, _ := heaviestScene(t)
	scene.engine.Runtime.StopMusic() // its decoder allocates, on a goroutine of its own
	if repeated := scene.rollBack(); repeated != rollbackTicks {
		t.Fatalf("%d ticks ran again", repeated)
	}
	scene.rollBack()
	if n := testing.AllocsPerRun(20, func() { scene.rollBack() }); n != 0 {
		t.Errorf("%v allocations in a rollback", n)
	}
}

// BenchmarkRollback restores the heaviest scene, and runs and snapshots eight ticks again, as a late input makes a match do.
func BenchmarkRollback(b *testing.B) {
	scene, entities := heaviestScene(b)
	scene.engine.Runtime.StopMusic()
	b.ReportAllocs()
	for b.Loop() {
		scene.rollBack()
	}
	b.ReportMetric(float64(entities), "entities")
}
