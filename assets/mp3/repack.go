package mp3

import (
	"encoding/binary"
	"io"
	"slices"
)

// A repacker feeds the codec library a file's sound in frames that it reads
// correctly. The library is a byte out in the size of some frames at 22,050 Hz,
// refuses MPEG 2.5, and decodes noise where a file was cut between a frame and
// its data. So each frame is given the one largest size, and its data, which may
// start in earlier frames, is laid out again to suit.
type repacker struct {
	data   []byte
	frames []int // still to unpack

	reservoir     []byte // the latest main data of the file
	current, next unpacked
	early         int // bytes of current's data that went out with the frame before
	buffer        []byte
	unread        []byte
}

// unpacked is a frame with its own data.
type unpacked struct {
	header     header
	side, data []byte
}

// reach returns how many bytes before its frame the data may start.
func (h header) reach() int { return 256*h.granules() - 1 }

func (r *repacker) reset(frames []int) {
	r.frames = frames
	r.reservoir = r.reservoir[:0]
	r.early = 0
	r.unread = nil
	r.unpack(&r.next)
}

func (r *repacker) unpack(u *unpacked) {
	u.header = 0
	u.data = u.data[:0]
	if len(r.frames) == 0 {
		return
	}
	h := headerAt(r.data, r.frames[0])
	frame := r.data[r.frames[0]:][:h.size()]
	r.frames = r.frames[1:]
	start, end := h.sideInfo()
	u.header = h
	u.side = append(u.side[:0], frame[start:end]...)

	// The side information is the distance back to the data, a few flags, and
	// a record for each granule of each channel that starts with its length.
	back, at, stride := bitsAt(u.side, 0, 8), 8+h.channels(), 63
	if h.isMPEG1() {
		back = bitsAt(u.side, 0, 9)
		at = 16 + 2*h.channels()
		stride = 59
	}
	bits := 0
	for i := range h.granules() * h.channels() {
		bits += bitsAt(u.side, at+i*stride, 12)
	}

	r.reservoir = slices.Delete(r.reservoir, 0, max(0, len(r.reservoir)-h.reach()))
	first := len(r.reservoir) - back
	r.reservoir = append(r.reservoir, frame[end:]...)
	if first < 0 {
		clear(u.side) // silence
		return
	}
	u.data = append(u.data, r.reservoir[first:min(first+(bits+7)/8, len(r.reservoir))]...)
}

func bitsAt(b []byte, at, n int) int {
	return int(binary.BigEndian.Uint32(b[at/8:]) << (at % 8) >> (32 - n))
}

// pack returns the current frame, which ends with as much of the next one's data as fits.
func (r *repacker) pack() []byte {
	const emphasis, highestBitrate = 3, 14 << 12
	h := r.current.header&^(bitrateMask|padded|emphasis) | noCRC | highestBitrate
	switch h & versionMask {
	case mpeg1:
		h |= padded
	case mpeg25:
		// 11,025 and 12,000 Hz have the same bands as 16,000 Hz, and so decode alike.
		h = h&^rateMask | mpeg2 | 2<<10
	}
	b := append(binary.BigEndian.AppendUint32(r.buffer[:0], uint32(h)), r.current.side...)
	b[4] = byte(r.early)
	if h.isMPEG1() {
		b[4], b[5] = byte(r.early>>1), b[5]&0x7f|byte(r.early<<7)
	}
	b = append(b, r.current.data[r.early:]...)
	b = b[:min(len(b), h.size())]
	r.early = min(h.reach(), len(r.next.data), h.size()-len(b))
	b = append(b, make([]byte, h.size()-len(b)-r.early)...)
	b = append(b, r.next.data[:r.early]...)
	r.buffer = b
	return b
}

func (r *repacker) Read(p []byte) (int, error) {
	if len(r.unread) == 0 {
		if r.next.header == 0 {
			return 0, io.EOF
		}
		r.current, r.next = r.next, r.current
		r.unpack(&r.next)
		r.unread = r.pack()
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
