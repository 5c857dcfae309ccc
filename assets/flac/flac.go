package flac

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/mewkiz/flac/meta"

	"github.com/sortie/sortie/assets/internal/id3"
	"github.com/sortie/sortie/assets/pcm"
)

const magic = "fLaC"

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
	data   []byte
	stream *meta.StreamInfo
	info   pcm.Info
	first  int // offset of the first frame

	at    int
	left  int64
	piece []float32
}

func (d *decoder) Info() pcm.Info { return d.info }
func (d *decoder) Rewind()        { d.at, d.left = d.first, d.info.Frames }

func (d *decoder) errorHere(err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("flac: byte %d: %w", d.at, err)
}

// readMetadata reads the stream's description, and passes over tags and pictures.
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
		if d.stream == nil {
			if meta.Type(b[0]&0x7f) != meta.TypeStreamInfo {
				return errors.New("the metadata does not start with STREAMINFO")
			}
			block, err := meta.Parse(bytes.NewReader(b[:size]))
			if err != nil {
				return err
			}
			d.stream = block.Body.(*meta.StreamInfo)
		}
		last = b[0]&0x80 != 0
		d.at += size
	}
	if d.stream.BitsPerSample > 24 {
		return fmt.Errorf("samples of %d bits are not supported: save it with 24", d.stream.BitsPerSample)
	}
	d.first, d.info = d.at, pcm.Info{Rate: int(d.stream.SampleRate), Channels: int(d.stream.NChannels)}
	return d.info.Validate()
}

// measure finds the length from the first and last frames. The metadata lacks
// it if the file was written to a pipe, and overstates it if the start was cut off.
func (d *decoder) measure() error {
	claimed := int64(d.stream.NSamples)
	if d.first == len(d.data) && claimed == 0 {
		return nil
	}
	first, _, err := d.frameAt(d.first, false)
	if err != nil {
		return err
	}
	// A header turns up by chance in about one of ten million bytes.
	for at, tries := len(d.data)-2, 16; at >= d.first && tries > 0; at-- {
		if headerSize(d.data[at:]) == 0 {
			continue
		}
		tries--
		last, size, err := d.frameAt(at, true)
		if err != nil {
			continue
		}
		d.at = at + size
		end := d.position(last) + int64(last.BlockSize)
		if end < claimed || headerSize(d.data[d.at:]) != 0 {
			return fmt.Errorf("the sound stops early, at frame %d: %w", end, io.ErrUnexpectedEOF)
		}
		// The shortest FLAC frame takes up 9 bytes, and the longest holds 65,535 samples.
		if d.info.Frames = end - d.position(first); d.info.Frames < 1 || d.info.Frames > int64(len(d.data))/9<<16 {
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
	f, size, err := d.frameAt(d.at, true)
	if err != nil {
		return nil, d.errorHere(err)
	}
	n, channels := int(min(int64(f.BlockSize), d.left)), d.info.Channels
	d.at, d.left = d.at+size, d.left-int64(n)
	if len(d.piece) < n*channels {
		d.piece = make([]float32, n*channels)
	}
	scale := 1 / float32(int(1)<<(f.BitsPerSample-1))
	for c, subframe := range f.Subframes {
		for i, x := range subframe.Samples[:n] {
			d.piece[i*channels+c] = min(max(float32(x)*scale, -1), 1)
		}
	}
	return d.piece[:n*channels], nil
}
