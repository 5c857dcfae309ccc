package inspect_test

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func TestClosedItRunsOneSystemAndOpenItChangesNothing(t *testing.T) {
	plain, watched := newRig(t), newRig(t)
	for _, r := range []*rig{plain, watched} {
		r.w.Spawn(geom.At(1000, 500), sprite.New(r.block), Velocity{geom.V(1, 0)}, Pilot{})
	}
	watched.key(input.KeyF1)
	for _, text := range []string{"block", "World", "Shapes", "Resources", "block.png", "Stats"} {
		watched.click(text)
	}
	equal(t, "a system's time shows", watched.shows("move") && watched.shows("Draw calls"), true)
	watched.key(input.KeyF1)
	plain.frames(int(watched.e.Ticks()))
	equal(t, "checksum", watched.w.Checksum(), plain.w.Checksum())
	equal(t, "systems", len(slices.Collect(watched.e.Systems())), len(slices.Collect(plain.e.Systems())))
	equal(t, "profiling", watched.e.Profile, false)
	equal(t, "texts", len(watched.rt.texts), 0)
}

func TestPauseStepSlowAndRewind(t *testing.T) {
	r := newRig(t)
	r.e.TicksPerFrame = 0
	e := r.w.Spawn(geom.At(0, 0), Velocity{geom.V(1, 0)})
	x := func() float32 { return ecs.Get[geom.Transform](r.w, e).Position.X }
	r.e.Add(engine.Draw, "pause screen", func() { equal(t, "the game sees a pause", r.e.Paused, false) })
	for range 700 {
		r.e.Step(engine.Input{})
	}
	r.show(e)
	r.key(input.KeyF5)
	paused, checksum := x(), r.w.Checksum()
	r.frames(3)
	r.click("Step ›")
	equal(t, "after a step", x(), paused+1)
	r.key(input.KeyF6)
	equal(t, "after a step back", r.w.Checksum(), checksum)

	bar := geom.V(400, r.find("Play").Y)
	r.drag(bar, geom.V(0, bar.Y))
	equal(t, "at the start of the timeline", x(), paused+1-600)
	r.drag(bar, geom.V(799, bar.Y))
	equal(t, "at its end", x(), paused+1)
	r.clickAt(bar)
	from := x()
	r.clickAt(r.find("1×").Sub(geom.V(22, 0)))
	r.key(input.KeyF5)
	r.frames(18)
	if x() < from+9 || x() > from+11 || from > paused-100 {
		t.Errorf("from %v, 20 frames at half speed reach %v", from, x())
	}
	equal(t, "history ends at", r.History.TicksAt(r.History.Len()-1), r.e.Ticks())
	equal(t, "the game's speed", r.e.Speed, 1)
}

func TestItKeepsItsInputFromTheGame(t *testing.T) {
	r := newRig(t)
	// Most frames run no tick, so presses wait for a later one.
	r.e.TicksPerFrame = 0
	r.SetFrameTime(4 * time.Millisecond)
	presses := 0
	r.e.Add(engine.Tick, "listen", func() {
		if r.rt.KeyWentDown(input.KeyA) || r.rt.KeyWentDown(input.KeyEscape) || r.rt.KeyWentDown(input.KeyF1) || r.rt.MouseWentDown(input.MouseLeft) {
			presses++
		}
	})
	r.key(input.KeyF1)
	r.click("Name, component or number")
	for _, key := range []input.Key{input.KeyA, input.KeyEscape, input.KeyEscape} {
		r.key(key)
	}
	r.frames(10)
	equal(t, "presses that reached the game", presses, 0)
	r.key(input.KeyA)
	r.frames(5)
	equal(t, "presses once it has the keys back", presses, 1)
}

func crowd(r *rig, count int) {
	ecs.NewMap2[geom.Transform, sprite.Sprite](r.w).SpawnBatch(count, func(i int, _ ecs.Entity, at *geom.Transform, s *sprite.Sprite) {
		*at, *s = geom.At(float32(i%300*100), float32(i/300*100)), sprite.New(r.block)
	})
}

func TestSearchAmongManyEntities(t *testing.T) {
	r := newRig(t)
	r.History.Budget = 0
	crowd(r, 100_000)
	needle := r.w.Spawn(scene.Label("Needle"), Pilot{})
	r.show(ecs.Entity{})
	if len(r.rt.texts) > 100 {
		t.Errorf("a frame writes %d texts", len(r.rt.texts))
	}
	for search, want := range map[string]string{"pil NEED": "1 of 100001", "#777": "1 of 100001", "blo": "100000 of 100001"} {
		r.control(input.KeyF)
		r.Type(search)
		r.key(input.KeyEnter)
		r.frames(15)
		r.find(want)
		if search == "pil NEED" {
			r.click("Needle")
		}
	}
	equal(t, "selected", r.Selected(), needle)
}

func TestShapesAndSelectionLieOnWhatTheyMark(t *testing.T) {
	r := newRig(t)
	r.show(r.w.Spawn(geom.At(990, 520), sprite.New(r.block), collide.Collider{Shape: collide.Circle(20), Layer: 1}))
	r.click("Shapes")
	var near func(x, y int, want color.RGBA) bool
	r.e.Add(engine.Overlay, "look", func() {
		shot := r.rt.WindowScreenshot()
		near = func(x, y int, want color.RGBA) bool { return shot.RGBAAt(x, y) == want || shot.RGBAAt(x-1, y) == want }
	})
	r.frames(1)
	equal(t, "the circle's left edge", near(280, 380, color.RGBA{0x5f, 0xd6, 0x8b, 255}), true)
	equal(t, "the sprite's right edge", near(392, 400, color.RGBA{0xff, 0xd7, 0x5e, 255}), true)
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	r := newRig(t)
	r.History.Ticks = 5
	e := r.w.Spawn(geom.At(1000, 500), sprite.New(r.block), Velocity{geom.V(0.01, 0)}, collide.Collider{})
	check := func(state string) {
		r.rt.reading = false
		r.frames(8)
		equal(t, "allocations "+state, testing.AllocsPerRun(5, func() { r.frames(1) }), 0)
		r.rt.reading = true
		r.frames(1)
	}
	check("closed")
	r.show(e)
	check("on an entity")
	r.click("Stats")
	r.click("Shapes")
	check("on the figures")
}

// BenchmarkPanels times the inspector's own system, without the rasterising of its picture.
func BenchmarkPanels(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		for _, search := range []string{"", "block 7"} {
			b.Run(fmt.Sprintf("%d/search=%v", count, search != ""), func(b *testing.B) {
				r := newRig(b)
				crowd(r, count)
				r.show(ecs.NewQuery(r.w).At(0))
				r.control(input.KeyF)
				r.Type(search)
				r.rt.reading, r.rt.blind = false, false
				r.frames(30)
				var times []time.Duration
				for b.Loop() {
					r.frames(1)
					for s := range r.e.Systems() {
						if s.Phase == engine.Overlay {
							times = append(times, s.Time)
						}
					}
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
				b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
			})
		}
	}
}

// BenchmarkLargeValues times whole frames, unpainted, with a long list or a large map unfolded.
func BenchmarkLargeValues(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		for _, field := range []string{"Crates", "Prices"} {
			b.Run(fmt.Sprintf("%s/%d", field, n), func(b *testing.B) {
				r := newRig(b)
				r.History.Budget = 0
				cargo := Cargo{Crates: make([]int, n), Prices: map[string]int{}}
				for i := range n {
					cargo.Prices[fmt.Sprint("item ", i)] = i
				}
				r.show(r.w.Spawn(cargo))
				r.click(fmt.Sprintf("%s  [%d]", field, n))
				r.rt.reading = false
				b.ReportAllocs()
				for b.Loop() {
					r.frames(1)
				}
			})
		}
	}
}

func BenchmarkDeleteAndUndo(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(n, "-children"), func(b *testing.B) {
			r := newRig(b)
			r.History.Budget = 0
			root, childOf := r.w.Spawn(geom.At(0, 0)), ecs.NewRelation[ecs.ChildOf](r.w)
			for range n {
				childOf.Set(r.w.Spawn(geom.At(0, 0), Pilot{Friend: root}), root)
			}
			r.show(root)
			for b.Loop() {
				r.key(input.KeyDelete)
				equal(b, "entities", r.w.Len(), 0)
				r.control(input.KeyZ)
			}
		})
	}
}

func TestBodiesJointsAndTerrainAreDrawnAndBodiesPicked(t *testing.T) {
	r := newRig(t)
	system := physics.NewSystem(r.w)
	system.Terrain = floorAt(34)
	diamond := r.w.Spawn(geom.At(990, 520).Rotated(geom.Turn/8), physics.Dynamic(collide.Box(20, 20)))
	r.w.Spawn(physics.Distance(ecs.Entity{}, diamond, geom.V(940, 520), geom.Vec{}))
	r.show(r.w.Spawn(geom.At(0, 0), sprite.New(r.block)))
	r.click("Shapes")
	var shot *image.RGBA
	r.e.Add(engine.Overlay, "look", func() { shot = r.rt.WindowScreenshot() })
	r.frames(1)
	// The view is at four times the size, with the body's position at (360, 380).
	green := color.RGBA{0x5f, 0xd6, 0x8b, 255}
	equal(t, "the turned side", shot.RGBAAt(388, 351), green)
	equal(t, "the joint", shot.RGBAAt(280, 380), color.RGBA{255, 255, 255, 255})
	equal(t, "the terrain", shot.RGBAAt(410, 476), green)
	r.clickAt(geom.V(405, 380))
	equal(t, "selected", r.Selected(), diamond)
}

type floorAt int

func (f floorAt) Solid(_, y int) bool { return y >= int(f) }
func (floorAt) CellSize() geom.Vec    { return geom.V(16, 16) }
