package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"
)

// pngPass is the grid of pixels that one pass of interlacing fills.
type pngPass struct{ x, y, stepX, stepY int }

// readRow fills row with the filter's number and the bytes of row y.
func readRow(r io.Reader, row []byte, y int) error {
	if _, err := io.ReadFull(r, row); err != nil {
		return fmt.Errorf("png: the pixel data fails at row %d: %v", y, err) //nolint:errorlint // an early end here is not the file's end
	}
	if row[0] > filterPaeth {
		return fmt.Errorf("png: row %d has the unknown filter %d", y, row[0])
	}
	return nil
}

// readTrueColor reads what nearly all art is saved as: 8-bit RGB or RGBA, not interlaced.
func (p *pngFile) readTrueColor(img *image.NRGBA, r io.Reader) error {
	size := 1 + p.width*p.channels
	row := make([]byte, size+1)
	above := img.Pix[:img.Stride] // The first row is still the zeros that are taken to be above it.
	for y := range p.height {
		if err := readRow(r, row[:size], y); err != nil {
			return err
		}
		dst := img.Pix[y*img.Stride:][:img.Stride]
		unfilterPixels(row[0], dst, row[1:], above, p.channels)
		above = dst
	}
	return nil
}

func (p *pngFile) readPass(img *image.NRGBA, r io.Reader, pass pngPass) error {
	width := (p.width - pass.x + pass.stepX - 1) / pass.stepX
	if width == 0 {
		return nil
	}
	bits := p.channels * p.depth
	size := 1 + (width*bits+7)/8
	row, above, pixels := make([]byte, size), make([]byte, size), make([]byte, 4*width)
	for y := pass.y; y < p.height; y += pass.stepY {
		if err := readRow(r, row, y); err != nil {
			return err
		}
		unfilter(row[0], row[1:], above[1:], max(1, bits/8))
		dst := img.Pix[y*img.Stride:][:img.Stride]
		if pass.stepX == 1 {
			p.expand(dst, row[1:])
		} else {
			p.expand(pixels, row[1:])
			for i := range width {
				*(*[4]byte)(dst[4*(pass.x+i*pass.stepX):]) = [4]byte(pixels[4*i:])
			}
		}
		row, above = above, row
	}
	return nil
}

// expand turns a row of samples into NRGBA.
func (p *pngFile) expand(dst, src []byte) {
	switch {
	case p.colorType == pngRGBA && p.depth == 8:
		copy(dst, src)
	case p.colorType == pngRGB && p.depth == 8 && p.key == nil:
		for ; len(src) >= 4 && len(dst) >= 4; dst, src = dst[4:], src[3:] {
			binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(src)|0xFF000000)
		}
		copy(dst, src)
		dst[3] = 255
	case p.channels == 1 && p.depth <= 8:
		lookUp(dst, src, p.depth, &p.palette)
	default:
		p.expandAny(dst, src)
	}
}

func (p *pngFile) expandAny(dst, src []byte) {
	for ; len(dst) > 0; dst = dst[4:] {
		var samples [8]byte
		var v [4]byte
		for c := range p.channels {
			if p.depth == 8 {
				samples[2*c+1], v[c], src = src[0], src[0], src[1:]
			} else {
				samples[2*c], samples[2*c+1] = src[0], src[1]
				v[c], src = byte((int(binary.BigEndian.Uint16(src))+128)/257), src[2:]
			}
		}
		if p.channels <= 2 {
			v = [4]byte{v[0], v[0], v[0], v[1]}
		}
		if p.channels%2 == 1 && !bytes.Equal(p.key, samples[:2*p.channels]) {
			v[3] = 255
		}
		*(*[4]byte)(dst) = v
	}
}
