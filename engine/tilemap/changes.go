package tilemap

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/objectio"
)

// changedLayer is the cells of one tile layer that differ from the file's, in no order.
type changedLayer struct {
	layerName
	Cells []changedCell
}

// layerName finds a tile layer by names, which outlast edits of the map better than numbers do.
type layerName struct {
	// Map is the name of the resource, in lower case.
	Map   string
	Layer string
	// Member counts the tile layers within Layer, if that is a group.
	Member int
}

type changedCell struct {
	position
	Tile tiled.GID
}

type position struct{ X, Y int32 }

// OnLoad keeps the last of several changes to one cell, which a file may hold, and works out the digest.
func (c *Map) OnLoad(*objectio.Decoder, *objectio.Node) error {
	c.digest = 0
	for i := range c.changes {
		changed := &c.changes[i]
		last := make(map[position]int, len(changed.Cells))
		for k, cell := range changed.Cells {
			last[cell.position] = k
		}
		unique := make([]changedCell, 0, len(last))
		for k, cell := range changed.Cells {
			if last[cell.position] == k {
				c.digest += cell.digest(i, len(unique))
				unique = append(unique, cell)
			}
		}
		changed.Cells = unique
		c.digest += changed.digest(i)
	}
	return nil
}

// digest returns the name's share of a Map's digest, which is the sum of all shares. Each
// depends on the place of its item too, so equal digests mean equal lists in equal order.
func (n layerName) digest(layer int) uint64 {
	h := fnv.New64a()
	fmt.Fprintf(h, "%q %q %d %d", n.Map, n.Layer, n.Member, layer)
	return h.Sum64()
}

func (c changedCell) digest(layer, index int) uint64 {
	return mix(mix(mix(pair(layer, index), 1), pair(int(c.X), int(c.Y))), uint64(c.Tile))
}

func pair(a, b int) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }

func mix(h, v uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	h = (h ^ h>>31 + v) * odd
	return (h ^ h>>29) * odd
}

// addLayer appends a layer with no changes yet.
func (c *Map) addLayer(name layerName) {
	c.digest += name.digest(len(c.changes))
	c.changes = append(c.changes, changedLayer{layerName: name})
}

// putCell stores a change at an index of a layer's list, or at its end.
func (c *Map) putCell(layer, index int, cell changedCell) {
	cells := &c.changes[layer].Cells
	c.digest += cell.digest(layer, index)
	if index == len(*cells) {
		*cells = append(*cells, cell)
		return
	}
	c.digest -= (*cells)[index].digest(layer, index)
	(*cells)[index] = cell
}

// dropLastCell shortens a layer's list.
func (c *Map) dropLastCell(layer int) {
	cells := &c.changes[layer].Cells
	last := len(*cells) - 1
	c.digest -= (*cells)[last].digest(layer, last)
	*cells = slices.Delete(*cells, last, last+1)
}
