package physics_test

import (
	"encoding/binary"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// workshop has some of everything, in bays between walls of terrain. Its numbers
// are whole, or come from geom, so that it starts the same on every processor.
func workshop(bodies int) layout {
	return func(r rig) (last ecs.Entity) {
		bays := bodies / 20
		r.Terrain = cells(func(x, y int) bool { return y >= x/5%2 || x%20 == 0 && y > -20 || x < 0 || x >= 20*bays })
		ecs.SetResource(r.World, engine.Clock{})
		ecs.SetResource(r.World, engine.Random{State: 1})
		for bay := range bays {
			left := float32(320*bay + 40)
			for i := range 17 {
				before := last
				b := physics.Dynamic(mixedShapes[(bay+i)%len(mixedShapes)])
				b.Bounce, b.Bullet = float32(i%4)/8, i == 3
				last = r.add(left+float32(i%9*26), float32(-30-i/9*30), b)
				joints := []physics.Joint{
					physics.Pin(before, last, geom.V(-13, 0)), physics.Slider(before, last, geom.V(1, 0)), physics.Weld(before, last),
					physics.Distance(before, last, geom.Vec{}, geom.V(2, 1)), physics.Rope(before, last, geom.Vec{}, geom.Vec{}, 40),
					physics.Wheel(before, last, geom.V(0, 1)), physics.Drag(last, geom.V(1, 1), geom.V(left+100, -90)),
				}
				if j := joints[(bay+i)%len(joints)]; i > 0 && i < 6 {
					j.BreakForce = float32(i%2) * 2000
					if bay%3 == 0 {
						j.Motor, j.Limit = physics.Motor{Speed: 0.03, MaxForce: 300}, physics.Limit{Min: -1, Max: 2}
					}
					r.Spawn(j)
				}
			}
			paddle := physics.Kinematic(collide.Box(40, 4))
			paddle.Spin, paddle.OneWay = float32(bay%4/3)/32, bay%4 == 1
			sensor := physics.Static(collide.Circle(20))
			sensor.Sensor = true
			r.add(left+60, -12, paddle)
			r.Spawn(geom.At(left+150, -20), sensor, physics.Compound{Fixtures: []physics.Fixture{physics.NewFixture(collide.Chain(geom.V(0, 0), geom.V(20, 5), geom.V(40, -5)))}})
			walker := physics.Kinematic(collide.Capsule(geom.V(0, -4), geom.V(0, 4), 4))
			walker.Velocity.X = 1
			r.Spawn(geom.At(left+250, -100), walker, physics.SideView())
		}
		return last
	}
}

// play runs the workshop until a tick, spawning, despawning, throwing and blasting on the way.
func play(r rig, until uint64) {
	clock, random := ecs.Resource[engine.Clock](r.World), ecs.Resource[engine.Random](r.World)
	bodies := ecs.NewQuery1[physics.Body](r.World, ecs.Without[physics.Mover]())
	for clock.Ticks < until {
		clock.Ticks++
		e := bodies.At(random.IntN(bodies.Count()))
		place := r.at(e).Position
		switch turn := clock.Ticks % 40; {
		case r.body(e).Kind != physics.DynamicBody:
		case turn == 0:
			r.Despawn(e)
		case turn == 10:
			shot := physics.Dynamic(mixedShapes[random.IntN(len(mixedShapes))])
			shot.Velocity = geom.Polar(40, float32(random.IntN(7)))
			r.add(place.X, -200, shot)
		case turn == 20:
			r.Explode(physics.Explosion{At: place.Add(geom.V(3, 9)), Radius: 60, Impulse: 400})
		case turn == 30:
			r.at(e).Position.Y -= 50
		}
		r.Tick()
	}
}

// bodiesDigest hashes the bits of every body, and no more: it does not change when the world's checksum does.
func bodiesDigest(r rig) uint64 {
	digest := fnv.New64a()
	for _, row := range ecs.NewQuery2[geom.Transform, physics.Body](r.World).All() {
		at, b := row.Get()
		data, _ := binary.Append(nil, binary.LittleEndian, []float32{at.Position.X, at.Position.Y, at.Rotation, b.Velocity.X, b.Velocity.Y, b.Spin})
		digest.Write(data)
	}
	return digest.Sum64()
}

// workshopDigest is what every processor must get after 2,000 ticks. It changes with the solver.
const workshopDigest uint64 = 0x61a28e92e88569e3

func TestSameBitsOnEveryProcessor(t *testing.T) {
	r := newRig(t)
	workshop(500)(r)
	play(r, 2000)
	t.Logf("the world's checksum is %#x", r.Checksum())
	if got := bodiesDigest(r); got != workshopDigest {
		t.Errorf("the bodies' digest is %#x, want %#x", got, workshopDigest)
	}
	asleep := 0
	for _, row := range ecs.NewQuery1[physics.Body](r.World).All() {
		if row.Get().Asleep {
			asleep++
		}
	}
	if asleep < 20 || asleep > 400 {
		t.Errorf("%d bodies are asleep, so the scene does not test both states", asleep)
	}
}

func TestRewindingAtAnyTickGoesOnTheSame(t *testing.T) {
	const ticks = 400
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	workshop(100)(r)
	snapshots, sums := make([]ecs.Snapshot, ticks), make([]uint64, ticks+9)
	for tick := range sums {
		play(r, uint64(tick))
		sums[tick] = r.Checksum()
		if tick < ticks {
			r.Snapshot(&snapshots[tick])
		}
	}
	for _, tick := range random.Perm(ticks) {
		r.Restore(&snapshots[tick])
		// A query, as a Draw system might make, must change nothing.
		r.Cast(physics.Probe{From: geom.V(0, -20), To: geom.V(float32(4*tick), -20)})
		later := tick + 1 + tick%8
		play(r, uint64(later))
		if r.Checksum() != sums[later] {
			t.Fatalf("after a rewind to tick %d, tick %d differs", tick, later)
		}
		// Leave the system in a future that the next rewind undoes.
		r.Explode(physics.Explosion{At: geom.V(float32(4*tick), 0), Radius: 200, Impulse: 900})
		r.run(2)
	}
}

func TestASavedGameGoesOnTheSameInAnotherProcess(t *testing.T) {
	const saveAt, ticks = 1500, 2000
	r, registry := newRig(t), components.NewRegistry(nil)
	workshop(500)(r)
	if file := os.Getenv("SORTIE_PHYSICS_SAVE"); file != "" {
		loaded, err := registry.LoadGame(r.World, vfs.Disk{}, file)
		if err != nil || !loaded.Exact {
			t.Fatalf("loaded %+v: %v", loaded, err)
		}
		play(r, ticks)
		if got := bodiesDigest(r); got != workshopDigest {
			t.Errorf("the bodies' digest is %#x, want %#x", got, workshopDigest)
		}
		return
	}
	play(r, saveAt)
	file := filepath.Join(t.TempDir(), "workshop.save.json")
	if err := registry.SaveGame(r.World, vfs.Disk{}, file); err != nil {
		t.Fatal(err)
	}
	other := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	other.Env = append(os.Environ(), "SORTIE_PHYSICS_SAVE="+file)
	if output, err := other.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
}

// The fixture is a cart of a polygon and two wheels that rolls over a chain, beside a sleeping crate and a mover. It must always open whole.
func TestTheFirstVersionOfSavedPhysicsOpens(t *testing.T) {
	r := newRig(t)
	loaded, err := components.NewRegistry(nil).LoadGame(r.World, os.DirFS("testdata"), "cart.save.json")
	if err != nil || len(loaded.Warnings) > 0 {
		t.Fatal(err, loaded.Warnings)
	}
	cart, _, _ := ecs.NewQuery2[physics.Body, physics.Compound](r.World).First()
	from := r.at(cart).Position
	if began := r.collect(50, physics.Began); len(began) > 0 {
		t.Errorf("contacts were lost, and began again: %+v", began)
	}
	r.isAt(cart, from.X+60, from.Y, 0.5)
}
