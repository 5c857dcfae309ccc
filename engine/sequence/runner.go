package sequence

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
)

// State is what a [Runner] is doing.
type State uint8

// The states.
const (
	Starting State = iota // it begins at its From label in the next tick
	Waiting               // for time to pass, a flag, an actor or a function
	Speaking              // a line or a choice is showing
	Ending                // it reached its end in this tick
	Stopped               // it does nothing until [Runner.Start]
)

// EnumNames returns the names that files use.
func (State) EnumNames() []string {
	return []string{"Starting", "Waiting", "Speaking", "Ending", "Stopped"}
}

// Runner is the component that runs a script. Every field but Script can be left out.
type Runner struct {
	Script assets.ID[Script]
	// From is the label at which it starts. Empty is the top of the file.
	From string
	// State starts as Starting. A prefab sets it to Stopped for a script that the game starts later.
	State State
	// Cast gives the entities that the script's actors stand for. A name that it lacks is looked
	// for among the ids of the scene. "self" is the entity that has the runner.
	Cast map[string]ecs.Entity
	// Players are those who see its lines and may answer them. Empty is everyone.
	Players engine.PlayerSet
	// Background marks a script that goes on while people play, such as a guard's round.
	// It makes nobody [System.Busy], and the actions of [System.Bind] leave its lines alone.
	Background bool
	// Despawn removes the entity when the script ends.
	Despawn bool

	// Place is the step at which it is waiting or speaking.
	Place Place
	// Elapsed is how many ticks it has spent at that step, and Length how many a move takes.
	Elapsed, Length int32
	// Serial counts the lines that it has shown, so that a late answer to one does not end the next.
	Serial int32
	// Selected is the number of the choice that the actions of [System.Bind] have reached.
	Selected int32
	// Answerer is the player who answered last.
	Answerer uint8
}

// Start runs the script from a label, or from the top for "", whatever the runner was doing.
func (r *Runner) Start(label string) {
	r.From = label
	r.State = Starting
}

// Stop ends the script where it is. A move or an animation that it began goes on.
func (r *Runner) Stop() { r.State = Stopped }

// Running reports whether the script has yet to end. It is still true in the tick of the
// last step, so that the press which closes a conversation does not open it again.
func (r *Runner) Running() bool { return r.State != Stopped }

// Needs names the part that runs scripts, for the engine's warning.
func (Runner) Needs() string { return installCall }

// CheckResources returns an error, with the nearest name, if the runner's script is loaded
// and lacks the label at which it is to start. Scenes and prefabs call it as they are read.
func (r *Runner) CheckResources(m *assets.Manager) error {
	script, ok := assets.Get(m, r.Script)
	// A runner that is under way, as in a saved game, has no more use for its label.
	if !ok || r.Place != (Place{}) && r.State != Starting {
		return nil
	}
	if _, ok := script.start(r.From); !ok {
		return script.missingLabel(r.From)
	}
	return nil
}

func (r *Runner) includes(player int) bool { return r.Players == 0 || r.Players.Has(player) }
