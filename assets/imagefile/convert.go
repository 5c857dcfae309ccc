package imagefile

import (
	"image"
	"image/color"
)

// toNRGBA never passes through premultiplied alpha, which would lose the colour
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
		return func(dst []byte, y int) { lookUp(dst, src.Pix[src.PixOffset(left, y):], &palette) }
	case *image.Gray:
		var palette [256][4]byte
		for i := range palette {
			palette[i] = [4]byte{byte(i), byte(i), byte(i), 255}
		}
		return func(dst []byte, y int) { lookUp(dst, src.Pix[src.PixOffset(left, y):], &palette) }
	case *image.Gray16:
		return func(dst []byte, y int) {
			for x := range len(dst) / 4 {
				v := narrow(src.Pix[y*src.Stride+2*x:])
				*(*[4]byte)(dst[4*x:]) = [4]byte{v, v, v, 255}
			}
		}
	case *image.RGBA64: // Opaque, as above.
		return rowReader((*image.NRGBA64)(src), levels)
	case *image.NRGBA64:
		return func(dst []byte, y int) {
			for i := range dst {
				dst[i] = narrow(src.Pix[y*src.Stride+2*i:])
			}
		}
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

func straight(c color.Color) [4]byte {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return [4]byte{n.R, n.G, n.B, n.A}
}

func lookUp(dst, indexes []byte, palette *[256][4]byte) {
	for x, i := range indexes[:len(dst)/4] {
		*(*[4]byte)(dst[4*x:]) = palette[i]
	}
}

// narrow rounds a big-endian 16-bit sample to 8 bits.
func narrow(p []byte) byte { return byte((int(p[0])<<8 + int(p[1]) + 128) / 257) }
