package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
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
	// fraction of its size. Tiled's default is (0, 1), the bottom left, or (0.5, 1) in an isometric map.
	Anchor geom.Vec
	// FitGrid draws tiles at the size of the map's cells, not their own.
	FitGrid bool
	// KeepAspect fits a tile into a size other than its own without stretching it.
	KeepAspect bool
	// ForObjects says that no cell holds these tiles, so that large ones need not slow down the layers.
	ForObjects bool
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

// Describe adds a tile to a collection, or replaces one of a grid. It is for the reader of a format.
func (t *Tileset) Describe(tile Tile) {
	if t.described == nil {
		t.described = map[int]*Tile{}
	}
	tile.Tileset = t
	t.described[tile.ID] = &tile
	t.Count = max(t.Count, tile.ID+1)
}

// ParseTileset reads a TSX or TSJ file, as [Parse] does a map. Its FirstGID is 1.
func ParseTileset(name string, data []byte, read ReadFunc) (*Tileset, error) {
	return Files{Read: read}.ParseTileset(name, data)
}

// ParseTileset is the function [ParseTileset] with these files.
func (f Files) ParseTileset(name string, data []byte) (*Tileset, error) {
	var raw rawTileset
	if err := decode(name, data, "tileset", &raw); err != nil {
		return nil, err
	}
	t, err := newParser(f).convertTileset(name, &raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.Source = name
	t.FirstGID = 1
	return t, nil
}

// tilesetFile is a tileset as it is written, in the map or in a file of its own.
type tilesetFile struct {
	raw      *rawTileset
	file     string
	external bool
	label    string // what the map calls it
}

// openTileset reads a tileset that file embeds or refers to.
func (p *parser) openTileset(file string, raw *rawTileset) (tilesetFile, error) {
	if raw.Source == "" {
		return tilesetFile{raw: raw, file: file, label: raw.Name}, nil
	}
	t := tilesetFile{raw: &rawTileset{}, file: reference.Resolve(file, raw.Source), external: true, label: raw.Source}
	data, err := p.files.ReadFile(t.file)
	if err == nil {
		err = decode(t.file, data, "tileset", t.raw)
	}
	if err != nil {
		return t, fmt.Errorf("tileset %q: %w", t.label, err)
	}
	return t, nil
}

// addTilesets opens all of a map's tilesets before it measures any, so that their pictures load side by side.
func (p *parser) addTilesets(file string, raw *rawMap) error {
	slices.SortStableFunc(raw.Tilesets, func(a, b rawTileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	var opened []tilesetFile
	var pictures []Image
	for i := range raw.Tilesets {
		t, err := p.openTileset(file, &raw.Tilesets[i])
		if err != nil {
			return err
		}
		opened = append(opened, t)
		pictures = t.appendImages(pictures)
	}
	if p.files.Images != nil {
		p.files.Images.Expect(appendLayerImages(pictures, file, raw.Layers))
	}
	for i, t := range opened {
		if err := p.addTileset(t, int(raw.Tilesets[i].FirstGID)); err != nil {
			return err
		}
	}
	return nil
}

// addTileset adds one after those that the map has.
func (p *parser) addTileset(opened tilesetFile, firstGID int) error {
	t, err := p.convertTileset(opened.file, opened.raw)
	switch {
	case err != nil && opened.external:
		return fmt.Errorf("tileset %q: %s: %w", opened.label, opened.file, err)
	case err != nil:
		return fmt.Errorf("tileset %q: %w", opened.label, err)
	case firstGID < 1 || firstGID > MaxTiles-t.Count:
		return fmt.Errorf("tileset %q: %d tiles from firstgid %d do not fit in the numbers 1 to %d", opened.label, t.Count, firstGID, MaxTiles)
	}
	if opened.external {
		t.Source = opened.file
	}
	t.FirstGID = firstGID
	p.m.Tilesets = append(p.m.Tilesets, t)
	return nil
}

func (p *parser) convertTileset(file string, raw *rawTileset) (t *Tileset, err error) {
	t = &Tileset{
		Name: raw.Name, Class: raw.Class,
		TileWidth: int(raw.TileWidth), TileHeight: int(raw.TileHeight),
		Spacing: int(raw.Spacing), Margin: int(raw.Margin),
		Offset:     vec(raw.TileOffset.X, raw.TileOffset.Y),
		FitGrid:    strings.EqualFold(raw.TileRenderSize, "grid"),
		KeepAspect: strings.EqualFold(raw.FillMode, "preserve-aspect-fit"),
	}
	if t.Anchor, err = parseAlignment(raw.ObjectAlignment, p.m.Grid.Orientation); err != nil {
		return nil, err
	}
	if t.Properties, err = convertProperties(file, raw.Properties, 0); err != nil {
		return nil, err
	}
	if t.Image, err = raw.convertImage(file); err != nil {
		return nil, err
	}
	if t.Image.Name != "" {
		err = t.measureGrid(raw, p.files)
	} else if len(raw.Tiles) == 0 && raw.Name == "" {
		err = errors.New("not a Tiled tileset: it has no name, image or tiles")
	}
	if err != nil {
		return nil, err
	}
	for i := range raw.Tiles {
		if err := p.describeTile(file, t, &raw.Tiles[i], raw.shapeGrid()); err != nil {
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

func parseAlignment(name string, orientation Orientation) (geom.Vec, error) {
	if name == "" || strings.EqualFold(name, "unspecified") {
		name = "bottomleft"
		if orientation == Isometric {
			name = "bottom"
		}
	}
	for i, known := range strings.Fields("topleft top topright left center right bottomleft bottom bottomright") {
		if strings.EqualFold(name, known) {
			return geom.V(float32(i%3)/2, float32(i/3)/2), nil
		}
	}
	return geom.Vec{}, fmt.Errorf("unknown objectalignment %q", name)
}

// shapeGrid returns the grid on which Tiled's collision editor shows the tiles.
func (raw *rawTileset) shapeGrid() Grid {
	if !strings.EqualFold(raw.Grid.Orientation, "isometric") || min(raw.Grid.Width, raw.Grid.Height) < 1 {
		return Grid{}
	}
	return Grid{Orientation: Isometric, Width: int(raw.Grid.Width), Height: int(raw.Grid.Height)}
}

// measureGrid counts the tiles that fit in the picture as it is now, as Tiled does.
func (t *Tileset) measureGrid(raw *rawTileset, files Files) error {
	if err := checkTileSize(raw.TileWidth, raw.TileHeight); err != nil {
		return err
	}
	if min(t.Spacing, t.Margin) < 0 || max(t.Spacing, t.Margin) > MaxTileSize {
		return fmt.Errorf("spacing %d and margin %d must be from 0 to %d", t.Spacing, t.Margin, MaxTileSize)
	}
	size, err := files.Measure(t.Image, image.Pt(int(raw.ImageWidth), int(raw.ImageHeight)))
	if err != nil {
		return err
	}
	fit := func(length, tile int) int64 {
		return max(int64(length)-int64(t.Margin)+int64(t.Spacing), 0) / int64(tile+t.Spacing)
	}
	columns := fit(size.X, t.TileWidth)
	count := columns * fit(size.Y, t.TileHeight)
	if files.Images == nil && count == 0 {
		columns, count = int64(raw.Columns), int64(raw.TileCount)
	}
	if columns < 1 || count < 1 {
		return fmt.Errorf("no tile of %dx%d pixels fits in %s, which is %dx%d", t.TileWidth, t.TileHeight, t.Image.Name, size.X, size.Y)
	}
	if max(columns, count) > MaxTiles || max(columns*int64(t.TileWidth+t.Spacing), count/columns*int64(t.TileHeight+t.Spacing)) > maxCoordinate {
		return fmt.Errorf("%d tiles in %d columns are more than an image can hold", count, columns)
	}
	t.Columns = int(columns)
	t.Count = int(count)
	return nil
}

func (p *parser) describeTile(file string, t *Tileset, raw *rawTile, shapeGrid Grid) (err error) {
	id := int(raw.ID)
	if id < 0 || id >= MaxTiles {
		return fmt.Errorf("an ID must be from 0 to %d", MaxTiles-1)
	}
	tile, inGrid := t.Tile(id)
	if t.Image.Name != "" && !inGrid {
		return nil // Tiled keeps what it knew of tiles that a smaller image has lost.
	}
	if t.Image.Name == "" {
		tile = Tile{ID: id}
		if tile.Image, err = raw.convertImage(file); err != nil {
			return err
		}
		if tile.Image.Name == "" || min(raw.X, raw.Y) < 0 || max(raw.X, raw.Y) > maxCoordinate {
			return errors.New("it needs an image, and a place inside that")
		}
		size, err := p.files.Measure(tile.Image, image.Pt(int(raw.ImageWidth), int(raw.ImageHeight)))
		if err != nil {
			return err
		}
		width, height := cmp.Or(raw.Width, whole(size.X)), cmp.Or(raw.Height, whole(size.Y))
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
	shapes := parser{files: p.files, templates: p.shapeTemplates}
	tile.Shapes, err = shapes.convertObjects(file, raw.ObjectGroup.Objects)
	if shapeGrid.Orientation == Isometric {
		// The editor's one cell lies at the bottom left of the tile.
		projectIsometric(tile.Shapes, shapeGrid, geom.V(float32(shapeGrid.Width)/2, float32(tile.Region.Dy()-shapeGrid.Height)))
	}
	t.Describe(tile)
	return err
}
