package menu

import (
	"strings"

	"github.com/sortie/sortie/cmd/rtype/internal/online"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
)

// connection is the state of the pages that lead to an online game.
type connection struct {
	// invitation is what has been typed on the page for joining.
	invitation string
	// failure has yet to be shown, and explanation is the lines of the one that is showing.
	failure     error
	explanation struct{ cause, advice []string }
	// partner is the other player, as the last final tick had them.
	partner partner
}

type partner uint8

const (
	partnerUnknown partner = iota
	partnerAbsent
	partnerPresent
)

// inMatch reports whether the world is shared with a room, or will be again.
func (m *Menus) inMatch() bool { return m.match.Status() >= online.Playing }

func (m *Menus) onlinePage() *page {
	return m.newPage(stack.Scene{Name: "online", Enter: func() { m.focusOn(0) }, Draw: m.drawOnline})
}

func (m *Menus) drawOnline() {
	settings := &m.profile.Settings.Online
	m.shade(0.3)
	m.panel(geom.R(70, 52, 340, 158), "online.heading")
	m.pen.Center(m.say("online.about"), middle, 78, pale)
	m.u.BeginColumn(geom.R(middle-74, 96, 148, 2*rowPitch))
	if m.button("online.host", "online.hostHint") {
		m.applyOnlineSettings()
		m.match.Host("", rules.Setup{Stage: m.options.Stage})
		m.push(m.pages.connecting, cut)
	}
	if m.button("online.joinGame", "online.joinHint") {
		m.push(m.pages.join, blinds)
	}
	m.u.EndColumn()
	m.rule(84, 396, 132)
	m.u.Place(geom.R(84, 141, 312, rowHeight))
	m.toggle("online.relay", &settings.RelayOnly, "online.relayHint")
	m.pen.Left(m.say("online.server"), 93, 163, quiet)
	m.textField(geom.R(84, 175, 312, rowHeight+4), &settings.Server, "online.none", "online.serverHint")
	m.footer("", "common.back")
	m.popOnBack(blinds)
}

// applyOnlineSettings gives the player's settings to the next room. A flag that forbids direct play still holds.
func (m *Menus) applyOnlineSettings() {
	settings := m.profile.Settings.Online
	m.match.Options.Room.Server = strings.TrimSpace(settings.Server)
	m.match.Options.Room.RelayOnly = settings.RelayOnly || m.options.RelayOnly
}

func (m *Menus) joinPage() *page {
	startTyping := func() { m.focusOn(0) }
	p := m.newPage(stack.Scene{Name: "join", Enter: startTyping, Uncover: startTyping, Draw: m.drawJoin})
	p.takesText = true
	return p
}

func (m *Menus) drawJoin() {
	invitation := &m.connection.invitation
	m.shade(0.3)
	m.panel(geom.R(40, 70, 400, 112), "online.joinGame")
	prompt, hint := "online.type", ""
	if m.rt.Capabilities().Clipboard {
		prompt = "online.pasteOrType"
		hint = "online.pasteHint"
	}
	m.pen.Center(m.say(prompt), middle, 98, pale)
	entered := m.textField(geom.R(54, 116, 372, rowHeight+4), invitation, "online.linkOrCode", hint)
	pressed := m.drawJoinButtons()
	if (entered || pressed) && *invitation != "" {
		m.applyOnlineSettings()
		m.match.Join(*invitation)
		m.push(m.pages.connecting, cut)
	}
	m.footer("online.join", "common.back")
	m.popOnBack(blinds)
}

// drawJoinButtons reports whether the player has asked to join. Pasting has a button for those with no keyboard.
func (m *Menus) drawJoinButtons() (join bool) {
	if !m.rt.Capabilities().Clipboard {
		m.u.Place(geom.R(middle-74, 148, 148, rowHeight))
		return m.button("online.join", "")
	}
	m.u.Split(geom.R(middle-140, 148, 280, rowHeight), 0, 0)
	join = m.button("online.join", "")
	if m.button("online.paste", "") {
		text, err := m.rt.ClipboardText()
		text = strings.TrimSpace(text)
		if err != nil || text == "" || len(text) > ui.MaxText {
			m.notify(m.say("online.nothingToPaste"))
		} else {
			m.connection.invitation = text
		}
	}
	return join
}

func (m *Menus) connectingPage() *page {
	return m.newPage(stack.Scene{
		Name: "connecting",
		Update: func() {
			if m.inMatch() {
				m.reset(m.pageOfSession(), cut)
			}
		},
		Draw: func() {
			m.shade(0.3)
			m.panel(geom.R(middle-110, 96, 220, 58), "online.heading")
			word := m.say("online.connecting")
			m.pen.Left(m.u.Join(word, "..."[:int(m.clock)/20%4]), middle-geom.Round(m.pen.Width(word, 1)/2)-4, 126, pale)
			m.footer("", "common.cancel")
			if m.u.Pressed(ui.Back) {
				m.match.Leave()
				m.goBack(cut)
			}
		},
	})
}

// goBack goes to the page underneath, or to the title if there is none.
func (m *Menus) goBack(t stack.Transition) {
	if m.stack.Len() > 1 {
		m.pop(t)
	} else {
		m.reset(m.homePage(), t)
	}
}

// watchMatch tells the player when a match has failed, and keeps the world local outside one.
func (m *Menus) watchMatch() {
	c, p := &m.connection, &m.pages
	if m.session.Crew.Online && m.match.Status() == online.Offline && !m.engine.Shared() && !m.options.Watching {
		m.game.GoOffline() // the inspector has loaded, or gone back to, a world from a match
	}
	if failure := m.match.TakeFailure(); failure != nil && !m.engine.Stopped() {
		c.failure = failure
	}
	if c.failure == nil || m.leaving {
		return
	}
	const width = 330
	switch m.page {
	case p.gameOver, p.ending, p.endCredits, p.initials, p.scores:
		// The game is over, and the player has still to see how it went.
		m.notify(m.pen.Shorten(c.failure.Error(), rules.ScreenWidth))
	default:
		c.explanation.cause = m.pen.Wrap(c.failure.Error(), width)
		c.explanation.advice = m.pen.Wrap(m.say(online.Advice(c.failure)), width)
		if m.page == p.connecting && m.leave() {
			m.stack.Replace(&p.failure.Scene, cut) // so that a mistyped invitation can be mended
		} else {
			m.reset(p.failure, cut)
		}
		m.stack.Update(0)
	}
	c.failure = nil
}

func (m *Menus) failurePage() *page {
	p := m.newPage(stack.Scene{
		Name: "failure",
		Enter: func() {
			m.endScoring()
			m.clearBackdrop()
		},
		Draw: m.drawFailure,
	})
	p.ignoresInput = func() bool { return p.age < graceTicks }
	return p
}

func (m *Menus) drawFailure() {
	const pitch, mostLines = 11, 8
	cause := m.connection.explanation.cause
	advice := m.connection.explanation.advice
	cause = cause[:min(len(cause), mostLines)]
	height := float32(pitch*(len(cause)+len(advice)) + 66)
	y := geom.Round((rules.ScreenHeight - height) / 2)
	m.shade(0.3)
	m.panel(geom.R(60, y, 360, height), "online.failed")
	y += 25
	for _, line := range cause {
		m.pen.Center(line, middle, y, gold)
		y += pitch
	}
	y += 6
	for _, line := range advice {
		m.pen.Center(line, middle, y, pale)
		y += pitch
	}
	m.u.BeginColumn(geom.R(middle-74, y+7, 148, rowPitch))
	done := m.button("common.ok", "") || m.u.Pressed(ui.Back)
	m.u.EndColumn()
	switch {
	case done && len(m.scores.waiting) > 0:
		m.settleScores()
	case done:
		m.goBack(blinds)
	}
}

// Explanation returns what the player was last told of a failure to play online.
func (m *Menus) Explanation() string {
	lines := &m.connection.explanation
	return strings.Join(lines.cause, " ") + "\n" + strings.Join(lines.advice, " ")
}
