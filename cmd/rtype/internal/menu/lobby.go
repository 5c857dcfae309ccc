package menu

import (
	"strings"
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/online"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/locale"
	"github.com/sortie/sortie/engine/stack"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// lobbyPage is where the players of an online match meet, before and between games.
func (m *Menus) lobbyPage() *page {
	p := m.newPage(stack.Scene{
		Name: "lobby",
		Enter: func() {
			m.focusOn(0)
			m.flown = false
		},
		Update: func() {
			if m.session.InPlay() {
				m.reset(m.pages.flight, cut)
			}
		},
		Draw: m.drawLobby,
	})
	p.ignoresInput = func() bool { return m.options.Watching }
	return p
}

func (m *Menus) drawLobby() {
	crew := &m.session.Crew
	m.shade(0.3)
	m.panel(geom.R(30, 24, 420, 216), "lobby.heading")
	m.drawInvitation(48)
	for player := range crew.Members {
		m.drawMember(player, geom.R(float32(44+198*player), 90, 194, 50))
	}
	if crew.Present() == rules.MaxPlayers {
		m.pen.Center(m.describeLink(), middle, 147, m.linkColor())
	}
	m.rule(44, 436, 161)
	m.u.BeginColumn(geom.R(middle-110, 169, 220, 4*rowPitch))
	m.drawReadyButton()
	table := tableOf(crew.Next.Difficulty)
	if m.u.Choice(m.say("difficulty.heading"), &table, m.sayAll(difficultyNames)...) {
		m.send(rules.ChooseCommand(rules.Setup{Difficulty: difficulties[table], Stage: crew.Next.Stage}))
	}
	m.explain("common.bothPlayers")
	m.drawCopyButton()
	if m.button("lobby.leave", "") {
		m.match.Leave()
		m.reset(m.pages.title, blinds)
	}
	m.u.EndColumn()
	m.footer("common.choose", "")
	if m.u.Pressed(ui.Back) {
		// Leaving closes a host's room, so Esc only goes to that button.
		const leaveButton = 3
		m.focusOn(leaveButton)
	}
}

func (m *Menus) drawReadyButton() {
	crew, player := &m.session.Crew, m.engine.PlayerAt(0)
	ready := player >= 0 && player < rules.MaxPlayers && crew.Members[player].Ready
	label, hint := "hud.ready", "lobby.readyHint"
	switch {
	case ready:
		label = "lobby.notReady"
	case crew.Present() < rules.MaxPlayers:
		label = "lobby.alone"
		hint = "lobby.aloneHint"
	}
	if m.button(label, hint) {
		m.send(rules.ReadyCommand(!ready))
	}
}

// drawInvitation shows the room's link: its server, and under that its code, large enough to read aloud.
func (m *Menus) drawInvitation(top float32) {
	invitation := m.match.Invitation()
	split := strings.LastIndexByte(invitation, '/') + 1
	m.pen.Center(m.pen.Shorten(m.say("lobby.invitation", locale.String("Server", invitation[:split])), 400), middle, top, cyan)
	m.pen.Write(invitation[split:], middle, top+14, lettering.Style{Color: bright, Align: runtime.AlignCenter, Scale: 2})
}

func (m *Menus) drawCopyButton() {
	if !m.button("lobby.copy", "lobby.copyHint") {
		return
	}
	if err := m.rt.SetClipboard(m.match.Invitation()); err != nil {
		m.options.Log.Warn("cannot copy the invitation", "invitation", m.match.Invitation(), "cause", err)
		m.notify(m.say("lobby.cannotCopy"))
		return
	}
	m.notify(m.say("lobby.copied"))
}

func (m *Menus) drawMember(player int, box geom.Rect) {
	member := m.session.Crew.Members[player]
	m.well(box)
	x, y := box.Min.X+78, box.Min.Y+14
	name := playerNames[player]
	if player == m.engine.PlayerAt(0) {
		name = m.say("lobby.you", locale.String("Player", name))
	}
	m.pen.Left(name, x, y, gold)
	switch {
	case member.Absent:
		m.pen.Left(m.say("lobby.waiting"), x, y+14, dim)
		return
	case member.Ready:
		m.pen.Left(m.say("hud.ready"), x, y+14, cyan)
	default:
		m.pen.Left(m.say("lobby.notReady"), x, y+14, quiet)
	}
	ship := [...]clip{m.samples.ship, m.samples.second}[player]
	m.animate(ship, geom.V(box.Min.X+40, box.Center().Y+m.swing(2, 150+40*player)))
}

// invitePage shows the invitation during a game.
func (m *Menus) invitePage() *page {
	return m.newPage(stack.Scene{Name: "invite", Draw: func() {
		m.shade(0.5)
		m.panel(geom.R(30, 76, 420, 104), "lobby.invite")
		m.drawInvitation(102)
		m.u.BeginColumn(geom.R(middle-100, 148, 200, rowPitch))
		m.drawCopyButton()
		m.u.EndColumn()
		m.footer("common.choose", "common.back")
		m.popOnBack(cut)
	}})
}

// linkGrade returns how good the link is, from 1 to 3, by its round trip.
func (m *Menus) linkGrade() int {
	switch roundTrip := m.match.Stats().RoundTrip; {
	case roundTrip < 100*time.Millisecond:
		return 3
	case roundTrip < 200*time.Millisecond:
		return 2
	}
	return 1
}

func (m *Menus) linkColor() runtime.Color {
	return [...]runtime.Color{lettering.Alarm, gold, cyan}[m.linkGrade()-1]
}

func (m *Menus) describeLink() string {
	stats := m.match.Stats()
	grade := [...]string{"lobby.poor", "lobby.fair", "lobby.good"}[m.linkGrade()-1]
	route := "lobby.relayed"
	if stats.Route == "direct" {
		route = "lobby.direct"
	}
	return m.u.Join(m.say(grade), ": ", m.u.Int(int(stats.RoundTrip.Milliseconds())), " ms, ", m.say(route))
}

// drawLinkMeter shows the link's quality in a corner of the flight, as bars and milliseconds.
func (m *Menus) drawLinkMeter() {
	if !m.inMatch() || m.session.Crew.Present() < rules.MaxPlayers {
		return
	}
	const right, bottom = rules.ScreenWidth - 4, 10
	for bar := range 3 {
		color := dim
		if bar < m.linkGrade() {
			color = m.linkColor()
		}
		height := float32(3 + 2*bar)
		m.rt.FillRectangle(geom.R(float32(right-8+3*bar), bottom-height, 2, height), color)
	}
	milliseconds := int(m.match.Stats().RoundTrip.Milliseconds())
	m.pen.Number(milliseconds, len(m.u.Int(milliseconds)), right-10, bottom-7, m.linkColor(), 1)
}

// announceCrew says when the other player has come or gone. It runs after each final tick.
func (m *Menus) announceCrew() {
	const shownTicks = 3 * engine.TickRate
	before, now := m.connection.partner, partnerUnknown
	if player := m.engine.PlayerAt(0); m.inMatch() && player >= 0 && player < rules.MaxPlayers {
		now = partnerPresent
		if m.session.Crew.Members[1-player].Absent {
			now = partnerAbsent
		}
	}
	m.connection.partner = now
	switch {
	case before == partnerAbsent && now == partnerPresent:
		m.notice = notice{m.say("lobby.joined"), shownTicks}
	case before == partnerPresent && now == partnerAbsent:
		m.notice = notice{m.say("lobby.left"), shownTicks}
	}
}

// announceReconnection keeps a notice up for as long as the room is lost.
func (m *Menus) announceReconnection() {
	const shownTicks = 20
	if m.match.Status() == online.Reconnecting {
		m.notice = notice{m.say("lobby.reconnecting"), shownTicks}
	}
}
