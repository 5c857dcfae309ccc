package inspect_test

import (
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

func TestEverythingIsInReachInANarrowWindow(t *testing.T) {
	r := newRig(t)
	r.Resize(400, 640)
	e := r.w.Spawn(geom.At(1000, 500), Pilot{Lives: 3})
	r.show(e)
	r.frames(3)
	for _, label := range []string{"Entities", "Prefabs", "Resources", "Stats", "Shapes", "Undo", "Redo", "Save", "Pause", "New entity", "Lives"} {
		if at := r.find(label); !geom.R(0, 0, 380, 640).Contains(at) {
			t.Errorf("%s is at %v", label, at)
		}
	}
	if list, form := r.find("New entity"), r.find("Transform"); form.Y < list.Y+100 {
		t.Errorf("the form, at %v, covers the list, at %v", form, list)
	}
	r.enter(r.beside("Lives"), "5")
	equal(t, "lives", ecs.Get[Pilot](r.w, e).Lives, 5)
	r.click("Undo")
	equal(t, "lives after Undo", ecs.Get[Pilot](r.w, e).Lives, 3)
}
