package flac

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/mewkiz/flac/frame"

	"github.com/sortie/sortie/assets/internal/guard"
)

// frameAt parses the header of a frame, or the whole of it, and returns how many bytes that took.
func (d *decoder) frameAt(at int, whole bool) (f *frame.Frame, size int, err error) {
	defer guard.Recover(&err)
	b := d.data[at:]
	n := headerSize(b)
	if n == 0 {
		return nil, 0, errors.New("no frame starts here: the file is damaged or cut short")
	}
	rest := bytes.NewReader(b)
	var r io.Reader = rest

	// The library logs a line for every frame whose header says 24 or 176.4 kHz.
	// Such a header is changed to say "as in the metadata". That upsets the
	// library's checksum of the frame, so the original is checked here instead.
	rateCode := b[2] & 15
	changed := rateCode == 7 || rateCode == 2
	if changed {
		header := bytes.Clone(b[:n])
		header[2] &^= 15
		header[n-1] = crc8(header[:n-1])
		rest.Reset(b[n:])
		r = io.MultiReader(bytes.NewReader(header), rest)
	}

	if f, err = frame.New(r); err != nil {
		return nil, 0, err
	}
	if f.BitsPerSample == 0 {
		f.BitsPerSample = d.stream.BitsPerSample
	}
	if f.BlockSize == 0 || f.Channels.Count() != d.info.Channels || f.SampleRate != 0 && f.SampleRate != d.stream.SampleRate {
		return nil, 0, fmt.Errorf("a frame has %d samples in %d channels at %d Hz, unlike the rest", f.BlockSize, f.Channels.Count(), f.SampleRate)
	}
	if !whole {
		return f, n, nil
	}
	err = f.Parse()
	size = len(b) - rest.Len()
	if last := f.Subframes[len(f.Subframes)-1]; changed && last != nil && len(last.Samples) == int(f.BlockSize) {
		if err = nil; crc16(b[:size]) != 0 {
			err = errors.New("the frame is damaged: its checksum is wrong")
		}
	}
	return f, size, err
}

// position returns the number of a frame's first sample.
func (d *decoder) position(f *frame.Frame) int64 {
	if f.HasFixedBlockSize {
		return int64(f.Num) * int64(d.stream.BlockSizeMax)
	}
	return int64(f.Num)
}

// headerSize returns the size of the frame header that b starts with, or zero.
func headerSize(b []byte) int {
	if len(b) < 6 || b[0] != 0xff || b[1]&0xfe != 0xf8 {
		return 0
	}
	// After four bytes come the frame's number, coded like UTF-8, any block
	// size and sample rate that have no short code, and a checksum.
	size := 4 + max(1, bits.LeadingZeros8(^b[4])) + [16]int{6: 1, 7: 2}[b[2]>>4] + [16]int{12: 1, 13: 2, 14: 2}[b[2]&15] + 1
	if size > len(b) || crc8(b[:size]) != 0 {
		return 0
	}
	return size
}

func crc8(b []byte) byte { return byte(crc(b, 0x07<<8) >> 8) }

func crc16(b []byte) uint16 { return crc(b, 0x8005) }

func crc(b []byte, polynomial uint16) (sum uint16) {
	for _, x := range b {
		sum ^= uint16(x) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*polynomial
		}
	}
	return sum
}
