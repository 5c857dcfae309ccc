package controls

import (
	"errors"
	"slices"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// An action has two columns for keys and mouse buttons, and then two for the gamepad.
const (
	PadColumn = 2
	Columns   = 4
)

// The reasons for which a [Table] refuses a change.
var (
	ErrReserved = errors.New("controls: the key or button is reserved")
	ErrLast     = errors.New("controls: an action would have nothing left on the device")
)

// Slot is the place of one binding in a [Table]. Player and Row index its Players and Rows.
type Slot struct{ Player, Row, Column int }

// OnPad reports whether the slot is for a gamepad.
func (s Slot) OnPad() bool { return s.Column >= PadColumn }

// Table is the bindings of some actions as slots. Its changes give no key or button to two actions, and leave none without.
type Table struct {
	Actions *engine.Actions
	// Rows are the actions that can be rebound.
	Rows []engine.Action
	// Players holds the devices of each player. They share a keyboard, but not a gamepad.
	Players []engine.Devices
	// Reserved are the keys and buttons that cannot be taken.
	Reserved []engine.Binding
}

// Same reports whether two bindings are one key or button, on whichever gamepad or half of the keyboard.
func Same(a, b engine.Binding) bool { return a.OnPad(0).OnRightKeys() == b.OnPad(0).OnRightKeys() }

// Slots yields every slot of every player.
func (t *Table) Slots(yield func(Slot) bool) {
	for player := range t.Players {
		for row := range t.Rows {
			for column := range Columns {
				if !yield(Slot{player, row, column}) {
					return
				}
			}
		}
	}
}

// At returns what is in a slot.
func (t *Table) At(s Slot) (b engine.Binding, ok bool) {
	kind, _ := t.bindings(s)
	if index := s.Column % PadColumn; index < len(kind) {
		return kind[index], true
	}
	return b, false
}

// Bind gives a slot a key or button. Another slot that had it gets the old one in exchange. If
// that would leave its action with nothing, the result is that slot and [ErrLast].
func (t *Table) Bind(s Slot, b engine.Binding) (holder Slot, err error) {
	if slices.ContainsFunc(t.Reserved, func(reserved engine.Binding) bool { return Same(reserved, b) }) {
		return s, ErrReserved
	}
	holder, taken := t.holder(s, b)
	if !taken {
		t.put(s, b)
		return s, nil
	}
	_, filled := t.At(s)
	held, _ := t.bindings(holder)
	switch {
	case holder.Player == s.Player && holder.Row == s.Row:
	case !filled && len(held) == 1:
		return holder, ErrLast
	default:
		t.put(holder, t.put(s, b)...)
	}
	return holder, nil
}

// Clear empties a slot, unless it is the action's last on the device.
func (t *Table) Clear(s Slot) error {
	if kind, _ := t.bindings(s); len(kind) == 1 && s.Column%PadColumn == 0 {
		return ErrLast
	}
	t.put(s)
	return nil
}

// bindings returns the player's bindings of the slot's action: those on the slot's kind of device,
// and the others. On-screen controls have no slot.
func (t *Table) bindings(s Slot) (kind, others []engine.Binding) {
	for _, b := range t.Actions.BindingsOn(t.Players[s.Player], t.Rows[s.Row]) {
		if (b.Device() == input.Pads) == s.OnPad() && !b.OnScreen() {
			kind = append(kind, b)
		} else {
			others = append(others, b)
		}
	}
	return kind, others
}

// put replaces what is in a slot with one binding or none, and returns what was there.
func (t *Table) put(s Slot, b ...engine.Binding) (old []engine.Binding) {
	kind, others := t.bindings(s)
	from := min(s.Column%PadColumn, len(kind))
	to := min(from+1, len(kind))
	old = slices.Clone(kind[from:to])
	kind = slices.Replace(kind, from, to, b...)
	t.Actions.RebindOn(t.Players[s.Player], t.Rows[s.Row], slices.Concat(kind, others)...)
	return old
}

// holder returns the slot that has a key or button which s wants.
func (t *Table) holder(s Slot, b engine.Binding) (Slot, bool) {
	for other := range t.Slots {
		if has, ok := t.At(other); ok && Same(has, b) && (!s.OnPad() || other.Player == s.Player) {
			return other, true
		}
	}
	return Slot{}, false
}
