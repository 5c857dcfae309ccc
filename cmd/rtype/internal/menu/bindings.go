package menu

import (
	"slices"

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
	c := &m.game.Controls
	return [actionCount]engine.Action{c.Up, c.Down, c.Left, c.Right, c.Fire, c.Pod}[s.action]
}

// bindings returns the player's bindings of the slot's action: those on the slot's kind of device, and the others.
func (m *Menus) bindings(s slot) (kind, others []engine.Binding) {
	for _, b := range m.engine.Actions.BindingsOn(rules.Devices(s.player), m.action(s)) {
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
	kind = slices.Replace(kind, from, to, b...)
	m.engine.Actions.RebindOn(rules.Devices(s.player), m.action(s), slices.Concat(kind, others)...)
	return old
}

// slots yields every slot of both players.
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

// reserved are the keys and buttons that cannot be taken: they pause, or belong to the window or the inspector.
var reserved = []engine.Binding{
	engine.Key(input.KeyEscape), engine.Key(input.KeyF1), engine.Key(input.KeyF11), engine.Button(input.PadStart), engine.Button(input.PadGuide),
}

// holder returns the slot that has a key or button which s wants. The players share a keyboard, but not a gamepad.
func (m *Menus) holder(s slot, b engine.Binding) (slot, bool) {
	for other := range m.slots {
		if has, ok := m.bound(other); ok && same(has, b) && (!s.onPad() || other.player == s.player) {
			return other, true
		}
	}
	return slot{}, false
}

// bind gives a slot a key or button. Another slot that had it gets the old one in exchange. If that
// would leave an action with nothing on the device, bind changes nothing and says why.
func (m *Menus) bind(s slot, b engine.Binding) (refusal string) {
	if slices.Contains(reserved, b) {
		return m.label(b) + " is not free"
	}
	other, taken := m.holder(s, b)
	if !taken {
		m.put(s, b)
		m.takeFromMenus(b)
		return ""
	}
	_, filled := m.bound(s)
	kind, _ := m.bindings(other)
	switch {
	case other.player == s.player && other.action == s.action:
	case !filled && len(kind) == 1:
		return playerNames[other.player] + " " + actionNames[other.action] + " has nothing but " + m.label(b)
	default:
		m.put(other, m.put(s, b)...)
	}
	return ""
}

// takeFromMenus stops a key or button from starting, pausing or quitting.
func (m *Menus) takeFromMenus(b engine.Binding) {
	c := &m.game.Controls
	isB := func(other engine.Binding) bool { return same(other, b) }
	for _, action := range [...]engine.Action{c.Start, c.Pause, c.Quit} {
		if had := m.engine.Actions.Bindings(action); slices.ContainsFunc(had, isB) {
			m.engine.Actions.Rebind(action, slices.DeleteFunc(slices.Clone(had), isB)...)
		}
	}
}

// unbind empties a slot, unless it is the action's last on the device.
func (m *Menus) unbind(s slot) (refusal string) {
	if kind, _ := m.bindings(s); len(kind) == 1 && s.column%padSlot == 0 {
		return actionNames[s.action] + " needs at least one"
	}
	m.put(s)
	return ""
}

// changeBindings makes a change to the stored bindings, and tells the player how it went.
func (m *Menus) changeBindings(change func() (refusal string)) {
	var refusal string
	m.profile.ChangeControls(m.engine.Actions, func() {
		m.game.Controls.DropTakenDefaults(m.engine.Actions)
		refusal = change()
	})
	m.readBindings()
	if refusal == "" {
		m.play(m.sounds.accept)
		return
	}
	m.play(m.sounds.back)
	m.notify(refusal)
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
