package particle

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/runtime"
)

// drawList puts a system's clouds and pools in their places among the sprites. It is a [sprite.Source].
type drawList struct {
	system  *System
	painter painter
	pools   *ecs.Query3[Pool, sprite.Sprite, runtime.Glow]
	// items is what the current view sees.
	items []item
}

// item is a cloud or a pool, and how to draw it.
type item struct {
	cloud *cloud
	pool  *Pool
	layer int16
	// y is its place among the sprites of its layer that are sorted by y.
	y     float32
	blend runtime.Blend
	glow  runtime.Glow
}

// overAll is the y of an item that is over every sprite of its layer.
const overAll = math.MaxFloat32

func newDrawList(s *System) *drawList {
	return &drawList{
		system:  s,
		painter: painter{world: s.engine.World, rt: s.engine.Runtime, warned: map[Traits]bool{}},
		pools:   ecs.NewQuery3[Pool, sprite.Sprite, runtime.Glow](s.engine.World, ecs.Optional[sprite.Sprite](), ecs.Optional[runtime.Glow]()),
	}
}

// joinSprites has the world's sprite system draw the list, whenever that was installed.
func (l *drawList) joinSprites() {
	if sprites := sprite.SystemOf(l.system.engine.World); sprites != nil && sprites != l.painter.sprites {
		l.painter.sprites = sprites
		sprites.Include(l)
	}
}

// drawAlone draws the list for a game that has no sprite system.
func (l *drawList) drawAlone() {
	if l.painter.sprites != nil {
		return
	}
	l.collect()
	slices.SortStableFunc(l.items, func(a, b item) int { return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(a.y, b.y)) })
	l.painter.rt.PushState()
	for i := range l.items {
		l.DrawItem(i)
	}
	l.painter.rt.PopState()
}

// List implements [sprite.Source].
func (l *drawList) List(q *sprite.Queue) {
	l.collect()
	for i := range l.items {
		q.Add(l.items[i].layer, l.items[i].y, i)
	}
}

func (l *drawList) collect() {
	l.items = l.items[:0]
	l.painter.begin(l.system.engine.Alpha())
	view := l.painter.rt.VisibleArea()
	for _, clouds := range l.system.allClouds() {
		for i := 0; clouds != nil && i < len(clouds.list); i++ {
			if c := &clouds.list[i]; len(c.Specks) > 0 && l.painter.area(c).Overlaps(view) {
				l.items = append(l.items, cloudItem(c))
			}
		}
	}
	for _, row := range l.pools.All() {
		pool, look, glow := row.Get()
		look = cmp.Or(look, &sprite.Sprite{Layer: math.MaxInt16})
		if !look.Hidden {
			l.items = append(l.items, item{pool: pool, layer: look.Layer, y: overAll, blend: look.Blend, glow: *cmp.Or(glow, &runtime.Glow{})})
		}
	}
}

func cloudItem(c *cloud) item {
	it := item{cloud: c, layer: c.Traits.Layer, y: overAll, blend: c.Traits.Blend, glow: c.Traits.Glow}
	if c.Traits.SortByY {
		// This is just in front of the entity's own sprite, as a flame is of its torch.
		it.y = math.Nextafter32(c.At.Position.Y, overAll)
	}
	return it
}

// DrawItem implements [sprite.Source].
func (l *drawList) DrawItem(index int) {
	it := &l.items[index]
	p := &l.painter
	p.rt.SetBlend(it.blend)
	p.rt.SetGlow(it.glow)
	if it.cloud != nil {
		p.drawCloud(it.cloud)
	} else {
		p.pools.Draw(p.rt, it.pool, p.alpha)
	}
}
