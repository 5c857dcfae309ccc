package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"syscall/js"
)

// normalClosure is the one standard status with which a page may close a WebSocket.
const normalClosure = 1000

var errClosed = errors.New("the WebSocket was closed")

// Socket is a WebSocket for binary messages. One goroutine at a time may receive.
type Socket struct {
	socket  js.Value
	limit   int
	arrived chan struct{} // has a value when there may be news in messages or err

	mu        sync.Mutex
	listeners listeners
	messages  [][]byte
	err       error // why it ended
}

// Dial opens a WebSocket at an http or https address. A message of over limit bytes ends it.
func Dial(ctx context.Context, address string, limit int) (*Socket, error) {
	s := &Socket{limit: limit, arrived: make(chan struct{}, 1)}
	if rest, isHTTP := strings.CutPrefix(address, "http"); isHTTP {
		address = "ws" + rest // Browsers from before 2024 take only this scheme.
	}
	if err := try(func() { s.socket = js.Global().Get("WebSocket").New(address) }); err != nil {
		return nil, err
	}
	s.socket.Set("binaryType", "arraybuffer")
	opened := make(chan struct{})
	s.listeners.add(s.socket, "open", func(js.Value) { close(opened) })
	s.listeners.add(s.socket, "message", s.queue)
	s.listeners.add(s.socket, "close", func(event js.Value) {
		s.end(fmt.Errorf("the WebSocket ended with status %d", event.Get("code").Int()))
	})
	select {
	case <-opened:
		return s, nil
	case <-s.arrived:
		return nil, s.failure()
	case <-ctx.Done():
		s.Close()
		return nil, ctx.Err()
	}
}

// Receive waits for a message. Those that came before the socket ended are returned before the error.
func (s *Socket) Receive(ctx context.Context) ([]byte, error) {
	for {
		message, err := s.take()
		if message != nil || err != nil {
			return message, err
		}
		select {
		case <-s.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Send queues a message.
func (s *Socket) Send(message []byte) error {
	if err := s.failure(); err != nil {
		return err
	}
	return send(s.socket, message)
}

// Close ends the socket without waiting for the other end. What was queued is still sent.
func (s *Socket) Close() {
	s.end(errClosed)
}

func (s *Socket) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}

// take returns the next message, or why there will be none, or neither.
func (s *Socket) take() ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.messages) == 0 {
		return nil, s.err
	}
	message := s.messages[0]
	s.messages = s.messages[1:]
	return message, nil
}

func (s *Socket) queue(event js.Value) {
	message, ok := binaryMessage(event, s.limit)
	if !ok {
		s.end(fmt.Errorf("a message was text, or over %d bytes", s.limit))
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.messages = append(s.messages, message)
	s.notify()
}

func (s *Socket) end(cause error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil {
		return
	}
	s.err = cause
	s.listeners.removeAll()
	s.socket.Call("close", normalClosure)
	s.notify()
}

func (s *Socket) notify() {
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}
