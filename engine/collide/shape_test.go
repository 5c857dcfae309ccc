package collide_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Quarters of a pixel make exact touches and ties common.
func number(t *rapid.T, lo, hi int) float32 {
	return float32(rapid.IntRange(4*lo, 4*hi).Draw(t, "quarters")) / 4
}

func point(t *rapid.T, reach int) geom.Vec {
	return geom.V(number(t, -reach, reach), number(t, -reach, reach))
}

func shape(t *rapid.T) collide.Shape {
	box, circle := collide.Box(number(t, 1, 30), number(t, 1, 30)), collide.Circle(number(t, 1, 15))
	return rapid.SampledFrom([]collide.Shape{box, circle, {Size: box.Size, Radius: circle.Radius}}).Draw(t, "shape")
}

func TestKnownSweeps(t *testing.T) {
	box, ball := collide.Box(10, 10), collide.Circle(5)
	for name, c := range map[string]struct {
		a, b       collide.Shape
		at, motion geom.Vec
		want       collide.Hit
		miss       bool
	}{
		"through a thin wall":  {a: collide.Shape{}, b: collide.Box(2, 50), at: geom.V(-501, 0), motion: geom.V(1000, 0), want: collide.Hit{Time: 0.5, Normal: geom.V(-1, 0)}},
		"ball on ball":         {a: ball, b: ball, at: geom.V(-18, 6), motion: geom.V(40, 0), want: collide.Hit{Time: 0.25, Normal: geom.V(-0.8, 0.6)}},
		"already inside":       {a: box, b: box, at: geom.V(1, -7), want: collide.Hit{Normal: geom.V(0, -1), Depth: 3}},
		"along a face":         {a: box, b: box, at: geom.V(-20, -10), motion: geom.V(40, 0), miss: true},
		"away from a touch":    {a: box, b: box, at: geom.V(-10, 0), motion: geom.V(-5, 0), miss: true},
		"ends just touching":   {a: box, b: box, at: geom.V(-20, 0), motion: geom.V(10, 0), miss: true},
		"past a corner":        {a: ball, b: box, at: geom.V(-19, 0), motion: geom.V(19, -19), miss: true},
		"still, near a corner": {a: ball, b: box, at: geom.V(9, 9), miss: true},
	} {
		got, ok := collide.Sweep(c.a, c.at, c.motion, c.b, geom.Vec{})
		if ok == c.miss || geom.Abs(got.Time-c.want.Time)+got.Normal.Sub(c.want.Normal).Len() > 1e-5 || got.Depth != c.want.Depth {
			t.Errorf("%s: got %+v, %t; want %+v, %t", name, got, ok, c.want, !c.miss)
		}
	}
}

// separation is the distance between two shapes, or less than zero, by a method of its own.
func separation(a collide.Shape, at geom.Vec, b collide.Shape) float32 {
	core := geom.Around(geom.Vec{}, a.Size.Add(b.Size))
	if core.Grow(-0.01).Contains(at) {
		return -1
	}
	return core.Clamp(at).Sub(at).Len() - a.Radius - b.Radius
}

func TestSweepAgreesWithSmallSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, at, motion := shape(t), shape(t), point(t, 50), point(t, 100)
		hit, ok := collide.Sweep(a, at, motion, b, geom.Vec{})
		free := float32(1)
		if ok {
			free = hit.Time
			if d := separation(a, at.Add(motion.Scale(hit.Time)), b); d > 0.01 {
				t.Fatalf("hit at %v, when they are %v apart", hit.Time, d)
			}
		}
		for time := float32(0); time < free; time += 1.0 / 256 {
			if separation(a, at.Add(motion.Scale(time)), b) < -0.01 {
				t.Fatalf("they overlap at %v, but got %+v, %t", time, hit, ok)
			}
		}
	})
}
