package maps

import (
	"image"
	"maps"
	"slices"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/art"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	px "github.com/sortie/sortie/internal/media/pixel"
)

// roomTiles is the tilesets of the crypt.
type roomTiles struct{ crypt, furniture *tileset }

// furnitureLeft is how far a piece of furniture's picture reaches to the left of its cell.
const furnitureLeft = (art.FurnitureWidth - art.Cell) / 2

func newRoomTiles() roomTiles {
	return roomTiles{
		crypt:     newTileset("crypt", art.Cell, art.Cell, tileOffset{}),
		furniture: newTileset("furniture", art.FurnitureWidth, art.FurnitureHeight, tileOffset{X: -furnitureLeft}),
	}
}

func (r roomTiles) draft(p *plan.Plan) (*draft, error) {
	room, err := art.PaintRoom(p)
	if err != nil {
		return nil, err
	}
	furniture := room.Furniture()
	if err := checkTerrain(p, append(slices.Collect(maps.Keys(furniture)), art.Wall, art.Cracked, art.Carpet, art.Webbed, art.Flooded, art.Mosaic)...); err != nil {
		return nil, err
	}
	cut := func(layer *px.Canvas, cell image.Point) *px.Canvas {
		return layer.Crop(cell.X*art.Cell, cell.Y*art.Cell, art.Cell, art.Cell)
	}
	flat := func(layer *px.Canvas) func(image.Point, byte) tile {
		return func(cell image.Point, _ byte) tile { return r.crypt.addVisible(cut(layer, cell)) }
	}
	// Only the cell under a piece of furniture is solid, not all of its tall picture.
	footprint := &layer{Type: "objectgroup", Opacity: 1, Visible: true, Objects: []object{
		{ID: 1, Visible: true, X: furnitureLeft, Y: art.FurnitureHeight - art.Cell, Width: art.Cell, Height: art.Cell},
	}}
	d := newDraft(p, "orthogonal", image.Pt(art.Cell, art.Cell), art.Darkness)
	d.addLayer("Floor", flat(room.Floor))
	d.addLayer("Decor", flat(room.Decor))
	d.addLayer("Shade", flat(room.Shade))
	d.addLayer("Walls", func(cell image.Point, terrain byte) tile {
		switch {
		case terrain == art.Cracked:
			return r.crypt.add(tileData{Class: "cracked"}, cut(room.Walls, cell))
		case furniture[terrain] != nil:
			return r.furniture.add(tileData{Shapes: footprint}, furniture[terrain])
		}
		return r.crypt.addVisible(cut(room.Walls, cell))
	})
	d.objects = objectLayer(p, func(o plan.Object) (x, y float64) {
		return middle(o.Cell.X) + float64(o.Offset.X), middle(o.Cell.Y) + float64(o.Offset.Y)
	})
	return d, nil
}
