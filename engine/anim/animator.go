package anim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/internal/spelling"
)

// Animator is the component that has a [Machine] choose an entity's animation. On each tick it sets the Tag,
// Speed, Once and Despawn of the entity's [Player], which is added if it is missing.
// Every field but Machine can be left out.
type Animator struct {
	Machine assets.ID[Machine]
	// State names the current state. Empty is the machine's start. Set it to go to another at once.
	State string
	// Speed multiplies that of each state. 0 means 1.
	Speed float32
	// Parameters holds those that have been set. The others have the values in the machine's file.
	Parameters []Parameter

	// playing is the state that the player was last started in.
	playing string
	// sheet is the one that the machine gave the player. A player that has another keeps it, as a skin.
	sheet assets.ID[assets.Sheet]
}

// Parameter is a number that a machine's conditions test. True is 1, and false is 0.
type Parameter struct {
	Name  string
	Value float32
}

// Set gives a parameter a value, which it keeps.
func (a *Animator) Set(name string, value float32) {
	for i := range a.Parameters {
		if a.Parameters[i].Name == name {
			a.Parameters[i].Value = value
			return
		}
	}
	a.Parameters = append(a.Parameters, Parameter{name, value})
}

// SetBool is [Animator.Set] for true or false.
func (a *Animator) SetBool(name string, on bool) { a.Set(name, numberOf(on)) }

// Trigger makes one of the machine's triggers true for the next animation tick only.
func (a *Animator) Trigger(name string) { a.Set(name, 1) }

// Needs names the part that runs machines, for the engine's warning.
func (Animator) Needs() string { return installCall }

// CheckResources returns an error, with the nearest name, if the machine is loaded and
// lacks the animator's state or one of its parameters. Scenes and prefabs call it as they are read.
func (a *Animator) CheckResources(m *assets.Manager) error {
	machine, ok := assets.Get(m, a.Machine)
	if !ok {
		return nil
	}
	if a.State != "" && machine.byName[a.State] == nil {
		return a.missingState(m, machine)
	}
	for _, p := range a.Parameters {
		if _, known := machine.indexOf[p.Name]; !known {
			return a.missingParameter(m, machine, p.Name)
		}
	}
	return nil
}

func (a *Animator) machineName(m *assets.Manager) string {
	return cmp.Or(assets.NameOf(m, a.Machine), "the machine")
}

func (a *Animator) missingState(m *assets.Manager, machine *Machine) error {
	return fmt.Errorf("%s has no state %q%s", a.machineName(m), a.State, machine.stateHint(a.State))
}

func (a *Animator) missingParameter(m *assets.Manager, machine *Machine, name string) error {
	hint := spelling.Hint(name, slices.Sorted(maps.Keys(machine.indexOf)))
	return fmt.Errorf("%s has no parameter or trigger %q%s", a.machineName(m), name, hint)
}

// machineFault is a name that a machine lacks.
type machineFault struct {
	machine          assets.ID[Machine]
	state, parameter string
}

// isNew reports whether a fault has not been met before.
func (s *System) isNew(fault machineFault) bool {
	known := s.faults[fault]
	s.faults[fault] = true
	return !known
}

// currentState returns the animator's state, or the start if it has none that the machine knows.
func (s *System) currentState(a *Animator, machine *Machine) *state {
	current := machine.byName[a.State]
	if current == nil && a.State != "" && s.isNew(machineFault{machine: a.Machine, state: a.State}) {
		s.report(a.missingState(s.manager, machine))
	}
	return cmp.Or(current, machine.start)
}

// takeValues fills s.values with the machine's parameters, and clears the animator's triggers.
func (s *System) takeValues(a *Animator, machine *Machine) {
	s.values = s.values[:0]
	for _, p := range machine.parameters {
		s.values = append(s.values, p.initial)
	}
	for i := range a.Parameters {
		p := &a.Parameters[i]
		index, known := machine.indexOf[p.Name]
		if !known {
			if s.isNew(machineFault{machine: a.Machine, parameter: p.Name}) {
				s.report(a.missingParameter(s.manager, machine, p.Name))
			}
			continue
		}
		s.values[index] = p.Value
		if machine.parameters[index].trigger {
			p.Value = 0
		}
	}
}

// play has a player show a state: from its start, unless it is doing so already.
func (a *Animator) play(p *Player, machine *Machine, s *state) {
	if p.Sheet == 0 || p.Sheet == a.sheet {
		p.Sheet = machine.sheet
		a.sheet = machine.sheet
	}
	// A new animator leaves the time alone, so that a crowd can start out of step.
	if a.playing != "" && (a.playing != s.name || p.Tag != s.tag) {
		p.Restart()
	}
	a.State = s.name
	a.playing = s.name
	p.Tag = s.tag
	p.Speed = s.speed * cmp.Or(a.Speed, 1)
	p.Once = s.once
	p.Despawn = s.despawn
}

// steer follows every transition that is due, so that a state that is only passed through is never shown.
func (s *System) steer(a *Animator, p *Player, ev *Events, c *clip) {
	machine, ok := assets.Get(s.manager, a.Machine)
	if !ok {
		return
	}
	current := s.currentState(a, machine)
	a.play(p, machine, current)
	s.takeValues(a, machine)
	done := s.hasEnded(a, p, ev, c)
	s.entered = s.entered[:0]
	for {
		next := machine.choose(current, s.values, done)
		if next == nil || slices.Contains(s.entered, next) {
			return
		}
		s.entered = append(s.entered, next)
		a.play(p, machine, next)
		p.Restart()
		current = next
		done = false
	}
}

// hasEnded reports whether the player's tag is over, and has no events left to report.
func (s *System) hasEnded(a *Animator, p *Player, ev *Events, c *clip) bool {
	if !c.isOf(p) {
		*c = s.find(p)
	}
	if c.tag == nil {
		return true
	}
	if p.loops(c.tag) {
		return false
	}
	if _, done := p.frameOf(c); !done || ev == nil {
		return done
	}
	last := *ev
	last.record(p, c, a)
	return !s.hasEvents(&last)
}
