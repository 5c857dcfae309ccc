package menu

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// A player's actions, in the order of the menus.
const (
	actionUp = iota
	actionDown
	actionLeft
	actionRight
	actionFire
	actionPod
	actionCount
)

var actionNames = [actionCount]string{"Up", "Down", "Left", "Right", "Fire", "Pod"}

// An action has two slots for keys, and then two for the gamepad.
const (
	padSlot   = 2
	slotCount = 4
)

// slot is the place of one binding.
type slot struct{ player, action, column int }

func (s slot) onPad() bool { return s.column >= padSlot }

func (m *Menus) action(s slot) engine.Action {
	c := m.game.Controls.Players[s.player]
	return [actionCount]engine.Action{c.Up, c.Down, c.Left, c.Right, c.Fire, c.Pod}[s.action]
}

// bindings returns those of the slot's action that are on its kind of device, and the others.
func (m *Menus) bindings(s slot) (kind, others []engine.Binding) {
	for _, b := range m.engine.Actions.Bindings(m.action(s)) {
		if (b.Device() == input.Pads) == s.onPad() {
			kind = append(kind, b)
		} else {
			others = append(others, b)
		}
	}
	return kind, others
}

// put replaces what is in a slot with one binding or none, and returns what was there.
func (m *Menus) put(s slot, b ...engine.Binding) (old []engine.Binding) {
	kind, others := m.bindings(s)
	from := min(s.column%padSlot, len(kind))
	to := min(from+1, len(kind))
	old = slices.Clone(kind[from:to])
	m.engine.Actions.Rebind(m.action(s), slices.Concat(slices.Replace(kind, from, to, b...), others)...)
	return old
}

func (m *Menus) slots(yield func(slot) bool) {
	for i := range rules.MaxPlayers * actionCount * slotCount {
		if !yield(slot{i / slotCount / actionCount, i / slotCount % actionCount, i % slotCount}) {
			return
		}
	}
}

func (m *Menus) bound(s slot) (b engine.Binding, ok bool) {
	if kind, _ := m.bindings(s); s.column%padSlot < len(kind) {
		return kind[s.column%padSlot], true
	}
	return b, false
}

// reserved always pause, or belong to the window and the inspector.
var reserved = []engine.Binding{
	engine.Key(input.KeyEscape), engine.Key(input.KeyF1), engine.Key(input.KeyF11), engine.Button(input.PadStart), engine.Button(input.PadGuide),
}

// bind gives a slot a key or button. Another slot that had it gets the old one in exchange. If that
// would leave an action with nothing on the device, bind changes nothing and says why.
func (m *Menus) bind(s slot, b engine.Binding) (refusal string) {
	if slices.Contains(reserved, b) {
		return m.label(b) + " is not free"
	}
	b = b.OnPad(s.player)
	_, filled := m.bound(s)
	for other := range m.slots {
		if has, ok := m.bound(other); !ok || has != b {
			continue
		}
		kind, _ := m.bindings(other)
		switch {
		case m.action(other) == m.action(s):
		case !filled && len(kind) == 1:
			return playerNames[other.player] + " " + actionNames[other.action] + " has nothing but " + m.label(b)
		default:
			m.put(other, m.put(s, b)...)
		}
		m.saveBindings()
		return ""
	}
	m.put(s, b)
	for _, action := range [...]engine.Action{m.game.Controls.Start, m.game.Controls.Pause, m.game.Controls.Quit} {
		if had := m.engine.Actions.Bindings(action); slices.ContainsFunc(had, func(h engine.Binding) bool { return same(h, b) }) {
			m.engine.Actions.Rebind(action, slices.DeleteFunc(slices.Clone(had), func(h engine.Binding) bool { return same(h, b) })...)
		}
	}
	m.saveBindings()
	return ""
}

// unbind empties a slot, unless it is the action's last on the device.
func (m *Menus) unbind(s slot) (refusal string) {
	if kind, _ := m.bindings(s); len(kind) == 1 && s.column%padSlot == 0 {
		return actionNames[s.action] + " needs at least one"
	}
	m.put(s)
	m.saveBindings()
	return ""
}

func (m *Menus) saveBindings() {
	m.profile.SaveControls(m.engine.Actions)
	m.readBindings()
}

// readBindings brings what depends on the bindings up to date.
func (m *Menus) readBindings() {
	m.defineCommands()
	for s := range m.slots {
		label := ""
		if b, ok := m.bound(s); ok {
			label = m.label(b)
		}
		m.controls.labels[s.player][s.action][s.column] = label
	}
}

var (
	keyLabels = strings.NewReplacer(
		"ShiftLeft", "L Shift", "ShiftRight", "R Shift", "ControlLeft", "L Ctrl", "ControlRight", "R Ctrl", "AltLeft", "L Alt", "AltRight", "R Alt",
		"MetaLeft", "L Meta", "MetaRight", "R Meta", "Numpad", "Num ", "Period", ".", "Slash", "/", "Comma", ",", "Escape", "Esc",
	)
	arrowLabels = map[string]string{"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}
	padLabels   = map[string]string{
		"South": "A", "East": "B", "West": "X", "North": "Y", "Up": "D-pad ↑", "Down": "D-pad ↓", "Left": "D-pad ←", "Right": "D-pad →",
		"LeftBumper": "LB", "RightBumper": "RB", "LeftTrigger": "LT", "RightTrigger": "RT", "LeftStick": "L3", "RightStick": "R3",
		"LeftX-": "Stick ←", "LeftX+": "Stick →", "LeftY-": "Stick ↑", "LeftY+": "Stick ↓",
		"RightX-": "R stick ←", "RightX+": "R stick →", "RightY-": "R stick ↑", "RightY+": "R stick ↓",
	}
)

// label returns a name for a binding that is short enough for a key cap.
func (m *Menus) label(b engine.Binding) string {
	if name, onPad := strings.CutPrefix(b.Label(m.rt), "Pad "); onPad {
		return cmp.Or(padLabels[name], name)
	}
	return cmp.Or(arrowLabels[b.Label(m.rt)], keyLabels.Replace(b.Label(m.rt)))
}
