package tilemap

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// batchSize is how many sprites go to the canvas at once. They stay in the processor's cache.
const batchSize = 256

// batch queues tiles for a canvas, or for a list that is to be sorted.
type batch struct {
	canvas Canvas
	// list, unless it is nil, takes the tiles in place of canvas.
	list *tileList
	// blend is BlendAlpha while tiles are drawn with whatever mode the canvas had.
	blend runtime.Blend
	// foot is the y of the world at which the queued tiles stand. Only a list needs it.
	foot float32

	count  int
	looks  [batchSize]runtime.Look
	places [batchSize]geom.Transform
}

// add queues a sprite, and returns its place for the caller to fill in.
func (b *batch) add(sprite runtime.SpriteID, tint runtime.Tint) *geom.Transform {
	if b.count == batchSize {
		b.flush()
	}
	i := b.count
	b.count++
	look := &b.looks[i]
	look.Sprite, look.Tint = sprite, tint
	look.Centered = true
	return &b.places[i]
}

func (b *batch) flush() {
	if b.list != nil {
		for i := range b.count {
			b.list.add(b.looks[i], b.places[i], b.foot, b.blend)
		}
	} else if b.count > 0 {
		b.canvas.DrawSprites(b.looks[:b.count], b.places[:b.count])
	}
	b.count = 0
}

// setFoot applies to the tiles that are added from now on.
func (b *batch) setFoot(y float32) {
	if b.list != nil {
		b.flush()
		b.foot = y
	}
}

// setBlend applies to the tiles that are added from now on.
func (b *batch) setBlend(blend runtime.Blend) {
	if blend == b.blend {
		return
	}
	b.flush()
	if b.blend != runtime.BlendAlpha {
		b.canvas.PopState()
	}
	b.blend = blend
	if blend != runtime.BlendAlpha {
		b.canvas.PushState()
		b.canvas.SetBlend(blend)
	}
}

// finish flushes, and gives the canvas its own blend mode back.
func (b *batch) finish() {
	b.setBlend(runtime.BlendAlpha)
	b.flush()
}
