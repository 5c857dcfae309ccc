package mp3

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/sortie/sortie/assets/internal/id3"
)

// A header is the first four bytes of an MPEG frame. Zero is none.
type header uint32

const (
	versionMask header = 3 << 19
	mpeg1       header = 3 << 19
	mpeg2       header = 2 << 19
	mpeg25      header = 0
	noCRC       header = 1 << 16
	bitrateMask header = 15 << 12
	rateMask    header = 3 << 10
	padded      header = 1 << 9
)

// headerAt returns the Layer III header at an offset, if there is one.
func headerAt(data []byte, at int) header {
	const syncAndLayer, layer3 = 0xffe60000, 0xffe20000
	if at+4 > len(data) {
		return 0
	}
	h := header(binary.BigEndian.Uint32(data[at:]))
	if h&syncAndLayer != layer3 || h&versionMask == 1<<19 || h&rateMask == rateMask ||
		h&bitrateMask == 0 || h&bitrateMask == bitrateMask {
		return 0
	}
	return h
}

func (h header) isMPEG1() bool { return h&versionMask == mpeg1 }

func (h header) rate() int {
	return [...]int{44100, 48000, 32000}[h&rateMask>>10] / [...]int{4, 0, 2, 1}[h&versionMask>>19]
}

func (h header) channels() int {
	if h>>6&3 == 3 {
		return 1
	}
	return 2
}

// granules returns how many runs of granuleSize samples each channel has.
func (h header) granules() int {
	if h.isMPEG1() {
		return 2
	}
	return 1
}

const granuleSize = 576

var kilobits = [2][15]int{
	{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
	{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
}

func (h header) size() int {
	return h.granules()*granuleSize/8*1000*kilobits[h.granules()-1][h&bitrateMask>>12]/h.rate() + int(h&padded>>9)
}

// sideInfo returns where a frame's side information starts and ends. Its main data is the rest.
func (h header) sideInfo() (start, end int) {
	start = 4
	if h&noCRC == 0 {
		start += 2
	}
	return start, start + [2][2]int{{9, 17}, {17, 32}}[h.granules()-1][h.channels()-1]
}

// startsRun reports whether frames start at an offset. A header alone is no
// proof: a picture in a tag has many, by chance.
func startsRun(data []byte, at int) bool {
	first := headerAt(data, at)
	for range 3 {
		h := headerAt(data, at)
		if h == 0 || h.rate() != first.rate() {
			return false
		}
		at += h.size()
		if at == len(data) || at+128 == len(data) && string(data[at:at+3]) == "TAG" {
			break
		}
	}
	return true
}

// findFrames returns the offset of every whole frame, passing over tags and
// anything else between them.
func findFrames(data []byte) (frames []int, channels int, err error) {
	rate, inStep := 0, false
	for at := id3.Skip(data, 0); at < len(data); {
		h := headerAt(data, at)
		if follows := inStep && h != 0 && h.rate() == rate; !follows && !startsRun(data, at) {
			// Only where a frame should have been is "ID3" sure to be a tag.
			if next := id3.Skip(data, at); inStep && next > at {
				at = next
			} else {
				at++
			}
			inStep = false
			continue
		}
		if rate != 0 && h.rate() != rate {
			return nil, 0, fmt.Errorf("byte %d: the sample rate changes from %d to %d Hz", at, rate, h.rate())
		}
		if h.rate() == 8000 {
			return nil, 0, fmt.Errorf("byte %d: 8000 Hz is not supported: save it at 11025 Hz or more", at)
		}
		if at+h.size() > len(data) {
			break
		}
		frames = append(frames, at)
		channels = max(channels, h.channels())
		rate = h.rate()
		inStep = true
		at += h.size()
	}
	if len(frames) == 0 {
		return nil, 0, errors.New("no whole frame of MPEG Layer III is there (Layers I and II, AAC and free bit rates are not supported)")
	}
	return frames, channels, nil
}

// A summary is what an encoder notes in a silent frame before the sound.
type summary struct {
	frames, bytes  int64 // zero if unknown
	gapless        bool
	delay, padding int // samples that the encoder added before and after
}

func readSummary(frame []byte) (s summary, found bool) {
	if len(frame) >= 40 && string(frame[36:40]) == "VBRI" {
		return s, true
	}
	_, end := (headerAt(frame, 0) | noCRC).sideInfo()
	b := frame[min(end, len(frame)):]
	if len(b) < 16 || string(b[:4]) != "Xing" && string(b[:4]) != "Info" {
		return s, false
	}
	flags, at := b[7], 8
	if flags&1 != 0 {
		s.frames = int64(binary.BigEndian.Uint32(b[at:]))
	}
	if flags&2 != 0 {
		s.bytes = int64(binary.BigEndian.Uint32(b[at+4*int(flags&1):]))
	}
	for field, size := range [...]int{4, 4, 100, 4} {
		at += size * int(flags>>field&1)
	}
	if len(b) >= at+24 {
		if encoder := string(b[at : at+4]); encoder == "LAME" || encoder == "Lavc" || encoder == "Lavf" {
			both := binary.BigEndian.Uint32(b[at+20:])
			s.gapless = true
			s.delay = int(both >> 12 & 0xfff)
			s.padding = int(both & 0xfff)
		}
	}
	return s, true
}
