package imagefile

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"

	"github.com/sortie/sortie/assets/internal/inflate"
)

// Package png does the decoding. It refuses faults that exporters make and viewers forgive, such as
// a damaged text chunk or a palette that is too long, so it is given only the chunks that it needs.

const pngSignature = "\x89PNG\r\n\x1a\n"

// pngFile holds the bodies of the chunks that decide a PNG's pixels.
type pngFile struct {
	header, palette, transparency, pixels []byte
}

// The colour types of PNG.
const (
	pngGray      = 0
	pngRGB       = 2
	pngIndexed   = 3
	pngGrayAlpha = 4
	pngRGBA      = 6
)

func pngConfig(file []byte) (image.Config, error) {
	if len(file) < len(pngSignature) {
		return image.Config{}, io.ErrUnexpectedEOF
	}
	if string(file[:len(pngSignature)]) != pngSignature {
		return image.Config{}, errors.New("png: the signature is damaged, as if the file's line endings were converted")
	}
	name, header, _, err := readPNGChunk(file, len(pngSignature))
	if err != nil {
		return image.Config{}, err
	}
	if name != "IHDR" || len(header) != 13 {
		return image.Config{}, fmt.Errorf("png: the first chunk, %q, is not a valid header", name)
	}
	width, height := pngFile{header: header}.size()
	return image.Config{Width: width, Height: height}, nil
}

// decodePNG reads a file that has passed pngConfig.
func decodePNG(file []byte) (image.Image, error) {
	p, err := readPNGChunks(file)
	if err != nil {
		return nil, err
	}
	// Package png allocates the image before it finds that the data is short.
	if len(p.pixels) < 2 || p.rawSize()/inflate.MaxRatio > int64(len(p.pixels)) {
		width, height := p.size()
		return nil, fmt.Errorf("png: %d bytes of pixel data are too few for %dx%d", len(p.pixels), width, height)
	}
	img, err := png.Decode(p.reader())
	if err != nil && p.rewrapPixels() == nil {
		return png.Decode(p.reader())
	}
	if err != nil {
		return nil, fmt.Errorf("the PNG image is damaged: %v", err) //nolint:errorlint // an early end here is not the file's end
	}
	return img, nil
}

// readPNGChunk returns the chunk at offset, and the offset of the next.
func readPNGChunk(file []byte, offset int) (name string, body []byte, next int, err error) {
	const overhead = 12
	rest := file[offset:]
	if len(rest) < overhead || uint64(binary.BigEndian.Uint32(rest)) > uint64(len(rest)-overhead) {
		return "", nil, 0, io.ErrUnexpectedEOF
	}
	end := 8 + int(binary.BigEndian.Uint32(rest))
	name = string(rest[4:8])
	affectsPixels := isCriticalChunk(name) || name == "tRNS"
	if affectsPixels && crc32.ChecksumIEEE(rest[4:end]) != binary.BigEndian.Uint32(rest[end:]) {
		return "", nil, 0, fmt.Errorf("png: the %q chunk at byte %d is damaged: its checksum is wrong", name, offset)
	}
	return name, rest[8:end], offset + end + 4, nil
}

func isCriticalChunk(name string) bool { return name[0]&0x20 == 0 }

func readPNGChunks(file []byte) (pngFile, error) {
	var p pngFile
	for offset := len(pngSignature); ; {
		name, body, next, err := readPNGChunk(file, offset)
		switch {
		case err != nil:
			return p, err
		case p.header == nil:
			p.header = body
		case name == "PLTE":
			p.palette = body
		case name == "tRNS":
			p.transparency = body
		case name == "IDAT":
			p.pixels = append(p.pixels, body...)
		case name == "IEND":
			return p, nil
		case isCriticalChunk(name):
			return p, fmt.Errorf("png: the required chunk %q at byte %d is unknown", name, offset)
		}
		offset = next
	}
}

func (p pngFile) size() (width, height int) {
	return int(binary.BigEndian.Uint32(p.header)), int(binary.BigEndian.Uint32(p.header[4:]))
}

func (p pngFile) depth() int      { return int(p.header[8]) }
func (p pngFile) colorType() byte { return p.header[9] }

func (p pngFile) channels() int {
	switch p.colorType() {
	case pngGrayAlpha:
		return 2
	case pngRGB:
		return 3
	case pngRGBA:
		return 4
	}
	return 1
}

// rawSize returns the size of the pixel data once it is inflated.
func (p pngFile) rawSize() (size int64) {
	type pass struct{ x, y, stepX, stepY int }
	passes := []pass{{0, 0, 1, 1}}
	if interlaced := p.header[12] == 1; interlaced {
		passes = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
	}
	width, height := p.size()
	for _, pass := range passes {
		columns := (width - pass.x + pass.stepX - 1) / pass.stepX
		rows := (height - pass.y + pass.stepY - 1) / pass.stepY
		if columns > 0 {
			size += int64(rows) * int64(1+(columns*p.channels()*p.depth()+7)/8)
		}
	}
	return size
}

// reader returns a file of the chunks in their proper order, without what does not suit the colour type.
func (p pngFile) reader() io.Reader {
	file := appendPNGChunk([]byte(pngSignature), "IHDR", p.header)
	switch p.colorType() {
	case pngIndexed:
		most := 1 << min(p.depth(), 8)
		file = appendPNGChunk(file, "PLTE", p.palette[:3*min(len(p.palette)/3, most)])
		file = appendPNGChunk(file, "tRNS", p.transparency[:min(len(p.transparency), most)])
	case pngGray, pngRGB:
		if len(p.transparency) == 2*p.channels() {
			file = appendPNGChunk(file, "tRNS", p.transparency)
		}
	}
	file = appendPNGChunk(file, "IDAT", p.pixels)
	return bytes.NewReader(appendPNGChunk(file, "IEND", nil))
}

func appendPNGChunk(file []byte, name string, body []byte) []byte {
	file = slices.Grow(file, len(body)+24) // The end chunk fits too, so that the pixels are copied once.
	file = binary.BigEndian.AppendUint32(file, uint32(len(body)))
	start := len(file)
	file = append(file, name...)
	file = append(file, body...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// rewrapPixels mends pixel data that is whole, but has a wrong zlib checksum or goes on past the last row.
func (p *pngFile) rewrapPixels() error {
	const zlibHeaderSize = 2
	var raw, mended bytes.Buffer
	if _, err := io.CopyN(&raw, flate.NewReader(bytes.NewReader(p.pixels[zlibHeaderSize:])), p.rawSize()); err != nil {
		return err
	}
	w, err := zlib.NewWriterLevel(&mended, zlib.NoCompression)
	if err != nil {
		return err
	}
	_, err = raw.WriteTo(w)
	err = errors.Join(err, w.Close())
	p.pixels = mended.Bytes()
	return err
}
