package menu

import (
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// These are the kit's widgets with the game's words. Labels and hints are keys of the files in text/.

// explain gives the footer a hint if the latest widget has the focus.
func (m *Menus) explain(hint string) {
	if m.u.Last().Focused {
		m.hint = m.say(hint)
	}
}

func (m *Menus) button(label, hint string) bool {
	clicked := m.u.Button(m.say(label))
	if m.u.Last().Focused {
		area := m.u.LastArea()
		// The cursor makes way for a long label.
		beforeLabel := area.Center().X - m.pen.Width(m.say(label), 1)/2 - 14
		m.animate(m.art.cursor, geom.V(min(area.Min.X+17, beforeLabel), area.Center().Y-0.5))
	}
	m.explain(hint)
	return clicked
}

// hotspot makes an area a button, and leaves the drawing to the caller.
func (m *Menus) hotspot(area geom.Rect, hint string) ui.State {
	state := m.u.Interact(area)
	m.explain(hint)
	return state
}

// either chooses between two named values of a flag.
func (m *Menus) either(label string, flag *bool, off, on, hint string) {
	index := 0
	if *flag {
		index = 1
	}
	m.u.Choice(m.say(label), &index, m.say(off), m.say(on))
	*flag = index == 1
	m.explain(hint)
}

func (m *Menus) toggle(label string, on *bool, hint string) bool {
	changed := m.u.Switch(m.say(label), on, m.say("common.off"), m.say("common.on"))
	m.explain(hint)
	return changed
}

// percent sets a value up to 100, in tens.
func (m *Menus) percent(label string, value *int, low int, hint string) {
	m.u.Percent(m.say(label), value, low, 10)
	m.explain(hint)
}

// tabs is a row of tabs, with an arrow at each end while it has the focus.
func (m *Menus) tabs(area geom.Rect, chosen *int, names []string, hint string) {
	m.u.Place(area)
	m.u.Tabs(chosen, m.sayAll(names)...)
	m.explain(hint)
	if m.u.Last().Focused {
		sway := float32(int(m.clock) / 16 % 2)
		m.u.Arrow(geom.V(area.Min.X-4-sway, area.Center().Y), ui.Left, gold)
		m.u.Arrow(geom.V(area.Max.X+4+sway, area.Center().Y), ui.Right, gold)
	}
}

// waitForFire blinks a line of text, and reports whether the player has accepted, gone back or clicked anywhere.
func (m *Menus) waitForFire(y float32) bool {
	if m.options.Watching {
		return false
	}
	m.highlight(geom.R(middle-56, y-3, 112, rowHeight))
	if m.blinkOn() {
		m.pen.Center(m.say(m.byHand("common.pressFire", "touch.tap")), middle, y, bright)
	}
	return m.hotspot(screen, "").Clicked || m.u.Pressed(ui.Back)
}

// textField edits a line of text in an area. It reports whether the player has just finished with Enter.
func (m *Menus) textField(area geom.Rect, text *string, placeholder, hint string) (entered bool) {
	wasTyping := m.u.Typing()
	m.u.Place(area)
	m.u.TextField("", text, m.say(placeholder))
	m.explain(hint)
	return wasTyping && !m.u.Typing() && (m.rt.KeyWentDown(input.KeyEnter) || m.rt.KeyWentDown(input.KeyNumpadEnter))
}
