// Package autopilot plays the game. It remembers nothing from tick to tick: it
// looks at the world, and gives the input that a player could give. It expects
// things to go on as they are going, and never runs the simulation ahead.
//
// survey.go finds what is dangerous and what is worth going for, chart.go finds
// where a ship can go and still survive, and this file works the controls.
package autopilot

import (
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

const (
	station       = 100 // the x on the screen at which the ship waits
	beamWorthy    = 8   // the least health of an enemy that is worth a beam
	tapTicks      = 8   // the ticks between two presses of fire, which a person could keep up
	continueDelay = 90  // the ticks before the autopilot takes a continue
)

// Pilot chooses inputs for every ship of a game.
type Pilot struct {
	game  *rules.Game
	world *ecs.World
	last  *engine.Input
	survey
	chart chart
}

// New returns a pilot for the game in world.
func New(world *ecs.World, game *rules.Game) *Pilot {
	return &Pilot{game: game, world: world, last: ecs.Resource[engine.Input](world), survey: newSurvey(world, game)}
}

// Input returns what to do in the next tick.
func (p *Pilot) Input() (in engine.Input) {
	s := p.game.Session
	if s.Phase == rules.Continue && s.Since >= continueDelay {
		return p.game.Controls.ContinueInput()
	} else if s.Phase != rules.Playing {
		return in
	}
	for player, c := range p.game.Controls.Players {
		ship, at := p.game.Ship(player)
		switch {
		case ship == nil:
		case s.Since%stepTicks == 0:
			p.decide(&in, c, ship, at.Sub(p.game.Field().Min))
		default:
			// Between decisions the controls stay as they were.
			for _, action := range [...]engine.Action{c.Left, c.Right, c.Up, c.Down, c.Fire} {
				in.Strengths[action] = p.last.Strengths[action]
			}
		}
	}
	return in
}

// decide sets one ship's controls. Positions are on the screen from here on.
func (p *Pilot) decide(in *engine.Input, c rules.PlayerControls, ship *rules.Ship, at geom.Vec) {
	p.look(at)
	speed := p.game.TopSpeed(ship)
	hull := collide.Collider{}
	if own := p.hull(ship); own != nil {
		hull = *own
	}
	p.chart.centerOn(at, hull, speed)
	stick := p.chart.steer(p.game, p.threats, p.goal(ship, at)).Scale(1 / speed)
	in.Set(c.Left, -stick.X)
	in.Set(c.Right, stick.X)
	in.Set(c.Up, -stick.Y)
	in.Set(c.Down, stick.Y)
	if p.holdsFire(ship, at) {
		in.Set(c.Fire, 1)
	}
	if pod := ecs.Get[rules.Pod](p.world, ship.Companion); pod != nil && p.game.Session.Since%(4*tapTicks) == 0 && p.pressesPod(pod, ship, at) {
		in.Set(c.Pod, 1)
	}
}

// goal returns where the ship would be if nothing were in the way.
func (p *Pilot) goal(ship *rules.Ship, at geom.Vec) geom.Vec {
	if p.escape.found {
		return p.escape.at
	} else if p.pickup.found {
		return p.pickup.at
	}
	goal := geom.V(float32(station-30*ship.Player), rules.FieldHeight/2)
	if p.target.found {
		goal.Y = p.target.at.Y
	}
	goal.Y = p.game.ClearHeight(geom.V(p.game.Session.Scroll+at.X, goal.Y), 24+geom.Mul(p.game.Session.Pace, 40))
	return goal
}

func (p *Pilot) linedUp(at geom.Vec) bool { return p.target.found && geom.Abs(p.target.at.Y-at.Y) < 10 }

// holdsFire reports whether to hold fire in this step. It charges while there is nothing to hurt,
// releases the beam when lined up with a tough enemy, and otherwise taps.
func (p *Pilot) holdsFire(ship *rules.Ship, at geom.Vec) bool {
	switch {
	case !p.target.found && p.vulnerable == 0 || p.target.armored:
		return true
	case p.target.health >= beamWorthy && p.vulnerable <= 2 && p.game.Session.Pilots[ship.Player].Arms.Pod < 2:
		return !p.linedUp(at) || ship.Charge < rules.FullCharge
	}
	return p.game.Session.Since%tapTicks < tapTicks/2
}

// pressesPod reports whether to launch or recall the pod. The autopilot keeps the pod
// docked in front, but sends it into a boss when its laser would not reach.
func (p *Pilot) pressesPod(pod *rules.Pod, ship *rules.Ship, at geom.Vec) bool {
	siege := p.target.boss && p.game.Session.Pilots[ship.Player].Arms.Laser != rules.WaveLaser
	switch pod.State {
	case rules.Docked:
		return pod.Behind || siege && p.linedUp(at)
	case rules.Loose:
		return !siege && ecs.Get[geom.Transform](p.world, ship.Companion).Position.X > p.game.Session.Scroll+at.X
	default:
		return false
	}
}
