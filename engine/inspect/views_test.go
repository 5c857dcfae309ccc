package inspect_test

import (
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
)

func TestPickingAndDraggingWorkInEachView(t *testing.T) {
	r := newRig(t)
	r.e.Remove(engine.Draw, "camera")
	cameras := camera.Install(r.e)
	cameras.Stacked = true
	cameras.Border = 0
	var blocks [2]ecs.Entity
	for i := range blocks {
		view := camera.View{Shared: true}
		view.Center = geom.V(1000*float32(i), 0)
		view.Zoom = float32(1 + i)
		r.w.Spawn(view)
		blocks[i] = r.w.Spawn(geom.AtPoint(view.Center), sprite.Centered(r.block))
	}
	r.show(ecs.Entity{})
	r.clickAt(geom.V(400, 150))
	equal(t, "the pick in the upper view", r.Selected(), blocks[0])
	r.clickAt(geom.V(400, 450))
	equal(t, "the pick in the lower view", r.Selected(), blocks[1])
	// A drag stays in the view in which it began.
	r.drag(geom.V(400, 450), geom.V(400, 250))
	equal(t, "the dragged block", ecs.Get[geom.Transform](r.w, blocks[1]).Position, geom.V(1000, -50))
}

func TestTheSelectionsMarkJumpsWithItsSprite(t *testing.T) {
	r := newRig(t)
	block := r.w.Spawn(geom.At(1000, 500), sprite.Centered(r.block))
	r.show(block)
	r.e.TicksPerFrame = 0
	r.SetFrameTime(time.Second / 240)
	teleport := r.e.Ticks() + 3
	r.e.Add(engine.Tick, "teleport", func() {
		if r.e.Ticks() == teleport {
			ecs.Get[geom.Transform](r.w, block).Position.X += 30
		}
	})
	var marked []float32
	for range 24 {
		r.e.Frame()
		marked = append(marked, r.rt.mark.X)
	}
	if marked = slices.Compact(marked); !slices.Equal(marked, []float32{400, 520}) {
		t.Errorf("the mark is drawn at %v, want 400 and then 520", marked)
	}
}
