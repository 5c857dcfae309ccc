package tilemap

import (
	"image"
	"slices"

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

func newSurface(m *assets.TileMap, named *tiled.Layer, isSolid []bool) *surface {
	s := &surface{m: m, tiles: newTileTable(m), solid: isSolid, kinds: map[tiled.GID]tileKind{}, patches: map[image.Point]*patch{}}
	s.wholeCells = true
	s.reach.Max = m.CellSize()
	for g, source := range m.Tiles() {
		t := &s.tiles.tiles[g]
		ordinary := len(source.Shapes) == 0 && t.size == m.CellSize() && t.set.Offset == geom.Vec{}
		if isSolid[g] && (!ordinary || isOneWay(source.Properties, source.Class, false)) {
			s.measure(g)
		}
	}
	var areas []geom.Rect
	for _, l := range m.Layers {
		oneWay := layerIsOneWay(l)
		switch {
		case !l.In(named):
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
	for flips := range tiled.GID(8) {
		for _, part := range s.kind(g | flips*tiled.FlipDiagonal).solids {
			s.reach = s.reach.Union(part.bounds)
		}
	}
}

// areaOf returns the area that the tiles of a layer can cover.
func (s *surface) areaOf(l *tiled.Layer) geom.Rect {
	first, last := s.cornerOf(l, l.Bounds.Min), s.cornerOf(l, l.Bounds.Max.Sub(image.Pt(1, 1)))
	return geom.Rect{Min: first.Add(s.reach.Min), Max: last.Add(s.reach.Max)}
}

func (s *surface) cornerOf(l *tiled.Layer, cell image.Point) geom.Vec {
	return geom.V(float32(cell.X), float32(cell.Y)).Mul(s.tiles.cell).Add(snap(l.Offset))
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
	t := &s.tiles.tiles[g.Number()]
	at := geom.Transform{Position: t.center, Scale: t.scale}
	if len(source.Shapes) > 0 || t.box != s.tiles.cell {
		flip(&at, g, t.box) // A plain tile of a cell's size stands for its cell, whichever way it is turned.
	}
	kind.solids = appendTile(nil, source, at, isOneWay(source.Properties, source.Class, false))
	if len(kind.solids) == 1 {
		only, cell := &kind.solids[0], boxOutline(s.tiles.cell)
		missing := func(corner geom.Vec) bool { return !slices.Contains(only.points, corner) }
		kind.fillsCell = len(only.points) == 4 && !only.open && !only.oneWay && !slices.ContainsFunc(cell, missing)
		if kind.fillsCell {
			only.points = cell
		}
	}
	s.kinds[g] = kind
	return kind
}

// cellsNear returns the cells of a layer whose tiles may reach an area.
func (s *surface) cellsNear(l *tiled.Layer, area geom.Rect) image.Rectangle {
	area = area.Move(snap(l.Offset).Scale(-1))
	first := cellOf(area.Min.Sub(s.reach.Max), s.tiles.cell).Add(image.Pt(1, 1))
	last := cellOf(area.Max.Sub(s.reach.Min), s.tiles.cell)
	return image.Rectangle{Min: first, Max: last.Add(image.Pt(1, 1))}.Intersect(l.Bounds)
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
