package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"io"

	"github.com/sortie/sortie/assets/internal/inflate"
)

// The PNG reader is our own for speed: it reuses its decompressor from file to
// file, which is most of the cost of a small sprite, and writes NRGBA directly,
// a whole pixel at a time.

// The colour types of PNG.
const (
	pngGray      = 0
	pngRGB       = 2
	pngIndexed   = 3
	pngGrayAlpha = 4
	pngRGBA      = 6
)

const pngSignature = "\x89PNG\r\n\x1a\n"

type pngFile struct {
	width, height int
	depth         int // bits for each sample
	colorType     byte
	channels      int
	interlaced    bool
	palette       [256][4]byte
	colors        int
	key           []byte   // the one transparent colour, as 16-bit samples
	data          [][]byte // the IDAT chunks
}

// pngChunk returns the chunk at offset, and the offset of the next.
func pngChunk(file []byte, offset int) (name string, body []byte, next int, err error) {
	const overhead = 12
	rest := file[offset:]
	if len(rest) < overhead || uint64(binary.BigEndian.Uint32(rest)) > uint64(len(rest)-overhead) {
		return "", nil, 0, io.ErrUnexpectedEOF
	}
	end := 8 + int(binary.BigEndian.Uint32(rest))
	name = string(rest[4:8])
	affectsPixels := rest[4]&0x20 == 0 || name == "tRNS"
	if affectsPixels && crc32.ChecksumIEEE(rest[4:end]) != binary.BigEndian.Uint32(rest[end:]) {
		return "", nil, 0, fmt.Errorf("png: the %q chunk at byte %d is damaged: its checksum is wrong", name, offset)
	}
	return name, rest[8:end], offset + end + 4, nil
}

func (p *pngFile) readHeader(file []byte) (next int, err error) {
	if len(file) < len(pngSignature) {
		return 0, io.ErrUnexpectedEOF
	}
	if string(file[:len(pngSignature)]) != pngSignature {
		return 0, errors.New("png: the signature is damaged, as if the file's line endings were converted")
	}
	name, h, next, err := pngChunk(file, len(pngSignature))
	if err != nil {
		return 0, err
	}
	if name != "IHDR" || len(h) != 13 || h[10] != 0 || h[11] != 0 || h[12] > 1 {
		return 0, fmt.Errorf("png: the first chunk, %q, is not a valid header", name)
	}
	p.width, p.height = int(binary.BigEndian.Uint32(h)), int(binary.BigEndian.Uint32(h[4:]))
	p.depth, p.colorType, p.interlaced = int(h[8]), h[9], h[12] == 1
	var depths []byte
	switch p.colorType {
	case pngGray:
		p.channels, depths = 1, []byte{1, 2, 4, 8, 16}
	case pngIndexed:
		p.channels, depths = 1, []byte{1, 2, 4, 8}
	case pngGrayAlpha:
		p.channels, depths = 2, []byte{8, 16}
	case pngRGB:
		p.channels, depths = 3, []byte{8, 16}
	case pngRGBA:
		p.channels, depths = 4, []byte{8, 16}
	}
	if bytes.IndexByte(depths, h[8]) < 0 {
		return 0, fmt.Errorf("png: colour type %d with %d bits is invalid", p.colorType, p.depth)
	}
	return next, nil
}

func pngConfig(file []byte) (image.Config, error) {
	var p pngFile
	_, err := p.readHeader(file)
	return image.Config{Width: p.width, Height: p.height}, err
}

func (p *pngFile) readChunks(file []byte, offset int) error {
	var alphas []byte
	for {
		name, body, next, err := pngChunk(file, offset)
		switch {
		case err != nil:
			return err
		case name == "IDAT":
			p.data = append(p.data, body)
		case name == "PLTE":
			p.colors = min(len(body)/3, len(p.palette))
			for i := range p.colors {
				p.palette[i] = [4]byte{body[3*i], body[3*i+1], body[3*i+2]}
			}
		case name == "tRNS" && p.colorType == pngIndexed:
			alphas = body
		case name == "tRNS" && p.channels%2 == 1 && len(body) == 2*p.channels:
			p.key = body
		case name == "IEND":
			return p.finishPalette(alphas)
		case name[0]&0x20 == 0:
			return fmt.Errorf("png: the required chunk %q at byte %d is unknown", name, offset)
		}
		offset = next
	}
}

// finishPalette also makes one for grey of up to 8 bits.
func (p *pngFile) finishPalette(alphas []byte) error {
	switch {
	case p.colorType == pngIndexed && p.colors == 0:
		return errors.New("png: the palette is missing")
	case p.colorType == pngIndexed:
		for i := range p.palette {
			if p.palette[i][3] = 255; i < len(alphas) {
				p.palette[i][3] = alphas[i]
			}
		}
	case p.colorType == pngGray && p.depth <= 8:
		top := 1<<p.depth - 1
		for i := range top + 1 {
			v := byte(i * 255 / top)
			p.palette[i] = [4]byte{v, v, v, 255}
		}
		if p.key != nil {
			p.palette[int(p.key[1])&top][3] = 0
		}
	}
	return nil
}

func decodePNG(file []byte) (image.Image, error) {
	var p pngFile
	next, err := p.readHeader(file)
	if err == nil {
		err = p.readChunks(file, next)
	}
	if err != nil {
		return nil, err
	}
	packed := bytes.Join(p.data, nil)
	if int64(p.width)*int64(p.height)*int64(p.channels*p.depth)/8/inflate.MaxRatio > int64(len(packed)) || len(packed) < 2 {
		return nil, fmt.Errorf("png: %d bytes of pixel data are too few for %dx%d", len(packed), p.width, p.height)
	}
	// The zlib header and checksum add nothing to the chunks' own checksums.
	r := inflate.NewReader(bytes.NewReader(packed[2:]))
	defer r.Close()
	img := image.NewNRGBA(image.Rect(0, 0, p.width, p.height))
	if p.channels >= 3 && p.depth == 8 && p.key == nil && !p.interlaced {
		return img, p.readTrueColor(img, r)
	}
	passes := []pngPass{{0, 0, 1, 1}}
	if p.interlaced {
		passes = []pngPass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	for _, pass := range passes {
		if err := p.readPass(img, r, pass); err != nil {
			return nil, err
		}
	}
	return img, nil
}
