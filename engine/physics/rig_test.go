package physics_test

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/geom"
)

// rig is a world with physics, in which a warning fails the test.
type rig struct {
	*physics.System
	*ecs.World
	t reporter
}

// reporter is a test, or one case of a property test.
type reporter interface {
	Helper()
	Logf(format string, args ...any)
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

func newRig(t reporter) rig {
	w := ecs.NewWorld()
	s := physics.NewSystem(w)
	s.Warn = func(err error) { t.Errorf("%v", err) }
	return rig{s, w, t}
}

// world is the entity that stands for the world in a joint, and for the terrain in an event.
var world ecs.Entity

func (r rig) add(x, y float32, b physics.Body) ecs.Entity { return r.Spawn(geom.At(x, y), b) }

func (r rig) box(x, y, side float32) ecs.Entity {
	return r.add(x, y, physics.Dynamic(collide.Box(side, side)))
}

// floor adds one whose top is at y = 0.
func (r rig) floor(width float32) ecs.Entity {
	return r.add(0, 16, physics.Static(collide.Box(width, 32)))
}

func (r rig) at(e ecs.Entity) *geom.Transform { return ecs.Get[geom.Transform](r.World, e) }
func (r rig) body(e ecs.Entity) *physics.Body { return ecs.Get[physics.Body](r.World, e) }

func (r rig) joint(e ecs.Entity) *physics.Joint { return ecs.Get[physics.Joint](r.World, e) }

func (r rig) run(ticks int) {
	for range ticks {
		r.Tick()
	}
}

// collect runs some ticks, and returns their events of one kind.
func (r rig) collect(ticks int, kind physics.EventKind) (events []physics.Event) {
	for range ticks {
		r.Tick()
		for _, event := range r.Events() {
			if event.Kind == kind {
				events = append(events, event)
			}
		}
	}
	return events
}

func (r rig) near(what string, got, want, tolerance float32) {
	r.t.Helper()
	if !(geom.Abs(got-want) <= tolerance) {
		r.t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func (r rig) isAt(e ecs.Entity, x, y, tolerance float32) {
	r.t.Helper()
	if got := r.at(e).Position; !(got.Sub(geom.V(x, y)).Len() <= tolerance) {
		r.t.Errorf("entity %v is at %v, want (%v, %v) within %v", e, got, x, y, tolerance)
	}
}

// cells is terrain of 16-pixel cells.
type cells func(x, y int) bool

func (c cells) Solid(x, y int) bool { return c(x, y) }
func (cells) CellSize() geom.Vec    { return geom.V(16, 16) }
