package sound_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/sound"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/testrig/soundtest"
)

// The picture's diagonal, and so the default reach, is 500.
var config = runtime.Config{Width: 400, Height: 300}

func tone(t testing.TB, rt runtime.IRuntime) runtime.SoundID {
	id, err := assets.StoreFunc(rt.Assets(), "tone", func() (*assets.Sound, error) {
		return assets.NewSound(soundtest.Sine(600, 0.5, 48000, 96000), 48000, 1)
	}, assets.Reuse)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func start(t *testing.T) (*enginetest.Game, *engine.Engine, *sound.System, runtime.SoundID) {
	g := enginetest.New(t, config)
	g.SetDrawing(false)
	e := engine.New(g.Runtime, 1)
	g.RunEngine(e)
	return g, e, sound.Install(e), tone(t, g.Runtime)
}

// levels returns each channel's share of the tone's own level, once changes have settled.
func levels(g *enginetest.Game) string {
	g.Step(6)
	left, right := g.Listen(3).Levels()
	return fmt.Sprintf("%.2f %.2f", left/0.35355, right/0.35355)
}

func TestASourceFollowsItsEntityAndTheCamera(t *testing.T) {
	g, e, _, id := start(t)
	view := camera.Install(e)
	fire := e.World.Spawn(geom.At(200, 150), sound.Source{Sound: id})
	at := &ecs.Get[geom.Transform](e.World, fire).Position
	for _, step := range []struct {
		name   string
		change func()
		want   string
	}{
		{"in the middle", func() {}, "1.00 1.00"},
		{"half-way to the right edge", func() { at.X = 300 }, "0.81 1.00"},
		{"half-way out of reach", func() { *at = geom.V(200, 150+312.5) }, "0.25 0.25"},
		{"out of reach", func() { at.Y = 700 }, "0.00 0.00"},
		{"with the camera beside it", func() { view.Camera.LookAt(geom.V(300, 700)) }, "1.00 0.81"},
		{"after all sounds were stopped", g.Runtime.StopSounds, "1.00 0.81"},
		{"paused", g.Runtime.PauseSounds, "0.00 0.00"},
		{"resumed", g.Runtime.ResumeSounds, "1.00 0.81"},
		{"despawned", func() { e.World.Despawn(fire) }, "0.00 0.00"},
	} {
		step.change()
		if got := levels(g); got != step.want {
			t.Errorf("%s: heard %s, want %s", step.name, got, step.want)
		}
	}
}

func TestSeveralViewsHearASoundOnce(t *testing.T) {
	g, e, _, id := start(t)
	camera.Install(e)
	e.Actions.Seat(1, engine.RightKeys)
	for player, x := range []float32{0, 5000} {
		view := camera.For(player)
		view.Center = geom.V(x, 0)
		e.World.Spawn(view)
	}
	e.World.Spawn(geom.At(5000, 0), sound.Source{Sound: id})
	if got := levels(g); got != "0.81 1.00" {
		t.Errorf("in the middle of the right-hand view: heard %s", got)
	}
}

func TestASoundOnAnEntityPlaysOnceAndFollowsThroughRollbacks(t *testing.T) {
	g, e, sounds, id := start(t)
	g.SyncTest(e)
	movers := ecs.NewQuery1[geom.Transform](e.World)
	e.Add(engine.Tick, "rocket", func() {
		if e.Ticks() == 2 {
			sounds.PlayOn(id, e.World.Spawn(geom.At(100, 150)))
		}
		for entity, row := range movers.All() {
			if e.Ticks() == 20 {
				row.Get().Position.X = 300
			} else if e.Ticks() == 40 {
				e.World.Despawn(entity)
			}
		}
	})
	var got []string
	for range 3 {
		got = append(got, levels(g))
		g.Step(11)
	}
	if got := fmt.Sprint(got, g.Played()); got != "[1.00 0.81 0.81 1.00 0.81 1.00] [tone]" {
		t.Errorf("heard %s", got)
	}
}

// crowd returns a function that runs a frame with 64 moving sources on four buses, each of which has both filters, reverb and ducking.
func crowd(t testing.TB) (frame func()) {
	rt, device, err := headless.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	device.SetDrawing(false)
	e := engine.New(rt, 1)
	sound.Install(e)
	names := []string{"a", "b", "c", "d"}
	for i, name := range names {
		bus := rt.Bus(name)
		bus.SetHighPass(100)
		bus.SetLowPass(4000)
		bus.SetReverb(runtime.Reverb{Amount: 0.3, Damping: 0.5})
		bus.SetDucking(runtime.Ducking{Under: rt.Bus(names[(i+1)%4]), Volume: 0.5})
	}
	for i := range 64 {
		e.World.Spawn(geom.At(float32(6*i), 150), sound.Source{Sound: tone(t, rt), Volume: 0.02, Bus: names[i%4]})
	}
	movers := ecs.NewQuery1[geom.Transform](e.World)
	e.Add(engine.Tick, "move", func() {
		for _, row := range movers.All() {
			row.Get().Position.Y = float32(e.Ticks() % 300)
		}
	})
	e.Frame()
	return e.Frame
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	if allocations := testing.AllocsPerRun(50, crowd(t)); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func Benchmark64PlacedVoicesOnFourBuses(b *testing.B) {
	frame := crowd(b)
	b.ReportAllocs()
	for b.Loop() {
		frame()
	}
	b.ReportMetric(100*b.Elapsed().Seconds()/float64(b.N)/(time.Second/engine.TickRate).Seconds(), "%core")
}

func TestSourcesBeyondALimitDoNotKeepDisplacingEachOther(t *testing.T) {
	g, e, _, id := start(t)
	set, err := assets.StoreFunc(g.Runtime.Assets(), "fires", func() (*assets.Sound, error) {
		return assets.NewSoundSet(assets.SoundSet{Variants: []runtime.SoundID{id}, Limit: 2})
	}, assets.Reuse)
	if err != nil {
		t.Fatal(err)
	}
	var last ecs.Entity
	for range 3 {
		last = e.World.Spawn(geom.At(200, 150), sound.Source{Sound: set})
	}
	g.Step(30)
	if played := g.Played(); len(played) != 3 {
		t.Errorf("three sources started %d voices", len(played))
	}
	e.World.Despawn(last)
	g.Step(30)
	// The voice that is fading out still counts, so the change may take a second start.
	if played := g.Played(); len(played) < 1 || len(played) > 2 {
		t.Errorf("%d voices took the place that came free", len(played))
	}
}

func TestABusTooManyInAPrefabIsAWarning(t *testing.T) {
	var log strings.Builder
	logged := config
	logged.Log = slog.New(slog.NewTextHandler(&log, nil))
	g := enginetest.New(t, logged)
	g.SetDrawing(false)
	e := engine.New(g.Runtime, 1)
	g.RunEngine(e)
	sound.Install(e)
	for i := range runtime.MaxBuses {
		e.World.Spawn(geom.At(200, 150), sound.Source{Sound: tone(t, g.Runtime), Bus: fmt.Sprint("bus", i)})
	}
	g.Step(2)
	if played := g.Played(); len(played) != runtime.MaxBuses || !strings.Contains(log.String(), "no room for the bus") {
		t.Errorf("%d sources are heard, and the log has %q", len(played), log.String())
	}
}
