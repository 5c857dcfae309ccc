package ogg

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/jfreymuth/vorbis"

	"github.com/sortie/sortie/assets/internal/guard"
	"github.com/sortie/sortie/assets/internal/id3"
	"github.com/sortie/sortie/assets/internal/tags"
	"github.com/sortie/sortie/assets/pcm"
)

// Match reports whether data starts as an Ogg file does.
func Match(data []byte) bool { return bytes.HasPrefix(data[id3.Skip(data, 0):], []byte(pageMagic)) }

// Open returns a decoder that reads a file's bytes in place. It checks every
// page, so a damaged or truncated file fails here and not as it plays.
func Open(data []byte) (pcm.Decoder, error) {
	pages, err := soundPages(data)
	if err != nil {
		return nil, fmt.Errorf("ogg: %w", err)
	}
	if bytes.HasPrefix(pages[0].body, []byte(opusMagic)) {
		return openOpus(pages)
	}
	d := &decoder{packets: packets{pages: pages}}
	if err := d.readHeaders(); err != nil {
		return nil, d.packets.errorHere(err)
	}
	if err := d.measure(); err != nil {
		return nil, d.packets.errorHere(err)
	}
	return d, nil
}

type decoder struct {
	info    pcm.Info
	codec   vorbis.Decoder
	packets packets
	first   packets // positioned at the first packet of sound
	origin  int64   // the granule position of the first frame
	lead    int     // samples that are decoded before the sound starts

	skip    int       // samples of the lead still to come
	left    int64     // samples of the sound still to come
	pending []float32 // decoded by measure
	packet  []byte
	piece   []float32
}

func (d *decoder) Info() pcm.Info { return d.info }

func (d *decoder) Rewind() {
	d.codec.Clear()
	d.packets = d.first
	d.pending = nil
	d.skip = d.lead
	d.left = d.info.Frames * int64(d.info.Channels)
}

// SeekNear starts again at the last packet of an earlier page. That packet gives no samples, and only overlaps the next.
func (d *decoder) SeekNear(frame int64) int64 {
	d.Rewind()
	packet, position, found := d.first.lastPageBy(frame+d.origin, &d.packet)
	if !found || position < d.origin {
		return 0
	}
	near := position - d.origin
	d.packets = packet
	d.skip = 0
	d.left -= near * int64(d.info.Channels)
	return near
}

func (d *decoder) readHeaders() (err error) {
	defer guard.Recover(&err)
	const identification, comments, codecSetup = 1, 3, 5
	for _, kind := range []byte{identification, comments, codecSetup} {
		header, _ := d.packets.next(&d.packet)
		if !vorbis.IsHeader(header) || header[0] != kind {
			return fmt.Errorf("header %d of Vorbis is missing", kind)
		}
		switch kind {
		case identification:
			if err = d.codec.ReadHeader(header); err != nil {
				return err
			}
			d.info = pcm.Info{Rate: d.codec.SampleRate(), Channels: d.codec.Channels(), Speakers: speakers(d.codec.Channels())}
			err = d.info.Validate()
			short, long := header[28]&15, header[28]>>4
			if short < 6 || short > long || long > 13 {
				err = errors.New("the block sizes are invalid")
			}
		case comments:
			d.info.Loop = tags.Loop(header[len("\x03vorbis"):], d.info.Rate)
		case codecSetup:
			if header, err = vetSetup(header); err == nil {
				err = d.codec.ReadHeader(header)
			}
		}
		if err != nil {
			return err
		}
	}
	d.first = d.packets
	d.piece = make([]float32, d.codec.BufferSize())
	return nil
}

// measure finds the length. The last page says where the sound ends. Where it
// starts is the position of the first page less what that page holds: a stream
// that was cut out of another starts late, and one that starts early is trimmed.
func (d *decoder) measure() error {
	pages, channels := d.packets.pages, d.info.Channels
	for {
		samples, err := d.decode()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		d.pending = append(d.pending, samples...)
		if len(d.pending) > 0 && d.packets.endsPage() {
			break
		}
	}
	position, end := pages[d.packets.page].granule, pages[len(pages)-1].granule
	start := position - int64(len(d.pending)/channels)
	if start < 0 && position >= 0 && d.packets.page < len(pages)-1 {
		d.lead = int(-start) * channels
	}
	d.origin = max(start, 0)
	d.info.Frames = end - d.origin

	most := mostPackets(pages) * int64(len(d.piece)/channels)
	if position < 0 || end < position || d.info.Frames > most {
		return fmt.Errorf("the stream claims frames %d to %d, which its pages cannot hold", start, end)
	}
	d.skip = d.lead
	d.left = d.info.Frames * int64(channels)
	return nil
}

// decode returns the samples of the next packet, which may be none.
func (d *decoder) decode() (samples []float32, err error) {
	defer guard.Recover(&err)
	packet, ok := d.packets.next(&d.packet)
	if !ok {
		return nil, io.EOF
	}
	if len(packet) == 0 || packet[0]&1 != 0 {
		return nil, nil // The specification has decoders ignore a packet that is not sound.
	}
	if samples, err = d.codec.DecodeInto(packet, d.piece); err != nil {
		return nil, err
	}
	return samples, pcm.Check(samples)
}

func (d *decoder) Next() ([]float32, error) {
	for d.left > 0 {
		samples := d.pending
		d.pending = nil
		if samples == nil {
			var err error
			if samples, err = d.decode(); errors.Is(err, io.EOF) {
				err = fmt.Errorf("the sound stops %d frames early: %w", d.left/int64(d.info.Channels), io.ErrUnexpectedEOF)
			}
			if err != nil {
				return nil, d.packets.errorHere(err)
			}
		}
		skipped := min(d.skip, len(samples))
		d.skip -= skipped
		samples = samples[skipped:]
		if n := min(int64(len(samples)), d.left); n > 0 {
			d.left -= n
			return samples[:n], nil
		}
	}
	return nil, io.EOF
}

// speakers returns the order of channels in Vorbis, where it is not that of WAV.
func speakers(channels int) []pcm.Speaker {
	front := []pcm.Speaker{pcm.FrontLeft, pcm.FrontCenter, pcm.FrontRight}
	switch channels {
	case 3:
		return front
	case 5:
		return append(front, pcm.BackLeft, pcm.BackRight)
	case 6:
		return append(front, pcm.BackLeft, pcm.BackRight, pcm.LowFrequency)
	case 7:
		return append(front, pcm.SideLeft, pcm.SideRight, pcm.BackCenter, pcm.LowFrequency)
	case 8:
		return append(front, pcm.SideLeft, pcm.SideRight, pcm.BackLeft, pcm.BackRight, pcm.LowFrequency)
	}
	return nil
}
