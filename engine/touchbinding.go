package engine

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/runtime/input"
)

// TouchControls is a gamepad that is drawn on the screen. Package touch has one.
type TouchControls interface {
	// BeginFrame follows the fingers, before the frame's actions are read.
	BeginFrame()
	// EndTick says that the input of a new tick has been read.
	EndTick()
	// ReadButton and ReadAxis answer for the frame or the tick, as the runtime does. An axis is from -1 to 1.
	ReadButton(button input.PadButton) (held, pressed bool)
	ReadAxis(axis input.PadAxis) float32
	// Label returns what is written on a button.
	Label(button input.PadButton) string
}

// touchButtons are the buttons that have a place on the screen.
var touchButtons = [...]input.PadButton{
	input.PadSouth, input.PadEast, input.PadWest, input.PadNorth, input.PadLeftBumper, input.PadRightBumper, input.PadBack, input.PadStart,
}

// TouchButton binds a button on the screen, which is named after the gamepad's: one of the four
// face buttons, a bumper, Back or Start. It has no effect until the game calls touch.Install.
func TouchButton(button input.PadButton) Binding { return Button(button).mustMoveToScreen() }

// TouchAxis binds an axis of the left or right stick on the screen, in the direction -1 or +1.
// It has no effect until the game calls touch.Install.
func TouchAxis(axis input.PadAxis, direction int) Binding {
	return Axis(axis, direction).mustMoveToScreen()
}

// OnScreen reports whether b was made by [TouchButton] or [TouchAxis].
func (b Binding) OnScreen() bool {
	return b.control == touchButtonControl || b.control == touchAxisControl
}

// movedToScreen returns the on-screen twin of a gamepad's binding.
func (b Binding) movedToScreen() (Binding, error) {
	switch {
	case b.control == buttonControl && slices.Contains(touchButtons[:], input.PadButton(b.code)):
		b.control = touchButtonControl
	case b.control == axisControl && input.PadAxis(b.code) < input.AxisLeftTrigger:
		b.control = touchAxisControl
	default:
		return b, fmt.Errorf("the screen has no %s; use a stick's axis or one of the buttons %v", b.name(), touchButtons)
	}
	return b, nil
}

func (b Binding) mustMoveToScreen() Binding {
	moved, err := b.movedToScreen()
	if err != nil {
		panic("engine: " + err.Error())
	}
	return moved
}

// readScreen returns how hard an on-screen binding is held, and whether it has just gone down.
func (b Binding) readScreen(screen TouchControls) (strength float32, pressed bool) {
	if b.control == touchAxisControl {
		tilt := screen.ReadAxis(input.PadAxis(b.code))
		if b.negative {
			tilt = -tilt
		}
		return max(tilt, 0), false
	}
	held, pressed := screen.ReadButton(input.PadButton(b.code))
	if held {
		return 1, pressed
	}
	return 0, pressed
}

func onScreen(bindings []Binding) []Binding {
	return slices.DeleteFunc(slices.Clone(bindings), func(b Binding) bool { return !b.OnScreen() })
}

func offScreen(bindings []Binding) []Binding {
	return slices.DeleteFunc(slices.Clone(bindings), Binding.OnScreen)
}

// SetTouchControls gives the on-screen bindings something to read. touch.Install calls it.
func (a *Actions) SetTouchControls(screen TouchControls) {
	a.screen = screen
	a.apply()
}

// BoundTo returns the name of the first action that has a binding, or "".
func (a *Actions) BoundTo(b Binding) string {
	for i := range a.defined {
		if slices.Contains(a.defined[i].bindings, b) {
			return a.defined[i].name
		}
	}
	return ""
}

// TouchLabel returns what is written on the action's first on-screen button, or "" if it has none.
func (a *Actions) TouchLabel(action Action) string {
	for _, b := range a.Bindings(action) {
		if b.control == touchButtonControl {
			return a.screen.Label(input.PadButton(b.code))
		}
	}
	return ""
}
