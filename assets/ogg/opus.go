package ogg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/pion/opus"

	"github.com/sortie/sortie/assets/internal/guard"
	"github.com/sortie/sortie/assets/internal/tags"
	"github.com/sortie/sortie/assets/pcm"
)

const (
	opusMagic     = "OpusHead"
	opusTagsMagic = "OpusTags"
	// opusRate is the rate at which every Opus stream is decoded and counted.
	opusRate = 48000
	// maxOpusFrames is the most frames in a packet: 120 ms.
	maxOpusFrames = 5760
	// opusWarmUp is how many frames before a seek's target decoding starts, for the decoder's state to settle.
	opusWarmUp = opusRate / 4
)

// opusDecoder reads an Opus stream as RFC 7845 lays it out in Ogg.
type opusDecoder struct {
	info    pcm.Info
	codec   opus.Decoder
	packets packets
	first   packets // positioned at the first packet of sound
	// preSkip is the frames that are decoded before the sound starts, and origin the granule position of its first frame.
	preSkip, origin int64
	gain            float32

	skip, left int64 // frames of preSkip, and of the sound, still to come
	packet     []byte
	piece      []float32
}

func openOpus(pages []page) (pcm.Decoder, error) {
	d := &opusDecoder{packets: packets{pages: pages}}
	if err := d.readHeaders(); err != nil {
		return nil, d.packets.errorHere(err)
	}
	if err := d.measure(); err != nil {
		return nil, d.packets.errorHere(err)
	}
	d.Rewind()
	return d, nil
}

func (d *opusDecoder) readHeaders() error {
	head, _ := d.packets.next(&d.packet)
	if len(head) < 19 || head[8] >= 16 {
		return errors.New("the Opus header is cut short, or of a later version")
	}
	d.info = pcm.Info{Rate: opusRate, Channels: int(head[9])}
	if family := head[18]; family != 0 || d.info.Channels < 1 || d.info.Channels > 2 {
		return fmt.Errorf("Opus with %d channels in mapping family %d is not supported: save it in mono or stereo", d.info.Channels, family) //nolint:staticcheck // a name
	}
	d.preSkip = int64(binary.LittleEndian.Uint16(head[10:]))
	decibels := float64(int16(binary.LittleEndian.Uint16(head[16:]))) / 256
	d.gain = float32(math.Pow(10, decibels/20))

	comments, _ := d.packets.next(&d.packet)
	list, ok := bytes.CutPrefix(comments, []byte(opusTagsMagic))
	if !ok {
		return errors.New("the Opus tags are missing")
	}
	d.info.Loop = tags.Loop(list, opusRate)
	d.first = d.packets
	d.piece = make([]float32, maxOpusFrames*d.info.Channels)
	return nil
}

// measure finds the length. The last page says where the sound ends. A stream that was cut out
// of another starts late: at the position of its first page, less what that page holds.
func (d *opusDecoder) measure() error {
	d.Rewind()
	pages := d.packets.pages
	var decoded int64
	for decoded == 0 || !d.packets.endsPage() {
		samples, err := d.decode()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		decoded += int64(len(samples) / d.info.Channels)
	}
	position, end := pages[d.packets.page].granule, pages[len(pages)-1].granule
	d.origin = max(position-decoded, 0) + d.preSkip
	d.info.Frames = max(end-d.origin, 0)

	most := mostPackets(pages) * maxOpusFrames
	if position < 0 || end < position || d.info.Frames > most {
		return fmt.Errorf("the stream claims frames %d to %d, which its pages cannot hold", d.origin, end)
	}
	return nil
}

func (d *opusDecoder) Info() pcm.Info { return d.info }

func (d *opusDecoder) Rewind() {
	// This fails only for a rate or a number of channels that the header's check has ruled out.
	_ = d.codec.Init(opusRate, d.info.Channels)
	d.packets = d.first
	d.skip = d.preSkip
	d.left = d.info.Frames
}

func (d *opusDecoder) SeekNear(frame int64) int64 {
	d.Rewind()
	packet, position, found := d.first.lastPageBy(frame+d.origin-opusWarmUp, &d.packet)
	if !found || position < d.origin {
		return 0
	}
	near := position - d.origin
	d.packets = packet
	d.packets.next(&d.packet)
	d.skip = 0
	d.left -= near
	return near
}

// decode returns the samples of the next packet, which may be none.
func (d *opusDecoder) decode() (samples []float32, err error) {
	defer guard.Recover(&err)
	packet, ok := d.packets.next(&d.packet)
	if !ok {
		return nil, io.EOF
	}
	if len(packet) == 0 {
		return nil, nil
	}
	frames, err := d.codec.DecodeToFloat32(packet, d.piece)
	if err != nil {
		return nil, fmt.Errorf("the Opus packet is damaged: %v", err) //nolint:errorlint // the library's io.EOF is not the end of the sound
	}
	samples = d.piece[:frames*d.info.Channels]
	for i := range samples {
		samples[i] *= d.gain
	}
	return samples, pcm.Check(samples)
}

func (d *opusDecoder) Next() ([]float32, error) {
	channels := int64(d.info.Channels)
	for d.left > 0 {
		samples, err := d.decode()
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("the sound stops %d frames early: %w", d.left, io.ErrUnexpectedEOF)
		}
		if err != nil {
			return nil, d.packets.errorHere(err)
		}
		frames := int64(len(samples)) / channels
		skipped := min(d.skip, frames)
		d.skip -= skipped
		if n := min(frames-skipped, d.left); n > 0 {
			d.left -= n
			return samples[skipped*channels:][:n*channels], nil
		}
	}
	return nil, io.EOF
}
