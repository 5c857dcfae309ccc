package geom_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/geom"
)

func TestAnglesMatchPackageMath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 100000 {
		angle := float32(random.NormFloat64() * math.Pow(10, float64(i%7-2)))
		sin, cos := geom.Sincos(angle)
		wantSin, wantCos := math.Sincos(float64(angle))
		if math.Abs(float64(sin)-wantSin) > 5e-6 || math.Abs(float64(cos)-wantCos) > 5e-6 {
			t.Fatalf("Sincos(%v) = %v, %v", angle, sin, cos)
		}
		if got := geom.Atan2(sin*7, cos*7); math.Abs(float64(got)-math.Atan2(float64(sin*7), float64(cos*7))) > 1e-6 {
			t.Fatalf("Atan2(%v, %v) = %v", sin*7, cos*7, got)
		}
	}
}

// The sum is that of an amd64 processor with no fused multiply-add. `make test` repeats it with one, and in WebAssembly.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	var sum uint32
	v := geom.V(1, 2)
	for i := range 20000 {
		x := geom.Mul(float32(i), 0.37)
		at := geom.At(x, -x).Rotated(x).Scaled(1.1).Lerp(geom.At(3, 4), 0.3)
		inverse, _ := at.Matrix().Invert()
		v = inverse.Then(at.Matrix()).Apply(v.Rotate(x)).Unit().Scale(3).Add(geom.Polar(v.Angle(), x))
		sum = sum*31 + math.Float32bits(v.X) ^ math.Float32bits(v.Cross(at.Position))
	}
	if sum != 0x5a6cb676 {
		t.Errorf("the sum is %#x", sum)
	}
}

func TestMatrices(t *testing.T) {
	m := geom.Transform{Position: geom.V(10, 20), Scale: geom.V(2, 3), Rotation: geom.Turn / 4}.Matrix()
	near := func(a, b geom.Vec) bool { return a.Sub(b).Len() < 1e-4 }
	inverse, ok := m.Invert()
	if !near(m.Apply(geom.V(1, 1)), geom.V(7, 22)) || !ok || !near(inverse.Apply(geom.V(7, 22)), geom.V(1, 1)) {
		t.Errorf("%v and its inverse %v are wrong", m, inverse)
	}
	if r := m.ApplyRect(geom.R(0, 0, 1, 1)); !near(r.Min, geom.V(7, 20)) || !near(r.Max, geom.V(10, 22)) {
		t.Errorf("the unit square maps to %v", r)
	}
	if _, ok := (geom.Matrix{}).Invert(); ok {
		t.Error("the zero matrix has an inverse")
	}
	if got := geom.At(0, 0).Rotated(6).Lerp(geom.At(0, 0), 0.5).Rotation; got < 6 {
		t.Errorf("turned the long way, to %v", got)
	}
}

func TestRectanglesAreHalfOpen(t *testing.T) {
	a, b := geom.R(0, 0, 2, 2), geom.R(2, 0, 2, 2)
	if !a.Contains(geom.V(0, 0)) || a.Contains(geom.V(2, 1)) || a.Overlaps(b) || !a.Intersect(b).Empty() ||
		!a.Grow(0.1).Overlaps(b) || a.Union(b) != geom.R(0, 0, 4, 2) || a.Clamp(geom.V(5, -1)) != geom.V(2, 0) {
		t.Error("two rectangles that touch are treated wrongly")
	}
}

func TestWholeNumbersConvertExactly(t *testing.T) {
	if got, want := geom.FromRectangle(image.Rect(-3, 2, 5, 9)), geom.R(-3, 2, 8, 7); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLimitOnlyShortens(t *testing.T) {
	for length, want := range map[float32]geom.Vec{0: {}, 2.5: geom.V(1.5, -2), 5: geom.V(3, -4), 9: geom.V(3, -4)} {
		if got := geom.V(3, -4).Limit(length); got != want {
			t.Errorf("limited to %v it is %v, want %v", length, got, want)
		}
	}
}

func TestRotateByIsRotate(t *testing.T) {
	v := geom.V(3, -4)
	for angle := float32(-7); angle < 7; angle += 0.3 {
		if got, want := v.RotateBy(geom.Polar(1, angle)), v.Rotate(angle); got != want {
			t.Errorf("at %v it gives %v, want %v", angle, got, want)
		}
	}
}

func TestRectanglesThatShareACornerTouch(t *testing.T) {
	r, atCorner, apart := geom.R(0, 0, 2, 2), geom.R(2, 2, 1, 1), geom.R(2, 2.5, 1, 1)
	if !r.Touches(atCorner) || !atCorner.Touches(r) || r.Overlaps(atCorner) || r.Touches(apart) || apart.Touches(r) {
		t.Error("touching must count a shared corner, and no gap")
	}
}
