package main

import (
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// flyByTouch starts a game for one by taps, and reads the briefing on the way.
func flyByTouch(t *testing.T) *walker {
	w := newWalker(t, prepareLogging(t, home(t), "", failOnWrite{t}), input.SourceTouch)
	w.choose("title.onePlayer")
	w.arrive("difficulty")
	w.choose("difficulty.normal")
	w.arrive("briefing")
	for _, prompt := range []string{"touch.drag", "action.fire", "touch.pauses"} {
		w.find(prompt)
	}
	w.choose("difficulty.launch")
	w.arrive("flight")
	w.frames(30)
	return w
}

func (w *walker) shipOnScreen() geom.Vec {
	_, at := w.game.Ship(0)
	return at.Sub(w.game.Field().Min)
}

func TestTheShipGoesAsFarAsAFingerThatIsElsewhere(t *testing.T) {
	w := flyByTouch(t)
	from, view := w.shipOnScreen(), w.screen.Viewport()
	finger, drag := geom.V(300, 200), geom.V(45, -30)
	w.device.PressTouch(0, view.Apply(finger))
	w.frames(5)
	if at := w.shipOnScreen(); at.Sub(from).Len() > 0.01 {
		t.Errorf("a finger that only rests has moved the ship from %v to %v", from, at)
	}
	w.device.MoveTouch(0, view.Apply(finger.Add(drag)))
	w.frames(40)
	if moved := w.shipOnScreen().Sub(from); moved.Sub(drag).Len() > 0.5 {
		t.Errorf("the ship went %v, and the finger %v", moved, drag)
	}
}

func TestASecondFingerFiresChargesAndSendsThePod(t *testing.T) {
	w := flyByTouch(t)
	button := func(name input.PadButton) geom.Vec { return w.screen.Viewport().Apply(w.menus.Touch().Center(name)) }
	w.device.PressTouch(0, geom.V(200, 300))
	w.device.PressTouch(1, button(input.PadSouth))
	w.frames(80)
	if ship, _ := w.game.Ship(0); ship.Meter() != 1 {
		t.Errorf("a held Fire has charged the beam to %v", ship.Meter())
	}
	w.device.ReleaseTouch(1)
	w.device.PressTouch(2, button(input.PadEast))
	w.device.ReleaseTouch(2)
	w.frames(1)
	if ship, _ := w.game.Ship(0); ship.Charge != 0 || ship.Trigger == 0 {
		t.Error("letting go of Fire did not fire the beam")
	}
	if !w.engine.Input().Pressed(w.game.Controls.Pod) {
		t.Error("a tap on Pod did not reach the tick")
	}
}
