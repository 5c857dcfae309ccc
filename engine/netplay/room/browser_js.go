package room

import (
	"context"
	"errors"
	"syscall/js"

	"github.com/coder/websocket"
	"github.com/pion/webrtc/v4"
)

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
func (l *Link) dialSocket(ctx context.Context) (*websocket.Conn, error) {
	socket, _, err := websocket.Dial(ctx, l.room.String(), nil)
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
// CloseNow would leave it open, as it gives a status that browsers forbid a page to send.
func closeSocket(socket *websocket.Conn) {
	go socket.Close(websocket.StatusNormalClosure, "")
}

// newPeerConnection returns the browser's own connection, which gathers candidates as it sees fit.
func newPeerConnection(config webrtc.Configuration, _ addressScope) (*webrtc.PeerConnection, error) {
	return webrtc.NewPeerConnection(config)
}

// readContext returns the context for reading a socket. Closing a dead socket takes a
// browser many seconds, so only the end of the connection's life ends a read at once.
func readContext(life context.Context) context.Context {
	return life
}
