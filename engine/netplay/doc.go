// Package netplay plays a game on several machines at once, by prediction and rollback.
// A game whose players are read with [engine.Engine.InputOf] needs only a link and a session:
//
//	link, err := room.Join(ctx, invitation)
//	session := netplay.Install(e, link, netplay.Options{})
//	defer session.Close()
//	return e.Run()
//
// By task:
//
//   - Go online and leave: [Install], [Options], [Session.Close].
//   - Show what is happening: [Session.State], [Session.Members], [engine.Engine.NetStats].
//   - Learn why worlds differed: [Session.Desyncs].
//   - Connect: package room, or a [Link] of your own.
//   - Test: package netplaytest, and [Degrade] for a real link.
//
// # How it works
//
// Every machine runs the whole game. It sends its players' inputs straight to each of the
// others, and predicts those that have not come. A tick is final when every player's
// machine has confirmed that it holds all the inputs up to it.
//
// Who plays, and from which tick to which, is decided by announcements, which the room
// delivers to everyone in one order. Each machine applies them to its own copy of the
// match, so all agree with no leader. A machine speaks only for itself: nobody passes on another's input.
//
// The package imports no network code.
package netplay
