package anim

import (
	"github.com/sortie/sortie/assets"
)

// Machine is a resource that chooses animations: states, each with a tag of a sheet, and the conditions
// for going from one to another. It loads from JSON, and an [Animator] runs it.
type Machine struct {
	sheet  assets.ID[assets.Sheet]
	start  *state
	byName map[string]*state
	// parameters holds the triggers too. Conditions refer to them by index.
	parameters []parameter
	indexOf    map[string]int
}

type parameter struct {
	name    string
	initial float32
	trigger bool
}

type state struct {
	name, tag     string
	speed         float32
	once, despawn bool
	// next follows when the tag ends, or is nil.
	next *state
	// events holds, by place in the tag, those that the file adds to the sheet's.
	events map[int][]string
	// transitions are those that apply in this state, in the order in which they are tried.
	transitions []*transition
}

type transition struct {
	to   *state
	when condition
}

// Register lets a manager load a [Machine]. [Install] and the registry of package components call it.
func Register(m *assets.Manager) { assets.Register(m.Loaders(), loadMachine) }

// choose returns the state to enter from s, or nil to stay. It sets the triggers that it acts on to 0 in values.
func (m *Machine) choose(s *state, values []float32, done bool) *state {
	for _, t := range s.transitions {
		terms, holds := t.when.match(values, done)
		if !holds {
			continue
		}
		// A trigger or the end of the tag is a moment, and so can begin the same state again.
		moment := false
		for _, term := range terms {
			if term.parameter == doneParameter {
				moment = moment || done
			} else if m.parameters[term.parameter].trigger && values[term.parameter] != 0 {
				values[term.parameter] = 0
				moment = true
			}
		}
		if t.to != s || moment {
			return t.to
		}
		break
	}
	if done {
		return s.next
	}
	return nil
}
