package bmfont

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"
)

const (
	binaryMagic   = "BMF"
	binaryVersion = 3
	blockHeader   = 5
)

// The kinds of block.
const (
	infoBlock = iota + 1
	commonBlock
	pagesBlock
	charsBlock
	kerningsBlock
)

// The bytes in the fixed part of an info or common block, in a character and in a kerning pair.
const (
	infoSize    = 14
	commonSize  = 15
	charSize    = 20
	kerningSize = 10
)

var errShortBlock = errors.New("it is too short")

func unsigned(b []byte) int { return int(binary.LittleEndian.Uint16(b)) }
func signed(b []byte) int   { return int(int16(binary.LittleEndian.Uint16(b))) }
func runeAt(b []byte) rune  { return rune(binary.LittleEndian.Uint32(b)) }

func (f *Font) readBinary(data []byte) error {
	at := len(binaryMagic)
	if len(data) == at || data[at] != binaryVersion {
		return fmt.Errorf("a binary BMFont that is not of version %d: export it as text", binaryVersion)
	}
	for at++; at < len(data); {
		rest := data[at:]
		if len(rest) < blockHeader || uint64(binary.LittleEndian.Uint32(rest[1:])) > uint64(len(rest)-blockHeader) {
			return fmt.Errorf("the file ends inside the block at byte %d", at)
		}
		block := rest[blockHeader:][:binary.LittleEndian.Uint32(rest[1:])]
		if err := f.readBlock(rest[0], block); err != nil {
			return fmt.Errorf("the block at byte %d: %w", at, err)
		}
		at += blockHeader + len(block)
	}
	return nil
}

func (f *Font) readBlock(kind byte, block []byte) error {
	switch kind {
	case infoBlock:
		if len(block) < infoSize {
			return errShortBlock
		}
		f.Size = signed(block)
		f.Name = strings.TrimRight(string(block[infoSize:]), "\x00")
	case commonBlock:
		if len(block) < commonSize {
			return errShortBlock
		}
		f.LineHeight = unsigned(block)
		f.Base = unsigned(block[2:])
	case pagesBlock:
		for name := range strings.SplitSeq(strings.TrimSuffix(string(block), "\x00"), "\x00") {
			if err := f.addPage(len(f.Pages), name); err != nil {
				return err
			}
		}
	case charsBlock:
		return f.readChars(block)
	case kerningsBlock:
		if len(block)%kerningSize != 0 {
			return errShortBlock
		}
		for b := range slices.Chunk(block, kerningSize) {
			f.Kernings = append(f.Kernings, Kerning{runeAt(b), runeAt(b[4:]), signed(b[8:])})
		}
	}
	return nil
}

func (f *Font) readChars(block []byte) error {
	if len(block)%charSize != 0 {
		return errShortBlock
	}
	for b := range slices.Chunk(block, charSize) {
		err := f.addChar(Char{
			Rune:    runeAt(b),
			Area:    areaAt(unsigned(b[4:]), unsigned(b[6:]), unsigned(b[8:]), unsigned(b[10:])),
			Offset:  image.Pt(signed(b[12:]), signed(b[14:])),
			Advance: signed(b[16:]),
			Page:    int(b[18]),
			Channel: int(b[19]),
		})
		if err != nil {
			return err
		}
	}
	return nil
}
