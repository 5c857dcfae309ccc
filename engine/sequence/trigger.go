package sequence

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

// visitorName is the actor that last set off the runner's trigger.
const visitorName = "visitor"

const defaultWithin = 16

// Visitor is the component of an entity that sets off triggers, such as a hero or a crate. The entity needs a Transform.
type Visitor struct {
	// Kind is compared with a trigger's By.
	Kind string
	// Player is the one whose press counts at a trigger that has Use.
	Player int `obj:",min=0"`
}

// Trigger is the component that starts its entity's [Runner] when a [Visitor] comes near. The entity
// needs a Transform, and its runner should begin Stopped. While the runner runs, the trigger waits.
type Trigger struct {
	// Within is how near a visitor has to come. In a prefab it starts at 16.
	Within float32 `obj:",min=0"`
	// By is the Kind of the visitors that count.
	By string
	// Enter is the label at which the script starts when the first visitor comes. Empty is the top of the file.
	Enter string
	// Leave, unless it is empty, is the label at which it starts when the last has gone.
	Leave string
	// Use makes it wait for the visitor's player to press the action of [System.BindUse]. Leave then has no effect.
	Use bool
	// Once lets it start the script only one time.
	Once bool

	// Visitor is the one that last set it off, which the script knows as the actor "visitor".
	Visitor ecs.Entity `obj:",readonly"`
	// Occupied means that a visitor was near when it last looked.
	Occupied bool `obj:",readonly"`
}

// SetDefaults gives the values that a file need not state.
func (t *Trigger) SetDefaults() { t.Within = defaultWithin }

// Needs names the part that runs triggers, for the engine's warning.
func (Trigger) Needs() string { return installCall }

func (t *Trigger) isReady(r *Runner) bool { return !r.Running() && (!t.Once || t.Visitor.IsZero()) }

// BindUse names the action with which a player works a trigger that has Use, such as to speak to a villager.
func (s *System) BindUse(action engine.Action) {
	s.use = action
	s.hasUse = true
}

// UseAction returns the action of [System.BindUse], and whether there is one.
func (s *System) UseAction() (engine.Action, bool) { return s.use, s.hasUse }

// Usable returns the entity whose trigger a player would set off by pressing the action
// of [System.BindUse], or the zero entity. Draw a prompt over it. Of several it takes the nearest.
func (s *System) Usable(player int) ecs.Entity {
	trigger, _ := s.usable(player)
	return trigger
}

func (s *System) usable(player int) (trigger, visitor ecs.Entity) {
	var least float32
	for e, row := range s.triggers.All() {
		at, t, r := row.Get()
		if !t.Use || !t.isReady(r) {
			continue
		}
		near, distance := s.nearestVisitor(t, at.Position, player)
		if !near.IsZero() && (trigger.IsZero() || distance < least) {
			trigger = e
			visitor = near
			least = distance
		}
	}
	if trigger.IsZero() || s.Busy(player) {
		return ecs.Entity{}, ecs.Entity{}
	}
	return trigger, visitor
}

// anyPlayer is for nearestVisitor, in place of a player's number.
const anyPlayer = -1

// nearestVisitor returns the nearest of a player's visitors that are in a trigger's reach, or the zero entity.
func (s *System) nearestVisitor(t *Trigger, from geom.Vec, player int) (nearest ecs.Entity, distance float32) {
	distance = t.Within
	for e, row := range s.visitors.All() {
		at, v := row.Get()
		gap := at.Position.Sub(from).Len()
		if gap < distance && v.Kind == t.By && (player == anyPlayer || v.Player == player) {
			nearest = e
			distance = gap
		}
	}
	return nearest, distance
}

// fireTriggers starts the runners whose triggers have been entered, left or used.
func (s *System) fireTriggers() {
	for _, row := range s.triggers.All() {
		at, t, r := row.Get()
		if t.Use || !t.isReady(r) {
			continue
		}
		visitor, _ := s.nearestVisitor(t, at.Position, anyPlayer)
		wasOccupied := t.Occupied
		t.Occupied = !visitor.IsZero()
		switch {
		case t.Occupied && !wasOccupied:
			t.Visitor = visitor
			r.Start(t.Enter)
		case !t.Occupied && wasOccupied && t.Leave != "":
			r.Start(t.Leave)
		}
	}
	for player := range s.engine.Players().All() {
		if !s.hasUse || !s.engine.InputOf(player).Pressed(s.use) {
			continue
		}
		if e, visitor := s.usable(player); !e.IsZero() {
			t := ecs.Get[Trigger](s.engine.World, e)
			t.Visitor = visitor
			s.runners.Get(e).Start(t.Enter)
		}
	}
}
