package physics_test

import (
	"math"
	"testing"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

const gravity = 0.25

func (r rig) agrees(what string, got, want float32) {
	r.t.Helper()
	r.t.Logf("%s: %v, %+.2f%% from the textbook", what, got, 100*(got/want-1))
	r.near(what, got, want, 0.02*geom.Abs(want))
}

func TestRangeOfAThrow(t *testing.T) {
	for _, degrees := range []float32{30, 45, 70} {
		r, angle := newRig(t), degrees*geom.Turn/360
		r.floor(4000)
		ball := r.add(0, -4, physics.Dynamic(collide.Circle(4)))
		r.body(ball).Velocity = geom.Polar(10, -angle)
		hits := r.collect(90, physics.Hit)
		if len(hits) == 0 {
			t.Fatal("it never landed")
		}
		r.agrees("the range", hits[0].Point.X, 100*geom.Sin(2*angle)/gravity)
	}
}

func TestPeriodOfAPendulum(t *testing.T) {
	const length, radius, swing = 100, 4, 0.1
	for _, rod := range []bool{false, true} {
		r := newRig(t)
		start := geom.Polar(length, geom.Turn/4-swing)
		bob := r.add(start.X, start.Y, physics.Dynamic(collide.Circle(radius)))
		if rod {
			r.Spawn(physics.Distance(world, bob, geom.Vec{}, geom.Vec{}))
		} else {
			r.Spawn(physics.Pin(world, bob, start.Scale(-1)))
		}
		var crossings []float32
		for tick := range 700 {
			before := r.at(bob).Position.X
			r.Tick()
			if now := r.at(bob).Position.X; before > 0 && now <= 0 {
				crossings = append(crossings, float32(tick)+before/(before-now))
			}
		}
		r.agrees("the period", (crossings[4]-crossings[0])/4, geom.Turn*geom.Sqrt(length/gravity))
	}
}

func TestAngleAtWhichABoxSlips(t *testing.T) {
	for _, friction := range []float32{0.2, 0.6} {
		slips := func(angle float32) bool {
			r := newRig(t)
			ramp, box := physics.Static(collide.Box(2000, 20)), physics.Dynamic(collide.Box(24, 12))
			ramp.Friction, box.Friction = friction, friction
			r.Spawn(geom.At(0, 0).Rotated(angle), ramp)
			e := r.Spawn(geom.AtPoint(geom.V(0, -16).Rotate(angle)).Rotated(angle), box)
			r.run(200)
			return r.body(e).Velocity.Len() > 0.01
		}
		holds, slides := float32(0), float32(1)
		for range 10 {
			if middle := (holds + slides) / 2; slips(middle) {
				slides = middle
			} else {
				holds = middle
			}
		}
		newRig(t).agrees("the angle", holds, geom.Atan(friction))
	}
}

func TestHeightOfABounce(t *testing.T) {
	for _, shape := range []collide.Shape{collide.Circle(8), collide.Box(16, 16)} {
		for _, drop := range []float32{40, 100, 333} {
			for _, bounce := range []float32{0.6, 1} {
				r := newRig(t)
				r.floor(400)
				ball := r.add(0, -8-drop, physics.Dynamic(shape))
				r.body(ball).Bounce = bounce
				for r.body(ball).Velocity.Y >= 0 && !r.body(ball).Asleep {
					r.Tick()
				}
				var height float32
				for r.body(ball).Velocity.Y < 0 {
					r.Tick()
					height = max(height, -8-r.at(ball).Position.Y)
				}
				r.agrees("the height", height, bounce*bounce*drop)
			}
		}
	}
}

func TestMomentumInACollision(t *testing.T) {
	for _, bounce := range []float32{0, 0.5, 1} {
		r := newRig(t)
		r.Settings.Gravity = geom.Vec{}
		a, b := r.add(0, 0, physics.Dynamic(collide.Circle(8))), r.add(60, 0, physics.Dynamic(collide.Circle(12)))
		r.body(a).Velocity, r.body(b).Velocity = geom.V(5, 0), geom.V(-1, 0)
		r.body(a).Bounce = bounce
		hits := r.collect(30, physics.Hit)
		massA, massB := r.Mass(a), r.Mass(b)
		r.agrees("a disc's mass", massA, 64*math.Pi)
		r.agrees("the momentum", massA*r.body(a).Velocity.X+massB*r.body(b).Velocity.X, 5*massA-massB)
		r.near("the speed of parting", r.body(b).Velocity.X-r.body(a).Velocity.X, 6*bounce, 0.12)
		if len(hits) != 1 {
			t.Fatalf("hits: %+v", hits)
		}
		r.agrees("the hit's speed", hits[0].Speed, 6)
		r.agrees("the hit's impulse", hits[0].Impulse, (1+bounce)*6*massA*massB/(massA+massB))
	}
}

func TestADiscRollsDownARamp(t *testing.T) {
	const angle = 0.3
	r := newRig(t)
	r.Spawn(geom.At(0, 0).Rotated(angle), physics.Static(collide.Box(4000, 20)))
	disc := r.Spawn(geom.AtPoint(geom.V(0, -20).Rotate(angle)), physics.Dynamic(collide.Circle(10)))
	r.run(100)
	r.agrees("the speed", r.body(disc).Velocity.Len(), 100*gravity*geom.Sin(angle)*2/3)
}
