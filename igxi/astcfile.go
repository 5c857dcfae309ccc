package igxi

import (
	"bytes"
	"errors"
	"image"
	"slices"
)

// ASTCMagic is how an .astc file starts.
const ASTCMagic = "\x13\xAB\xA1\x5C"

// ParseASTC returns the blocks of an .astc file as an image that points into data.
// Such a file does not say whether it is sRGB, so the format is not marked.
func ParseASTC(data []byte) (*Image, error) {
	const headerBytes = 16
	if !bytes.HasPrefix(data, []byte(ASTCMagic)) {
		return nil, failf(ErrHeader, "not an .astc file")
	}
	if len(data) < headerBytes {
		return nil, failf(ErrSize, "the file ends inside the header")
	}
	i := slices.Index(astcBlocks[:], image.Pt(int(data[4]), int(data[5])))
	if i < 0 || data[6] != 1 {
		return nil, failf(errors.ErrUnsupported, "IGXI has no format for ASTC blocks of %dx%dx%d", data[4], data[5], data[6])
	}
	u24 := func(at int) int { return int(data[at]) | int(data[at+1])<<8 | int(data[at+2])<<16 }
	img := flatImage(u24(7), u24(10), ASTC4x4+Format(i), data[headerBytes:])
	img.Length = u24(13)
	if img.Length > 1 {
		img.Type = Type3D
	}
	if err := img.validate(); err != nil {
		return nil, err
	}
	if want := img.FormatBytes(img.Formats[0]); want != int64(len(data)-headerBytes) {
		return nil, failf(ErrSize, "the header describes %d bytes of blocks, and the file has %d", want, len(data)-headerBytes)
	}
	return img, nil
}
