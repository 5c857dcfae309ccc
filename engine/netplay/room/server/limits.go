package server

import (
	"cmp"
	"time"
)

// Limits bound what strangers can make a server hold. A field that is zero has its default.
type Limits struct {
	// Rooms is the most rooms at once. The default is 10,000.
	Rooms int
	// Connections is the most WebSockets at once. The default is 20,000.
	Connections int
	// ConnectionsPerAddress is the most WebSockets from one address. The default is 128.
	ConnectionsPerAddress int
	// Tries is how many times in a row an address may make a room or try a code.
	// After that it may once in five seconds. The default is 60.
	Tries int
	// EmptyRoomLife is how long a room stays when nobody is in it. The default is five minutes.
	EmptyRoomLife time.Duration
}

// DefaultLimits returns the limits that stand where [Limits] has a zero.
func DefaultLimits() Limits {
	return Limits{Rooms: 10_000, Connections: 20_000, ConnectionsPerAddress: 128, Tries: 60, EmptyRoomLife: 5 * time.Minute}
}

func (l Limits) withDefaults() Limits {
	defaults := DefaultLimits()
	return Limits{
		Rooms:                 cmp.Or(l.Rooms, defaults.Rooms),
		Connections:           cmp.Or(l.Connections, defaults.Connections),
		ConnectionsPerAddress: cmp.Or(l.ConnectionsPerAddress, defaults.ConnectionsPerAddress),
		Tries:                 cmp.Or(l.Tries, defaults.Tries),
		EmptyRoomLife:         cmp.Or(l.EmptyRoomLife, defaults.EmptyRoomLife),
	}
}

// Limits of time.
const (
	handshakeTimeout = 15 * time.Second // for a request's header, and again for a Hello
	downloadTimeout  = 15 * time.Minute // for a file of the page
	farewellTimeout  = 2 * time.Second  // for a connection to take its last frames and close
	silentHeartbeats = 5                // a member that sends nothing for this many is dropped
)

// Limits of rate. Each is so many a second, after a burst.
const (
	tryRate = 1.0 / 5 // codes tried and rooms made by an address

	returnRate  = 1 // entries with one ticket
	returnBurst = 10

	sendRate  = 8 << 20 // bytes from a member, counted once for each recipient
	sendBurst = 8 << 20
	frameCost = 1 << 10 // added to the bytes of every frame, so that small ones are limited too

	stunRate  = 10 // answers to an address
	stunBurst = 128

	strangerSTUNRate  = 2000 // answers to all addresses that have no WebSocket here
	strangerSTUNBurst = 2000
)

// Limits of size.
const (
	maxHeaderBytes = 16 << 10

	// maxBacklog is the most bytes that may wait for one member. It falls to tightBacklog
	// while its address, or the whole server, is over its own limit.
	maxBacklog        = 4 << 20
	tightBacklog      = 64 << 10
	maxAddressBacklog = 32 << 20
	maxServerBacklog  = 256 << 20

	// socketsPerConnection is how many TCP connections are allowed for each WebSocket that is.
	// The spare ones fetch the page, or are told why they are refused.
	socketsPerConnection = 2
)
