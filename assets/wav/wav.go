package wav

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/sortie/sortie/assets/pcm"
)

const pieceFrames = 2048

// Match reports whether data starts as a WAV file does.
func Match(data []byte) bool {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return false
	}
	magic := string(data[:4])
	return magic == "RIFF" || magic == "RF64" || magic == "RIFX"
}

// Open returns a decoder that reads a file's bytes in place.
func Open(data []byte) (pcm.Decoder, error) {
	d, err := open(data)
	if err != nil {
		return nil, fmt.Errorf("wav: %w", err)
	}
	return d, nil
}

func open(data []byte) (pcm.Decoder, error) {
	if !Match(data) {
		return nil, errors.New("byte 0: no RIFF WAVE header")
	}
	if data[3] == 'X' {
		return nil, errors.New("byte 0: big-endian (RIFX) files are not supported: save it as a standard WAV")
	}
	header, sound, err := findChunks(data)
	if err != nil {
		return nil, err
	}
	f, err := parseFormat(header.body)
	if err != nil {
		return nil, fmt.Errorf("fmt chunk at byte %d: %w", header.at, err)
	}
	if f.code == codeIMA || f.code == codeMicrosoft {
		return openADPCM(f, header, sound, data)
	}
	f.info.Loop = findLoop(data)
	frameSize := f.size * f.info.Channels
	f.info.Frames = int64(len(sound.body) / frameSize)
	d := &decoder{format: f, start: sound.at + 8, data: sound.body[:int(f.info.Frames)*frameSize]}
	if f.code == codeInteger && f.size == 4 && f.bits == 24 && inLowBytes(d.data) {
		d.shift = 8
	}
	return d, nil
}

type chunk struct {
	at   int
	body []byte
}

// findChunks finds the format and data chunks. It ignores the size of the file as a whole, which writers often get wrong.
func findChunks(data []byte) (header, sound chunk, err error) {
	longSize := int64(-1)
	for at := 12; header.body == nil || sound.body == nil; {
		if at+8 > len(data) {
			missing := "data"
			if header.body == nil {
				missing = "fmt"
			}
			return header, sound, fmt.Errorf("byte %d: the file ends with no %s chunk: %w", len(data), missing, io.ErrUnexpectedEOF)
		}
		id, size, rest := string(data[at:at+4]), int64(binary.LittleEndian.Uint32(data[at+4:])), data[at+8:]
		if id == "data" {
			switch {
			case longSize > 0:
				size = longSize
			// A writer that cannot go back to fill in the size leaves one of
			// the largest, or zero with the size of the file unset too.
			case size >= 0x7fff0000 && size <= 0x80000000, size == 0xffffffff,
				size == 0 && int64(binary.LittleEndian.Uint32(data[4:])) <= int64(at):
				size = int64(len(rest))
			}
		}
		if size > int64(len(rest)) {
			return header, sound, fmt.Errorf("%q chunk at byte %d: only %d of its %d bytes are there: %w", id, at, len(rest), size, io.ErrUnexpectedEOF)
		}
		switch body := rest[:size]; {
		case id == "fmt ":
			header = chunk{at, body}
		case id == "data":
			sound = chunk{at, body}
		case id == "ds64" && size >= 16:
			longSize = int64(binary.LittleEndian.Uint64(body[8:]))
		}
		at += 8 + int(size)
		// An odd chunk is followed by a pad byte, which some writers forget.
		if size%2 == 1 && !startsChunk(data[at:]) {
			at++
		}
	}
	return header, sound, nil
}

func startsChunk(b []byte) bool {
	if len(b) < 8 || int64(binary.LittleEndian.Uint32(b[4:])) > int64(len(b)-8) {
		return false
	}
	return min(b[0], b[1], b[2], b[3]) >= ' ' && max(b[0], b[1], b[2], b[3]) <= '~'
}

type decoder struct {
	format
	start int // the offset of the samples in the file
	data  []byte
	at    int
	piece []float32
}

func (d *decoder) Info() pcm.Info { return d.info }
func (d *decoder) Rewind()        { d.at = 0 }

func (d *decoder) SeekNear(frame int64) int64 {
	d.at = int(frame) * d.size * d.info.Channels
	return frame
}

func (d *decoder) Next() ([]float32, error) {
	n := min((len(d.data)-d.at)/d.size, pieceFrames*d.info.Channels)
	if n == 0 {
		return nil, io.EOF
	}
	if len(d.piece) < n {
		d.piece = make([]float32, n)
	}
	piece := d.piece[:n]
	if err := d.decode(piece, d.data[d.at:]); err != nil {
		return nil, fmt.Errorf("wav: after byte %d: %w", d.start+d.at, err)
	}
	d.at += n * d.size
	return piece, nil
}
