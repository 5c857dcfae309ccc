package igxi

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sortie/sortie/igxi/internal/blocks"
)

// Format is how a texel, or a block of texels, is stored. Its value is the code in the file.
type Format uint16

// The common uncompressed formats. [ParseFormat] gives the others by name.
const (
	R8      Format = 0x00
	RG8     Format = 0x01
	RGBA8   Format = 0x03
	SRGBA8  Format = RGBA8 | srgbBit
	R16     Format = 0x04
	RG16    Format = 0x05
	RGBA16  Format = 0x07
	R8U     Format = 0x20
	R16F    Format = 0x74
	RG16F   Format = 0x75
	RGBA16F Format = 0x77
	R32F    Format = 0x78
	RG32F   Format = 0x79
	RGB32F  Format = 0x7A
	RGBA32F Format = 0x7B
)

// The BC formats, in blocks of 4x4. [Format.SRGB] gives their sRGB twins.
const (
	BC1 Format = 0x1001
	BC2 Format = 0x1002
	BC3 Format = 0x1003
	BC4 Format = 0x1004
	BC5 Format = 0x1005
	BC7 Format = 0x1007
)

// The ASTC formats. [Format.SRGB] gives their sRGB twins.
const (
	ASTC4x4 Format = 0x2000 + iota
	ASTC5x4
	ASTC5x5
	ASTC6x5
	ASTC6x6
	ASTC8x5
	ASTC8x6
	ASTC8x8
	ASTC10x5
	ASTC10x6
	ASTC10x8
	ASTC10x10
	ASTC12x10
	ASTC12x12
)

const srgbBit Format = 0x100

var astcBlocks = [...]image.Point{
	{4, 4}, {5, 4}, {5, 5}, {6, 5}, {6, 6}, {8, 5}, {8, 6}, {8, 8},
	{10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12},
}

// Kind is how the bits of a channel are read.
type Kind uint8

// The kinds. Compressed formats are Unorm.
const (
	Unorm Kind = 0 // 0 to 1
	Snorm Kind = 1 // -1 to 1
	Uint  Kind = 2
	Sint  Kind = 3
	Float Kind = 7
)

// Formats returns every valid format, in the order of their codes.
func Formats() []Format {
	var all []Format
	for f := range ASTC12x12.SRGB() + 1 {
		if f.Valid() {
			all = append(all, f)
		}
	}
	return all
}

// ParseFormat returns the format with a name such as "rgba8", "r32f" or
// "astc6x6-srgb", in either letter case.
func ParseFormat(name string) (Format, error) {
	all := Formats()
	if i := slices.IndexFunc(all, func(f Format) bool { return strings.EqualFold(f.String(), name) }); i >= 0 {
		return all[i], nil
	}
	return 0, fmt.Errorf("unknown format %q: names look like rgba8, srgba8, r32f, bc7, bc1-srgb or astc6x6", name)
}

// Valid reports whether f is a code that the file format defines.
func (f Format) Valid() bool {
	if f.IsCompressed() || f == SRGBA8 {
		return true
	}
	size := f.ChannelBytes()
	if f > 0xFF || f.Channels() == 3 && size < 4 {
		return false
	}
	switch f.Kind() {
	case Unorm, Snorm:
		return size <= 2
	case Uint, Sint:
		return true
	case Float:
		return size >= 2
	}
	return false
}

// IsBC reports whether f is one of the BC formats.
func (f Format) IsBC() bool { return BC1 <= f.Linear() && f.Linear() <= BC5 || f.Linear() == BC7 }

// IsASTC reports whether f is one of the ASTC formats.
func (f Format) IsASTC() bool { return ASTC4x4 <= f.Linear() && f.Linear() <= ASTC12x12 }

// IsCompressed reports whether f is stored in blocks.
func (f Format) IsCompressed() bool { return f.IsBC() || f.IsASTC() }

// IsSRGB reports whether f is marked as holding sRGB values.
func (f Format) IsSRGB() bool { return f&srgbBit != 0 }

// Linear returns f without its sRGB mark.
func (f Format) Linear() Format { return f &^ srgbBit }

// SRGB returns the sRGB twin of f, or f if it has none.
func (f Format) SRGB() Format {
	if twin := f | srgbBit; twin.Valid() {
		return twin
	}
	return f
}

// Kind returns how the bits of a channel are read.
func (f Format) Kind() Kind { return Kind(f >> 4 & 0xF) }

// Channels returns the number of channels, 1 to 4.
func (f Format) Channels() int {
	switch {
	case f.Linear() == BC4:
		return 1
	case f.Linear() == BC5:
		return 2
	case f.IsCompressed():
		return 4
	}
	return int(f&3) + 1
}

// ChannelBytes returns the size of one channel: 1, 2, 4 or 8. A compressed format decodes to 1.
func (f Format) ChannelBytes() int {
	if f.IsCompressed() {
		return 1
	}
	return 1 << (f >> 2 & 3)
}

// BlockSize returns the texels in a block: 1x1 for an uncompressed format.
func (f Format) BlockSize() (width, height int) {
	switch {
	case f.IsBC():
		return 4, 4
	case f.IsASTC():
		size := astcBlocks[f.Linear()-ASTC4x4]
		return size.X, size.Y
	}
	return 1, 1
}

// BlockBytes returns the size of a block, or of a texel of an uncompressed format.
func (f Format) BlockBytes() int {
	switch {
	case f.Linear() == BC1, f.Linear() == BC4:
		return 8
	case f.IsCompressed():
		return 16
	}
	return f.Channels() * f.ChannelBytes()
}

// SliceBytes returns the size of one two-dimensional picture in this format.
func (f Format) SliceBytes(width, height int) int64 {
	var shape blocks.Shape
	shape.Width, shape.Height = f.BlockSize()
	across, down := shape.Count(image.Pt(width, height))
	return int64(across) * int64(down) * int64(f.BlockBytes())
}

// String returns the name that [ParseFormat] reads.
func (f Format) String() string {
	switch {
	case !f.Valid():
		return fmt.Sprintf("format(%#x)", uint16(f))
	case f == SRGBA8:
		return "srgba8"
	case f.IsSRGB():
		return f.Linear().String() + "-srgb"
	case f.IsBC():
		return fmt.Sprintf("bc%d", f&0xF)
	case f.IsASTC():
		width, height := f.BlockSize()
		return fmt.Sprintf("astc%dx%d", width, height)
	}
	suffix := [...]string{Snorm: "s", Uint: "u", Sint: "i", Float: "f"}[f.Kind()]
	return fmt.Sprintf("%s%d%s", "rgba"[:f.Channels()], 8*f.ChannelBytes(), suffix)
}
