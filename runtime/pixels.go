package runtime

import (
	"encoding/binary"
	"image"
	"image/draw"

	"github.com/sortie/sortie/internal/resize"
)

// maxScratchBytes is the most memory that is kept between uploads: a 1080p video frame's.
const maxScratchBytes = 8 << 20

// scratch is where pixels are converted on their way to the driver.
type scratch struct{ image.RGBA }

// premultiplied returns img's pixels as the driver takes them. They are valid until the next call.
func (s *scratch) premultiplied(img image.Image) []byte {
	bounds := img.Bounds()
	stride := 4 * bounds.Dx()
	length := stride * bounds.Dy()
	straight, isStraight := img.(*image.NRGBA)
	if isStraight && straight.Stride == stride && straight.Opaque() {
		return straight.Pix[:length]
	}
	if ready, ok := img.(*image.RGBA); ok && ready.Stride == stride {
		return ready.Pix[:length]
	}
	pixels := resize.Scratch(s.Pix, length)
	s.RGBA = image.RGBA{Pix: pixels, Stride: stride, Rect: bounds}
	if isStraight {
		for y := range bounds.Dy() {
			premultiply(pixels[y*stride:][:stride], straight.Pix[y*straight.Stride:])
		}
	} else {
		draw.Draw(&s.RGBA, bounds, img, bounds.Min, draw.Src)
	}
	if length > maxScratchBytes {
		s.Pix = nil
	}
	return pixels
}

// premultiply fills to, rounding to the nearest. It multiplies a pixel's channels at once, in 16 bits each.
func premultiply(to, from []byte) {
	const lanes = 0x00ff_00ff_00ff_00ff
	for len(to) >= 4 && len(from) >= 4 {
		p := uint64(binary.LittleEndian.Uint32(from))
		v := ((p|p<<24)&lanes|0xff<<48)*(p>>24) + 0x0080_0080_0080_0080
		v = (v + v>>8&lanes) >> 8 & lanes
		binary.LittleEndian.PutUint32(to, uint32(v|v>>24))
		to, from = to[4:], from[4:]
	}
}

// straightCopy returns a copy of img with straight alpha, whose corner is (0, 0).
func straightCopy(img image.Image) *image.NRGBA {
	own := image.NewNRGBA(image.Rectangle{Max: img.Bounds().Size()})
	if straight, ok := img.(*image.NRGBA); ok {
		// Package draw would go by way of premultiplied colours, a pixel at a time.
		for y := range own.Rect.Dy() {
			copy(own.Pix[y*own.Stride:][:own.Stride], straight.Pix[y*straight.Stride:])
		}
	} else {
		draw.Draw(own, own.Rect, img, img.Bounds().Min, draw.Src)
	}
	return own
}
