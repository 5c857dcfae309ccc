package sprite

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/runtime"
)

// Source is what draws things of its own among the sprites, as a tile map or a particle system does.
type Source interface {
	// List adds what may be seen to q. It is called at the start of each draw, and so once for each view.
	List(q *Queue)
	// DrawItem draws a thing that List added. It starts with BlendAlpha and no glow, and may leave either changed.
	DrawItem(item int)
}

// Include has a source's things drawn among the sprites from now on.
func (s *System) Include(source Source) { s.sources = append(s.sources, source) }

// Below has draw called in each frame just before the sprites of a layer.
func (s *System) Below(layer int16, draw func()) { s.Include(&call{layer, draw}) }

// call is the source behind [System.Below].
type call struct {
	layer int16
	draw  func()
}

func (c *call) List(q *Queue) { q.AddUnder(c.layer, 0) }
func (c *call) DrawItem(int)  { c.draw() }

// Queue takes the things of a [Source], each by a number of the source's choice.
// Those in the same place are drawn in the order in which they were added.
type Queue struct {
	entries []entry
	// source is the index of the source that is adding.
	source int32
}

type entry struct {
	// place is comparable with the high part of a sprite's key.
	place        uint64
	item         int
	source, turn int32
}

// AddUnder puts an item under all the sprites of a layer.
func (q *Queue) AddUnder(layer int16, item int) { q.add(layerBits(layer), item) }

// Add puts an item among those sprites of a layer that are sorted by y, under any whose y is
// the same. It is over the layer's other sprites.
func (q *Queue) Add(layer int16, y float32, item int) { q.add(layerBits(layer)|yBits(y), item) }

// AddOver puts an item over all the sprites of a layer.
func (q *Queue) AddOver(layer int16, item int) { q.Add(layer, float32(math.Inf(1)), item) }

func (q *Queue) add(place uint64, item int) {
	q.entries = append(q.entries, entry{place, item, q.source, int32(len(q.entries))})
}

// listItems returns the things of all sources, in drawing order.
func (s *System) listItems() []entry {
	q := &s.queue
	q.entries = q.entries[:0]
	for i, source := range s.sources {
		q.source = int32(i)
		source.List(q)
	}
	slices.SortFunc(q.entries, func(a, b entry) int {
		if a.place == b.place {
			return int(a.turn - b.turn)
		}
		return cmp.Compare(a.place, b.place)
	})
	return q.entries
}

// drawItems draws the sources' things that have not been drawn, up to and including a place.
func (s *System) drawItems(last uint64) {
	for ; len(s.pending) > 0 && s.pending[0].place <= last; s.pending = s.pending[1:] {
		s.canvas.SetBlend(runtime.BlendAlpha)
		s.canvas.SetGlow(runtime.Glow{})
		s.sources[s.pending[0].source].DrawItem(s.pending[0].item)
	}
}
