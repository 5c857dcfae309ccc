package ecs_test

import (
	"reflect"
	"testing"

	"github.com/sortie/sortie/ecs"
)

func TestReplaceTellsObserversAndUndoesWhatTheyDo(t *testing.T) {
	type enemy struct {
		points int
		cache  int `ecs:"-"`
	}
	type (
		kills int
		index int
	)
	for _, meddle := range []bool{false, true} {
		w, living := ecs.NewWorld(), 0
		killed, indexed := ecs.SetResource(w, kills(0)), ecs.SetResource(w, index(0))
		ecs.OnAdd(w, func(e ecs.Entity, added *enemy) {
			living++
			*indexed++
			added.cache = 1
			w.Spawn(kills(0))
			if meddle {
				added.points = 0
				w.Despawn(e)
			}
		})
		ecs.OnRemove(w, func(ecs.Entity, *enemy) {
			living--
			*indexed--
			*killed++
		})
		w.Spawn(enemy{})
		killsBefore := *killed
		var first ecs.Entity
		w.Replace(func() {
			w.Reset()
			first = w.Spawn(enemy{points: 3})
			w.Spawn(enemy{points: 4})
		}, reflect.TypeFor[index]())
		if got := ecs.Get[enemy](w, first); w.Len() != 2 || living != 2 || *indexed != 2 || *killed != killsBefore || got.points != 3 || !meddle && got.cache != 1 {
			t.Errorf("%d entities, %d living, %d indexed, %d kills, %+v", w.Len(), living, *indexed, *killed, got)
		}
		w.Despawn(first)
		if living != 1 || w.Len() != 1 || len(w.FreeIndices()) != 1 {
			t.Errorf("afterwards %d are living, of %d; free: %v", living, w.Len(), w.FreeIndices())
		}
	}
}
