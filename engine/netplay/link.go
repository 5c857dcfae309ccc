package netplay

// Sizes that every [Link] can carry.
const (
	// MaxDatagram is the most bytes in a message for [Link.SendDatagram].
	MaxDatagram = 1100
	// MaxMessage is the most bytes in a message for [Link.Send] or [Link.Announce].
	MaxMessage = 32 << 10
)

// PeerID identifies a member of a room. A room numbers its members from 1 as they
// enter, and never uses a number again, so the lowest has been there longest.
type PeerID uint32

// A Link connects one machine to the others in a room. Package room has the real
// one, and package netplaytest a simulated one.
//
// No method blocks, and none keeps the bytes that it is given. A message for a peer
// that is not in the room is dropped, and so is any message while the link is down.
// One goroutine at a time calls the methods.
type Link interface {
	// SendDatagram sends a message by the quickest route. It may be lost, repeated or overtaken.
	SendDatagram(to PeerID, message []byte)
	// Send sends a message that arrives once and in order, unless either peer leaves first.
	Send(to PeerID, message []byte)
	// Announce is Send to every member, the sender included. All members receive
	// announcements, [PeerJoined] and [PeerLeft] in one and the same order.
	Announce(message []byte)
	// Receive returns the next event, if one is waiting. Its Data is valid until the next call.
	Receive() (event Event, ok bool)
	// Route says how datagrams now travel to a peer.
	Route(to PeerID) Route
	// Close leaves the room.
	Close() error
}

// Event is something that a [Link] has received.
type Event struct {
	Kind EventKind
	// Peer is the sender of a message, which no other member can forge, or the member that the event is about.
	Peer PeerID
	// Data is the message.
	Data []byte
	// Err is the cause of [Disconnected] or [Closed], in words that a player can be shown.
	Err error
}

// EventKind says what an [Event] is.
type EventKind uint8

const (
	// Connected means that this machine has entered the room as Peer. It is the first event,
	// and comes again with a new Peer when the link recovers from Disconnected.
	Connected EventKind = iota + 1
	// PeerJoined announces another member. Those already in the room are
	// announced together with Connected, in ascending order, before anything else.
	PeerJoined
	// PeerLeft means that a member has gone. No reliable message from it follows.
	PeerLeft
	// Datagram is a message from [Link.SendDatagram].
	Datagram
	// Message is a message from [Link.Send].
	Message
	// Announcement is a message from [Link.Announce].
	Announcement
	// Disconnected means that this machine has lost the room, and is trying to enter it again.
	Disconnected
	// Closed is the last event: the room is gone, or will not have this machine.
	Closed
)

// Route is the way that datagrams take.
type Route uint8

const (
	// Relay is through the room's server.
	Relay Route = iota
	// Direct is from machine to machine.
	Direct
)

// String returns "relay" or "direct".
func (r Route) String() string {
	if r == Direct {
		return "direct"
	}
	return "relay"
}
