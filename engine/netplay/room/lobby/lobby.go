// Package lobby takes a game online from a menu: it makes or joins a room in the background, and runs the session.
//
//	online := lobby.Install(e, netplay.Options{MaxPlayers: 4}, room.Options{})
//	defer online.Close()
//	online.Show(u) // in a menu
//
// Whoever hosts shares the world as it is. When a match ends, each machine goes on with that world by itself.
package lobby

import (
	"log/slog"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

// Lobby is a game's online play, in one room at a time. Use it from the game's goroutine.
type Lobby struct {
	// OnEnter, if set, is called when another machine's room has been joined and its world has arrived.
	// It is the moment to leave the title screen.
	OnEnter func()

	engine      *engine.Engine
	options     netplay.Options
	roomOptions room.Options

	connector room.Connector
	// isGuest is true from Join until OnEnter is called.
	isGuest bool
	session *netplay.Session
	failure error

	// unseen is true from Join until the player has entered, or has seen on the page how it goes.
	unseen bool
	// typed is the invitation in the page's field.
	typed string
}

// Install adds a system called "lobby" to e's Frame phase. It contacts nothing until Host or Join is called,
// except that a page which was opened by an invitation joins that room. A match that ends by itself does not stop the engine.
func Install(e *engine.Engine, options netplay.Options, roomOptions room.Options) *Lobby {
	l := &Lobby{engine: e, options: options, roomOptions: roomOptions}
	if options.OnEnd == nil {
		l.options.OnEnd = func(error) {}
	}
	e.Add(engine.Frame, "lobby", l.frame)
	if _, invitation := room.Page(); invitation != "" {
		l.Join(invitation)
	}
	return l
}

// Host leaves any room, and begins to make one. Where is as for [room.Host]. If it is empty and there
// is no standing server, this program serves the room, at port 7777 or else at any that is free.
func (l *Lobby) Host(where string) {
	l.Leave()
	l.connector.Host(room.Host, where, l.roomOptions)
}

// Join leaves any room, and begins to enter that of an invitation.
func (l *Lobby) Join(invitation string) {
	l.Leave()
	l.connector.Join(room.Join, invitation, l.roomOptions)
	l.isGuest = true
	l.unseen = true
}

func (l *Lobby) frame() {
	link, err := l.connector.Poll()
	if err != nil {
		l.failure = err
	} else if link != nil {
		l.session = netplay.Install(l.engine, link, l.options)
		l.logInvitation()
	}
	if l.session == nil {
		return
	}
	switch state := l.session.State(); {
	case state == netplay.Ended:
		cause := l.session.Err()
		unseen := l.unseen
		l.Leave()
		l.failure = cause
		l.unseen = unseen
	case l.isGuest && state != netplay.Joining:
		l.isGuest = false
		l.unseen = false
		if l.OnEnter != nil {
			l.OnEnter()
		}
	}
}

// logInvitation lets a host who has no clipboard copy the invitation from the terminal.
func (l *Lobby) logInvitation() {
	if !l.isGuest && !l.engine.Runtime.Capabilities().Clipboard {
		slog.Info("others can join", "invitation", l.Invitation())
	}
}

// Leave ends the match, or gives up connecting. The world stays as it was at its last final tick.
func (l *Lobby) Leave() {
	if l.session != nil {
		l.session.Close()
	}
	l.connector.Leave()
	l.session = nil
	l.isGuest = false
	l.unseen = false
	l.failure = nil
}

// Close is Leave for the end of the program: it waits until the others have been told.
func (l *Lobby) Close() {
	l.Leave()
	l.connector.Close()
}

// Session returns that of the present match, or nil.
func (l *Lobby) Session() *netplay.Session { return l.session }

// Invitation returns the link by which others join, or "" outside a room.
func (l *Lobby) Invitation() string { return l.connector.Invitation() }

// Err returns why the latest match could not begin, or has ended by itself. Its text is fit to show.
func (l *Lobby) Err() error { return l.failure }
