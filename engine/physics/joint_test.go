package physics_test

import (
	"math"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// Each joint holds a plank from (0, 0) to (40, 0), which is damped so that it comes to rest.
func TestJointsHoldAPlankWhereTheyShould(t *testing.T) {
	with := func(j physics.Joint, change func(*physics.Joint)) physics.Joint {
		change(&j)
		return j
	}
	end, down, above := geom.V(-20, 0), geom.V(0, 1), geom.V(20, -30)
	pin, slider := physics.Pin(world, world, end), physics.Slider(world, world, down)
	rod, rope := physics.Distance(world, world, above, geom.Vec{}), physics.Rope(world, world, above, geom.Vec{}, 50)
	springy := func(j *physics.Joint) { j.Spring = physics.Spring{Period: 40, Damping: 0.5} }
	const sag = gravity * 40 * 40 / (geom.Turn * geom.Turn)
	for name, c := range map[string]struct {
		joint       physics.Joint
		x, y, angle float32
	}{
		"pin":             {pin, 0, 20, geom.Turn / 4},
		"pin with limit":  {with(pin, func(j *physics.Joint) { j.Limit = physics.Limit{Min: -1, Max: 0.5} }), 17.55, 9.59, 0.5},
		"pin with motor":  {with(pin, func(j *physics.Joint) { j.Limit.Min, j.Motor = -0.5, physics.Motor{Speed: -0.02, MaxForce: 2000} }), 17.55, -9.59, -0.5},
		"pin with brake":  {with(pin, func(j *physics.Joint) { j.Motor.MaxForce = 900 }), 20, 0, 0},
		"pin with spring": {with(pin, func(j *physics.Joint) { j.Spring = physics.Spring{Period: 4, Damping: 1, Rest: geom.Turn / -4} }), 0, -20, geom.Turn / -4},
		"slider's limit":  {with(slider, func(j *physics.Joint) { j.Axis, j.Limit.Max = geom.V(3, 4), 50 }), 50, 40, 0},
		"slider's motor":  {with(slider, func(j *physics.Joint) { j.Limit.Min, j.Motor = -30, physics.Motor{Speed: -1, MaxForce: 100} }), 20, -30, 0},
		"weak motor":      {with(slider, func(j *physics.Joint) { j.Limit.Max, j.Motor = 9, physics.Motor{Speed: -1, MaxForce: 30} }), 20, 9, 0},
		"slider's spring": {with(slider, springy), 20, sag, 0},
		"rod":             {rod, 20, 0, 0},
		"rod from below":  {with(rod, func(j *physics.Joint) { j.AnchorA.Y = 30 }), 20, 0, 0},
		"rod's spring":    {with(rod, springy), 20, sag, 0},
		"winch": {with(rod, func(j *physics.Joint) {
			j.Limit, j.Motor = physics.Limit{Min: 10, Max: 99}, physics.Motor{Speed: -1, MaxForce: 100}
		}), 20, -20, 0},
		"rope":          {rope, 20, 20, 0},
		"slack rope":    {with(rope, func(j *physics.Joint) { j.AnchorA.Y = 30 }), 20, 80, 0},
		"elastic rope":  {with(rope, springy), 20, 20 + sag, 0},
		"weld":          {with(physics.Weld(world, world), func(j *physics.Joint) { j.AnchorB = end }), 20, 0, 0},
		"wheel":         {with(physics.Wheel(world, world, down), springy), 20, sag, 0},
		"wheel's limit": {with(physics.Wheel(world, world, down), func(j *physics.Joint) { springy(j); j.Limit.Max = 3 }), 20, 3, 0},
		"drag":          {with(physics.Drag(world, geom.Vec{}, geom.V(90, -50)), springy), 90, sag - 50, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			plank := physics.Dynamic(collide.Box(40, 4))
			plank.Damping, plank.SpinDamping = 0.05, 0.05
			e := r.Spawn(geom.At(20, 0), plank, c.joint)
			r.run(500)
			r.isAt(e, c.x, c.y, 0.3)
			r.near("the angle", r.at(e).Rotation, c.angle, 0.02)
			force, _ := r.JointLoad(e)
			r.near("the load", force.Y, -160*gravity, 0.5)
		})
	}
}

func TestJoinedBodiesCollideOnlyIfTheJointSaysSo(t *testing.T) {
	r := newRig(t)
	floor, box := r.floor(400), r.box(0, -8, 16)
	rope := r.Spawn(physics.Rope(floor, box, geom.V(0, -100), geom.Vec{}, 90))
	r.run(60)
	r.isAt(box, 0, -8, 0.1)
	r.joint(rope).Collide = false
	r.run(60)
	r.isAt(box, 0, 6, 0.1)
	r.Despawn(rope)
	r.run(120)
	r.isAt(box, 0, -8, 0.1)
}

func TestAJointBreaksPastItsForceOrTorque(t *testing.T) {
	for _, c := range []struct {
		force, torque float32
		breaks        bool
	}{{80, 1600, false}, {35, 0, true}, {0, 700, true}} {
		r := newRig(t)
		plank := r.add(20, 0, physics.Dynamic(collide.Box(40, 4)))
		weld := physics.Weld(world, plank)
		weld.AnchorB, weld.BreakForce, weld.BreakTorque = geom.V(-20, 0), c.force, c.torque
		joint := r.Spawn(weld)
		broke := r.collect(30, physics.Broke)
		if fell := r.at(plank).Position.Y > 20; fell != c.breaks || r.Alive(joint) == c.breaks || c.breaks != (len(broke) == 1 && broke[0].Joint == joint && broke[0].B == plank) {
			t.Errorf("%+v: fell %t, events %+v", c, fell, broke)
		}
	}
}

func TestAJerkBreaksARopeThatBearsTheWeight(t *testing.T) {
	for drop := float32(20); drop < 30; drop++ {
		r := newRig(t)
		rope := physics.Rope(world, r.box(0, 0, 10), geom.Vec{}, geom.Vec{}, drop)
		rope.BreakForce = 4 * 100 * gravity
		r.Spawn(rope)
		if broke := r.collect(30, physics.Broke); len(broke) != 1 {
			t.Errorf("after a drop of %v: %+v", drop, broke)
		}
	}
}

func TestDespawningABodyEndsItsJoints(t *testing.T) {
	r := newRig(t)
	hook, upper, lower := r.add(0, 0, physics.Static(collide.Circle(2))), r.box(0, 20, 10), r.box(0, 40, 10)
	bare := r.Spawn(physics.Pin(hook, upper, geom.V(0, -20)))
	ecs.Add(r.World, lower, physics.Weld(upper, world))
	r.run(60)
	r.Despawn(upper)
	r.box(500, 0, 10) // It takes the slot that was freed.
	r.run(20)
	r.isAt(lower, 0, 90, 0.1)
	if r.Alive(bare) || r.joint(lower) != nil {
		t.Errorf("the bare joint is alive: %t; the other is %+v", r.Alive(bare), r.joint(lower))
	}
}

func TestAKinematicBodyDragsWhatSleepsOnItsJoint(t *testing.T) {
	r := newRig(t)
	crane, load := r.add(0, 0, physics.Kinematic(collide.Circle(2))), r.box(0, 20, 10)
	r.Spawn(physics.Weld(crane, load))
	r.run(60)
	r.body(crane).Velocity.X = 1
	r.run(60)
	r.isAt(load, 60, 20, 0.2)
}

func TestAFlawedJointIsReportedOnce(t *testing.T) {
	r := newRig(t)
	box, nothing := r.box(0, 0, 10), r.Spawn()
	for want, j := range map[string]physics.Joint{
		"Axis":         physics.Slider(world, box, geom.Vec{}),
		"same body":    physics.Weld(box, box),
		"valid Body":   physics.Weld(nothing, box),
		"not a number": physics.Pin(world, box, geom.V(float32(math.NaN()), 0)),
	} {
		var warnings []string
		r.Warn = func(err error) { warnings = append(warnings, err.Error()) }
		e := r.Spawn(j)
		r.run(5)
		if len(warnings) != 1 || !strings.Contains(warnings[0], want) || !strings.Contains(warnings[0], e.String()) {
			t.Errorf("%s: warnings %q", want, warnings)
		}
	}
	r.isAt(box, 0, 50, 0.01)
}
