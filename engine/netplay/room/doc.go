// Package room connects the machines of an online game. Its [Link] is what package netplay plays over.
//
// One player makes a room and passes on its invitation:
//
//	link, err := room.Host(ctx, ":7777")                     // served by this program
//	link, err := room.Host(ctx, "https://play.example.com/") // or on a standing server
//	fmt.Println(link.Invitation())
//
// The others enter it:
//
//	link, err := room.Join(ctx, invitation)
//
// Both calls wait for the server. From a menu, use a [Connector], or package lobby.
//
// Everything starts out over a WebSocket to the room's server. Datagrams move to a direct
// WebRTC channel between two members once that is seen to work, and back when it stops.
// A direct channel shows each of the two the other's IP address: see [Options.RelayOnly].
//
// The text of every error is a plain sentence that a player can be shown.
// The server is in package server, and docs/server.md says how to run one.
package room
