package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// appendList reads numbers that are separated by commas or white space.
func appendList(cells []GID, text []byte) ([]GID, error) {
	cells = slices.Grow(cells, min(bytes.Count(text, []byte(","))+1, len(text)/2, MaxCells))
	var value uint64
	var digits bool
	for i, c := range text {
		switch {
		case '0' <= c && c <= '9' && value*10+uint64(c-'0') <= math.MaxUint32:
			value = value*10 + uint64(c-'0')
			digits = true
		case c != ',' && c > ' ':
			start := bytes.LastIndexAny(text[:i], ", \t\r\n") + 1
			bad, _, _ := bytes.Cut(text[start:], []byte(","))
			return cells, fmt.Errorf("value %d of the data, %.20q, is not a tile number", len(cells)+1, bytes.TrimSpace(bad))
		case digits:
			cells = append(cells, GID(value))
			value = 0
			digits = false
		}
	}
	if digits {
		cells = append(cells, GID(value))
	}
	return cells, nil
}

// An unpacker reads the chunks of one layer from base64. It keeps its
// decompressor, which costs far more to make than a chunk does to read.
type unpacker struct {
	method  string // of compression
	largest int    // cells in a chunk

	zlib io.Reader
	gzip gzip.Reader
	zstd *zstd.Decoder
	out  bytes.Buffer
}

func (u *unpacker) appendCells(cells []GID, text []byte, want int) ([]GID, error) {
	data, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return cells, err
	}
	if u.method != "" {
		if data, err = u.decompress(data, 4*want); err != nil {
			return cells, fmt.Errorf("%s data: %w", u.method, err)
		}
	}
	if len(data)%4 != 0 {
		return cells, fmt.Errorf("the data has %d bytes, which is not four for each cell", len(data))
	}
	cells = slices.Grow(cells, len(data)/4)
	for ; len(data) > 0; data = data[4:] {
		cells = append(cells, GID(binary.LittleEndian.Uint32(data)))
	}
	return cells, nil
}

func (u *unpacker) decompress(data []byte, limit int) ([]byte, error) {
	r, err := u.open(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	u.out.Reset()
	_, err = u.out.ReadFrom(io.LimitReader(r, int64(limit)+1))
	if u.out.Len() > limit {
		return nil, fmt.Errorf("it unpacks to more than the %d cells that there is room for", limit/4)
	}
	return u.out.Bytes(), err
}

func (u *unpacker) open(src io.Reader) (r io.Reader, err error) {
	switch {
	case u.method == "gzip":
		return &u.gzip, u.gzip.Reset(src)
	case u.method == "zlib" && u.zlib != nil:
		return u.zlib, u.zlib.(zlib.Resetter).Reset(src, nil)
	case u.method == "zlib":
		u.zlib, err = zlib.NewReader(src)
		return u.zlib, err
	case u.method == "zstd" && u.zstd != nil:
		return u.zstd, u.zstd.Reset(src)
	case u.method == "zstd": // With a concurrency of 1 it starts no goroutine, and needs no closing.
		u.zstd, err = zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(max(8*u.largest, 8<<20))))
		return u.zstd, err
	}
	return nil, fmt.Errorf("compression %q is not zlib, gzip or zstd", u.method)
}
