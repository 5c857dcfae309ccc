package online

import (
	"errors"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

var advice = []struct {
	causes []error
	key    string
}{
	{[]error{room.ErrInvitation}, "advice.invitation"},
	{[]error{room.ErrNoServer}, "advice.noServer"},
	{[]error{room.ErrAddress, room.ErrNotAServer}, "advice.address"},
	{[]error{room.ErrCannotServe}, "advice.cannotServe"},
	{[]error{room.ErrUnreachable}, "advice.unreachable"},
	{[]error{room.ErrCertificate}, "advice.certificate"},
	{[]error{room.ErrVersion, netplay.ErrRefused, netplay.ErrWorld}, "advice.version"},
	{[]error{room.ErrNoRoom}, "advice.noRoom"},
	{[]error{room.ErrFull}, "advice.full"},
	{[]error{room.ErrLocked, room.ErrRemoved}, "advice.locked"},
	{[]error{room.ErrRoomClosed}, "advice.closed"},
	{[]error{room.ErrTooManyTries, room.ErrBusy}, "advice.busy"},
}

// Advice returns the key, in the game's languages, for what a player can do about a failure of a [Match].
func Advice(failure error) string {
	for _, a := range advice {
		for _, cause := range a.causes {
			if errors.Is(failure, cause) {
				return a.key
			}
		}
	}
	return "advice.network"
}
