package physics

import (
	"errors"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// Mover is the component that makes a [Kinematic] body a character. The game sets
// the body's Velocity; the system adds gravity, moves it as far as terrain and
// other bodies allow, slides it along them, and takes from the velocity what they stopped.
// Start from [SideView] or [TopDown].
type Mover struct {
	// Up is the direction that floors face. While it is zero there is no gravity, and every surface is a wall.
	Up geom.Vec
	// MaxSlope is the steepest floor, in radians.
	MaxSlope float32 `obj:",min=0,max=1.5"`
	// Step is the highest ledge that it walks up, and Snap the deepest drop that it walks down without leaving the floor.
	Step float32 `obj:",min=0"`
	Snap float32 `obj:",min=0"`
	// MaxFall, unless it is 0, is the speed beyond which gravity adds no more.
	MaxFall float32 `obj:",min=0"`
	// Push is the most speed that it gives in a tick to a dynamic body as heavy as itself.
	Push float32 `obj:",min=0"`
	// Drop makes it fall through one-way platforms in the next tick, which clears it.
	Drop bool

	// The system sets the rest in each tick.

	OnFloor   bool `obj:",readonly"`
	OnWall    bool `obj:",readonly"`
	OnCeiling bool `obj:",readonly"`
	// FloorNormal and WallNormal lead out of those surfaces.
	FloorNormal geom.Vec `obj:",readonly"`
	WallNormal  geom.Vec `obj:",readonly"`
	// Floor, Wall and Ceiling are the bodies that it touches. They are zero for the terrain.
	Floor   ecs.Entity `obj:",readonly"`
	Wall    ecs.Entity `obj:",readonly"`
	Ceiling ecs.Entity `obj:",readonly"`
	// Carried is how far a moving floor or a conveyor took it. Add that to a jump to keep the floor's speed.
	Carried geom.Vec `obj:",readonly"`

	// left is where the last tick left it, and foothold is that point as an anchor of Floor.
	left, foothold geom.Vec
	// conveyor is the velocity of the floor's surface.
	conveyor geom.Vec
	flawed   bool
}

// SideView returns a mover that falls, and walks on slopes of up to 50 degrees and over steps of up to 4 pixels.
func SideView() Mover {
	return Mover{Up: geom.V(0, -1), MaxSlope: geom.Turn * 50 / 360, Step: 4, Snap: 4, Push: 1}
}

// TopDown returns a mover for a game that is seen from above.
func TopDown() Mover { return Mover{Push: 1} }

// SetDefaults gives the values that a file need not state.
func (m *Mover) SetDefaults() { *m = SideView() }

// Needs names the call without which the component does nothing.
func (Mover) Needs() string { return installCall }

var (
	errMoverBody    = errors.New("its entity needs a kinematic Body too, such as physics.Kinematic(collide.Box(10, 16))")
	errMoverNumbers = errors.New("one of its numbers is negative, is not a number, or is beyond 1,000; or MaxSlope is beyond 1.5")
)

func (m *Mover) check(b *Body) error {
	switch {
	case b == nil || b.Kind != KinematicBody:
		return errMoverBody
	case !within(1000, m.Up.X, m.Up.Y, m.Step, m.Snap, m.MaxFall, m.Push, m.MaxSlope) || m.MaxSlope > 1.5 || min(m.MaxSlope, m.Step, m.Snap, m.MaxFall, m.Push) < 0:
		return errMoverNumbers
	}
	return nil
}

// markMovers tells the solver which bodies are movers, for which it is to use no velocity.
func (s *System) markMovers() {
	for _, id := range s.awake {
		s.state.bodies.items[id].walks = false
	}
	for e, row := range s.moverQuery.All() {
		_, m, b := row.Get()
		err := m.check(b)
		// A body that is made dynamic for a while, as when it is thrown, is no mistake.
		if err != nil && !m.flawed && (b == nil || b.Kind != DynamicBody || m.left == geom.Vec{}) {
			s.warn(e, "mover", err)
		}
		m.flawed = err != nil
		if id := s.bodyOf(e); !m.flawed && id != terrain {
			record := &s.state.bodies.items[id]
			record.walks = true
			record.idle = min(record.idle, 1)
			s.wake(id)
		}
	}
}

func (s *System) moveMovers() {
	for e, row := range s.moverQuery.All() {
		at, m, component := row.Get()
		id := s.bodyOf(e)
		if m.flawed || id == terrain {
			continue
		}
		b, seen := &s.state.bodies.items[id], &s.state.seen[id]
		b.velocity = component.Velocity
		b.limitSpeed(s.state.settings.MaxSpeed)
		w := &s.walk
		w.begin(s, id, m, b.velocity)
		w.run(component.GravityScale)
		if w.at != (geom.Vec{}) {
			b.center = b.center.Add(w.at)
			b.idle = 0
			at.Position = b.center
			s.refit(id)
		}
		w.end()
		b.velocity = geom.Vec{}
		component.Velocity = w.velocity
		seen.position, seen.body = at.Position, *component
	}
}
