package sprite

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Canvas is the part of a runtime that sprites need.
type Canvas interface {
	runtime.Graphics
	SpriteBounds(sprite runtime.SpriteID) geom.Rect
}

// batchSize keeps the sprites on their way to the runtime in the processor's nearest cache.
const batchSize = 256

// System draws a world's sprites.
type System struct {
	// JumpDistance is the farthest that an entity can move in a tick and still be
	// interpolated. A sudden step of over a fifth of it is a jump too. It starts at 64.
	JumpDistance float32

	canvas  Canvas
	query   *ecs.Query2[geom.Transform, Sprite]
	places  *ecs.Map1[geom.Transform]
	motion  *motion.World
	tracker *motion.Tracker
	inserts []insert // by layer
	order   order

	// The rest is for the draw in progress.
	alpha      float32
	pending    []insert
	looks      [batchSize]runtime.Look
	transforms [batchSize]geom.Transform
}

type insert struct {
	layer int16
	draw  func()
}

// Install adds a system called "sprite" to e's Remember and Draw phases, the latter at
// [engine.WorldOrder], and calls [SmoothCorrections]. It does not clear the screen.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World, e.Runtime)
	e.Add(engine.Remember, "sprite", s.Remember)
	e.Add(engine.Draw, "sprite", func() { s.Draw(e.Alpha()) })
	SmoothCorrections(e)
	return s
}

// NewSystem returns a system for a game that calls Remember and Draw itself.
func NewSystem(w *ecs.World, canvas Canvas) *System {
	s := &System{
		JumpDistance: motion.DefaultJumpDistance, canvas: canvas, motion: motion.Of(w),
		query: ecs.NewQuery2[geom.Transform, Sprite](w), places: ecs.NewMap1[geom.Transform](w),
	}
	s.tracker = motion.NewTracker(s.motion, &s.JumpDistance, s.eachTable)
	s.motion.Sprites = s.tracker
	engine.Provide(w, installCall)
	ecs.SetTransient(w, latest{s})
	return s
}

type latest struct{ system *System }

// SystemOf returns the system that was last made for w, or nil. It is for tools such as the inspector.
func SystemOf(w *ecs.World) *System {
	if l := ecs.Resource[latest](w); l != nil {
		return l.system
	}
	return nil
}

// Below has draw called in each frame just before the sprites of a layer: for a tile map or particles.
func (s *System) Below(layer int16, draw func()) {
	s.inserts = append(s.inserts, insert{layer, draw})
	slices.SortStableFunc(s.inserts, func(a, b insert) int { return cmp.Compare(a.layer, b.layer) })
}

// Draw draws the sprites a fraction alpha of the way from where Remember saw them to where they are.
func (s *System) Draw(alpha float32) {
	s.canvas.PushState()
	s.alpha = alpha
	s.pending = s.inserts
	if s.inOrder() {
		for entities, columns := range s.query.Tables() {
			transforms, sprites := columns.Get()
			s.drawColumns(entities, transforms, sprites)
		}
	} else {
		for items := range slices.Chunk(s.visibleInOrder(), batchSize) {
			s.drawColumns(s.order.gather(items))
		}
	}
	s.drawInserts(math.MaxInt16)
	s.canvas.PopState()
}

// drawColumns draws rows that are in order, in batches that share a layer and a blend mode.
func (s *System) drawColumns(entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) {
	var n int
	for start := 0; start < len(sprites); start += n {
		first := &sprites[start]
		n = copyAlike(&s.looks, sprites[start:min(start+batchSize, len(sprites))])
		if first.Hidden {
			continue
		}
		at := transforms[start : start+n]
		if s.tracker.Moves(s.alpha) || s.motion.PixelsPerUnit != 0 {
			copy(s.transforms[:], at)
			at = s.transforms[:n]
			s.place(entities[start:start+n], at, s.alpha)
		}
		s.drawInserts(first.Layer)
		s.canvas.SetBlend(first.Blend)
		s.canvas.DrawSprites(s.looks[:n], at)
	}
}

// copyAlike copies the looks of the sprites that can be drawn together with the first, and returns their number.
func copyAlike(looks *[batchSize]runtime.Look, sprites []Sprite) int {
	layer := sprites[0].Layer
	blend := sprites[0].Blend
	hidden := sprites[0].Hidden
	copies := looks[:len(sprites)]
	for i := range copies {
		sprite := &sprites[i]
		if sprite.Layer != layer || sprite.Blend != blend || sprite.Hidden != hidden {
			return i
		}
		copies[i] = sprite.Look
	}
	return len(sprites)
}

// drawInserts makes the calls of [System.Below] that are due before a layer and have not been made in this draw.
func (s *System) drawInserts(layer int16) {
	for ; len(s.pending) > 0 && s.pending[0].layer <= layer; s.pending = s.pending[1:] {
		s.canvas.SetBlend(runtime.BlendAlpha)
		s.pending[0].draw()
	}
}

// Pick returns the topmost entity whose sprite's frame covers a point of the world, or the zero Entity.
func (s *System) Pick(point geom.Vec) (top ecs.Entity) {
	var topKey key
	for e, row := range s.query.All() {
		at, sprite := row.Get()
		k := keyOf(e, at, sprite)
		if sprite.Hidden || k.less(topKey) {
			continue
		}
		toLocal, ok := at.Matrix().Invert()
		if ok && sprite.Bounds(s.canvas.SpriteBounds(sprite.Sprite)).Contains(toLocal.Apply(point)) {
			top, topKey = e, k
		}
	}
	return top
}
