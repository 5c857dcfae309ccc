package ship

import (
	"bytes"
	"compress/gzip"
	"errors"
)

// compress returns a program as gzip, the one format that every browser can expand by itself.
func compress(program []byte) ([]byte, error) {
	var compressed bytes.Buffer
	w, err := gzip.NewWriterLevel(&compressed, gzip.BestCompression)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(program)
	err = errors.Join(err, w.Close())
	return compressed.Bytes(), err
}
