// Package wire is the protocol between a room's members and its server.
//
// A member opens a WebSocket at the room's address, and sends a [KindHello]. The server
// answers with a [KindWelcome] or a [KindEnd]. Each WebSocket message is binary, and holds
// one or more whole frames. Numbers are big-endian.
//
// Three things are the same in every version, so that two versions can tell each other
// apart: the frame's header, the first byte of a Hello, and an End for [ReasonVersion].
package wire

import (
	"encoding/binary"
	"errors"
	"time"

	"github.com/sortie/sortie/engine/netplay"
)

const (
	// Version is the protocol's version.
	Version = 1
	// headerSize is the length of a frame's header: its kind (1 byte), peer (4) and length (2).
	headerSize = 7
	// MaxBatch is the most bytes in one WebSocket message.
	MaxBatch = 64 << 10
	// MaxRoomSize is the largest size that a room can be given.
	MaxRoomSize = 64
	// MaxMembers is the most that a room ever holds, as members who come back may exceed its size.
	MaxMembers = 2 * MaxRoomSize
	// Heartbeat is how often each end sends a [KindHeartbeat].
	Heartbeat = 3 * time.Second
)

// ErrMalformed is the error for bytes that do not follow the protocol.
var ErrMalformed = errors.New("malformed message")

// Kind says what a [Frame] is.
type Kind uint8

// The kinds of frame. Unless noted, each goes both ways.
const (
	KindHello        Kind = iota + 1 // to the server: a [Hello]
	KindEnd                          // to a member: a [Reason], and the last frame
	KindWelcome                      // to a member: a [Welcome]; Peer is that member
	KindHeartbeat                    // shows that the connection works
	KindJoined                       // to a member: Peer has entered; a flag says that it is relay-only
	KindLeft                         // to a member: Peer has gone. To the server: the sender is going
	KindDatagram                     // a message that the server may drop
	KindMessage                      // a message for one member
	KindAnnouncement                 // a message for all members
	KindSignal                       // a [Signal] for one member
	KindLock                         // a flag: whether the room is to be, or is now, locked
	KindRemove                       // to the server: remove Peer from the room
	KindOwner                        // to a member: a flag that says whether it is now the owner
)

// dataSizes gives the least and the most data in a frame of each kind.
var dataSizes = map[Kind]struct{ least, most int }{
	KindHello:        {1, 256},
	KindEnd:          {1, 1},
	KindWelcome:      {welcomeSize, welcomeSize + MaxMembers*memberSize},
	KindHeartbeat:    {0, 0},
	KindJoined:       {1, 1},
	KindLeft:         {0, 0},
	KindDatagram:     {0, netplay.MaxDatagram},
	KindMessage:      {0, netplay.MaxMessage},
	KindAnnouncement: {0, netplay.MaxMessage},
	KindSignal:       {signalHeaderSize, maxSignalSize},
	KindLock:         {1, 1},
	KindRemove:       {0, 0},
	KindOwner:        {1, 1},
}

// Frame is the unit of the protocol.
type Frame struct {
	Kind Kind
	// Peer is the recipient of a message on its way to the server, which replaces it with the sender.
	Peer netplay.PeerID
	Data []byte
}

// Size returns the length of the encoded frame.
func (f Frame) Size() int {
	return headerSize + len(f.Data)
}

// Append appends the encoded frame to b.
func (f Frame) Append(b []byte) []byte {
	b = append(b, byte(f.Kind))
	b = binary.BigEndian.AppendUint32(b, uint32(f.Peer))
	b = binary.BigEndian.AppendUint16(b, uint16(len(f.Data)))
	return append(b, f.Data...)
}

// CutFrame returns the first frame of a batch, and the rest. The frame's Data is a part
// of the batch, and has a length that its kind allows.
func CutFrame(batch []byte) (frame Frame, rest []byte, err error) {
	if len(batch) < headerSize {
		return Frame{}, nil, ErrMalformed
	}
	kind := Kind(batch[0])
	length := dataLength(batch)
	sizes, known := dataSizes[kind]
	end := headerSize + length
	if !known || length < sizes.least || length > sizes.most || end > len(batch) {
		return Frame{}, nil, ErrMalformed
	}
	peer := netplay.PeerID(binary.BigEndian.Uint32(batch[1:]))
	return Frame{Kind: kind, Peer: peer, Data: batch[headerSize:end]}, batch[end:], nil
}

func dataLength(header []byte) int {
	return int(binary.BigEndian.Uint16(header[5:]))
}

// Flag returns the data of a frame that says yes or no.
func Flag(set bool) []byte {
	if set {
		return []byte{1}
	}
	return []byte{0}
}

// Flag reads the data of a frame that says yes or no.
func (f Frame) Flag() bool {
	return f.Data[0] != 0
}
