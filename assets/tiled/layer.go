package tiled

import (
	"image"
	"image/color"
	"strings"

	"github.com/sortie/sortie/geom"
)

// Kind says what a layer holds.
type Kind uint8

// The kinds of layer.
const (
	TileLayer Kind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// Layer is one layer of a map. Visible, Opacity, Tint, Offset and Parallax
// include the effect of the groups around it.
type Layer struct {
	Kind        Kind
	ID          int
	Name, Class string
	// Group is the group that it is in, or nil.
	Group    *Layer
	Visible  bool
	Opacity  float32
	Tint     color.NRGBA
	Offset   geom.Vec
	Parallax geom.Vec
	// Blend is Tiled's name for the blend mode, such as normal, add or multiply.
	Blend      string
	Properties Properties

	// Grid is the map's, except in an LDtk level, where each layer has cells of its own size.
	Grid Grid
	// Bounds is the area of a tile layer, in cells.
	Bounds    image.Rectangle
	chunkArea image.Rectangle // the same in chunks
	chunks    []*Chunk

	owner    *Map
	original *Layer // whose chunks it shares, if it is a copy
	changes  uint64
	revision uint64
	journal  []image.Point // the cells that were last set, in a ring

	// Objects are in the file's order. They are drawn in that order too,
	// unless TopDown says to draw them by their Position.Y.
	Objects []Object
	TopDown bool
	// Decorates is the IntGrid for which rules made these objects, or nil. One is not drawn over a cell that has changed.
	Decorates *Layer

	// Image is the picture of an image layer. It may have no Name.
	Image            Image
	RepeatX, RepeatY bool
}

// Image refers to a picture.
type Image struct {
	// Name is the file's path from the root of the tree that the map is in.
	Name string
	// Key is a colour to be made transparent, unless it is the zero value.
	Key color.NRGBA
	// Plain, in a picture with no Name, is the colour of its one pixel.
	Plain color.NRGBA
}

const chunkBits = 4

// ChunkSize is the side of a [Chunk], in cells.
const ChunkSize = 1 << chunkBits

// Chunk is a square of cells, indexed by row and then column.
type Chunk [ChunkSize][ChunkSize]GID

// Chunk returns the chunk that holds cell (x, y), or nil if it has no tiles.
// Chunks start at multiples of ChunkSize.
func (l *Layer) Chunk(x, y int) *Chunk {
	if i := l.chunkIndex(x, y); i >= 0 {
		return l.chunks[i]
	}
	return nil
}

func (l *Layer) chunkIndex(x, y int) int {
	x, y = x>>chunkBits-l.chunkArea.Min.X, y>>chunkBits-l.chunkArea.Min.Y
	if uint(x) >= uint(l.chunkArea.Dx()) || uint(y) >= uint(l.chunkArea.Dy()) {
		return -1
	}
	return y*l.chunkArea.Dx() + x
}

// At returns what cell (x, y) holds. Outside Bounds that is 0.
func (l *Layer) At(x, y int) GID {
	if c := l.Chunk(x, y); c != nil {
		return c[y&(ChunkSize-1)][x&(ChunkSize-1)]
	}
	return 0
}

// Allocate makes the layer empty, with the given Bounds. It is for the reader of a format.
func (l *Layer) Allocate(bounds image.Rectangle) {
	l.Bounds = bounds
	l.chunkArea = chunksOf(bounds)
	l.chunks = make([]*Chunk, l.chunkArea.Dx()*l.chunkArea.Dy())
}

func chunksOf(cells image.Rectangle) image.Rectangle {
	if cells.Empty() {
		return image.Rectangle{}
	}
	return image.Rect(cells.Min.X>>chunkBits, cells.Min.Y>>chunkBits, (cells.Max.X-1)>>chunkBits+1, (cells.Max.Y-1)>>chunkBits+1)
}

// Fill is [Layer.Set] for the reader of a format: it does not count as a change. The cell must be within Bounds.
func (l *Layer) Fill(x, y int, g GID) { l.rowFrom(x, y)[0] = g }

// rowFrom returns the cells from (x, y) to the right edge of its chunk, for writing.
func (l *Layer) rowFrom(x, y int) []GID {
	return l.ownChunk(l.chunkIndex(x, y))[y&(ChunkSize-1)][x&(ChunkSize-1):]
}

// In reports whether l is group, or is inside it at any depth.
func (l *Layer) In(group *Layer) bool {
	for l != nil && l != group {
		l = l.Group
	}
	return l != nil
}

func (l *Layer) matches(name string) bool {
	groups, ok := strings.CutSuffix(name, l.Name)
	if !ok || groups == "" {
		return ok
	}
	groups, ok = strings.CutSuffix(groups, "/")
	return ok && l.Group != nil && l.Group.matches(groups)
}
