package menu

import (
	"errors"
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui/controls"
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

var actionNames = [actionCount]string{"action.up", "action.down", "action.left", "action.right", "action.fire", "action.pod"}

func newBindingTable(actions *engine.Actions, c *rules.Controls) controls.Table {
	return controls.Table{
		Actions: actions,
		Rows:    []engine.Action{c.Up, c.Down, c.Left, c.Right, c.Fire, c.Pod},
		Players: []engine.Devices{rules.Devices(0), rules.Devices(1)},
		// These pause, or belong to the window or the inspector.
		Reserved: []engine.Binding{
			engine.Key(input.KeyEscape), engine.Key(input.KeyF1), engine.Key(input.KeyF11), engine.Button(input.PadStart), engine.Button(input.PadGuide),
		},
	}
}

// bind gives a slot a key or button, or says why it cannot.
func (m *Menus) bind(s controls.Slot, b engine.Binding) (refusal string) {
	holder, err := m.controls.table.Bind(s, b)
	key := locale.String("Key", m.label(b))
	switch {
	case errors.Is(err, controls.ErrReserved):
		return m.say("controls.reserved", key)
	case err != nil:
		action := locale.String("Action", m.say(actionNames[holder.Row]))
		return m.say("controls.onlyOne", locale.String("Player", playerNames[holder.Player]), action, key)
	}
	m.takeFromMenus(b)
	return ""
}

// takeFromMenus stops a key or button from starting, pausing or quitting.
func (m *Menus) takeFromMenus(b engine.Binding) {
	c := &m.game.Controls
	isB := func(other engine.Binding) bool { return controls.Same(other, b) }
	for _, action := range [...]engine.Action{c.Start, c.Pause, c.Quit} {
		if had := m.engine.Actions.Bindings(action); slices.ContainsFunc(had, isB) {
			m.engine.Actions.Rebind(action, slices.DeleteFunc(slices.Clone(had), isB)...)
		}
	}
}

// unbind empties a slot, unless it is the action's last on the device.
func (m *Menus) unbind(s controls.Slot) {
	m.changeBindings(func() (refusal string) {
		if m.controls.table.Clear(s) != nil {
			return m.say("controls.needsOne", locale.String("Action", m.say(actionNames[s.Row])))
		}
		return ""
	})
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
		m.play(m.u.Theme.Sounds.Press)
		return
	}
	m.play(m.u.Theme.Sounds.Back)
	m.notify(refusal)
}

// readBindings brings what depends on the bindings up to date.
func (m *Menus) readBindings() {
	m.defineCommands()
	for s := range m.controls.table.Slots {
		label := ""
		if b, ok := m.controls.table.At(s); ok {
			label = m.label(b)
		}
		m.controls.labels[s.Player][s.Row][s.Column] = label
	}
}
