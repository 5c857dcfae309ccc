package hierarchy

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
)

// Local is the component that holds a child's place relative to its parent.
// It has no effect without a parent that has a transform, nor in a cycle of
// parents or below one. A child without it keeps its own place.
type Local struct {
	geom.Transform
	// Upright keeps the parent's rotation out of the child's own. The child still swings round with it.
	Upright bool
	// PositionOnly takes nothing from the parent but its position. The child's own transform
	// keeps its rotation and scale, for other systems to change, and those of the Local are unused.
	PositionOnly bool
	// WholePixels rounds the offset from the parent, so that the parts of
	// one machine are rounded to the screen together.
	WholePixels bool
}

// Needs names the part that places children, for the engine's warning.
func (Local) Needs() string { return installCall }

const installCall = "hierarchy.Install"

// At returns the Local that is at (x, y) from the parent.
func At(x, y float32) Local { return Local{Transform: geom.At(x, y)} }

// In returns where l is in the world, given where its parent is. A mirrored
// parent mirrors its child. Scales multiply axis by axis, so nothing is sheared.
func (l *Local) In(parent geom.Transform) geom.Transform {
	at := l.Transform
	l.place(&at, &parent)
	return at
}

// place moves a child's transform to where l puts it.
func (l *Local) place(at, parent *geom.Transform) {
	offset := l.Position
	if !l.PositionOnly {
		offset = offset.Mul(parent.Scale)
		if parent.Rotation != 0 {
			offset = offset.Rotate(parent.Rotation)
		}
		at.Scale = l.Scale.Mul(parent.Scale)
		at.Rotation = mirrored(*parent, l.Rotation)
		if !l.Upright {
			at.Rotation += parent.Rotation
		}
	}
	if l.WholePixels {
		offset = offset.Round()
	}
	at.Position = parent.Position.Add(offset)
}

// Within undoes [Local.In]: it returns the Local that puts a child of parent at
// a place in the world. An axis on which the parent has scale 0 counts as scale 1.
func Within(parent, at geom.Transform) Local {
	return Local{Transform: geom.Transform{
		Position: unscale(at.Position.Sub(parent.Position).Rotate(-parent.Rotation), parent.Scale),
		Scale:    unscale(at.Scale, parent.Scale),
		Rotation: mirrored(parent, at.Rotation-parent.Rotation),
	}}
}

// mirrored returns a child's rotation, reversed if its parent is mirrored.
func mirrored(parent geom.Transform, rotation float32) float32 {
	if (parent.Scale.X < 0) != (parent.Scale.Y < 0) {
		return -rotation
	}
	return rotation
}

func unscale(v, scale geom.Vec) geom.Vec {
	if scale.X != 0 {
		v.X /= scale.X
	}
	if scale.Y != 0 {
		v.Y /= scale.Y
	}
	return v
}

// System places a world's children.
type System struct {
	childOf    *ecs.Relation
	children   *ecs.Query2[geom.Transform, Local]
	transforms *ecs.Map1[geom.Transform]
	locals     *ecs.Map1[Local]
	// placed holds the entities whose children are still to be placed. It is not recursion, as a chain may be very deep.
	placed []ecs.Entity
}

// Install adds a system called "hierarchy" to e's Tick phase.
func Install(e *engine.Engine) *System {
	s := NewSystem(e.World)
	e.Add(engine.Tick, "hierarchy", s.Tick)
	return s
}

// NewSystem returns a system for a game that calls Tick itself.
func NewSystem(w *ecs.World) *System {
	engine.Provide(w, installCall)
	return &System{
		childOf: ecs.NewRelation[ecs.ChildOf](w), children: ecs.NewQuery2[geom.Transform, Local](w, ecs.With[ecs.ChildOf]()),
		transforms: ecs.NewMap1[geom.Transform](w), locals: ecs.NewMap1[Local](w),
	}
}

// Tick sets the transform of every child, parents first. It may be called more than once in a tick.
func (s *System) Tick() {
	for e, row := range s.children.All() {
		parent := s.childOf.Target(e)
		parentAt := s.transforms.Get(parent)
		if parentAt != nil && s.locals.Get(parent) != nil && !s.childOf.Target(parent).IsZero() {
			continue // placeBelow reaches it from an ancestor
		}
		if parentAt != nil {
			at, local := row.Get()
			local.place(at, parentAt)
		}
		s.placeBelow(e)
	}
}

func (s *System) placeBelow(top ecs.Entity) {
	s.placed = append(s.placed, top)
	for len(s.placed) > 0 {
		parent := s.placed[len(s.placed)-1]
		s.placed = s.placed[:len(s.placed)-1]
		for child := range s.childOf.Sources(parent) {
			if at, local := s.transforms.Get(child), s.locals.Get(child); at != nil && local != nil {
				local.place(at, s.transforms.Get(parent))
				s.placed = append(s.placed, child)
			}
		}
	}
}

// Attach makes child follow parent from where it is now, and die with it. It
// reports false, and does nothing, if either is dead or has no transform.
func (s *System) Attach(child, parent ecs.Entity) bool {
	at, parentAt := s.transforms.Get(child), s.transforms.Get(parent)
	if at == nil || parentAt == nil {
		return false
	}
	s.locals.Add(child, Within(*parentAt, *at))
	s.childOf.Set(child, parent)
	return true
}

// Detach leaves child where it is, with no parent.
func (s *System) Detach(child ecs.Entity) {
	s.locals.Remove(child)
	s.childOf.Set(child, ecs.Entity{})
}
