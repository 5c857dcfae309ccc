package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"strings"
	"time"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/geom"
)

// Tileset is a grid of tiles in one image, or a collection of separate images.
type Tileset struct {
	Name, Class string
	// Source is the tileset's own file, or empty if it is embedded in the map.
	Source string
	// FirstGID is the number that the map gives to tile 0.
	FirstGID int
	// Count is one more than the highest ID. A collection can have gaps.
	Count                 int
	TileWidth, TileHeight int
	// Image has no Name in a collection.
	Image                    Image
	Columns, Spacing, Margin int
	// Offset moves the tiles when they are drawn.
	Offset geom.Vec
	// Anchor is the point of a tile object that lies at its position, as a
	// fraction of its size. Tiled's default is (0, 1), the bottom left.
	Anchor geom.Vec
	// FitGrid draws tiles at the size of the map's cells, not their own.
	FitGrid bool
	// KeepAspect fits a tile into a size other than its own without stretching it.
	KeepAspect bool
	Properties Properties

	described map[int]*Tile
}

// Tile is one tile of a tileset.
type Tile struct {
	Tileset *Tileset
	ID      int
	Class   string
	Image   Image
	// Region is the tile's area of Image.
	Region    image.Rectangle
	Animation []Frame
	// Shapes are its collision shapes, in pixels from its top left.
	Shapes     []Object
	Properties Properties
}

// Frame is a step of a tile's animation.
type Frame struct {
	// ID is that of a tile in the same tileset.
	ID       int
	Duration time.Duration
}

// Tile returns the tile with that ID, or false if there is none.
func (t *Tileset) Tile(id int) (Tile, bool) {
	if tile := t.described[id]; tile != nil {
		return *tile, true
	}
	if t.Image.Name == "" || id < 0 || id >= t.Count {
		return Tile{}, false
	}
	x := t.Margin + id%t.Columns*(t.TileWidth+t.Spacing)
	y := t.Margin + id/t.Columns*(t.TileHeight+t.Spacing)
	return Tile{Tileset: t, ID: id, Image: t.Image, Region: image.Rect(x, y, x+t.TileWidth, y+t.TileHeight)}, true
}

// ParseTileset reads a TSX or TSJ file, as [Parse] does a map. Its FirstGID is 1.
func ParseTileset(name string, data []byte, read ReadFunc) (*Tileset, error) {
	return newParser(read).parseTileset(name, data)
}

func (p *parser) parseTileset(name string, data []byte) (*Tileset, error) {
	var raw rawTileset
	if err := decode(name, data, "tileset", &raw); err != nil {
		return nil, err
	}
	t, err := p.convertTileset(name, &raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.Source = name
	t.FirstGID = 1
	return t, nil
}

// addTileset adds one that file embeds or refers to, after those that the map has.
func (p *parser) addTileset(file string, raw *rawTileset, firstGID int) (t *Tileset, err error) {
	if raw.Source == "" {
		t, err = p.convertTileset(file, raw)
	} else {
		var data []byte
		name := reference.Resolve(file, raw.Source)
		if data, err = p.readFile(name); err == nil {
			t, err = p.parseTileset(name, data)
		}
	}
	if err == nil && (firstGID < 1 || firstGID > maxTiles-t.Count) {
		err = fmt.Errorf("%d tiles from firstgid %d do not fit in the numbers 1 to %d", t.Count, firstGID, maxTiles)
	}
	if err != nil {
		return nil, fmt.Errorf("tileset %q: %w", cmp.Or(raw.Source, raw.Name), err)
	}
	t.FirstGID = firstGID
	p.m.Tilesets = append(p.m.Tilesets, t)
	return t, nil
}

func (p *parser) convertTileset(file string, raw *rawTileset) (t *Tileset, err error) {
	t = &Tileset{
		Name: raw.Name, Class: raw.Class,
		TileWidth: int(raw.TileWidth), TileHeight: int(raw.TileHeight),
		Spacing: int(raw.Spacing), Margin: int(raw.Margin),
		Offset:     vec(raw.TileOffset.X, raw.TileOffset.Y),
		FitGrid:    strings.EqualFold(raw.TileRenderSize, "grid"),
		KeepAspect: strings.EqualFold(raw.FillMode, "preserve-aspect-fit"),
		described:  map[int]*Tile{},
	}
	if t.Anchor, err = parseAlignment(raw.ObjectAlignment); err != nil {
		return nil, err
	}
	if t.Properties, err = convertProperties(file, raw.Properties, 0); err != nil {
		return nil, err
	}
	if t.Image, err = raw.convertImage(file); err != nil {
		return nil, err
	}
	if t.Image.Name != "" {
		err = t.measureGrid(raw)
	} else if len(raw.Tiles) == 0 && raw.Name == "" {
		err = errors.New("not a Tiled tileset: it has no name, image or tiles")
	}
	if err != nil {
		return nil, err
	}
	for i := range raw.Tiles {
		if err := p.describeTile(file, t, &raw.Tiles[i]); err != nil {
			return nil, fmt.Errorf("tile %d: %w", raw.Tiles[i].ID, err)
		}
	}
	for _, described := range raw.Tiles {
		tile, _ := t.Tile(int(described.ID))
		for _, frame := range tile.Animation {
			if _, ok := t.Tile(frame.ID); !ok || frame.Duration < 0 {
				return nil, fmt.Errorf("tile %d: its animation cannot show tile %d for %v", tile.ID, frame.ID, frame.Duration)
			}
		}
	}
	return t, nil
}

func parseAlignment(name string) (geom.Vec, error) {
	if name == "" || strings.EqualFold(name, "unspecified") {
		name = "bottomleft"
	}
	for i, known := range strings.Fields("topleft top topright left center right bottomleft bottom bottomright") {
		if strings.EqualFold(name, known) {
			return geom.V(float32(i%3)/2, float32(i/3)/2), nil
		}
	}
	return geom.Vec{}, fmt.Errorf("unknown objectalignment %q", name)
}

func (t *Tileset) measureGrid(raw *rawTileset) error {
	if err := checkTileSize(raw.TileWidth, raw.TileHeight); err != nil {
		return err
	}
	if min(t.Spacing, t.Margin) < 0 || max(t.Spacing, t.Margin) > maxTileSize {
		return fmt.Errorf("spacing %d and margin %d must be from 0 to %d", t.Spacing, t.Margin, maxTileSize)
	}
	// Old files give only the image's size.
	fit := func(length whole, tile int) int64 {
		return max(int64(length)-int64(t.Margin)+int64(t.Spacing), 0) / int64(tile+t.Spacing)
	}
	columns := cmp.Or(int64(raw.Columns), fit(raw.ImageWidth, t.TileWidth))
	count := columns * fit(raw.ImageHeight, t.TileHeight)
	// After an image has shrunk, tilecount still includes the tiles that were lost.
	if count == 0 || raw.TileCount > 0 && int64(raw.TileCount) < count {
		count = int64(raw.TileCount)
	}
	if columns < 1 || count < 1 {
		return errors.New("no tiles: it needs columns and tilecount, or the width and height of an image that holds a tile")
	}
	if max(columns, count) > maxTiles || max(columns*int64(t.TileWidth+t.Spacing), count/columns*int64(t.TileHeight+t.Spacing)) > maxCoordinate {
		return fmt.Errorf("%d tiles in %d columns are more than an image can hold", count, columns)
	}
	t.Columns = int(columns)
	t.Count = int(count)
	return nil
}

func (p *parser) describeTile(file string, t *Tileset, raw *rawTile) (err error) {
	id := int(raw.ID)
	if id < 0 || id >= maxTiles {
		return fmt.Errorf("an ID must be from 0 to %d", maxTiles-1)
	}
	tile, inGrid := t.Tile(id)
	if t.Image.Name != "" && !inGrid {
		return nil // Tiled keeps what it knew of tiles that a smaller image has lost.
	}
	if t.Image.Name == "" {
		tile = Tile{Tileset: t, ID: id}
		t.Count = max(t.Count, id+1)
		if tile.Image, err = raw.convertImage(file); err != nil {
			return err
		}
		width, height := cmp.Or(raw.Width, raw.ImageWidth), cmp.Or(raw.Height, raw.ImageHeight)
		if tile.Image.Name == "" || min(raw.X, raw.Y) < 0 || max(raw.X, raw.Y) > maxCoordinate {
			return errors.New("it needs an image, and a place inside that")
		}
		if err := checkTileSize(width, height); err != nil {
			return err
		}
		tile.Region = image.Rect(int(raw.X), int(raw.Y), int(raw.X+width), int(raw.Y+height))
	}
	tile.Class = cmp.Or(raw.Class, raw.Type)
	tile.Animation = nil
	for _, frame := range raw.Animation {
		tile.Animation = append(tile.Animation, Frame{int(frame.TileID), time.Duration(frame.Duration) * time.Millisecond})
	}
	if tile.Properties, err = convertProperties(file, raw.Properties, 0); err != nil {
		return err
	}
	// With a parser of their own, the shapes cannot lead back to a tileset.
	shapes := parser{read: p.read, templates: p.shapeTemplates}
	tile.Shapes, err = shapes.convertObjects(file, raw.ObjectGroup.Objects)
	t.described[id] = &tile
	return err
}
