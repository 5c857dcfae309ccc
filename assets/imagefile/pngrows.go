package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"slices"
)

// pngPass is the grid of pixels that one pass of interlacing fills.
type pngPass struct{ x, y, stepX, stepY int }

func (p *pngFile) readPass(img *image.NRGBA, s *pngStream, pass pngPass) error {
	width := (p.width - pass.x + pass.stepX - 1) / pass.stepX
	if width == 0 {
		return nil
	}
	bits := p.channels * p.depth
	size := 1 + (width*bits+7)/8
	s.rows = slices.Grow(s.rows[:0], 2*size+4*width)[:2*size+4*width]
	row, above, spread := s.rows[:size], s.rows[size:2*size], s.rows[2*size:]
	clear(above)
	for y := pass.y; y < p.height; y += pass.stepY {
		if _, err := io.ReadFull(s.inflater, row); err != nil {
			return fmt.Errorf("png: the pixel data fails at row %d: %v", y, err) //nolint:errorlint // an early end here is not the file's end
		}
		if !unfilter(row[0], row[1:], above[1:], max(1, bits/8)) {
			return fmt.Errorf("png: row %d has the unknown filter %d", y, row[0])
		}
		dst := img.Pix[y*img.Stride:][:img.Stride]
		if pass.stepX == 1 {
			p.expand(dst, row[1:])
		} else {
			p.expand(spread, row[1:])
			for i := range width {
				*(*[4]byte)(dst[4*(pass.x+i*pass.stepX):]) = [4]byte(spread[4*i:])
			}
		}
		row, above = above, row
	}
	return nil
}

// unfilter undoes a row's prediction, where a pixel is step bytes. It reports whether the filter is known.
func unfilter(filter byte, row, above []byte, step int) bool {
	const none, left, up, average, paeth = 0, 1, 2, 3, 4
	above = above[:len(row)]
	switch filter {
	case none:
	case left:
		for first := range step {
			var last byte
			for i := first; i < len(row); i += step {
				last += row[i]
				row[i] = last
			}
		}
	case up:
		const high = 0x8080808080808080
		for ; len(row) >= 8; row, above = row[8:], above[8:] {
			a, b := binary.LittleEndian.Uint64(row), binary.LittleEndian.Uint64(above)
			binary.LittleEndian.PutUint64(row, (a&^high+b&^high)^(a^b)&high) // Eight sums, with no carry between them.
		}
		for i := range row {
			row[i] += above[i]
		}
	case average:
		for i := range step {
			row[i] += above[i] / 2
		}
		for i := step; i < len(row); i++ {
			row[i] += byte((int(row[i-step]) + int(above[i])) / 2)
		}
	case paeth:
		for i := range step {
			row[i] += above[i]
		}
		// In the order of the bytes, so that the processor works on the channels side by side.
		out, tops := row[step:], above[step:]
		lefts, corners := row[:len(out)], above[:len(out)]
		for i, top := range tops[:len(out)] {
			out[i] += paethPredict(int(lefts[i]), int(top), int(corners[i]))
		}
	default:
		return false
	}
	return true
}

// paethPredict returns the first of the neighbours that is nearest to
// left + top - corner. Each is packed under its distance and rank so that min
// chooses, with no branch for the processor to guess wrongly.
func paethPredict(left, top, corner int) byte {
	down, across := top-corner, left-corner
	return byte(min(abs(down)<<10|left, abs(across)<<10|1<<8|top, abs(down+across)<<10|2<<8|corner))
}

func abs(v int) int { return max(v, -v) }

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
