package tilemap

import (
	"image"
	"slices"

	"github.com/sortie/sortie/assets/tiled"
)

// mirror applies the changes in a Map to a copy of its resource. It is a cache: whatever
// the world has been through, update leaves it as if it had just been made.
type mirror struct {
	file           string // as in a layerName
	original, copy *tiled.Map
	digest         uint64
	layers         []mirroredLayer // one for each of the Map's changes
}

type mirroredLayer struct {
	layerName
	// original and copy are nil if the layer is in another level, or is gone.
	original, copy *tiled.Layer
	// cells is the Map's list as it was last applied, and index finds a cell in it.
	cells []changedCell
	index map[position]int
}

// update catches up with c. It compares the lists, and touches only the cells that differ.
func (m *mirror) update(c *Map) {
	m.digest = c.digest
	same := 0
	for same < min(len(m.layers), len(c.changes)) && m.layers[same].layerName == c.changes[same].layerName {
		same++
	}
	for i := same; i < len(m.layers); i++ {
		m.layers[i].update(nil)
	}
	m.layers = slices.Delete(m.layers, same, len(m.layers))
	for i := range c.changes {
		if i >= same {
			m.addLayer(c.changes[i].layerName)
		}
		m.layers[i].update(c.changes[i].Cells)
	}
}

func (m *mirror) addLayer(name layerName) {
	added := mirroredLayer{layerName: name}
	if name.Map == m.file {
		// Of two names for one layer, which a file may hold, the first counts.
		if layer := member(m.copy, name); layer != nil && m.find(layer) < 0 {
			added.original, added.copy = member(m.original, name), layer
			added.index = map[position]int{}
		}
	}
	m.layers = append(m.layers, added)
}

// member returns the tile layer of that name, or nil.
func member(m *tiled.Map, name layerName) *tiled.Layer {
	layers := tileLayersIn(m, m.Layer(name.Layer))
	if name.Member < 0 || name.Member >= len(layers) {
		return nil
	}
	return layers[name.Member]
}

// tileLayersIn returns the tile layers that a layer is or holds, from the bottom up.
func tileLayersIn(m *tiled.Map, named *tiled.Layer) (layers []*tiled.Layer) {
	for _, l := range m.Layers {
		if l.Kind == tiled.TileLayer && l.In(named) {
			layers = append(layers, l)
		}
	}
	return layers
}

// find returns the index of the changes to a layer of the copy, or -1.
func (m *mirror) find(layer *tiled.Layer) int {
	for i := range m.layers {
		if m.layers[i].copy == layer {
			return i
		}
	}
	return -1
}

func (l *mirroredLayer) update(cells []changedCell) {
	if l.copy == nil {
		return
	}
	// A cell may have moved within the list, so all that has gone is undone before any is applied.
	for i, old := range l.cells {
		if i >= len(cells) || cells[i].position != old.position {
			l.forget(old.position)
		}
	}
	for i, cell := range cells {
		if i >= len(l.cells) || l.cells[i] != cell {
			l.apply(i, cell)
		}
	}
	l.cells = append(l.cells[:0], cells...)
}

func (l *mirroredLayer) forget(at position) {
	delete(l.index, at)
	l.show(at, l.original.At(int(at.X), int(at.Y)))
}

func (l *mirroredLayer) apply(index int, cell changedCell) {
	l.index[cell.position] = index
	l.show(cell.position, cell.Tile)
}

// show leaves out a cell that a smaller map has lost since the game was saved.
func (l *mirroredLayer) show(at position, tile tiled.GID) {
	if image.Pt(int(at.X), int(at.Y)).In(l.copy.Bounds) {
		l.copy.Set(int(at.X), int(at.Y), tile) //sortie:ignore the layer is a cache of the world, and no resource
	}
}

// set changes a cell of one of the copy's layers, in c and in the mirror, which must be up to date.
func (m *mirror) set(c *Map, name layerName, layer *tiled.Layer, cell changedCell) {
	if layer.At(int(cell.X), int(cell.Y)) == cell.Tile {
		return
	}
	i := m.find(layer)
	if i < 0 {
		i = len(m.layers)
		c.addLayer(name)
		m.addLayer(name)
	}
	l := &m.layers[i]
	put := func(index int, cell changedCell) {
		c.putCell(i, index, cell)
		l.cells[index] = cell
		l.apply(index, cell)
	}
	index, listed := l.index[cell.position]
	switch {
	case !listed:
		l.cells = append(l.cells, cell)
		put(len(l.cells)-1, cell)
	case cell.Tile != l.original.At(int(cell.X), int(cell.Y)):
		put(index, cell)
	default: // It is the file's again, so the last of the list takes its place.
		last := len(l.cells) - 1
		put(index, l.cells[last])
		c.dropLastCell(i)
		l.cells = l.cells[:last]
		l.forget(cell.position)
	}
	m.digest = c.digest
}
