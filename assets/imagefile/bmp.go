package imagefile

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math/bits"
)

// The BMP reader is our own because x/image's refuses what GIMP, Photoshop and
// ImageMagick write: run lengths, 16 bits, channel masks and several header sizes.

// The ways in which a BMP stores pixels.
const (
	bmpPlain      = 0
	bmpRuns8      = 1
	bmpRuns4      = 2
	bmpMasks      = 3
	bmpAlphaMasks = 6
)

type bmpFile struct {
	width, height int
	topDown       bool
	depth         int
	storage       uint32
	masks         [4]uint32
	palette       [256][4]byte
	pixels        []byte
}

func parseBMP(data []byte) (*bmpFile, error) {
	const fileHeader, coreHeader, infoHeader = 14, 12, 40
	if len(data) < fileHeader+coreHeader {
		return nil, io.ErrUnexpectedEOF
	}
	var head [fileHeader + infoHeader + 16]byte
	copy(head[:], data)
	u16 := func(at int) int { return int(binary.LittleEndian.Uint16(head[at:])) }
	u32 := func(at int) uint32 { return binary.LittleEndian.Uint32(head[at:]) }
	start, headerSize := u32(10), u32(14)
	if headerSize != coreHeader && (headerSize < infoHeader || headerSize > 124) || start < fileHeader+headerSize {
		return nil, fmt.Errorf("bmp: a header of %d bytes with pixels at byte %d is invalid", headerSize, start)
	}
	if uint64(start) > uint64(len(data)) {
		return nil, io.ErrUnexpectedEOF
	}
	b := &bmpFile{width: u16(18), height: u16(20), depth: u16(24), pixels: data[start:]}
	colorSize := 3
	if headerSize != coreHeader {
		b.width = int(int32(u32(18)))
		b.height = int(int32(u32(22)))
		b.depth = u16(28)
		b.storage = u32(30)
		colorSize = 4
	}
	b.topDown = b.height < 0
	if b.topDown {
		b.height = -b.height
	}
	indexed := b.depth == 1 || b.depth == 2 || b.depth == 4 || b.depth == 8
	switch {
	case b.storage == bmpPlain && indexed, b.storage == bmpRuns8 && b.depth == 8, b.storage == bmpRuns4 && b.depth == 4:
		colors := data[fileHeader+headerSize : start]
		for i := range b.palette {
			b.palette[i][3] = 255
			if c := colors[min(i*colorSize, len(colors)):]; len(c) >= 3 {
				b.palette[i] = [4]byte{c[2], c[1], c[0], 255}
			}
		}
	case b.storage == bmpPlain && b.depth == 16:
		b.masks = [4]uint32{0x7C00, 0x03E0, 0x001F}
	case b.storage == bmpPlain && b.depth == 24:
	case b.storage == bmpPlain && b.depth == 32:
		b.masks = [4]uint32{0xFF0000, 0xFF00, 0xFF, 0xFF000000}
	case (b.storage == bmpMasks || b.storage == bmpAlphaMasks) && (b.depth == 16 || b.depth == 32):
		b.masks = [4]uint32{u32(54), u32(58), u32(62)}
		if headerSize >= 56 || b.storage == bmpAlphaMasks {
			b.masks[3] = u32(66)
		}
	default:
		return nil, fmt.Errorf("bmp: %d bits a pixel with compression %d is not supported", b.depth, b.storage)
	}
	return b, nil
}

func bmpConfig(data []byte) (image.Config, error) {
	b, err := parseBMP(data)
	if err != nil {
		return image.Config{}, err
	}
	return image.Config{Width: b.width, Height: b.height}, nil
}

func decodeBMP(data []byte) (image.Image, error) {
	b, err := parseBMP(data)
	if err != nil {
		return nil, err
	}
	runs := b.storage == bmpRuns8 || b.storage == bmpRuns4
	rowSize := (b.width*b.depth + 7) / 8
	stride := (rowSize + 3) &^ 3
	if !runs && len(b.pixels) < stride*(b.height-1)+rowSize {
		return nil, io.ErrUnexpectedEOF
	}
	img := image.NewNRGBA(image.Rect(0, 0, b.width, b.height))
	if runs {
		return img, b.readRuns(img)
	}
	var alpha byte
	for y := range b.height {
		alpha |= b.readRow(b.row(img, y), b.pixels[y*stride:])
	}
	// Without an alpha mask, or with a fourth byte that is only padding, the image is opaque.
	if alpha == 0 && (b.masks[3] == 0 || b.storage == bmpPlain) {
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
	}
	return img, nil
}

// row returns the y-th row in the file's order.
func (b *bmpFile) row(img *image.NRGBA, y int) []byte {
	if !b.topDown {
		y = b.height - 1 - y
	}
	return img.Pix[y*img.Stride:][:img.Stride]
}

// readRow decodes one row. Its result is 0 only if every alpha that it wrote is 0.
func (b *bmpFile) readRow(dst, src []byte) (alpha byte) {
	switch b.depth {
	case 24:
		for x := range b.width {
			*(*[4]byte)(dst[4*x:]) = [4]byte{src[3*x+2], src[3*x+1], src[3*x], 255}
		}
	case 16, 32:
		for channel, mask := range b.masks {
			shift := bits.TrailingZeros32(mask)
			top := uint64(mask) >> shift
			for x := 0; x < b.width && mask != 0; x++ {
				pixel := uint32(binary.LittleEndian.Uint16(src[x*b.depth/8:]))
				if b.depth == 32 {
					pixel = binary.LittleEndian.Uint32(src[4*x:])
				}
				v := uint64(pixel&mask) >> shift
				if top != 255 {
					v = (v*255 + top/2) / top
				}
				dst[4*x+channel] = byte(v)
				if channel == 3 {
					alpha |= byte(v)
				}
			}
		}
		return alpha
	default:
		lookUp(dst, src, b.depth, &b.palette)
	}
	return 255
}

// readRuns decodes run-length data. Pixels that the runs skip stay transparent.
func (b *bmpFile) readRuns(img *image.NRGBA) error {
	const endOfRow, endOfImage, skip = 0, 1, 2
	src, x, y := b.pixels, 0, 0
	put := func(indexes []byte, count, period int) {
		row := b.row(img, y)
		for i := 0; i < count && x < b.width; i, x = i+1, x+1 {
			*(*[4]byte)(row[4*x:]) = b.palette[packedIndex(indexes, i%period, b.depth)]
		}
	}
	for y < b.height {
		if len(src) < 2 {
			return io.ErrUnexpectedEOF
		}
		count, code, size := int(src[0]), int(src[1]), 2
		switch {
		case count > 0:
			put(src[1:], count, 8/b.depth)
		case code == endOfRow:
			x, y = 0, y+1
		case code == endOfImage:
			return nil
		case code == skip:
			size = 4
			if len(src) < size {
				return io.ErrUnexpectedEOF
			}
			x, y = min(x+int(src[2]), b.width), y+int(src[3])
		default: // The code is a count of uncompressed indexes, padded to 16 bits.
			size += (code*b.depth + 15) / 16 * 2
			if len(src) < size {
				return io.ErrUnexpectedEOF
			}
			put(src[2:], code, code)
		}
		src = src[size:]
	}
	return nil
}
