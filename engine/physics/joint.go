package physics

import (
	"errors"
	"math"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// JointKind says how a joint lets its bodies move.
type JointKind uint8

// The kinds of joint. Each has one coordinate that its limit, motor and spring act on.
const (
	// PinJoint lets B turn about a point. Its coordinate is the angle.
	PinJoint JointKind = iota
	// SliderJoint lets B slide along Axis without turning. Its coordinate is how far.
	SliderJoint
	// DistanceJoint keeps the anchors Length apart, unless it has a limit, motor or spring. Its coordinate is their distance.
	DistanceJoint
	// RopeJoint keeps the anchors no more than Length apart. A spring makes it elastic.
	RopeJoint
	// WeldJoint makes the bodies one. A spring lets it bend.
	WeldJoint
	// WheelJoint lets B turn, and slide along Axis. The motor turns it; the limit and spring are its suspension.
	WheelJoint
	// DragJoint pulls B's anchor to A's by its spring, with at most the motor's MaxForce if that is not 0.
	DragJoint
)

// EnumNames gives the kinds their names in files.
func (JointKind) EnumNames() []string {
	return []string{"pin", "slider", "distance", "rope", "weld", "wheel", "drag"}
}

// Joint is the component that joins two bodies. It may be on an entity of its own,
// or on B's. Any field may be changed at any time.
//
// When it breaks, or one of its bodies is despawned, the component is removed.
// Its entity is despawned too if it has nothing else but a parent.
type Joint struct {
	Kind JointKind
	// Collide lets the two bodies collide with each other.
	Collide bool
	// Attached is set by the system when it first sees the joint. It then works out, from where
	// the bodies are, Angle, a Length of 0, and the AnchorA of a pin, slider, weld or wheel.
	// Set it to give those yourself, or clear it to have them worked out again.
	Attached bool
	// slot is its index in State.joints, if the entity there is this one.
	slot int32

	// A is the body that B is joined to, or zero for the world. B is zero for the joint's own entity.
	A, B ecs.Entity
	// AnchorA and AnchorB are points of the bodies, from their positions and before their rotations.
	AnchorA, AnchorB geom.Vec
	// Axis is the direction in which B slides. It turns with A.
	Axis   geom.Vec
	Length float32 `obj:",min=0"`
	// Angle is B's rotation less A's when the joint is at rest.
	Angle float32

	Limit  Limit
	Motor  Motor
	Spring Spring
	// BreakForce and BreakTorque, unless they are 0, are the most that the joint bears.
	BreakForce  float32 `obj:",min=0"`
	BreakTorque float32 `obj:",min=0"`
}

// Limit keeps a joint's coordinate from Min to Max, unless both are 0. Limits on an angle must be within half a turn of 0.
type Limit struct{ Min, Max float32 }

// Motor drives a joint's coordinate at Speed, with at most MaxForce, which is a torque for an angle.
// With a Speed of 0 it is friction, or a brake.
type Motor struct {
	Speed    float32
	MaxForce float32 `obj:",min=0"`
}

// Spring pulls a joint's coordinate to Rest, or a distance to Length, unless Period is 0.
type Spring struct {
	// Period is the ticks that one swing would take with no other load, whatever the masses.
	Period float32 `obj:",min=0"`
	// Damping is 0 to swing for ever, and 1 to come to rest without swinging.
	Damping float32 `obj:",min=0"`
	Rest    float32
}

// Needs names the call without which the component does nothing.
func (Joint) Needs() string { return installCall }

// Pin returns a hinge at a point of b. A zero a is the world, as for all joints.
func Pin(a, b ecs.Entity, anchorB geom.Vec) Joint { return Joint{A: a, B: b, AnchorB: anchorB} }

// Slider returns a joint that lets b slide along an axis of a.
func Slider(a, b ecs.Entity, axis geom.Vec) Joint {
	return Joint{Kind: SliderJoint, A: a, B: b, Axis: axis}
}

// Distance returns a rod between two points, as long as they are now apart.
func Distance(a, b ecs.Entity, anchorA, anchorB geom.Vec) Joint {
	return Joint{Kind: DistanceJoint, A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Collide: true}
}

// Rope returns a rope between two points. A length of 0 is as long as they are now apart.
func Rope(a, b ecs.Entity, anchorA, anchorB geom.Vec, length float32) Joint {
	return Joint{Kind: RopeJoint, A: a, B: b, AnchorA: anchorA, AnchorB: anchorB, Length: length, Collide: true}
}

// Weld returns a joint that holds b to a as they now are.
func Weld(a, b ecs.Entity) Joint { return Joint{Kind: WeldJoint, A: a, B: b} }

// Wheel returns an axle at the position of b, with a suspension along an axis of a.
func Wheel(a, b ecs.Entity, axis geom.Vec) Joint {
	return Joint{Kind: WheelJoint, A: a, B: b, Axis: axis, Spring: usualSpring}
}

// Drag returns a joint that pulls a point of b to a target in the world, such as
// the mouse. Set AnchorA to move the target.
func Drag(b ecs.Entity, anchorB, target geom.Vec) Joint {
	return Joint{Kind: DragJoint, B: b, AnchorA: target, AnchorB: anchorB, Spring: usualSpring}
}

// usualSpring is also that of a wheel or drag joint whose Period is 0.
var usualSpring = Spring{Period: 12, Damping: 0.7}

// LocalPoint returns a point of the world as an anchor of the body that is at a place.
func LocalPoint(at geom.Transform, p geom.Vec) geom.Vec {
	return p.Sub(at.Position).Rotate(-at.Rotation)
}

var (
	errJointNumbers = errors.New("its kind is unknown, or one of its numbers is not a number or is far too large")
	errJointSigns   = errors.New("its length, greatest force, spring or breaking force is negative, or its limit's Min is above its Max")
	errJointAxis    = errors.New("it needs an Axis, such as (0, 1)")
	errJointSelf    = errors.New("its A and B are the same body")
	errJointBodies  = errors.New("its A and B must each have a Transform and a valid Body, but that A may be zero for the world")
)

func (j *Joint) check() error {
	switch {
	case j.Kind > DragJoint,
		!within(maxCoordinate, j.AnchorA.X, j.AnchorA.Y, j.AnchorB.X, j.AnchorB.Y, j.Axis.X, j.Axis.Y, j.Length, j.Angle),
		!within(maxCoordinate, j.Limit.Min, j.Limit.Max, j.Motor.Speed, j.Spring.Period, j.Spring.Damping, j.Spring.Rest),
		!within(float32(math.Inf(1)), j.Motor.MaxForce, j.BreakForce, j.BreakTorque):
		return errJointNumbers
	case min(j.Length, j.Motor.MaxForce, j.Spring.Period, j.Spring.Damping, j.BreakForce, j.BreakTorque) < 0, j.Limit.Min > j.Limit.Max:
		return errJointSigns
	case (j.Kind == SliderJoint || j.Kind == WheelJoint) && j.Axis.Len() == 0:
		return errJointAxis
	}
	return nil
}
