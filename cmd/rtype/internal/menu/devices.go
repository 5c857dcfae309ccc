package menu

import (
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/engine/ui/controls"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// mouse wraps a runtime and hides its pointer until the player moves it. So a pointer
// that merely lies over the window, as the window opens or changes size, chooses nothing.
type mouse struct {
	runtime.IRuntime
	// moves counts the frames in which it has moved, since a key or button was last pressed.
	moves int
	shown bool
}

const wakingMoves = 3

func (m *mouse) watch() {
	moved := 0
	for _, event := range m.Events() {
		if m.MouseIsTouch() {
			m.moves = 0
			break
		}
		switch event.Kind {
		case input.MouseMoved:
			moved = 1
		case input.MousePressed:
			m.moves = wakingMoves
		case input.KeyPressed, input.PadButtonPressed, input.TouchBegan:
			m.moves = 0
		}
	}
	m.moves = min(m.moves+moved, wakingMoves)
	if awake := m.moves == wakingMoves; awake != m.shown {
		m.shown = awake
		m.SetCursorVisible(awake)
	}
}

// MousePosition is off the screen while the pointer is hidden.
func (m *mouse) MousePosition() geom.Vec {
	if !m.shown {
		return geom.V(-1, -1)
	}
	return m.IRuntime.MousePosition()
}

// onPad reports whether the player last used a gamepad.
func (m *Menus) onPad() bool { return m.u.Source() == input.SourcePad }

// onTouch reports whether the player last used a finger.
func (m *Menus) onTouch() bool { return m.u.Source() == input.SourceTouch }

// pointing reports whether the player is using the mouse or a finger.
func (m *Menus) pointing() bool { return m.mouse.shown || m.onTouch() }

// commandOrder is the order of the actions in Menus.menuKeys.
var commandOrder = [...]ui.Command{ui.Up, ui.Down, ui.Left, ui.Right, ui.Accept}

// fixedInMenus are the keys and buttons that the UI reads for itself. They keep their meaning, whatever they do in flight.
var fixedInMenus = []engine.Binding{
	engine.Key(input.KeyArrowUp), engine.Key(input.KeyArrowDown), engine.Key(input.KeyArrowLeft), engine.Key(input.KeyArrowRight),
	engine.Key(input.KeyEnter), engine.Key(input.KeyNumpadEnter), engine.Key(input.KeySpace), engine.Key(input.KeyEscape), engine.Key(input.KeyTab),
	engine.Button(input.PadUp), engine.Button(input.PadDown), engine.Button(input.PadLeft), engine.Button(input.PadRight),
	engine.Button(input.PadSouth), engine.Button(input.PadEast),
	engine.Axis(input.AxisLeftX, -1), engine.Axis(input.AxisLeftX, 1), engine.Axis(input.AxisLeftY, -1), engine.Axis(input.AxisLeftY, 1),
}

// defineCommands lets the keys that fly and fire work the menus too.
func (m *Menus) defineCommands() {
	m.menuKeys = engine.Actions{}
	c := &m.game.Controls
	for i, actions := range [len(commandOrder)][]engine.Action{{c.Up}, {c.Down}, {c.Left}, {c.Right}, {c.Fire, c.Start}} {
		var bindings []engine.Binding
		for _, action := range actions {
			for _, b := range m.engine.Actions.Bindings(action) {
				isFixed := slices.ContainsFunc(fixedInMenus, func(fixed engine.Binding) bool { return controls.Same(fixed, b) })
				if b.Device() != input.Pointer && !isFixed {
					bindings = append(bindings, b)
				}
			}
		}
		m.menuKeys.Define(actionNames[i], bindings...)
	}
}

func (m *Menus) heldCommands() (held ui.Command) {
	if m.page.takesText && !m.onPad() {
		return 0 // letters are for typing
	}
	in := m.menuKeys.Read(m.rt)
	for i, command := range commandOrder {
		if in.Held(engine.Action(i)) {
			held |= command
		}
	}
	return held
}

// anythingPressed reports whether a key, a button or a finger has just gone down.
func (m *Menus) anythingPressed() bool {
	return m.listening && slices.ContainsFunc(m.rt.Events(), func(e input.Event) bool {
		return e.Kind == input.TouchBegan ||
			e.Kind == input.KeyPressed && m.rt.KeyWentDown(e.Key) ||
			e.Kind == input.MousePressed && m.rt.MouseWentDown(e.Mouse) ||
			e.Kind == input.PadButtonPressed && m.rt.PadWentDown(e.Pad, e.Button)
	})
}
