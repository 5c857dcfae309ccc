package sprite

import (
	"math"
	"math/bits"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
)

// A key orders sprites by layer, then by y where that is asked for, then by entity.
const (
	indexBits = 24
	yBits     = 24
)

func key(e ecs.Entity, at *geom.Transform, sprite *Sprite) uint64 {
	k := uint64(uint16(sprite.Layer)^1<<15)<<(yBits+indexBits) | uint64(e.Index())
	if sprite.SortByY {
		// Flipping these bits makes floats order as unsigned numbers do.
		y := math.Float32bits(at.Position.Y)
		k |= uint64((y^(uint32(int32(y)>>31)|1<<31))>>(32-yBits)) << indexBits
	}
	return k
}

// inOrder reports whether the world happens to hold its sprites in drawing order.
func (s *System) inOrder() bool {
	var last uint64
	for entities, columns := range s.query.Tables() {
		transforms, sprites := columns.Get()
		if last = ascending(last, entities, transforms, sprites); last == 0 {
			return false
		}
	}
	return true
}

// ascending returns the last key, if they all rise from last, and otherwise 0.
func ascending(last uint64, entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) uint64 {
	transforms, sprites = transforms[:len(entities)], sprites[:len(entities)]
	for i, e := range entities {
		k := key(e, &transforms[i], &sprites[i])
		if k < last {
			return 0
		}
		last = k
	}
	return last
}

type item struct {
	key        uint64
	table, row uint32
}

type table struct {
	entities   []ecs.Entity
	transforms []geom.Transform
	sprites    []Sprite
}

// order holds the memory for sorting.
type order struct {
	tables       []table
	items, spare []item

	entities   [batchSize]ecs.Entity
	transforms [batchSize]geom.Transform
	sprites    [batchSize]Sprite
}

// gather copies the rows of a batch of items into columns.
func (o *order) gather(items []item) ([]ecs.Entity, []geom.Transform, []Sprite) {
	entities, transforms, sprites := o.entities[:len(items)], o.transforms[:len(items)], o.sprites[:len(items)]
	for i, it := range items {
		t := &o.tables[it.table]
		entities[i], transforms[i], sprites[i] = t.entities[it.row], t.transforms[it.row], t.sprites[it.row]
	}
	return entities, transforms, sprites
}

// visibleInOrder sorts the sprites that may be seen. The runtime culls exactly;
// culling roughly here spares a large world the sort.
func (s *System) visibleInOrder() []item {
	o := &s.order
	o.tables, o.items = o.tables[:0], o.items[:0]
	view := s.canvas.VisibleArea().Grow(s.JumpDistance)
	for entities, columns := range s.query.Tables() {
		transforms, sprites := columns.Get()
		for i, e := range entities {
			at, sprite := &transforms[i], &sprites[i]
			if !sprite.Hidden && (view.Contains(at.Position) || view.Grow(s.reach(at, sprite)).Contains(at.Position)) {
				o.items = append(o.items, item{key(e, at, sprite), uint32(len(o.tables)), uint32(i)})
			}
		}
		o.tables = append(o.tables, table{entities, transforms, sprites})
	}
	o.sort()
	return o.items
}

// reach returns a distance from its position that the sprite stays within, however it turns.
func (s *System) reach(at *geom.Transform, sprite *Sprite) float32 {
	b := sprite.Bounds(s.canvas.SpriteBounds(sprite.Sprite))
	return geom.Abs(at.Scale.X)*(geom.Abs(b.Min.X)+geom.Abs(b.Max.X)) + geom.Abs(at.Scale.Y)*(geom.Abs(b.Min.Y)+geom.Abs(b.Max.Y))
}

// sort is a radix sort that skips the bits in which all keys agree.
func (o *order) sort() {
	const digitBits = 10
	var differing uint64
	var lastIndex uint64
	byIndex := true
	for _, it := range o.items {
		differing |= it.key ^ o.items[0].key
		index := it.key % (1 << indexBits)
		byIndex, lastIndex = byIndex && index > lastIndex, index
	}
	if byIndex {
		differing &^= 1<<indexBits - 1
	}
	o.spare = slices.Grow(o.spare[:0], len(o.items))[:len(o.items)]
	for differing != 0 {
		shift := bits.TrailingZeros64(differing) % 64
		var starts [1 << digitBits]uint32
		for _, it := range o.items {
			starts[it.key>>shift%(1<<digitBits)]++
		}
		var total uint32
		for digit, count := range &starts {
			starts[digit], total = total, total+count
		}
		for _, it := range o.items {
			start := &starts[it.key>>shift%(1<<digitBits)]
			o.spare[*start] = it
			*start++
		}
		o.items, o.spare = o.spare, o.items
		differing &^= (1<<digitBits - 1) << shift
	}
}
