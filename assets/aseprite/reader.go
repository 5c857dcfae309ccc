package aseprite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/sortie/sortie/assets/internal/inflate"
)

var errCutShort = errors.New("it is cut short")

// reader takes little-endian fields from the front of its data.
// Past the end it gives zeros, and remembers that it was cut short.
type reader struct {
	data  []byte
	short bool
}

// take returns the next n bytes, or nil if there are fewer.
func (r *reader) take(n int64) []byte {
	if n < 0 || n > int64(len(r.data)) {
		r.data = nil
		r.short = true
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) skip(n int64) { r.take(n) }

func (r *reader) unsigned(size int64) uint32 {
	var field [4]byte
	copy(field[:], r.take(size))
	return binary.LittleEndian.Uint32(field[:])
}

func (r *reader) uint8() byte    { return byte(r.unsigned(1)) }
func (r *reader) uint16() int    { return int(r.unsigned(2)) }
func (r *reader) int16() int     { return int(int16(r.unsigned(2))) }
func (r *reader) uint32() uint32 { return r.unsigned(4) }
func (r *reader) int32() int     { return int(int32(r.unsigned(4))) }
func (r *reader) string() string { return string(r.take(int64(r.uint16()))) }

// checkClaim refuses a number of pixels or tiles that is over the limit, or more than the compressed data could hold.
func checkClaim(count int64, bytesEach int, compressed []byte) error {
	if count > maxCelPixels {
		return fmt.Errorf("it has %d pixels, and the limit is %d", count, maxCelPixels)
	}
	if size := count * int64(bytesEach); size > inflate.MaxRatio*int64(len(compressed)) {
		return fmt.Errorf("%d compressed bytes cannot hold the %d that it claims", len(compressed), size)
	}
	return nil
}

// decompress fills dst from the start of a zlib stream.
func decompress(dst, compressed []byte) error {
	const zlibHeaderSize = 2
	stream := inflate.NewReader(bytes.NewReader(compressed[min(zlibHeaderSize, len(compressed)):]))
	defer stream.Close()
	if _, err := io.ReadFull(stream, dst); err != nil {
		return fmt.Errorf("its compressed pixels are damaged: %s", err.Error()) // An EOF here is not the end of the file.
	}
	return nil
}
