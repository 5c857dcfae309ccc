package inspect_test

import (
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestAMoveHitsNothingOnTheWay(t *testing.T) {
	r := newRig(t)
	body := collide.Collider{Shape: collide.Box(4, 4), Layer: 1, Hits: 1}
	parent := r.w.Spawn(geom.At(1000, 500), sprite.New(r.block), body)
	body.Layer, body.Hits = 2, 2
	child := r.w.Spawn(geom.At(1000, 530), hierarchy.Local{Transform: geom.At(0, 30)}, body)
	ecs.NewRelation[ecs.ChildOf](r.w).Set(child, parent)
	r.w.Spawn(geom.At(1000, 470), collide.Collider{Shape: collide.Box(4, 4), Layer: 3})
	detector := collide.NewDetector(r.w)
	detector.Detect()

	r.show(parent)
	r.drag(geom.V(404, 304), geom.V(404, 44))
	equal(t, "the child came along", ecs.Get[geom.Transform](r.w, child).Position, geom.V(1000, 465))
	equal(t, "contacts with what both were dragged past", len(detector.Detect()), 0)
}

func TestUndoAndDuplicateRespectSharing(t *testing.T) {
	type Pool struct{ Boss ecs.Entity }
	type Score struct{ Points int }
	type Limb struct {
		Pool  *Pool
		Score *Score
	}
	r := newRig(t)
	limb := Limb{&Pool{}, ecs.SetResource(r.w, Score{})}
	boss, arm, other := r.w.Spawn(limb), r.w.Spawn(limb), r.w.Spawn(limb)
	childOf := ecs.NewRelation[ecs.ChildOf](r.w)
	childOf.Set(arm, boss)
	limb.Pool.Boss = boss

	r.show(boss)
	r.key(input.KeyDelete)
	r.control(input.KeyZ)
	boss = r.Selected()
	equal(t, "the boss's after an undo", *ecs.Get[Limb](r.w, boss), limb)
	equal(t, "the other's", *ecs.Get[Limb](r.w, other), limb)
	equal(t, "the pool's reference", limb.Pool.Boss, boss)

	r.control(input.KeyD)
	twin := *ecs.Get[Limb](r.w, r.Selected())
	equal(t, "the twin's own pool", *twin.Pool, Pool{r.Selected()})
	equal(t, "the twin's resource", twin.Score, limb.Score)
	for arm := range childOf.Sources(r.Selected()) {
		equal(t, "the twin's arm", *ecs.Get[Limb](r.w, arm), twin)
	}
	equal(t, "entities", r.w.Len(), 5)
}

func TestAWorldThatCannotBeRewoundSaysWhy(t *testing.T) {
	type Hooks struct {
		Engine *engine.Engine
		Events chan int
	}
	r := newRig(t)
	r.show(r.w.Spawn(Hooks{r.e, make(chan int)}))
	r.click("No rewinding. Click for why.")
	equal(t, "the cause", r.shows("inspect_test.Hooks.Events: it is a channel"), true)
	r.key(input.KeyF6)
	r.key(input.KeyF5)
	before := r.e.Ticks()
	r.frames(3)
	equal(t, "ticks run", r.e.Ticks()-before, 3)
}

func TestInABrowserSaveDownloads(t *testing.T) {
	t.Chdir(t.TempDir())
	r := newRig(t)
	r.rt.downloads = map[string]string{}
	r.show(r.w.Spawn(Pilot{Name: "Ada"}))
	r.control(input.KeyS)
	r.key(input.KeyEnter)
	equal(t, "the file has the pilot", strings.Contains(r.rt.downloads["inspector.scene.json"], `"Ada"`), true)
	equal(t, "it says so", r.shows("Downloaded 1 entities"), true)
	files, err := os.ReadDir(".")
	equal(t, "files on the disk", len(files), 0)
	equal(t, "error", err, nil)
}
