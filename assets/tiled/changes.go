package tiled

import (
	"fmt"
	"image"
	"slices"
)

// The least and the most calls of [Layer.Set] that a layer remembers. Between them it is one for every 16 cells.
const (
	minJournal = 1 << 8
	maxJournal = 1 << 16
)

// Set changes a cell for all who share the layer. It panics outside Bounds.
//
// Use it to generate a map before play. A loaded map is a resource, which is not saved
// or rolled back: in play, change cells with Level.Set of package tilemap.
func (l *Layer) Set(x, y int, g GID) {
	if !image.Pt(x, y).In(l.Bounds) {
		panic(fmt.Sprintf("tiled: cell (%d, %d) is outside layer %q; keep within its Bounds, %v", x, y, l.Name, l.Bounds))
	}
	old := l.At(x, y)
	if old == g {
		return
	}
	l.Fill(x, y, g)
	l.changes += cellDigest(x, y, g) - cellDigest(x, y, old)
	if l.owner != nil {
		l.owner.revision++
	}
	if len(l.journal) < l.journalSize() {
		l.journal = append(l.journal, image.Point{})
	}
	l.journal[l.revision%uint64(l.journalSize())] = image.Pt(x, y)
	l.revision++
}

func (l *Layer) journalSize() int {
	const perChunk = ChunkSize * ChunkSize / 16
	return min(max(len(l.chunks)*perChunk, minJournal), maxJournal)
}

// Revision counts the cells that [Layer.Set] has changed.
func (l *Layer) Revision() uint64 { return l.revision }

// AppendChanged appends the cells that [Layer.Set] has changed since a
// [Layer.Revision], some perhaps twice. It reports false if they were too many to remember.
func (l *Layer) AppendChanged(cells []image.Point, since uint64) ([]image.Point, bool) {
	if l.revision-since > uint64(len(l.journal)) {
		return cells, false
	}
	for i := since; i < l.revision; i++ {
		cells = append(cells, l.journal[i%uint64(l.journalSize())])
	}
	return cells, true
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

// Changes is [Layer.Changes] for all layers.
func (m *Map) Changes() (digest uint64) {
	for _, l := range m.Layers {
		digest = 31*digest + l.changes
	}
	return digest
}

// Revision counts the cells that [Layer.Set] has changed in all layers.
func (m *Map) Revision() uint64 { return m.revision }

// Add puts a layer on top of the others. It is for the reader of a format.
func (m *Map) Add(l *Layer) {
	l.owner = m
	m.Layers = append(m.Layers, l)
}

// Copy returns a map whose cells can be set without changing those of m. It shares
// all else with m, and the cells too until they are set, so it is quick however
// large m is. Copy m again after a change to its own cells.
func (m *Map) Copy() *Map {
	duplicate := *m
	duplicate.Layers = make([]*Layer, 0, len(m.Layers))
	copies := make(map[*Layer]*Layer, len(m.Layers))
	for _, l := range m.Layers {
		layer := *l
		layer.Group = copies[l.Group]
		layer.Decorates = copies[l.Decorates]
		layer.original = l
		layer.journal = nil
		layer.revision = 0
		copies[l] = &layer
		duplicate.Add(&layer)
	}
	return &duplicate
}

// Differs reports whether a cell of a layer from [Map.Copy] is no longer that of the original.
func (l *Layer) Differs(x, y int) bool {
	return l.original != nil && l.At(x, y) != l.original.At(x, y)
}

// ownChunk returns the chunk at an index, after making it if it is missing or shared with the original.
func (l *Layer) ownChunk(i int) *Chunk {
	if l.original != nil && &l.chunks[0] == &l.original.chunks[0] {
		l.chunks = slices.Clone(l.chunks)
	}
	switch chunk := l.chunks[i]; {
	case chunk == nil:
		l.chunks[i] = new(Chunk)
	case l.original != nil && chunk == l.original.chunks[i]:
		l.chunks[i] = new(*chunk)
	}
	return l.chunks[i]
}
