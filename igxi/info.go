package igxi

import (
	"encoding/binary"
	"io"
	"math"
)

// Magic is how an IGXI file starts.
const Magic = "IGXI"

const (
	version     = 1
	headerBytes = 24
	signature   = "\x44\x55\x66"
	hasDataFlag = 1
)

// Info is what a file says before its data.
type Info struct {
	Header
	Formats []Format
	HasData bool // false if the file only describes a render target
}

// Stat reads the header and formats of a file of the given size, and checks
// that size against them.
func Stat(r io.ReaderAt, size int64) (Info, error) {
	info, err := readInfo(io.NewSectionReader(r, 0, size))
	if err != nil {
		return Info{}, err
	}
	if want := info.FileBytes(); want != size {
		return Info{}, failf(ErrSize, "the header describes %d bytes, and the file has %d", want, size)
	}
	return info, nil
}

// FileBytes returns the size of the whole file, or math.MaxInt64 if it is more than that.
func (info Info) FileBytes() int64 {
	if !info.HasData {
		return info.offset(0)
	}
	return info.offset(len(info.Formats))
}

// offset returns where the data of the i-th format starts.
func (info Info) offset(i int) int64 {
	at := int64(headerBytes + 2*len(info.Formats))
	for _, f := range info.Formats[:i] {
		at += min(info.FormatBytes(f), math.MaxInt64-at)
	}
	return at
}

func readInfo(r io.Reader) (Info, error) {
	var b [headerBytes]byte
	n, err := io.ReadFull(r, b[:])
	if n >= len(Magic) && string(b[:4]) != Magic {
		return Info{}, failf(ErrHeader, "the file starts with %q, not %q", b[:4], Magic)
	}
	if err != nil {
		return Info{}, readError(err, "the header")
	}
	u16 := func(at int) int { return int(binary.LittleEndian.Uint16(b[at:])) }
	info := Info{
		Header: Header{
			Width: u16(8), Height: u16(10), Length: u16(12), Layers: u16(14),
			Usage: Usage(b[17]), Type: Type(b[18]), Mips: int(b[19]),
		},
		HasData: b[16] == hasDataFlag,
		Formats: make([]Format, b[23]),
	}
	if info.Type == 0x0C { // the C++ enumeration's spelling
		info.Type = TypeMultisampleArray
	}
	switch v, mark := binary.LittleEndian.Uint32(b[4:]), string(b[20:23]); {
	case v != version:
		return Info{}, failf(ErrHeader, "version %d, where only %d is known", v, version)
	case b[16]&^hasDataFlag != 0:
		return Info{}, failf(ErrHeader, "unknown flags %#x", b[16])
	case mark != signature && mark != "\x00\x00\x00":
		return Info{}, failf(ErrHeader, "bytes 20 to 22 are % x, not % x", mark, signature)
	}
	if err := info.validate(); err != nil {
		return Info{}, err
	}
	if err := binary.Read(r, binary.LittleEndian, info.Formats); err != nil {
		return Info{}, readError(err, "the list of formats")
	}
	if err := validateFormats(info.Formats); err != nil {
		return Info{}, err
	}
	return info, nil
}

func readError(err error, place string) error {
	if err == io.EOF || err == io.ErrUnexpectedEOF { //nolint:errorlint // io returns these unwrapped
		return failf(ErrSize, "the file ends inside %s", place)
	}
	return failf(ErrRead, "in %s: %w", place, err)
}

func (info Info) bytes() []byte {
	b := binary.LittleEndian.AppendUint32([]byte(Magic), version)
	for _, n := range [...]int{info.Width, info.Height, info.Length, info.Layers} {
		b = binary.LittleEndian.AppendUint16(b, uint16(n))
	}
	var flags byte
	if info.HasData {
		flags = hasDataFlag
	}
	b = append(b, flags, byte(info.Usage), byte(info.Type), byte(info.Mips))
	b = append(append(b, signature...), byte(len(info.Formats)))
	for _, f := range info.Formats {
		b = binary.LittleEndian.AppendUint16(b, uint16(f))
	}
	return b
}
