package lobby

import (
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/runtime/input"
)

// Show makes the rows by which a player hosts, joins, passes the invitation on and leaves. Its words go through
// [ui.UI.Translate], under "ui." and one of host, invitation, join, paste, connecting, players, copy, leave and cancel.
func (l *Lobby) Show(u *ui.UI) {
	switch {
	case l.connector.Connecting() || l.session != nil && l.session.State() == netplay.Joining:
		u.Label(u.Word("ui.connecting", "Connecting..."))
		if u.Button(u.Word("ui.cancel", "Cancel")) {
			l.Leave()
		}
	case l.session != nil:
		l.showRoom(u)
	default:
		l.showOffline(u)
	}
	l.unseen = false
	if l.failure != nil {
		u.Paragraph(l.failure.Error())
	}
}

// ShowJoining makes a dialog while a room is being joined away from the lobby's page, as when an invitation has
// opened the game in a browser. The dialog stays to say why if that fails. Call it after a title screen's other widgets.
func (l *Lobby) ShowJoining(u *ui.UI) {
	if !l.unseen {
		return
	}
	text := u.Word("ui.connecting", "Connecting...")
	if l.failure != nil {
		text = l.failure.Error()
	}
	if u.Ask(u.Word("ui.invitation", "A friend's invitation"), text, u.Word("ui.cancel", "Cancel")) == 0 {
		l.Leave()
	}
}

func (l *Lobby) showOffline(u *ui.UI) {
	rt := l.engine.Runtime
	if u.Button(u.Word("ui.host", "Host this game")) {
		l.Host("")
	}
	entered := l.showField(u)
	if rt.Capabilities().Clipboard {
		u.Row(0, 0)
		if u.Button(u.Word("ui.paste", "Paste")) {
			text, err := rt.ClipboardText()
			l.typed = text[:min(len(text), ui.MaxText)]
			l.failure = err
		}
	}
	if u.Button(u.Word("ui.join", "Join")) || entered {
		l.Join(l.typed)
	}
}

// showField makes the field for an invitation, and reports whether the player has ended one with Enter.
func (l *Lobby) showField(u *ui.UI) (entered bool) {
	wasTyping := u.Typing()
	u.TextField("", &l.typed, u.Word("ui.invitation", "A friend's invitation"))
	return wasTyping && !u.Typing() && l.typed != "" && l.engine.Runtime.KeyWentDown(input.KeyEnter)
}

func (l *Lobby) showRoom(u *ui.UI) {
	rt := l.engine.Runtime
	u.Paragraph(l.Invitation())
	if rt.Capabilities().Clipboard && u.Button(u.Word("ui.copy", "Copy the invitation")) {
		l.failure = rt.SetClipboard(l.Invitation())
	}
	u.Note(u.Join(u.Word("ui.players", "Players"), ": ", u.Int(l.engine.Players().Len())))
	if u.Button(u.Word("ui.leave", "Leave the room")) {
		l.Leave()
	}
}
