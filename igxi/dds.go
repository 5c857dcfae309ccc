package igxi

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math/bits"
)

// DDSMagic is how a DirectDraw Surface file starts.
const DDSMagic = "DDS "

type ddsHeader struct {
	Magic, Size, Flags, Height, Width, Pitch, Depth, Mips uint32
	_                                                     [11]uint32
	Pixels                                                ddsPixelFormat
	Caps, Caps2                                           uint32
	_                                                     [3]uint32
}

type ddsPixelFormat struct {
	Size, Flags uint32
	FourCC      [4]byte
	Bits        uint32
	Masks       [4]uint32
}

type ddsExtension struct{ Format, Dimension, Flags, ArraySize, AlphaMode uint32 }

const (
	ddsHasAlpha  = 0x1 | 0x2 // in the pixel format's flags
	ddsFourCC    = 0x4
	ddsRGB       = 0x40
	ddsLuminance = 0x20000

	ddsCube     = 0x200 // in Caps2
	ddsAllFaces = 0xFC00
	ddsVolume   = 0x200000

	dx10Volume        = 4 // the dimension
	dx10Cube          = 0x4
	dx10Premultiplied = 2
)

// ddsFourCCs names formats in the original header. The last few are Direct3D 9 numbers.
var ddsFourCCs = map[string]Format{
	"DXT1": BC1, "DXT3": BC2, "DXT5": BC3, "ATI1": BC4, "BC4U": BC4, "ATI2": BC5, "BC5U": BC5,
	"\x24\x00\x00\x00": RGBA16, "\x6F\x00\x00\x00": R16F, "\x70\x00\x00\x00": RG16F, "\x71\x00\x00\x00": RGBA16F,
	"\x72\x00\x00\x00": R32F, "\x73\x00\x00\x00": RG32F, "\x74\x00\x00\x00": RGBA32F,
}

// dxgiFormats names formats in the extended header. Typeless ones count as unorm.
var dxgiFormats = map[uint32]Format{
	2: RGBA32F, 6: RGB32F, 10: RGBA16F, 11: RGBA16, 16: RG32F, 34: RG16F, 35: RG16, 41: R32F, 54: R16F, 56: R16,
	27: RGBA8, 28: RGBA8, 29: SRGBA8, 49: RG8, 61: R8,
	70: BC1, 71: BC1, 72: BC1 | srgbBit, 73: BC2, 74: BC2, 75: BC2 | srgbBit, 76: BC3, 77: BC3, 78: BC3 | srgbBit,
	79: BC4, 80: BC4, 82: BC5, 83: BC5, 97: BC7, 98: BC7, 99: BC7 | srgbBit,
}

// dxgiBGRA names the formats with blue first.
var dxgiBGRA = map[uint32]struct {
	format Format
	alpha  uint32
}{87: {RGBA8, 0xFF << 24}, 88: {RGBA8, 0}, 91: {SRGBA8, 0xFF << 24}, 93: {SRGBA8, 0}}

// A ddsLayout is a DDS file's header in our terms.
type ddsLayout struct {
	Header
	format Format
	// Texels that IGXI has no format for are packedBytes long, and become RGBA by their masks.
	packedBytes int
	masks       [4]uint32
}

// ParseDDS returns the texture in a DirectDraw Surface file, with its blocks as
// they are. DDS rounds the sizes of mips down and IGXI rounds them up: from the
// first level where those differ, the mips are filtered and compressed anew.
func ParseDDS(data []byte) (*Image, error) {
	r := bytes.NewReader(data)
	d, err := readDDSLayout(r)
	if err != nil {
		return nil, err
	}
	data = data[len(data)-r.Len():]

	img := &Image{Header: d.Header, Formats: []Format{d.format}}
	img.Mips = 0
	var sizes []int64
	var chain int64
	for mip := range d.Mips {
		level := Header{Width: max(d.Width>>mip, 1), Height: max(d.Height>>mip, 1), Length: max(d.Length>>mip, 1)}
		if w, h, l := d.MipSize(mip); mip == img.Mips && w == level.Width && h == level.Height && l == level.Length {
			img.Mips++
		}
		size := level.LayerBytes(d.format, 0)
		if d.packedBytes > 0 {
			size = level.LayerBytes(R8, 0) * int64(d.packedBytes)
		}
		sizes = append(sizes, size)
		chain += size
	}
	if chain > int64(len(data)/d.Layers) {
		return nil, failf(ErrSize, "the header describes %d layers of %d bytes, and the file has %d bytes for them", d.Layers, chain, len(data))
	}

	levels := make([][]byte, img.Mips)
	for range d.Layers {
		for mip, size := range sizes {
			if mip < img.Mips {
				levels[mip] = d.appendTexels(levels[mip], data[:size])
			}
			data = data[size:]
		}
	}
	img.Data = [][][]byte{levels}
	if img.Mips < d.Mips {
		return Convert(img.Type, []*Image{img}, BuildOptions{Mips: d.Mips, Data: d.format.Channels() < 3})
	}
	return img, nil
}

func readDDSLayout(r *bytes.Reader) (ddsLayout, error) {
	var h ddsHeader
	if err := binary.Read(r, binary.LittleEndian, &h); err != nil {
		return ddsLayout{}, readError(err, "the header")
	}
	if h.Magic != binary.LittleEndian.Uint32([]byte(DDSMagic)) {
		return ddsLayout{}, failf(ErrHeader, "not a DDS file")
	}
	count := func(n uint32) int { return int(min(n, 1<<24)) }
	d := ddsLayout{Header: Header{Width: count(h.Width), Height: count(h.Height), Length: 1, Layers: 1, Mips: count(max(h.Mips, 1)), Type: Type2D}}
	cube, volume := h.Caps2&ddsCube != 0, h.Caps2&ddsVolume != 0
	var err error
	if h.Pixels.Flags&ddsFourCC != 0 && string(h.Pixels.FourCC[:]) == "DX10" {
		var ext ddsExtension
		if err := binary.Read(r, binary.LittleEndian, &ext); err != nil {
			return d, readError(err, "the extended header")
		}
		cube = ext.Flags&dx10Cube != 0
		volume = ext.Dimension == dx10Volume
		d.Layers = count(max(ext.ArraySize, 1))
		err = d.setDXGIFormat(ext)
	} else {
		if cube && h.Caps2&ddsAllFaces != ddsAllFaces {
			return d, failf(errors.ErrUnsupported, "the cube lacks some of its faces")
		}
		err = d.setPixelFormat(h.Pixels)
	}
	if err != nil {
		return d, err
	}
	array := d.Layers > 1
	switch {
	case cube:
		d.Type = TypeCube
		d.Layers = 6 * d.Layers
	case volume:
		d.Type = Type3D
		d.Length = count(h.Depth)
	}
	if array {
		d.Type |= arrayBit
	}
	return d, d.validate()
}

func (d *ddsLayout) setDXGIFormat(ext ddsExtension) error {
	if ext.AlphaMode&7 == dx10Premultiplied {
		return errPremultiplied
	}
	if bgra, ok := dxgiBGRA[ext.Format]; ok {
		d.format = bgra.format
		d.packedBytes = 4
		d.masks = [4]uint32{0xFF0000, 0xFF00, 0xFF, bgra.alpha}
		return nil
	}
	var ok bool
	if d.format, ok = dxgiFormats[ext.Format]; !ok {
		return failf(errors.ErrUnsupported, "DXGI format %d: export as unsigned BC1 to BC5, BC7 or RGBA", ext.Format)
	}
	return nil
}

var errPremultiplied = failf(errors.ErrUnsupported, "the file has premultiplied alpha: export it with straight alpha")

func (d *ddsLayout) setPixelFormat(p ddsPixelFormat) error {
	if p.Flags&ddsFourCC != 0 {
		code := string(p.FourCC[:])
		var ok bool
		if d.format, ok = ddsFourCCs[code]; ok {
			return nil
		}
		if code == "DXT2" || code == "DXT4" {
			return errPremultiplied
		}
		return failf(errors.ErrUnsupported, "DDS format %q: export as unsigned BC1 to BC5, BC7 or RGBA", code)
	}
	if p.Flags&(ddsRGB|ddsLuminance|ddsHasAlpha) == 0 || p.Bits == 0 || p.Bits > 32 || p.Bits%8 != 0 {
		return failf(errors.ErrUnsupported, "DDS pixels of %d bits with flags %#x", p.Bits, p.Flags)
	}
	d.format = RGBA8
	d.packedBytes = int(p.Bits / 8)
	d.masks = p.Masks
	if p.Flags&ddsLuminance != 0 {
		d.masks[1], d.masks[2] = d.masks[0], d.masks[0]
	}
	if p.Flags&ddsHasAlpha == 0 {
		d.masks[3] = 0
	}
	for _, mask := range d.masks {
		if bits.OnesCount32(mask) > 8 {
			d.format = RGBA16
		}
	}
	return nil
}

func (d *ddsLayout) appendTexels(dst, src []byte) []byte {
	if d.packedBytes == 0 {
		return append(dst, src...)
	}
	size := d.format.ChannelBytes()
	top := uint64(1)<<(8*size) - 1
	for ; len(src) > 0; src = src[d.packedBytes:] {
		var word [4]byte
		copy(word[:], src[:d.packedBytes])
		for c, mask := range d.masks {
			v := top * uint64(c/3) // a missing alpha is opaque
			if mask != 0 {
				v = (uint64(binary.LittleEndian.Uint32(word[:])&mask)*top + uint64(mask/2)) / uint64(mask)
			}
			dst = binary.LittleEndian.AppendUint16(dst, uint16(v))[:len(dst)+size]
		}
	}
	return dst
}
