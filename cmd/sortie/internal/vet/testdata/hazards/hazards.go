// Package hazards has what a tick must not do, beside what it may.
package hazards

import (
	"maps"
	"math"
	"math/rand"
	rand2 "math/rand/v2"
	"slices"
	"sort"
	"time"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

var (
	shared = rand.New(rand.NewSource(1))
	curve  = math.Tanh
)

func use(...any) {}

func Install(e *engine.Engine, own *rand2.Rand, scores map[string]int, z complex128) {
	e.Add(engine.Tick, "math", func() {
		use(math.Pow(1, 2)) // want "math.Pow differs by processor, in Tick system \"math\"; use geom.Pow"
		use(curve(1))       // want "use geom.Tanh"
		use(z * z)          // want "complex"
		use(math.Sqrt(2), math.Floor(1), math.Mod(1, 2), math.FMA(1, 2, 3), geom.Pow(1, 2))
	})
	e.Add(engine.Tick, "clock", func() {
		use(time.Since(time.Time{})) // want "e.Ticks()"
		use(e.Runtime.FrameTime())   // want "clock"
		use(e.Elapsed().Seconds(), time.Unix(0, 0).After(time.Time{}))
	})
	e.Add(engine.Tick, "random", func() {
		use(rand.Intn(3))      // want "e.Random()"
		use(rand2.N(3))        // want "e.Random()"
		use(shared.Intn(3))    // want "package variable"
		use(own.NormFloat64()) // want "differs by processor"
		use(own.IntN(3), e.Random().IntN(3), rand2.New(rand2.NewPCG(1, 2)))
	})
	e.Add(engine.Tick, "maps", func() { ranges(scores) })
	e.Add(engine.Tick, "excused", func() {
		use(time.Now()) //sortie:ignore only logged
		use(time.Now()) // want "clock"
		//sortie:ignore only logged,
		// as this goes on to say
		use(time.Now())
		use(time.Now()) // want "clock"
	})
}

// Package geom is read too, so this shows that it has nothing to report.
//
//sortie:tick
func twins(x float32, at geom.Transform, r geom.Rect) {
	for _, twin := range []func(float32) float32{
		geom.Sin, geom.Cos, geom.Tan, geom.Asin, geom.Acos, geom.Atan, geom.Sinh, geom.Cosh, geom.Tanh, geom.Asinh, geom.Acosh,
		geom.Atanh, geom.Exp, geom.Exp2, geom.Expm1, geom.Log, geom.Log2, geom.Log10, geom.Log1p, geom.Cbrt, geom.Erf, geom.Erfc,
		geom.Erfinv, geom.Erfcinv, geom.Gamma, geom.J0, geom.Y0,
	} {
		use(twin(x))
	}
	inverse, _ := at.Lerp(at, x).Matrix().Invert()
	use(geom.Hypot(x, x), at.Position.Rotate(x).Unit().Angle(), inverse.Then(inverse).ApplyRect(r))
}

//sortie:tick
func marked[T any](prepare func()) {
	prepare()
	use(time.Now()) // want "in code marked //sortie:tick"
}

func BreakWall(e *engine.Engine, walls *tiled.Layer) {
	walls.Set(0, 0, 1)
	e.Add(engine.Tick, "break", func() { walls.Set(0, 0, 0) }) // want "changes a resource"
}

type inventory struct{ items, scratch []int }

//sortie:tick
func pickUp(bag *inventory) {
	if len(bag.items) < cap(bag.items) { // want "capacity"
		bag.items = append(bag.items, 1)
	}
	if cap(bag.scratch) < len(bag.items) {
		bag.scratch = make([]int, len(bag.items))
	}
}

func SetUp() {
	marked[int](func() { use(time.Now()) }) // want "clock"
}

func ranges(scores map[string]int) {
	for name := range scores { // want "ranging over a map"
		use(name)
	}
	for name := range maps.Keys(scores) { // want "slices.Sorted"
		use(name)
	}
	use(slices.Collect(maps.Values(scores))) // want "random order"
	var unsorted []string
	for name := range scores { // want "ranging over a map"
		unsorted = append(unsorted, name)
	}
	use(unsorted)
	sort.Strings(unsorted)
	for name := range scores { // want "ranging over a map"
		delete(scores, name)
		break
	}

	use(slices.Sorted(maps.Keys(scores)))
	collected := slices.Collect(maps.Keys(scores))
	slices.Sort(collected)
	var names []string
	for name, score := range scores {
		if score > 0 {
			names = append(names, name)
		}
	}
	sort.Strings(names)
	for name, score := range scores {
		if score == 0 {
			delete(scores, name)
		} else {
			scores[name] = score - 1
		}
	}
	for range scores {
		use()
	}
}
