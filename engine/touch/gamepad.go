package touch

import (
	"cmp"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// gamepad is the controls as the engine's actions read them.
type gamepad struct{ *Controls }

func (g gamepad) BeginFrame() {
	g.screen.measure(g.rt)
	for _, s := range g.sticks() {
		s.follow(g.rt, &g.screen, g.hasStick(s))
	}
}

func (g gamepad) EndTick() {
	for _, s := range g.sticks() {
		s.spendTick()
	}
}

func (g gamepad) ReadButton(name input.PadButton) (held, pressed bool) {
	for _, finger := range g.rt.Touches() {
		if finger.Owner == g.Button(name).owner() {
			held = true
			pressed = pressed || finger.Began
		}
	}
	return held, pressed
}

func (g gamepad) ReadAxis(axis input.PadAxis) float32 {
	for _, s := range g.sticks() {
		switch axis {
		case s.x:
			return s.tilt(g.rt).X
		case s.y:
			return s.tilt(g.rt).Y
		}
	}
	return 0
}

func (g gamepad) Label(name input.PadButton) string {
	return cmp.Or(g.Button(name).Label, g.engine.Actions.BoundTo(engine.TouchButton(name)))
}
