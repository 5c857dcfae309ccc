package geom_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/geom"
)

type twin struct {
	name string
	ours func(float32) float32
	math func(float64) float64
	// slack is the error allowed besides one unit in the last place: near a zero, or from a table.
	slack float64
	// limit, if not 0, is the largest argument for which the accuracy is promised.
	limit float64
}

var twins = []twin{
	{"Sin", geom.Sin, math.Sin, 5e-6, 1e6},
	{"Cos", geom.Cos, math.Cos, 5e-6, 1e6},
	{"Tan", geom.Tan, math.Tan, 0, 1e4},
	{"Asin", geom.Asin, math.Asin, 0, 0},
	{"Acos", geom.Acos, math.Acos, 0, 0},
	{"Atan", geom.Atan, math.Atan, 0, 0},
	{"Sinh", geom.Sinh, math.Sinh, 0, 0},
	{"Cosh", geom.Cosh, math.Cosh, 0, 0},
	{"Tanh", geom.Tanh, math.Tanh, 0, 0},
	{"Asinh", geom.Asinh, math.Asinh, 0, 0},
	{"Acosh", geom.Acosh, math.Acosh, 0, 0},
	{"Atanh", geom.Atanh, math.Atanh, 0, 0},
	{"Exp", geom.Exp, math.Exp, 0, 0},
	{"Exp2", geom.Exp2, math.Exp2, 0, 0},
	{"Expm1", geom.Expm1, math.Expm1, 0, 0},
	{"Log", geom.Log, math.Log, 0, 0},
	{"Log2", geom.Log2, math.Log2, 0, 0},
	{"Log10", geom.Log10, math.Log10, 0, 0},
	{"Log1p", geom.Log1p, math.Log1p, 0, 0},
	{"Cbrt", geom.Cbrt, math.Cbrt, 0, 0},
	{"Erf", geom.Erf, math.Erf, 0, 0},
	{"Erfc", geom.Erfc, math.Erfc, 0, 0},
	{"Erfinv", geom.Erfinv, math.Erfinv, 0, 0},
	{"Gamma", geom.Gamma, math.Gamma, 0, 0},
	{"Lgamma", func(x float32) float32 { return signed(geom.Lgamma(x)) }, func(x float64) float64 { return signed(math.Lgamma(x)) }, 1e-12, 0},
	{"J0", geom.J0, math.J0, 1e-12, 1e6},
	// J1 is odd, but math.J1 drops the sign of a tiny argument.
	{"J1", geom.J1, func(x float64) float64 { return math.Copysign(1, x) * math.J1(math.Abs(x)) }, 1e-12, 1e6},
	{"Y0", geom.Y0, math.Y0, 1e-12, 1e6},
	{"Y1", geom.Y1, math.Y1, 1e-12, 1e6},
	{"J-3", func(x float32) float32 { return geom.Jn(-3, x) }, func(x float64) float64 { return math.Jn(-3, x) }, 1e-12, 1e6},
	{"J40", func(x float32) float32 { return geom.Jn(40, x) }, func(x float64) float64 { return math.Jn(40, x) }, 1e-12, 1e6},
	{"Y-3", func(x float32) float32 { return geom.Yn(-3, x) }, func(x float64) float64 { return math.Yn(-3, x) }, 1e-12, 1e6},
	{"Y40", func(x float32) float32 { return geom.Yn(40, x) }, func(x float64) float64 { return math.Yn(40, x) }, 1e-12, 1e6},
}

func signed[T float32 | float64](size T, sign int) T { return size * T(sign) }

var edges = []float32{
	0, float32(math.Copysign(0, -1)), 0.5, -0.5, 1, -1, 2, -2, 3, -3, 10, 1000, 1e-45, math.MaxFloat32, -math.MaxFloat32,
	math.Nextafter32(1, 0), math.Nextafter32(1, 2), float32(math.Inf(1)), float32(math.Inf(-1)), float32(math.NaN()),
}

// arguments returns the edges, and numbers of every size and of everyday sizes.
func arguments(count int) []float32 {
	random := rand.New(rand.NewPCG(2, 2))
	values := append([]float32(nil), edges...)
	for range count {
		unit := float32(random.IntN(1<<24)-1<<23) / (1 << 23)
		values = append(values, math.Float32frombits(random.Uint32()), unit, unit*5, unit*60)
	}
	return values
}

func agrees(got float32, want, slack float64) bool {
	rounded := float32(want)
	if math.IsNaN(want) {
		return math.IsNaN(float64(got))
	}
	return math.Nextafter32(rounded, got) == got || math.Abs(float64(got)-want) <= slack
}

func TestTwinsMatchPackageMath(t *testing.T) {
	values := arguments(2000)
	for _, f := range twins {
		for _, x := range values {
			if f.limit != 0 && math.Abs(float64(x)) > f.limit {
				continue
			}
			if got, want := f.ours(x), f.math(float64(x)); !agrees(got, want, f.slack) {
				t.Errorf("%s(%v) = %v, want %v", f.name, x, got, want)
				break
			}
		}
	}
}

func TestTwinsOfTwoArgumentsMatchPackageMath(t *testing.T) {
	values := arguments(60)
	for _, x := range values {
		for _, y := range values {
			if got, want := geom.Pow(x, y), math.Pow(float64(x), float64(y)); !agrees(got, want, 0) {
				t.Fatalf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
			if got, want := geom.Hypot(x, y), math.Hypot(float64(x), float64(y)); !agrees(got, want, 0) {
				t.Fatalf("Hypot(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
}

// Package math computes Erfcinv(x) as Erfinv(1-x), which loses a small x, so Erfc is the yardstick.
func TestErfcinvUndoesErfc(t *testing.T) {
	for _, tail := range arguments(500) {
		x := geom.Erfcinv(tail)
		if !(tail > 0 && tail < 2) {
			if want := math.Erfcinv(float64(tail)); !agrees(x, want, 0) && geom.Abs(tail) > 1e-9 {
				t.Fatalf("Erfcinv(%v) = %v, want %v", tail, x, want)
			}
			continue
		}
		low, high := math.Erfc(float64(math.Nextafter32(x, 99))), math.Erfc(float64(math.Nextafter32(x, -99)))
		if !(low <= float64(tail) && float64(tail) <= high) {
			t.Fatalf("Erfcinv(%v) = %v", tail, x)
		}
	}
}

func TestWholeResultsAreExact(t *testing.T) {
	got := [...]float32{geom.Pow(-3, 5), geom.Exp2(-3), geom.Log2(1024), geom.Log10(1000), geom.Cbrt(-27), geom.Gamma(6), geom.Hypot(3, 4)}
	if want := [...]float32{-243, 0.125, 10, 3, -3, 120, 5}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The sum is that of an amd64 processor with no fused multiply-add. `make test` repeats it with one, and in WebAssembly.
func TestTwinsGiveTheSameBitsOnEveryProcessor(t *testing.T) {
	var sum uint32
	add := func(x float32) {
		if !math.IsNaN(float64(x)) {
			sum = sum*31 + math.Float32bits(x)
		}
	}
	values := arguments(500)
	for i, x := range values {
		for _, f := range twins {
			add(f.ours(x))
		}
		add(geom.Erfcinv(x))
		add(geom.Pow(x, values[i/2]))
		add(geom.Hypot(x, values[i/2]))
	}
	if sum != 0x121a7ef0 {
		t.Errorf("the sum is %#x", sum)
	}
}
