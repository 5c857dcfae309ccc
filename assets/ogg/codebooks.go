package ogg

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// The Vorbis library allocates whatever a setup header asks for, so the header
// is checked first. The reference encoder's largest codebook has 6,561 entries.
const (
	maxBookEntries = 1 << 14
	maxEntries     = 1 << 17 // in all books
	maxValues      = 1 << 22
)

// bitReader reads the lowest bit first, and zeros after the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) read(n int) (x int) {
	for i := range n {
		if r.at/8 < len(r.data) {
			x |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return x
}

// checkCodebooks refuses a setup header whose codebooks are beyond the limits.
func checkCodebooks(setup []byte) error {
	r := &bitReader{data: setup, at: 7 * 8}
	allEntries, allValues := 0, 0
	for book := range r.read(8) + 1 {
		r.at += 24
		dimensions, entries := r.read(16), r.read(24)
		if allEntries += entries; entries == 0 || entries > maxBookEntries || allEntries > maxEntries {
			return fmt.Errorf("codebook %d has %d entries: the limits are 1 to %d, and %d in all", book, entries, maxBookEntries, maxEntries)
		}
		if err := skipLengths(r, entries); err != nil {
			return fmt.Errorf("codebook %d: %w", book, err)
		}
		if lookup := r.read(4); lookup != 0 {
			values := entries * dimensions
			if allValues += values; values == 0 || allValues > maxValues {
				return fmt.Errorf("codebook %d has %d values: the limits are 1 to %d in all", book, values, maxValues)
			}
			if lookup == 1 {
				values = int(math.Pow(float64(entries), 1/float64(dimensions)))
			}
			r.at += 64
			width := r.read(4) + 1
			r.at += 1 + values*width
		}
		if r.at > 8*len(setup) {
			return fmt.Errorf("codebook %d runs past the end of the header", book)
		}
	}
	return nil
}

// skipLengths steps over the lengths of a codebook's codewords.
func skipLengths(r *bitReader, entries int) error {
	if ordered := r.read(1) == 1; ordered {
		for length := r.read(5) + 1; entries > 0; length++ {
			if entries -= r.read(bits.Len(uint(entries))); entries < 0 || length > 32 {
				return errors.New("its codeword lengths do not add up")
			}
		}
		return nil
	}
	sparse, used := r.read(1) == 1, false
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.at += 5
			used = true
		}
	}
	if !used {
		// The library would search such a book for ever.
		return errors.New("it has no codewords: encode the file again")
	}
	return nil
}
