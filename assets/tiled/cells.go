package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// maxCoordinate keeps the arithmetic on cells within 32 bits.
const maxCoordinate = 1 << 24

func (c *rawChunk) area() image.Rectangle {
	return image.Rect(int(c.X), int(c.Y), int(c.X+c.Width), int(c.Y+c.Height))
}

func (p *parser) fillCells(l *Layer, raw *rawLayer) error {
	all := rawChunk{Width: raw.Width, Height: raw.Height, Data: raw.Data}
	if e := raw.DataElement; e != nil {
		raw.Encoding, raw.Compression, raw.Chunks, all.xmlCells = e.Encoding, e.Compression, e.Chunks, e.xmlCells
	}
	chunks := raw.Chunks
	if len(chunks) == 0 && (!p.m.Infinite || len(all.Data)+len(all.Tiles)+len(bytes.TrimSpace(all.Text)) > 0) {
		chunks = []rawChunk{all}
	}
	for _, c := range chunks {
		if min(c.Width, c.Height) < 0 || min(c.X, c.Y) < -maxCoordinate || max(c.X, c.Y, c.Width, c.Height) > maxCoordinate {
			return fmt.Errorf("%dx%d cells at (%d, %d): a size is negative, or a number is beyond %d", c.Width, c.Height, c.X, c.Y, maxCoordinate)
		}
		l.Bounds = l.Bounds.Union(c.area())
		// A thin strip still fills whole chunks.
		p.cells += int64(max(c.Width, ChunkSize)) * int64(max(c.Height, ChunkSize))
	}
	if !l.Bounds.Empty() {
		l.grid = image.Rect(l.Bounds.Min.X>>chunkBits, l.Bounds.Min.Y>>chunkBits, (l.Bounds.Max.X-1)>>chunkBits+1, (l.Bounds.Max.Y-1)>>chunkBits+1)
	}
	if p.m.Infinite { // The index of the chunks takes memory, however few there are.
		p.cells += 2 * int64(l.grid.Dx()) * int64(l.grid.Dy())
	}
	if p.cells > MaxCells {
		return fmt.Errorf("at %dx%d cells, it takes the map past the limit of %d in all layers", l.Bounds.Dx(), l.Bounds.Dy(), MaxCells)
	}
	l.chunks = make([]*Chunk, l.grid.Dx()*l.grid.Dy())
	for i := range chunks {
		if err := p.fillChunk(l, &chunks[i], strings.ToLower(raw.Encoding), strings.ToLower(raw.Compression)); err != nil {
			if len(raw.Chunks) > 0 {
				err = fmt.Errorf("chunk at (%d, %d): %w", chunks[i].X, chunks[i].Y, err)
			}
			return err
		}
	}
	return nil
}

func (p *parser) fillChunk(l *Layer, c *rawChunk, encoding, compression string) (err error) {
	area, cells := c.area(), p.buffer[:0]
	want := area.Dx() * area.Dy()
	switch {
	case bytes.HasPrefix(c.Data, []byte("[")):
		cells, err = appendList(cells, c.Data[1:len(c.Data)-1])
	case encoding == "csv":
		cells, err = appendList(cells, c.Text)
	case encoding == "base64":
		text := string(c.Text)
		if c.Data != nil && json.Unmarshal(c.Data, &text) != nil {
			return fmt.Errorf("want an array or a string as its data, not %.20s", c.Data)
		}
		cells, err = appendBase64(cells, text, compression, want)
	case encoding == "":
		for _, tile := range c.Tiles {
			cells = append(cells, tile.GID)
		}
	default:
		err = fmt.Errorf("encoding %q is not csv or base64", encoding)
	}
	if p.buffer = cells; err != nil {
		return err
	}
	if len(cells) != want {
		return fmt.Errorf("the data has %d cells, but %dx%d needs %d", len(cells), area.Dx(), area.Dy(), want)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; {
			run := cells[:min(ChunkSize-x&(ChunkSize-1), area.Max.X-x)] // as far as one chunk goes
			var used int
			for i, g := range run {
				n := g.Number()
				if used |= n; n >= len(p.known) || !p.known[n] {
					return fmt.Errorf("cell (%d, %d): tile %d is in no tileset", x+i, y, n)
				}
			}
			if used != 0 {
				copy(l.rowFrom(x, y), run)
			}
			x, cells = x+len(run), cells[len(run):]
		}
	}
	return nil
}

// appendList reads numbers that are separated by commas or white space.
func appendList(cells []GID, text []byte) ([]GID, error) {
	cells = slices.Grow(cells, min(bytes.Count(text, []byte(","))+1, len(text)/2, MaxCells))
	var value uint64
	var digits bool
	for i, c := range text {
		switch {
		case '0' <= c && c <= '9' && value*10+uint64(c-'0') <= math.MaxUint32:
			value, digits = value*10+uint64(c-'0'), true
		case c != ',' && c > ' ':
			start := bytes.LastIndexAny(text[:i], ", \t\r\n") + 1
			bad, _, _ := bytes.Cut(text[start:], []byte(","))
			return cells, fmt.Errorf("value %d of the data, %.20q, is not a tile number", len(cells)+1, bytes.TrimSpace(bad))
		case digits:
			cells, value, digits = append(cells, GID(value)), 0, false
		}
	}
	if digits {
		cells = append(cells, GID(value))
	}
	return cells, nil
}

func appendBase64(cells []GID, text, compression string, want int) ([]GID, error) {
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if err != nil {
		return cells, err
	}
	if compression != "" {
		if data, err = decompress(data, compression, 4*want); err != nil {
			return cells, fmt.Errorf("%s data: %w", compression, err)
		}
	}
	if len(data)%4 != 0 {
		return cells, fmt.Errorf("the data has %d bytes, which is not four for each cell", len(data))
	}
	for cells = slices.Grow(cells, len(data)/4); len(data) > 0; data = data[4:] {
		cells = append(cells, GID(binary.LittleEndian.Uint32(data)))
	}
	return cells, nil
}

func decompress(data []byte, method string, limit int) ([]byte, error) {
	var r io.ReadCloser
	var err error
	switch src := bytes.NewReader(data); method {
	case "zlib":
		r, err = zlib.NewReader(src)
	case "gzip":
		r, err = gzip.NewReader(src)
	case "zstd":
		var d *zstd.Decoder
		if d, err = zstd.NewReader(src, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(uint64(max(2*limit, 8<<20)))); err == nil {
			r = d.IOReadCloser()
		}
	default:
		err = fmt.Errorf("compression %q is not zlib, gzip or zstd", method)
	}
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err = io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("it unpacks to more than the %d cells that there is room for", limit/4)
	}
	return data, err
}
