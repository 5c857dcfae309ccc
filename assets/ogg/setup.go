package ogg

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
)

// The reference encoder's largest codebook has 6,561 entries.
const (
	maxBookEntries = 1 << 14
	maxEntries     = 1 << 17 // in all books
	maxValues      = 1 << 22
)

// vetSetup returns a copy of a setup header that is fit for the Vorbis library.
// The library allocates whatever the header asks for, so sizes are checked here first.
// It also misreads two valid things, an empty codebook and a floor with no classes, so those are rewritten.
func vetSetup(header []byte) ([]byte, error) {
	s := &setup{in: header}
	s.pass(7 * 8)
	for book := range s.copy(8) + 1 {
		if err := s.codebook(); err != nil {
			return nil, fmt.Errorf("codebook %d: %w", book, err)
		}
	}
	s.pass(16 * (s.copy(6) + 1))
	for range s.copy(6) + 1 {
		s.floor()
	}
	if s.read > 8*len(header) {
		return nil, errors.New("the setup header is too short")
	}
	s.pass(8*len(header) - s.read)
	return s.out, nil
}

// setup copies a header field by field, lowest bit first.
type setup struct {
	in, out         []byte
	read, written   int // bits
	entries, values int // so far
}

// take reads a field, which is zero after the end.
func (s *setup) take(n int) (x int) {
	for i := range n {
		if s.read/8 < len(s.in) {
			x |= int(s.in[s.read/8]>>(s.read%8)&1) << i
		}
		s.read++
	}
	return x
}

func (s *setup) put(x, n int) int {
	for i := range n {
		if s.written%8 == 0 {
			s.out = append(s.out, 0)
		}
		s.out[s.written/8] |= byte(x>>i&1) << (s.written % 8)
		s.written++
	}
	return x
}

func (s *setup) copy(n int) int { return s.put(s.take(n), n) }

// pass copies any number of bits, up to the end.
func (s *setup) pass(n int) {
	for ; n > 0 && s.read <= 8*len(s.in); n -= 16 {
		s.copy(min(n, 16))
	}
}

func (s *setup) codebook() error {
	s.pass(24)
	dimensions, entries := s.copy(16), s.copy(24)
	s.entries += entries
	if entries < 2 || entries > maxBookEntries || s.entries > maxEntries {
		return fmt.Errorf("it has %d entries: the limits are 2 to %d, and %d in all", entries, maxBookEntries, maxEntries)
	}
	if dimensions == 0 {
		return errors.New("it has no dimensions") // The library would decode a residue with it for ever.
	}
	if err := s.codewords(entries); err != nil {
		return err
	}
	if lookup := s.copy(4); lookup != 0 {
		values := entries * dimensions
		s.values += values
		if values == 0 || s.values > maxValues {
			return fmt.Errorf("it has %d values: the limits are 1 to %d in all", values, maxValues)
		}
		if lookup == 1 {
			values = int(math.Pow(float64(entries), 1/float64(dimensions)))
		}
		s.pass(64)
		s.pass(1 + values*(s.copy(4)+1))
	}
	return nil
}

func (s *setup) codewords(entries int) error {
	if ordered := s.copy(1) == 1; ordered {
		for length := s.copy(5) + 1; entries > 0; length++ {
			entries -= s.copy(bits.Len(uint(entries)))
			if entries < 0 || length > 32 {
				return errors.New("its codeword lengths do not add up")
			}
		}
		return nil
	}
	if sparse := s.copy(1) == 1; !sparse {
		s.pass(5 * entries)
		return nil
	}
	empty := true
	for entry := range entries {
		switch used := s.take(1); {
		case used == 1:
			s.put(1, 1)
			s.copy(5)
			empty = false
		case empty && entry == entries-1:
			s.put(1, 6) // The library would search a book with no codewords for ever.
		default:
			s.put(0, 1)
		}
	}
	return nil
}

func (s *setup) floor() {
	if kind := s.copy(16); kind == 0 {
		s.pass(8 + 16 + 16 + 6 + 8)
		s.pass(8 * (s.copy(4) + 1))
		return
	}
	var partitions [16]int // of each class
	classes := 0
	for range s.copy(5) {
		class := s.copy(4)
		partitions[class]++
		classes = max(classes, class+1)
	}
	if classes == 0 {
		// The library reads a class even if there are none, as in the floor
		// of a 5.1 file's low-frequency channel. It gets one that nothing uses.
		s.put(0, 3+2+8)
	}
	points := 0
	for class := range classes {
		points += partitions[class] * (s.copy(3) + 1)
		subclassBits := s.copy(2)
		s.pass(8*min(subclassBits, 1) + 8<<subclassBits)
	}
	s.pass(2)
	s.pass(points * s.copy(4))
}
