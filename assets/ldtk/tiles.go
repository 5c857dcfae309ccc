package ldtk

import (
	"errors"
	"fmt"
	"image"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// pile sorts the tiles of one level's layer into slots, so that each is drawn over
// the earlier ones that it overlaps, and as many as possible are in cells.
type pile struct {
	*placedLayer
	// heights has, for each cell, one more than the highest slot that covers it.
	heights []uint8
	sheets  [lastSlot + 1]*sheet
}

// addTiles adds tiles in drawing order. One of another size than a cell shares the pivot point with its cell.
func (b *builder) addTiles(l *placedLayer, tiles []rawTile, pivot geom.Vec) error {
	if len(tiles) == 0 {
		return nil
	}
	if l.TilesetUID == nil || l.cells.Empty() {
		return errors.New("it has tiles, but no tileset or no cells")
	}
	atlas, defined := b.tiles.atlases[*l.TilesetUID]
	if !defined {
		return fmt.Errorf("the project defines no tileset %d", *l.TilesetUID)
	}
	if atlas == nil {
		return nil
	}
	shift := squareGrid(1).CellAt(pivot.Scale(float32(l.side - atlas.TileWidth)))
	p := pile{placedLayer: l, heights: make([]uint8, l.cells.Dx()*l.cells.Dy())}
	for _, raw := range tiles {
		tile, size, err := b.tiles.tileAt(atlas, raw.Src.point())
		if err != nil {
			return err
		}
		if !inRange(raw.Px.point()) {
			return fmt.Errorf("a tile is at %v, beyond %d", raw.Px.point(), maxCoordinate)
		}
		if raw.Flips&1 != 0 {
			tile |= tiled.FlipX
		}
		if raw.Flips&2 != 0 {
			tile |= tiled.FlipY
		}
		opacity := float32(1)
		if raw.Alpha != nil {
			opacity = geom.Clamp(*raw.Alpha, 0, 1)
		}
		p.add(tile, image.Rectangle{Max: size}.Add(raw.Px.point().Add(shift)), opacity)
	}
	return nil
}

// add places a tile that covers an area of the layer's pixels.
func (p *pile) add(tile tiled.GID, area image.Rectangle, opacity float32) {
	// Rules may put tiles outside the level, where they would cover its neighbours.
	if !area.Add(p.origin).Overlaps(p.level) {
		return
	}
	covered := p.cellsUnder(area)
	height := 0
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		for _, h := range p.row(y, covered) {
			height = max(height, int(h))
		}
	}
	// A cell holds one tile, so it needs an even slot above the last. Loose tiles keep their order within an odd one.
	slot := (height + 1) &^ 1
	fillsCell := covered.Size() == image.Pt(1, 1) && area == image.Rectangle{Min: covered.Min.Mul(p.side), Max: covered.Max.Mul(p.side)}
	if fillsCell && opacity == 1 && slot < lastSlot {
		s := p.sheet(slot)
		s.cells = append(s.cells, p.filled(covered.Min, tile))
	} else {
		slot = max(height-1, 0) | 1
		s := p.sheet(slot)
		s.objects = append(s.objects, tiled.Object{
			Shape: tiled.TileShape, Tile: tile, Visible: true, Opacity: opacity, Position: geom.FromPoint(area.Min.Add(p.origin)), Size: geom.FromPoint(area.Size()),
		})
	}
	for y := covered.Min.Y; y < covered.Max.Y; y++ {
		row := p.row(y, covered)
		for x := range row {
			row[x] = uint8(slot + 1)
		}
	}
}

// cellsUnder returns the level's cells that an area reaches into.
func (p *pile) cellsUnder(area image.Rectangle) image.Rectangle {
	return squareGrid(p.side).CellsIn(geom.FromRectangle(area)).Intersect(image.Rectangle{Max: p.cells.Size()})
}

func (p *pile) row(y int, cells image.Rectangle) []uint8 {
	return p.heights[y*p.cells.Dx():][cells.Min.X:cells.Max.X]
}

func (p *pile) sheet(slot int) *sheet {
	if p.sheets[slot] == nil {
		p.sheets[slot] = p.stack.sheet(slot, p.alignment)
	}
	return p.sheets[slot]
}
