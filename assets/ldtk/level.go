package ldtk

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

const intGridType = "intgrid"

// placedLayer is one level's part of a stack.
type placedLayer struct {
	*rawLayer
	definition *rawLayerDefinition
	stack      *stack
	alignment
	origin image.Point     // in the map's pixels
	cells  image.Rectangle // in the map's cells
	level  image.Rectangle // in the map's pixels
}

// addLevel adds a level with its top left corner at a pixel of the map.
func (b *builder) addLevel(l *level, at image.Point) error {
	area := image.Rectangle{Max: l.area.Size()}.Add(at)
	b.area = b.area.Union(area)
	if err := b.addBackground(l, area); err != nil {
		return fmt.Errorf("its background picture: %w", err)
	}
	for i := range slices.Backward(l.LayerInstances) {
		if err := b.addLayer(&l.LayerInstances[i], area); err != nil {
			return fmt.Errorf("layer %q: %w", l.LayerInstances[i].Identifier, err)
		}
	}
	return nil
}

func (b *builder) addLayer(raw *rawLayer, level image.Rectangle) error {
	l, err := b.place(raw, level)
	if err != nil {
		return err
	}
	switch strings.ToLower(raw.Type) {
	case "entities":
		return b.addEntities(l)
	case intGridType:
		l.stack.decorated = l.stack.decorated || raw.TilesetUID != nil
		if err := b.addValues(l); err != nil {
			return err
		}
		return b.addTiles(l, raw.AutoLayerTiles, geom.Vec{})
	case "autolayer":
		l.stack.sheet(0, l.alignment)
		return b.addTiles(l, raw.AutoLayerTiles, geom.Vec{})
	case "tiles":
		l.stack.sheet(0, l.alignment)
		return b.addTiles(l, raw.GridTiles, geom.V(l.definition.TilePivotX, l.definition.TilePivotY))
	}
	return fmt.Errorf("the type %q is not IntGrid, Entities, Tiles or AutoLayer", raw.Type)
}

// place checks a layer's size, and finds its cells in the map.
func (b *builder) place(raw *rawLayer, level image.Rectangle) (*placedLayer, error) {
	offset, size := rawPoint{raw.OffsetX, raw.OffsetY}.point(), rawPoint{raw.Columns, raw.Rows}.point()
	definition := b.layers[raw.LayerDefUID]
	switch {
	case definition == nil:
		return nil, fmt.Errorf("the project defines no layer %d", raw.LayerDefUID)
	case raw.GridSize < 1 || raw.GridSize > tiled.MaxTileSize:
		return nil, fmt.Errorf("cells are %d pixels, but must be from 1 to %d", raw.GridSize, tiled.MaxTileSize)
	case min(size.X, size.Y) < 0 || !inRange(offset, size):
		return nil, fmt.Errorf("%dx%d cells at %v: a size is negative, or a number is beyond %d", size.X, size.Y, offset, maxCoordinate)
	}
	b.cells += int64(max(size.X, tiled.ChunkSize)) * int64(max(size.Y, tiled.ChunkSize))
	if b.cells > tiled.MaxCells {
		return nil, fmt.Errorf("at %dx%d cells, it takes the project past the limit of %d in all layers", size.X, size.Y, tiled.MaxCells)
	}
	side, origin := int(raw.GridSize), level.Min.Add(offset)
	phase := origin.Mod(image.Rect(0, 0, side, side))
	l := &placedLayer{
		rawLayer: raw, definition: definition, stack: b.stackFor(raw, definition), alignment: alignment{side, phase},
		origin: origin, cells: image.Rectangle{Max: size}.Add(origin.Sub(phase).Div(side)), level: level,
	}
	l.stack.bounds[l.alignment] = l.stack.bounds[l.alignment].Union(l.cells)
	return l, nil
}

// filled returns a cell of the level, in the map's coordinates.
func (l *placedLayer) filled(cell image.Point, tile tiled.GID) filledCell {
	cell = cell.Add(l.cells.Min)
	return filledCell{int32(cell.X), int32(cell.Y), tile}
}

func (b *builder) addValues(l *placedLayer) error {
	width, height := l.cells.Dx(), l.cells.Dy()
	if len(l.IntGridCsv) != width*height {
		return fmt.Errorf("intGridCsv has %d values, but %dx%d needs %d", len(l.IntGridCsv), width, height, width*height)
	}
	set, values := b.tiles.values[l.LayerDefUID], l.stack.sheet(valueSlot, l.alignment)
	var known int32
	for i, value := range l.IntGridCsv {
		if value == 0 {
			continue
		}
		cell := image.Pt(i%width, i/width)
		if value != known {
			if _, ok := set.Tile(int(value)); !ok {
				return fmt.Errorf("cell %v: the layer defines no value %d", cell, value)
			}
			known = value
		}
		values.cells = append(values.cells, l.filled(cell, tiled.GID(set.FirstGID+int(value))))
	}
	return nil
}

func (b *builder) addEntities(l *placedLayer) error {
	entities, origin := l.stack.sheet(entitySlot, alignment{}), geom.FromPoint(l.origin)
	for _, raw := range l.EntityInstances {
		properties, err := b.convertFields(raw.FieldInstances, squareGrid(l.side), origin)
		if err != nil {
			return fmt.Errorf("%s at (%v, %v): %w", raw.Identifier, raw.Px[0], raw.Px[1], err)
		}
		entities.objects = append(entities.objects, tiled.Object{
			ID: b.entities[raw.IID], Name: raw.IID, Class: raw.Identifier, Visible: true, Opacity: 1, Properties: properties,
			Position: origin.Add(geom.V(raw.Px[0], raw.Px[1])), Size: geom.V(raw.Width, raw.Height), Anchor: geom.V(raw.Pivot[0], raw.Pivot[1]),
		})
	}
	return nil
}

// addBackground adds the part of a level's picture that the editor shows, to the nearest pixel of the picture.
func (b *builder) addBackground(l *level, area image.Rectangle) error {
	place := l.BgPlace
	if l.BgRelPath == "" || place == nil {
		return nil
	}
	crop := geom.R(place.CropRect[0], place.CropRect[1], place.CropRect[2], place.CropRect[3])
	round := func(v geom.Vec) image.Point { return squareGrid(1).CellAt(v.Round()) }
	picture := b.picture(l.BgRelPath)
	size, err := b.files.Measure(picture, round(crop.Max))
	if err != nil {
		return err
	}
	region := image.Rectangle{Min: round(crop.Min), Max: round(crop.Max)}.Intersect(image.Rectangle{Max: size})
	if region.Empty() {
		return fmt.Errorf("cropRect %v leaves nothing of %s, which is %dx%d", place.CropRect, picture.Name, size.X, size.Y)
	}
	b.background = append(b.background, tiled.Object{
		Shape: tiled.TileShape, Tile: b.tiles.pieceOf(picture, region), Visible: true, Opacity: 1,
		Position: geom.FromPoint(area.Min).Add(geom.V(place.TopLeftPx[0], place.TopLeftPx[1])), Size: crop.Size().Mul(geom.V(place.Scale[0], place.Scale[1])),
	})
	return nil
}
