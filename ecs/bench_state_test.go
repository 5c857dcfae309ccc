package ecs_test

import (
	"testing"

	"github.com/sortie/sortie/ecs"
)

// rollback restores a snapshot, and runs 8 ticks again with a snapshot after each.
//
//go:noinline
func rollback(furnish func(w *ecs.World, n int)) scenario {
	return func(n int) (work, between func()) {
		w := ecs.NewWorld()
		ecs.NewMap2[Position, Velocity](w).SpawnBatch(n, func(_ int, _ ecs.Entity, _ *Position, v *Velocity) { v.X = 1 })
		furnish(w, n)
		movers := ecs.NewQuery2[Position, Velocity](w)
		ring := make([]ecs.Snapshot, 9)
		w.Snapshot(&ring[0])
		return func() {
			w.Restore(&ring[0])
			for i := range ring[1:] {
				for _, row := range movers.All() {
					at, v := row.Get()
					at.X += v.X
				}
				w.Snapshot(&ring[1+i])
			}
		}, nil
	}
}

func BenchmarkRollback(b *testing.B) {
	type body struct {
		Name string
		At   [6]Position
	}
	b.Run("plain", func(b *testing.B) { measure(b, rollback(func(*ecs.World, int) {}), 10_000) })
	b.Run("a slice of 1 MB", func(b *testing.B) {
		measure(b, rollback(func(w *ecs.World, n int) { ecs.SetResource(w, make([]body, n)) }), 10_000)
	})
	b.Run("a slice each", func(b *testing.B) {
		measure(b, rollback(func(w *ecs.World, _ int) {
			for e := range w.All() {
				ecs.Add(w, e, Path{make([]Position, 2)})
			}
		}), 10_000)
	})
}

// BenchmarkLinked takes a checksum and a snapshot of a list, and restores it.
func BenchmarkLinked(b *testing.B) {
	perEntity(b, func(n int) (work, between func()) {
		w, saved := ecs.NewWorld(), new(ecs.Snapshot)
		head := ecs.SetResource(w, node{})
		for i := range n {
			head.next = &node{i, head.next}
		}
		return func() {
			sink += float64(w.Checksum())
			w.Snapshot(saved)
			w.Restore(saved)
		}, nil
	})
}
