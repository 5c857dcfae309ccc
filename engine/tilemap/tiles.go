package tilemap

import (
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// tileTable says how to draw each tile of a map.
type tileTable struct {
	tiles    []tile // by number
	animated []animation
	elapsed  time.Duration // that the animations were last set for
	grid     tiled.Grid
	cell     geom.Vec // the size of the box around a cell
	// reach is the area that any tile can cover, from the top left of its cell.
	reach geom.Rect
}

type tile struct {
	shown         runtime.SpriteID // the sprite now, or 0 if there is no such tile
	center, scale geom.Vec         // of that sprite, from the top left of a cell
	size          geom.Vec         // of that sprite
	box           geom.Vec         // the size that the tile is drawn at in a cell
	set           *tiled.Tileset
}

type animation struct {
	tile   int
	cycle  time.Duration
	frames []frame
}

type frame struct {
	sprite   runtime.SpriteID
	size     geom.Vec
	duration time.Duration
}

func sizeOf(t tiled.Tile) geom.Vec { return geom.FromPoint(t.Region.Size()) }

func newTileTable(m *assets.TileMap, grid tiled.Grid) tileTable {
	table := tileTable{tiles: make([]tile, m.GIDs()), elapsed: -1, grid: grid, cell: grid.Size()}
	table.reach.Max = table.cell
	for g, source := range m.Tiles() {
		t := &table.tiles[g]
		t.set = source.Tileset
		t.box = sizeOf(source)
		if t.set.FitGrid {
			t.box = table.cell
		}
		a := animation{tile: int(g)}
		for _, step := range source.Animation {
			other, _ := t.set.Tile(step.ID)
			f := frame{m.Sprite(tiled.GID(t.set.FirstGID + step.ID)), sizeOf(other), step.Duration}
			a.frames = append(a.frames, f)
			a.cycle += f.duration
			table.extendReach(t, f)
		}
		if len(a.frames) > 0 {
			table.animated = append(table.animated, a)
		}
		table.extendReach(t, frame{sprite: m.Sprite(g), size: sizeOf(source)})
	}
	return table
}

// extendReach shows f in t, and makes room for it however it is turned.
func (table *tileTable) extendReach(t *tile, f frame) {
	table.show(t, f)
	if t.set.ForObjects {
		return
	}
	if table.grid.Orientation == tiled.Hexagonal {
		table.reach = table.reach.Union(geom.Around(t.center, geom.V(1, 1).Scale(t.box.Len())))
		return
	}
	turned := geom.Transform{Position: t.center}
	flip(&turned, tiled.FlipDiagonal, t.box)
	table.reach = table.reach.Union(geom.Around(t.center, t.box)).Union(geom.Around(turned.Position, geom.V(t.box.Y, t.box.X)))
}

// boxesReaching returns an area that a cell's box overlaps if something that covers reach, from the box's top left, overlaps area.
func (table *tileTable) boxesReaching(area, reach geom.Rect) geom.Rect {
	return geom.Rect{Min: area.Min.Sub(reach.Max).Add(table.cell), Max: area.Max.Sub(reach.Min)}
}

func (table *tileTable) show(t *tile, f frame) {
	t.shown, t.size = f.sprite, f.size
	t.center, t.scale = t.fit(t.box)
	t.center.Y += table.cell.Y - t.box.Y // Tiles stand on the bottom left of their cell.
}

// fit returns the centre and scale of the tile's sprite in a box.
func (t *tile) fit(box geom.Vec) (center, scale geom.Vec) {
	scale = geom.V(box.X/t.size.X, box.Y/t.size.Y)
	if t.set.KeepAspect {
		scale = geom.V(1, 1).Scale(min(scale.X, scale.Y))
	}
	return box.Scale(0.5).Add(t.set.Offset.Mul(scale)), scale
}

// asObject returns the place of the middle of the tile's sprite in a tile object, on a layer that is at origin.
func (t *tile) asObject(o *tiled.Object, origin geom.Vec) (at geom.Transform) {
	at.Position, at.Scale = t.fit(o.Size)
	flip(&at, o.Tile, o.Size)
	at.Position = at.Position.Sub(o.Size.Mul(o.Anchor)).Rotate(o.Rotation).Add(o.Position).Add(origin)
	at.Rotation += o.Rotation
	return at
}

func (table *tileTable) animate(elapsed time.Duration) {
	elapsed = max(elapsed, 0)
	if elapsed == table.elapsed {
		return
	}
	table.elapsed = elapsed
	for _, a := range table.animated {
		i := 0
		for left := elapsed % max(a.cycle, 1); a.cycle > 0 && left >= a.frames[i].duration; i++ {
			left -= a.frames[i].duration
		}
		table.show(&table.tiles[a.tile], a.frames[i])
	}
}

// orient applies the flips and turns of g to the place of a tile that is in a cell and fills box.
func (table *tileTable) orient(at *geom.Transform, g tiled.GID, box geom.Vec) {
	if table.grid.Orientation != tiled.Hexagonal {
		flip(at, g, box)
		return
	}
	flip(at, g&^tiled.Turn60, box)
	if g&tiled.Turn60 != 0 {
		at.Rotation += geom.Turn / 6
	}
	if g&tiled.Turn120 != 0 {
		at.Rotation += geom.Turn / 3
	}
}

// flip applies the flips of g to the place of a tile that fills box. A diagonal
// flip swaps the box's sides, and keeps its bottom left corner.
func flip(at *geom.Transform, g tiled.GID, box geom.Vec) {
	x, y := g&tiled.FlipX != 0, g&tiled.FlipY != 0
	if g&tiled.FlipDiagonal != 0 {
		x, y = y, !x
		at.Rotation = geom.Turn / 4
		shift := geom.Mul(box.Y-box.X, 0.5)
		at.Position = at.Position.Add(geom.V(shift, shift))
	}
	if x {
		at.Scale.X = -at.Scale.X
	}
	if y {
		at.Scale.Y = -at.Scale.Y
	}
}
