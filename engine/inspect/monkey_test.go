package inspect_test

import (
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestRandomUseLeavesTheGameWhole(t *testing.T) {
	t.Chdir(t.TempDir()) // it may save
	keys := []input.Key{
		input.KeyTab, input.KeyEnter, input.KeyEscape, input.KeyArrowDown, input.KeyArrowRight, input.KeyDelete,
		input.KeyF2, input.KeyF5, input.KeyF6, input.KeyF7, input.KeyZ, input.KeyY, input.KeyD, input.KeyF,
	}
	texts := []string{"7", "-1e40", "NaN", "a", "#fff", " "}
	for seed := range uint64(4) {
		r, random := newRig(t), rand.New(rand.NewPCG(seed, 0))
		for step := range 500 {
			if step%25 == 0 {
				child := r.w.Spawn(geom.At(1000, 500), hierarchy.At(1, 1), sprite.New(r.block), collide.Collider{}, Cargo{Prices: map[string]int{"a": 1}})
				ecs.NewRelation[ecs.ChildOf](r.w).Set(child, r.w.Spawn(geom.At(999, 499), Pilot{Friend: child}))
				r.show(child)
			}
			at := geom.V(random.Float32()*800, random.Float32()*600)
			if len(r.rt.texts) > 0 && random.IntN(4) > 0 {
				at = r.rt.texts[random.IntN(len(r.rt.texts))].at
			}
			switch random.IntN(6) {
			case 0:
				r.TapKey(keys[random.IntN(len(keys))])
			case 1:
				r.TapKey(input.KeyControlLeft)
				r.TapKey(keys[random.IntN(len(keys))])
			case 2:
				r.Type(texts[random.IntN(len(texts))])
				r.TapKey(input.KeyEnter)
			default:
				r.MoveMouse(at)
				r.PressMouse(input.MouseLeft)
				if random.IntN(4) > 0 {
					r.ReleaseMouse(input.MouseLeft)
				}
			}
			r.frames(1)
		}
		r.SetOpen(false)
		ticks := r.e.Ticks()
		r.frames(3)
		if r.e.Ticks() != ticks+3 || r.e.Speed != 1 || r.w.Deferring() {
			t.Errorf("seed %d: once it is closed, the game does not run as it did", seed)
		}
	}
}
