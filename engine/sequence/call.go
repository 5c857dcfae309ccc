package sequence

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/internal/spelling"
)

// Func is a function of the game's that scripts call by name. It runs in a tick, and so keeps
// all that it changes in the world. If it returns false, the script waits and calls it again in the next tick.
type Func func(call Call) (done bool)

// Call is what a [Func] is given. It is valid until the function returns.
type Call struct {
	// Runner is the entity whose script is calling.
	Runner ecs.Entity
	// Elapsed is how many ticks the script has waited for this call. It is 0 the first time.
	Elapsed int
	// Player is the one who last answered a line of the script.
	Player int

	system *System
	args   []argument
}

// Len returns the number of arguments.
func (c Call) Len() int { return len(c.args) }

func (c Call) argument(i int) argument {
	if i >= len(c.args) {
		return argument{}
	}
	return c.args[i]
}

// Text returns argument i, counted from 0, as the file has it. It is "" if there is none.
func (c Call) Text(i int) string { return c.argument(i).text }

// Number returns argument i as a number. True is 1. Text, false and a missing argument are 0.
func (c Call) Number(i int) float32 { return float32(c.argument(i).number) }

// Int is [Call.Number] for whole numbers. It drops any fraction, and stops at the ends of 32 bits.
func (c Call) Int(i int) int { return int(min(max(c.argument(i).number, -1<<31), 1<<31-1)) }

// Actor returns the entity that argument i names, or the zero entity.
func (c Call) Actor(i int) ecs.Entity {
	r := c.system.runners.Get(c.Runner)
	if r == nil {
		return ecs.Entity{}
	}
	e, _ := c.system.actor(c.Runner, r, c.Text(i))
	return e
}

// Define lets scripts call f by a name. It panics if f is nil or the name is taken.
func (s *System) Define(name string, f Func) {
	if f == nil || s.functions[name] != nil {
		panic(fmt.Sprintf("sequence: Define of %q needs a function, and a name that no other has", name))
	}
	s.functions[name] = f
}

// Do is [System.Define] for a function that a script never has to wait for.
func (s *System) Do(name string, f func(call Call)) {
	s.Define(name, func(call Call) bool {
		f(call)
		return true
	})
}

// Check returns an error for each function that a script calls and the game has not defined.
// The system logs the same when it first runs the script, and skips those steps.
func (s *System) Check(script *Script) error {
	var problems []error
	told := map[string]bool{}
	for i := range script.steps {
		current := &script.steps[i]
		if current.op != opCall || s.functions[current.name] != nil || told[current.name] {
			continue
		}
		told[current.name] = true
		hint := spelling.Hint(current.name, slices.Sorted(maps.Keys(s.functions)))
		problems = append(problems, script.errorAt(current.offset, "the game has defined no function %q%s", current.name, hint))
	}
	return errors.Join(problems...)
}

func (s *System) call(due *dueRunner, r *Runner, current *step) (done bool) {
	f := s.functions[current.name]
	return f == nil || f(Call{Runner: due.entity, Elapsed: int(r.Elapsed), Player: int(r.Answerer) % engine.MaxPlayers, system: s, args: current.args})
}
