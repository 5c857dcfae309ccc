package ogg

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/sortie/sortie/assets/internal/id3"
)

const (
	pageMagic      = "OggS"
	pageHeaderSize = 27
	firstPage      = 2
	lastPage       = 4
)

type page struct {
	at               int
	flags            byte
	granule          int64 // the frame at which its last whole packet ends; -1 with none
	serial, sequence uint32
	lacing, body     []byte
}

func (p page) end() int { return p.at + pageHeaderSize + len(p.lacing) + len(p.body) }

func readPage(data []byte, at int) (page, error) {
	le, b := binary.LittleEndian, data[at:]
	if len(b) < pageHeaderSize || len(b) < pageHeaderSize+int(b[26]) {
		return page{}, fmt.Errorf("the file stops before its last page: %w", io.ErrUnexpectedEOF)
	}
	if string(b[:4]) != pageMagic || b[4] != 0 {
		return page{}, errors.New("no page starts here")
	}
	p := page{at: at, flags: b[5], granule: int64(le.Uint64(b[6:])), serial: le.Uint32(b[14:]), sequence: le.Uint32(b[18:])}
	p.lacing = b[pageHeaderSize:][:b[26]]
	start := pageHeaderSize + len(p.lacing)
	end := start
	for _, n := range p.lacing {
		end += int(n)
	}
	if end > len(b) {
		return page{}, fmt.Errorf("the file stops inside a page: %w", io.ErrUnexpectedEOF)
	}
	if checksum(b[:end]) != le.Uint32(b[22:]) {
		return page{}, errors.New("the page is damaged: its checksum is wrong")
	}
	p.body = b[start:end]
	return p, nil
}

// soundPages returns the pages of the first Vorbis or Opus stream. Streams beside it,
// such as cover art, are passed over.
func soundPages(data []byte) ([]page, error) {
	var pages []page
	at := id3.Skip(data, 0)
	for len(pages) == 0 || pages[len(pages)-1].flags&lastPage == 0 {
		p, err := readPage(data, at)
		switch {
		case err != nil:
		case len(pages) > 0 && p.serial != pages[0].serial:
		case len(pages) > 0 && p.sequence != pages[len(pages)-1].sequence+1:
			err = errors.New("a page is missing before this one")
		case len(pages) > 0, bytes.HasPrefix(p.body, []byte("\x01vorbis")), bytes.HasPrefix(p.body, []byte(opusMagic)):
			pages = append(pages, p)
		case bytes.HasPrefix(p.body, []byte("\x7fFLAC")):
			err = errors.New("it holds FLAC, which is supported only in a plain .flac file")
		case p.flags&firstPage == 0:
			err = errors.New("no Vorbis or Opus stream has started")
		}
		if err != nil {
			return nil, fmt.Errorf("byte %d: %w", at, err)
		}
		at = p.end()
	}
	// What follows may be a tag, or the rest of other streams.
	for {
		p, err := readPage(data, at)
		if err != nil {
			return pages, nil
		}
		if p.flags&firstPage != 0 {
			return nil, fmt.Errorf("byte %d: a second stream is chained on, which is not supported: encode them as one", at)
		}
		at = p.end()
	}
}

// mostPackets returns how many packets the pages would hold if each segment were one.
func mostPackets(pages []page) (count int64) {
	for _, p := range pages {
		count += int64(len(p.lacing))
	}
	return count
}

// packets is a position among the packets that some pages hold. It may be copied.
type packets struct {
	pages           []page
	page            int
	segment, offset int // in the page
}

// next returns the next packet, which it joins in *buffer. At the end it returns false.
func (p *packets) next(buffer *[]byte) ([]byte, bool) {
	*buffer = (*buffer)[:0]
	for ; p.page < len(p.pages); p.page, p.segment, p.offset = p.page+1, 0, 0 {
		for current := &p.pages[p.page]; p.segment < len(current.lacing); {
			n := int(current.lacing[p.segment])
			*buffer = append(*buffer, current.body[p.offset:p.offset+n]...)
			p.segment++
			p.offset += n
			if n < 255 {
				return *buffer, true
			}
		}
	}
	return nil, false
}

// endsPage reports whether no other packet ends on the page where the last one did.
func (p *packets) endsPage() bool {
	rest := p.pages[p.page].lacing[p.segment:]
	return bytes.Count(rest, []byte{255}) == len(rest)
}

// lastPageBy finds the last page, but for the stream's final one, whose packets end at or before a granule
// position. It returns that page's position, and where its last packet starts. P must be at the first packet of sound.
func (p packets) lastPageBy(granule int64, buffer *[]byte) (lastPacket packets, position int64, found bool) {
	for {
		before := p
		if _, ok := p.next(buffer); !ok || p.page == len(p.pages)-1 || p.pages[p.page].granule > granule {
			return lastPacket, position, found
		}
		if p.endsPage() && p.pages[p.page].granule >= 0 {
			lastPacket, position, found = before, p.pages[p.page].granule, true
		}
	}
}

// at returns the offset in the file of the current page.
func (p *packets) at() int { return p.pages[min(p.page, len(p.pages)-1)].at }

func (p *packets) errorHere(err error) error {
	return fmt.Errorf("ogg: page at byte %d: %w", p.at(), err)
}

// Ogg's CRC takes the highest bit first, and hash/crc32 supports only the other order.
var crcTable = func() (table [256]uint32) {
	for i := range table {
		crc := uint32(i) << 24
		for range 8 {
			crc = crc<<1 ^ crc>>31*0x04c11db7
		}
		table[i] = crc
	}
	return table
}()

// checksum returns the CRC of a page, taking the page's own as zero.
func checksum(page []byte) (crc uint32) {
	for _, part := range [][]byte{page[:22], {0, 0, 0, 0}, page[26:]} {
		for _, b := range part {
			crc = crc<<8 ^ crcTable[byte(crc>>24)^b]
		}
	}
	return crc
}
