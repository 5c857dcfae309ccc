package lobby

import (
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/ui"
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
	if l.failure != nil {
		u.Paragraph(l.failure.Error())
	}
}

func (l *Lobby) showOffline(u *ui.UI) {
	rt := l.engine.Runtime
	if u.Button(u.Word("ui.host", "Host this game")) {
		l.Host("")
	}
	u.TextField("", &l.typed, u.Word("ui.invitation", "A friend's invitation"))
	if rt.Capabilities().Clipboard {
		u.Row(0, 0)
		if u.Button(u.Word("ui.paste", "Paste")) {
			text, err := rt.ClipboardText()
			l.typed = text[:min(len(text), ui.MaxText)]
			l.failure = err
		}
	}
	if u.Button(u.Word("ui.join", "Join")) {
		l.Join(l.typed)
	}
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
