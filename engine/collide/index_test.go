package collide_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

func TestIndexAgreesWithAListWhateverItsHistory(t *testing.T) {
	type item struct {
		bounds      geom.Rect
		layer, hits collide.Layers
	}
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Rect {
		return geom.R(float32(random.IntN(200)), float32(random.IntN(200)), float32(random.IntN(30)), float32(random.IntN(30)))
	}
	touch := func(a, b geom.Rect) bool { return a.Grow(0.25).Overlaps(b) }
	var index collide.Index
	items := make([]item, 200)
	for round := range 300 {
		var chosen []int32
		for _, id := range random.Perm(len(items))[:[]int{200, 1, 3, 0, 20, 5, 90}[round%7]] {
			items[id] = item{anywhere(), collide.Layers(random.IntN(4)), collide.Layers(random.IntN(4))}
			index.Set(int32(id), items[id].bounds, items[id].layer, items[id].hits)
			chosen = append(chosen, int32(id))
		}
		var want [][2]int32
		for a := range int32(len(items)) {
			for b := a + 1; b < int32(len(items)); b++ {
				p, q := items[a], items[b]
				if p.hits&q.layer != 0 && q.hits&p.layer != 0 && (a+b)%5 != 0 && touch(p.bounds, q.bounds) && (slices.Contains(chosen, a) || slices.Contains(chosen, b)) {
					want = append(want, [2]int32{a, b})
				}
			}
		}
		if got := index.AppendPairs(nil, chosen, func(a, b int32) bool { return (a+b)%5 != 0 }); !slices.Equal(got, want) {
			t.Fatalf("round %d: pairs %v, want %v", round, got, want)
		}
		for i := range round % 30 {
			if id := random.IntN(len(items)); i%3 == 2 {
				items[id].bounds = anywhere()
				index.Set(int32(id), items[id].bounds, items[id].layer, items[id].hits)
			}
			area := anywhere()
			var near []int32
			for id, it := range items {
				if it.layer&1 != 0 && touch(it.bounds, area) {
					near = append(near, int32(id))
				}
			}
			if got := index.AppendNear(nil, area, geom.Vec{}, 1); !slices.Equal(got, near) {
				t.Fatalf("round %d: near %v, want %v", round, got, near)
			}
		}
	}
	index.Truncate(0)
	if got := index.AppendNear(nil, geom.R(0, 0, 300, 300), geom.Vec{}, collide.AllLayers); len(got) > 0 {
		t.Errorf("%v outlived Truncate", got)
	}
}
