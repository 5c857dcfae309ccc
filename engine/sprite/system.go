package sprite

import (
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
	glows   *ecs.Map1[runtime.Glow]
	glowing *ecs.Query2[runtime.Glow, Sprite]
	sources []Source
	queue   Queue
	order   order

	// The rest is for the draw in progress.
	alpha      float32
	anyGlows   bool
	pending    []entry
	looks      [batchSize]runtime.Look
	transforms [batchSize]geom.Transform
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
		glows: ecs.NewMap1[runtime.Glow](w), glowing: ecs.NewQuery2[runtime.Glow, Sprite](w),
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

// Draw draws the sprites a fraction alpha of the way from where Remember saw them to where they are.
func (s *System) Draw(alpha float32) {
	s.canvas.PushState()
	s.alpha = alpha
	s.anyGlows = s.glowing.Count() > 0
	s.pending = s.listItems()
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
	s.drawItems(math.MaxUint64)
	s.canvas.PopState()
}

// drawColumns draws rows that are in order, in batches that share a layer, a blend mode and a glow.
func (s *System) drawColumns(entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) {
	var n int
	for start := 0; start < len(sprites); start += n {
		first := &sprites[start]
		n = min(batchSize, len(sprites)-start)
		if len(s.pending) > 0 {
			s.drawItems(keyOf(entities[start], &transforms[start], first).high)
			n = s.beforeNextItem(entities[start:start+n], transforms[start:], sprites[start:])
		}
		var glow runtime.Glow
		if s.anyGlows {
			glow, n = s.sameGlow(entities[start:start+n], sprites[start:])
		}
		n = copyAlike(&s.looks, sprites[start:start+n])
		if first.Hidden {
			continue
		}
		at := transforms[start : start+n]
		if s.tracker.Moves(s.alpha) || s.motion.PixelsPerUnit != 0 {
			copy(s.transforms[:], at)
			at = s.transforms[:n]
			s.place(entities[start:start+n], at, s.alpha)
		}
		s.canvas.SetGlow(glow)
		s.canvas.SetBlend(first.Blend)
		s.canvas.DrawSprites(s.looks[:n], at)
	}
}

// copyAlike copies the looks of the sprites that can be drawn together with the first, and returns their number.
func copyAlike(looks *[batchSize]runtime.Look, sprites []Sprite) int {
	first := sprites[0]
	copies := looks[:len(sprites)]
	for i := range copies {
		sprite := &sprites[i]
		if !isAlike(sprite, &first) {
			return i
		}
		copies[i] = sprite.Look
	}
	return len(sprites)
}

func isAlike(a, b *Sprite) bool {
	return a.Layer == b.Layer && a.Blend == b.Blend && a.Hidden == b.Hidden
}

// beforeNextItem returns how many of the rows can be drawn before the next thing of a source is due.
func (s *System) beforeNextItem(entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) int {
	if len(s.pending) == 0 || s.pending[0].place>>layerShift > layerBits(sprites[0].Layer)>>layerShift {
		return len(entities)
	}
	for i, e := range entities {
		if !isAlike(&sprites[i], &sprites[0]) || keyOf(e, &transforms[i], &sprites[i]).high >= s.pending[0].place {
			return i
		}
	}
	return len(entities)
}

// sameGlow returns the glow of the first entity, and how many in a row have it and are otherwise alike.
func (s *System) sameGlow(entities []ecs.Entity, sprites []Sprite) (glow runtime.Glow, count int) {
	for i, e := range entities {
		var own runtime.Glow
		if component := s.glows.Get(e); component != nil {
			own = *component
		}
		if i > 0 && (own != glow || !isAlike(&sprites[i], &sprites[0])) {
			return glow, i
		}
		glow = own
	}
	return glow, len(entities)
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
