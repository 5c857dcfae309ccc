package flac

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/sortie/sortie/assets/internal/id3"
	"github.com/sortie/sortie/assets/internal/tags"
	"github.com/sortie/sortie/assets/pcm"
	"github.com/sortie/sortie/internal/resize"
)

const (
	magic = "fLaC"
	// commentsBlock is the type of the metadata that holds tags.
	commentsBlock = 4
)

// Match reports whether data starts as a FLAC file does.
func Match(data []byte) bool { return bytes.HasPrefix(data[id3.Skip(data, 0):], []byte(magic)) }

// Open returns a decoder that reads a file's bytes in place. It looks for the
// last frame, so a truncated file fails here and not as it plays.
func Open(data []byte) (pcm.Decoder, error) {
	d := &decoder{data: data}
	if err := d.readMetadata(); err != nil {
		return nil, d.errorHere(err)
	}
	if err := d.measure(); err != nil {
		return nil, d.errorHere(err)
	}
	d.Rewind()
	return d, nil
}

type decoder struct {
	data    []byte
	info    pcm.Info
	depth   int   // bits in a sample
	longest int   // samples in each channel of the longest frame
	claimed int64 // the length by the metadata, or zero
	first   int   // offset of the first frame

	at    int   // offset of the next frame
	left  int64 // samples still to come in each channel
	piece []float32
}

func (d *decoder) Info() pcm.Info { return d.info }

func (d *decoder) Rewind() {
	d.at = d.first
	d.left = d.info.Frames
}

// SeekNear halves the file, by the numbers of its frames, until little is left before the wanted one.
func (d *decoder) SeekNear(frame int64) int64 {
	const nearEnough = 16 << 10
	d.Rewind()
	start, err := d.readHeader(d.first)
	var near int64
	for high := len(d.data); err == nil && high-d.at > nearEnough; {
		middle := (d.at + high) / 2
		b, at, found := d.frameBetween(middle, high)
		if found && d.firstSample(b)-d.firstSample(start) > near && d.firstSample(b)-d.firstSample(start) <= frame {
			near = d.firstSample(b) - d.firstSample(start)
			d.at = at
		} else {
			high = middle
		}
	}
	d.left -= near
	return near
}

// frameBetween returns the first whole frame that starts between two offsets.
func (d *decoder) frameBetween(from, to int) (b block, at int, found bool) {
	tries := 16
	for at = from; at < to && tries > 0; at++ {
		if headerSize(d.data[at:]) == 0 {
			continue
		}
		tries--
		if b, _, err := d.readFrame(at); err == nil {
			return b, at, true
		}
	}
	return block{}, 0, false
}

func (d *decoder) errorHere(err error) error {
	return fmt.Errorf("flac: byte %d: %w", d.at, err)
}

// readMetadata reads the stream's description and its loop, and passes over the rest.
func (d *decoder) readMetadata() error {
	if !Match(d.data) {
		return errors.New("no fLaC signature")
	}
	d.at = id3.Skip(d.data, 0) + len(magic)
	for last := false; !last; {
		b := d.data[d.at:]
		if len(b) < 4 {
			return io.ErrUnexpectedEOF
		}
		size := 4 + (int(b[1])<<16 | int(b[2])<<8 | int(b[3]))
		if size > len(b) {
			return fmt.Errorf("the file stops inside its metadata: %w", io.ErrUnexpectedEOF)
		}
		if d.depth == 0 {
			if err := d.readStreamInfo(b[:size]); err != nil {
				return err
			}
		}
		if b[0]&0x7f == commentsBlock {
			d.info.Loop = tags.Loop(b[4:size], d.info.Rate)
		}
		last = b[0]&0x80 != 0
		d.at += size
	}
	d.first = d.at
	return nil
}

func (d *decoder) readStreamInfo(block []byte) error {
	if block[0]&0x7f != 0 || len(block) < 4+34 {
		return errors.New("the metadata does not start with STREAMINFO")
	}
	d.longest = int(block[6])<<8 | int(block[7])
	fields := binary.BigEndian.Uint64(block[14:]) // of 20, 3, 5 and 36 bits
	d.info.Rate = int(fields >> 44)
	d.info.Channels = int(fields>>41&7) + 1
	d.depth = int(fields>>36&31) + 1
	d.claimed = int64(fields & (1<<36 - 1))
	if d.depth > 24 {
		return fmt.Errorf("samples of %d bits are not supported: save it with 24", d.depth)
	}
	return d.info.Validate()
}

// measure finds the length from the first and last frames. The metadata lacks
// it if the file was written to a pipe, and overstates it if the start was cut off.
func (d *decoder) measure() error {
	if d.first == len(d.data) && d.claimed == 0 {
		return nil
	}
	start, err := d.readHeader(d.first)
	if err != nil {
		return err
	}
	// A header turns up by chance in about one of ten million bytes.
	for at, tries := len(d.data)-2, 16; at >= d.first && tries > 0; at-- {
		if headerSize(d.data[at:]) == 0 {
			continue
		}
		tries--
		last, after, err := d.readFrame(at)
		if err != nil {
			continue
		}
		d.at = after
		end := d.firstSample(last) + int64(last.BlockSize)
		if end < d.claimed || headerSize(d.data[d.at:]) != 0 {
			return fmt.Errorf("the sound stops early, at frame %d: %w", end, io.ErrUnexpectedEOF)
		}
		d.info.Frames = end - d.firstSample(start)
		// The shortest FLAC frame takes up 9 bytes, and the longest holds 65,535 samples.
		if d.info.Frames < 1 || d.info.Frames > int64(len(d.data))/9<<16 {
			return errors.New("the frames are misnumbered")
		}
		return nil
	}
	return fmt.Errorf("no whole frame is near the end of the file: %w", io.ErrUnexpectedEOF)
}

func (d *decoder) Next() ([]float32, error) {
	if d.left == 0 {
		return nil, io.EOF
	}
	b, end, err := d.readFrame(d.at)
	if err != nil {
		return nil, d.errorHere(err)
	}
	length := int(min(int64(b.BlockSize), d.left))
	d.at = end
	d.left -= int64(length)

	channels := d.info.Channels
	d.piece = resize.Scratch(d.piece, length*channels)
	full := int32(1) << (b.BitsPerSample - 1)
	scale := 1 / float32(full)
	for c, channel := range b.Subframes {
		for i, x := range channel.Samples[:length] {
			d.piece[i*channels+c] = float32(min(max(x, -full), full)) * scale
		}
	}
	return d.piece, nil
}
