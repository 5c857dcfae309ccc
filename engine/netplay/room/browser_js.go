package room

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/sortie/sortie/engine/netplay/room/internal/browser"
	"github.com/sortie/sortie/engine/netplay/room/internal/wire"
)

// TLSConfig is the type of [Options.TLS]. A browser has settings of its own, so this takes
// a *tls.Config without linking that package into the program.
type TLSConfig = any

func pageAddress() string {
	location := js.Global().Get("location")
	if location.IsUndefined() {
		return ""
	}
	return location.Get("origin").String() + location.Get("pathname").String()
}

func hostHere(context.Context, string, Options) (*Link, error) {
	return nil, plainError{ErrNoServer, errors.New("a browser cannot serve a room")}
}

// dialSocket opens the room's WebSocket. A browser does not tell a page why that failed.
func (l *Link) dialSocket(ctx context.Context) (*wire.Socket, error) {
	socket, err := wire.Dial(ctx, l.room.String())
	switch {
	case err == nil:
		return socket, nil
	case ctx.Err() != nil:
		return nil, plainError{ErrUnreachable, err}
	default:
		return nil, plainError{ErrUnreachable, errors.Join(errBadGateway, err)}
	}
}

// closeSocket closes a WebSocket without waiting for the other end.
func closeSocket(socket *wire.Socket) {
	socket.Close()
}

// newPeerConnection returns the browser's own connection, which gathers candidates as it sees fit.
func newPeerConnection(ch *channel, stunURL string, _ addressScope) (peerConnection, error) {
	peer, err := browser.NewPeer(browser.PeerOptions{
		STUNURL:     stunURL,
		Label:       dataChannelLabel,
		ID:          dataChannelID,
		MaxMessage:  maxDirectMessage,
		OnCandidate: ch.sendCandidate,
		OnOpen:      ch.opened,
		OnMessage:   ch.receive,
	})
	if err != nil {
		return nil, err
	}
	return peer, nil
}
