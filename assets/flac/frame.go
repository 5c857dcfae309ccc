package flac

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"strings"

	"github.com/mewkiz/flac/frame"

	"github.com/sortie/sortie/assets/internal/guard"
)

// block is a frame whose header has been read.
type block struct {
	*frame.Frame
	unread *bytes.Reader // what remains of the file
	// silenced is true if the library was given another header than the file's: see withoutLoggedRate.
	silenced bool
}

// headerSize returns the size of the frame header that b starts with, or zero.
func headerSize(b []byte) int {
	if len(b) < 6 || b[0] != 0xff || b[1]&0xfe != 0xf8 {
		return 0
	}
	// After four bytes come the frame's number, coded like UTF-8, any block
	// size and sample rate that have no short code, and a checksum.
	numberSize := max(1, bits.LeadingZeros8(^b[4]))
	lengthSize := [16]int{6: 1, 7: 2}[b[2]>>4]
	rateSize := [16]int{12: 1, 13: 2, 14: 2}[b[2]&15]
	size := 4 + numberSize + lengthSize + rateSize + 1
	if size > len(b) || headerCRC.sum(b[:size]) != 0 {
		return 0
	}
	return size
}

// withoutLoggedRate mends a fault of the library, which writes to the process's log for every
// frame at 24 or 176.4 kHz. For those it returns the header with "the stream's rate" in place of
// the rate, and the rate that it had. For any other it returns nil.
func withoutLoggedRate(header []byte) (mended []byte, rate uint32) {
	rate = [16]uint32{2: 176400, 7: 24000}[header[2]&15]
	if rate == 0 {
		return nil, 0
	}
	mended = bytes.Clone(header)
	mended[2] &^= 15
	last := len(mended) - 1
	mended[last] = byte(headerCRC.sum(mended[:last]) >> 8)
	return mended, rate
}

// readHeader reads the header of the frame at an offset, and checks it against the stream's.
func (d *decoder) readHeader(at int) (block, error) {
	size := headerSize(d.data[at:])
	if size == 0 {
		return block{}, errors.New("no frame starts here: the file is damaged or cut short")
	}
	b := block{unread: bytes.NewReader(d.data[at:])}
	var source io.Reader = b.unread
	mended, rate := withoutLoggedRate(d.data[at : at+size])
	if mended != nil {
		b.silenced = true
		b.unread.Reset(d.data[at+size:])
		source = io.MultiReader(bytes.NewReader(mended), b.unread)
	}
	var err error
	b.Frame, err = frame.New(source)
	if err != nil {
		return block{}, fmt.Errorf("the frame's header is damaged: %v", err) //nolint:errorlint // io.EOF would mean the sound's end
	}

	// A header may leave these to the stream's metadata, which the library does not know.
	b.SampleRate = cmp.Or(b.SampleRate, rate, uint32(d.info.Rate))
	b.BitsPerSample = cmp.Or(b.BitsPerSample, uint8(d.depth))
	if b.BlockSize == 0 {
		return block{}, errors.New("the frame is longer than the format allows")
	}
	if b.Channels.Count() != d.info.Channels || int(b.SampleRate) != d.info.Rate {
		return block{}, fmt.Errorf("a frame has %d channels at %d Hz, unlike the rest", b.Channels.Count(), b.SampleRate)
	}
	return b, nil
}

// firstSample returns the number of a frame's first sample. The library's own
// method is wrong for the last frame, which is shorter than the rest.
func (d *decoder) firstSample(b block) int64 {
	if b.HasFixedBlockSize {
		return int64(b.Num) * int64(d.longest)
	}
	return int64(b.Num)
}

// readFrame decodes the frame at an offset, and returns where it ends.
func (d *decoder) readFrame(at int) (b block, end int, err error) {
	b, err = d.readHeader(at)
	if err != nil {
		return b, 0, err
	}
	defer guard.Recover(&err)
	err = b.Parse()
	end = len(d.data) - b.unread.Len()

	// The library's last step is the checksum, which covers the header. Where that was changed, the file's own bytes decide.
	if b.silenced && (err == nil || strings.Contains(err.Error(), "CRC-16")) {
		err = nil
		if frameCRC.sum(d.data[at:end]) != 0 {
			err = errors.New("its checksum is wrong")
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return b, 0, io.ErrUnexpectedEOF
	}
	if err != nil {
		return b, 0, fmt.Errorf("the frame is damaged: %w", err)
	}
	for _, channel := range b.Subframes {
		if len(channel.Samples) != int(b.BlockSize) {
			return b, 0, errors.New("the frame is damaged: its channels differ in length")
		}
	}
	return b, end, nil
}

// A crcTable is for a checksum of up to 16 bits that takes the highest bit first.
type crcTable [256]uint16

var headerCRC, frameCRC = newCRCTable(0x07 << 8), newCRCTable(0x8005)

func newCRCTable(polynomial uint16) (table crcTable) {
	for i := range table {
		sum := uint16(i) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*polynomial
		}
		table[i] = sum
	}
	return table
}

// sum is zero for bytes that end with their own checksum.
func (t *crcTable) sum(b []byte) (sum uint16) {
	for _, x := range b {
		sum = sum<<8 ^ t[byte(sum>>8)^x]
	}
	return sum
}
