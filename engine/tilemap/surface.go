package tilemap

import (
	"image"
	"slices"
	"sync"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
)

// maxPatches is how many patches are kept. Past that they are all dropped, and traced again as they are needed.
const maxPatches = 1 << 16

// surface finds the shapes of a terrain's layers, in the map's pixels. It traces
// a patch when that is first asked for, and again if one of its cells has changed.
// What it keeps only saves time.
type surface struct {
	m          *assets.TileMap
	tiles      tileTable
	solid      []bool // by tile number
	tileLayers []*tiled.Layer
	oneWay     []bool // for each of tileLayers
	objects    []solid
	nearObject collide.Index
	bounds     geom.Rect
	// reach is the area that any tile's shapes can cover, from the top left of its cell.
	reach geom.Rect
	// wholeCells means that there is one tile layer, with no offset, and that each solid tile exactly fills its cell.
	wholeCells bool

	// mutex guards the rest, which is worked out when it is first asked for.
	mutex   sync.Mutex
	kinds   map[tiled.GID]tileKind
	patches map[image.Point]*patch
	tracer  tracer
	ids     []int32
	cells   []tiled.GID
}

// tileKind is the solids of a tile with some flips, from the top left of its cell.
type tileKind struct {
	solids    []solid
	fillsCell bool
}

type patch struct {
	edges []collide.Edge
	// cells is what the patch was traced from, and checked is the layers' changes when that was last found to be so.
	cells   []tiled.GID
	checked uint64
}

func newSurface(m *assets.TileMap, grid tiled.Grid, named *tiled.Layer, isSolid []bool) *surface {
	s := &surface{m: m, tiles: newTileTable(m, grid), solid: isSolid, kinds: map[tiled.GID]tileKind{}, patches: map[image.Point]*patch{}}
	s.wholeCells = grid.Orientation == tiled.Orthogonal
	s.reach.Max = grid.Size()
	for g, source := range m.Tiles() {
		t := &s.tiles.tiles[g]
		ordinary := len(source.Shapes) == 0 && t.size == grid.Size() && t.set.Offset == geom.Vec{}
		if isSolid[g] && !t.set.ForObjects && (!ordinary || isOneWay(source.Properties, source.Class, false)) {
			s.measure(g)
		}
	}
	var areas []geom.Rect
	for _, l := range m.Layers {
		oneWay := layerIsOneWay(l)
		switch {
		case !isSolidLayer(l, named):
		case l.Kind == tiled.TileLayer:
			s.tileLayers = append(s.tileLayers, l)
			s.oneWay = append(s.oneWay, oneWay)
			s.wholeCells = s.wholeCells && !oneWay && l.Offset == geom.Vec{}
			areas = append(areas, s.areaOf(l))
		case l.Kind == tiled.ObjectLayer:
			s.addObjects(l, oneWay)
		}
	}
	for i := range s.objects {
		s.nearObject.Set(int32(i), s.objects[i].bounds, 1, 0)
		areas = append(areas, s.objects[i].bounds)
	}
	for i, area := range areas {
		if i == 0 {
			s.bounds = area
		}
		s.bounds = s.bounds.Union(area)
	}
	s.wholeCells = s.wholeCells && len(s.tileLayers) == 1 && len(s.objects) == 0
	return s
}

func layerIsOneWay(l *tiled.Layer) bool {
	return l != nil && isOneWay(l.Properties, l.Class, layerIsOneWay(l.Group))
}

// measure makes room in reach for a tile under each of its flips.
func (s *surface) measure(g tiled.GID) {
	s.wholeCells = s.wholeCells && s.kind(g).fillsCell
	for flips := range tiled.GID(16) {
		for _, part := range s.kind(g | flips*tiled.Turn120).solids {
			s.reach = s.reach.Union(part.bounds)
		}
	}
}

// areaOf returns the area that the tiles of a layer can cover.
func (s *surface) areaOf(l *tiled.Layer) geom.Rect {
	cells := s.tiles.grid.Area(l.Bounds).Move(snap(l.Offset))
	return geom.Rect{Min: cells.Min.Add(s.reach.Min), Max: cells.Max.Sub(s.tiles.cell).Add(s.reach.Max)}
}

func (s *surface) cornerOf(l *tiled.Layer, cell image.Point) geom.Vec {
	return s.tiles.grid.Corner(cell).Add(snap(l.Offset))
}

func (s *surface) addObjects(l *tiled.Layer, oneWay bool) {
	for i := range l.Objects {
		o := &l.Objects[i]
		oneWay := isOneWay(o.Properties, o.Class, oneWay)
		source, isTile := s.m.Tile(o.Tile)
		switch {
		case !o.Properties.Bool("solid", true):
		case !isTile:
			s.objects = appendObject(s.objects, o, l.Offset, oneWay)
		case s.solid[o.Tile.Number()] || !source.Properties.Bool("solid", true): // the object overrules its tile
			s.objects = appendTile(s.objects, source, s.tiles.tiles[o.Tile.Number()].asObject(o, l.Offset), oneWay)
		}
	}
}

func (s *surface) kind(g tiled.GID) tileKind {
	if g.Number() >= len(s.solid) || !s.solid[g.Number()] {
		return tileKind{}
	}
	kind, known := s.kinds[g]
	if known {
		return kind
	}
	source, _ := s.m.Tile(g)
	kind.solids = s.solidsOf(g, source)
	if len(kind.solids) == 1 && s.tiles.grid.Orientation == tiled.Orthogonal {
		only, cell := &kind.solids[0], s.tiles.grid.AppendOutline(nil, image.Point{})
		missing := func(corner geom.Vec) bool { return !slices.Contains(only.points, corner) }
		kind.fillsCell = len(only.points) == 4 && !only.open && !only.oneWay && !slices.ContainsFunc(cell, missing)
		if kind.fillsCell {
			only.points = cell
		}
	}
	s.kinds[g] = kind
	return kind
}

// solidsOf returns the solids of a tile with some flips, from the top left of its cell.
func (s *surface) solidsOf(g tiled.GID, source tiled.Tile) []solid {
	oneWay := isOneWay(source.Properties, source.Class, false)
	shaped := slices.ContainsFunc(source.Shapes, func(o tiled.Object) bool { return o.Outline() != nil })
	if grid := s.tiles.grid; grid.Orientation != tiled.Orthogonal && !shaped {
		// The picture shows a block from the side. It is solid where it stands.
		toBox := geom.AtPoint(grid.Corner(image.Point{}).Scale(-1)).Matrix()
		footprint, _ := newSolid(grid.AppendOutline(nil, image.Point{}), toBox, false, oneWay)
		return []solid{footprint}
	}
	t := &s.tiles.tiles[g.Number()]
	at := geom.Transform{Position: t.center, Scale: t.scale}
	if shaped || t.box != s.tiles.cell {
		s.tiles.orient(&at, g, t.box) // A plain tile of a cell's size stands for its cell, whichever way it is turned.
	}
	return appendTile(nil, source, at, oneWay)
}

// cellsNear returns the cells of a layer whose tiles may reach an area.
func (s *surface) cellsNear(l *tiled.Layer, area geom.Rect) image.Rectangle {
	area = area.Move(snap(l.Offset).Scale(-1))
	area.Max = area.Max.Add(geom.V(1, 1)) // to take in the cells that it only touches
	return s.tiles.grid.CellsIn(s.tiles.boxesReaching(area, s.reach)).Intersect(l.Bounds)
}

func (s *surface) contains(p geom.Vec) bool {
	for i, l := range s.tileLayers {
		cells := s.cellsNear(l, geom.Rect{Min: p, Max: p})
		for y := cells.Min.Y; y < cells.Max.Y && !s.oneWay[i]; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				solids := s.kind(l.At(x, y)).solids
				for k := range solids {
					if solids[k].holds(p.Sub(s.cornerOf(l, image.Pt(x, y)))) {
						return true
					}
				}
			}
		}
	}
	return len(s.objects) > 0 && s.inObject(p)
}

func (s *surface) inObject(p geom.Vec) bool {
	s.ids = s.nearObject.AppendNear(s.ids[:0], geom.Rect{Min: p, Max: p}, geom.Vec{}, 1)
	return slices.ContainsFunc(s.ids, func(i int32) bool { return s.objects[i].holds(p) })
}

// objectInCell reports whether a solid object reaches into a cell of a grid that is at offset.
// A line counts even if it only runs along the cell's side.
func (s *surface) objectInCell(cell image.Point, offset geom.Vec) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var corners [6]geom.Vec
	outline := s.tiles.grid.AppendOutline(corners[:0], cell)
	for i := range outline {
		outline[i] = outline[i].Add(offset)
	}
	center := s.tiles.grid.Center(cell).Add(offset)
	s.ids = s.nearObject.AppendNear(s.ids[:0], geom.Around(center, s.tiles.cell).Grow(1), geom.Vec{}, 1)
	for _, i := range s.ids {
		object, margin := &s.objects[i], float32(collide.MinEdge)
		if object.open {
			margin = -hair
		}
		if !object.oneWay && (object.holds(center) || object.crosses(outline, margin)) {
			return true
		}
	}
	return false
}

// changes returns a digest of how the cells differ from the file's.
func (s *surface) changes() (digest uint64) {
	for _, l := range s.tileLayers {
		digest = 31*digest + l.Changes()
	}
	return digest
}

func (s *surface) patch(at image.Point) []collide.Edge {
	p, changes := s.patches[at], s.changes()
	if p != nil && p.checked == changes {
		return p.edges
	}
	square := geom.R(float32(at.X*collide.PatchSize), float32(at.Y*collide.PatchSize), collide.PatchSize, collide.PatchSize)
	area := square.Grow(2 * traceMargin)
	if s.m == nil || !area.Overlaps(s.bounds.Grow(1)) {
		return nil
	}
	s.cells = s.cells[:0]
	for _, l := range s.tileLayers {
		cells := s.cellsNear(l, area)
		for i := range cells.Dx() * cells.Dy() {
			s.cells = append(s.cells, l.At(cells.Min.X+i%cells.Dx(), cells.Min.Y+i/cells.Dx()))
		}
	}
	if p == nil || !slices.Equal(p.cells, s.cells) {
		if len(s.patches) >= maxPatches {
			clear(s.patches)
		}
		s.gather(area)
		p = &patch{edges: s.tracer.trace(square), cells: slices.Clone(s.cells)}
		s.patches[at] = p
	}
	p.checked = changes
	return p.edges
}

// gather gives the tracer the solids that may reach an area.
func (s *surface) gather(area geom.Rect) {
	solids := s.tracer.solids[:0]
	for i, l := range s.tileLayers {
		cells := s.cellsNear(l, area)
		for n := range cells.Dx() * cells.Dy() {
			cell := cells.Min.Add(image.Pt(n%cells.Dx(), n/cells.Dx()))
			kind := s.kind(l.At(cell.X, cell.Y))
			for _, part := range kind.solids {
				part.origin = s.cornerOf(l, cell)
				part.oneWay = part.oneWay || s.oneWay[i]
				for side, step := range [...]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}} {
					if kind.fillsCell && !part.oneWay && s.kind(l.At(cell.X+step.X, cell.Y+step.Y)).fillsCell {
						part.covered |= 1 << side
					}
				}
				solids = append(solids, part)
			}
		}
	}
	s.ids = s.nearObject.AppendNear(s.ids[:0], area, geom.Vec{}, 1)
	for _, i := range s.ids {
		solids = append(solids, s.objects[i])
	}
	s.tracer.solids = solids
}
