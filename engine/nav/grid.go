package nav

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// Cost is how many times as dear a cell is to cross as plain ground.
type Cost uint8

// The costs of a cell that cannot be entered, and of plain ground.
const (
	Blocked Cost = 0
	Plain   Cost = 1
)

const (
	// MaxCells is the most cells in a grid. A staggered
	// or hexagonal grid counts as the slanted box that holds it, which is up to three times as large if it is square.
	MaxCells = 1 << 24
	// MaxSide is the most cells along one side of a grid.
	MaxSide = 1<<15 - 3
	// MaxSize is the most cells across that an agent can be. No path is found for a larger one.
	MaxSize = 16
)

// Grid is the cells over which paths are found. Make one with [ForTerrain] or [NewGrid]. What is outside its bounds is blocked.
// It keeps the buffers of its searches, and so belongs to one goroutine at a time.
type Grid struct {
	// Origin is where the map's pixel (0, 0) lies in the world. A grid that follows terrain sets it.
	Origin geom.Vec

	lattice
	bounds      image.Rectangle
	noDiagonals bool
	costs       []Cost
	// open counts the cells that are not blocked, and dear those that cost more than Plain.
	open, dear int
	// extent is a digest of the shape and bounds, and digest one of those and the cells, whatever the order of changes.
	extent, digest uint64
	// layers has one for each size of agent that has been asked about.
	layers [MaxSize + 1]*layer
	source *terrainSource

	// search serves the calls that answer at once.
	search search
	tracer tracer
}

// NewGrid returns a grid of plain ground, for a game that has no tile map. For square cells of 16 pixels, give
// tiled.Grid{Width: 16, Height: 16}. It is not part of the world: a game that changes it in play
// sets its cells from the world in every tick. The error is for bounds beyond [MaxCells] or [MaxSide].
// It panics if the cells have no size.
func NewGrid(shape tiled.Grid, bounds image.Rectangle) (*Grid, error) {
	if shape.Width <= 0 || shape.Height <= 0 {
		panic("nav: NewGrid needs a shape whose Width and Height are above 0")
	}
	g := &Grid{}
	if err := g.reset(shape, bounds, func(image.Point) Cost { return Plain }); err != nil {
		return nil, err
	}
	return g, nil
}

// reset reads every cell anew. If the grid is too large, it is left with none.
func (g *Grid) reset(shape tiled.Grid, bounds image.Rectangle, costOf func(cell image.Point) Cost) (err error) {
	g.lattice = newLattice(shape, bounds)
	if width, height := g.width-2, g.height-2; max(width, height) > MaxSide || width*height > MaxCells {
		err = fmt.Errorf("a map of %dx%d cells is too large for paths: the most is %d cells, and %d along a side", bounds.Dx(), bounds.Dy(), MaxCells, MaxSide)
		bounds = image.Rectangle{}
		g.lattice = newLattice(shape, bounds)
	}
	g.bounds = bounds
	g.costs = make([]Cost, g.width*g.height)
	g.open, g.dear = 0, 0
	g.extent = mix(uint64(uint32(g.first.X))<<32|uint64(uint32(g.first.Y))) + mix(uint64(g.width)<<32|uint64(shape.Width)<<16|uint64(shape.Height))
	g.digest = g.extent
	clear(g.layers[:])
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			cell := image.Pt(x, y)
			g.store(g.index(g.fromCell(cell)), costOf(cell))
		}
	}
	return err
}

// mix scrambles the bits of a number.
func mix(x uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	x *= odd
	x = (x ^ x>>32) * odd
	return x ^ x>>29
}

func (g *Grid) store(index int32, cost Cost) {
	old := g.costs[index]
	g.costs[index] = cost
	g.open += count(cost != Blocked) - count(old != Blocked)
	g.dear += count(cost > Plain) - count(old > Plain)
	g.digest += mix(uint64(index)<<8|uint64(cost)) - mix(uint64(index)<<8|uint64(old))
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

// Bounds returns the cells that the grid has.
func (g *Grid) Bounds() image.Rectangle {
	g.refresh()
	return g.bounds
}

// Cost returns that of a cell.
func (g *Grid) Cost(cell image.Point) Cost {
	if !cell.In(g.Bounds()) {
		return Blocked
	}
	return g.costs[g.index(g.fromCell(cell))]
}

// Set changes the cost of a cell. It panics outside the bounds, and on a grid that follows terrain.
func (g *Grid) Set(cell image.Point, cost Cost) {
	if g.source != nil {
		panic("nav: Set on a grid that follows terrain; change the level's cell, and the grid will follow")
	}
	if !cell.In(g.bounds) {
		panic(fmt.Sprintf("nav: cell %v is outside the grid; keep within its Bounds, %v", cell, g.bounds))
	}
	g.set(g.fromCell(cell), cost)
}

func (g *Grid) set(p image.Point, cost Cost) {
	if g.costs[g.index(p)] == cost {
		return
	}
	g.store(g.index(p), cost)
	for _, l := range g.layers {
		if l != nil {
			l.update(p)
		}
	}
}

// SetDiagonals says whether paths on square and diamond cells may step across corners, as they do at
// first. Without, they are not smoothed either. No step ever cuts the corner of a blocked cell.
func (g *Grid) SetDiagonals(allowed bool) {
	if g.noDiagonals == allowed {
		g.noDiagonals = !allowed
		clear(g.layers[:])
	}
}

// CellAt returns the cell that holds a point of the world.
func (g *Grid) CellAt(p geom.Vec) image.Point {
	g.refresh()
	return g.shape.CellAt(p.Sub(g.Origin))
}

// Center returns the middle of a cell in the world.
func (g *Grid) Center(cell image.Point) geom.Vec {
	g.refresh()
	return g.shape.Center(cell).Add(g.Origin)
}

// layerFor returns the grid as an agent of a size sees it. Beyond MaxSize, every cell is blocked.
func (g *Grid) layerFor(size int) *layer {
	if size > MaxSize {
		size = 0
	}
	if g.layers[size] == nil {
		g.layers[size] = newLayer(g, size)
	}
	return g.layers[size]
}
