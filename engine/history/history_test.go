package history_test

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/history"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

func newGame(entities int) (*engine.Engine, *history.History) {
	e := engine.New(nil, 1)
	things := ecs.NewMap2[geom.Transform, sprite.Sprite](e.World)
	things.SpawnBatch(entities, nil)
	all := ecs.NewQuery(e.World)
	e.Add(engine.Tick, "churn", func() {
		e.World.Despawn(all.At(int(e.Random().Uint64() % uint64(all.Count()))))
		things.Spawn(geom.At(float32(e.Ticks()), 0), sprite.Sprite{})
	})
	return e, history.Install(e)
}

func run(e *engine.Engine, ticks int) {
	for range ticks {
		e.Step(engine.Input{})
	}
}

func TestAnyRewindMatchesAnUnbrokenRun(t *testing.T) {
	straight, _ := newGame(20)
	var checksums []uint64
	for range 400 {
		checksums = append(checksums, straight.World.Checksum())
		run(straight, 1)
	}
	rapid.Check(t, func(t *rapid.T) {
		e, h := newGame(20)
		h.Ticks, h.Budget = 30, rapid.IntRange(0, 100_000).Draw(t, "budget")
		for range 9 {
			if run(e, rapid.IntRange(0, 40).Draw(t, "ticks")); h.Len() > 0 && rapid.Bool().Draw(t, "seek") {
				h.Record()
				i := rapid.IntRange(0, max(h.Len()-1, 0)).Draw(t, "moment")
				if h.Len() == 0 {
					continue
				}
				if h.Seek(i); h.Position() != i || e.Ticks() != h.TicksAt(i) {
					t.Fatalf("moment %d is at tick %d, and the world at %d", i, h.TicksAt(i), e.Ticks())
				}
			}
			if e.World.Checksum() != checksums[e.Ticks()] || h.Bytes() > h.Budget {
				t.Fatalf("at tick %d the world differs, or %d bytes are too many", e.Ticks(), h.Bytes())
			}
		}
	})
}

func TestSmallWorldHasEveryTickAndAllocatesNothing(t *testing.T) {
	e, h := newGame(50)
	run(e, 1000)
	if h.Len() != 601 || h.TicksAt(0) != 400 {
		t.Errorf("%d moments from tick %d", h.Len(), h.TicksAt(0))
	}
	if n := testing.AllocsPerRun(100, func() { run(e, 1) }); n != 0 {
		t.Errorf("%v allocations a tick", n)
	}
}

func TestLargeWorldKeepsTheSpanWithinTheBudget(t *testing.T) {
	type blob struct{ Data []byte }
	e, h := newGame(10)
	h.Budget = 4 << 20
	ecs.SetResource(e.World, blob{make([]byte, 200<<10)})
	run(e, 2000)
	if span := e.Ticks() - h.TicksAt(0); span < 600 || span > 700 || h.Len() > 20 {
		t.Errorf("%d moments span %d ticks", h.Len(), span)
	}
	ecs.RemoveResource[blob](e.World)
	if run(e, 1500); h.Spacing() != 1 {
		t.Errorf("the world is small again, but moments are %d ticks apart", h.Spacing())
	}
}

func BenchmarkTick(b *testing.B) {
	for _, entities := range []int{100, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(entities), func(b *testing.B) {
			e, h := newGame(entities)
			run(e, 2*h.Ticks)
			b.ReportAllocs()
			for b.Loop() {
				e.Step(engine.Input{})
			}
			b.ReportMetric(float64(h.Spacing()), "ticks-apart")
			b.ReportMetric(float64(h.Bytes()>>20), "MiB")
		})
	}
}

func BenchmarkSeek(b *testing.B) {
	for _, entities := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(entities), func(b *testing.B) {
			e, h := newGame(entities)
			run(e, 100)
			for i := 0; b.Loop(); i++ {
				h.Seek(i % h.Len())
			}
		})
	}
}
