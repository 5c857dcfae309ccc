package rules

import (
	"github.com/sortie/sortie/engine"
)

type order uint8

const (
	orderStart order = iota + 1
	orderContinue
	orderGiveUp
	orderTitle
)

// Orders is how menus and settings reach the simulation. They travel in the
// next tick's input, so a replay holds them, and plays the same under any settings.
type Orders struct {
	// Autofire makes holding fire shoot over and over. The beam then charges while fire is not held.
	Autofire [MaxPlayers]bool
	// LessFlash leaves out hit flashes and blinking.
	LessFlash bool

	controls *Controls
	pending  order
	setup    Setup
}

// Start begins a new game, in any phase.
func (o *Orders) Start(setup Setup) {
	o.pending = orderStart
	o.setup = setup
}

// Continue spends a continue, in the phase [Continue].
func (o *Orders) Continue() { o.pending = orderContinue }

// GiveUp declines to, and loses the game.
func (o *Orders) GiveUp() { o.pending = orderGiveUp }

// Title leaves the game for the title, in any phase.
func (o *Orders) Title() { o.pending = orderTitle }

// Apply returns in with the settings and the latest order in it. It is the engine's Controller.
func (o *Orders) Apply(in engine.Input) engine.Input {
	c := &o.controls.orders
	for i, on := range o.Autofire {
		if on {
			in.Set(c.autofire[i], 1)
		}
	}
	if o.LessFlash {
		in.Set(c.lessFlash, 1)
	}
	if o.pending != 0 {
		in.Strengths[c.order] = uint8(o.pending)
		in.Strengths[c.difficulty] = uint8(o.setup.Difficulty)
		in.Strengths[c.players] = uint8(o.setup.Players)
		in.Strengths[c.stage] = uint8(min(o.setup.Stage, MaxStages))
		o.pending = 0
	}
	return in
}

// ContinueInput returns the input that [Orders.Continue] leads to.
func (c *Controls) ContinueInput() (in engine.Input) {
	in.Strengths[c.orders.order] = uint8(orderContinue)
	return in
}

// LessFlash reports whether the players have asked to be spared flashes.
func (g *Game) LessFlash() bool { return g.engine.Input().Held(g.Controls.orders.lessFlash) }

func (g *Game) applyOrders() {
	in, c, s := &g.engine.Input().Strengths, &g.Controls.orders, g.Session
	switch given := order(in[c.order]); {
	case given == orderStart:
		g.Start(Setup{int(in[c.players]), Difficulty(in[c.difficulty]), int(in[c.stage])})
	case given == orderContinue && s.Phase == Continue:
		s.Continues--
		g.refillLives()
		g.resume(g.Stage().checkpoint(s.Scroll))
	case given == orderGiveUp && s.Phase == Continue:
		s.enter(Lost)
	case given == orderTitle:
		g.clearWorld()
		*s = Session{Setup: Setup{Stage: 1}}
	}
}
