package physics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// hero is a mover that is 10 wide and 16 high.
type hero struct {
	rig
	e ecs.Entity
}

func withEachShape(t *testing.T, test func(h hero)) {
	for name, shape := range map[string]collide.Shape{"box": collide.Box(10, 16), "capsule": collide.Capsule(geom.V(0, -3), geom.V(0, 3), 5)} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			test(hero{r, r.Spawn(geom.At(0, -8), physics.Kinematic(shape), physics.SideView())})
		})
	}
}

func (h hero) mover() *physics.Mover { return ecs.Get[physics.Mover](h.World, h.e) }

// walk returns for how many of the ticks it was off the floor.
func (h hero) walk(speed float32, ticks int) (airborne int) {
	for range ticks {
		h.body(h.e).Velocity.X = speed
		h.Tick()
		if !h.mover().OnFloor {
			airborne++
		}
	}
	return airborne
}

func (h hero) flags() string {
	return fmt.Sprint(h.mover().OnFloor, h.mover().OnWall, h.mover().OnCeiling)
}

func TestAMoverMeetsFloorWallAndCeiling(t *testing.T) {
	withEachShape(t, func(h hero) {
		h.Terrain = cells(func(x, y int) bool { return y >= 0 || y < -3 || x >= 4 })
		h.walk(2, 60)
		h.isAt(h.e, 59, -8, 0.05)
		if h.flags() != "true true false" || h.body(h.e).Velocity != (geom.Vec{}) || h.mover().WallNormal != geom.V(-1, 0) {
			h.t.Errorf("at the wall: %+v, velocity %v", h.mover(), h.body(h.e).Velocity)
		}
		h.body(h.e).Velocity.Y = -9
		h.walk(2, 4)
		h.isAt(h.e, 59, -40, 0.05)
		if h.flags() != "false true true" || h.body(h.e).Velocity.Y != 0 {
			h.t.Errorf("at the ceiling: %+v, velocity %v", h.mover(), h.body(h.e).Velocity)
		}
		h.mover().MaxFall = 1
		h.walk(2, 10)
		h.near("the speed of falling along the wall", h.body(h.e).Velocity.Y, 1, 1e-4)
	})
}

func TestAMoverKeepsToHillsAndStandsStillOnThem(t *testing.T) {
	hill := []geom.Vec{{X: -99}, {X: 20}, {X: 60, Y: -40}, {X: 80, Y: -40}, {X: 120, Y: -20}, {X: 130, Y: -30}, {X: 160}, {X: 300}, {X: 320, Y: -60}}
	for _, ground := range []collide.Shape{collide.Chain(hill...), collide.Polygon(append(hill, geom.V(320, 50), geom.V(-99, 50))...)} {
		withEachShape(t, func(h hero) {
			h.add(0, 0, physics.Static(ground))
			airborne := h.walk(2, 20)
			on := h.at(h.e).Position
			h.walk(0, 30)
			h.isAt(h.e, on.X, on.Y, 0.01)
			airborne += h.walk(4, 50)
			h.isAt(h.e, 240, -8, 0.1)
			airborne += h.walk(3, 60) // into the slope that is too steep
			h.isAt(h.e, 296, -8, 1.5)
			airborne += h.walk(-7, 45)
			if airborne > 0 || h.at(h.e).Position.X > 0 {
				h.t.Errorf("off the floor for %d ticks, and back at %v", airborne, h.at(h.e).Position)
			}
		})
	}
}

func TestAMoverSlipsOffASteepSlope(t *testing.T) {
	withEachShape(t, func(h hero) {
		h.add(0, 0, physics.Static(collide.Chain(geom.V(-200, 100), geom.V(-30, 100), geom.V(20, 0))))
		h.walk(1, 120)
		h.near("the height", h.at(h.e).Position.Y, 92, 0.1)
	})
}

func TestAMoverTakesStepsButNotLedges(t *testing.T) {
	for _, speed := range []float32{0.3, 2} {
		withEachShape(t, func(h hero) {
			h.floor(1000)
			for i, top := range []float32{4, 8, 4, 9} {
				h.add(float32(30+20*i), -top/2, physics.Static(collide.Box(20, top)))
			}
			if airborne := h.walk(speed, int(120/speed)); airborne > 0 {
				h.t.Errorf("at %v: off the floor for %d ticks", speed, airborne)
			}
			h.isAt(h.e, 75, -12, 0.1)
		})
	}
}

func TestAMoverFitsAGapOfItsOwnSize(t *testing.T) {
	withEachShape(t, func(h hero) {
		h.Terrain = cells(func(x, y int) bool { return y >= 0 || y < -1 && x >= 3 })
		h.at(h.e).Position.Y = -30.3
		h.walk(1.7, 100)
		h.isAt(h.e, 170, -8, 0.05)
	})
}

func TestAMoverJumpsThroughAOneWayPlatformAndDropsBack(t *testing.T) {
	withEachShape(t, func(h hero) {
		h.floor(400)
		platform := h.add(0, -28, physics.Static(collide.Box(60, 4)))
		h.body(platform).OneWay = true
		for _, c := range []struct{ jump, end float32 }{{3, -8}, {5, -38}} {
			h.body(h.e).Velocity.Y = -c.jump
			h.walk(0, 60)
			h.isAt(h.e, 0, c.end, 0.05)
		}
		if h.mover().Floor != platform {
			h.t.Errorf("it stands on %v", h.mover().Floor)
		}
		h.mover().Drop = true
		h.walk(0, 40)
		h.isAt(h.e, 0, -8, 0.05)
	})
}

func TestAMoverRidesPlatformsAndBelts(t *testing.T) {
	for _, velocity := range []geom.Vec{{X: 1.5}, {Y: -3}, {X: -1, Y: 6}} {
		for _, oneWay := range []bool{false, true} {
			withEachShape(t, func(h hero) {
				lift := h.add(0, 2, physics.Kinematic(collide.Box(80, 4)))
				h.walk(0, 1)
				h.body(lift).Velocity, h.body(lift).OneWay, h.body(lift).Conveyor = velocity, oneWay, -0.2
				if airborne := h.walk(0.5, 50); airborne > 0 {
					h.t.Errorf("%v: off the floor for %d ticks", velocity, airborne)
				}
				h.isAt(h.e, 50*velocity.X+15.2, 50*velocity.Y-8, 0.1)
				h.at(h.e).Position = geom.V(500, 0)
				h.walk(0, 1)
				h.isAt(h.e, 500, gravity, 0.01)
			})
		}
	}
}

func TestARisingPlatformPicksUpAMoverAndAPistonCannotPushItIntoAWall(t *testing.T) {
	withEachShape(t, func(h hero) {
		lift := h.add(0, 41, physics.Kinematic(collide.Box(80, 2)))
		h.body(lift).Velocity.Y, h.body(lift).OneWay = -3, true
		h.walk(0, 30)
		h.isAt(h.e, 0, -58, 0.1)
	})
	withEachShape(t, func(h hero) {
		h.Terrain = cells(func(x, y int) bool { return y >= 0 || x >= 2 })
		h.body(h.add(-30, -20, physics.Kinematic(collide.Box(40, 40)))).Velocity.X = 1
		h.walk(0, 36)
		h.isAt(h.e, 27, -8, 0.1)
		if !h.mover().OnWall {
			h.t.Errorf("crushed: %+v", h.mover())
		}
	})
}

func TestAMoverPushesWhatIsLightEnough(t *testing.T) {
	for density, moves := range map[float32]bool{1: true, 20: false} {
		withEachShape(t, func(h hero) {
			h.floor(1000)
			crate := h.box(30, -8, 16)
			h.body(crate).Density = density
			h.walk(0, 60)
			h.walk(1, 100)
			if x := h.at(crate).Position.X; x > 100 != moves || !moves && x > 31 || geom.Abs(h.at(crate).Rotation) > 0.01 || x-h.at(h.e).Position.X < 12.9 {
				h.t.Errorf("density %v: the crate is at %+v, and the mover at %v", density, *h.at(crate), h.at(h.e).Position)
			}
		})
	}
}

func TestAMoverWeighsOnASeesawAndTripsSensors(t *testing.T) {
	withEachShape(t, func(h hero) {
		pin := physics.Pin(world, world, geom.Vec{})
		pin.Limit = physics.Limit{Min: -0.2, Max: 0.2}
		seesaw := h.Spawn(geom.At(-30, 2), physics.Dynamic(collide.Box(100, 4)), pin)
		h.body(h.add(0, -2, physics.Static(collide.Circle(20)))).Sensor = true
		if began := h.collect(1, physics.Began); !slices.ContainsFunc(began, func(e physics.Event) bool { return e.Sensor && e.B == h.e }) {
			h.t.Errorf("began %+v", began)
		}
		if airborne := h.walk(0, 90); airborne > 0 {
			h.t.Errorf("off the floor for %d ticks", airborne)
		}
		h.near("the tilt", h.at(seesaw).Rotation, 0.2, 0.01)
	})
}

func TestATopDownMoverSlidesAlongWallsAndNeverEntersThem(t *testing.T) {
	withEachShape(t, func(h hero) {
		*h.mover() = physics.TopDown()
		h.Terrain = cells(func(x, y int) bool { return y >= 0 || x >= 10 || x < -10 || y < -10 || x%3 == 1 && y%3 == -2 })
		for range 20 {
			h.body(h.e).Velocity = geom.V(2, 2)
			h.Tick()
		}
		h.isAt(h.e, 40, -8, 0.05)
		if h.flags() != "false true false" {
			h.t.Errorf("%+v", h.mover())
		}
		h.add(-60, -60, physics.Static(collide.Polygon(geom.V(0, 0), geom.V(50, 9), geom.V(5, 14), geom.V(40, 50), geom.V(-20, 30))))
		random, slim := rand.New(rand.NewPCG(1, 1)), collide.Capsule(geom.V(0, -3), geom.V(0, 3), 4.8)
		for tick := range 5000 {
			if tick == 2500 {
				*h.mover() = physics.SideView()
			}
			h.body(h.e).Velocity = geom.Polar(random.Float32()*float32(1+tick%40), float32(tick/5))
			h.Tick()
			if found := h.Overlapping(nil, physics.Probe{Shape: slim, From: h.at(h.e).Position, Except: h.e}); len(found) > 0 {
				h.t.Fatalf("at tick %d it is at %v, inside %+v", tick, h.at(h.e).Position, found)
			}
		}
	})
}
