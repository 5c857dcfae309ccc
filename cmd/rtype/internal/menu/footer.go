package menu

import "github.com/sortie/sortie/geom"

const (
	footerY     = 258
	noticeTicks = 6 * 60
)

// footer says how to choose and go back on the device in use, under the hint of the widget that has the focus.
func (m *Menus) footer(accept, back string) {
	m.rt.FillRectangle(geom.R(0, footerY-5, 2*middle, 17), ink.Fade(0.85))
	m.rule(0, 2*middle, footerY-7)
	pad := m.mouse.padLast
	keys, x := [...]string{"Esc", "Enter"}, float32(2*middle-8)
	if pad {
		keys = [...]string{"B", "A"}
	}
	for i, meaning := range [...]string{back, accept} {
		if meaning != "" {
			x -= m.capWidth(keys[i]) + 4 + m.pen.Width(meaning, 1)
			m.pen.Left(meaning, m.keyCap(keys[i], pad, x, footerY)+4, footerY, quiet)
			x -= 9
		}
	}
	m.pen.Left(m.hint, 8, footerY, cyan)
}

// notice is a line that shows for a while over any page.
type notice struct {
	text string
	left float32 // ticks
}

func (m *Menus) notify(text string) { m.notice = notice{text, noticeTicks} }

// Notice returns the line that shows over the page, or "".
func (m *Menus) Notice() string {
	if m.notice.left > 0 {
		return m.notice.text
	}
	return ""
}

func (m *Menus) reportProblems() {
	for _, problem := range m.profile.TakeProblems() {
		m.options.Log.Warn(problem.Summary, "cause", problem.Err)
		if !m.profile.IsGuest() {
			m.notify(problem.Summary)
		}
	}
}

func (m *Menus) drawNotice() {
	if m.notice.left > 0 {
		y := geom.Round(min(m.notice.left-13, 0))
		m.stretch(m.art.bar, geom.R(-16, y, 2*middle+32, rowHeight))
		m.pen.Center(m.notice.text, middle, y+3, bright)
	}
}
