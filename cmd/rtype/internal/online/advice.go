package online

import (
	"errors"

	"github.com/sortie/sortie/engine/netplay"
	"github.com/sortie/sortie/engine/netplay/room"
)

var advice = []struct {
	causes []error
	text   string
}{
	{[]error{room.ErrInvitation}, "An invitation looks like http://192.168.1.5:7777/K7M2P-XW4HD"},
	{[]error{room.ErrNoServer}, "A code alone works only when Server is set on the Online page."},
	{[]error{room.ErrAddress, room.ErrNotAServer}, "Check the invitation, and Server on the Online page."},
	{[]error{room.ErrCannotServe}, "Set Server on the Online page to play through a server."},
	{[]error{room.ErrUnreachable}, "Check the address and your network. A host outside your own network must forward its port, or use a server."},
	{[]error{room.ErrCertificate}, "Check this machine's date, or tell whoever runs the server."},
	{[]error{room.ErrVersion, netplay.ErrRefused, netplay.ErrWorld}, "Both players need the same version of the game, and the same mod."},
	{[]error{room.ErrNoRoom}, "Check the code. If the host has left, ask for a new invitation."},
	{[]error{room.ErrFull}, "Two are flying already. Try again when one has left."},
	{[]error{room.ErrLocked, room.ErrRemoved}, "Ask the host for a new invitation."},
	{[]error{room.ErrRoomClosed}, "The host has left, or the server has stopped."},
	{[]error{room.ErrTooManyTries, room.ErrBusy}, "Try again in a minute."},
}

// Advice returns what a player can do about a failure of a [Match].
func Advice(failure error) string {
	for _, a := range advice {
		for _, cause := range a.causes {
			if errors.Is(failure, cause) {
				return a.text
			}
		}
	}
	return "Check your network, and join again with the same invitation."
}
