package ui

import "cmp"

// Page names the screen that the widgets of this frame make up. Call it straight after Begin.
// Each page remembers its focus and its scrolls, and has them again when the player comes back.
func (u *UI) Page(name string) {
	root := u.scope()
	if len(u.scopes) != 1 || root.widgets != 0 {
		panic("ui: Page was called after a widget or a Push; call it straight after Begin")
	}
	root.id = rootID.withName(name)
	if u.page != root.id {
		u.page = root.id
		u.dialogs.listening = 0
		u.carry = carry{}
		u.focus.recall(u.page)
	} else if u.focus.id == 0 && !u.Tool {
		u.focus.recall(u.layer())
	}
}

// FocusOn gives the focus of a page to one of its widgets, counting from 0 those that can have it.
// It takes effect when the page is next begun. A text field starts taking text.
func (u *UI) FocusOn(page string, index int) {
	key := rootID.withName(page)
	u.focus.memory[key] = remembered{place: max(index, 0), asked: true}
	if key == u.page {
		u.page = 0
	}
}

// FocusIndex returns the number of the widget that had the focus at the latest End, as [UI.FocusOn] counts them.
func (u *UI) FocusIndex() int { return u.focus.place }

// layer returns the dialog or the page that the focus is in.
func (u *UI) layer() id { return cmp.Or(u.dialogs.listening, u.page) }

// remembered is where the focus of a page was or, if asked is set, the place that FocusOn gave it.
type remembered struct {
	id    id
	place int
	asked bool
}

func (f *focus) recall(layer id) {
	old := f.memory[layer]
	f.id = old.id
	f.place = old.place
	f.wantsPlace = old.asked
	f.arrived = false
}

func (f *focus) remember(layer id) {
	if f.id != 0 {
		f.memory[layer] = remembered{id: f.id, place: f.place}
	}
}
