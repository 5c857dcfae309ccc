package history_test

import (
	"fmt"
	"runtime"
	"strings"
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
	engine.Provide(e.World, "sprite.Install")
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
			run(e, rapid.IntRange(0, 40).Draw(t, "ticks"))
			if h.Len() > 0 && rapid.Bool().Draw(t, "seek") {
				h.Record()
				i := rapid.IntRange(0, max(h.Len()-1, 0)).Draw(t, "moment")
				if h.Len() == 0 {
					continue
				}
				h.Seek(i)
				if h.Position() != i || e.Ticks() != h.TicksAt(i) {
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
	run(e, 1500)
	if h.Spacing() != 1 {
		t.Errorf("the world is small again, but moments are %d ticks apart", h.Spacing())
	}
}

func heap() int {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

func TestBudgetBoundsTheMemoryThatIsReallyHeld(t *testing.T) {
	type Inventory struct {
		Items map[string]int
		Note  string
		Path  []geom.Vec
	}
	for name, tick := range map[string]func(*Inventory){
		"steady maps": func(i *Inventory) { i.Items["gold"]++ },
		"new maps":    func(i *Inventory) { i.Items = map[string]int{"gold": 1} },
		"new strings": func(i *Inventory) { i.Note = strings.Repeat("a", 1024) },
		"new slices":  func(i *Inventory) { i.Path = make([]geom.Vec, 1, 128) },
	} {
		e := engine.New(nil, 1)
		ecs.NewMap1[Inventory](e.World).SpawnBatch(200, func(_ int, _ ecs.Entity, i *Inventory) { i.Items = map[string]int{} })
		all := ecs.NewQuery1[Inventory](e.World)
		e.Add(engine.Tick, "change", func() {
			for _, row := range all.All() {
				tick(row.Get())
			}
		})
		before, h := heap(), history.Install(e)
		h.Budget, h.Ticks = 8<<20, 200
		run(e, 300)
		if held := heap() - before; held > h.Budget*115/100 || held < h.Budget/2 || h.Bytes() > h.Budget {
			t.Errorf("%s: %d bytes are held and %d counted, for a budget of %d", name, held, h.Bytes(), h.Budget)
		}
		runtime.KeepAlive(e)
	}
}

func TestAWorldThatCannotBeRecordedPlaysOn(t *testing.T) {
	type Mistagged struct {
		Cache []int `ecs:"skip"`
	}
	type Holds struct{ Value any }
	for want, value := range map[string]any{
		"resource history_test.Holds.Value.(chan int): it is a channel": make(chan int),
		"history_test.Mistagged.Cache has the tag":                      Mistagged{},
		history.ErrTooLarge.Error():                                     make([]byte, 1<<20),
	} {
		e, h := newGame(5)
		h.Budget, h.Ticks = 1<<20, 30
		run(e, 5)
		holds := ecs.SetResource(e.World, Holds{value})
		run(e, 100)
		if h.Len() != 0 || h.Bytes() != 0 || !strings.Contains(fmt.Sprint(h.Err()), want) {
			t.Errorf("%d moments in %d bytes, and the error %v; want none, and %q", h.Len(), h.Bytes(), h.Err(), want)
		}
		holds.Value = nil
		run(e, 100)
		if h.Len() != 31 || h.Err() != nil {
			t.Errorf("once the %T had gone: %d moments, and the error %v", value, h.Len(), h.Err())
		}
	}
}

func TestLinkedGridIsRewound(t *testing.T) {
	type Node struct {
		Cost int
		Next []*Node
	}
	const side = 256
	grid := make([]*Node, side*side)
	for i := range grid {
		grid[i] = &Node{}
		for _, j := range []int{i - 1, i - side} {
			if j >= 0 {
				grid[i].Next = append(grid[i].Next, grid[j])
				grid[j].Next = append(grid[j].Next, grid[i])
			}
		}
	}
	e, h := newGame(1)
	ecs.SetResource(e.World, grid)
	run(e, 1)
	grid[side].Cost = 5
	h.Seek(0)
	if grid[side].Cost != 0 {
		t.Error("the change was not undone")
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
