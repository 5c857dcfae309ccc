package physics_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

func TestForcesDampingAndGravityScale(t *testing.T) {
	r := newRig(t)
	floating, damped, struck, upright := r.box(0, 0, 10), r.box(100, 0, 10), r.box(200, 0, 10), r.box(300, 0, 10)
	r.body(floating).GravityScale = 0
	r.body(damped).Damping, r.body(damped).SpinDamping, r.body(damped).Spin = 0.1, 0.2, 0.5
	r.body(upright).FixedRotation = true
	r.ApplyForce(floating, geom.V(0, -100), geom.V(1, 0))
	r.ApplyImpulse(struck, geom.V(50, 0), geom.V(200, -5))
	r.ApplyImpulse(upright, geom.V(50, 0), geom.V(300, -5))
	r.run(100)
	r.near("the speed from a force for one tick", r.body(floating).Velocity.Y, -1, 1e-4)
	r.near("the spin from its torque", r.body(floating).Spin, -0.06, 1e-4)
	r.near("the terminal speed", r.body(damped).Velocity.Y, 2.5, 0.01)
	r.near("the damped spin", r.body(damped).Spin, 0, 1e-4)
	r.near("the speed from a blow", r.body(struck).Velocity.X, 0.5, 1e-4)
	r.near("the spin from it", r.body(struck).Spin, 0.15, 1e-4)
	r.near("the fixed rotation", r.at(upright).Rotation, 0, 0)
}

func TestACompoundTurnsAboutItsCentreOfMass(t *testing.T) {
	r := newRig(t)
	r.Settings.Gravity = geom.Vec{}
	head := physics.NewFixture(collide.Box(10, 10))
	head.Offset, head.Density = geom.V(40, 0), 3
	hammer := r.Spawn(geom.At(0, 0), physics.Dynamic(collide.Box(10, 10)), physics.Compound{Fixtures: []physics.Fixture{head}})
	r.body(hammer).Spin = geom.Turn / 40
	r.run(20)
	r.near("the mass", r.Mass(hammer), 400, 0.01)
	r.isAt(hammer, 60, 0, 0.01)
	ecs.Get[physics.Compound](r.World, hammer).Fixtures[0].Offset.X = 20
	r.run(20)
	r.isAt(hammer, 30, 0, 0.01)
}

func TestAConveyorCarriesAndLayersFilter(t *testing.T) {
	r := newRig(t)
	belt := r.floor(2000)
	carried, ghost := r.box(0, -8, 16), r.box(-100, -8, 16)
	r.body(ghost).Layer, r.body(belt).Ignores = 2, 2
	r.run(60)
	r.body(belt).Conveyor = 1.5
	if ended := r.collect(60, physics.Ended); len(ended) > 0 {
		t.Errorf("starting the belt ended %+v", ended)
	}
	r.near("the speed on the belt", r.body(carried).Velocity.X, 1.5, 0.01)
	r.near("the height of the ghost", r.at(ghost).Position.Y, -8+gravity*120*120/2, 0.1)
}

func TestAnExplosionFallsOffAndSparesLayers(t *testing.T) {
	r := newRig(t)
	r.Settings.Gravity = geom.Vec{}
	near, far, out, spared := r.box(30, 0, 10), r.box(0, -80, 10), r.box(-110, 0, 10), r.box(0, 30, 10)
	r.body(spared).Layer = 2
	r.run(40)
	r.Explode(physics.Explosion{Radius: 100, Impulse: 400, Ignores: 2})
	r.run(10)
	r.isAt(near, 60, 0, 0.01)
	r.isAt(far, 0, -90, 0.01)
	r.isAt(out, -110, 0, 0)
	r.isAt(spared, 0, 30, 0)
}

func TestIslandsSleepAndWakeAsOne(t *testing.T) {
	changes := map[string]func(r rig, floor, bottom, top ecs.Entity){
		"a despawn":      func(r rig, _, bottom, _ ecs.Entity) { r.Despawn(bottom) },
		"a removed body": func(r rig, _, bottom, _ ecs.Entity) { ecs.Remove[physics.Body](r.World, bottom) },
		"a teleport":     func(r rig, _, bottom, _ ecs.Entity) { r.at(bottom).Position.X = 90 },
		"a turn":         func(r rig, _, bottom, _ ecs.Entity) { r.at(bottom).Rotation = 0.3 },
		"a new shape":    func(r rig, _, bottom, _ ecs.Entity) { r.body(bottom).Shape = collide.Box(16, 4) },
		"a velocity":     func(r rig, _, bottom, _ ecs.Entity) { r.body(bottom).Velocity.X = 2 },
		"a falling ball": func(r rig, _, _, _ ecs.Entity) {
			r.body(r.add(0, -44, physics.Dynamic(collide.Circle(4)))).Velocity.Y = 3
		},
		"a joint": func(r rig, _, _, top ecs.Entity) { r.Spawn(physics.Drag(top, geom.Vec{}, geom.V(0, -90))) },
		"a paddle": func(r rig, _, _, _ ecs.Entity) {
			r.body(r.add(-12, -8, physics.Kinematic(collide.Box(4, 4)))).Velocity.X = 1
		},
		"a lowered floor": func(r rig, floor, _, _ ecs.Entity) { r.at(floor).Position.Y += 100 },
	}
	for name, change := range changes {
		r := newRig(t)
		floor, bottom, top := r.floor(400), r.box(0, -8, 16), r.box(0, -24, 16)
		r.add(1000, 16, physics.Static(collide.Box(99, 32)))
		apart := r.box(1000, -8, 16)
		r.run(60)
		if !r.body(top).Asleep || !r.body(apart).Asleep {
			t.Fatal("they are awake")
		}
		change(r, floor, bottom, top)
		r.run(5)
		if r.body(top).Asleep || !r.body(apart).Asleep {
			t.Errorf("after %s, the top box is asleep: %t, and the one apart: %t", name, r.body(top).Asleep, r.body(apart).Asleep)
		}
	}
}

func TestChangedGravityOrTerrainWakes(t *testing.T) {
	r, depth := newRig(t), 0
	r.Terrain = cells(func(_, y int) bool { return y >= depth })
	box := r.box(8, -8, 14)
	r.run(60)
	depth = 1
	r.run(60)
	r.isAt(box, 8, 9, 0.1)
	r.Settings.Gravity.Y = -1
	r.run(10)
	r.isAt(box, 8, -41, 1)
}

func TestABuriedBodyComesUp(t *testing.T) {
	r := newRig(t)
	r.Terrain = cells(func(_, y int) bool { return y >= 0 })
	box := r.box(8, 5, 16)
	r.run(120)
	r.isAt(box, 8, -8, 0.5)
}

func TestAOneWayPlatformIsPassedFromBelow(t *testing.T) {
	for _, speed := range []float32{6, 12} {
		r := newRig(t)
		r.body(r.add(0, 2, physics.Static(collide.Box(100, 4)))).OneWay = true
		box := r.box(0, 30, 16)
		r.body(box).Velocity.Y = -speed
		r.run(150)
		r.isAt(box, 0, -8, 0.1)
	}
}

func TestEventsBeginHitAndEnd(t *testing.T) {
	r := newRig(t)
	floor, box := r.floor(400), r.box(0, -58, 16)
	gate := physics.Static(collide.Box(100, 1))
	gate.Sensor = true
	sensor := r.add(0, -30, gate)
	var got []physics.Event
	for tick := range 100 {
		if tick == 99 {
			if touching := r.Touching(nil, floor); !slices.Equal(touching, []ecs.Entity{box}) {
				t.Errorf("the floor touches %v", touching)
			}
			r.Despawn(box)
		}
		r.Tick()
		got = append(got, r.Events()...)
	}
	want := []physics.Event{
		{Kind: physics.Began, A: sensor, Sensor: true}, {Kind: physics.Ended, A: sensor, Sensor: true},
		{Kind: physics.Began, A: floor}, {Kind: physics.Hit, A: floor}, {Kind: physics.Ended, A: floor},
	}
	if !slices.EqualFunc(got, want, func(g, w physics.Event) bool {
		other, ok := g.Other(box)
		return g.Kind == w.Kind && g.A == w.A && g.Sensor == w.Sensor && ok && other == w.A
	}) {
		t.Fatalf("got %+v", got)
	}
	if hit := got[3]; hit.Point.Len() > 5 || hit.Normal != geom.V(0, -1) || geom.Abs(hit.Speed-5) > 0.3 || geom.Abs(hit.Impulse/256-5) > 0.6 {
		t.Errorf("the hit is %+v, want one of speed 5 at the origin", hit)
	}
}

func TestASensorSeesWhatPassesThroughInOneTick(t *testing.T) {
	r := newRig(t)
	r.body(r.add(130, 0, physics.Static(collide.Box(1, 100)))).Sensor = true
	r.body(r.add(0, 0, physics.Dynamic(collide.Circle(2)))).Velocity.X = 300
	r.Tick()
	if events := r.Events(); len(events) != 2 || events[0].Kind != physics.Began || events[1].Kind != physics.Ended {
		t.Errorf("got %+v", events)
	}
}

func TestAFlawedBodyIsReportedOnceAndHarmsNoOther(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*geom.Transform, *physics.Body){
		"position": func(at *geom.Transform, _ *physics.Body) { at.Position.X = nan },
		"velocity": func(_ *geom.Transform, b *physics.Body) { b.Force.Y = float32(math.Inf(1)) },
		"no mass":  func(_ *geom.Transform, b *physics.Body) { b.Density = 0 },
		"friction": func(_ *geom.Transform, b *physics.Body) { b.Friction = nan },
		"no shape": func(_ *geom.Transform, b *physics.Body) { b.Shape = collide.Shape{} },
		"no area": func(_ *geom.Transform, b *physics.Body) {
			b.Shape = collide.Polygon(geom.V(0, 0), geom.V(4, 4), geom.V(8, 8))
		},
		"size or radius":   func(_ *geom.Transform, b *physics.Body) { b.Shape.Size.X = -1 },
		"gravity scale is": func(_ *geom.Transform, b *physics.Body) { b.GravityScale = nan },
	} {
		r := newRig(t)
		var warnings []string
		r.Warn = func(err error) { warnings = append(warnings, err.Error()) }
		r.floor(400)
		below, bad, above := r.box(0, -8, 16), r.box(0, -24, 16), r.box(0, -40, 16)
		r.run(5)
		spoil(r.at(bad), r.body(bad))
		r.run(60)
		if len(warnings) != 1 || !strings.Contains(warnings[0], want) || !strings.Contains(warnings[0], bad.String()) {
			t.Errorf("%s: warnings %q", want, warnings)
		}
		r.isAt(below, 0, -8, 0.2)
		r.isAt(above, 0, -24, 0.2)
		ecs.Add(r.World, bad, physics.Dynamic(collide.Box(16, 16)))
		*r.at(bad) = geom.At(50, -20)
		r.run(60)
		r.isAt(bad, 50, -8, 0.2)
	}
}

// Extreme values may move things wildly, but nothing becomes NaN, and a body that is not involved stays at rest.
func TestExtremeValuesHarmNoOtherBody(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newRig(t)
		r.Warn = func(error) {}
		number := rapid.SampledFrom([]float32{0, 1e-30, 1e-4, 0.5, 3, 40, -40, 9e6, 1e17, 3e38})
		draw := func() float32 { return number.Draw(t, "number") }
		r.floor(4000)
		last := world
		for range 4 {
			b := physics.Dynamic(collide.Shape{Size: geom.V(geom.Abs(draw()), 3), Radius: 1})
			b.Density, b.Bounce, b.Velocity.X, b.Force.Y, b.Torque = geom.Abs(draw()), geom.Abs(draw()), draw(), draw(), draw()
			b.Layer = 2
			e := r.add(0, -2, b)
			j := physics.Joint{Kind: physics.JointKind(rapid.IntRange(0, 6).Draw(t, "kind")), A: last, B: e, Axis: geom.V(1, draw())}
			j.AnchorB.X, j.Motor = draw(), physics.Motor{Speed: draw(), MaxForce: geom.Abs(draw())}
			j.Spring.Period = geom.Abs(draw())
			r.Spawn(j)
			last = e
		}
		bystander := r.box(0, -8, 16)
		r.body(bystander).Ignores = 2
		r.run(20)
		r.isAt(bystander, 0, -8, 0.1)
		for e, row := range ecs.NewQuery1[geom.Transform](r.World).All() {
			if at := row.Get(); math.IsNaN(float64(at.Position.X + at.Position.Y + at.Rotation)) {
				t.Fatalf("entity %v is at %+v", e, *at)
			}
		}
	})
}

func TestBadSettingsAreRefused(t *testing.T) {
	r, warnings := newRig(t), 0
	r.Warn = func(error) { warnings++ }
	box := r.box(0, 0, 16)
	*r.Settings = physics.Settings{Gravity: geom.V(0, 1)}
	r.run(4)
	r.isAt(box, 0, 2, 0.01)
	if warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
}

func TestACloneAndAResetWorldGetBodiesOfTheirOwn(t *testing.T) {
	r := newRig(t)
	r.floor(400)
	box := r.box(0, -8, 16)
	r.run(60)
	twin := r.Clone(box)
	r.at(twin).Position.Y = -50
	r.run(60)
	r.isAt(twin, 0, -24, 0.2)
	r.Reset()
	box = r.box(0, -8, 16)
	r.run(20)
	r.isAt(box, 0, 42, 0.01)
}

func TestQueriesFindBodiesAndTerrain(t *testing.T) {
	r := newRig(t)
	r.Settings.Gravity = geom.Vec{}
	r.Terrain = cells(func(x, _ int) bool { return x >= 20 })
	shooter, fork := r.box(0, 0, 10), r.add(200, 0, physics.Static(collide.Polygon(geom.V(-9, -9), geom.V(-9, 9), geom.V(0, -5), geom.V(9, 9), geom.V(9, -9))))
	disc := r.add(100, 0, physics.Dynamic(collide.Circle(10)))
	r.body(disc).Layer = 2
	r.Tick()
	ray := physics.Probe{To: geom.V(400, 0), Except: shooter}
	found := r.CastAll(nil, ray)
	want := []physics.Found{{Entity: disc, Point: geom.V(90, 0)}, {Entity: fork, Point: geom.V(191, 0)}, {Point: geom.V(320, 0)}}
	if !slices.EqualFunc(found, want, func(g, w physics.Found) bool {
		return g.Entity == w.Entity && g.Point.Sub(w.Point).Len() < 0.01 && g.Normal.X < -0.99
	}) {
		t.Errorf("the ray met %+v", found)
	}
	ray.Ignores = 2
	if first, ok := r.Cast(ray); !ok || first.Entity != fork {
		t.Errorf("past the disc it met %+v", first)
	}
	for at, want := range map[geom.Vec]int{{X: 200, Y: 5}: 0, {X: 200, Y: -7}: 1, {X: 500}: 1, {X: 108, Y: 8}: 0, {X: 105}: 1} {
		if found := r.Overlapping(nil, physics.Probe{From: at}); len(found) != want {
			t.Errorf("at %v: %+v", at, found)
		}
	}
}

const cart = `{
	"Transform": {},
	"Body": {"Shape": {"Outline": "polygon -20,-4 20,-4 16,4 -16,4"}},
	"id": "chassis",
	"children": [
		{"Transform": {}, "Local": {"Position": [-14, 8]}, "Body": {"Shape": {"Radius": 6}, "Friction": 1},
		 "Joint": {"Kind": "wheel", "A": "chassis", "Axis": [0, 1], "Motor": {"Speed": 0.2, "MaxForce": 500}}},
		{"Transform": {}, "Local": {"Position": [14, 8]}, "Body": {"Shape": {"Radius": 6}},
		 "Joint": {"Kind": "wheel", "A": "chassis", "Axis": [0, 1]}}
	]
}`

func TestACartFromAPrefabDrivesAndOutlivesASceneFile(t *testing.T) {
	manager := assets.NewManager(fstest.MapFS{"cart.prefab.json": {Data: []byte(cart)}})
	defer manager.Close()
	registry, r := components.NewRegistry(manager), newRig(t)
	prefab, err := assets.Load[scene.Prefab](manager, "cart.prefab.json")
	if err != nil {
		t.Fatal(err)
	}
	r.floor(2000)
	chassis := scene.NewSpawner(r.World, manager).Spawn(prefab)
	r.at(chassis).Position = geom.V(100, -20)
	r.run(120)
	r.near("the speed", r.body(chassis).Velocity.X, 1.2, 0.02)

	var file strings.Builder
	if err := registry.Write(r.World, &file, objectio.JSON); err != nil {
		t.Fatal(err)
	}
	again := newRig(t)
	if loaded, err := registry.Parse(again.World, "cart.scene.json", []byte(file.String())); err != nil || len(loaded.Warnings) > 0 {
		t.Fatal(err, loaded.Warnings)
	}
	r.run(60)
	again.run(60)
	again.isAt(ecs.NewQuery(again.World, ecs.With[physics.Body](), ecs.Without[ecs.ChildOf]()).At(1), r.at(chassis).Position.X, r.at(chassis).Position.Y, 0.5)
}

func TestADamagedSaveIsReportedAndPlayedOn(t *testing.T) {
	registry, r := components.NewRegistry(nil), newRig(t)
	r.floor(400)
	r.box(0, -8, 16)
	r.run(5)
	var file strings.Builder
	if err := registry.WriteGame(r.World, &file, objectio.JSON); err != nil {
		t.Fatal(err)
	}
	again, warnings := newRig(t), 0
	again.Warn = func(error) { warnings++ }
	if _, err := registry.ParseGame(again.World, "a.save.json", []byte(strings.Replace(file.String(), `"bodyB": 2`, `"bodyB": 99`, 1))); err != nil {
		t.Fatal(err)
	}
	again.run(60)
	again.isAt(ecs.NewQuery(again.World, ecs.With[physics.Body]()).At(1), 0, -8, 0.1)
	if warnings != 1 {
		t.Errorf("%d warnings", warnings)
	}
}

func TestAQueryFindsAFastBodyWhereItEnded(t *testing.T) {
	r := newRig(t)
	shot := r.box(0, 0, 4)
	r.body(shot).Velocity.X = 100
	r.Tick()
	if found := r.Overlapping(nil, physics.Probe{From: geom.V(100, 0)}); len(found) != 1 || found[0].Entity != shot {
		t.Errorf("found %+v", found)
	}
}
