package nav

import (
	"image"
	"slices"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

// The lengths of steps. Their ratio is within 0.03% of the square root of 2.
const (
	sideLength     = 29
	diagonalLength = 41
	// unitCost is that of a step over a side between two cells of cost 1. A step costs its length times the sum of the two.
	unitCost = 2 * sideLength
)

// direction is a step to a neighbouring cell. Opposite ones have the same length.
type direction struct {
	step image.Point
	// offset is the step as a difference of indexes.
	offset int32
	length uint32
	// back is the bit of the opposite direction in a set of moves.
	back uint8
	// toward leads from one centre to the other, in pixels, and unit is the same with length 1.
	toward, unit geom.Vec
	// normal and distance give the line of the side that the step crosses, and corner and
	// side its start and extent, from the cell's centre. They are zero for a diagonal.
	normal       geom.Vec
	distance     float32
	corner, side geom.Vec
}

// lattice is the geometry of a grid, in coordinates in which each neighbour is a constant step away.
// Those have a border of blocked cells all round, and start at (0, 0) in its corner.
type lattice struct {
	shape tiled.Grid
	hex   bool
	// first is the corner in the lattice coordinates of the shape.
	first         image.Point
	width, height int
	// toPixels takes a cell to its centre, and toCells is its inverse.
	toPixels, toCells geom.Matrix
	// directions has those that cross a side, in order round the cell, and then any
	// diagonals. Diagonal i lies between sides i and i+1.
	directions [8]direction
	sides      int
	// narrowest is the least distance across a cell, in pixels.
	narrowest float32
	// doorway is the narrowest gap that a path of single cells can lead through. Between two hexagons, that is the length of a side.
	doorway float32
}

func newLattice(shape tiled.Grid, bounds image.Rectangle) lattice {
	l := lattice{shape: shape, hex: shape.Orientation == tiled.Hexagonal && shape.Side > 0, sides: 4}
	var box image.Rectangle
	// In a staggered grid, the cells next to a corner may reach farther than the corner.
	for _, x := range [...]int{bounds.Min.X, bounds.Min.X + 1, bounds.Max.X - 2, bounds.Max.X - 1} {
		for _, y := range [...]int{bounds.Min.Y, bounds.Min.Y + 1, bounds.Max.Y - 2, bounds.Max.Y - 1} {
			if cell := image.Pt(x, y); cell.In(bounds) {
				p := shape.ToLattice(cell)
				box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
			}
		}
	}
	box = box.Inset(-1)
	l.first = box.Min
	l.width, l.height = box.Dx(), box.Dy()

	center := func(p image.Point) geom.Vec { return shape.Center(shape.FromLattice(p)) }
	zero := center(image.Point{})
	l.toPixels = geom.Matrix{X: center(image.Pt(1, 0)).Sub(zero), Y: center(image.Pt(0, 1)).Sub(zero), Origin: center(l.first)}
	l.toCells, _ = l.toPixels.Invert()

	steps := []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}
	if l.hex {
		steps = []image.Point{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
		l.sides = len(steps)
	}
	outline := shape.AppendOutline(nil, shape.FromLattice(image.Point{}))
	l.narrowest = float32(max(shape.Width, shape.Height))
	l.doorway = l.narrowest
	for i, step := range steps {
		d := &l.directions[i]
		*d = direction{step: step, offset: l.index(step), length: diagonalLength, toward: l.toPixels.ApplyDirection(geom.FromPoint(step))}
		d.unit = d.toward.Unit()
		d.back = 1 << slices.Index(steps, step.Mul(-1))
		if i < l.sides {
			d.length = sideLength
			d.side = sideNear(outline, zero.Add(d.toward.Scale(0.5)))
			d.corner = d.toward.Sub(d.side).Scale(0.5)
			d.normal = geom.V(d.side.Y, -d.side.X).Unit()
			d.distance = geom.Mul(d.normal.Dot(d.toward), 0.5)
			l.narrowest = min(l.narrowest, 2*d.distance)
			l.doorway = min(l.doorway, l.narrowest, d.side.Len())
		}
	}
	return l
}

// sideNear returns the side of an outline whose middle is nearest to p, from its first corner to its second.
func sideNear(outline []geom.Vec, p geom.Vec) (side geom.Vec) {
	var nearest float32
	for i, from := range outline {
		to := outline[(i+1)%len(outline)]
		if apart := from.Lerp(to, 0.5).Sub(p).Len(); i == 0 || apart < nearest {
			nearest = apart
			side = to.Sub(from)
		}
	}
	return side
}

func (l *lattice) index(p image.Point) int32 { return int32(p.Y*l.width + p.X) }

// inside reports whether p is within the border.
func (l *lattice) inside(p image.Point) bool {
	return p.X > 0 && p.Y > 0 && p.X < l.width-1 && p.Y < l.height-1
}

// fromCell and toCell convert between the lattice and the cells of the map.
func (l *lattice) fromCell(cell image.Point) image.Point { return l.shape.ToLattice(cell).Sub(l.first) }
func (l *lattice) toCell(p image.Point) image.Point      { return l.shape.FromLattice(p.Add(l.first)) }

func (l *lattice) center(p image.Point) geom.Vec { return l.toPixels.Apply(geom.FromPoint(p)) }

// pointAt returns the cell that holds a pixel. One that is far off, or not a number, gives a cell outside the border.
func (l *lattice) pointAt(pixel geom.Vec) image.Point {
	const far = 1 << 20
	at := l.toCells.Apply(pixel)
	if !(geom.Abs(at.X) < far && geom.Abs(at.Y) < far) {
		return image.Pt(-far, -far)
	}
	p := image.Pt(int(geom.Floor(at.X+0.5)), int(geom.Floor(at.Y+0.5)))
	if !l.hex {
		return p
	}
	// Rounding finds a parallelogram, whose two sharp corners belong to other hexagons.
	offset := pixel.Sub(l.center(p))
	best, beyond := p, float32(0)
	for i := range l.sides {
		d := &l.directions[i]
		if past := offset.Dot(d.normal)/d.distance - 1; past > beyond {
			best, beyond = p.Add(d.step), past
		}
	}
	return best
}

// sizeFor returns how many cells across an agent is.
func (l *lattice) sizeFor(radius float32) int {
	// An agent that is as wide as a cell, but for rounding, fits in one.
	const slack = 1e-3
	across := geom.Mul(2, radius)/l.narrowest - slack
	if !(across > 1) {
		return 1
	}
	return int(min(across, MaxSize)) + 1
}

// footprint returns the cells that an agent of a size covers, counted from the one that stands for it.
func (l *lattice) footprint(size int) []image.Point {
	var cells []image.Point
	for y := range size {
		for x := range size {
			// On hexagons, cutting two corners off the block leaves it about as wide every way.
			if slant := x + y - (size-1)/2; !l.hex || slant >= 0 && slant < size {
				cells = append(cells, image.Pt(x-(size-1)/2, y-(size-1)/2))
			}
		}
	}
	return cells
}
