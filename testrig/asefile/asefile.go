// Package asefile writes .aseprite files for tests, a chunk at a time, as the format's specification lays them out.
package asefile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"slices"
)

// Chunk is an encoded chunk, with its size and type.
type Chunk []byte

// File is a sprite to encode.
type File struct {
	Width, Height int
	// Depth is the bits in a pixel.
	Depth int
	// Flags are those of the header: 1 for the opacity of layers, and 2 for the blending of groups.
	Flags            int
	TransparentIndex byte
	Frames           []Frame
}

// Frame is a duration and chunks.
type Frame struct {
	Millis int
	Chunks []Chunk
}

// The flags of a layer.
const (
	Visible    = 1
	Background = 8
	Reference  = 64
)

// The types of layer.
const (
	Pixels = iota
	Group
	Tilemap
)

// The bits that flip a tile.
const (
	FlipX        = 1 << 31
	FlipY        = 1 << 30
	FlipDiagonal = 1 << 29
)

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint16(data, uint16(v))
	}
	return data
}

func doubleWords[T int | uint32](values ...T) (data []byte) {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return data
}

func text(s string) []byte { return append(words(len(s)), s...) }
func zeros(n int) []byte   { return make([]byte, n) }

func compress(data []byte) []byte {
	var compressed bytes.Buffer
	w := zlib.NewWriter(&compressed)
	_, _ = w.Write(data) // Writing to memory cannot fail.
	_ = w.Close()
	return compressed.Bytes()
}

// NewChunk returns a chunk of any type.
func NewChunk(kind int, parts ...[]byte) Chunk {
	body := slices.Concat(parts...)
	return slices.Concat(doubleWords(6+len(body)), words(kind), body)
}

// Bytes returns the whole file. A frame with no duration lasts 70 ms.
func (f File) Bytes() []byte {
	var frames []byte
	for _, frame := range f.Frames {
		body := slices.Concat(frame.Chunks...)
		count := len(frame.Chunks)
		frames = append(frames, slices.Concat(doubleWords(16+len(body)), words(0xF1FA, min(count, 0xFFFF), frame.Millis, 0), doubleWords(count), body)...)
	}
	return slices.Concat(doubleWords(128+len(frames)), words(0xA5E0, len(f.Frames), f.Width, f.Height, f.Depth),
		doubleWords(f.Flags), words(70), zeros(8), []byte{f.TransparentIndex}, zeros(99), frames)
}

// Layer describes a layer. A tilemap uses tileset 0.
type Layer struct {
	Name                      string
	Flags, Type, Depth, Blend int
	Opacity                   byte
}

// Chunk encodes the layer.
func (l Layer) Chunk() Chunk {
	var tileset []byte
	if l.Type == Tilemap {
		tileset = zeros(4)
	}
	return NewChunk(0x2004, words(l.Flags, l.Type, l.Depth, 0, 0, l.Blend), []byte{l.Opacity}, zeros(3), text(l.Name), tileset)
}

// Plain returns a visible, opaque layer of pixels.
func Plain(name string) Chunk { return Layer{Name: name, Flags: Visible, Opacity: 255}.Chunk() }

// Cel describes the place of a cel. Fade is taken from its opacity of 255.
type Cel struct {
	Layer, X, Y, Z int
	Fade           byte
}

func (c Cel) chunk(kind int, parts ...[]byte) Chunk {
	return NewChunk(0x2005, words(c.Layer, c.X, c.Y), []byte{255 - c.Fade}, words(kind, c.Z), zeros(5), slices.Concat(parts...))
}

// Raw returns a cel of uncompressed pixels.
func (c Cel) Raw(width, height int, pixels ...byte) Chunk {
	return c.chunk(0, words(width, height), pixels)
}

// Linked returns a cel that shows that of an earlier frame.
func (c Cel) Linked(frame int) Chunk { return c.chunk(1, words(frame)) }

// Image returns a cel of compressed pixels.
func (c Cel) Image(width, height int, pixels ...byte) Chunk {
	return c.chunk(2, words(width, height), compress(pixels))
}

// Tiles returns a cel of tiles.
func (c Cel) Tiles(width, height int, tiles ...uint32) Chunk {
	masks := doubleWords[uint32](FlipDiagonal-1, FlipX, FlipY, FlipDiagonal)
	return c.chunk(3, words(width, height, 32), masks, zeros(10), compress(doubleWords(tiles...)))
}

// Tileset returns tileset 0, whose tile 0 is empty. With no pixels it is linked to another file.
func Tileset(count, width, height int, pixels ...byte) Chunk {
	const linked, embedded, zeroIsEmpty = 1, 2, 4
	flags, tail := linked, zeros(8)
	if pixels != nil {
		compressed := compress(pixels)
		flags, tail = embedded, append(doubleWords(len(compressed)), compressed...)
	}
	return NewChunk(0x2023, doubleWords(0, flags|zeroIsEmpty, count), words(width, height, 1), zeros(14), text("tiles"), tail)
}

// Palette sets colours from an index on. Each has a name.
func Palette(first int, colors ...[4]byte) Chunk {
	body := append(doubleWords(first+len(colors), first, first+len(colors)-1), zeros(8)...)
	for _, c := range colors {
		body = slices.Concat(body, words(1), c[:], text("name"))
	}
	return NewChunk(0x2019, body)
}

// Tag describes a range of frames.
type Tag struct {
	Name                        string
	From, To, Direction, Repeat int
}

// Tags returns the list of tags.
func Tags(tags ...Tag) Chunk {
	body := append(words(len(tags)), zeros(8)...)
	for _, t := range tags {
		body = slices.Concat(body, words(t.From, t.To), []byte{byte(t.Direction)}, words(t.Repeat), zeros(10), text(t.Name))
	}
	return NewChunk(0x2018, body)
}

// UserData gives a text and a colour to what is before it.
func UserData(data string) Chunk { return NewChunk(0x2020, doubleWords(3), text(data), zeros(4)) }

// Slice returns a nine-slice with a pivot, from a frame on.
func Slice(name string, frame int, bounds, center image.Rectangle, pivot image.Point) Chunk {
	rectangle := func(r image.Rectangle) []byte { return doubleWords(r.Min.X, r.Min.Y, r.Dx(), r.Dy()) }
	return NewChunk(0x2022, doubleWords(1, 3, 0), text(name), doubleWords(frame), rectangle(bounds), rectangle(center), doubleWords(pivot.X, pivot.Y))
}
