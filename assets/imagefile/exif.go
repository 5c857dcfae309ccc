package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
)

// jpegOrientation returns the EXIF orientation, 1 to 8. Missing or damaged
// metadata is 1, upright, as it is in viewers.
func jpegOrientation(data []byte) int {
	const app1, startOfScan = 0xE1, 0xDA
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xFF && rest[1] != startOfScan; {
		if rest[1] == 0xFF { // padding
			rest = rest[1:]
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		if tiff, ok := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00")); ok && rest[1] == app1 {
			return tiffOrientation(tiff)
		}
		rest = rest[end:]
	}
	return 1
}

func tiffOrientation(tiff []byte) int {
	const orientationTag, entrySize = 0x0112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := order.Uint32(tiff[4:])
	if start > uint32(len(tiff)-2) {
		return 1
	}
	entries := tiff[start+2:]
	for i := range min(int(order.Uint16(tiff[start:])), len(entries)/entrySize) {
		entry := entries[i*entrySize:]
		if value := int(order.Uint16(entry[8:])); order.Uint16(entry) == orientationTag && value >= 1 && value <= 8 {
			return value
		}
	}
	return 1
}

// upright undoes an EXIF orientation.
func upright(src *image.NRGBA, orientation int) *image.NRGBA {
	if orientation == 1 {
		return src
	}
	w, h := src.Rect.Dx(), src.Rect.Dy()
	start, right, down := 0, 4, src.Stride
	switch orientation {
	case 2, 3, 7, 8:
		start = 4 * (w - 1)
		right = -right
	}
	switch orientation {
	case 3, 4, 6, 7:
		start += src.Stride * (h - 1)
		down = -down
	}
	if orientation >= 5 {
		w, h = h, w
		right, down = down, right
	}
	dst := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			*(*[4]byte)(dst.Pix[y*dst.Stride+4*x:]) = [4]byte(src.Pix[start+y*down+x*right:])
		}
	}
	return dst
}
