package sequence

import (
	"fmt"
	"math"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const installCall = "sequence.Install"

// defaultCommand is the kind of [engine.Command] that answers a line, unless [System.Command] is changed.
const defaultCommand = 255

// System runs a world's runners.
type System struct {
	// Command is the kind of the commands that [Line.Answer] makes. It starts at 255.
	// Change it if the game uses that number itself.
	Command uint8

	engine    *engine.Engine
	manager   *assets.Manager
	flags     *Flags
	query     *ecs.Query1[Runner]
	runners   *ecs.Map1[Runner]
	labelled  *ecs.Query1[scene.Label]
	functions map[string]Func
	controls  *controls
	triggers  *ecs.Query3[geom.Transform, Trigger, Runner]
	visitors  *ecs.Query2[geom.Transform, Visitor]
	// use is the action that works triggers, if hasUse is set.
	use    engine.Action
	hasUse bool

	// due holds the runners that have steps to take in this tick.
	due []dueRunner
	// listening has, for each player who pressed something in this tick, the runner whose line that player saw.
	listening [engine.MaxPlayers]ecs.Entity
	// choices holds those of the line that was last asked for.
	choices []Choice
	// checked has the edition of each script whose calls have been looked up, and warned the steps that have been warned of.
	checked map[assets.ID[Script]]*Script
	warned  map[*step]bool
}

// dueRunner is a runner, and the step at which it goes on.
type dueRunner struct {
	entity ecs.Entity
	id     assets.ID[Script]
	script *Script
	step   int
	// resumes means that the step is a call that has begun already.
	resumes bool
	// state is the runner's when it was found due. If it changes, a function has started or stopped the runner.
	state State
}

// Install adds a system called "sequence" to e's Tick phase, and lets e's manager load scripts.
// Moves need tween.Install and animations anim.Install: call those after it.
func Install(e *engine.Engine) *System {
	w := e.World
	s := &System{
		Command: defaultCommand,
		engine:  e, manager: e.Runtime.Assets(), flags: ecs.Resource[Flags](w),
		query: ecs.NewQuery1[Runner](w), runners: ecs.NewMap1[Runner](w), labelled: ecs.NewQuery1[scene.Label](w),
		triggers: ecs.NewQuery3[geom.Transform, Trigger, Runner](w), visitors: ecs.NewQuery2[geom.Transform, Visitor](w),
		functions: map[string]Func{}, checked: map[assets.ID[Script]]*Script{}, warned: map[*step]bool{},
	}
	s.Flags()
	Register(s.manager)
	engine.Provide(w, installCall)
	e.Add(engine.Tick, "sequence", s.tick)
	return s
}

// Flags returns the world's flags. Only Tick systems should change them.
func (s *System) Flags() *Flags {
	// A game that was saved before it had sequences leaves the world with none.
	if ecs.Resource[Flags](s.engine.World) == nil {
		s.flags = ecs.SetResource(s.engine.World, Flags{})
	}
	return s.flags
}

// Busy reports whether a script that includes the player is running, unless it is a Background one.
// A game leaves that player's controls alone while it is true.
func (s *System) Busy(player int) bool {
	for _, row := range s.query.All() {
		if r := row.Get(); r.Running() && !r.Background && r.includes(player) {
			return true
		}
	}
	return false
}

func (s *System) tick() {
	s.Flags()
	s.due = s.due[:0]
	s.noteListeners()
	s.fireTriggers()
	var id assets.ID[Script]
	var script *Script
	for e, row := range s.query.All() {
		r := row.Get()
		if r.State >= Ending {
			s.finish(e, r)
			continue
		}
		if r.Script != id {
			id = r.Script
			script = s.scriptOf(id)
		}
		if script == nil {
			r.State = Ending
			continue
		}
		due := dueRunner{entity: e, id: id, script: script}
		if s.isDue(r, &due) {
			due.state = r.State
			s.due = append(s.due, due)
		}
	}
	// Steps run outside the loop, so that what a function spawns is there for the next step.
	for i := range s.due {
		s.run(&s.due[i])
	}
}

func (s *System) finish(e ecs.Entity, r *Runner) {
	if r.State == Ending && r.Despawn {
		s.engine.World.Despawn(e)
	}
	r.State = Stopped
}

// scriptOf returns a script, or nil. It warns of unknown functions when it first meets an edition.
func (s *System) scriptOf(id assets.ID[Script]) *Script {
	script, ok := assets.Get(s.manager, id)
	if !ok {
		return nil
	}
	if s.checked[id] != script {
		s.checked[id] = script
		clear(s.warned)
		s.manager.Warn(s.Check(script))
	}
	return script
}

// isDue counts a tick at the runner's step, and reports whether it goes on. If so, it sets where.
func (s *System) isDue(r *Runner, due *dueRunner) bool {
	script := due.script
	if r.State == Starting {
		first, ok := script.start(r.From)
		if !ok {
			s.manager.Warn(script.missingLabel(r.From))
			r.State = Ending
			return false
		}
		due.step = first
		r.State = Waiting
		return true
	}
	current := script.stepAt(&r.Place)
	if current == nil {
		current = script.find(&r.Place)
		if current == nil {
			s.manager.Warn(fmt.Errorf("%s: a runner's step and its label %q are gone from the file, so it has stopped", script.name, r.Place.Label))
			r.State = Ending
			return false
		}
		if current.place.This != r.Place.This {
			due.step = int(current.place.Step)
			return true
		}
		r.Place = current.place
	}
	if r.Elapsed < math.MaxInt32 {
		r.Elapsed++
	}
	due.step = int(r.Place.Step) + 1
	switch current.op {
	case opWait:
		return r.Elapsed >= current.ticks
	case opMove:
		return r.Elapsed >= r.Length
	case opUntil:
		return current.until.holds(s.flags)
	case opPlay:
		return s.hasPlayed(due.entity, r, current)
	case opSay:
		next, answered := s.answer(due.entity, r, current)
		due.step = next
		return answered
	}
	due.step = int(r.Place.Step)
	due.resumes = current.op == opCall
	return true
}

// run takes steps until one has to wait. The script has no loop without one.
func (s *System) run(due *dueRunner) {
	for index := due.step; ; due.resumes = false {
		// A function may have despawned or restarted the runner, or moved it in memory.
		r := s.runners.Get(due.entity)
		if r == nil || r.State != due.state || r.Script != due.id {
			return
		}
		current := &due.script.steps[index]
		if !due.resumes {
			if !current.guard.holds(s.flags) {
				index = current.otherwise
				continue
			}
			r.Place = current.place
			r.Elapsed = 0
		}
		r.State = Waiting
		due.state = Waiting
		if s.begin(due, r, current) {
			return
		}
		index++
		if current.op == opJump || current.op == opSay {
			index = current.target
		}
	}
}

// begin does what a step says, and reports whether the runner stays at it. It may leave r invalid.
func (s *System) begin(due *dueRunner, r *Runner, current *step) (stays bool) {
	switch current.op {
	case opEnd:
		r.State = Ending
		return true
	case opUntil:
		return !current.until.holds(s.flags)
	case opMove:
		s.move(due, r, current)
	case opPlay:
		s.play(due, r, current)
	case opSound:
		s.engine.Runtime.PlaySoundWith(current.sound, current.volume, runtime.SoundOptions{})
	case opMusic:
		s.playMusic(current)
	case opSay:
		return s.speak(r, current)
	case opSet:
		s.set(current)
	case opCall:
		return !s.call(due, r, current)
	}
	return current.alwaysWaits()
}

func (s *System) set(current *step) {
	if current.relative {
		s.flags.Add(current.name, current.value)
	} else {
		s.flags.Set(current.name, current.value)
	}
}

// isNew reports whether a step has not been warned of before, and notes that it now is.
func (s *System) isNew(current *step) bool {
	told := s.warned[current]
	s.warned[current] = true
	return !told
}
