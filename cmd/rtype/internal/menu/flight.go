package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// settleTicks is how long a page that interrupts play ignores the player, who is still firing.
const settleTicks = 40

func (m *Menus) flightPage() *page {
	return m.newPage(stack.Scene{
		Name: "flight",
		Enter: func() {
			m.scores.unsettled = true
			if m.starting {
				m.starting = false
				m.game.Orders.Start(m.setup)
			}
		},
		Update: m.follow,
	})
}

func (m *Menus) pausePage() *page {
	return m.newPage(stack.Scene{
		Name: "pause",
		Enter: func() {
			m.page.focus = 0
			m.engine.Paused = true
			m.rt.PauseMusic()
			m.rt.PauseSounds()
			m.play(m.sounds.accept)
		},
		Leave: func() {
			m.engine.Paused = false
			m.rt.ResumeMusic()
			m.rt.ResumeSounds()
		},
		Draw: m.drawPause,
	})
}

func (m *Menus) drawPause() {
	m.quitIfAsked()
	if m.listening && m.pausePressed() {
		m.u.Pressed(ui.Accept) // Start both pauses and accepts
		m.play(m.sounds.back)
		m.pop(cut)
	}
	m.shade(0.5)
	m.panel(geom.R(middle-84, 78, 168, 4*rowPitch+34), "Paused")
	m.column(geom.R(middle-74, 101, 148, 4*rowPitch))
	if m.button("Play on", "") {
		m.pop(cut)
	}
	if m.button("How to play", "") {
		m.push(m.pages.howToPlay, blinds)
	}
	if m.button("Options", "") {
		m.push(m.pages.options, blinds)
	}
	switch {
	case m.options.Watching && m.button("Quit", ""):
		m.rt.CloseWindow()
	case !m.options.Watching && m.button("End game", ""):
		m.push(m.pages.abandon, cut)
	}
	m.u.EndScroll()
	m.popOnBack(cut)
}

// abandonPage asks before a game is thrown away.
func (m *Menus) abandonPage() *page {
	return m.newPage(stack.Scene{
		Name:  "abandon",
		Enter: func() { m.page.focus = 0 },
		Draw: func() {
			m.shade(0.5)
			m.panel(geom.R(middle-110, 78, 220, 2*rowPitch+52), "End game?")
			m.pen.Center("Your score still counts", middle, 103, pale)
			m.column(geom.R(middle-74, 119, 148, 2*rowPitch))
			if m.button("Keep flying", "") {
				m.pop(cut)
			}
			if m.button("End it", "") {
				m.settleScores()
			}
			m.u.EndScroll()
			m.popOnBack(cut)
		},
	})
}

func (m *Menus) continuePage() *page {
	var second int
	p := m.newPage(stack.Scene{
		Name:  "continue",
		Enter: func() { m.page.focus = 0 },
		Update: func() {
			m.follow()
			if second != m.session.Countdown() && !m.leaving {
				second = m.session.Countdown()
				m.play(m.sounds.move)
			}
		},
		Draw: m.drawContinue,
	})
	p.deaf = func() bool { return m.session.Since < settleTicks || m.options.Watching }
	return p
}

func (m *Menus) drawContinue() {
	s := m.session
	m.shade(0.5 * min(float32(s.Since)/20, 1))
	m.panel(geom.R(middle-110, 56, 220, 146), "Continue?")
	metal := lettering.Plasma
	if s.Countdown() <= 3 {
		metal = lettering.Crimson
	}
	m.stretch(m.art.well, geom.R(middle-32, 80, 64, 56))
	m.pen.Headline(m.u.Int(s.Countdown()), middle+3, 87, 6, metal)
	m.pen.Center(m.u.Join("Continues left: ", m.u.Int(s.Continues)), middle, 144, pale)
	m.column(geom.R(middle-74, 161, 148, 2*rowPitch))
	if m.button("Fly again", "") {
		m.game.Orders.Continue()
	}
	if m.button("Give up", "") {
		m.game.Orders.GiveUp()
	}
	m.u.EndScroll()
}

func (m *Menus) gameOverPage() *page {
	return m.newPage(stack.Scene{Name: "game over", Update: m.follow, Draw: func() {
		s := m.session
		m.shade(0.6 * min(float32(s.Since)/40, 1))
		drop := max(1-float32(s.Since)/24, 0)
		m.pen.Headline("Game over", middle+2, geom.Round(72-110*drop*drop), 5, lettering.Crimson)
		if drop > 0 {
			return
		}
		m.panel(geom.R(middle-110, 122, 220, float32(36+18*s.Players)), "")
		m.pen.Center(m.game.Stage().Title(), middle, 134, cyan)
		m.drawFinalScores(middle, 148)
		m.quitIfAsked()
		if s.Over() && m.prompt("Press fire", 210) {
			m.settleScores()
		}
	}})
}

var playerNames = [rules.MaxPlayers]string{"1P", "2P"}

func (m *Menus) drawFinalScores(x, y float32) {
	for i, name := range playerNames {
		if i < m.session.Players {
			m.pen.Left(name, x-60, y+float32(18*i+7), gold)
			m.pen.Number(m.session.Pilots[i].Score, scoreDigits, x+60, y+float32(18*i), bright, 2)
		}
	}
}
