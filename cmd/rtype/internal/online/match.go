// Package online takes the game into a room with another machine, and out again.
//
// The lobby and dropping in are part of the rules, and the pages are in package menu.
package online

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/sortie/sortie/assets/download"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

// usualAddress is where the menus serve a room, so that a port can be forwarded beforehand.
const usualAddress = ":7777"

// Dialer enters a room, as [room.Host] and [room.Join] do.
type Dialer func(ctx context.Context, where string, options ...room.Options) (*room.Link, error)

// Options say how to connect.
type Options struct {
	// Host and Join are [room.Host] and [room.Join], except in a test that must reach no network.
	Host, Join Dialer
	Room       room.Options
	// Conditions make the link worse on purpose.
	Conditions netplay.Conditions
	// Fingerprint identifies the game's data. A machine that has other data is refused.
	Fingerprint func() (string, error)
	// WaitForBoth runs no tick until the second player is in.
	WaitForBoth bool
	// StopOnFailure stops the engine with the cause when a match fails, for a run that no person attends.
	StopOnFailure bool
	// Timeout is how long the other player may be silent before the game goes on without them. Zero is the engine's default.
	Timeout time.Duration
}

// Status is how far a [Match] has got.
type Status uint8

const (
	// Offline means that there is no match.
	Offline Status = iota
	// Connecting lasts until the world is shared: the room is being entered, or its world fetched.
	Connecting
	// Playing means that the world is shared, whether or not another player is there.
	Playing
	// Reconnecting means that the room has been lost, and is being entered again.
	Reconnecting
)

// Match is a game's online play, with one room at a time.
type Match struct {
	// Options may be changed between rooms.
	Options Options

	engine *engine.Engine
	game   *rules.Game

	// entering gets the result of entering a room in the background, which cancel stops.
	entering chan entry
	cancel   context.CancelFunc
	// next is the setup of the first game in a room.
	next rules.Setup

	link    *room.Link // nil for a link that was given to Play
	session *netplay.Session
	// closed are the links that may still be saying goodbye.
	closed []*room.Link
	// leaving says that the session is to be closed in the next frame.
	leaving   bool
	failure   error
	lastStats engine.NetStats
}

type entry struct {
	link *room.Link
	err  error
}

// Install returns a match that is offline. Call [Match.Close] at the end.
func Install(e *engine.Engine, game *rules.Game, options Options) *Match {
	options.Room.Size = rules.MaxPlayers
	m := &Match{Options: options, engine: e, game: game}
	e.Add(engine.Frame, "online", m.frame)
	return m
}

// Host begins to make a room, whose first game will have the given setup. Where is an address to serve it at,
// or a server's link. If it is empty, the room is on the server of the options or the page, or else served here.
func (m *Match) Host(where string, next rules.Setup) {
	host, options := m.Options.Host, m.Options.Room
	pageServer, _ := room.Page()
	m.next = next
	m.enter(func(ctx context.Context) (*room.Link, error) {
		if where != "" || options.Server != "" || pageServer != "" {
			return host(ctx, where, options)
		}
		link, err := host(ctx, usualAddress, options)
		if errors.Is(err, room.ErrCannotServe) {
			return host(ctx, ":0", options)
		}
		return link, err
	})
}

// Join begins to enter the room of an invitation, which is a link or a code.
func (m *Match) Join(invitation string) {
	join, options := m.Options.Join, m.Options.Room
	m.next = rules.Setup{}
	m.enter(func(ctx context.Context) (*room.Link, error) {
		return join(ctx, strings.TrimSpace(invitation), options)
	})
}

// enter runs connect in the background, as it waits for the server.
func (m *Match) enter(connect func(context.Context) (*room.Link, error)) {
	m.end()
	m.failure = nil
	ctx, cancel := context.WithCancel(context.Background())
	entering := make(chan entry)
	m.entering = entering
	m.cancel = cancel
	go func() {
		// In a browser the game's files come first, as waiting for one in a room would keep the other player waiting.
		if download.Wait(ctx) != nil {
			return
		}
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

// Await blocks until the room of [Match.Host] or [Match.Join] has been entered, and returns any failure.
func (m *Match) Await() error {
	m.entered(<-m.entering)
	return m.TakeFailure()
}

func (m *Match) entered(result entry) {
	m.stopEntering()
	m.link = result.link
	m.failure = result.err
	if m.failure == nil {
		m.failure = m.Play(result.link, m.next)
	}
	if m.failure != nil {
		m.end()
	}
}

func (m *Match) stopEntering() {
	if m.entering != nil {
		m.cancel()
		m.entering = nil
	}
}

// Play starts a session over a link that is open already. If the room is empty, its first game will have the given setup.
func (m *Match) Play(link netplay.Link, next rules.Setup) error {
	fingerprint, err := m.Options.Fingerprint()
	if err != nil {
		return err
	}
	if m.Options.Conditions != (netplay.Conditions{}) {
		link = netplay.Degrade(link, m.Options.Conditions)
	}
	options := netplay.Options{
		Registry: m.game.Registry, Game: fingerprint, MaxPlayers: rules.MaxPlayers, Timeout: m.Options.Timeout,
		Check: m.game.CheckSession, OnEnd: m.ended,
	}
	if m.Options.WaitForBoth {
		options.Wait = rules.MaxPlayers
	}
	m.game.GoOnline(next)
	m.session = netplay.Install(m.engine, link, options)
	return nil
}

func (m *Match) frame() {
	select {
	case result := <-m.entering:
		m.entered(result)
		if m.failure != nil && m.Options.StopOnFailure {
			m.engine.Stop(m.failure)
		}
	default:
	}
	if m.leaving {
		m.end()
	}
}

// ended is called by a session that has ended by itself.
func (m *Match) ended(cause error) {
	m.failure = cause
	m.leaving = true
	if m.Options.StopOnFailure {
		m.engine.Stop(cause)
	}
}

// Leave ends the match, or gives up connecting. The world stays as it is, and becomes a local one in the next frame.
func (m *Match) Leave() {
	m.stopEntering()
	m.leaving = m.session != nil
}

// end leaves the room, and makes the world a local one.
func (m *Match) end() {
	m.disconnect()
	m.game.GoOffline()
}

func (m *Match) disconnect() {
	m.stopEntering()
	if m.session != nil {
		m.session.Close()
		m.lastStats = m.session.Stats()
	}
	if m.link != nil {
		_ = m.link.Close() // it never fails
		m.closed = append(m.closed, m.link)
	}
	m.session = nil
	m.link = nil
	m.leaving = false
}

// Close leaves any room, with the world at its last final tick, and waits until the others have been told.
func (m *Match) Close() {
	m.disconnect()
	for _, link := range m.closed {
		link.Wait()
	}
	m.closed = nil
}

// Status says how far the match has got.
func (m *Match) Status() Status {
	if m.entering != nil {
		return Connecting
	}
	if m.session == nil || m.leaving {
		return Offline
	}
	switch m.session.State() {
	case netplay.Joining:
		return Connecting
	case netplay.Rejoining:
		return Reconnecting
	default:
		return Playing
	}
}

// Session returns the session of the present match, or nil.
func (m *Match) Session() *netplay.Session { return m.session }

// TakeFailure returns, once, why the match could not begin or has ended by itself.
func (m *Match) TakeFailure() error {
	failure := m.failure
	m.failure = nil
	return failure
}

// Invitation returns the link by which another player joins, or "" outside a room.
func (m *Match) Invitation() string {
	if m.link == nil {
		return ""
	}
	return m.link.Invitation()
}

// Stats describes the connection of the present match, or of the last. It is zero if there has been none.
func (m *Match) Stats() engine.NetStats {
	if m.session != nil {
		return m.session.Stats()
	}
	return m.lastStats
}
