package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/online"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
)

var (
	cut    = stack.Cut()
	fade   = stack.Fade(24, lettering.Ink)
	blinds = stack.Blinds(14, lettering.Ink)
	launch = stack.Iris(40, lettering.Ink)
)

// page is a scene of the stack, with what all the menus have.
type page struct {
	stack.Scene
	// age is the ticks since the page last came to the top.
	age float32
	// ignoresInput reports whether the page should ignore the player for now.
	ignoresInput func() bool
	// takesText says that letters are typed on the page, and so do not work it as they do other pages.
	takesText bool
}

// newPage makes a page of a scene. Its Enter and Uncover run once it is the current one.
func (m *Menus) newPage(scene stack.Scene) *page {
	p := &page{Scene: scene, ignoresInput: func() bool { return false }}
	arrive := func(then func()) func() {
		return func() {
			m.page = p
			m.arriving = true
			m.leaving = false
			p.age = 0
			if then != nil {
				then()
			}
		}
	}
	p.Enter = arrive(scene.Enter)
	p.Uncover = arrive(scene.Uncover)
	return p
}

// focusOn gives the focus to a widget of the current page, by its number.
func (m *Menus) focusOn(widget int) { m.u.FocusOn(m.page.Name, widget) }

// leave marks the page as leaving, and reports whether it was not already: a page can ask for only one change.
func (m *Menus) leave() bool {
	free := !m.leaving
	m.leaving = true
	return free
}

func (m *Menus) push(p *page, t stack.Transition) {
	if m.leave() {
		m.stack.Push(&p.Scene, t)
	}
}

func (m *Menus) pop(t stack.Transition) {
	if m.leave() {
		m.stack.Pop(t)
	}
}

func (m *Menus) reset(p *page, t stack.Transition) {
	if m.leave() {
		m.stack.Reset(&p.Scene, t)
	}
}

// popOnBack goes back a page if the player asks to.
func (m *Menus) popOnBack(t stack.Transition) {
	if m.u.Pressed(ui.Back) {
		m.pop(t)
	}
}

// homePage returns the page that a game leads back to.
func (m *Menus) homePage() *page {
	if m.inMatch() {
		return m.pages.lobby
	}
	return m.pages.title
}

func (m *Menus) pageOfSession() *page {
	switch {
	case m.match.Status() == online.Connecting:
		return m.pages.connecting
	case m.inMatch() && !m.session.InPlay() && !m.flown:
		return m.pages.lobby
	}
	switch m.session.Phase {
	case rules.Title:
		return m.homePage()
	case rules.Continue:
		return m.pages.continueOffer
	case rules.Won:
		return m.pages.ending
	case rules.Lost:
		return m.pages.gameOver
	default:
		return m.pages.flight
	}
}

// follow goes to the page for the phase of the session, which play, a replay or the inspector may
// change. It is the Update of the pages that show a phase, and waits for a command that is on its way.
func (m *Menus) follow() {
	if p := m.pageOfSession(); p != m.page && m.pending.Kind == 0 {
		m.reset(p, cut)
	}
}
