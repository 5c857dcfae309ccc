package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// graceTicks is how long a page that interrupts play ignores the player, who is still firing.
const graceTicks = 40

func (m *Menus) flightPage() *page {
	return m.newPage(stack.Scene{
		Name: "flight",
		Enter: func() {
			m.scores.open = !m.options.Watching && !m.options.Unranked
			m.flown = true
			if m.starting {
				m.starting = false
				m.send(rules.StartCommand(m.setup))
			}
		},
		Update: m.follow,
		Draw:   m.drawLinkMeter,
	})
}

// pausePage stops the game or, online, only takes the player's hands off the ship.
func (m *Menus) pausePage() *page {
	return m.newPage(stack.Scene{
		Name: "pause",
		Enter: func() {
			m.page.focus = 0
			m.engine.Paused = true
			m.storeScores()
			if !m.inMatch() {
				m.rt.PauseMusic()
				m.rt.PauseSounds()
			}
			m.play(m.sounds.accept)
		},
		Update: func() {
			if p := m.pageOfSession(); m.inMatch() && p != m.pages.flight {
				m.reset(p, cut)
			}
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
	if m.quitPressed() {
		m.askToQuit()
	}
	if m.listening && m.pausePressed() {
		m.u.Pressed(ui.Accept) // Start both pauses and accepts
		m.play(m.sounds.back)
		m.pop(cut)
	}
	m.shade(0.5)
	heading, end, rows := "Paused", "End game", float32(4)
	if m.inMatch() {
		heading = "Menu"
		end = "Leave game"
		rows = 5
		m.pen.Center("The game goes on", middle, 190, lettering.Alarm)
		if m.session.Crew.Present() == rules.MaxPlayers {
			m.pen.Center(m.describeLink(), middle, 202, m.linkColor())
		}
	}
	m.panel(geom.R(middle-84, 78, 168, rows*rowPitch+34), heading)
	m.column(geom.R(middle-74, 101, 148, rows*rowPitch))
	if m.button("Play on", "") {
		m.pop(cut)
	}
	if m.button("How to play", "") {
		m.push(m.pages.howToPlay, blinds)
	}
	if m.button("Options", "") {
		m.push(m.pages.options, blinds)
	}
	if m.inMatch() && m.button("Invite", "") {
		m.push(m.pages.invite, cut)
	}
	switch {
	case m.options.Watching && m.button("Quit", ""):
		m.rt.CloseWindow()
	case !m.options.Watching && m.button(end, ""):
		m.push(m.pages.abandon, cut)
	}
	m.u.EndScroll()
	m.popOnBack(cut)
}

// backToFlight closes a question and the pause menu under it.
func (m *Menus) backToFlight() {
	if m.leave() {
		m.stack.Pop(cut)
		m.stack.Pop(cut)
	}
}

// question asks whether to do something that cannot be undone. It returns
// which of the two answers was chosen in this frame, if any.
func (m *Menus) question(heading, line, no, yes string) (declined, agreed bool) {
	m.shade(0.5)
	m.panel(geom.R(middle-110, 78, 220, 2*rowPitch+52), heading)
	m.pen.Center(line, middle, 103, pale)
	m.column(geom.R(middle-74, 119, 148, 2*rowPitch))
	declined = m.button(no, "")
	agreed = m.button(yes, "")
	m.u.EndScroll()
	m.popOnBack(cut)
	return declined, agreed
}

// scoreNote says what becomes of the score of a game that is left.
func (m *Menus) scoreNote() string {
	if m.options.Unranked || m.profile.IsGuest() {
		return "This game is not ranked"
	}
	return "Your score still counts"
}

// abandonPage asks before a game is ended from the pause menu.
func (m *Menus) abandonPage() *page {
	return m.newPage(stack.Scene{
		Name:  "abandon",
		Enter: func() { m.page.focus = 0 },
		Draw: func() {
			heading, end := "End game?", "End it"
			if m.inMatch() {
				heading, end = "Leave game?", "Leave"
			}
			declined, agreed := m.question(heading, m.scoreNote(), "Keep flying", end)
			switch {
			case declined:
				m.backToFlight()
			case agreed:
				m.match.Leave()
				m.settleScores()
			}
		},
	})
}

func (m *Menus) quitPressed() bool {
	return m.listening && m.engine.FrameInput().Pressed(m.game.Controls.Quit)
}

// askToQuit asks before the program is closed on a game of the players' own.
func (m *Menus) askToQuit() {
	if m.options.Watching {
		m.rt.CloseWindow()
		return
	}
	m.push(m.pages.quit, cut)
}

func (m *Menus) quitPage() *page {
	return m.newPage(stack.Scene{
		Name:  "quit",
		Enter: func() { m.page.focus = 0 },
		Draw: func() {
			fromPause, stay := m.engine.Paused, "Stay"
			if fromPause {
				stay = "Keep flying"
			}
			declined, agreed := m.question("Quit?", m.scoreNote(), stay, "Quit")
			switch {
			case declined && fromPause:
				m.backToFlight()
			case declined:
				m.pop(cut)
			case agreed:
				m.rt.CloseWindow()
			}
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
	p.ignoresInput = func() bool { return m.session.Since < graceTicks || m.options.Watching }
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
		m.send(rules.ContinueCommand())
	}
	// Online, one player cannot end the game of the other, who may want to go on.
	switch together := m.inMatch() && s.Crew.Present() == rules.MaxPlayers; {
	case together && m.button("Leave game", ""):
		m.match.Leave()
		m.settleScores()
	case !together && m.button("Give up", ""):
		m.send(rules.GiveUpCommand())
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
		if m.quitPressed() {
			m.askToQuit()
		}
		if s.Over() && m.waitForFire("Press fire", 210) {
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
