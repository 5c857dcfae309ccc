package menu

import (
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// before is called ahead of each widget, and after behind it. Together they keep the page's focus across visits, and make the sounds.
func (m *Menus) before() {
	if m.forcingFocus && m.widgets == m.page.focus {
		m.u.FocusNext()
	}
}

func (m *Menus) after(hint string, acted bool, sound runtime.SoundID) bool {
	if m.u.Last().Focused {
		m.hint = hint
		if !m.forcingFocus && m.page.focus != m.widgets {
			m.page.focus = m.widgets
			m.play(m.sounds.move)
		}
	}
	m.widgets++
	if acted {
		m.play(sound)
	}
	return acted
}

// column starts a list of widgets in an area, until EndScroll.
func (m *Menus) column(area geom.Rect) { m.u.BeginScroll(m.page.Name, area) }

func (m *Menus) button(label, hint string) bool {
	m.before()
	return m.after(hint, m.u.Button(label), m.sounds.accept)
}

// hotspot makes an area a button, and leaves the drawing to the caller.
func (m *Menus) hotspot(area geom.Rect, hint string) ui.State {
	m.before()
	state := m.u.Interact(area)
	m.after(hint, state.Clicked, m.sounds.accept)
	return state
}

// either chooses between two named values of a flag.
func (m *Menus) either(label string, flag *bool, off, on, hint string) bool {
	index := 0
	if *flag {
		index = 1
	}
	m.before()
	changed := m.u.Choice(label, &index, off, on)
	*flag = index == 1
	return m.after(hint, changed, m.sounds.accept)
}

func (m *Menus) toggle(label string, on *bool, hint string) bool {
	u, row := m.u, m.u.Next()
	m.before()
	state := u.Interact(row)
	changed := state.Clicked || state.Focused && u.Pressed(ui.Left|ui.Right)
	lever, text := m.art.off, "Off"
	*on = *on != changed
	if *on {
		lever, text = m.art.on, "On"
	}
	u.Box(ui.PartRow, row, state)
	u.Text(label, row, runtime.AlignLeft, m.color(state.Focused))
	u.Text(text, row, runtime.AlignRight, m.color(state.Focused))
	m.rt.DrawSprite(lever, geom.V(row.Max.X-60, row.Min.Y+6))
	return m.after(hint, changed, m.sounds.accept)
}

// percent sets a value up to 100, in tens.
func (m *Menus) percent(label string, value *int, low int, hint string) bool {
	row, slid := m.u.Next(), float32(*value)
	slider := row
	slider.Max.X -= 38
	m.u.Place(slider)
	m.before()
	m.overhang = 38
	changed := m.u.Slider(label, &slid, float32(low), 100, 10)
	m.overhang = 0
	*value = int(slid)
	m.u.Text(m.u.Join(m.u.Int(*value), "%"), row, runtime.AlignRight, m.color(m.u.Last().Focused))
	return m.after(hint, changed, m.sounds.move)
}

// tabs is a row of tabs, which is one widget. It reports whether another has been chosen.
func (m *Menus) tabs(area geom.Rect, chosen *int, names []string, hint string) bool {
	u, was, width := m.u, *chosen, area.Size().X/float32(len(names))
	m.before()
	state := u.Interact(area)
	switch {
	case state.Held:
		*chosen = min(max(int((u.Pointer().X-area.Min.X)/width), 0), len(names)-1)
	case state.Focused && u.Pressed(ui.Left):
		*chosen = (was + len(names) - 1) % len(names)
	case state.Focused && u.Pressed(ui.Right):
		*chosen = (was + 1) % len(names)
	}
	for i, name := range names {
		cell := geom.R(geom.Round(area.Min.X+float32(i)*width), area.Min.Y, geom.Round(width), area.Size().Y)
		color := dim
		if i == *chosen {
			bar := m.art.tab
			color = pale
			if state.Focused {
				bar, color = m.art.bar, bright
			}
			m.stretch(bar, cell)
		}
		u.Text(name, cell, runtime.AlignCenter, color)
	}
	if state.Focused {
		sway := float32(int(m.clock) / 16 % 2)
		u.Arrow(geom.V(area.Min.X-4-sway, area.Center().Y), ui.Left, gold)
		u.Arrow(geom.V(area.Max.X+4+sway, area.Center().Y), ui.Right, gold)
	}
	return m.after(hint, *chosen != was, m.sounds.move)
}

// waitForFire blinks a line of text, and reports whether the player has accepted, gone back or clicked anywhere.
func (m *Menus) waitForFire(text string, y float32) bool {
	if m.options.Watching {
		return false
	}
	m.stretch(m.art.bar, geom.R(middle-56, y-3, 112, rowHeight))
	if m.blinkOn() {
		m.pen.Center(text, middle, y, bright)
	}
	return m.hotspot(screen, "").Clicked || m.u.Pressed(ui.Back)
}

// textField edits a line of text in an area. It reports whether the player has just finished with Enter.
func (m *Menus) textField(area geom.Rect, text *string, placeholder, hint string) (entered bool) {
	wasTyping := m.u.Typing()
	m.u.Place(area)
	m.before()
	m.inTextField = true
	m.u.TextField("", text, placeholder)
	m.inTextField = false
	m.after(hint, false, 0)
	return wasTyping && !m.u.Typing() && (m.rt.KeyWentDown(input.KeyEnter) || m.rt.KeyWentDown(input.KeyNumpadEnter))
}
