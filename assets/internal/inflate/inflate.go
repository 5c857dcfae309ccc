// Package inflate reuses deflate decompressors, which cost more to make than a small file does to read.
package inflate

import (
	"io"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/flate"
)

// MaxRatio is the most that the deflate format can expand data.
const MaxRatio = 1032

var idle = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// NewReader decompresses r. Closing the result frees its decompressor for another use.
func NewReader(r io.Reader) io.ReadCloser {
	state := idle.Get().(io.Reader)
	_ = state.(flate.Resetter).Reset(r, nil) // It never fails.
	return &reader{state}
}

type reader struct{ state io.Reader }

func (r *reader) Read(p []byte) (int, error) {
	if r.state == nil {
		return 0, fs.ErrClosed
	}
	return r.state.Read(p)
}

func (r *reader) Close() error {
	if r.state != nil {
		idle.Put(r.state)
		r.state = nil
	}
	return nil
}
