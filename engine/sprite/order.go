package sprite

import (
	"math"
	"math/bits"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// key orders sprites by layer, then by y where that is asked for, then by entity index.
// Those take 16, 32 and 24 bits, so the last 8 bits of the index are apart from the rest.
type key struct {
	high uint64
	low  uint8
}

const (
	lowBits = 8
	// The fields of key.high start at these bits, above the rest of the index.
	yShift, layerShift = 16, 48
	// A table has as many rows as there can be entities.
	rowBits = 24
)

func keyOf(e ecs.Entity, at *geom.Transform, sprite *Sprite) key {
	high := layerBits(sprite.Layer) | uint64(e.Index()>>lowBits)
	if sprite.SortByY {
		high |= yBits(at.Position.Y)
	}
	return key{high, uint8(e.Index())}
}

func layerBits(layer int16) uint64 { return uint64(uint16(layer)^1<<15) << layerShift }

func yBits(y float32) uint64 {
	// Adding 0 makes -0 equal to 0, and flipping these bits makes floats order as unsigned numbers do.
	raw := math.Float32bits(y + 0)
	return uint64(raw^(uint32(int32(raw)>>31)|1<<31)) << yShift
}

func (k key) less(other key) bool {
	return k.high < other.high || k.high == other.high && k.low < other.low
}

// inOrder reports whether the world happens to hold its sprites in drawing order.
func (s *System) inOrder() bool {
	var last key
	for entities, columns := range s.query.Tables() {
		transforms, sprites := columns.Get()
		var rising bool
		last, rising = ascending(last, entities, transforms, sprites)
		if !rising {
			return false
		}
	}
	return true
}

// ascending returns the key of the last row, and whether the keys all rise from last.
func ascending(last key, entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) (key, bool) {
	transforms, sprites = transforms[:len(entities)], sprites[:len(entities)]
	for i, e := range entities {
		k := keyOf(e, &transforms[i], &sprites[i])
		if k.less(last) {
			return k, false
		}
		last = k
	}
	return last, true
}

// item is a sprite to sort, packed into 16 bytes: the sort's time is that of moving them.
type item struct {
	high      uint64
	table     uint32
	lowAndRow uint32
}

func (it item) row() uint32   { return it.lowAndRow % (1 << rowBits) }
func (it item) index() uint32 { return uint32(it.high%(1<<yShift))<<lowBits | it.lowAndRow>>rowBits }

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
	entities := o.entities[:len(items)]
	transforms := o.transforms[:len(items)]
	sprites := o.sprites[:len(items)]
	for i, it := range items {
		t := &o.tables[it.table]
		entities[i] = t.entities[it.row()]
		transforms[i] = t.transforms[it.row()]
		sprites[i] = t.sprites[it.row()]
	}
	return entities, transforms, sprites
}

// visibleInOrder sorts the sprites that may be seen. The runtime culls exactly;
// culling roughly here spares a large world the sort.
func (s *System) visibleInOrder() []item {
	o := &s.order
	o.tables = o.tables[:0]
	o.items = o.items[:0]
	// Interpolating and smoothing may each draw a sprite this far from where it is.
	view := s.canvas.VisibleArea().Grow(2 * s.JumpDistance)
	for entities, columns := range s.query.Tables() {
		transforms, sprites := columns.Get()
		for i, e := range entities {
			at, sprite := &transforms[i], &sprites[i]
			if !sprite.Hidden && (view.Contains(at.Position) || view.Grow(s.reach(at, sprite)).Contains(at.Position)) {
				k := keyOf(e, at, sprite)
				o.items = append(o.items, item{k.high, uint32(len(o.tables)), uint32(k.low)<<rowBits | uint32(i)})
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

const digitBits = 11

// sort is a radix sort that skips the bits in which all keys agree.
func (o *order) sort() {
	var differing uint64
	var lastIndex uint32
	byIndex := true
	for _, it := range o.items {
		differing |= it.high ^ o.items[0].high
		byIndex = byIndex && it.index() > lastIndex
		lastIndex = it.index()
	}
	o.spare = resize.Scratch(o.spare, len(o.items))
	if byIndex {
		differing &^= 1<<yShift - 1
	} else {
		o.sortBy(0)
		differing &^= 1<<(digitBits-lowBits) - 1
	}
	for differing != 0 {
		shift := bits.TrailingZeros64(differing) % 64
		o.sortBy(uint(shift) + lowBits)
		differing &^= (1<<digitBits - 1) << shift
	}
}

// digit returns the bits of the key from the given one up, which is 0 or at least lowBits.
func (it item) digit(from uint) uint32 {
	if from == 0 {
		return it.index() % (1 << digitBits)
	}
	return uint32(it.high>>((from-lowBits)%64)) % (1 << digitBits)
}

// sortBy is a stable counting sort on one digit.
func (o *order) sortBy(from uint) {
	var starts [1 << digitBits]uint32
	for _, it := range o.items {
		starts[it.digit(from)]++
	}
	var total uint32
	for i, count := range &starts {
		starts[i] = total
		total += count
	}
	for _, it := range o.items {
		start := &starts[it.digit(from)]
		o.spare[*start] = it
		*start++
	}
	o.items, o.spare = o.spare, o.items
}
