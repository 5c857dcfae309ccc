package wire

import (
	"bytes"
	"context"
)

// Reader reads the frames that come over a WebSocket.
type Reader struct {
	socket *Socket
	buffer bytes.Buffer
	rest   []byte // the frames of the last message that were not returned yet
}

// NewReader returns a reader, and limits the socket's messages to [MaxBatch] bytes.
func NewReader(socket *Socket) *Reader {
	limitMessages(socket)
	return &Reader{socket: socket}
}

// Next waits for a frame, whose Data is valid until the next call.
// If ctx ends first, the socket can no longer be used.
func (r *Reader) Next(ctx context.Context) (frame Frame, err error) {
	if len(r.rest) == 0 {
		if err := r.readBatch(ctx); err != nil {
			return Frame{}, err
		}
	}
	frame, r.rest, err = CutFrame(r.rest)
	return frame, err
}

func (r *Reader) readBatch(ctx context.Context) error {
	r.rest = nil
	r.buffer.Reset()
	if r.buffer.Cap() > keptBuffer {
		r.buffer = bytes.Buffer{}
	}
	message, err := nextMessage(ctx, r.socket)
	if err != nil {
		return err
	}
	if _, err := r.buffer.ReadFrom(message); err != nil {
		return err
	}
	r.rest = r.buffer.Bytes()
	return nil
}
