package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// stack piles up 20 boxes as a hand would: each a little to one side, and dropped from a little height.
func stack(r rig, side float32) (top ecs.Entity) {
	random := rand.New(rand.NewPCG(1, 2))
	r.floor(100 * side)
	for i := range 20 {
		top = r.box((random.Float32()-0.5)*side/10, -side*(0.5+1.01*float32(i)), side)
	}
	return top
}

func TestAStackStandsForTenMinutesAndSleeps(t *testing.T) {
	for _, side := range []float32{16, 32, 100, 1000} {
		r := newRig(t)
		top := stack(r, side)
		start := r.at(top).Position.X
		r.run(10 * 60 * 60)
		r.isAt(top, start, -19.5*side, side/5)
		if !r.body(top).Asleep {
			t.Errorf("boxes of %v are awake", side)
		}
	}
}

func TestAStackStandsWithoutSleeping(t *testing.T) {
	r := newRig(t)
	r.Settings.NoSleep = true
	top := stack(r, 16)
	start := r.at(top).Position.X
	r.run(60 * 60)
	r.isAt(top, start, -19.5*16, 3)
}

func TestSmallAndHugeBodiesComeToRest(t *testing.T) {
	for _, side := range []float32{4, 1000} {
		r := newRig(t)
		r.floor(100 * side)
		var top ecs.Entity
		for row := range 6 {
			for i := range 6 - row {
				top = r.box(side*(1.1*float32(i)+0.55*float32(row)), -side*(0.6+1.05*float32(row)), side)
			}
		}
		r.run(600)
		r.isAt(top, 2.75*side, -5.5*side, side/8)
		if !r.body(top).Asleep {
			t.Errorf("boxes of %v are awake", side)
		}
	}
}

func TestAHeavyBoxRestsOnALightOne(t *testing.T) {
	for _, heavy := range []struct{ side, density, drop float32 }{{16, 100, 0}, {16, 100, 1}, {16, 10, 20}, {160, 1, 0}} {
		r := newRig(t)
		r.floor(400)
		light, top := r.box(0, -8, 16), r.box(1, -16-heavy.side/2-heavy.drop, heavy.side)
		r.body(top).Density = heavy.density
		r.run(600)
		r.isAt(light, 0, -8, 1)
		r.isAt(top, 1, -16-heavy.side/2, 1)
		if !r.body(top).Asleep {
			t.Errorf("%+v is awake", heavy)
		}
	}
}

func TestAChainHoldsAWeight(t *testing.T) {
	for _, direction := range []geom.Vec{{Y: 1}, {X: 1}} {
		r, last := newRig(t), world
		for i := range 40 {
			link := r.Spawn(geom.AtPoint(direction.Scale(float32(10*i+5))), physics.Dynamic(collide.Capsule(direction.Scale(-3), direction.Scale(3), 2)))
			r.Spawn(physics.Pin(last, link, direction.Scale(-5)))
			last = link
		}
		weight := r.Spawn(geom.AtPoint(direction.Scale(420)), physics.Dynamic(collide.Circle(20)))
		r.body(weight).Density = 50 * r.Mass(last) / r.Mass(weight)
		r.Spawn(physics.Pin(last, weight, direction.Scale(-20)))
		var longest float32
		for range 900 {
			r.Tick()
			longest = max(longest, r.at(weight).Position.Len())
		}
		t.Logf("let go along %v, it stretches by at most %v pixels", direction, longest-420)
		r.near("the greatest length", longest, 420, 420*0.02)
	}
}

func TestShotsNeverLeaveARoomWithThinWalls(t *testing.T) {
	corners := []geom.Vec{{X: -150, Y: -100}, {X: 150, Y: -100}, {X: 150, Y: 100}, {X: -150, Y: 100}, {X: -150, Y: -100}}
	rooms := map[string]func(r rig){
		"boxes": func(r rig) {
			for i, from := range corners[:4] {
				side := corners[i+1].Sub(from)
				r.Spawn(geom.AtPoint(from.Lerp(corners[i+1], 0.5)), physics.Static(collide.Box(geom.Abs(side.X)+1, geom.Abs(side.Y)+1)))
			}
		},
		"chain":   func(r rig) { r.add(0, 0, physics.Static(collide.Chain(corners...))) },
		"terrain": func(r rig) { r.Terrain = pixelRoom{} },
	}
	shapes := append([]collide.Shape{collide.Circle(2), collide.Box(4, 4), collide.Box(30, 2), collide.Circle(0.5)}, mixedShapes...)
	for name, shots := range map[string]int{"boxes": 10_000, "chain": 1000, "terrain": 300} {
		r, random := newRig(t), rand.New(rand.NewPCG(3, 4))
		rooms[name](r)
		for fired := 0; fired < shots; fired += 100 {
			launches := map[ecs.Entity]string{}
			for range 100 {
				b := physics.Dynamic(shapes[random.IntN(len(shapes))])
				b.Velocity = geom.Polar(500*geom.Sqrt(random.Float32()), random.Float32()*geom.Turn)
				b.Spin, b.Bounce = random.Float32()-0.5, float32(random.IntN(3))/2
				b.Layer, b.Ignores = 2, 2
				at := geom.At(random.Float32()*260-130, random.Float32()*160-80).Rotated(random.Float32() * geom.Turn)
				launches[r.Spawn(at, b)] = fmt.Sprint(at, b.Velocity, b.Spin, b.Bounce, b.Shape.Size, b.Shape.Radius, b.Shape.Outline.Len())
			}
			r.run(30)
			for e, launch := range launches {
				if at := r.Center(e); geom.Abs(at.X) > 150.5 || geom.Abs(at.Y) > 100.5 {
					t.Fatalf("%s: the shot %s got out to %v", name, launch, at)
				}
			}
			r.DespawnBatch(ecs.NewQuery(r.World, ecs.With[physics.Body]()))
			rooms[name](r)
		}
	}
}

// pixelRoom is a room whose walls are one cell of one pixel thick.
type pixelRoom struct{}

func (pixelRoom) CellSize() geom.Vec { return geom.V(1, 1) }
func (pixelRoom) Solid(x, y int) bool {
	return max(max(x, -1-x)-150, max(y, -1-y)-100) == 0
}

func TestABulletHitsADynamicPlank(t *testing.T) {
	for _, bullet := range []bool{true, false} {
		r := newRig(t)
		r.Settings.Gravity = geom.Vec{}
		plank, shot := r.add(310, 0, physics.Dynamic(collide.Box(2, 60))), r.add(0, 0, physics.Dynamic(collide.Circle(2)))
		r.body(shot).Velocity, r.body(shot).Bullet = geom.V(200, 0), bullet
		r.run(4)
		if moved := r.body(plank).Velocity.X > 1; moved != bullet {
			t.Errorf("with Bullet %t, the plank's velocity is %v", bullet, r.body(plank).Velocity)
		}
	}
}

func TestAFastPaddleDoesNotPassThroughABall(t *testing.T) {
	r := newRig(t)
	r.Settings.Gravity = geom.Vec{}
	paddle, ball := r.add(0, 0, physics.Kinematic(collide.Box(1, 60))), r.add(107, 0, physics.Dynamic(collide.Circle(2)))
	r.body(paddle).Velocity = geom.V(40, 0)
	r.run(10)
	if r.at(ball).Position.X < r.at(paddle).Position.X {
		t.Errorf("the ball is at %v, behind the paddle at %v", r.at(ball).Position, r.at(paddle).Position)
	}
}

func TestNothingSnagsOnSeams(t *testing.T) {
	var line []geom.Vec
	for i := range 80 {
		line = append(line, geom.V(float32(16*i-32), 0))
	}
	floors := map[string]func(r rig){
		"cells": func(r rig) { r.Terrain = cells(func(_, y int) bool { return y >= 0 }) },
		"chain": func(r rig) { r.add(0, 0, physics.Static(collide.Chain(line...))) },
		"boxes": func(r rig) {
			for _, p := range line {
				r.add(p.X, 8, physics.Static(collide.Box(16, 16)))
			}
		},
	}
	for name, floor := range floors {
		for _, shape := range []collide.Shape{collide.Box(16, 16), collide.Circle(8), {Size: geom.V(12, 12), Radius: 2}} {
			for _, speed := range []float32{0.7, 11} {
				if name == "boxes" && shape.Radius > 0 {
					continue // Separate bodies do not know each other's corners.
				}
				r := newRig(t)
				floor(r)
				e := r.add(0, -8, physics.Dynamic(shape))
				r.body(e).Friction, r.body(e).Velocity = 0, geom.V(speed, 0)
				began := r.collect(100, physics.Began)
				r.isAt(e, 100*speed, -8, 0.3)
				if name != "boxes" && len(began) != 1 {
					t.Errorf("%s, %+v: contact began %d times", name, shape, len(began))
				}
			}
		}
	}
}

func TestABodySlidesThroughAGapOfItsOwnSize(t *testing.T) {
	r := newRig(t)
	r.Terrain = cells(func(x, y int) bool { return y >= 0 || y < -1 && x >= 3 })
	e := r.box(0, -8, 16)
	r.body(e).Friction, r.body(e).Velocity = 0, geom.V(2, 0)
	r.run(100)
	r.isAt(e, 200, -8, 0.3)
}

// A slack bridge snaps taut under what falls on it, which is where a solver is most apt to add energy.
func TestWhatFallsOnABridgeIsNotThrownBackUp(t *testing.T) {
	const planks = 10
	var worst float32
	for drop := float32(60); drop < 400; drop += 17 {
		r, last := newRig(t), world
		knot := func(i int) geom.Vec { return geom.V(float32(28*i), float32(i*(planks-i))) }
		for i := range planks {
			span := knot(i + 1).Sub(knot(i))
			plank := r.Spawn(geom.AtPoint(knot(i).Lerp(knot(i+1), 0.5)).Rotated(span.Angle()), physics.Dynamic(collide.Shape{Size: geom.V(22, 0), Radius: 4}))
			r.Spawn(physics.Pin(last, plank, geom.V(-span.Len()/2, 0)))
			if i == planks-1 {
				r.Spawn(physics.Pin(world, plank, geom.V(span.Len()/2, 0)))
			}
			last = plank
		}
		// The doll is a row of limbs that falls feet first.
		var limbs []ecs.Entity
		for i, radius := range []float32{10, 8, 4, 4} {
			limbs = append(limbs, r.add(150+float32(i), float32(24*i)-72-drop, physics.Dynamic(collide.Shape{Size: geom.V(0, 18), Radius: radius})))
			if i > 0 {
				pin := physics.Pin(limbs[i-1], limbs[i], geom.V(0, -12))
				pin.Limit = physics.Limit{Min: -1, Max: 0.5}
				r.Spawn(pin)
			}
		}
		// Energy is per unit of mass and gravity: the height that the heaviest limb could reach.
		start, landed := -r.at(limbs[0]).Position.Y, false
		for range 150 {
			r.Tick()
			v := r.body(limbs[0]).Velocity
			landed = landed || v.Y < 0
			if landed {
				worst = max(worst, (v.Dot(v)/(2*gravity)-r.at(limbs[0]).Position.Y)/start)
			}
		}
	}
	t.Log("the worst rebound is", worst)
	if worst > 0.75 {
		t.Errorf("it had the energy to reach %v of the height that it fell from", worst)
	}
}

func TestAPistonCannotPressABallThroughAThinWall(t *testing.T) {
	r := newRig(t)
	r.Settings.Gravity = geom.Vec{}
	r.add(0, 0, physics.Static(collide.Segment(geom.V(0, -99), geom.V(0, 99))))
	ball := r.add(-4, 0, physics.Dynamic(collide.Circle(4)))
	r.body(r.add(-108, 0, physics.Kinematic(collide.Box(200, 400)))).Velocity.X = 1
	r.run(40)
	if x := r.at(ball).Position.X; x >= 0 {
		t.Errorf("the ball is at x = %v", x)
	}
}
