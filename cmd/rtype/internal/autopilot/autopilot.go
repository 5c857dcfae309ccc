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
	station  = 100 // where on the screen it likes to be
	sturdy   = 8   // the health that is worth a beam
	tapTicks = 8   // between presses: as fast as a person keeps up
	ponder   = 90  // ticks that it takes to decide to continue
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
	if s.Phase == rules.Continue && s.Since >= ponder {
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
			// Between decisions it keeps its hands where they are.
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
	p.chart.lay(at, hull, speed)
	stick := p.chart.steer(p.game, p.threats, p.goal(ship, at)).Scale(1 / speed)
	in.Set(c.Left, -stick.X)
	in.Set(c.Right, stick.X)
	in.Set(c.Up, -stick.Y)
	in.Set(c.Down, stick.Y)
	if p.holdsFire(ship, at) {
		in.Set(c.Fire, 1)
	}
	if pod := ecs.Get[rules.Pod](p.world, ship.Companion); pod != nil && p.game.Session.Since%(4*tapTicks) == 0 && p.commands(pod, ship, at) {
		in.Set(c.Pod, 1)
	}
}

// goal returns where the ship would be if nothing were in the way.
func (p *Pilot) goal(ship *rules.Ship, at geom.Vec) geom.Vec {
	if p.refuge.found {
		return p.refuge.at
	} else if p.prize.found {
		return p.prize.at
	}
	goal := geom.V(float32(station-30*ship.Player), rules.FieldHeight/2)
	if p.prey.found {
		goal.Y = p.prey.at.Y
	}
	goal.Y = p.game.ClearHeight(geom.V(p.game.Session.Scroll+at.X, goal.Y), 24+geom.Mul(p.game.Session.Pace, 40))
	return goal
}

func (p *Pilot) linedUp(at geom.Vec) bool { return p.prey.found && geom.Abs(p.prey.at.Y-at.Y) < 10 }

// holdsFire charges while there is time or armour, looses the beam when lined up, and otherwise taps.
func (p *Pilot) holdsFire(ship *rules.Ship, at geom.Vec) bool {
	switch {
	case !p.prey.found && p.crowd == 0 || p.prey.armored:
		return true
	case p.prey.health >= sturdy && p.crowd <= 2 && p.game.Session.Pilots[ship.Player].Arms.Pod < 2:
		return !p.linedUp(at) || ship.Charge < rules.FullCharge
	}
	return p.game.Session.Since%tapTicks < tapTicks/2
}

// commands reports whether to launch or recall the pod. It keeps it in front, but
// sends it into a boss when its laser would not reach.
func (p *Pilot) commands(pod *rules.Pod, ship *rules.Ship, at geom.Vec) bool {
	siege := p.prey.boss && p.game.Session.Pilots[ship.Player].Arms.Laser != rules.WaveLaser
	switch pod.State {
	case rules.Docked:
		return pod.Behind || siege && p.linedUp(at)
	case rules.Loose:
		return !siege && ecs.Get[geom.Transform](p.world, ship.Companion).Position.X > p.game.Session.Scroll+at.X
	default:
		return false
	}
}
