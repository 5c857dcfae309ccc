//go:build !android

package speaker

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/jfreymuth/pulse/proto"

	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime/internal/mixer"
)

const (
	// firstLatency is the delay, in frames, to ask of the server, its device's included.
	// The server raises it to what the device needs.
	firstLatency = 30 * mixer.Rate / 1000
	// smallestRequest is the fewest frames that the server asks for at a time.
	smallestRequest = 5 * mixer.Rate / 1000
	// serverDefault leaves a setting to the server.
	serverDefault = proto.Undefined
)

var (
	errNoServer     = errors.New("no sound server")
	errStreamClosed = errors.New("the sound server closed the stream")
)

// pulseStream mixes sound as a server asks for it, and so needs no buffer on this side.
// It uses the protocol itself, as the library's own stream neither counts underruns nor resizes.
type pulseStream struct {
	speaker *speaker
	client  *proto.Client
	// underruns and ended carry the server's notices from the connection's goroutine, which must not wait.
	underruns, ended chan struct{}

	// mu keeps pieces of sound in order.
	mu    sync.Mutex
	piece []byte
}

// playOnPulse plays until the speaker is closed, or returns why it cannot go on.
func (s *speaker) playOnPulse() error {
	client, conn, err := proto.Connect("")
	if err != nil || client == nil {
		return errors.Join(errNoServer, err)
	}
	defer conn.Close()
	p := &pulseStream{speaker: s, client: client, underruns: make(chan struct{}, 1), ended: make(chan struct{}, 1)}
	client.Callback = p.receive
	stream, err := p.open()
	if err != nil {
		return fmt.Errorf("open a stream on the sound server: %w", err)
	}
	s.keepProcessorsFree()
	p.send(stream.StreamIndex, stream.Missing)
	return p.watch(stream)
}

func (p *pulseStream) open() (*proto.CreatePlaybackStreamReply, error) {
	name := proto.PropListString(filepath.Base(os.Args[0]))
	err := p.client.Request(&proto.SetClientName{Props: proto.PropList{
		"application.name":       name,
		"application.process.id": proto.PropListString(strconv.Itoa(os.Getpid())),
	}}, &proto.SetClientNameReply{})
	if err != nil {
		return nil, err
	}
	var stream proto.CreatePlaybackStreamReply
	return &stream, p.client.Request(&proto.CreatePlaybackStream{
		SampleSpec:            proto.SampleSpec{Format: proto.FormatFloat32LE, Channels: 2, Rate: mixer.Rate},
		ChannelMap:            proto.ChannelMap{proto.ChannelLeft, proto.ChannelRight},
		ChannelVolumes:        proto.ChannelVolumes{proto.VolumeNorm, proto.VolumeNorm},
		SinkIndex:             serverDefault,
		BufferMaxLength:       serverDefault,
		BufferPrebufferLength: serverDefault,
		BufferTargetLength:    firstLatency * mixer.FrameBytes,
		BufferMinimumRequest:  smallestRequest * mixer.FrameBytes,
		AdjustLatency:         true,
		Properties:            proto.PropList{"media.name": name, "media.role": proto.PropListString("game")},
	}, &stream)
}

// receive runs on the connection's goroutine.
func (p *pulseStream) receive(message any) {
	switch message := message.(type) {
	case *proto.Request:
		p.send(message.StreamIndex, message.Length)
	case *proto.Underflow:
		notify(p.underruns)
	case *proto.PlaybackStreamKilled, *proto.ConnectionClosed:
		notify(p.ended)
	}
}

func notify(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (p *pulseStream) send(stream, bytes uint32) {
	if bytes == 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.piece = resize.Scratch(p.piece, int(bytes))
	n, _ := p.speaker.take(p.piece)
	clear(p.piece[n:])
	if p.client.Send(stream, p.piece) != nil {
		notify(p.ended)
	}
}

// watch lengthens the server's queue after each underrun, until the speaker is closed or the stream is lost.
func (p *pulseStream) watch(stream *proto.CreatePlaybackStreamReply) error {
	queued := int(stream.BufferTargetLength) / mixer.FrameBytes
	check := time.NewTicker(retryPeriod)
	defer check.Stop()
	for {
		var err error
		select {
		case <-p.speaker.closed:
			return nil
		case <-p.ended:
			return errStreamClosed
		case <-p.underruns:
			queued, err = p.lengthen(stream.StreamIndex, queued)
		case <-check.C:
			// The library does not report a connection that was reset. Asking anything does.
			if p.speaker.DeviceIsIdle() {
				err = p.client.Request(&proto.GetServerInfo{}, nil)
			}
		}
		if err != nil {
			return err
		}
	}
}

// lengthen asks for a longer queue than one of so many frames, and returns the length that the server gives.
func (p *pulseStream) lengthen(stream uint32, frames int) (int, error) {
	longer := grown(frames)
	if longer == frames {
		return frames, nil
	}
	var reply proto.SetPlaybackStreamBufferAttrReply
	// In this mode the device's latency is set to the smallest request, so all that is added goes to the queue.
	err := p.client.Request(&proto.SetPlaybackStreamBufferAttr{
		StreamIndex:           stream,
		BufferMaxLength:       serverDefault,
		BufferPrebufferLength: serverDefault,
		BufferTargetLength:    uint32(longer * mixer.FrameBytes),
		BufferMinimumRequest:  smallestRequest * mixer.FrameBytes,
		EarlyRequests:         true,
	}, &reply)
	// An underrun that was reported meanwhile was the old queue's.
	select {
	case <-p.underruns:
	default:
	}
	return int(reply.BufferTargetLength) / mixer.FrameBytes, err
}
