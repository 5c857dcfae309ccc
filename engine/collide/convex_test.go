package collide_test

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// star returns a polygon that does not cross itself, and is seldom convex.
func star(t *rapid.T, most int) []geom.Vec {
	points := make([]geom.Vec, rapid.IntRange(4, most).Draw(t, "corners"))
	for i := range points {
		points[i] = geom.Polar(number(t, 4, 25), geom.Turn*float32(i)/float32(len(points)))
	}
	return points
}

func convexShape(t *rapid.T) collide.Shape {
	s := shape(t)
	switch rapid.IntRange(0, 3).Draw(t, "kind") {
	case 0:
		s = collide.Capsule(point(t, 15), point(t, 15), number(t, 1, 6))
	case 1:
		s = collide.Polygon(geom.V(-9, 3), geom.V(number(t, -20, 20), -8), geom.V(7, 5))
		s.Radius = number(t, 0, 1)
	}
	return s.Rotated(number(t, 0, 6))
}

func anyShape(t *rapid.T) collide.Shape {
	if rapid.IntRange(0, 3).Draw(t, "concave") == 0 {
		return collide.Polygon(star(t, 12)...)
	}
	return convexShape(t)
}

func piece(s collide.Shape, i int) *collide.Convex {
	var c collide.Convex
	c.Set(&s, i, geom.Vec{}, geom.V(1, 0))
	return &c
}

// widestGap is the separation of two convex shapes, found by trying many directions.
func widestGap(a collide.Shape, at geom.Vec, b collide.Shape) float32 {
	p, q := piece(a, 0), piece(b, 0)
	gapAlong := func(angle float32) float32 {
		d := geom.Polar(1, angle)
		return p.Support(d.Scale(-1)).Add(at).Sub(q.Support(d)).Dot(d)
	}
	best := float32(-1e9)
	for i := range 90 {
		angle := float32(i) * geom.Turn / 90
		for step := float32(geom.Turn / 180); step > 1e-5; step /= 2 {
			if gapAlong(angle+step) > gapAlong(angle) {
				angle += step
			} else if gapAlong(angle-step) > gapAlong(angle) {
				angle -= step
			}
		}
		best = max(best, gapAlong(angle))
	}
	return best
}

func TestSeparationsSweepsAndManifoldsAgreeWithSupportLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b, at, motion := convexShape(t), convexShape(t), point(t, 40), point(t, 80)
		want := widestGap(a, at, b)
		if got, _ := piece(a, 0).Separation(piece(b, 0), at.Scale(-1)); geom.Abs(got-want) > 0.01 {
			t.Fatalf("separation %v, want %v", got, want)
		}
		end := float32(1)
		if hit, ok := collide.Sweep(a, at, motion, b, geom.Vec{}); ok {
			end = hit.Time
			if gap := widestGap(a, at.Add(motion.Scale(end)).Add(hit.Normal.Scale(hit.Depth)), b); geom.Abs(gap) > 0.01 {
				t.Fatalf("at %+v they are %v apart", hit, gap)
			}
		}
		for time := float32(0); time < end; time += 1.0 / 64 {
			if gap, _ := piece(a, 0).Separation(piece(b, 0), at.Add(motion.Scale(time)).Scale(-1)); gap < -0.01 {
				t.Fatalf("they overlap at %v, before the hit at %v", time, end)
			}
		}
		// Move them to overlap by half a pixel, as bodies at rest might.
		gap, normal := piece(a, 0).Separation(piece(b, 0), at.Scale(-1))
		at = at.Sub(normal.Scale(gap + 0.5))
		manifolds := collide.AppendManifolds(nil, a, at, b, geom.Vec{}, 0)
		if depth := -widestGap(a, at, b); depth > 0.3 && (len(manifolds) != 1 || geom.Abs(manifolds[0].Deepest().Separation+depth) > 0.1) {
			t.Fatalf("manifolds %+v for a depth of %v", manifolds, depth)
		}
	})
}

func TestABoxOnABoxTouchesAtTwoPoints(t *testing.T) {
	got := collide.AppendManifolds(nil, collide.Box(20, 10), geom.V(100, 100), collide.Box(10, 10), geom.V(108, 91), 0)
	want := collide.Manifold{Normal: geom.V(0, -1), Count: 2, Points: [2]collide.ManifoldPoint{{geom.V(103, 95.5), -1}, {geom.V(110, 95.5), -1}}}
	if len(got) != 1 || got[0] != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAConcavePolygonIsWhatItsOutlineHolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		points := star(t, 40)
		s := collide.Polygon(points...)
		var total collide.Moments
		for i := range s.Pieces() {
			total.Add(piece(s, i).Moments(), 1)
		}
		p := point(t, 25).Add(geom.V(0.013, 0.007))
		area, inside := float32(0), false
		for i, a := range points {
			b := points[(i+1)%len(points)]
			area += a.Cross(b) / 2
			if a.Y > p.Y != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
				inside = !inside
			}
		}
		if _, ok := collide.Overlap(collide.Circle(1e-4), p, s, geom.Vec{}); ok != inside || geom.Abs(total.Area-area) > 0.01 {
			t.Fatalf("holds %v: %t, want %t; area %v, want %v", p, ok, inside, total.Area, area)
		}
	})
}

func TestMomentsMatchTheTables(t *testing.T) {
	const capsule = 20*10 + math.Pi*25
	for _, c := range []struct {
		shape        collide.Shape
		area, second float32
	}{
		{collide.Box(6, 4), 24, 24 * (36 + 16) / 12.0},
		{collide.Circle(3), 9 * math.Pi, 81 * math.Pi / 2},
		{collide.Capsule(geom.V(-10, 0), geom.V(10, 0), 5), capsule, 200*500/12.0 + math.Pi*25*(12.5+100+2*10*20/(3*math.Pi))},
	} {
		got := piece(c.shape.Rotated(1), 0).Moments()
		if geom.Abs(got.Area/c.area-1) > 1e-4 || geom.Abs(got.Second/c.second-1) > 1e-4 || got.First.Len() > 0.01 {
			t.Errorf("%+v: got %+v, want %v and %v", c.shape, got, c.area, c.second)
		}
	}
}

func TestFlawedOutlinesSayWhyAndMeetNothing(t *testing.T) {
	for text, want := range map[string]string{
		"polygon 0,0 5,5 10,10":                  "no area",
		"polygon 0,0 9,9 9,0 0,8":                "crosses itself",
		"chain 0,0 NaN,1":                        "not a number",
		"chain":                                  "no points",
		"polygon 0,0 1":                          "has an x but no y",
		"polygon 0,0 1,x":                        `point 2 of the polygon: want a number, found "x"`,
		"0,0 1,1":                                `starts with "polygon" or "chain"`,
		"polygon" + strings.Repeat(" 1,2", 1025): "limit of 1024",
	} {
		var s collide.Shape
		err := s.Outline.UnmarshalText([]byte(text))
		if err == nil {
			err = s.Check()
			if _, ok := collide.Overlap(s, geom.Vec{}, collide.Circle(99), geom.Vec{}); ok {
				t.Errorf("%.30s meets something", text)
			}
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzOutline(f *testing.F) {
	for _, text := range []string{"", "Polygon 0,0 16,0 16,16 8,4 0,16 0,0", "CHAIN\t0 0, 1e3 -0\r\n5,5", "polygon 0,0 4,0 2,2 4,4 0,4 2,2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var s, again collide.Shape
		if s.Outline.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, _ := s.Outline.MarshalText()
		if err := again.Outline.UnmarshalText(written); err != nil || again != s {
			t.Fatalf("%q came back changed from %q: %v", text, written, err)
		}
		collide.Sweep(s, geom.Vec{}, geom.V(30, 1), collide.Box(4, 4), geom.V(20, 0))
		collide.AppendManifolds(nil, s, geom.Vec{}, collide.Box(4, 4), geom.Vec{}, 1)
	})
}
