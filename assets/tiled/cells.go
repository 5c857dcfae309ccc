package tiled

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"strings"
)

// maxCoordinate keeps the arithmetic on cells within 32 bits.
const maxCoordinate = 1 << 24

func (c *rawChunk) area() image.Rectangle {
	return image.Rect(int(c.X), int(c.Y), int(c.X+c.Width), int(c.Y+c.Height))
}

func (p *parser) fillCells(l *Layer, raw *rawLayer) error {
	all := rawChunk{Width: raw.Width, Height: raw.Height, Data: raw.Data}
	if e := raw.DataElement; e != nil {
		raw.Encoding = e.Encoding
		raw.Compression = e.Compression
		raw.Chunks = e.Chunks
		all.xmlCells = e.xmlCells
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
	if p.m.Infinite { // The index of the chunks takes memory, however few there are.
		index := chunksOf(l.Bounds)
		p.cells += 2 * int64(index.Dx()) * int64(index.Dy())
	}
	if p.cells > MaxCells {
		return fmt.Errorf("at %dx%d cells, it takes the map past the limit of %d in all layers", l.Bounds.Dx(), l.Bounds.Dy(), MaxCells)
	}
	l.Allocate(l.Bounds)
	u := &unpacker{method: strings.ToLower(raw.Compression)}
	for _, c := range chunks {
		u.largest = max(u.largest, int(c.Width)*int(c.Height))
	}
	for i := range chunks {
		if err := p.fillChunk(l, &chunks[i], strings.ToLower(raw.Encoding), u); err != nil {
			if len(raw.Chunks) > 0 {
				err = fmt.Errorf("chunk at (%d, %d): %w", chunks[i].X, chunks[i].Y, err)
			}
			return err
		}
	}
	return nil
}

// appendCells reads the cells of a chunk, in whichever encoding it has.
func (c *rawChunk) appendCells(cells []GID, encoding string, u *unpacker) ([]GID, error) {
	switch {
	case bytes.HasPrefix(c.Data, []byte("[")):
		return appendList(cells, c.Data[1:len(c.Data)-1])
	case encoding == "csv":
		return appendList(cells, c.Text)
	case encoding == "base64":
		text := c.Text
		if len(c.Data) > 0 {
			var value string
			if json.Unmarshal(c.Data, &value) != nil {
				return nil, fmt.Errorf("want an array or a string as its data, not %.20s", c.Data)
			}
			text = []byte(value)
		}
		return u.appendCells(cells, text, int(c.Width)*int(c.Height))
	case encoding == "":
		for _, tile := range c.Tiles {
			cells = append(cells, tile.GID)
		}
		return cells, nil
	}
	return nil, fmt.Errorf("encoding %q is not csv or base64", encoding)
}

func (p *parser) fillChunk(l *Layer, c *rawChunk, encoding string, u *unpacker) error {
	cells, err := c.appendCells(p.buffer[:0], encoding, u)
	if err != nil {
		return err
	}
	p.buffer = cells
	area := c.area()
	if want := area.Dx() * area.Dy(); len(cells) != want {
		return fmt.Errorf("the data has %d cells, but %dx%d needs %d", len(cells), area.Dx(), area.Dy(), want)
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; {
			run := cells[:min(ChunkSize-x&(ChunkSize-1), area.Max.X-x)] // as far as one chunk goes
			hasTiles := false
			for i, g := range run {
				n := g.Number()
				if n >= len(p.known) || !p.known[n] {
					return fmt.Errorf("cell (%d, %d): tile %d is in no tileset", x+i, y, n)
				}
				hasTiles = hasTiles || n != 0
			}
			if hasTiles {
				copy(l.rowFrom(x, y), run)
			}
			x += len(run)
			cells = cells[len(run):]
		}
	}
	return nil
}
