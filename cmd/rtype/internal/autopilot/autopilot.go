// Package autopilot plays the game. It looks at the world, and gives the input that a
// player could give. It expects things to go on as they are going, and never runs the simulation ahead.
// Offline it remembers nothing from tick to tick, so a saved game goes on the same.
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
	maxDelay      = 8   // the most ticks of input delay that the autopilot allows for
)

// Pilot chooses inputs for the ships of a game.
type Pilot struct {
	game   *rules.Game
	engine *engine.Engine
	world  *ecs.World
	// sent holds each player's latest inputs, newest first. Online, the world sees them only after a delay.
	sent [rules.MaxPlayers][maxDelay]engine.Input
	survey
	chart chart
}

// New returns a pilot for a game.
func New(e *engine.Engine, game *rules.Game) *Pilot {
	return &Pilot{game: game, engine: e, world: e.World, survey: newSurvey(e.World, game)}
}

// Control is a controller for [engine.Engine.AddController] that flies the ship of each seat. It passes on a command that it is given.
func (p *Pilot) Control(seat int, given engine.Input) engine.Input {
	player := p.engine.PlayerAt(seat)
	if player < 0 || player >= rules.MaxPlayers {
		return engine.Input{}
	}
	in := p.Input(player)
	if given.Command.Kind != 0 {
		in.Command = given.Command
	}
	sent := p.sent[player][:]
	copy(sent[1:], sent)
	sent[0] = in
	return in
}

// Input returns what a player should do in the next tick.
func (p *Pilot) Input(player int) engine.Input {
	s := p.game.Session
	ship, at := p.game.Ship(player)
	switch {
	case s.InLobby():
		return engine.Input{Command: p.lobbyCommand(player)}
	case s.Phase == rules.Continue && s.Since >= continueDelay:
		return engine.Input{Command: rules.ContinueCommand()}
	case s.Phase != rules.Playing || ship == nil:
		return engine.Input{}
	case s.Since%stepTicks == 0:
		return p.decide(ship, at.Sub(p.game.Field().Min))
	}
	// Between decisions the stick and fire stay as they were.
	last := p.engine.InputOf(player)
	if p.engine.Shared() {
		last = &p.sent[player][0]
	}
	in := last.Continued()
	in.Set(p.game.Controls.Pod, 0)
	return in
}

// lobbyCommand starts the first online game: as the host, as soon as the second player is in, and as a guest, when the host is ready.
func (p *Pilot) lobbyCommand(player int) engine.Command {
	s := p.game.Session
	switch {
	case s.Phase != rules.Title || s.Crew.Present() < rules.MaxPlayers:
	case player == 0:
		return rules.StartCommand(s.Crew.Next)
	case !s.Crew.Members[player].Ready:
		return rules.ReadyCommand(true)
	}
	return engine.Command{}
}

// afterDelay returns where a ship will be on the screen when the inputs that are on their way have moved it.
func (p *Pilot) afterDelay(ship *rules.Ship, at geom.Vec, delay int) geom.Vec {
	c := &p.game.Controls
	for i := range delay {
		in := &p.sent[ship.Player][i]
		at = at.Add(geom.V(in.Axis(c.Left, c.Right), in.Axis(c.Up, c.Down)).Scale(p.game.TopSpeed(ship)))
	}
	return at
}

// decide returns one ship's input. Positions are on the screen from here on.
func (p *Pilot) decide(ship *rules.Ship, at geom.Vec) engine.Input {
	var in engine.Input
	c := &p.game.Controls
	delay := min(p.engine.NetStats().InputDelay, maxDelay)
	at = p.afterDelay(ship, at, delay)
	p.look(at, delay)
	p.chart.delay = delay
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
	return in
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
