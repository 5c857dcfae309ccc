package aseprite

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"
)

const (
	headerSize      = 128
	frameHeaderSize = 16
	chunkHeaderSize = 6
	fileMagic       = 0xA5E0
	frameMagic      = 0xF1FA
)

// The flags of the header.
const (
	hasLayerOpacity = 1 << iota
	hasGroupBlending
)

// Match reports whether a file that starts with head, of at least 14 bytes, is one of Aseprite's.
func Match(head []byte) bool {
	if len(head) < 14 || binary.LittleEndian.Uint16(head[4:]) != fileMagic {
		return false
	}
	depth := binary.LittleEndian.Uint16(head[12:])
	return depth == 8 || depth == 16 || depth == 32
}

// parser holds what one chunk leaves for those after it.
type parser struct {
	*File
	layerOpacity bool
	// defaultMillis is the duration of a frame that has none of its own.
	defaultMillis int
	// groups holds the groups that the last layer is in, outermost first, and then that layer if it is a group.
	groups []int
	// members counts the layers of each group, and at -1 those in none.
	members map[int]int
	// hasNewPalette says that this frame's palette has been read, so that a repeat of it in an old form is ignored.
	hasNewPalette bool
	// texts is where the next chunks of user data go, one to each.
	texts []*string
}

// Parse reads a file, but does not yet decompress its cels. Errors give the frame, counted from 0, and the byte.
func Parse(data []byte) (*File, error) {
	if !Match(data) {
		return nil, errors.New("not an Aseprite file")
	}
	r := reader{data: data}
	p := parser{File: &File{tilesets: map[uint32]*tileset{}}, members: map[int]int{}}
	frames, err := p.readHeader(&r)
	if err != nil {
		return nil, err
	}
	for index := range frames {
		if err := p.readFrame(&r, len(data)-len(r.data)); err != nil {
			return nil, fmt.Errorf("frame %d: %w", index, err)
		}
	}
	return p.File, nil
}

// readHeader returns the number of frames.
func (p *parser) readHeader(file *reader) (int, error) {
	r := reader{data: file.take(headerSize)}
	r.skip(6) // the file's size, and the magic number
	frames := r.uint16()
	p.Width = r.uint16()
	p.Height = r.uint16()
	p.pixelSize = r.uint16() / 8
	flags := r.uint32()
	p.layerOpacity = flags&hasLayerOpacity != 0
	p.groupsBlend = flags&hasGroupBlending != 0
	p.defaultMillis = r.uint16()
	r.skip(8)
	p.transparentIndex = r.uint8()
	switch {
	case file.short:
		return 0, fmt.Errorf("the header is cut short: %w", io.ErrUnexpectedEOF)
	case frames == 0:
		return 0, errors.New("it has no frames")
	case min(p.Width, p.Height) < 1 || max(p.Width, p.Height) > MaxSide:
		return 0, fmt.Errorf("the canvas is %dx%d; each side must be 1 to %d", p.Width, p.Height, MaxSide)
	}
	return frames, nil
}

// readFrame reads the frame that is at an offset in the file.
func (p *parser) readFrame(file *reader, offset int) error {
	size := int64(file.uint32())
	magic := file.uint16()
	oldCount := uint32(file.uint16())
	millis := cmp.Or(file.uint16(), p.defaultMillis)
	file.skip(2)
	chunks := cmp.Or(file.uint32(), oldCount)
	if !file.short && (magic != frameMagic || size < frameHeaderSize) {
		return fmt.Errorf("byte %d is not the start of a frame", offset)
	}
	r := reader{data: file.take(size - frameHeaderSize)}
	if file.short {
		return fmt.Errorf("the file is cut short: %w", io.ErrUnexpectedEOF)
	}
	p.beginFrame(time.Duration(millis) * time.Millisecond)
	for range chunks {
		start := offset + int(size) - len(r.data)
		chunkSize := int64(r.uint32())
		kind := r.uint16()
		body := reader{data: r.take(chunkSize - chunkHeaderSize)}
		if r.short {
			return fmt.Errorf("the chunk at byte %d does not fit in its frame", start)
		}
		name, err := p.readChunk(kind, &body)
		if body.short {
			err = errCutShort
		}
		if err != nil {
			return fmt.Errorf("the %s at byte %d: %w", name, start, err)
		}
	}
	return p.endFrame()
}

func (p *parser) frame() *Frame { return &p.Frames[len(p.Frames)-1] }

func (p *parser) beginFrame(duration time.Duration) {
	frame := Frame{Duration: duration}
	if len(p.Frames) == 0 {
		frame.palette = new(palette)
	} else {
		frame.palette = p.frame().palette
	}
	p.Frames = append(p.Frames, frame)
	p.hasNewPalette = false
	p.texts = nil
}

func (p *parser) endFrame() error {
	frame := p.frame()
	slices.SortStableFunc(frame.cels, func(a, b cel) int { return a.layer - b.layer })
	for i, c := range frame.cels {
		if i > 0 && frame.cels[i-1].layer == c.layer {
			return fmt.Errorf("layer %q has two cels", p.Layers[c.layer].Name)
		}
		if c.content.text != "" && len(c.content.text) <= maxCelText {
			frame.Data = append(frame.Data, c.content.text)
		}
	}
	return nil
}

// The kinds of chunk that are read.
const (
	chunkOldPalette    = 0x0004
	chunkSixBitPalette = 0x0011
	chunkLayer         = 0x2004
	chunkCel           = 0x2005
	chunkCelExtra      = 0x2006
	chunkTags          = 0x2018
	chunkPalette       = 0x2019
	chunkUserData      = 0x2020
	chunkSlice         = 0x2022
	chunkTileset       = 0x2023
)

// readChunk returns what messages call the chunk.
func (p *parser) readChunk(kind int, r *reader) (name string, err error) {
	if kind != chunkUserData && kind != chunkCelExtra {
		p.texts = nil
	}
	switch kind {
	case chunkOldPalette:
		p.readOldPalette(r, 255)
		return "palette", nil
	case chunkSixBitPalette:
		p.readOldPalette(r, 63)
		return "palette", nil
	case chunkPalette:
		p.readPalette(r)
		return "palette", nil
	case chunkUserData:
		p.readUserData(r)
		return "user data", nil
	case chunkLayer:
		return "layer", p.readLayer(r)
	case chunkCel:
		return "cel", p.readCel(r)
	case chunkTags:
		return "list of tags", p.readTags(r)
	case chunkSlice:
		return "slice", p.readSlice(r)
	case chunkTileset:
		return "tileset", p.readTileset(r)
	}
	return "", nil
}
