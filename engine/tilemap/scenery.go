package tilemap

import (
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// scenery is the parts of maps that are drawn among the sprites, or over them. It is a [sprite.Source].
type scenery struct {
	system *System
	tiles  tileList
	covers []cover
}

// cover is the layers of a map that are over the sprites of one layer.
type cover struct {
	renderer *Renderer
	layers   []*tiled.Layer
}

// tileList is tiles that are ready to be drawn, apart from their layers.
type tileList struct {
	looks  []runtime.Look
	places []geom.Transform
	runs   []tileRun
	// closed is how many runs belong to earlier maps, and take no more tiles.
	closed int
}

// tileRun is a part of a tileList that no sprite can come between.
type tileRun struct {
	from, to int
	// foot is the y of the world at which its tiles stand.
	foot  float32
	blend runtime.Blend
}

func (l *tileList) add(look runtime.Look, at geom.Transform, foot float32, blend runtime.Blend) {
	last := len(l.runs) - 1
	if last < l.closed || l.runs[last].foot != foot || l.runs[last].blend != blend {
		l.runs = append(l.runs, tileRun{from: len(l.looks), foot: foot, blend: blend})
		last++
	}
	l.looks = append(l.looks, look)
	l.places = append(l.places, at)
	l.runs[last].to = len(l.looks)
}

// List adds the runs of tiles in view by their indices, and the covers by the complements of theirs.
func (s *scenery) List(q *sprite.Queue) {
	s.tiles = tileList{looks: s.tiles.looks[:0], places: s.tiles.places[:0], runs: s.tiles.runs[:0]}
	s.covers = s.covers[:0]
	e := s.system.engine
	for _, entity := range s.system.list() {
		shown, ok := s.system.show(entity)
		if !ok || shown.sorted == shown.over {
			continue
		}
		s.tiles.closed = len(s.tiles.runs)
		shown.collect(&s.tiles, e.Runtime, shown.m.Layers[shown.sorted:shown.over], e.Elapsed())
		for i := s.tiles.closed; i < len(s.tiles.runs); i++ {
			q.Add(shown.SpriteLayer, s.tiles.runs[i].foot, i)
		}
		q.AddOver(shown.SpriteLayer, ^len(s.covers))
		s.covers = append(s.covers, cover{shown.Renderer, shown.m.Layers[shown.over:]})
	}
}

// DrawItem draws one of the things that List added.
func (s *scenery) DrawItem(item int) {
	e := s.system.engine
	if item < 0 {
		s.covers[^item].renderer.drawLayers(e.Runtime, s.covers[^item].layers, e.Elapsed())
		return
	}
	run := s.tiles.runs[item]
	e.Runtime.SetBlend(run.blend)
	e.Runtime.DrawSprites(s.tiles.looks[run.from:run.to], s.tiles.places[run.from:run.to])
}
