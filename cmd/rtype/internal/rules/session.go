package rules

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

const (
	startingLives = 3
	respawnTicks  = 80
	scrollSpeed   = 1
	// AnnounceTicks is how long after a win or a loss it is announced.
	AnnounceTicks = 130
	// OutcomeTicks is how long after it the player may start again: late enough that a last burst of fire does not.
	OutcomeTicks = 200
	// titleLoop is a distance after which every repeating backdrop is back where it began.
	titleLoop = 96000
)

// Phase is where the player is in the game.
type Phase uint8

// The phases.
const (
	Title Phase = iota
	Playing
	Won
	Lost
)

// Session is the world resource that holds the state of play.
type Session struct {
	Phase Phase
	Since int // ticks in this phase
	Stage int
	// Lives includes the ship that is flying.
	Score, Best, Lives int
	// Scroll is the left edge of the screen, and Pace how far it moved in this tick.
	Scroll, Pace float32
	Respawn      int     // ticks until the next ship
	Shake        float32 // of the camera, in pixels
}

func (s *Session) enter(phase Phase) { s.Phase, s.Since = phase, 0 }

// Over reports whether the game has been won or lost, and the dust has settled.
func (s *Session) Over() bool { return s.Phase >= Won && s.Since >= OutcomeTicks }

// Start begins a new game.
func (g *Game) Start() {
	g.world.DespawnBatch(ecs.NewQuery(g.world))
	*g.Session = Session{Phase: Playing, Stage: 1, Best: g.Session.Best, Lives: startingLives, Respawn: 1}
	for _, pool := range g.Debris.Pools() {
		pool.Particles = pool.Particles[:0]
	}
}

func (g *Game) stepSession() {
	g.Cues = g.Cues[:0]
	s := g.Session
	s.Shake = max(s.Shake-0.25, 0)
	if (s.Phase == Title || s.Over()) && g.engine.Input().Pressed(g.Controls.Start) {
		g.Start()
		g.play(g.Content.sounds.start, g.Field().Center())
	}
	s.Since++
	switch s.Phase {
	case Title:
		s.Scroll, s.Pace = float32(s.Since%titleLoop), 1
		return
	case Playing:
		s.Pace = geom.Clamp(g.stageLength()-ScreenWidth-s.Scroll, 0, scrollSpeed)
		if s.Respawn == 1 {
			g.launchShip()
		}
		s.Respawn = max(s.Respawn-1, 0)
	case Won, Lost:
		s.Pace = 0
		if s.Since == AnnounceTicks {
			g.play(g.Content.sounds.outcome[s.Phase-Won], g.Field().Center())
		}
	}
	s.Scroll += s.Pace
}

func (g *Game) stageLength() float32 {
	stage, _ := assets.Get(g.Content.manager, g.Content.Stage)
	return float32(stage.Width) * stage.CellSize().X
}

func (g *Game) award(points int) {
	g.Session.Score += points
	g.Session.Best = max(g.Session.Best, g.Session.Score)
}
