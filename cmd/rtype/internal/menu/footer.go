package menu

import (
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

const (
	footerY     = 258
	noticeTicks = 6 * 60
)

// footer says how to choose and go back on the device in use, beside the hint of the widget that has the focus.
// Its prompts can be clicked, which is how the mouse and a finger go back.
func (m *Menus) footer(accept, back string) {
	m.rt.FillRectangle(geom.R(0, footerY-5, 2*middle, 17), ink.Fade(0.85))
	m.rule(0, 2*middle, footerY-7)
	m.footerEnd = 2*middle - 8
	m.prompt(ui.Back, back)
	m.prompt(ui.Accept, accept)
	m.pen.Left(m.hint, 8, footerY, cyan)
}

// prompt adds a command to the footer, before those that are there, unless its meaning is empty.
func (m *Menus) prompt(command ui.Command, meaning string) {
	if meaning == "" {
		return
	}
	width := m.u.PromptWidth(command, m.say(meaning))
	m.u.Place(geom.R(m.footerEnd-width, footerY-capDrop, width, capHeight))
	m.u.Prompt(command, m.say(meaning))
	m.footerEnd -= width + 9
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
		summary := m.say(problem.Key, locale.String("File", problem.File), locale.String("Aside", problem.Aside))
		m.options.Log.Warn(summary, "cause", problem.Err)
		if !m.profile.IsGuest() {
			m.notify(summary)
		}
	}
}

func (m *Menus) drawNotice() {
	if m.notice.left > 0 {
		y := geom.Round(min(m.notice.left-13, 0))
		m.highlight(geom.R(-16, y, 2*middle+32, rowHeight))
		m.pen.Center(m.notice.text, middle, y+3, bright)
	}
}
