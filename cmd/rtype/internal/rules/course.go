package rules

import (
	"strings"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

const (
	maxSpeed     = 16
	acceleration = 1.0 / 32
	// restTicks is how long the screen must be empty before a stop ends, or a stage that has no boss.
	restTicks = 90
)

// Course is how far a stage has got.
type Course struct {
	// Scroll is the left edge of the screen, and Pace how far it moved in this tick.
	Scroll, Pace float32
	// Served is the x of the last stop mark that has ended, and Held the ticks spent at the current one.
	Served float32
	Held   int
	// Sent is the x up to which the waves of the map have been started.
	Sent float32
	// Fresh is set until the first waves after a start or a checkpoint have been sent.
	Fresh bool
}

func isMark(mark *tiled.Object, name string) bool { return strings.EqualFold(mark.Name, name) }

// lastMark returns the nearest mark of a kind that the screen has reached, or nil.
func (s *Stage) lastMark(name string, scroll float32) (last *tiled.Object) {
	marks := s.objects("marks")
	for i := range marks {
		if mark := &marks[i]; mark.Position.X <= scroll && isMark(mark, name) && (last == nil || mark.Position.X >= last.Position.X) {
			last = mark
		}
	}
	return last
}

// checkpoint returns where play resumes after a loss at scroll.
func (s *Stage) checkpoint(scroll float32) float32 {
	if mark := s.lastMark("checkpoint", scroll); mark != nil {
		return max(mark.Position.X, 0)
	}
	return 0
}

func (s *Stage) speed(scroll float32) float32 {
	speed := s.Map().Properties.Float("speed", 1)
	if mark := s.lastMark("speed", scroll); mark != nil {
		speed = mark.Properties.Float("speed", speed)
	}
	if speed > 0 {
		return min(speed, maxSpeed)
	}
	return 1
}

// nextStop returns where the screen must next stand still, and for how many ticks. The end of the stage is a stop.
func (s *Stage) nextStop(served float32) (x float32, ticks int) {
	x = s.End()
	marks := s.objects("marks")
	for i := range marks {
		if mark := &marks[i]; mark.Position.X > served && mark.Position.X < x && isMark(mark, "stop") {
			x = mark.Position.X
			ticks = mark.Properties.Int("ticks", 0)
		}
	}
	return x, ticks
}

// advance scrolls the screen, as the stage's marks say.
func (g *Game) advance() {
	s, stage := g.Session, g.Stage()
	stop, ticks := stage.nextStop(s.Served)
	speed := stage.speed(s.Scroll)
	if s.Fresh {
		s.Pace = speed
	} else if s.Down > 0 {
		speed = 0
	}
	s.Pace = geom.Clamp(speed, s.Pace-acceleration, s.Pace+acceleration)
	if way := stop - s.Scroll; way > s.Pace {
		s.Scroll += s.Pace
		return
	}
	s.Pace = max(stop-s.Scroll, 0)
	s.Scroll = max(stop, s.Scroll)
	s.Held++
	if ticks <= 0 {
		ticks = restTicks
		if s.Down > 0 || g.enemiesRemain() {
			s.Held = 0
		}
	}
	if s.Held < ticks {
		return
	}
	s.Served = stop
	s.Held = 0
	if stop == stage.End() {
		g.clearStage()
	}
}

// enemiesRemain reports whether a wave is still to come, or a boss or an enemy that can be destroyed is left.
func (g *Game) enemiesRemain() bool {
	for _, row := range g.enemies.All() {
		if at, enemy := row.Get(); enemy.Health > 0 && g.Field().Contains(at.Position) {
			return true
		}
	}
	return g.waves.Count()+g.bosses.Count() > 0
}

func (g *Game) aimCamera() {
	g.Camera.Camera.Center = geom.V(g.Session.Scroll+ScreenWidth/2, ScreenHeight/2)
}
