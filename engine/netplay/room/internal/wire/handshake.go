package wire

import (
	"encoding/binary"
	"errors"

	"github.com/sortie/sortie/engine/netplay"
)

const (
	ticketSize  = 16
	helloSize   = 3 + ticketSize
	welcomeSize = ticketSize + 4 // before the members
	memberSize  = 5
)

// ErrVersion is the error for a [Hello] of another [Version].
var ErrVersion = errors.New("another version of the protocol")

// Ticket is the secret with which a member comes back into a room. The zero value is none.
type Ticket [ticketSize]byte

// Hello asks to enter a room.
type Hello struct {
	// NewRoomSize asks for the room to be made, with this size. It is 0 to enter one that exists.
	NewRoomSize int
	// RelayOnly asks that no [Signal] pass to or from this member.
	RelayOnly bool
	Ticket    Ticket
}

// Frame encodes the hello.
func (h Hello) Frame() Frame {
	data := []byte{Version, byte(h.NewRoomSize)}
	data = append(data, Flag(h.RelayOnly)...)
	data = append(data, h.Ticket[:]...)
	return Frame{Kind: KindHello, Data: data}
}

// ParseHello decodes a frame from [CutFrame].
func ParseHello(frame Frame) (Hello, error) {
	if frame.Kind != KindHello {
		return Hello{}, ErrMalformed
	}
	data := frame.Data
	if data[0] != Version {
		return Hello{}, ErrVersion
	}
	if len(data) != helloSize || data[1] > MaxRoomSize {
		return Hello{}, ErrMalformed
	}
	return Hello{NewRoomSize: int(data[1]), RelayOnly: data[2] != 0, Ticket: Ticket(data[3:])}, nil
}

// Member describes one member of a room to another.
type Member struct {
	ID        netplay.PeerID
	RelayOnly bool
}

// Welcome admits a member to a room.
type Welcome struct {
	Self   netplay.PeerID
	Ticket Ticket
	// STUNPort is the UDP port at which the server's host answers STUN, or 0.
	STUNPort uint16
	Locked   bool
	// Owner says that this member may lock the room and remove others.
	Owner bool
	// Others are the members already there, in ascending order.
	Others []Member
}

// Frame encodes the welcome.
func (w Welcome) Frame() Frame {
	data := append([]byte(nil), w.Ticket[:]...)
	data = binary.BigEndian.AppendUint16(data, w.STUNPort)
	data = append(data, Flag(w.Locked)...)
	data = append(data, Flag(w.Owner)...)
	for _, member := range w.Others {
		data = binary.BigEndian.AppendUint32(data, uint32(member.ID))
		data = append(data, Flag(member.RelayOnly)...)
	}
	return Frame{Kind: KindWelcome, Peer: w.Self, Data: data}
}

// ParseWelcome decodes a frame from [CutFrame].
func ParseWelcome(frame Frame) (Welcome, error) {
	data := frame.Data
	if frame.Kind != KindWelcome || frame.Peer == 0 || (len(data)-welcomeSize)%memberSize != 0 {
		return Welcome{}, ErrMalformed
	}
	welcome := Welcome{
		Self:     frame.Peer,
		Ticket:   Ticket(data),
		STUNPort: binary.BigEndian.Uint16(data[ticketSize:]),
		Locked:   data[ticketSize+2] != 0,
		Owner:    data[ticketSize+3] != 0,
	}
	var previous netplay.PeerID
	for rest := data[welcomeSize:]; len(rest) > 0; rest = rest[memberSize:] {
		id := netplay.PeerID(binary.BigEndian.Uint32(rest))
		if id <= previous || id >= welcome.Self {
			return Welcome{}, ErrMalformed
		}
		welcome.Others = append(welcome.Others, Member{ID: id, RelayOnly: rest[4] != 0})
		previous = id
	}
	return welcome, nil
}

// Reason says why the server refuses or ends a connection.
type Reason uint8

// The reasons. The zero value is none.
const (
	ReasonVersion      Reason = iota + 1 // the Hello is of another version
	ReasonMalformed                      // the member broke the protocol
	ReasonNoRoom                         // no room has the code
	ReasonFull                           // the room has reached its size
	ReasonLocked                         // the room is locked
	ReasonTooManyTries                   // the address or the ticket has entered too often
	ReasonBusy                           // the server is at a limit or is stopping, or a new room's code is taken
	ReasonRemoved                        // the room's owner removed the member
	ReasonClosed                         // the server has stopped
	ReasonLeft                           // the member asked to leave
	// ReasonCount is one more than the last reason.
	ReasonCount
)

var reasonNames = [ReasonCount]string{
	"none", "version", "malformed", "no_room", "full", "locked", "too_many_tries", "busy", "removed", "closed", "left",
}

// String returns the reason's name in logs and counters.
func (r Reason) String() string {
	if r >= ReasonCount {
		return "unknown"
	}
	return reasonNames[r]
}

// Frame returns the frame that ends a connection for this reason.
func (r Reason) Frame() Frame {
	return Frame{Kind: KindEnd, Data: []byte{byte(r)}}
}
