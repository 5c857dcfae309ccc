package controls

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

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

// Label returns a name for a binding that fits a key cap, on the keyboard layout in use. Buttons have an Xbox gamepad's names.
func Label(in runtime.Input, b engine.Binding) string {
	name, onPad := strings.CutPrefix(b.Label(in), "Pad ")
	if onPad {
		return cmp.Or(padLabels[name], name)
	}
	return cmp.Or(keyLabels[name], strings.Replace(name, "Numpad", "Num ", 1))
}

// Prompts names the key or button of an action on the device that the player last used.
// It follows rebinding, and allocates nothing while that stays the same.
type Prompts struct {
	Actions *engine.Actions
	// Devices are those of the player. 0 means all.
	Devices engine.Devices

	known map[engine.Action]*prompt
}

// prompt holds the labels of an action, which were made from these bindings and devices.
type prompt struct {
	bindings []engine.Binding
	devices  engine.Devices
	key, pad string
}

// Label returns the name of the action's first binding on the device last used, and whether that
// is a gamepad or the screen, whose buttons are round. It is empty if there is none.
func (p *Prompts) Label(in runtime.Input, action engine.Action) (label string, pad bool) {
	known := p.known[action]
	if known == nil || known.devices != p.Devices || !slices.Equal(known.bindings, p.Actions.Bindings(action)) {
		known = p.learn(in, action)
	}
	switch in.LastSource() {
	case input.SourcePad:
		return known.pad, true
	case input.SourceTouch:
		label = p.Actions.TouchLabel(action)
		return label, label != ""
	}
	return known.key, false
}

func (p *Prompts) learn(in runtime.Input, action engine.Action) *prompt {
	learnt := &prompt{bindings: slices.Clone(p.Actions.Bindings(action)), devices: p.Devices}
	for _, b := range slices.Backward(p.Actions.BindingsOn(cmp.Or(p.Devices, engine.AllDevices), action)) {
		if b.Device() == input.Pads {
			learnt.pad = Label(in, b)
		} else if !b.OnScreen() {
			learnt.key = Label(in, b)
		}
	}
	if p.known == nil {
		p.known = map[engine.Action]*prompt{}
	}
	p.known[action] = learnt
	return learnt
}

// Show writes text after the cap of the action's key or button, in the UI's next place.
func (p *Prompts) Show(u *ui.UI, action engine.Action, text string) {
	label, pad := p.Label(u.Runtime(), action)
	u.KeyPrompt(label, pad, text)
}
