package imagefile

import (
	"encoding/binary"
	"image"
	"image/color"
)

// translucent hides the type of a premultiplied image, which toNRGBA would take to be opaque.
type translucent struct{ image.Image }

// toNRGBA converts src to straight 8-bit colour. It never passes through premultiplied alpha, which would lose the colour
// of translucent pixels. It may share the pixels of src.
func toNRGBA(src image.Image, canvas image.Rectangle, levels levels) *image.NRGBA {
	if src.Bounds() == canvas {
		switch src := src.(type) {
		case *image.NRGBA:
			return src
		case *image.RGBA: // The decoders use it only for opaque images.
			return (*image.NRGBA)(src)
		}
	}
	dst := image.NewNRGBA(canvas)
	readRow := rowReader(src, levels)
	area := src.Bounds().Intersect(canvas)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		readRow(dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()], y)
	}
	return dst
}

// rowReader returns a function that fills dst with the start of row y.
func rowReader(src image.Image, levels levels) func(dst []byte, y int) {
	left := src.Bounds().Min.X
	switch src := src.(type) {
	case *image.Paletted:
		var palette [256][4]byte
		for i, c := range src.Palette {
			palette[i] = straight(c)
		}
		return func(dst []byte, y int) { lookUp(dst, src.Pix[src.PixOffset(left, y):], 8, &palette) }
	case *image.Gray:
		var palette [256][4]byte
		for i := range palette {
			palette[i] = [4]byte{byte(i), byte(i), byte(i), 255}
		}
		return func(dst []byte, y int) { lookUp(dst, src.Pix[src.PixOffset(left, y):], 8, &palette) }
	case *image.Gray16:
		return func(dst []byte, y int) {
			for x := range len(dst) / 4 {
				v := to8Bits(src.Gray16At(left+x, y).Y)
				*(*[4]byte)(dst[4*x:]) = [4]byte{v, v, v, 255}
			}
		}
	case *image.NRGBA64:
		return func(dst []byte, y int) { narrow(dst, src.Pix[src.PixOffset(left, y):]) }
	case *image.RGBA64: // The decoders use it only for opaque images.
		return func(dst []byte, y int) { narrow(dst, src.Pix[src.PixOffset(left, y):]) }
	case *image.YCbCr:
		return yCbCrReader(src, levels)
	case *image.NYCbCrA:
		readColor := yCbCrReader(&src.YCbCr, levels)
		return func(dst []byte, y int) {
			readColor(dst, y)
			for x, a := range src.A[y*src.AStride:][:len(dst)/4] {
				dst[4*x+3] = a
			}
		}
	}
	return func(dst []byte, y int) {
		for x := range len(dst) / 4 {
			*(*[4]byte)(dst[4*x:]) = straight(src.At(left+x, y))
		}
	}
}

// narrow fills dst with big-endian samples of 16 bits, rounded to 8.
func narrow(dst, src []byte) {
	for i := range dst {
		dst[i] = to8Bits(binary.BigEndian.Uint16(src[2*i:]))
	}
}

func to8Bits(sample uint16) byte { return byte((int(sample) + 128) / 257) }

func straight(c color.Color) [4]byte {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return [4]byte{n.R, n.G, n.B, n.A}
}

// lookUp fills dst with the colours of indexes of 1 to 8 bits, packed from the high bit down.
func lookUp(dst, indexes []byte, depth int, palette *[256][4]byte) {
	if depth == 8 {
		for x, i := range indexes[:len(dst)/4] {
			*(*[4]byte)(dst[4*x:]) = palette[i]
		}
		return
	}
	for x := range len(dst) / 4 {
		*(*[4]byte)(dst[4*x:]) = palette[packedIndex(indexes, x, depth)]
	}
}

func packedIndex(indexes []byte, i, depth int) byte {
	bit := uint(i * depth)
	return indexes[bit/8] << (bit % 8) >> (8 - depth)
}
