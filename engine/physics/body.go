package physics

import (
	"errors"
	"fmt"
	"iter"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// Kind says what moves a body.
type Kind uint8

// The kinds of body.
const (
	// DynamicBody is moved by gravity, forces, contacts and joints.
	DynamicBody Kind = iota
	// StaticBody stays where it is put.
	StaticBody
	// KinematicBody moves at its Velocity and Spin, whatever is in its way.
	KinematicBody
)

// EnumNames gives the kinds their names in files.
func (Kind) EnumNames() []string { return []string{"dynamic", "static", "kinematic"} }

// Fixture is one shape of a body, and what that is made of.
type Fixture struct {
	// Shape turns with the entity, but does not scale with it.
	Shape collide.Shape
	// Offset leads from the entity's position to the shape's.
	Offset geom.Vec
	// Density is the mass of a square pixel.
	Density float32 `obj:",min=0"`
	// Friction is 0 for ice and about 1 for rubber. A contact has the geometric mean of its two.
	Friction float32 `obj:",min=0"`
	// Bounce is the share of its speed that an impact gives back. A contact has the greater of its two.
	Bounce float32 `obj:",min=0"`
	// Conveyor is how fast the surface runs round the shape, clockwise: a belt's top carries things to the right.
	Conveyor float32
	// Layer is what the fixture is; 0 counts as 1. Two fixtures meet unless either Ignores a layer of the other.
	Layer, Ignores collide.Layers
	// Sensor makes it report what overlaps it, and stop nothing. A sensor has no mass.
	Sensor bool
	// OneWay makes it stop only what comes down on it.
	OneWay bool
}

// NewFixture returns a fixture with a density of 1 and a friction of 0.6.
func NewFixture(shape collide.Shape) Fixture {
	return Fixture{Shape: shape, Density: 1, Friction: 0.6}
}

// SetDefaults gives the values that a file need not state.
func (f *Fixture) SetDefaults() { *f = NewFixture(collide.Shape{}) }

func (f *Fixture) layer() collide.Layers { return max(f.Layer, 1) }

func (f *Fixture) meets(other *Fixture) bool {
	return f.Ignores&other.layer() == 0 && other.Ignores&f.layer() == 0
}

// Body is the component that puts an entity with a [geom.Transform] under physics.
// Start from [Dynamic], [Static] or [Kinematic]. Any field may be changed at any
// time, and so may the transform, which teleports the body. A change wakes it.
type Body struct {
	Kind Kind
	// FixedRotation keeps contacts, joints and torque from turning it.
	FixedRotation bool
	// Bullet keeps it from passing through dynamic bodies at speed. No body passes through the other kinds.
	Bullet bool
	// NeverSleeps keeps it awake, and all that it touches.
	NeverSleeps bool
	// slot is its index in State.bodies, if the entity there is this one.
	slot int32

	Fixture

	// Velocity is that of the centre of mass. Spin is clockwise.
	Velocity geom.Vec
	Spin     float32
	// Force and Torque act all through the next tick, which clears them.
	Force  geom.Vec
	Torque float32
	// Damping and SpinDamping are about the share of speed that is lost in a tick.
	Damping      float32 `obj:",min=0"`
	SpinDamping  float32 `obj:",min=0"`
	GravityScale float32
	// Asleep is set by the system while the body rests and costs no time. Clear it to wake the body.
	Asleep bool `obj:",readonly"`
}

// Dynamic returns a body that falls, and is pushed about.
func Dynamic(shape collide.Shape) Body { return Body{Fixture: NewFixture(shape), GravityScale: 1} }

// Static returns a body that stays where it is put, such as a wall.
func Static(shape collide.Shape) Body {
	b := Dynamic(shape)
	b.Kind = StaticBody
	return b
}

// Kinematic returns a body that goes where its velocity takes it, such as a lift or a [Mover].
func Kinematic(shape collide.Shape) Body {
	b := Dynamic(shape)
	b.Kind = KinematicBody
	return b
}

// SetDefaults gives the values that a file need not state.
func (b *Body) SetDefaults() { *b = Dynamic(collide.Shape{}) }

// Needs names the call without which the component does nothing.
func (Body) Needs() string { return installCall }

// MaxFixtures is the most fixtures of one body, its own included.
const MaxFixtures = 256

// Compound is the component that gives a [Body] more fixtures than its own.
// Events number them from 1. The body's own may be left with no shape.
type Compound struct{ Fixtures []Fixture }

// Fixtures yields those of a body and of its compound, which may be nil.
func (b *Body) Fixtures(c *Compound) iter.Seq[*Fixture] {
	return func(yield func(*Fixture) bool) {
		list := fixturesOf(b, c)
		for i := list.first(); i < list.len(); i++ {
			if !yield(list.at(i)) {
				return
			}
		}
	}
}

// Placed returns the fixture's shape as an entity's transform turns it, and the shape's position.
func (f *Fixture) Placed(at geom.Transform) (collide.Shape, geom.Vec) {
	return f.Shape.Rotated(at.Rotation), at.Position.Add(f.Offset.Rotate(at.Rotation))
}

// fixtures is the fixtures of one body.
type fixtures struct {
	own  *Fixture
	more []Fixture
}

func fixturesOf(b *Body, c *Compound) fixtures {
	if c == nil {
		return fixtures{own: &b.Fixture}
	}
	return fixtures{&b.Fixture, c.Fixtures}
}

// first returns the number of the first fixture that is in use.
func (f fixtures) first() int {
	if len(f.more) > 0 && f.own.Shape == (collide.Shape{}) {
		return 1
	}
	return 0
}

func (f fixtures) len() int { return 1 + len(f.more) }

func (f fixtures) at(i int) *Fixture {
	if i == 0 {
		return f.own
	}
	return &f.more[i-1]
}

// The limits that keep the solver's arithmetic finite.
const (
	maxCoordinate = 1e7
	maxValue      = 1e18
	minMass       = 1e-6
	maxMass       = 1e15
)

// within reports whether every value is a number, and no further from zero than limit.
func within(limit float32, values ...float32) bool {
	for _, v := range values {
		if !(geom.Abs(v) <= limit) {
			return false
		}
	}
	return true
}

var (
	errPlace    = errors.New("its position or rotation is not a number, or is beyond 10,000,000")
	errMotion   = errors.New("its velocity, spin, force or torque is not a number, or is beyond 1e18")
	errSettings = errors.New("its kind is unknown, its damping is negative, or that or its gravity scale is not a number")
	errMaterial = errors.New("its density, friction or bounce is negative, or one of those, its offset or its conveyor is not a number below 10,000,000")
	errHuge     = errors.New("its shape is more than 10,000,000 pixels across")
	errNoShape  = errors.New("it has no shape: give it one such as collide.Box(16, 16)")
	errNoMass   = errors.New("it is dynamic and has no mass: give it a shape with an area and a Density, as physics.Dynamic does")
	errHeavy    = errors.New("its mass is more than 1e15")
	errFixtures = fmt.Errorf("it has more than %d fixtures", MaxFixtures)
)

func (b *Body) check(at *geom.Transform) error {
	switch {
	case !within(maxCoordinate, at.Position.X, at.Position.Y, at.Rotation):
		return errPlace
	case !within(maxValue, b.Velocity.X, b.Velocity.Y, b.Spin, b.Force.X, b.Force.Y, b.Torque):
		return errMotion
	case b.Kind > KinematicBody || b.Damping < 0 || b.SpinDamping < 0 || !within(maxCoordinate, b.Damping, b.SpinDamping, b.GravityScale):
		return errSettings
	}
	return nil
}

func (f *Fixture) checkMaterial() error {
	if min(f.Density, f.Friction, f.Bounce) < 0 || !within(maxCoordinate, f.Density, f.Friction, f.Bounce, f.Conveyor, f.Offset.X, f.Offset.Y) {
		return errMaterial
	}
	return nil
}

func (f *Fixture) check() error {
	if err := f.Shape.Check(); err != nil {
		return err
	}
	if bounds := f.Shape.Bounds(geom.Vec{}); !within(maxCoordinate, bounds.Min.X, bounds.Min.Y, bounds.Max.X, bounds.Max.Y) {
		return errHuge
	}
	if f.Shape == (collide.Shape{}) {
		return errNoShape
	}
	return f.checkMaterial()
}
