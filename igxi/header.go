package igxi

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// MaxSide is the largest width, height, length or number of layers that a file can hold.
const MaxSide = math.MaxUint16

// Type is the shape of a texture. Its value is the code in the file.
type Type uint8

// The types. A cube has six layers, in the order +x, -x, +y, -y, +z, -z.
const (
	TypeCube        Type = 0
	Type1D          Type = 1
	Type2D          Type = 2
	Type3D          Type = 3
	TypeMultisample Type = 6

	TypeCubeArray        = TypeCube | arrayBit
	Type1DArray          = Type1D | arrayBit
	Type2DArray          = Type2D | arrayBit
	Type3DArray          = Type3D | arrayBit
	TypeMultisampleArray = TypeMultisample | arrayBit
)

const arrayBit Type = 8

var typeNames = map[Type]string{
	TypeCube: "cube", Type1D: "1d", Type2D: "2d", Type3D: "3d", TypeMultisample: "multisample",
	TypeCubeArray: "cube-array", Type1DArray: "1d-array", Type2DArray: "array",
	Type3DArray: "3d-array", TypeMultisampleArray: "multisample-array",
}

// IsArray reports whether t is an array of textures.
func (t Type) IsArray() bool { return t&arrayBit != 0 }

// Element returns the type of one element of an array, or t if it is not one.
func (t Type) Element() Type { return t &^ arrayBit }

// String returns a name such as "2d", "array" (of 2D textures) or "cube-array".
func (t Type) String() string {
	if name, ok := typeNames[t]; ok {
		return name
	}
	return fmt.Sprintf("type(%#x)", uint8(t))
}

// Usage is a set of hints on how the memory of a texture will be used.
type Usage uint8

// The hints.
const (
	UsageShared Usage = 1 << iota
	UsagePrefer
	UsageGPUWrite
	UsageCPUWrite
	UsageNoCPUMemory
	UsageCPURead

	allUsage = UsageCPURead<<1 - 1
)

// Header is the shape of a texture. Every count is at least 1.
type Header struct {
	Width, Height int
	Length        int // the depth of a volume
	Layers        int // six for each cube
	Mips          int
	Type          Type
	Usage         Usage
}

// MipSize returns the size of a level. Each level halves the last, rounding up: 5, 3, 2, 1.
func (h Header) MipSize(mip int) (width, height, length int) {
	return (h.Width-1)>>mip + 1, (h.Height-1)>>mip + 1, (h.Length-1)>>mip + 1
}

// fullMips returns the number of levels down to and including 1x1.
func (h Header) fullMips() int {
	return bits.Len(uint(max(h.Width, h.Height, h.Length)-1)) + 1
}

// MipWithin returns the first level with no side longer than limit, or the last
// level if none is that small. A limit of 0 is no limit.
func (h Header) MipWithin(limit int) int {
	mip := 0
	for limit > 0 && mip < h.Mips-1 && (max(h.Width, h.Height, h.Length)-1)>>mip >= limit {
		mip++
	}
	return mip
}

// LayerBytes returns the size of one layer of one level, with all its slices.
func (h Header) LayerBytes(f Format, mip int) int64 {
	width, height, length := h.MipSize(mip)
	return f.SliceBytes(width, height) * int64(length)
}

// FormatBytes returns the size of all levels and layers in one format, or
// math.MaxInt64 if it is more than that.
func (h Header) FormatBytes(f Format) int64 {
	var chain int64 // below 2^55, as sides have 16 bits and a texel 32 bytes
	for mip := range h.Mips {
		chain += h.LayerBytes(f, mip)
	}
	if chain > math.MaxInt64/int64(max(h.Layers, 1)) {
		return math.MaxInt64
	}
	return chain * int64(h.Layers)
}

func (h Header) validate() error {
	element := h.Type.Element()
	switch {
	case min(h.Width, h.Height, h.Length, h.Layers) < 1 || max(h.Width, h.Height, h.Length, h.Layers) > MaxSide:
		return failf(ErrHeader, "size %dx%dx%d with %d layers: each must be 1 to %d", h.Width, h.Height, h.Length, h.Layers, MaxSide)
	case typeNames[h.Type] == "":
		return failf(ErrHeader, "unknown texture type %#x", uint8(h.Type))
	case h.Usage&^allUsage != 0:
		return failf(ErrHeader, "unknown memory usage %#x", uint8(h.Usage))
	case h.Mips < 1 || h.Mips > h.fullMips():
		return failf(ErrHeader, "%d mips, where %dx%dx%d has 1 to %d", h.Mips, h.Width, h.Height, h.Length, h.fullMips())
	case element == Type1D && h.Height > 1, element != Type3D && h.Length > 1:
		return failf(ErrHeader, "a %v texture cannot be %dx%dx%d", h.Type, h.Width, h.Height, h.Length)
	case element == TypeCube && h.Width != h.Height:
		return failf(ErrHeader, "the faces of a cube must be square, not %dx%d", h.Width, h.Height)
	case element == TypeCube && h.Layers%6 != 0, h.Type == TypeCube && h.Layers != 6:
		return failf(ErrHeader, "a cube has 6 layers, not %d", h.Layers)
	case element != TypeCube && !h.Type.IsArray() && h.Layers > 1:
		return failf(ErrHeader, "a %v texture has 1 layer, not %d", h.Type, h.Layers)
	}
	return nil
}

func validateFormats(formats []Format) error {
	if len(formats) == 0 {
		return failf(ErrHeader, "no formats")
	}
	for i, f := range formats {
		if !f.Valid() {
			return failf(ErrHeader, "unknown format code %#x", uint16(f))
		}
		if slices.Contains(formats[:i], f) {
			return failf(ErrHeader, "format %v is listed twice", f)
		}
	}
	return nil
}
