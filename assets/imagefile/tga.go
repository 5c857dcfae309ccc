package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"slices"
)

// The types of TGA image. Adding tgaRunLength to one makes it compressed.
const (
	tgaIndexed   = 1
	tgaTrueColor = 2
	tgaGray      = 3
	tgaRunLength = 8
)

// The fields of a TGA header's last byte.
const (
	tgaAlphaBits   = 0x0F
	tgaRightToLeft = 0x10
	tgaTopToBottom = 0x20
	tgaInterleaved = 0xC0
)

const tgaHeaderSize = 18

type tgaHeader struct {
	IDLength, HasPalette, Type uint8
	FirstIndex, PaletteLength  uint16
	PaletteDepth               uint8
	Left, Top, Width, Height   uint16
	Depth, Descriptor          uint8
}

func readTGAHeader(file []byte) (tgaHeader, error) {
	var h tgaHeader
	_, err := binary.Decode(file, binary.LittleEndian, &h)
	return h, err
}

// isTGA reports whether every field of the header makes sense, as the format has no signature.
func isTGA(head []byte) bool {
	h, err := readTGAHeader(head)
	if err != nil || h.HasPalette > 1 || h.Width == 0 || h.Height == 0 || h.Descriptor&tgaInterleaved != 0 {
		return false
	}
	colorDepths := []uint8{15, 16, 24, 32}
	switch h.Type &^ tgaRunLength {
	case tgaIndexed:
		return h.HasPalette == 1 && slices.Contains(colorDepths, h.PaletteDepth) && (h.Depth == 8 || h.Depth == 16)
	case tgaTrueColor:
		return slices.Contains(colorDepths, h.Depth)
	case tgaGray:
		return h.Depth == 8 || h.Depth == 16
	}
	return false
}

func tgaConfig(file []byte) (image.Config, error) {
	h, err := readTGAHeader(file)
	return image.Config{Width: int(h.Width), Height: int(h.Height)}, err
}

func bytesFor(bits uint8) int { return (int(bits) + 7) / 8 }

func decodeTGA(file []byte) (image.Image, error) {
	h, err := readTGAHeader(file)
	if err != nil {
		return nil, err
	}
	paletteStart := tgaHeaderSize + int(h.IDLength)
	pixelsStart := paletteStart + int(h.HasPalette)*int(h.PaletteLength)*bytesFor(h.PaletteDepth)
	if pixelsStart > len(file) {
		return nil, io.ErrUnexpectedEOF
	}
	width, height := int(h.Width), int(h.Height)
	size := bytesFor(h.Depth)
	stored := file[pixelsStart:]
	if h.Type&tgaRunLength != 0 {
		stored = expandTGARuns(stored, width*height, size)
	}
	if len(stored) < width*height*size {
		return nil, io.ErrUnexpectedEOF
	}
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for row := range height {
		y := height - 1 - row
		if h.Descriptor&tgaTopToBottom != 0 {
			y = row
		}
		if err := h.convertRow(img.Pix[y*img.Stride:][:img.Stride], stored[row*width*size:], file[paletteStart:pixelsStart]); err != nil {
			return nil, err
		}
	}
	return applyTGAAlphaType(img, file, h), nil
}

// expandTGARuns returns at least count pixels of a size, or fewer if the data ends first.
func expandTGARuns(data []byte, count, size int) []byte {
	const isRun = 0x80
	pixels := make([]byte, 0, count*size)
	for len(pixels) < count*size && len(data) > size {
		length := int(data[0]&^isRun) + 1
		stored, repeats := length*size, 1
		if data[0]&isRun != 0 {
			stored, repeats = size, length
		}
		stored = min(stored, len(data)-1)
		for range repeats {
			pixels = append(pixels, data[1:1+stored]...)
		}
		data = data[1+stored:]
	}
	return pixels
}

func (h *tgaHeader) convertRow(dst, src, palette []byte) error {
	size := bytesFor(h.Depth)
	width := int(h.Width)
	for column := range width {
		x := column
		if h.Descriptor&tgaRightToLeft != 0 {
			x = width - 1 - column
		}
		stored := src[column*size:][:size]
		pixel := (*[4]byte)(dst[4*x:])
		switch h.Type &^ tgaRunLength {
		case tgaTrueColor:
			*pixel = h.color(stored)
		case tgaGray:
			*pixel = [4]byte{stored[0], stored[0], stored[0], 255}
			if size == 2 {
				pixel[3] = stored[1]
			}
		default:
			index := int(stored[0]) - int(h.FirstIndex)
			if size == 2 {
				index += int(stored[1]) << 8
			}
			if index < 0 || index >= int(h.PaletteLength) {
				return fmt.Errorf("tga: a pixel has colour %d, which is not in the palette", index+int(h.FirstIndex))
			}
			entrySize := bytesFor(h.PaletteDepth)
			*pixel = h.color(palette[index*entrySize:][:entrySize])
		}
	}
	return nil
}

// color converts blue, green, red and perhaps alpha, in 2, 3 or 4 bytes.
func (h *tgaHeader) color(stored []byte) [4]byte {
	switch len(stored) {
	case 4:
		return [4]byte{stored[2], stored[1], stored[0], stored[3]}
	case 3:
		return [4]byte{stored[2], stored[1], stored[0], 255}
	}
	bits := int(binary.LittleEndian.Uint16(stored))
	channel := func(shift int) byte { return byte((bits>>shift&31*255 + 15) / 31) }
	c := [4]byte{channel(10), channel(5), channel(0), 255}
	if h.Descriptor&tgaAlphaBits != 0 && bits>>15 == 0 {
		c[3] = 0
	}
	return c
}

// applyTGAAlphaType reads the fourth channel as the file's extension area says. Many programs write none,
// and give the channel no bits in the header whether or not it is alpha. It is then alpha unless it is all 0.
func applyTGAAlphaType(img *image.NRGBA, file []byte, h tgaHeader) image.Image {
	const lastWithoutAlpha, premultiplied = 2, 4
	alphaType, stated := tgaAlphaType(file)
	if stated && alphaType == premultiplied {
		return translucent{(*image.RGBA)(img)}
	}
	if h.Descriptor&tgaAlphaBits != 0 {
		return img
	}
	anyAlpha := false
	for i := 3; i < len(img.Pix) && !anyAlpha; i += 4 {
		anyAlpha = img.Pix[i] != 0
	}
	if !anyAlpha || stated && alphaType <= lastWithoutAlpha {
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = 255
		}
	}
	return img
}

func tgaAlphaType(file []byte) (alphaType byte, stated bool) {
	const signature, footerSize, fieldOffset = "TRUEVISION-XFILE.\x00", 26, 494
	if len(file) < footerSize || !bytes.HasSuffix(file, []byte(signature)) {
		return 0, false
	}
	extension := int64(binary.LittleEndian.Uint32(file[len(file)-footerSize:]))
	if extension == 0 || extension+fieldOffset >= int64(len(file)) {
		return 0, false
	}
	return file[extension+fieldOffset], true
}
