package collide_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

func everyPair(bodies []collide.Body) (contacts []collide.Contact[int]) {
	for i, a := range bodies {
		for j, b := range bodies {
			if i == j || a.Hits&b.Layer == 0 || b.Hits&a.Layer != 0 && j < i {
				continue
			}
			if hit, ok := collide.Sweep(a.Shape, a.From, a.To.Sub(a.From).Sub(b.To.Sub(b.From)), b.Shape, b.From); ok {
				contacts = append(contacts, collide.Contact[int]{A: i, B: j, Hit: hit, At: a.From.Lerp(a.To, hit.Time)})
			}
		}
	}
	slices.SortStableFunc(contacts, func(c, d collide.Contact[int]) int { return cmp.Or(c.A-d.A, cmp.Compare(c.Time, d.Time)) })
	return contacts
}

func fill(space *collide.Space[int], bodies []collide.Body) {
	space.Clear()
	for i, body := range bodies {
		space.Add(i, body)
	}
}

func TestContactsMatchTestingEveryPair(t *testing.T) {
	var space collide.Space[int]
	rapid.Check(t, func(t *rapid.T) {
		bodies := make([]collide.Body, rapid.IntRange(0, 80).Draw(t, "count"))
		mutual := rapid.Bool().Draw(t, "mutual")
		for i := range bodies {
			at := point(t, 150)
			b := collide.Body{Shape: shape(t), From: at, To: at.Add(point(t, 20))}
			b.Layer, b.Hits = collide.Layers(number(t, 0, 2)*4), collide.Layers(number(t, 0, 2)*4)
			if mutual {
				b.Hits = b.Layer
			}
			if i%23 == 22 {
				b.Shape.Size.Y = 1e6
			}
			bodies[i] = b
		}
		fill(&space, bodies)
		if got, want := space.Contacts(), everyPair(bodies); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	})
}

func TestBodiesThatAreNotFiniteMeetNothing(t *testing.T) {
	var space collide.Space[int]
	for i, x := range []float64{0, math.NaN(), math.Inf(1), math.Inf(-1), 1, 1e30} {
		at := geom.V(float32(x), float32(x))
		space.Add(i, collide.Body{Shape: collide.Circle(2), From: at, To: at, Layer: 1, Hits: 1})
	}
	if got := space.Contacts(); len(got) != 1 || got[0].A != 0 || got[0].B != 4 {
		t.Errorf("got %v, want only 0 with 4", got)
	}
}

func TestCastFindsTheNearestOnItsLayers(t *testing.T) {
	var space collide.Space[int]
	for i, layer := range []collide.Layers{1, 1, 2} {
		at := geom.V(float32(90-30*i), 0)
		space.Add(i, collide.Body{Shape: collide.Box(20, 20), From: at, To: at, Layer: layer})
	}
	if owner, hit, ok := space.Cast(collide.Body{To: geom.V(100, 0), Hits: 1}); !ok || owner != 1 || hit.Time != 0.5 {
		t.Errorf("got %d, %+v, %t", owner, hit, ok)
	}
}

func TestCastMatchesSweepingEveryBody(t *testing.T) {
	var space collide.Space[int]
	rapid.Check(t, func(t *rapid.T) {
		origin := geom.V(1, -1).Scale(rapid.SampledFrom([]float32{0, 3000, 1e6}).Draw(t, "origin"))
		body := func() collide.Body {
			at := origin.Add(point(t, 150))
			return collide.Body{Shape: shape(t), From: at, To: at.Add(point(t, 20)), Layer: collide.Layers(number(t, 0, 2) * 4), Hits: 5}
		}
		bodies := make([]collide.Body, rapid.IntRange(0, 100).Draw(t, "count"))
		for i := range bodies {
			bodies[i] = body()
		}
		fill(&space, bodies)
		for round := range 40 {
			if round == 30 {
				space.Contacts()
				bodies = append(bodies, body())
				space.Add(len(bodies)-1, bodies[len(bodies)-1])
			}
			probe := body()
			probe.To = probe.From.Add(point(t, 300).Mul(geom.V(float32(round%2), float32(round%3))))
			want, first, found := 0, collide.Hit{}, false
			for i, b := range bodies {
				hit, ok := collide.Sweep(probe.Shape, probe.From, probe.To.Sub(probe.From).Sub(b.To.Sub(b.From)), b.Shape, b.From)
				if ok && b.Layer&probe.Hits != 0 && (!found || hit.Time < first.Time) {
					want, first, found = i, hit, true
				}
			}
			if got, hit, ok := space.Cast(probe); got != want || hit != first || ok != found {
				t.Fatalf("cast %d: got %d, %+v; want %d, %+v", round, got, hit, want, first)
			}
		}
	})
}

func TestGoroutinesMayCastTogether(t *testing.T) {
	var space collide.Space[int]
	bodies := make([]collide.Body, 500)
	for i := range bodies {
		at := geom.V(float32(i%25), float32(i/25)).Scale(10)
		bodies[i] = collide.Body{Shape: collide.Circle(2), From: at, To: at, Layer: 1, Hits: 1}
	}
	fill(&space, bodies)
	var casters sync.WaitGroup
	for range 4 {
		casters.Go(func() {
			for i, probe := range bodies {
				if got, _, ok := space.Cast(probe); !ok || got != i {
					t.Errorf("a probe on body %d found %d, %t", i, got, ok)
				}
			}
		})
	}
	casters.Wait()
}

// sightLines fills the space, and has one body in ten look 200 pixels ahead.
func sightLines(space *collide.Space[int], bodies []collide.Body) {
	fill(space, bodies)
	for i := 0; i < len(bodies); i += 10 {
		ahead := geom.Polar(10, float32(i))
		space.Cast(collide.Body{From: bodies[i].From.Add(ahead), To: bodies[i].From.Add(ahead.Scale(21)), Hits: 1})
	}
}

func BenchmarkCast(b *testing.B) {
	for _, c := range crowds[:4] {
		for _, n := range []int{200, 2000, 20_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, n), func(b *testing.B) {
				var space collide.Space[int]
				bodies := crowd(n, c.place)
				for b.Loop() {
					sightLines(&space, bodies)
				}
			})
		}
	}
}

// crowds place body i of n. Each keeps its density as n grows, so that contacts grow in step.
var crowds = []struct {
	name  string
	place func(b *collide.Body, i int, n float32, u geom.Vec)
}{
	{"even", func(b *collide.Body, _ int, n float32, u geom.Vec) { b.From = u.Scale(24 * geom.Sqrt(n)) }},
	{"clusters", func(b *collide.Body, i int, n float32, u geom.Vec) {
		b.From = u.Scale(14 * geom.Sqrt(n/8)).Add(geom.Polar(1e5, float32(i%8)))
	}},
	{"column", func(b *collide.Body, _ int, n float32, u geom.Vec) { b.From = u.Mul(geom.V(8, 20*n)) }},
	{"mixed-sizes", func(b *collide.Body, i int, n float32, u geom.Vec) {
		b.From = u.Scale(24 * geom.Sqrt(n))
		if i%200 == 0 {
			b.Shape = collide.Box(200, 200)
		}
	}},
	{"shots-on-one-spot", func(b *collide.Body, i int, _ float32, u geom.Vec) {
		b.From, b.Layer, b.Hits = u.Scale(20), 2, 1
		if i < 100 {
			b.From, b.Layer, b.Hits = u.Scale(400), 1, 0
		}
	}},
}

func crowd(n int, place func(*collide.Body, int, float32, geom.Vec)) []collide.Body {
	random := rand.New(rand.NewPCG(1, 2))
	bodies := make([]collide.Body, n)
	for i := range bodies {
		b := &bodies[i]
		*b = collide.Body{Shape: []collide.Shape{collide.Box(8, 8), collide.Circle(4)}[i%2], Layer: 1, Hits: 1}
		place(b, i, float32(n), geom.V(random.Float32(), random.Float32()))
		b.To = b.From.Add(geom.Polar(2, random.Float32()*geom.Turn))
	}
	return bodies
}

func TestCrowdsAreExactAndAllocateNothing(t *testing.T) {
	for _, c := range crowds {
		var space collide.Space[int]
		bodies := crowd(600, c.place)
		if n := testing.AllocsPerRun(3, func() { sightLines(&space, bodies); space.Contacts() }); n != 0 {
			t.Errorf("%s: %v allocations", c.name, n)
		}
		if !slices.Equal(space.Contacts(), everyPair(bodies)) {
			t.Errorf("%s: wrong contacts", c.name)
		}
	}
}

func TestFastCrowdsGiveTheSameContactsThroughTheTree(t *testing.T) {
	var space collide.Space[int]
	for _, c := range crowds {
		bodies := crowd(700, c.place)
		for i := range bodies {
			bodies[i].To = bodies[i].To.Add(geom.V(3000, float32(i%3)*1000))
			bodies[i].Hits |= collide.Layers(i % 4)
		}
		fill(&space, bodies)
		if !slices.Equal(space.Contacts(), everyPair(bodies)) {
			t.Errorf("%s: wrong contacts", c.name)
		}
		if n := testing.AllocsPerRun(2, func() { fill(&space, bodies); space.Contacts() }); n != 0 {
			t.Errorf("%s: %v allocations", c.name, n)
		}
	}
}

func TestQueriesFindAllThatTestingEachBodyFinds(t *testing.T) {
	var space collide.Space[int]
	rapid.Check(t, func(t *rapid.T) {
		bodies := make([]collide.Body, rapid.IntRange(0, 40).Draw(t, "count"))
		for i := range bodies {
			at := point(t, 80)
			bodies[i] = collide.Body{Shape: anyShape(t), From: at, To: at.Add(point(t, 9)), Layer: 1 << (i % 2), Hits: 1}
		}
		fill(&space, bodies)
		if got, want := space.Contacts(), everyPair(bodies); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
		owners := func(found []collide.Found[int]) (list []int) {
			for _, f := range found {
				list = append(list, f.Owner)
			}
			return list
		}
		for range 4 {
			probe := collide.Body{Shape: anyShape(t), From: point(t, 80), To: point(t, 80), Hits: 1}
			var overlapped, met []int
			times := make([]float32, len(bodies))
			for i := 0; i < len(bodies); i += 2 {
				b := bodies[i]
				if _, ok := collide.Overlap(probe.Shape, probe.From, b.Shape, b.To); ok {
					overlapped = append(overlapped, i)
				}
				if hit, ok := collide.Sweep(probe.Shape, probe.From, probe.To.Sub(probe.From).Sub(b.To.Sub(b.From)), b.Shape, b.From); ok {
					met, times[i] = append(met, i), hit.Time
				}
			}
			slices.SortStableFunc(met, func(i, j int) int { return cmp.Compare(times[i], times[j]) })
			if got := owners(space.Overlapping(nil, probe.Shape, probe.From, 1)); !slices.Equal(got, overlapped) {
				t.Fatalf("overlapping %v, want %v", got, overlapped)
			}
			if got := owners(space.CastAll(nil, probe)); !slices.Equal(got, met) {
				t.Fatalf("met %v, want %v", got, met)
			}
		}
	})
}
