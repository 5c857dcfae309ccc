package menu

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/locale"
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
		Draw: func() {
			m.drawLinkMeter()
			m.drawPauseButton()
		},
	})
}

// drawPauseButton lets the mouse pause, and shows only while that is in use. A finger has a larger one.
func (m *Menus) drawPauseButton() {
	if !m.mouse.shown {
		return
	}
	face := geom.R(4, 4, 19, 17)
	state, color := m.u.Clickable(face.Grow(4)), quiet
	if state.Hovered {
		color = bright
	}
	m.u.Box(ui.PartKey, face, ui.State{})
	m.rt.FillRectangle(geom.R(10, 8, 2, 7), color)
	m.rt.FillRectangle(geom.R(15, 8, 2, 7), color)
	m.pauseClicked = m.pauseClicked || state.Clicked
}

// pausePage stops the game or, online, only takes the player's hands off the ship.
func (m *Menus) pausePage() *page {
	return m.newPage(stack.Scene{
		Name: "pause",
		Enter: func() {
			m.focusOn(0)
			m.engine.Paused = true
			m.storeScores()
			if !m.inMatch() {
				m.rt.PauseMusic()
				m.rt.PauseSounds()
			}
			m.play(m.u.Theme.Sounds.Press)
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
		m.play(m.u.Theme.Sounds.Back)
		m.pop(cut)
	}
	m.shade(0.5)
	heading, end, rows := "pause.heading", "pause.end", float32(4)
	if m.inMatch() {
		heading = "pause.menu"
		end = "pause.leave"
		rows = 5
		m.pen.Center(m.say("pause.goesOn"), middle, 190, lettering.Alarm)
		if m.session.Crew.Present() == rules.MaxPlayers {
			m.pen.Center(m.describeLink(), middle, 202, m.linkColor())
		}
	}
	m.panel(geom.R(middle-84, 78, 168, rows*rowPitch+34), heading)
	m.u.BeginColumn(geom.R(middle-74, 101, 148, rows*rowPitch))
	if m.button("pause.playOn", "") {
		m.pop(cut)
	}
	if m.button("briefing.heading", "") {
		m.push(m.pages.howToPlay, blinds)
	}
	if m.button("options.heading", "") {
		m.push(m.pages.options, blinds)
	}
	if m.inMatch() && m.button("lobby.invite", "") {
		m.push(m.pages.invite, cut)
	}
	switch {
	case m.options.Watching && m.button("title.quit", ""):
		m.rt.CloseWindow()
	case !m.options.Watching && m.button(end, ""):
		m.push(m.pages.abandon, cut)
	}
	m.u.EndColumn()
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
	m.pen.Center(m.say(line), middle, 103, pale)
	m.u.BeginColumn(geom.R(middle-74, 119, 148, 2*rowPitch))
	declined = m.button(no, "")
	agreed = m.button(yes, "")
	m.u.EndColumn()
	m.popOnBack(cut)
	return declined, agreed
}

// scoreNote returns the key for what becomes of the score of a game that is left.
func (m *Menus) scoreNote() string {
	if m.options.Unranked || m.profile.IsGuest() {
		return "pause.unranked"
	}
	return "pause.ranked"
}

// abandonPage asks before a game is ended from the pause menu.
func (m *Menus) abandonPage() *page {
	return m.newPage(stack.Scene{
		Name:  "abandon",
		Enter: func() { m.focusOn(0) },
		Draw: func() {
			heading, end := "pause.askEnd", "pause.endIt"
			if m.inMatch() {
				heading, end = "pause.askLeave", "lobby.leave"
			}
			declined, agreed := m.question(heading, m.scoreNote(), "pause.keepFlying", end)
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
		Enter: func() { m.focusOn(0) },
		Draw: func() {
			fromPause, stay := m.engine.Paused, "pause.stay"
			if fromPause {
				stay = "pause.keepFlying"
			}
			declined, agreed := m.question("pause.askQuit", m.scoreNote(), stay, "title.quit")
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
		Enter: func() { m.focusOn(0) },
		Update: func() {
			m.follow()
			if second != m.session.Countdown() && !m.leaving {
				second = m.session.Countdown()
				m.play(m.u.Theme.Sounds.Focus)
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
	m.panel(geom.R(middle-110, 56, 220, 146), "continue.heading")
	metal := lettering.Plasma
	if s.Countdown() <= 3 {
		metal = lettering.Crimson
	}
	m.well(geom.R(middle-32, 80, 64, 56))
	m.pen.Headline(m.u.Int(s.Countdown()), middle+3, 87, 6, metal)
	m.pen.Center(m.say("continue.left", locale.Count(s.Continues)), middle, 144, pale)
	m.u.BeginColumn(geom.R(middle-74, 161, 148, 2*rowPitch))
	if m.button("continue.again", "") {
		m.send(rules.ContinueCommand())
	}
	// Online, one player cannot end the game of the other, who may want to go on.
	switch together := m.inMatch() && s.Crew.Present() == rules.MaxPlayers; {
	case together && m.button("pause.leave", ""):
		m.match.Leave()
		m.settleScores()
	case !together && m.button("continue.giveUp", ""):
		m.send(rules.GiveUpCommand())
	}
	m.u.EndColumn()
}

func (m *Menus) gameOverPage() *page {
	return m.newPage(stack.Scene{Name: "game over", Update: m.follow, Draw: func() {
		s := m.session
		m.shade(0.6 * min(float32(s.Since)/40, 1))
		drop := max(1-float32(s.Since)/24, 0)
		m.pen.Headline(m.say("continue.gameOver"), middle+2, geom.Round(72-110*drop*drop), 5, lettering.Crimson)
		if drop > 0 {
			return
		}
		m.panel(geom.R(middle-110, 122, 220, float32(36+18*s.Players)), "")
		m.pen.Center(m.view.Translated(m.game.Stage().Title()), middle, 134, cyan)
		m.drawFinalScores(middle, 148)
		if m.quitPressed() {
			m.askToQuit()
		}
		if s.Over() && m.waitForFire(210) {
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
