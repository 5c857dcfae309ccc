package nav

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

// terrainSource is what a grid that follows terrain reads its cells from.
type terrainSource struct {
	terrain *tilemap.Terrain
	watcher *tilemap.Watcher
	// tileCosts has the cost of each tile that is not solid, by its number.
	tileCosts []Cost
	err       error
}

// ForTerrain returns a grid that is blocked wherever terrain has a solid tile or object, and that follows
// it through changed cells, rollbacks, loads and changes of level. Elsewhere a cell is plain ground, unless
// its topmost tile in the terrain has a property "cost" from 1 to 255, or a property "walkable" that is false.
func ForTerrain(terrain *tilemap.Terrain) *Grid {
	return &Grid{source: &terrainSource{terrain: terrain, watcher: terrain.Watch()}}
}

// Err returns what is wrong with the terrain that the grid follows, or nil. A map that is
// too large has no paths, and a cost that is out of range counts as the nearest that is not.
func (g *Grid) Err() error {
	if g.source == nil {
		return nil
	}
	g.refresh()
	return g.source.err
}

// refresh reads the cells that have changed, if the grid follows terrain.
func (g *Grid) refresh() {
	s := g.source
	if s == nil {
		return
	}
	changed, all := s.watcher.Changes()
	cells := s.terrain.Cells()
	g.Origin = cells.Origin
	if all {
		g.reread(cells)
	}
	for _, cell := range changed {
		if cell.In(g.bounds) {
			g.set(g.fromCell(cell), s.costOf(cells, cell))
		}
	}
}

func (g *Grid) reread(cells *tilemap.Cells) {
	s := g.source
	costErr := s.readTiles(cells)
	sizeErr := g.reset(cells.Grid, cells.Bounds, func(cell image.Point) Cost { return s.costOf(cells, cell) })
	s.err = cmp.Or(sizeErr, costErr)
}

func (s *terrainSource) readTiles(cells *tilemap.Cells) (err error) {
	s.tileCosts = nil
	if cells.Map == nil {
		return nil
	}
	s.tileCosts = make([]Cost, cells.Map.GIDs())
	for i := range s.tileCosts {
		s.tileCosts[i] = Plain
	}
	for gid, tile := range cells.Map.Tiles() {
		written := tile.Properties.Float("cost", 1)
		cost := Plain
		if written > 1 {
			cost = Cost(geom.Floor(min(written, math.MaxUint8) + 0.5))
		}
		if float32(cost) != written && err == nil {
			err = fmt.Errorf(`tile %d of the map has a "cost" of %v, which paths take as %d; give it a whole number from 1 to 255`, gid, written, cost)
		}
		if !tile.Properties.Bool("walkable", true) {
			cost = Blocked
		}
		s.tileCosts[gid] = cost
	}
	return err
}

func (s *terrainSource) costOf(cells *tilemap.Cells, cell image.Point) Cost {
	if cells.Blocked(cell.X, cell.Y) {
		return Blocked
	}
	if number := cells.At(cell.X, cell.Y).Number(); number < len(s.tileCosts) {
		return s.tileCosts[number]
	}
	return Plain
}
