package menu

import (
	"cmp"
	"strings"

	"github.com/sortie/sortie/engine"
)

// maxLabelWidth is the most pixels that the name of a key or button may take, in a cell of the options or on a key cap.
const maxLabelWidth = 70

var (
	keyLabels = map[string]string{
		"Up": "↑", "Down": "↓", "Left": "←", "Right": "→",
		"ShiftLeft": "L Shift", "ShiftRight": "R Shift", "ControlLeft": "L Ctrl", "ControlRight": "R Ctrl",
		"AltLeft": "L Alt", "AltRight": "R Alt", "MetaLeft": "L Meta", "MetaRight": "R Meta",
		"Backquote": "`", "Backslash": `\`, "IntlBackslash": "<", "BracketLeft": "[", "BracketRight": "]", "Comma": ",",
		"Equal": "=", "Minus": "-", "Period": ".", "Quote": "'", "Semicolon": ";", "Slash": "/",
		"NumpadAdd": "Num +", "NumpadDecimal": "Num .", "NumpadDivide": "Num /", "NumpadEnter": "Num Enter",
		"NumpadEqual": "Num =", "NumpadMultiply": "Num *", "NumpadSubtract": "Num -",
		"Escape": "Esc", "PageUp": "Page ↑", "PageDown": "Page ↓", "ContextMenu": "Menu", "PrintScreen": "Print", "ScrollLock": "Scroll",
	}
	padLabels = map[string]string{
		"South": "A", "East": "B", "West": "X", "North": "Y", "Up": "D-pad ↑", "Down": "D-pad ↓", "Left": "D-pad ←", "Right": "D-pad →",
		"LeftBumper": "LB", "RightBumper": "RB", "LeftTrigger": "LT", "RightTrigger": "RT", "LeftStick": "L3", "RightStick": "R3",
		"LeftX-": "Stick ←", "LeftX+": "Stick →", "LeftY-": "Stick ↑", "LeftY+": "Stick ↓",
		"RightX-": "R stick ←", "RightX+": "R stick →", "RightY-": "R stick ↑", "RightY+": "R stick ↓",
	}
)

// label returns a name for a binding that is no wider than maxLabelWidth.
func (s *skin) label(b engine.Binding) string {
	name, onPad := strings.CutPrefix(b.Label(s.rt), "Pad ")
	if onPad {
		name = cmp.Or(padLabels[name], name)
	} else {
		name = cmp.Or(keyLabels[name], strings.Replace(name, "Numpad", "Num ", 1))
	}
	return s.pen.Shorten(name, maxLabelWidth)
}
