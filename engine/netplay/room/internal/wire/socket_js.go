package wire

import (
	"bytes"
	"context"
	"io"

	"github.com/sortie/sortie/engine/netplay/room/internal/browser"
)

// Socket is a WebSocket.
type Socket = browser.Socket

// Dial opens a WebSocket at an http or https address.
func Dial(ctx context.Context, address string) (*Socket, error) {
	return browser.Dial(ctx, address, MaxBatch)
}

// WriteBatch sends frames as one message. A browser queues it, and never waits.
func WriteBatch(_ context.Context, socket *Socket, batch []byte) error {
	return socket.Send(batch)
}

// limitMessages has nothing to do, as [Dial] has set the limit.
func limitMessages(*Socket) {}

func nextMessage(ctx context.Context, socket *Socket) (io.Reader, error) {
	message, err := socket.Receive(ctx)
	return bytes.NewReader(message), err
}
