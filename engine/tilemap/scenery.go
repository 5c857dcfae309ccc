package tilemap

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/sprite"
)

// scenery is the parts of maps that are drawn among the sprites. It is a [sprite.Scenery].
type scenery struct {
	system *System
	tiles  []looseTile
	covers []cover
	items  []sceneryItem // in order
	depths []sprite.Depth
	batch  batch
}

// cover is the layers of a map that are over the sprites of one layer.
type cover struct {
	renderer *Renderer
	layers   []*tiled.Layer
}

type sceneryItem struct {
	sprite.Depth
	isCover bool
	index   int32
}

// Gather finds the tiles in view, and sorts them.
func (s *scenery) Gather() []sprite.Depth {
	s.tiles, s.covers, s.items = s.tiles[:0], s.covers[:0], s.items[:0]
	e := s.system.engine
	for _, entity := range s.system.list() {
		if shown, ok := s.system.show(entity); ok && shown.sorted < shown.over {
			s.add(shown, e.Runtime, e.Elapsed())
		}
	}
	slices.SortFunc(s.items, func(a, b sceneryItem) int {
		if a.Depth == b.Depth {
			return cmp.Compare(a.index, b.index)
		}
		return cmp.Or(cmp.Compare(a.Layer, b.Layer), cmp.Compare(a.Y, b.Y))
	})
	s.depths = s.depths[:0]
	for _, item := range s.items {
		s.depths = append(s.depths, item.Depth)
	}
	return s.depths
}

func (s *scenery) add(shown shownMap, canvas Canvas, elapsed time.Duration) {
	first := len(s.tiles)
	s.tiles = shown.appendTiles(s.tiles, canvas, shown.m.Layers[shown.sorted:shown.over], elapsed)
	for i := first; i < len(s.tiles); i++ {
		s.items = append(s.items, sceneryItem{Depth: sprite.Depth{Layer: shown.SpriteLayer, Y: s.tiles[i].foot}, index: int32(i)})
	}
	over := sprite.Depth{Layer: shown.SpriteLayer, Y: float32(math.Inf(1))}
	s.items = append(s.items, sceneryItem{Depth: over, isCover: true, index: int32(len(s.covers))})
	s.covers = append(s.covers, cover{shown.Renderer, shown.m.Layers[shown.over:]})
}

// Draw draws a run of what Gather found.
func (s *scenery) Draw(from, to int) {
	e := s.system.engine
	s.batch.canvas = e.Runtime
	for _, item := range s.items[from:to] {
		if item.isCover {
			s.batch.finish()
			s.covers[item.index].renderer.drawLayers(e.Runtime, s.covers[item.index].layers, e.Elapsed())
			continue
		}
		tile := &s.tiles[item.index]
		s.batch.setBlend(tile.blend)
		*s.batch.add(tile.sprite, tile.tint, tile.foot) = tile.at
	}
	s.batch.finish()
}
