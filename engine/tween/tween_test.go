package tween_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func TestEveryCurveRunsSmoothlyFromZeroToOne(t *testing.T) {
	names := tween.Linear.EnumNames()
	if len(names) != int(tween.InOutBounce)+1 || names[tween.OutBack] != "OutBack" {
		t.Fatalf("the names do not match the constants: %v", names)
	}
	for i, name := range names {
		ease := tween.Ease(i)
		last := float32(0)
		for step := range 1001 {
			value := ease.At(float32(step) / 1000)
			if geom.Abs(value-last) > 0.02 || ease < tween.InBack && value < last {
				t.Fatalf("%s goes from %v to %v at step %d", name, last, value, step)
			}
			last = value
		}
		if last != 1 || ease.At(-1) != 0 || ease.At(2) != 1 || ease.At(float32(math.NaN())) != 0 {
			t.Errorf("%s does not keep to its ends", name)
		}
	}
}

func TestCurvesAtAQuarter(t *testing.T) {
	for ease, want := range map[tween.Ease]float32{
		tween.InQuad: 0.0625, tween.OutQuad: 0.4375, tween.InOutCubic: 0.0625, tween.InQuint: 1.0 / 1024,
		tween.OutSine: 0.38268, tween.InBack: -0.06406, tween.OutBounce: 0.47266,
	} {
		if got := ease.At(0.25); geom.Abs(got-want) > 1e-4 {
			t.Errorf("%s gives %v, want %v", ease.EnumNames()[ease], got, want)
		}
	}
}

func TestTimersFire(t *testing.T) {
	for want, timer := range map[string]tween.Timer{
		"[]": {}, "[3]": tween.After(3), "[1]": tween.After(0), "[3 6]": tween.Every(3),
		"[4 6 8]": {Ticks: 2, Elapsed: -2, Repeat: true},
	} {
		var fired []int
		for tick := 1; tick <= 8; tick++ {
			if timer.Tick() {
				fired = append(fired, tick)
			}
		}
		if fmt.Sprint(fired) != want || timer.Done() == timer.Repeat {
			t.Errorf("%+v fired at %v, want %s", timer, fired, want)
		}
	}
	timer := tween.After(4)
	timer.Tick()
	if timer.Progress() != 0.25 {
		t.Errorf("progress is %v after one tick of four", timer.Progress())
	}
}

func TestModes(t *testing.T) {
	for want, tw := range map[string]tween.Tween{
		"0 0.5 1! 1 1 ":      {Ticks: 2, Delay: 1},
		"0 1! 1 1 1 ":        {Delay: 2, Mode: tween.Loop},
		"0.5 0! 0.5 0! 0.5 ": {Ticks: 2, Mode: tween.Loop},
		"0.5 1! 0.5 0! 0.5 ": {Ticks: 2, Mode: tween.PingPong},
	} {
		got := ""
		for range 5 {
			mark := map[bool]string{true: "!"}[tw.Tick()]
			got += fmt.Sprint(tw.Value(), mark, " ")
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestComponentsEndExactlyAndGo(t *testing.T) {
	w := ecs.NewWorld()
	over := tween.Over(3, tween.OutBack)
	s := tween.NewSystem(w)
	e := w.Spawn(geom.At(0, 0), sprite.Sprite{},
		tween.Move{Tween: over, From: geom.V(1e6, 0), To: geom.V(0.1, 2)}, tween.Turn{Tween: over, To: 7},
		tween.Scale{Tween: over, To: geom.V(2, 3)}, tween.Tint{Tween: over, To: runtime.Opacity(0)}, tween.Lifetime{Ticks: 4})
	child := w.Spawn(geom.At(9, 9), hierarchy.At(1, 1), tween.Move{Tween: over, To: geom.V(4, 0), Relative: true})
	for range 3 {
		s.Tick()
	}
	want := geom.Transform{Position: geom.V(0.1, 2), Scale: geom.V(2, 3), Rotation: 7}
	if at := *ecs.Get[geom.Transform](w, e); at != want || ecs.Get[sprite.Sprite](w, e).Tint != runtime.Opacity(0) {
		t.Errorf("ended at %v", at)
	}
	if left := []bool{ecs.Has[tween.Move](w, e), ecs.Has[tween.Turn](w, e), ecs.Has[tween.Scale](w, e), ecs.Has[tween.Tint](w, e)}; slices.Contains(left, true) {
		t.Errorf("finished tweens are left: %v", left)
	}
	if got := ecs.Get[hierarchy.Local](w, child).Position; got != geom.V(5, 1) || *ecs.Get[geom.Transform](w, child) != geom.At(9, 9) {
		t.Errorf("the child's Local ended at %v", got)
	}
	s.Tick()
	if w.Alive(e) {
		t.Error("it outlived its lifetime")
	}
}

func swinging(n int) *tween.System {
	w := ecs.NewWorld()
	for i := range n {
		swing := tween.Tween{Ticks: int32(30 + i%50), Ease: tween.Ease(i % 22), Mode: tween.PingPong}
		w.Spawn(geom.At(0, 0), tween.Move{Tween: swing, To: geom.V(50, 0)})
	}
	return tween.NewSystem(w)
}

func TestATickDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, swinging(50).Tick); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkTick(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint("swinging/", n), func(b *testing.B) {
			s := swinging(n)
			for b.Loop() {
				s.Tick()
			}
		})
		// Each rises and fades for 20 ticks, and goes after 25.
		b.Run(fmt.Sprint("coming-and-going/", n), func(b *testing.B) {
			w := ecs.NewWorld()
			s := tween.NewSystem(w)
			labels := ecs.NewMap5[geom.Transform, sprite.Sprite, tween.Move, tween.Tint, tween.Lifetime](w)
			tick := func() {
				for range n / 25 {
					labels.Spawn(geom.At(0, 0), sprite.Sprite{}, tween.Move{Tween: tween.Over(20, tween.OutCubic), To: geom.V(0, -16)},
						tween.Tint{Tween: tween.Over(20, tween.Linear), To: runtime.Opacity(0)}, tween.Lifetime{Ticks: 25})
				}
				s.Tick()
			}
			for range 30 {
				tick()
			}
			for b.Loop() {
				tick()
			}
		})
		b.Run(fmt.Sprint("timers/", n), func(b *testing.B) {
			timers := make([]tween.Timer, n)
			for i := range timers {
				timers[i] = tween.Every(5 + i%90)
			}
			for b.Loop() {
				for i := range timers {
					timers[i].Tick()
				}
			}
		})
	}
}

func ExampleTween() {
	opening := tween.Over(4, tween.OutQuad)
	for !opening.Done() {
		opening.Tick()
		fmt.Print(geom.Lerp(0, 32, opening.Value()), " ")
	}
	// Output: 14 24 30 32
}

func TestARelativeMoveStartsWhereItsDelayEnds(t *testing.T) {
	for _, ticks := range []int32{5, 0} {
		w := ecs.NewWorld()
		s := tween.NewSystem(w)
		e := w.Spawn(geom.At(20, 0), tween.Move{Tween: tween.Tween{Delay: 10, Ticks: ticks}, To: geom.V(-10, 0), Relative: true})
		for i := range 10 + ticks {
			s.Tick()
			if i < 5 {
				ecs.Get[geom.Transform](w, e).Position.X += 6
			}
		}
		if x := ecs.Get[geom.Transform](w, e).Position.X; x != 40 || ecs.Has[tween.Move](w, e) {
			t.Errorf("over %d ticks it ends at %v, want 40 and the tween gone", ticks, x)
		}
	}
}
