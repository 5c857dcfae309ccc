package sprite_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// thing is a sprite or a source's item, which is known by its tint.
type thing struct {
	tint  runtime.Tint
	layer int16
	// y is -Inf for what is not sorted by y.
	y        float32
	isSprite bool
}

// items is a source that notes its things in a spy.
type items struct {
	things []thing
	spy    *spy
}

func (s *items) List(q *sprite.Queue) {
	for i, thing := range s.things {
		switch {
		case thing.isSprite:
		case thing.y < -1000:
			q.AddUnder(thing.layer, i)
		case thing.y > 1000:
			q.AddOver(thing.layer, i)
		default:
			q.Add(thing.layer, thing.y, i)
		}
	}
}

func (s *items) DrawItem(i int) { s.spy.tints = append(s.spy.tints, s.things[i].tint) }

func TestASourcesThingsAreSortedAmongTheSprites(t *testing.T) {
	places := []float32{float32(math.Inf(-1)), -3, 0, 7, 7.5, float32(math.Inf(1))}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := newStage(t)
		source := &items{spy: &spy{Canvas: g.Runtime}}
		system := sprite.NewSystem(g.World, source.spy)
		system.Include(source)
		for i := range 1 + random.IntN(700) {
			next := thing{runtime.Tint(i), int16(random.IntN(3) - 1), places[random.IntN(len(places))], random.IntN(4) > 0}
			next.isSprite = next.isSprite && next.y < 1000
			source.things = append(source.things, next)
		}
		order := func(a, b thing) int {
			rank := map[bool]int{true: 1}
			return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.y, b.y), rank[a.isSprite]-rank[b.isSprite])
		}
		// Sprites that are held in order are drawn by another path.
		if seed%2 == 0 {
			slices.SortStableFunc(source.things, order)
		}
		for _, thing := range source.things {
			if thing.isSprite {
				look := sprite.Sprite{Look: runtime.Look{Sprite: g.white, Tint: thing.tint}, Layer: thing.layer, SortByY: thing.y > -1000}
				g.spawner.Spawn(geom.At(0, max(thing.y, -3)), look)
			}
		}
		system.Draw(1)
		var want []runtime.Tint
		for _, thing := range slices.SortedStableFunc(slices.Values(source.things), order) {
			want = append(want, thing.tint)
		}
		if !slices.Equal(source.spy.tints, want) {
			t.Fatalf("seed %d: drawn as %v, want %v", seed, source.spy.tints, want)
		}
	}
}

func TestGlowAndItemsBreakNoBatch(t *testing.T) {
	g := newStage(t)
	system := sprite.Install(g.Engine)
	for i := range 20 {
		look := sprite.New(g.white)
		look.Layer = int16(i)
		g.World.Spawn(geom.At(5, 5), look, runtime.Glow{Strength: float32(i % 2)})
		system.Below(look.Layer, func() { g.Runtime.DrawSprite(g.white, geom.V(5, 5)) })
	}
	g.Frame()
	if stats := g.Runtime.DrawStats(); stats.DrawCalls != 1 || stats.Quads != 40 {
		t.Errorf("%d quads in %d calls", stats.Quads, stats.DrawCalls)
	}
}
