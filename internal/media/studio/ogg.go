package studio

import (
	"encoding/binary"
	"slices"
)

// The flags of an Ogg page (RFC 3533).
const (
	firstPage = 2
	lastPage  = 4
)

// An oggStream gathers the pages of a file.
type oggStream struct {
	file  []byte
	pages uint32
}

// addPage adds whole packets, which must take at most 255 segments. The granule position is that of the last.
func (s *oggStream) addPage(flags byte, granule int, packets ...[]byte) {
	const serial, checksumAt, fullSegment = 1, 22, 255
	var segments []byte
	for _, packet := range packets {
		segments = append(segments, slices.Repeat([]byte{fullSegment}, len(packet)/fullSegment)...)
		segments = append(segments, byte(len(packet)%fullSegment))
	}
	page := append([]byte("OggS\x00"), flags)
	page = binary.LittleEndian.AppendUint64(page, uint64(granule))
	page = binary.LittleEndian.AppendUint32(page, serial)
	page = binary.LittleEndian.AppendUint32(page, s.pages)
	page = binary.LittleEndian.AppendUint32(page, 0) // the checksum
	page = append(page, byte(len(segments)))
	page = slices.Concat(page, segments, slices.Concat(packets...))
	binary.LittleEndian.PutUint32(page[checksumAt:], oggChecksum(page))
	s.file = append(s.file, page...)
	s.pages++
}

// oggChecksum is a CRC-32 that takes the highest bit first, which package crc32 does not offer.
func oggChecksum(page []byte) (sum uint32) {
	const polynomial = 0x04c11db7
	for _, b := range page {
		sum ^= uint32(b) << 24
		for range 8 {
			sum = sum<<1 ^ sum>>31*polynomial
		}
	}
	return sum
}
