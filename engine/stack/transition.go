package stack

import (
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Transition hides the old scene for half of its time, and shows the new one for
// the other half. The change happens between, out of sight. On an empty stack
// there is only the second half. The zero value changes at once.
type Transition struct {
	Ticks int
	Color runtime.Color
	Ease  tween.Ease
	// Hide draws over the scenes, in the pixels of the screen.
	Hide func(g runtime.Graphics, c Curtain)
}

func (t *Transition) half() float32 { return geom.Mul(float32(t.Ticks), 0.5) }

// Curtain is a moment of a transition.
type Curtain struct {
	// Area is the screen.
	Area  geom.Rect
	Color runtime.Color
	// Amount is how much to hide, from 0 for nothing to 1 for all.
	Amount float32
	// Opening says that the change has happened.
	Opening bool
}

// Cut returns no transition.
func Cut() Transition { return Transition{} }

// Fade returns the transition that fades to a colour and back.
func Fade(ticks int, c runtime.Color) Transition {
	return Transition{Ticks: ticks, Color: c, Hide: func(g runtime.Graphics, c Curtain) {
		g.FillRectangle(c.Area, c.Color.Fade(c.Amount))
	}}
}

// Wipe returns the transition in which a colour crosses the screen from left to right.
func Wipe(ticks int, c runtime.Color) Transition {
	return Transition{Ticks: ticks, Color: c, Ease: tween.InOutSine, Hide: func(g runtime.Graphics, c Curtain) {
		left := (c.Amount - 1) * c.Area.Size().X
		if c.Opening {
			left = -left
		}
		g.FillRectangle(c.Area.Move(geom.V(left, 0)), c.Color)
	}}
}

// Blinds returns the transition in which level slats of a colour close and open.
func Blinds(ticks int, c runtime.Color) Transition {
	return Transition{Ticks: ticks, Color: c, Hide: func(g runtime.Graphics, c Curtain) {
		const slats = 15
		size := c.Area.Size()
		pitch := geom.Floor(size.Y/slats) + 1
		for i := range slats {
			g.FillRectangle(geom.R(c.Area.Min.X, c.Area.Min.Y+float32(i)*pitch, size.X, pitch*c.Amount), c.Color)
		}
	}}
}

// Iris returns the transition in which a colour closes in on the middle of the screen, and opens again.
func Iris(ticks int, c runtime.Color) Transition {
	return Transition{Ticks: ticks, Color: c, Ease: tween.InOutSine, Hide: func(g runtime.Graphics, c Curtain) {
		radius := c.Area.Size().Len()/2 + 1
		g.DrawCircle(c.Area.Center(), radius, radius*c.Amount, c.Color)
	}}
}
