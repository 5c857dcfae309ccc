package mp3

import (
	"encoding/binary"
	"fmt"
	"io"

	codec "github.com/hajimehoshi/go-mp3"

	"github.com/sortie/sortie/assets/internal/guard"
	"github.com/sortie/sortie/assets/internal/id3"
	"github.com/sortie/sortie/assets/pcm"
)

const (
	// decoderDelay is how many samples late any decoder's filters make the sound.
	decoderDelay = 529
	// The library gives 16-bit stereo, whatever the file has.
	codecFrameBytes = 4
)

// Match reports whether data looks like an MP3 file. The format has no
// signature, so ask the other formats first.
func Match(data []byte) bool {
	if id3.Skip(data, 0) > 0 || headerAt(data, 0) != 0 {
		return true
	}
	for at := range min(len(data), 4096) {
		if startsRun(data, at) {
			return true
		}
	}
	return false
}

// Open returns a decoder that reads a file's bytes in place.
func Open(data []byte) (pcm.Decoder, error) {
	frames, channels, err := findFrames(data)
	if err != nil {
		return nil, fmt.Errorf("mp3: %w", err)
	}
	sound := data[frames[0]:]
	h := headerAt(sound, 0)
	s, found := readSummary(sound[:h.size()])
	if found {
		frames = frames[1:]
	}
	if int64(len(frames)) == s.frames-1 && int64(len(sound)) >= s.bytes {
		s.frames-- // Some encoders count the summary's own frame.
	}
	if int64(len(frames)) < s.frames {
		return nil, fmt.Errorf("mp3: byte %d: only %d of its %d frames are there: %w", len(data), len(frames), s.frames, io.ErrUnexpectedEOF)
	}

	size := h.granules() * granuleSize
	d := &decoder{frames: frames, raw: make([]byte, size*codecFrameBytes), piece: make([]float32, size*channels)}
	d.repacker.data = data
	length := int64(len(frames)) * int64(size)
	if s.gapless {
		d.lead = s.delay + decoderDelay
		if s.frames == int64(len(frames)) {
			length -= int64(max(0, s.padding-decoderDelay))
		}
	}
	d.info = pcm.Info{Rate: h.rate(), Channels: channels, Frames: max(0, length-int64(d.lead))}
	d.Rewind()
	return d, nil
}

type decoder struct {
	info   pcm.Info
	frames []int // offsets in the file
	lead   int   // samples a channel that are decoded before the sound starts

	repacker repacker
	codec    *codec.Decoder
	next     int // index in frames
	skip     int
	left     int64
	raw      []byte
	piece    []float32
}

func (d *decoder) Info() pcm.Info { return d.info }

func (d *decoder) Rewind() {
	d.repacker.reset(d.frames)
	d.codec = nil
	d.next = 0
	d.skip = d.lead
	d.left = d.info.Frames
}

// SeekNear starts the library again a few frames early, as a frame's sound depends on those before it.
func (d *decoder) SeekNear(frame int64) int64 {
	const warmUp = 10
	d.Rewind()
	size := int64(len(d.raw) / codecFrameBytes)
	first := (frame+int64(d.lead))/size - warmUp
	if first <= 0 {
		return 0
	}
	d.repacker.reset(d.frames[first:])
	d.next = int(first)
	d.skip = int(frame + int64(d.lead) - first*size)
	d.left -= frame
	return frame
}

func (d *decoder) Next() ([]float32, error) {
	for d.left > 0 {
		if err := d.decodeFrame(); err != nil {
			return nil, fmt.Errorf("mp3: frame at byte %d: %v", d.frames[d.next], err) //nolint:errorlint // the library's io.EOF is not the end of the sound
		}
		d.next++
		size := len(d.raw) / codecFrameBytes
		skipped := min(d.skip, size)
		d.skip -= skipped
		n := int(min(int64(size-skipped), d.left))
		if n == 0 {
			continue
		}
		d.left -= int64(n)
		raw, piece := d.raw[skipped*codecFrameBytes:], d.piece[:n*d.info.Channels]
		stride := codecFrameBytes / d.info.Channels
		for i := range piece {
			piece[i] = float32(int16(binary.LittleEndian.Uint16(raw[i*stride:]))) / (1<<15 - 1)
		}
		return piece, nil
	}
	return nil, io.EOF
}

func (d *decoder) decodeFrame() (err error) {
	defer guard.Recover(&err)
	if d.codec == nil {
		if d.codec, err = codec.NewDecoder(&d.repacker); err != nil {
			return err
		}
	}
	_, err = io.ReadFull(d.codec, d.raw)
	return err
}
