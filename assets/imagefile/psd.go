package imagefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
)

// A Photoshop file ends with the picture that its layers make, one channel after another. Only that is read.

// The colour modes of Photoshop that are read.
const (
	psdGray    = 1
	psdIndexed = 2
	psdRGB     = 3
)

type psdHeader struct {
	Signature     [4]byte
	Version       uint16
	_             [6]byte
	Channels      uint16
	Height, Width int32
	Depth, Mode   uint16
}

// psdFile holds the sections of a file.
type psdFile struct {
	psdHeader
	palette, resources, layers, picture []byte
}

func readPSD(file []byte) (psdFile, error) {
	var p psdFile
	size, err := binary.Decode(file, binary.BigEndian, &p.psdHeader)
	switch {
	case err != nil:
		return p, io.ErrUnexpectedEOF
	case p.Version != 1:
		return p, errors.New("psd: a large document (PSB) is not supported; save it as PSD or PNG")
	case p.Mode < psdGray || p.Mode > psdRGB || p.Depth != 8 && (p.Depth != 16 || p.Mode == psdIndexed):
		return p, fmt.Errorf("psd: colour mode %d at %d bits is not supported; convert it to RGB or greyscale, at 8 or 16", p.Mode, p.Depth)
	case int(p.Channels) < p.colorChannels():
		return p, fmt.Errorf("psd: %d channels are too few for its colour mode", p.Channels)
	}
	rest := file[size:]
	for _, section := range []*[]byte{&p.palette, &p.resources, &p.layers} {
		if *section, rest, err = cutPSDBlock(rest); err != nil {
			return p, err
		}
	}
	p.picture = rest
	return p, nil
}

// cutPSDBlock splits data after a block that starts with its length.
func cutPSDBlock(data []byte) (block, rest []byte, err error) {
	if len(data) < 4 || int64(binary.BigEndian.Uint32(data)) > int64(len(data)-4) {
		return nil, nil, io.ErrUnexpectedEOF
	}
	end := 4 + int(binary.BigEndian.Uint32(data))
	return data[4:end], data[end:], nil
}

func psdConfig(file []byte) (image.Config, error) {
	p, err := readPSD(file)
	return image.Config{Width: int(p.Width), Height: int(p.Height)}, err
}

func (p *psdFile) colorChannels() int {
	if p.Mode == psdRGB {
		return 3
	}
	return 1
}

// resource returns the data of an image resource, or nil.
func (p *psdFile) resource(id uint16) []byte {
	const nameOffset = 6
	for rest := p.resources; len(rest) > nameOffset; {
		// The name and the data are each padded to an even size.
		nameEnd := nameOffset + (int(rest[nameOffset])+2)&^1
		data, after, err := cutPSDBlock(rest[min(nameEnd, len(rest)):])
		if err != nil || binary.BigEndian.Uint16(rest[4:]) == id {
			return data
		}
		rest = after[min(len(data)%2, len(after)):]
	}
	return nil
}

// hasAlpha reports whether the channel after the colours is transparency, and not a saved selection.
// The file says so by a negative count of layers. At 16 bits it keeps its layers elsewhere, and gives no count.
func (p *psdFile) hasAlpha() bool {
	layers, _, _ := cutPSDBlock(p.layers)
	hasSelection := len(layers) >= 2 && int16(binary.BigEndian.Uint16(layers)) > 0 || len(p.layers) == 0
	return int(p.Channels) > p.colorChannels() && p.Mode != psdIndexed && !hasSelection
}

func decodePSD(file []byte) (image.Image, error) {
	const versionInfo, hasPictureOffset = 1057, 4
	p, err := readPSD(file)
	if err != nil {
		return nil, err
	}
	if info := p.resource(versionInfo); len(info) > hasPictureOffset && info[hasPictureOffset] == 0 {
		return nil, errors.New(`psd: it holds only layers; save it with "Maximize Compatibility", or as PNG`)
	}
	// targets gives the byte of a pixel that each channel goes to.
	targets := []int{0, 1, 2}[:p.colorChannels()]
	if p.hasAlpha() {
		targets = append(targets, 3)
	}
	img := image.NewNRGBA(image.Rect(0, 0, int(p.Width), int(p.Height)))
	if err := p.readChannels(img, targets); err != nil {
		return nil, err
	}
	return img, p.finishColors(img)
}

func (p *psdFile) readChannels(img *image.NRGBA, targets []int) error {
	const raw, packBits = 0, 1
	width, height := int(p.Width), int(p.Height)
	if len(p.picture) < 2 {
		return io.ErrUnexpectedEOF
	}
	compression := binary.BigEndian.Uint16(p.picture)
	data := p.picture[2:]
	var rowSizes []byte
	if compression == packBits {
		tableSize := int(min(2*int64(height)*int64(p.Channels), int64(len(data))))
		rowSizes, data = data[:tableSize], data[tableSize:]
	} else if compression != raw {
		return fmt.Errorf("psd: compression %d is not supported; save it again with Photoshop, or as PNG", compression)
	}
	sampleSize := int(p.Depth / 8)
	unpacked := make([]byte, width*sampleSize)
	for i := range len(targets) * height {
		size := len(unpacked)
		if len(rowSizes) >= 2*i+2 {
			size = int(binary.BigEndian.Uint16(rowSizes[2*i:]))
		}
		if size > len(data) {
			return io.ErrUnexpectedEOF
		}
		row := data[:size]
		data = data[size:]
		if compression == packBits {
			if row = unpackBits(unpacked[:0], row); len(row) < len(unpacked) {
				return fmt.Errorf("psd: row %d of channel %d is damaged", i%height, i/height)
			}
		}
		dst := img.Pix[i%height*img.Stride+targets[i/height]:]
		for x := range width {
			dst[4*x] = row[x]
			if sampleSize == 2 {
				dst[4*x] = to8Bits(binary.BigEndian.Uint16(row[2*x:]))
			}
		}
	}
	return nil
}

// unpackBits appends the bytes of a row in PackBits form.
func unpackBits(row, packed []byte) []byte {
	const padding = -128
	for len(packed) > 1 {
		code := int(int8(packed[0]))
		packed = packed[1:]
		if code >= 0 {
			length := min(code+1, len(packed))
			row = append(row, packed[:length]...)
			packed = packed[length:]
		} else if code != padding {
			for range 1 - code {
				row = append(row, packed[0])
			}
			packed = packed[1:]
		}
	}
	return row
}

// finishColors turns grey levels and indices into colours, and settles the alpha.
func (p *psdFile) finishColors(img *image.NRGBA) error {
	const paletteSize, transparencyIndex = 256, 1047
	if p.Mode == psdIndexed && len(p.palette) < 3*paletteSize {
		return errors.New("psd: its palette is missing")
	}
	transparent := -1
	if index := p.resource(transparencyIndex); len(index) == 2 {
		transparent = int(binary.BigEndian.Uint16(index))
	}
	hasAlpha := p.hasAlpha()
	for i := 0; i < len(img.Pix); i += 4 {
		c := (*[4]byte)(img.Pix[i:])
		if !hasAlpha {
			c[3] = 255
		}
		switch index := int(c[0]); p.Mode {
		case psdGray:
			*c = [4]byte{c[0], c[0], c[0], c[3]}
		case psdIndexed:
			*c = [4]byte{p.palette[index], p.palette[paletteSize+index], p.palette[2*paletteSize+index], 255}
			if index == transparent {
				c[3] = 0
			}
		}
	}
	if hasAlpha {
		removeWhiteMatte(img)
	}
	return nil
}

// removeWhiteMatte takes out the white that Photoshop stores translucent pixels over. Other
// programs store them straight, which shows in a pixel that is too dark to have been mixed with white.
func removeWhiteMatte(img *image.NRGBA) {
	const rounding = 2
	for i := 0; i < len(img.Pix); i += 4 {
		if c := img.Pix[i:][:4]; int(min(c[0], c[1], c[2]))+int(c[3]) < 255-rounding {
			return
		}
	}
	for i, level := range img.Pix {
		if alpha := int(img.Pix[i|3]); i%4 != 3 && alpha > 0 && alpha < 255 {
			img.Pix[i] = byte((max(int(level)+alpha-255, 0)*255 + alpha/2) / alpha)
		}
	}
}
