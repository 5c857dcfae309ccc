package ldtk

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strconv"

	"github.com/sortie/sortie/assets/internal/reference"
	"github.com/sortie/sortie/assets/tiled"
)

// tileNumbers gives a number to everything in a project that is drawn or can be in a cell.
type tileNumbers struct {
	all     []*tiled.Tileset
	next    int                      // the first number that is free
	values  map[int32]*tiled.Tileset // by the UID of an IntGrid layer
	atlases map[int32]*atlas         // by UID; nil for one that has no picture
	// pieces are the parts of pictures that are no whole tile of a grid. They are numbered last.
	pieces   *tiled.Tileset
	pieceIDs map[piece]int
}

// atlas is a tileset of LDtk.
type atlas struct {
	*tiled.Tileset
	size image.Point // of its picture
}

type piece struct {
	picture tiled.Image
	region  image.Rectangle
}

// numberTiles makes the tilesets. IntGrid values come first, so that a larger picture does not renumber them.
func (p *parser) numberTiles(layers []rawLayerDefinition, tilesets []rawTileset) error {
	p.tiles = tileNumbers{
		next: 1, values: map[int32]*tiled.Tileset{}, atlases: map[int32]*atlas{},
		pieces: &tiled.Tileset{Name: "pieces", ForObjects: true}, pieceIDs: map[piece]int{},
	}
	for i := range layers {
		if err := p.tiles.addValues(&layers[i]); err != nil {
			return fmt.Errorf("layer %q: %w", layers[i].Identifier, err)
		}
	}
	used := p.usedTilesets(tilesets)
	if p.files.Images != nil {
		p.files.Images.Expect(p.pictures(used))
	}
	for _, raw := range used {
		if err := p.addAtlas(raw); err != nil {
			return fmt.Errorf("tileset %q: %w", raw.Identifier, err)
		}
	}
	p.tiles.pieces.FirstGID = p.tiles.next
	return nil
}

// usedTilesets leaves out those that only give the editor its icons, whose pictures a game may not ship.
func (p *parser) usedTilesets(tilesets []rawTileset) (used []*rawTileset) {
	inLayers := map[int32]bool{}
	for _, l := range p.levels {
		for _, layer := range l.LayerInstances {
			if layer.TilesetUID != nil {
				inLayers[*layer.TilesetUID] = true
			}
		}
	}
	for i := range tilesets {
		if inLayers[tilesets[i].UID] {
			used = append(used, &tilesets[i])
		}
	}
	return used
}

func (p *parser) pictures(tilesets []*rawTileset) (all []tiled.Image) {
	for _, raw := range tilesets {
		if raw.RelPath != "" {
			all = append(all, p.picture(raw.RelPath))
		}
	}
	for _, l := range p.levels {
		if l.BgRelPath != "" {
			all = append(all, p.picture(l.BgRelPath))
		}
	}
	return all
}

func (p *parser) picture(relative string) tiled.Image {
	return tiled.Image{Name: reference.Resolve(p.file, relative)}
}

func (n *tileNumbers) add(set *tiled.Tileset) error {
	if set.Count > tiled.MaxTiles-n.next {
		return fmt.Errorf("its %d tiles take the project past the limit of %d", set.Count, tiled.MaxTiles)
	}
	set.FirstGID = n.next
	n.next += set.Count
	n.all = append(n.all, set)
	return nil
}

// addValues makes a tile of one colour for each value of an IntGrid.
func (n *tileNumbers) addValues(layer *rawLayerDefinition) error {
	set := &tiled.Tileset{Name: layer.Identifier, FitGrid: true}
	n.values[layer.UID] = set
	for _, v := range layer.IntGridValues {
		plain, err := parseColor(v.Color)
		if err != nil {
			return fmt.Errorf("value %d: %w", v.Value, err)
		}
		if v.Value < 1 || v.Value >= tiled.MaxTiles {
			return fmt.Errorf("the value %d is not from 1 to %d", v.Value, tiled.MaxTiles-1)
		}
		set.Describe(tiled.Tile{ID: int(v.Value), Class: v.Identifier, Image: tiled.Image{Plain: plain}, Region: image.Rect(0, 0, 1, 1)})
	}
	if set.Count == 0 {
		return nil
	}
	return n.add(set)
}

func (p *parser) addAtlas(raw *rawTileset) error {
	if raw.RelPath == "" {
		p.tiles.atlases[raw.UID] = nil
		p.warnings = append(p.warnings, fmt.Errorf("tileset %q has no picture file, so its tiles are not drawn", raw.Identifier))
		return nil
	}
	if raw.TileGridSize < 1 || min(raw.Spacing, raw.Padding) < 0 || max(raw.TileGridSize, raw.Spacing, raw.Padding) > tiled.MaxTileSize {
		return fmt.Errorf("the grid size %d, spacing %d or padding %d is too small, or beyond %d", raw.TileGridSize, raw.Spacing, raw.Padding, tiled.MaxTileSize)
	}
	picture := p.picture(raw.RelPath)
	size, err := p.files.Measure(picture, rawPoint{raw.PxWid, raw.PxHei}.point())
	if err != nil {
		return err
	}
	if !inRange(size) {
		return fmt.Errorf("its picture cannot be %dx%d", size.X, size.Y)
	}
	side, spacing, margin := int(raw.TileGridSize), int(raw.Spacing), int(raw.Padding)
	fit := func(length int) int { return max(length-margin+spacing, 0) / (side + spacing) }
	a := &atlas{size: size, Tileset: &tiled.Tileset{
		Name: raw.Identifier, Image: picture, TileWidth: side, TileHeight: side, Spacing: spacing, Margin: margin,
		Columns: fit(size.X), Count: int(min(int64(fit(size.X))*int64(fit(size.Y)), tiled.MaxTiles)),
	}}
	p.tiles.atlases[raw.UID] = a
	a.describeTiles(raw)
	return p.tiles.add(a.Tileset)
}

// describeTiles gives a tile its first tag as its class, each tag as a property that is true, and its custom text as "data".
func (a *atlas) describeTiles(raw *rawTileset) {
	describe := func(id int32, class, name string, value tiled.Property) {
		// LDtk counts a column that the picture's edge cuts short.
		column, row := int(id%max(raw.Columns, 1)), int(id/max(raw.Columns, 1))
		tile, ok := a.Tile(row*a.Columns + column)
		if !ok || column >= a.Columns {
			return
		}
		if tile.Properties == nil {
			tile.Properties = tiled.Properties{}
		}
		tile.Class = cmp.Or(tile.Class, class)
		tile.Properties[name] = value
		a.Describe(tile)
	}
	for _, tag := range raw.EnumTags {
		for _, id := range tag.TileIDs {
			describe(id, tag.EnumValueID, tag.EnumValueID, tiled.Property{Type: "bool", Text: "true"})
		}
	}
	for _, custom := range raw.CustomData {
		describe(custom.TileID, "", "data", tiled.Property{Type: "string", Text: custom.Data})
	}
}

// tileAt returns the number and size of the tile whose top left corner is at a pixel of an atlas.
func (n *tileNumbers) tileAt(a *atlas, corner image.Point) (tiled.GID, image.Point, error) {
	if !corner.In(image.Rectangle{Max: a.size}) {
		return 0, image.Point{}, fmt.Errorf("a tile comes from %v, outside %s, which is %dx%d", corner, a.Image.Name, a.size.X, a.size.Y)
	}
	cell := corner.Sub(image.Pt(a.Margin, a.Margin)).Div(a.TileWidth + a.Spacing)
	if tile, ok := a.Tile(cell.Y*a.Columns + cell.X); ok && tile.Region.Min == corner {
		return tiled.GID(a.FirstGID + tile.ID), tile.Region.Size(), nil
	}
	region := image.Rect(0, 0, a.TileWidth, a.TileHeight).Add(corner).Intersect(image.Rectangle{Max: a.size})
	return n.pieceOf(a.Image, region), region.Size(), nil
}

// pieceOf returns the number of any part of a picture.
func (n *tileNumbers) pieceOf(picture tiled.Image, region image.Rectangle) tiled.GID {
	id, known := n.pieceIDs[piece{picture, region}]
	if !known {
		id = n.pieces.Count
		n.pieceIDs[piece{picture, region}] = id
		n.pieces.Describe(tiled.Tile{ID: id, Image: picture, Region: region})
	}
	return tiled.GID(n.pieces.FirstGID + id)
}

// finish returns the tilesets, once every level has been read.
func (n *tileNumbers) finish() ([]*tiled.Tileset, error) {
	if n.pieces.Count == 0 {
		return n.all, nil
	}
	err := n.add(n.pieces)
	return n.all, err
}

// parseColor reads #RRGGBB. An empty text is transparent.
func parseColor(text string) (color.NRGBA, error) {
	if text == "" {
		return color.NRGBA{}, nil
	}
	rgb, err := strconv.ParseUint(text[1:], 16, 24)
	if err != nil || len(text) != len("#RRGGBB") || text[0] != '#' {
		return color.NRGBA{}, fmt.Errorf("want a colour as #RRGGBB, not %q", text)
	}
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}, nil
}
