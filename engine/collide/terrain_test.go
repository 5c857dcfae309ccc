package collide_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

type cells func(x, y int) bool

func (c cells) Solid(x, y int) bool { return c(x, y) }
func (cells) CellSize() geom.Vec    { return geom.V(16, 8) }

func scattered(t *rapid.T) cells {
	solid := rapid.MapOfN(rapid.IntRange(0, 255), rapid.Just(true), 0, 40).Draw(t, "solid")
	return func(x, y int) bool { return -8 <= x && x < 8 && solid[(y+8)*16+x+8] }
}

func TestSweepTerrainFindsTheEarliestCell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terrain, s, at, motion := scattered(t), shape(t), point(t, 120), point(t, 300)
		want := float32(1)
		for i := range 256 {
			x, y := i%16-8, i/16-8
			hit, ok := collide.Sweep(s, at, motion, collide.Box(16, 8), geom.V(float32(16*x+8), float32(8*y+4)))
			if ok && terrain(x, y) {
				want = min(want, hit.Time)
			}
		}
		if got, ok := collide.SweepTerrain(terrain, s, at, motion); ok != (want < 1) || ok && got.Time != want {
			t.Fatalf("got %+v, %t; want time %v", got, ok, want)
		}
	})
}

func TestSlideNeverEndsDeepInAWall(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terrain, s, at := scattered(t), shape(t), point(t, 120)
		if _, inside := collide.SweepTerrain(terrain, s, at, geom.Vec{}); inside {
			return
		}
		end, _ := collide.Slide(terrain, s, at, point(t, 300))
		if hit, _ := collide.SweepTerrain(terrain, s, end, geom.Vec{}); hit.Depth > 0.1 {
			t.Fatalf("ended %v deep at %v", hit.Depth, end)
		}
	})
}

func TestSlideDoesNotCatchOnSeams(t *testing.T) {
	floorAndWall := cells(func(x, y int) bool { return y >= 0 || x >= 50 })
	for _, s := range []collide.Shape{collide.Box(16, 16), collide.Circle(8)} {
		at := geom.V(0, -16)
		for range 99 {
			at, _ = collide.Slide(floorAndWall, s, at, geom.V(8, 8))
		}
		end, normal := collide.Slide(floorAndWall, s, at, geom.V(8, 8))
		if at.Sub(geom.V(792, -8)).Len() > 0.1 || end.Sub(at).Len() > 0.1 || normal != geom.V(-1, -1) {
			t.Errorf("%v: at %v, then %v with normal %v; want it in the corner at (792, -8)", s, at, end, normal)
		}
	}
}

func TestWildCollidersDoNotStopTheGame(t *testing.T) {
	wall := cells(func(x, _ int) bool { return x == 100 })
	for _, far := range []float32{1e6, 1e12, 3e38, float32(math.Inf(1)), float32(math.NaN())} {
		w := ecs.NewWorld()
		d := collide.NewDetector(w)
		d.Terrain, d.TerrainLayer = wall, 1
		mover := w.Spawn(geom.At(far, 0), collide.Collider{Shape: collide.Circle(1), Hits: 1, Swept: true})
		w.Spawn(geom.At(0, 0), collide.Collider{Shape: collide.Circle(far), Hits: 1})
		w.Spawn(geom.At(far, -far), collide.Collider{Shape: collide.Circle(1), Hits: 1})
		contacts := d.Detect()
		if finite := far <= math.MaxFloat32; !finite && len(contacts) > 0 ||
			finite && (len(contacts) != 1 || contacts[0].A != mover || geom.Abs(contacts[0].At.X-1599) > 1) {
			t.Errorf("%v: got %+v; want only the wall, and only if that is finite", far, contacts)
		}
	}
}

type grid struct {
	cells
	size float32
}

func (g grid) CellSize() geom.Vec { return geom.V(g.size, g.size) }

func TestSlidePassesAGapOfItsOwnSize(t *testing.T) {
	// The tunnel starts at column 3. Before it the floor is the same, and the sky is open.
	tunnel := func(x, y int) bool { return y > 0 || y < 0 && x >= 3 }
	for _, size := range []float32{16, 10.1} {
		for _, s := range []collide.Shape{collide.Box(size, size), collide.Circle(size / 2), collide.Box(size, size).Rotated(geom.Turn / 4)} {
			for _, shaft := range []bool{false, true} {
				terrain, turn := grid{tunnel, size}, func(v geom.Vec) geom.Vec { return v }
				if shaft {
					terrain.cells = func(x, y int) bool { return tunnel(y, x) }
					turn = func(v geom.Vec) geom.Vec { return geom.V(v.Y, v.X) }
				}
				for _, push := range []float32{0.5, 0} {
					at, normal := collide.Slide(terrain, s, turn(geom.V(0, 0)), turn(geom.V(0, 20)))
					for range 100 {
						at, normal = collide.Slide(terrain, s, at, turn(geom.V(2, push)))
					}
					if turn(at).Sub(geom.V(200, size/2)).Len() > 0.1 || push > 0 && turn(normal).Y > -0.99 {
						t.Errorf("%+v, shaft %t, pushed by %v: at %v with normal %v", s, shaft, push, at, normal)
					}
				}
			}
		}
	}
}

func TestSlideStopsAtAGapThatIsTooSmall(t *testing.T) {
	terrain := grid{func(x, y int) bool { return y > 0 || y < 0 && x >= 3 }, 16}
	at := geom.V(0, 0)
	for range 100 {
		at, _ = collide.Slide(terrain, collide.Box(16, 16.1), at, geom.V(2, 0.5))
	}
	if geom.Abs(at.X-40) > 0.1 {
		t.Errorf("at %v, want x = 40", at)
	}
}

func TestEdgesAndCellsGiveTheSameSweeps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		terrain, s, at, motion := scattered(t), shape(t), point(t, 120).Add(geom.V(0.03, 0.07)), point(t, 300)
		want, wantOK := collide.SweepTerrain(terrain, s, at, motion)
		// The slightest angle takes the way by edges.
		got, ok := collide.SweepTerrain(terrain, s.Rotated(1e-30), at, motion)
		if want.Depth == 0 && (ok != wantOK || geom.Abs(got.Time-want.Time)*motion.Len() > 0.01) {
			t.Fatalf("got %+v, %t; want %+v, %t", got, ok, want, wantOK)
		}
	})
}

func TestARayDoesNotSlipBetweenTwoRows(t *testing.T) {
	terrain := cells(func(x, y int) bool { return y >= 0 || x >= 5 })
	if hit, ok := collide.SweepTerrain(terrain, collide.Shape{}, geom.V(0, 0), geom.V(160, 0)); !ok || hit.Time != 0.5 {
		t.Errorf("along the floor to the wall: %+v, %t", hit, ok)
	}
	if hit, ok := collide.SweepTerrain(terrain, collide.Shape{}, geom.V(16, -10), geom.V(0, 40)); !ok || hit.Time != 0.25 {
		t.Errorf("down to the floor: %+v, %t", hit, ok)
	}
}
