package tiled

import (
	"fmt"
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

	// Bounds is the area of a tile layer, in cells.
	Bounds image.Rectangle
	grid   image.Rectangle // the same in chunks
	chunks []*Chunk
	// changes is what [Layer.Changes] returns.
	changes uint64

	// Objects are in the file's order. They are drawn in that order too,
	// unless TopDown says to draw them by their Position.Y.
	Objects []Object
	TopDown bool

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
	x, y = x>>chunkBits-l.grid.Min.X, y>>chunkBits-l.grid.Min.Y
	if uint(x) >= uint(l.grid.Dx()) || uint(y) >= uint(l.grid.Dy()) {
		return -1
	}
	return y*l.grid.Dx() + x
}

// At returns what cell (x, y) holds. Outside Bounds that is 0.
func (l *Layer) At(x, y int) GID {
	if c := l.Chunk(x, y); c != nil {
		return c[y&(ChunkSize-1)][x&(ChunkSize-1)]
	}
	return 0
}

// Set changes a cell for all who share the map, until it is reloaded.
// It panics outside Bounds.
func (l *Layer) Set(x, y int, g GID) {
	if !image.Pt(x, y).In(l.Bounds) {
		panic(fmt.Sprintf("tiled: cell (%d, %d) is outside layer %q; keep within its Bounds, %v", x, y, l.Name, l.Bounds))
	}
	cell := &l.rowFrom(x, y)[0]
	l.changes += cellDigest(x, y, g) - cellDigest(x, y, *cell)
	*cell = g
}

// Changes returns a digest of how [Layer.Set] has made the cells differ from the
// file's. It is 0 if they do not, and does not depend on the order of the calls.
func (l *Layer) Changes() uint64 { return l.changes }

func cellDigest(x, y int, g GID) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h := (uint64(uint32(x))<<32 | uint64(uint32(y))) * odd
	h = (h ^ h>>32 + uint64(g)) * odd
	return (h ^ h>>29) * odd
}

// rowFrom returns the cells from (x, y) to the right edge of its chunk, which it makes if need be.
func (l *Layer) rowFrom(x, y int) []GID {
	chunk := &l.chunks[l.chunkIndex(x, y)]
	if *chunk == nil {
		*chunk = new(Chunk)
	}
	return (*chunk)[y&(ChunkSize-1)][x&(ChunkSize-1):]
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
