// Package lobby takes a game online from a menu: it makes or joins a room in the background, and runs the session.
//
//	online := lobby.Install(e, netplay.Options{MaxPlayers: 4}, room.Options{})
//	defer online.Close()
//	online.Show(u) // in a menu
//
// Whoever hosts shares the world as it is. When a match ends, each machine goes on with that world by itself.
package lobby

import (
	"context"
	"errors"
	"strings"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

// usualAddress is where a room is served unless another place is named, so that a port can be forwarded beforehand.
const usualAddress = ":7777"

// Lobby is a game's online play, in one room at a time. Use it from the game's goroutine.
type Lobby struct {
	// OnEnter, if set, is called when another machine's room has been joined and its world has arrived.
	// It is the moment to leave the title screen.
	OnEnter func()

	engine      *engine.Engine
	options     netplay.Options
	roomOptions room.Options

	// entering gets the result of entering a room in the background, which cancel stops.
	entering chan entry
	cancel   context.CancelFunc
	// isGuest is true from Join until OnEnter is called.
	isGuest bool
	link    *room.Link
	session *netplay.Session
	// closed are the links that may still be saying goodbye.
	closed  []*room.Link
	failure error

	// typed is the invitation in the page's field.
	typed string
}

type entry struct {
	link *room.Link
	err  error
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
	options := l.roomOptions
	pageServer, _ := room.Page()
	l.enter(func(ctx context.Context) (*room.Link, error) {
		if where != "" || options.Server != "" || pageServer != "" {
			return room.Host(ctx, where, options)
		}
		link, err := room.Host(ctx, usualAddress, options)
		if errors.Is(err, room.ErrCannotServe) {
			return room.Host(ctx, ":0", options)
		}
		return link, err
	})
}

// Join leaves any room, and begins to enter that of an invitation.
func (l *Lobby) Join(invitation string) {
	options := l.roomOptions
	l.enter(func(ctx context.Context) (*room.Link, error) {
		return room.Join(ctx, strings.TrimSpace(invitation), options)
	})
	l.isGuest = true
}

// enter runs connect in the background, as it waits for the server.
func (l *Lobby) enter(connect func(context.Context) (*room.Link, error)) {
	l.Leave()
	ctx, cancel := context.WithCancel(context.Background())
	entering := make(chan entry)
	l.entering = entering
	l.cancel = cancel
	go func() {
		link, err := connect(ctx)
		select {
		case entering <- entry{link, err}:
		case <-ctx.Done():
			if err == nil {
				_ = link.Close() // it never fails
			}
		}
	}()
}

func (l *Lobby) frame() {
	select {
	case result := <-l.entering:
		l.stopEntering()
		l.link = result.link
		l.failure = result.err
		if result.err == nil {
			l.session = netplay.Install(l.engine, l.link, l.options)
		}
	default:
	}
	if l.session == nil {
		return
	}
	switch state := l.session.State(); {
	case state == netplay.Ended:
		cause := l.session.Err()
		l.Leave()
		l.failure = cause
	case l.isGuest && state != netplay.Joining:
		l.isGuest = false
		if l.OnEnter != nil {
			l.OnEnter()
		}
	}
}

func (l *Lobby) stopEntering() {
	if l.entering != nil {
		l.cancel()
		l.entering = nil
	}
}

// Leave ends the match, or gives up connecting. The world stays as it was at its last final tick.
func (l *Lobby) Leave() {
	l.stopEntering()
	if l.session != nil {
		l.session.Close()
		_ = l.link.Close() // it never fails
		l.closed = append(l.closed, l.link)
	}
	l.session = nil
	l.link = nil
	l.isGuest = false
	l.failure = nil
}

// Close is Leave for the end of the program: it waits until the others have been told.
func (l *Lobby) Close() {
	l.Leave()
	for _, link := range l.closed {
		link.Wait()
	}
	l.closed = nil
}

// Session returns that of the present match, or nil.
func (l *Lobby) Session() *netplay.Session { return l.session }

// Invitation returns the link by which others join, or "" outside a room.
func (l *Lobby) Invitation() string {
	if l.link == nil {
		return ""
	}
	return l.link.Invitation()
}

// Err returns why the latest match could not begin, or has ended by itself. Its text is fit to show.
func (l *Lobby) Err() error { return l.failure }
