// This program reaches the clock from ticks in every way, and from drawing in the same ways.
package main

import (
	"iter"
	"reflect"
	"slices"
	"sort"
	"time"

	"github.com/sortie/sortie/cmd/sortie/internal/vet/testdata/reach/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/stack"
)

type actor interface{ act() }

type (
	enemy   struct{}
	sparkle struct{}
	decoded struct{}
	action  func()
	byAge   []int
	brain   struct{ Actor actor }
	script  struct{ run func() }
)

func (enemy) act()    { time.Now() } // want `in Tick system "interface"`
func (sparkle) act()  { time.Now() }
func (*decoded) act() { time.Now() } // want "clock"
func (a action) act() { a() }

func (byAge) Len() int           { return 0 }
func (byAge) Swap(_, _ int)      {}
func (byAge) Less(_, _ int) bool { return time.Now().IsZero() } // want "clock"

func perform(a actor) { a.act() }

type game struct {
	*engine.Engine
	onHit, onDraw func()
	rules, paints []func()
	byName        map[string]func()
}

func (g *game) method()  { time.Now() } // want "clock"
func (g *game) drawing() { time.Now() }

func (g *game) add(phase engine.Phase, run func()) { g.Add(phase, "wrapped", run) }
func (g *game) addRule(run func())                 { g.Add(engine.Tick, "rule", run) }

func logged(run func()) func() { return func() { run() } }

func (g *game) numbers() iter.Seq[int] { return func(yield func(int) bool) { yield(1) } }

func unused() { time.Now() }

func main() {
	e := engine.New(nil, 1)
	g := &game{Engine: e, byName: map[string]func(){}}
	scripts := ecs.NewQuery1[script](e.World)
	time.Now()

	e.Add(engine.Tick, "closure", func() { time.Now() })                // want `in Tick system "closure"`
	e.Prepend(engine.Tick, "first", func() { time.Now() })              // want "clock"
	e.AddBefore(engine.Tick, "closure", "early", func() { time.Now() }) // want `in Tick system "early"`
	e.Add(engine.Tick, "method", g.method)
	e.Add(engine.Draw, "method", g.drawing)
	e.Add(engine.Frame, "menu", g.drawing)
	e.Add(engine.AfterTick, "sounds", g.drawing)
	ecs.OnAdd(e.World, func(ecs.Entity, *brain) { time.Now() }) // want "in an observer"
	e.World.OnDespawn(func(ecs.Entity) { time.Now() })          // want "in an observer"

	g.add(engine.Tick, func() { time.Now() }) // want "clock"
	g.add(engine.Draw, func() { time.Now() })
	g.addRule(func() { time.Now() })                               // want "clock"
	e.Add(engine.Tick, "decorated", logged(func() { time.Now() })) // want "clock"
	e.Add(engine.Draw, "decorated", logged(func() { time.Now() }))
	for _, system := range []struct {
		phase engine.Phase
		run   func()
	}{
		{engine.Tick, func() { time.Now() }}, // want "clock"
		{engine.Draw, func() { time.Now() }},
	} {
		e.Add(system.phase, "listed", system.run)
	}

	e.Add(engine.Tick, "interface", func() { perform(enemy{}) })
	e.Add(engine.Draw, "interface", func() { perform(sparkle{}) })
	var adapted actor = action(func() { time.Now() }) // want "clock"
	e.Add(engine.Tick, "adapted", adapted.act)
	reflect.TypeFor[decoded]()
	e.Add(engine.Tick, "decoded", func() { ecs.Resource[brain](e.World).Actor.act() })

	g.onHit = func() { time.Now() } // want "clock"
	g.onDraw = func() { time.Now() }
	g.rules = append(g.rules, func() { time.Now() }) // want "clock"
	g.paints = append(g.paints, func() { time.Now() })
	g.byName["boss"] = func() { time.Now() }          // want "clock"
	e.World.Spawn(script{run: func() { time.Now() }}) // want "clock"
	e.Add(engine.Tick, "stored", func() {
		g.onHit()
		g.rules[0]()
		g.byName["boss"]()
		for _, row := range scripts.All() {
			row.Get().run()
			time.Now() // want "clock"
		}
		for range g.numbers() {
			time.Now() // want "clock"
		}
		rules.Each([]float64{1}, func(x float64) { rules.Wobble(x) })
		e.World.Defer(func() { time.Now() })                                     // want "clock"
		slices.SortFunc([]int{}, func(_, _ int) int { return time.Now().Day() }) // want "clock"
		sort.Sort(byAge{})
	})
	e.Add(engine.Draw, "stored", func() {
		g.onDraw()
		g.paints[0]()
		for range scripts.All() {
			time.Now()
		}
		for range g.numbers() {
			time.Now()
		}
		rules.Each([]float64{1}, func(x float64) { rules.Glow(x) })
		e.World.Defer(func() { time.Now() })
	})

	var menus stack.Stack
	menus.Push(&stack.Scene{
		Update: func() { time.Now() }, // want "clock"
		Draw:   func() { time.Now() },
	}, stack.Cut())
	e.Add(engine.Tick, "menus", func() { menus.Update(1) })
	_ = e.Run()
}
