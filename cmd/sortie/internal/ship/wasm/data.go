package wasm

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// maxGap is the longest run of zeros that is written out to join two segments.
const maxGap = 256

// A segment is bytes that the module's memory starts with, at an address. The rest of the memory is zeros.
type segment struct {
	address int64
	data    []byte
}

// joinSegments returns a data section with fewer segments. The linker starts a new one after every eight
// zeros, up to 100,000 of them. That makes the smallest file, but zeros compress to almost nothing, and addresses do not.
func joinSegments(section []byte) []byte {
	segments, ok := readSegments(section)
	if !ok {
		return section
	}
	var joined []segment
	for _, next := range segments {
		if len(joined) == 0 || !joined[len(joined)-1].absorb(next) {
			joined = append(joined, next)
		}
	}
	out := binary.AppendUvarint(nil, uint64(len(joined)))
	for _, s := range joined {
		out = appendSigned(append(out, 0, opI32Const), s.address)
		out = appendSized(append(out, opEnd), s.data)
	}
	return out
}

// absorb appends next if it starts soon after s, and reports whether it did.
func (s *segment) absorb(next segment) bool {
	gap := next.address - s.address - int64(len(s.data))
	if gap > maxGap {
		return false
	}
	s.data = append(s.data, make([]byte, gap)...)
	s.data = append(s.data, next.data...)
	return true
}

// readSegments returns the segments by address. It reports false unless each is at a constant address of the first memory, and none overlap.
func readSegments(section []byte) ([]segment, bool) {
	r := reader{rest: section}
	var segments []segment
	for range r.unsigned() {
		if !r.skip(0, opI32Const) {
			return nil, false
		}
		address := r.signed()
		if address < 0 || !r.skip(opEnd) {
			return nil, false
		}
		// With no capacity to spare, appending to it cannot write over the section.
		segments = append(segments, segment{address, slices.Clip(r.sized())})
	}
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var end int64
	for _, s := range segments {
		if s.address < end {
			return nil, false
		}
		end = s.address + int64(len(s.data))
	}
	return segments, !r.failed
}
