// Package motion decides where things are drawn between two ticks, for the sprites and the camera alike.
//
//   - Interpolate, but cut at a jump: [Tracker].
//   - Say that something jumped: [World.Jump].
//   - Ease over what a rollback corrects: [SmoothCorrections].
//
// Nothing here is part of the simulation, or has any effect on it.
package motion

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

// Jump is a set of the parts of a transform that changed at a stroke.
type Jump uint8

// The jumps. One of position cuts the rotation and the scale too.
const (
	Rotation Jump = 1 << iota
	Scale
	position
	Whole = Rotation | Scale | position
)

// World is the transient resource that the parts share.
type World struct {
	// These are the latest trackers made for each, or nil. Targets follows what the views follow.
	Sprites, Camera, Views, Targets, Lights, Maps *Tracker
	// PixelsPerUnit is the zoom of a camera that snaps to pixels, and otherwise 0.
	PixelsPerUnit float32

	world   *ecs.World
	childOf *ecs.Relation
	locals  *ecs.Map1[hierarchy.Local]
	// jumps holds, by entity index, those since the last call of Remember. jumped lists the indices that have one.
	jumps  []Jump
	jumped []int
	// pending is scratch for walking down a family.
	pending []ecs.Entity

	// smoothed is the engine that SmoothCorrections was called for, or nil.
	smoothed *engine.Engine
	// inFrame is false while the world is drawn exactly as it is, as for a screenshot.
	inFrame bool
}

// Of returns the World of w, which it makes if need be.
func Of(w *ecs.World) *World {
	if m := ecs.Resource[World](w); m != nil {
		return m
	}
	return ecs.SetTransient(w, World{world: w, childOf: ecs.NewRelation[ecs.ChildOf](w), locals: ecs.NewMap1[hierarchy.Local](w)})
}

// Snap puts transforms on whole pixels, if the camera snaps.
func (m *World) Snap(transforms []geom.Transform) {
	if zoom := m.PixelsPerUnit; zoom != 0 {
		for i := range transforms {
			at := &transforms[i]
			at.Position = at.Position.Scale(zoom).Round().Scale(1 / zoom)
		}
	}
}

// clock returns nil in a world with no engine.
func (m *World) clock() *engine.Clock { return ecs.Resource[engine.Clock](m.world) }

// Jump notes that e jumped in this tick, and with it the children that follow it. The zero Entity is the camera.
func (m *World) Jump(e ecs.Entity, jump Jump) {
	if !m.mark(e, jump) || e.IsZero() {
		return
	}
	m.pending = append(m.pending, e)
	for len(m.pending) > 0 {
		parent := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		for child := range m.childOf.Sources(parent) {
			local := m.locals.Get(child)
			follows := local != nil && (jump == Whole || !local.PositionOnly)
			if follows && m.mark(child, Whole) {
				m.pending = append(m.pending, child)
			}
		}
	}
}

// mark reports whether the jump is new.
func (m *World) mark(e ecs.Entity, jump Jump) bool {
	m.jumps = resize.AtLeast(m.jumps, e.Index()+1)
	before := m.jumps[e.Index()]
	if before == 0 {
		m.jumped = append(m.jumped, e.Index())
	}
	m.jumps[e.Index()] |= jump
	return before|jump != before
}

func (m *World) jumpOf(e ecs.Entity) Jump {
	if len(m.jumped) == 0 || e.Index() >= len(m.jumps) {
		return 0
	}
	return m.jumps[e.Index()]
}

func (m *World) forgetJumps() {
	for _, index := range m.jumped {
		m.jumps[index] = 0
	}
	m.jumped = m.jumped[:0]
}
