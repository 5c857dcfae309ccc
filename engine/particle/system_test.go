package particle_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/testrig/asefile"
)

var red, green, blue = runtime.RGB(0xff0000), runtime.RGB(0x00ff00), runtime.RGB(0x0000ff)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// spy is a runtime that notes the sprites that it is given, and draws them unless it is blind.
type spy struct {
	runtime.IRuntime
	looks []runtime.Look
	at    []geom.Transform
	blind bool
}

func (s *spy) DrawSprites(looks []runtime.Look, at []geom.Transform) {
	if !s.blind {
		s.looks = append(s.looks, looks...)
		s.at = append(s.at, at...)
		s.IRuntime.DrawSprites(looks, at)
	}
}

// stage is a game of 100x100 pixels with the particle system.
type stage struct {
	*engine.Engine
	particles *particle.System
	spy       *spy
	files     fstest.MapFS
	registry  *scene.Registry
}

// newStage runs rules, if there are any, before the particles in each tick.
func newStage(t testing.TB, rules func(e *engine.Engine)) *stage {
	white := asefile.Cel{}.Raw(1, 1, 255, 255, 255, 255)
	dots := asefile.File{Width: 1, Height: 1, Depth: 32, Frames: []asefile.Frame{
		{Millis: 30, Chunks: []asefile.Chunk{asefile.Plain("ink"), white}}, {Millis: 10, Chunks: []asefile.Chunk{white}},
	}}
	s := &stage{files: fstest.MapFS{"dots.ase": {Data: dots.Bytes()}}}
	rt, _, err := headless.New(runtime.Config{Width: 100, Height: 100, Files: s.files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	s.spy = &spy{IRuntime: rt}
	s.Engine = engine.New(s.spy, 1)
	s.Background = runtime.RGB(0)
	s.registry = components.NewRegistry(rt.Assets())
	if rules != nil {
		s.Add(engine.Tick, "rules", func() { rules(s.Engine) })
	}
	s.particles = particle.Install(s.Engine)
	return s
}

func (s *stage) run(ticks int) {
	for range ticks {
		s.Step(engine.Input{})
	}
}

// drawn returns the transforms of all that a frame draws, from left to right.
func (s *stage) drawn() []geom.Transform {
	s.spy.looks = nil
	s.spy.at = nil
	s.Draw()
	return slices.SortedStableFunc(slices.Values(s.spy.at), func(a, b geom.Transform) int {
		return slices.Compare([]float32{a.Position.X, a.Position.Y}, []float32{b.Position.X, b.Position.Y})
	})
}

func (s *stage) pixel(x, y int) color.RGBA {
	s.Draw()
	return s.Runtime.Screenshot().RGBAAt(x, y)
}

func near(a, b geom.Transform) bool {
	return a.Position.Sub(b.Position).Len() < 0.01 && a.Scale.Sub(b.Scale).Len() < 0.01 && geom.Abs(a.Rotation-b.Rotation) < 0.01
}

func TestWhenParticlesAreBorn(t *testing.T) {
	// Each digit is the number alive after a tick. A capital says that the entity has gone.
	for _, c := range []struct {
		emitter particle.Emitter
		want    string
	}{
		{particle.Emitter{}, "0000"},
		{particle.Emitter{Rate: 0.5}, "0112233"},
		{particle.Emitter{Rate: 1.5, Delay: 2, Duration: 3}, "0013444"},
		{particle.Emitter{Rate: 2, Life: particle.Exactly(3)}, "24666"},
		{particle.Emitter{Rate: 2, Limit: 5}, "2455"},
		{particle.Emitter{Rate: 2, Paused: true}, "000"},
		{particle.Emitter{Burst: 2, BurstEvery: 3, Delay: 1, Duration: 6}, "022244444"},
		{particle.Emitter{Burst: 3, Delay: 1, Despawn: true, Life: particle.Exactly(3)}, "03DDA"},
		{particle.Emitter{Rate: 1, Duration: 2, Despawn: true}, "12CC"},
	} {
		for _, decorative := range []bool{false, true} {
			s := newStage(t, nil)
			c.emitter.Decorative = decorative
			e := s.World.Spawn(c.emitter)
			var got string
			for range c.want {
				s.run(1)
				got += string(map[bool]rune{true: '0', false: 'A'}[s.World.Alive(e)] + rune(s.particles.Count()))
			}
			if got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		}
	}
}

func TestShapesAndDirections(t *testing.T) {
	for shape, inside := range map[particle.Shape]func(geom.Vec) bool{
		particle.Box:  func(v geom.Vec) bool { return max(geom.Abs(v.X), geom.Abs(v.Y)) <= 1 },
		particle.Disc: func(v geom.Vec) bool { return v.Len() <= 1.001 },
		particle.Ring: func(v geom.Vec) bool { return geom.Abs(v.Len()-1) < 0.001 },
	} {
		s := newStage(t, nil)
		s.World.Spawn(geom.At(40, 50), particle.Emitter{
			Burst: 2000, Shape: shape, Area: geom.V(40, 20), Offset: geom.V(10, 0), Outward: true, Speed: particle.Exactly(2),
		})
		s.run(1)
		s.drawn()
		born := s.spy.at
		s.run(1)
		s.drawn()
		var sum geom.Vec
		var central float32
		for i, at := range born {
			offset := at.Position.Sub(geom.V(50, 50))
			unit := offset.Mul(geom.V(1.0/20, 1.0/10))
			if step := s.spy.at[i].Position.Sub(at.Position); !inside(unit) || step.Sub(offset.Unit().Scale(2)).Len() > 0.01 {
				t.Fatalf("shape %d: one was born at %v, and moved by %v", shape, offset, step)
			}
			sum = sum.Add(unit)
			if unit.Len() < 0.5 {
				central++
			}
		}
		want := map[particle.Shape]float32{particle.Box: 0.196, particle.Disc: 0.25}[shape]
		if len(born) != 2000 || sum.Len() > 100 || geom.Abs(central/2000-want) > 0.03 {
			t.Errorf("shape %d: of %d, %v are central, and they sum to %v", shape, len(born), central, sum)
		}
	}
}

func TestAParticleFollowsItsTraitsAndItsSpace(t *testing.T) {
	turned := geom.At(50, 50).Scaled(2).Rotated(geom.Turn / 4)
	for name, c := range map[string]struct {
		change func(*particle.Emitter)
		want   geom.Transform
	}{
		"in the world": {func(*particle.Emitter) {}, geom.At(50, 60).Scaled(2).Rotated(geom.Turn / 4)},
		"local":        {func(em *particle.Emitter) { em.Local = true }, geom.At(30, 60).Scaled(2).Rotated(geom.Turn / 4)},
		"gravity":      {func(em *particle.Emitter) { em.Gravity = geom.V(1, 0) }, geom.At(65, 60).Scaled(2).Rotated(geom.Turn / 4)},
		"drag":         {func(em *particle.Emitter) { em.Drag = 0.5 }, geom.At(50, 51.9375).Scaled(2).Rotated(geom.Turn / 4)},
		"size and spin": {func(em *particle.Emitter) {
			em.Size = particle.Sizes(1, 5)
			em.Scale = particle.Exactly(2)
			em.Rotation = particle.Exactly(1)
			em.Spin = particle.Exactly(0.2)
		}, geom.At(50, 60).Scaled(12).Rotated(geom.Turn/4 + 2)},
		"aligned": {func(em *particle.Emitter) {
			em.Align = true
			em.Direction = -geom.Turn / 4
		}, geom.At(60, 50).Scaled(2)},
	} {
		s := newStage(t, nil)
		em := particle.Emitter{Burst: 1, Speed: particle.Exactly(1), Life: particle.Exactly(10)}
		c.change(&em)
		e := s.World.Spawn(turned, em)
		s.run(1)
		ecs.Get[geom.Transform](s.World, e).Position.X = 30
		s.run(5)
		if got := s.drawn(); len(got) != 1 || !near(got[0], c.want) {
			t.Errorf("%s: drew %v, want %v", name, got, c.want)
		}
	}
}

func TestLocalParticlesAreMirroredWithTheirSpriteAndStayWhereItDied(t *testing.T) {
	s := newStage(t, nil)
	sprite.Install(s.Engine)
	at := geom.Transform{Position: geom.V(50, 50), Scale: geom.V(-1, 1)}
	em := particle.Emitter{Burst: 1, Offset: geom.V(10, 0), Rotation: particle.Exactly(1), Traits: particle.Traits{Local: true}}
	e := s.World.Spawn(at, em, sprite.Sprite{Hidden: true})
	want := geom.Transform{Position: geom.V(40, 50), Scale: at.Scale, Rotation: -1}
	for range 2 {
		s.run(2)
		if got := s.drawn(); len(got) != 1 || !near(got[0], want) {
			t.Errorf("drew %v", got)
		}
		s.World.Despawn(e)
	}
}

func TestParticlesTakeTheVelocityOfTheirEntityAndAreSeenFarFromIt(t *testing.T) {
	s := newStage(t, nil)
	e := s.World.Spawn(geom.At(-570, 50), particle.Emitter{Burst: 1, Delay: 1, Inherit: 0.5})
	s.run(1)
	ecs.Get[geom.Transform](s.World, e).Position.X += 20
	s.run(1)
	hidden := len(s.drawn())
	s.run(59)
	if got := s.drawn(); hidden != 0 || len(got) != 1 || !near(got[0], geom.At(40, 50)) {
		t.Errorf("drew %d out of sight, and then %v", hidden, got)
	}
}

func TestEmittersDifferAndAChangeOfSpaceLeavesTheLivingAlone(t *testing.T) {
	s := newStage(t, nil)
	em := particle.Emitter{Burst: 1, Area: geom.V(20, 20)}
	e := s.World.Spawn(geom.At(50, 50), em)
	s.World.Spawn(geom.At(50, 50), em)
	s.run(1)
	before := s.drawn()
	ecs.Get[particle.Emitter](s.World, e).Local = true
	s.run(1)
	if after := s.drawn(); before[0] == before[1] || !slices.Equal(before, after) {
		t.Errorf("drew %v, and then %v", before, after)
	}
}

func TestATrailIsEvenButDoesNotCrossAJump(t *testing.T) {
	s := newStage(t, nil)
	e := s.World.Spawn(geom.At(0, 5), particle.Emitter{Rate: 2, Delay: 1})
	for _, x := range []float32{0, 8, 16, 99} {
		ecs.Get[geom.Transform](s.World, e).Position.X = x
		s.run(1)
	}
	var got []float32
	for _, at := range s.drawn() {
		got = append(got, at.Position.X)
	}
	if !slices.Equal(got, []float32{4, 8, 12, 16, 99, 99}) {
		t.Errorf("born at %v", got)
	}
}

func TestColoursAndFramesChangeOverALife(t *testing.T) {
	s := newStage(t, nil)
	id := must(assets.Load[assets.Sheet](s.Runtime.Assets(), "dots.ase"))
	sheet, _ := assets.Get(s.Runtime.Assets(), id)
	e := s.World.Spawn(particle.Emitter{Life: particle.Exactly(8), Traits: particle.Traits{Sheet: id, Color: particle.Colors(red, green, blue)}})
	ecs.Get[particle.Emitter](s.World, e).Emit(1)
	var frames string
	for age := range 8 {
		s.run(1)
		s.drawn()
		look := s.spy.looks[0]
		frames += fmt.Sprint(slices.Index(sheet.Sprites, look.Sprite))
		if c := look.Tint.Color(); age == 0 && c != red || age == 4 && c.G < 245 {
			t.Errorf("at age %d it is %v", age, c)
		}
	}
	if frames != "00000011" {
		t.Errorf("showed %s", frames)
	}
}

// blot is an emitter of one still square, 20 pixels wide.
func blot(c runtime.Color, layer int16) particle.Emitter {
	return particle.Emitter{Burst: 1, Traits: particle.Traits{Color: particle.Colors(c), Size: particle.Sizes(20), Layer: layer}}
}

func TestParticlesDrawInTheirPlaceAmongSprites(t *testing.T) {
	s := newStage(t, nil)
	upper := s.World.Spawn(geom.At(50, 50), blot(red, 1))
	lower := s.World.Spawn(geom.At(50, 50), blot(blue, 0))
	want := func(step string, c runtime.Color) {
		t.Helper()
		s.run(1)
		if got := s.pixel(50, 50); got != color.RGBA(c) {
			t.Errorf("%s: got %v, want %v", step, got, c)
		}
	}
	want("with no sprite system", red)
	sprite.Install(s.Engine)
	dot := must(s.Runtime.LoadSprite("dots.ase"))
	wall := s.World.Spawn(geom.At(50, 55).Scaled(30), sprite.Sprite{Look: runtime.Look{Sprite: dot, Centered: true, Tint: green.Tint()}, Layer: 1, SortByY: true})
	want("over their own layer", red)
	ecs.Get[particle.Emitter](s.World, upper).SortByY = true
	want("behind what is lower on the screen", green)
	ecs.Get[geom.Transform](s.World, wall).Position.Y = 50
	want("in front of what is level", red)
	ecs.Get[sprite.Sprite](s.World, wall).Layer = 2
	want("under a higher layer", green)
	ecs.Get[particle.Emitter](s.World, lower).Layer = 3
	ecs.Get[particle.Emitter](s.World, lower).Blend = runtime.BlendAdd
	want("added", runtime.RGB(0x00ffff))

	pool := particle.Pool{Style: particle.Style{Frames: []runtime.SpriteID{dot}, Birth: red.Tint(), Death: red.Tint()}}
	pool.Particles = []particle.Particle{{Position: geom.V(49.5, 50.5), Velocity: geom.V(1, 0), Life: 9}}
	s.World.Spawn(pool)
	want("a pool that is a component", red)
}

func TestEachViewDrawsWhatItSees(t *testing.T) {
	s := newStage(t, nil)
	camera.Install(s.Engine)
	sprite.Install(s.Engine)
	for i, c := range []runtime.Color{red, blue} {
		center := geom.V(float32(i)*5000, 0)
		view := camera.View{Shared: true, Viewport: geom.R(float32(i)/2, 0, 0.5, 1)}
		view.Center = center
		s.World.Spawn(view)
		em := blot(c, 0)
		em.Local = i == 1
		em.Decorative = i == 1
		s.World.Spawn(geom.AtPoint(center), em)
	}
	s.run(2)
	if got := []color.RGBA{s.pixel(25, 50), s.pixel(75, 50)}; !slices.Equal(got, []color.RGBA{color.RGBA(red), color.RGBA(blue)}) || len(s.drawn()) != 2 {
		t.Errorf("the views show %v, from %d sprites", got, len(s.drawn()))
	}
}

func sparks(decorative bool) particle.Emitter {
	return particle.Emitter{
		Rate: 2.5, Burst: 10, Duration: 6, Despawn: true, Decorative: decorative, Spread: geom.Turn,
		Speed: particle.Between(0.5, 1), Life: particle.Between(2, 30), Spin: particle.Between(-1, 1),
		Traits: particle.Traits{Gravity: geom.V(0, 0.01), Color: particle.Colors(red, green, blue, red), Size: particle.Sizes(3, 1)},
	}
}

// blasts spawns sparks wherever the first player points, if anywhere.
func blasts(decorative bool) func(*engine.Engine) {
	return func(e *engine.Engine) {
		if at := e.Input().Pointer; at != (geom.Vec{}) {
			e.World.Spawn(geom.AtPoint(at), sparks(decorative))
		}
	}
}

func pointing(x float32) *engine.Inputs {
	in := &engine.Inputs{Players: 1}
	in.Of[0].Pointer = geom.V(x, x)
	return in
}

func TestARollbackLeavesTheParticlesOfTheTrueInputs(t *testing.T) {
	// One blast is right all along, one never happened, one was missed, and one was in another place.
	guessed := map[uint64]float32{2: 20, 8: 40, 14: 50}
	actual := map[uint64]float32{2: 20, 10: 60, 14: 70}
	for _, decorative := range []bool{false, true} {
		calm, rolled := newStage(t, blasts(decorative)), newStage(t, blasts(decorative))
		rollback := rolled.StartRollback(20)
		for tick := uint64(1); tick <= 16; tick++ {
			calm.StepAll(pointing(actual[tick]))
			rollback.Step(pointing(guessed[tick]))
		}
		for tick := uint64(1); tick <= 16; tick++ {
			rollback.Revise(tick, pointing(actual[tick]))
		}
		rollback.Settle(12)
		for range 3 {
			if got, want := rolled.drawn(), calm.drawn(); len(want) < 30 || !slices.Equal(got, want) {
				t.Fatalf("decorative %v: drew %d particles, want the same %d", decorative, len(got), len(want))
			}
			calm.StepAll(pointing(0))
			rollback.Step(pointing(0))
		}
	}
}

func TestDecorativeParticlesAreOutsideTheWorld(t *testing.T) {
	plain, tested := newStage(t, blasts(true)), newStage(t, blasts(true))
	tested.SyncTest = true
	var start ecs.Snapshot
	plain.World.Snapshot(&start)
	for tick := range 12 {
		plain.StepAll(pointing(float32(tick % 3 * 20)))
		tested.StepAll(pointing(float32(tick % 3 * 20)))
	}
	if tested.Err() != nil || !slices.Equal(tested.drawn(), plain.drawn()) || plain.particles.Count() < 100 {
		t.Errorf("the sync test gave %v, and %d particles for %d", tested.Err(), tested.particles.Count(), plain.particles.Count())
	}
	if ecs.Resource[particle.Clouds](plain.World) != nil || plain.Random().State != 1 {
		t.Error("they are in the world, or drew on its random numbers")
	}
	plain.World.Restore(&start)
	shown := len(plain.drawn())
	plain.run(1)
	if shown != 0 || plain.particles.Count() != 0 {
		t.Errorf("after a rewind %d are drawn, and then %d alive", shown, plain.particles.Count())
	}
}

func TestExactParticlesGoOnAfterASave(t *testing.T) {
	first, second := newStage(t, blasts(false)), newStage(t, blasts(false))
	first.SyncTest = true
	for tick := range 40 {
		first.StepAll(pointing(float32(tick % 7 / 6 * 50)))
	}
	var saved, level bytes.Buffer
	if err := first.registry.WriteGame(first.World, &saved, objectio.JSON); err != nil {
		t.Fatal(err)
	}
	loaded := must(second.registry.ParseGame(second.World, "save.json", saved.Bytes()))
	for range 5 {
		first.StepAll(pointing(30))
		second.StepAll(pointing(30))
	}
	if !loaded.Exact || first.Err() != nil || first.World.Checksum() != second.World.Checksum() || !slices.Equal(first.drawn(), second.drawn()) {
		t.Errorf("loaded %+v; the sync test gave %v", loaded, first.Err())
	}
	if err := first.registry.Write(first.World, &level, objectio.JSON); err != nil || strings.Contains(level.String(), "Specks") {
		t.Errorf("a scene holds live particles, or failed: %v", err)
	}
}

func TestEmittersGiveTheSameBitsOnEveryProcessor(t *testing.T) {
	s := newStage(t, func(e *engine.Engine) {
		for _, row := range ecs.NewQuery1[geom.Transform](e.World).All() {
			row.Get().Position.X += 1.3
			row.Get().Rotation += 0.1
		}
	})
	for _, shape := range []particle.Shape{particle.Box, particle.Disc, particle.Ring} {
		em := sparks(false)
		em.Shape = shape
		em.Area = geom.V(7.7, 3.1)
		em.Outward = true
		em.Inherit = 0.3
		em.Drag = 0.03
		s.World.Spawn(geom.At(1, 2).Scaled(1.7), em)
	}
	s.run(12)
	alone := ecs.NewWorld()
	ecs.SetResource(alone, *ecs.Resource[particle.Clouds](s.World))
	if got := alone.Checksum(); got != 0x5bc45fadf1cb04f6 {
		t.Errorf("the checksum of %d particles is %#x", s.particles.Count(), got)
	}
}

func TestAnEditedPrefabChangesItsLiveParticles(t *testing.T) {
	s := newStage(t, nil)
	const text = `{"Transform": {"Position": [50, 50]}, "Emitter": {"Burst": 1, "Life": 30, "Shape": "ring", "Size": 9, "Color": "#f00"}}`
	s.files["blot.prefab.json"] = &fstest.MapFile{Data: []byte(text)}
	manager := s.Runtime.Assets()
	spawner := scene.NewSpawner(s.World, manager)
	spawner.Place(must(assets.Load[scene.Prefab](manager, "blot.prefab.json")))
	s.run(3)
	before := s.pixel(53, 53)
	s.files["blot.prefab.json"].Data = []byte(strings.Replace(text, "#f00", "#00f", 1))
	manager.Touch("blot.prefab.json")
	manager.ApplyReloads()
	spawner.Refresh()
	s.run(1)
	if after := s.pixel(53, 53); before != color.RGBA(red) || after != color.RGBA(blue) || s.particles.Count() != 1 {
		t.Errorf("it went from %v to %v, and there are %d", before, after, s.particles.Count())
	}
}

// battle returns a stage on which a blast starts in every tick, beside so many fires of a hundred particles.
func battle(t testing.TB, fires int, decorative bool) *stage {
	var emitters *ecs.Map2[geom.Transform, particle.Emitter]
	s := newStage(t, func(*engine.Engine) { emitters.Spawn(geom.At(50, 50), sparks(decorative)) })
	emitters = ecs.NewMap2[geom.Transform, particle.Emitter](s.World)
	sprite.Install(s.Engine)
	s.spy.blind = true
	s.Background = runtime.Color{}
	fire := sparks(decorative)
	fire.Duration = 0
	fire.Rate = 2
	fire.Life = particle.Between(21, 79)
	for i := range fires {
		at := image.Pt(i%100, i/100)
		emitters.Spawn(geom.At(float32(at.X), float32(at.Y)), fire)
	}
	s.run(300)
	return s
}

func TestASteadyBattleAllocatesNothing(t *testing.T) {
	for _, decorative := range []bool{false, true} {
		s := battle(t, 5, decorative)
		if n := testing.AllocsPerRun(100, func() {
			s.run(1)
			s.Draw()
		}); n != 0 {
			t.Errorf("decorative %v: %v allocations", decorative, n)
		}
	}
}

// BenchmarkEmitters keeps a hundred particles alive for each emitter. Its frames stop short of the runtime.
func BenchmarkEmitters(b *testing.B) {
	for _, fires := range []int{100, 1000} {
		s := battle(b, fires, false)
		b.Run(fmt.Sprint("tick/", fires), func(b *testing.B) {
			for b.Loop() {
				s.run(1)
			}
			b.ReportMetric(float64(s.particles.Count()), "particles")
		})
		b.Run(fmt.Sprint("prepare-sprites/", fires), func(b *testing.B) {
			for b.Loop() {
				s.Draw()
			}
		})
	}
}
