package sprite

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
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
	// JumpDistance is how far an entity can move in a tick and still be
	// interpolated. Beyond it, it is taken to have jumped. It starts at 64.
	JumpDistance float32

	canvas   Canvas
	query    *ecs.Query2[geom.Transform, Sprite]
	previous []memory // by entity index
	round    uint32   // counts the calls of Remember
	inserts  []insert // by layer
	order    order

	// The rest is for the draw in progress.
	alpha      float32
	pending    []insert
	looks      [batchSize]runtime.Look
	transforms [batchSize]geom.Transform
}

type memory struct {
	entity ecs.Entity
	at     geom.Transform
	round  uint32
}

type insert struct {
	layer int16
	draw  func()
}

// Install adds a system called "sprite" to e's Remember and Draw phases. It does not clear the screen.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World, e.Runtime)
	e.Add(engine.Remember, "sprite", s.Remember)
	e.Add(engine.Draw, "sprite", func() { s.Draw(e.Alpha()) })
	return s
}

// NewSystem returns a system for a game that calls Remember and Draw itself.
func NewSystem(w *ecs.World, canvas Canvas) *System {
	s := &System{JumpDistance: 64, canvas: canvas, query: ecs.NewQuery2[geom.Transform, Sprite](w)}
	ecs.SetTransient(w, latest{s})
	return s
}

type latest struct{ system *System }

// SystemOf returns the system that was last made for w, or nil. Tools find it so.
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

// Remember notes where every sprite is, before a tick moves it.
func (s *System) Remember() {
	s.round++
	for entities, columns := range s.query.Tables() {
		transforms, _ := columns.Get()
		for i, e := range entities {
			if missing := e.Index() + 1 - len(s.previous); missing > 0 {
				s.previous = append(s.previous, make([]memory, missing)...)
			}
			s.previous[e.Index()] = memory{e, transforms[i], s.round}
		}
	}
}

// Draw draws the sprites a fraction alpha of the way from where Remember saw them to where they are.
func (s *System) Draw(alpha float32) {
	s.canvas.PushState()
	s.alpha, s.pending = alpha, s.inserts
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
	s.reachLayer(math.MaxInt16)
	s.canvas.PopState()
}

// drawColumns draws rows that are in order, in batches that share a layer and a blend mode.
func (s *System) drawColumns(entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) {
	var n int
	for start := 0; start < len(sprites); start += n {
		first := &sprites[start]
		if n = copyAlike(&s.looks, sprites[start:min(start+batchSize, len(sprites))]); first.Hidden {
			continue
		}
		at := transforms[start : start+n]
		if s.alpha < 1 {
			at = s.transforms[:copy(s.transforms[:], at)]
			s.interpolate(entities[start:start+n], at)
		}
		s.reachLayer(first.Layer)
		s.canvas.SetBlend(first.Blend)
		s.canvas.DrawSprites(s.looks[:n], at)
	}
}

// copyAlike copies the looks of the sprites that can be drawn together with the first, and returns their number.
func copyAlike(looks *[batchSize]runtime.Look, sprites []Sprite) int {
	layer, blend, hidden := sprites[0].Layer, sprites[0].Blend, sprites[0].Hidden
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

func (s *System) interpolate(entities []ecs.Entity, transforms []geom.Transform) {
	previous, alpha, limit := s.previous, s.alpha, s.JumpDistance*s.JumpDistance
	for i, e := range entities {
		if e.Index() >= len(previous) {
			continue
		}
		was, at := &previous[e.Index()], &transforms[i]
		moved := at.Position.Sub(was.at.Position)
		if was.entity != e || was.round != s.round || moved.Dot(moved) > limit {
			continue
		}
		at.Position = was.at.Position.Add(moved.Scale(alpha))
		turned := at.Rotation - was.at.Rotation
		if turned > math.Pi || turned < -math.Pi {
			turned = geom.AngleBetween(0, turned)
		}
		at.Rotation = was.at.Rotation + turned*alpha
		// A change of sign is a sprite turning to face the other way, not shrinking through nothing.
		if at.Scale != was.at.Scale && at.Scale.X*was.at.Scale.X >= 0 && at.Scale.Y*was.at.Scale.Y >= 0 {
			at.Scale = was.at.Scale.Lerp(at.Scale, alpha)
		}
	}
}

// reachLayer draws whatever has been put below a layer and is still to come.
func (s *System) reachLayer(layer int16) {
	for ; len(s.pending) > 0 && s.pending[0].layer <= layer; s.pending = s.pending[1:] {
		s.canvas.SetBlend(runtime.BlendAlpha)
		s.pending[0].draw()
	}
}

// Pick returns the topmost entity whose sprite's frame covers a point of the world, or the zero Entity.
func (s *System) Pick(point geom.Vec) (top ecs.Entity) {
	var topKey uint64
	for e, row := range s.query.All() {
		at, sprite := row.Get()
		toLocal, ok := at.Matrix().Invert()
		if k := key(e, at, sprite); ok && !sprite.Hidden && k >= topKey &&
			sprite.Bounds(s.canvas.SpriteBounds(sprite.Sprite)).Contains(toLocal.Apply(point)) {
			top, topKey = e, k
		}
	}
	return top
}
