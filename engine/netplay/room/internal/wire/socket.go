//go:build !js

package wire

import (
	"context"
	"io"

	"github.com/coder/websocket"
)

// Socket is a WebSocket.
type Socket = websocket.Conn

// WriteBatch sends frames as one message.
func WriteBatch(ctx context.Context, socket *Socket, batch []byte) error {
	return socket.Write(ctx, websocket.MessageBinary, batch)
}

func limitMessages(socket *Socket) {
	socket.SetReadLimit(MaxBatch)
}

func nextMessage(ctx context.Context, socket *Socket) (io.Reader, error) {
	_, message, err := socket.Reader(ctx)
	return message, err
}
