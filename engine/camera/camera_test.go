package camera_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

var size = geom.V(100, 60)

func TestLagIsTicksBehind(t *testing.T) {
	c := camera.Camera{Size: size, Lag: 8, Offset: geom.V(0, 5)}
	target := geom.Vec{}
	for range 300 {
		target.X += 2
		c.Tick(&target)
	}
	if want := geom.V(target.X-2*8, 5); c.Center.Sub(want).Len() > 0.01 {
		t.Errorf("at %v, want %v", c.Center, want)
	}
}

func TestBounds(t *testing.T) {
	for name, test := range map[string]struct {
		view   runtime.Camera
		bounds geom.Rect
		want   geom.Vec
	}{
		"none":     {want: geom.V(-500, 500)},
		"corner":   {bounds: geom.R(0, 0, 400, 200), want: geom.V(50, 170)},
		"one axis": {bounds: geom.R(0, 0, 0, 200), want: geom.V(-500, 170)},
		"small":    {bounds: geom.R(0, 0, 40, 200), want: geom.V(20, 170)},
		"zoomed":   {runtime.Camera{Zoom: 2}, geom.R(0, 0, 400, 200), geom.V(25, 185)},
		"turned":   {runtime.Camera{Rotation: geom.Turn / 4}, geom.R(0, 0, 400, 200), geom.V(30, 150)},
	} {
		c := camera.Camera{Camera: test.view, Size: size, Bounds: test.bounds}
		c.Tick(&geom.Vec{X: -500, Y: 500})
		if c.Center.Sub(test.want).Len() > 0.01 {
			t.Errorf("%s: at %v, want %v", name, c.Center, test.want)
		}
	}
}

func TestShakeDiesAwayAndNeverAddsUp(t *testing.T) {
	c := camera.Camera{Size: size}
	c.AddShake(8, 4)
	c.AddShake(3, 100)
	last := geom.Vec{}
	for _, want := range []float32{8, 6, 4, 2, 0, 0} {
		full, half := c.View(1).Center, c.View(0.5).Center
		if geom.Abs(full.Len()-want) > 0.01 || geom.Abs(half.Len()-want/2) > 0.01 || full.Dot(last) > 0 || c.Area().Center() != (geom.Vec{}) {
			t.Errorf("thrown to %v, or %v at half scale, after %v; want a reach of %v", full, half, last, want)
		}
		last = full
		c.Tick(nil)
	}
}

func TestViewInterpolatesSnapsAndCuts(t *testing.T) {
	s := camera.NewSystem(ecs.NewWorld(), geom.V(101, 60))
	s.Camera.Velocity.X = 3
	s.Remember()
	s.Tick()
	if got := s.View(0.25).Center.X; got != 51.25 {
		t.Errorf("a quarter of the way is %v", got)
	}
	s.Snap = true
	if s.View(0.25).Center.X != 51.5 {
		t.Errorf("snapped to %v", s.View(0.25).Center)
	}
	s.Camera.LookAt(geom.V(900.5, 30))
	if s.View(0.25).Center.X != 900.5 {
		t.Errorf("a cut shows %v", s.View(0.25).Center)
	}
}

func TestShakeScaleChangesOnlyThePicture(t *testing.T) {
	play := func(scale float32) (checksum uint64, seen geom.Rect) {
		rt, _, err := headless.New(runtime.Config{Width: 100, Height: 60})
		if err != nil {
			t.Fatal(err)
		}
		defer rt.Close()
		e := engine.New(rt, 1)
		e.TicksPerFrame = 1
		e.Add(engine.Draw, "world", func() { seen = rt.VisibleArea() })
		e.Add(engine.Overlay, "score", func() {
			if rt.View() != geom.Identity() {
				t.Error("the overlay has a camera")
			}
		})
		s := camera.Install(e)
		s.ShakeScale = scale
		s.Camera.Target = e.World.Spawn(geom.At(500, 30))
		s.Camera.AddShake(10, 100)
		if n := testing.AllocsPerRun(20, e.Frame); n != 0 {
			t.Errorf("%v allocations in a frame", n)
		}
		return e.World.Checksum(), seen
	}
	shaken, shakenView := play(1)
	calm, calmView := play(0)
	if shaken != calm || shakenView == calmView || calmView != geom.R(450, 0, 100, 60) {
		t.Errorf("checksums %x and %x, views %v and %v", shaken, calm, shakenView, calmView)
	}
}

func Example() {
	world := ecs.NewWorld()
	view := camera.NewSystem(world, geom.V(320, 180))
	hero := world.Spawn(geom.At(160, 90))
	view.Camera.Target = hero
	view.Camera.DeadZone = geom.V(40, 40)
	view.Camera.Bounds = geom.R(0, 0, 1000, 180)
	for _, x := range []float32{175, 300, 990} {
		ecs.Get[geom.Transform](world, hero).Position.X = x
		view.Tick()
		fmt.Print(view.Camera.Area().Min.X, " ")
	}
	// Output: 0 120 680
}
