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
	inserts  []insert // by layer
	order    order

	// The rest is for the draw in progress.
	alpha      float32
	pending    []insert
	style      style
	count      int
	looks      [batchSize]runtime.Look
	transforms [batchSize]geom.Transform
}

type memory struct {
	entity ecs.Entity
	at     geom.Transform
}

type insert struct {
	layer int16
	draw  func()
}

// style is what the sprites in a batch share.
type style struct {
	layer int16
	blend runtime.Blend
}

// Install adds a system called "sprites" to e's Remember and Draw phases. It does not clear the screen.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World, e.Runtime)
	e.Add(engine.Remember, "sprites", s.Remember)
	e.Add(engine.Draw, "sprites", func() { s.Draw(e.Alpha()) })
	return s
}

// NewSystem returns a system for a game that calls Remember and Draw itself.
func NewSystem(w *ecs.World, canvas Canvas) *System {
	return &System{JumpDistance: 64, canvas: canvas, query: ecs.NewQuery2[geom.Transform, Sprite](w)}
}

// Below has draw called in each frame just before the sprites of a layer: for a tile map or particles.
func (s *System) Below(layer int16, draw func()) {
	s.inserts = append(s.inserts, insert{layer, draw})
	slices.SortStableFunc(s.inserts, func(a, b insert) int { return cmp.Compare(a.layer, b.layer) })
}

// Remember notes where every sprite is, before a tick moves it.
func (s *System) Remember() {
	for entities, columns := range s.query.Tables() {
		transforms, _ := columns.Get()
		for i, e := range entities {
			if missing := e.Index() + 1 - len(s.previous); missing > 0 {
				s.previous = append(s.previous, make([]memory, missing)...)
			}
			s.previous[e.Index()] = memory{e, transforms[i]}
		}
	}
}

// Draw draws the sprites a fraction alpha of the way from where Remember saw them to where they are.
func (s *System) Draw(alpha float32) {
	s.canvas.PushState()
	s.alpha, s.pending = alpha, s.inserts
	s.restyle(style{layer: math.MinInt16})
	if s.inOrder() {
		for entities, columns := range s.query.Tables() {
			transforms, sprites := columns.Get()
			s.drawColumns(entities, transforms, sprites)
		}
	} else {
		for _, item := range s.visibleInOrder() {
			entities, transforms, sprites := s.order.row(item)
			s.drawColumns(entities, transforms, sprites)
		}
	}
	s.restyle(style{layer: math.MaxInt16})
	s.canvas.PopState()
}

func (s *System) drawColumns(entities []ecs.Entity, transforms []geom.Transform, sprites []Sprite) {
	transforms, entities = transforms[:len(sprites)], entities[:len(sprites)]
	for i := range sprites {
		sprite := &sprites[i]
		if sprite.Hidden {
			continue
		}
		if next := (style{sprite.Layer, sprite.Blend}); next != s.style || s.count == batchSize {
			s.restyle(next)
		}
		slot := uint(s.count) % batchSize
		s.looks[slot], s.transforms[slot] = sprite.Look, transforms[i]
		if s.alpha < 1 {
			s.interpolate(entities[i], &s.transforms[slot])
		}
		s.count++
	}
}

func (s *System) interpolate(e ecs.Entity, at *geom.Transform) {
	if e.Index() >= len(s.previous) {
		return
	}
	was := &s.previous[e.Index()]
	moved := at.Position.Sub(was.at.Position)
	if was.entity != e || moved.Dot(moved) > s.JumpDistance*s.JumpDistance {
		return
	}
	at.Position = was.at.Position.Add(moved.Scale(s.alpha))
	if at.Rotation != was.at.Rotation {
		at.Rotation = was.at.Rotation + geom.AngleBetween(was.at.Rotation, at.Rotation)*s.alpha
	}
	// A change of sign is a sprite turning to face the other way, not shrinking through nothing.
	if at.Scale != was.at.Scale && at.Scale.X*was.at.Scale.X >= 0 && at.Scale.Y*was.at.Scale.Y >= 0 {
		at.Scale = was.at.Scale.Lerp(at.Scale, s.alpha)
	}
}

// restyle draws the batch so far and whatever lies below the next, and starts that.
func (s *System) restyle(next style) {
	s.canvas.DrawSprites(s.looks[:s.count], s.transforms[:s.count])
	for ; len(s.pending) > 0 && s.pending[0].layer <= next.layer; s.pending = s.pending[1:] {
		s.canvas.SetBlend(runtime.BlendAlpha)
		s.pending[0].draw()
	}
	s.canvas.SetBlend(next.blend)
	s.style, s.count = next, 0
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
