// Package online takes the game into a room with another machine, and out again.
//
// The lobby and dropping in are part of the rules, and the pages are in package menu.
package online

import (
	"time"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

// Options say how to connect.
type Options struct {
	// Host and Join are [room.Host] and [room.Join], except in a test that must reach no network.
	Host, Join room.Dialer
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

	connector room.Connector
	// next is the setup of the first game in a room.
	next rules.Setup

	session *netplay.Session
	// leaving says that the session is to be closed in the next frame.
	leaving   bool
	failure   error
	lastStats engine.NetStats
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
	m.prepare(next)
	m.connector.Host(m.Options.Host, where, m.Options.Room)
}

// Join begins to enter the room of an invitation, which is a link or a code.
func (m *Match) Join(invitation string) {
	m.prepare(rules.Setup{})
	m.connector.Join(m.Options.Join, invitation, m.Options.Room)
}

// prepare ends any match, and notes the setup for the next room.
func (m *Match) prepare(next rules.Setup) {
	m.end()
	m.failure = nil
	m.next = next
}

// Await blocks until the room of [Match.Host] or [Match.Join] has been entered, and returns any failure.
func (m *Match) Await() error {
	m.entered(m.connector.Await())
	return m.TakeFailure()
}

func (m *Match) entered(link *room.Link, err error) {
	m.failure = err
	if m.failure == nil {
		m.failure = m.Play(link, m.next)
	}
	if m.failure != nil {
		m.end()
	}
}

// Play starts a session over a link that is open already. If the room is empty, its first game will have the given setup.
func (m *Match) Play(link netplay.Link, next rules.Setup) error {
	fingerprint, err := m.Options.Fingerprint()
	if err != nil {
		return err
	}
	link = netplay.Degrade(link, m.Options.Conditions)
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
	if link, err := m.connector.Poll(); link != nil || err != nil {
		m.entered(link, err)
		if m.failure != nil && m.Options.StopOnFailure {
			m.engine.Stop(m.failure)
		}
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
	m.connector.Cancel()
	m.leaving = m.session != nil
}

// end leaves the room, and makes the world a local one.
func (m *Match) end() {
	m.disconnect()
	m.game.GoOffline()
}

func (m *Match) disconnect() {
	if m.session != nil {
		m.session.Close()
		m.lastStats = m.session.Stats()
	}
	m.connector.Leave()
	m.session = nil
	m.leaving = false
}

// Close leaves any room, with the world at its last final tick, and waits until the others have been told.
func (m *Match) Close() {
	m.disconnect()
	m.connector.Close()
}

// Status says how far the match has got.
func (m *Match) Status() Status {
	if m.connector.Connecting() {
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
func (m *Match) Invitation() string { return m.connector.Invitation() }

// Stats describes the connection of the present match, or of the last. It is zero if there has been none.
func (m *Match) Stats() engine.NetStats {
	if m.session != nil {
		return m.session.Stats()
	}
	return m.lastStats
}
