package room

import (
	"errors"

	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// Errors in what the player gave.
var (
	ErrInvitation  = errors.New("that is not an invitation or a room's code")
	ErrNoServer    = errors.New("no server is named: give the whole invitation, or a server's address")
	ErrAddress     = errors.New("that is neither a server's link nor an address such as :7777")
	ErrCannotServe = errors.New("a room cannot be served at that address: it may be in use")
)

// Errors in reaching the server.
var (
	ErrUnreachable = errors.New("the server cannot be reached")
	ErrNotAServer  = errors.New("what answers at that address is not a game server")
	ErrCertificate = errors.New("the server's certificate cannot be trusted")
	ErrVersion     = errors.New("the server and this game are of different versions")
)

// Refusals by the server.
var (
	ErrNoRoom       = errors.New("there is no such room")
	ErrFull         = errors.New("the room is full")
	ErrLocked       = errors.New("the room is locked")
	ErrTooManyTries = errors.New("too many tries: wait a moment")
	ErrBusy         = errors.New("the server is too busy: try again later")
)

// Causes of a netplay.Disconnected event.
var (
	ErrConnectionLost = errors.New("the connection was lost")
	ErrFellBehind     = errors.New("the game was paused for too long")
)

// Causes of a netplay.Closed event, besides those for which entering again can fail.
var (
	ErrRemoved    = errors.New("you were removed from the room")
	ErrRoomClosed = errors.New("the room has closed")
)

var reasonErrors = map[wire.Reason]error{
	wire.ReasonNoRoom:       ErrNoRoom,
	wire.ReasonFull:         ErrFull,
	wire.ReasonLocked:       ErrLocked,
	wire.ReasonTooManyTries: ErrTooManyTries,
	wire.ReasonBusy:         ErrBusy,
	wire.ReasonRemoved:      ErrRemoved,
	wire.ReasonClosed:       ErrRoomClosed,
	wire.ReasonLeft:         ErrRoomClosed,
}

// endError returns the error for the frame with which a server ends a connection.
func endError(end wire.Frame) error {
	if err, known := reasonErrors[wire.Reason(end.Data[0])]; known {
		return err
	}
	return ErrVersion
}

// mayPass reports whether a link that meets the error should keep trying to come back.
// A network that asks for a login answers in the server's place, so a wrong answer may pass too.
func mayPass(err error) bool {
	for _, passing := range []error{ErrConnectionLost, ErrFellBehind, ErrUnreachable, ErrNotAServer, ErrCertificate, ErrTooManyTries, ErrBusy} {
		if errors.Is(err, passing) {
			return true
		}
	}
	return false
}

// plainError reads as one of the errors above, and unwraps to the technical cause.
type plainError struct {
	plain error
	cause error
}

func (e plainError) Error() string        { return e.plain.Error() }
func (e plainError) Is(target error) bool { return target == e.plain }
func (e plainError) Unwrap() error        { return e.cause }

// errBadGateway is among the causes of an [ErrUnreachable] if a proxy may have answered for a server that is down.
var errBadGateway = errors.New("bad gateway")
