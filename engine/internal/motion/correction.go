package motion

import (
	"math"
	"slices"
	"time"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
)

const (
	systemName = "smoothing"
	// halfLife is how long a correction takes to halve.
	halfLife = 35 * time.Millisecond
	// A correction ends when it is below this fraction of the jump distance, and this many radians.
	leastOffset, leastTurn = 0.001, 0.002
)

// correction is how far from its true place a thing is drawn, since a rollback moved it.
type correction struct {
	entity ecs.Entity
	offset geom.Vec
	turn   float32
	listed bool

	// The rest is for the rollback in progress, whose number it holds: where the thing was before it, and whether it jumps in it.
	rollback uint32
	position geom.Vec
	rotation float32
	jumped   bool
}

// SmoothCorrections adds the systems that make the trackers of e's world ease over what a rollback corrects. A second call does nothing.
func SmoothCorrections(e *engine.Engine) {
	m := Of(e.World)
	if m.smoothed != nil {
		return
	}
	m.smoothed = e
	var rollingBack, repeated bool
	e.Add(engine.Frame, systemName, func() {
		m.inFrame = true
		m.fade(e.Runtime.FrameTime())
	})
	e.Add(engine.BeforeRollback, systemName, func() {
		rollingBack = true
		repeated = false
		for _, t := range m.trackers() {
			if t != nil {
				t.rollbacks++
				t.each(t.noteAll)
			}
		}
	})
	// Watching each tick that runs again tells a jump from a drift, and leaves the trails right for drawing.
	e.Prepend(engine.Tick, systemName, func() {
		if rollingBack {
			m.watchRepeat(e.Ticks(), repeated)
			repeated = true
		}
	})
	e.Add(engine.AfterRollback, systemName, func() {
		rollingBack = false
		for _, t := range m.trackers() {
			if t != nil {
				t.each(t.correctAll)
			}
		}
	})
	e.AddAt(engine.Overlay, math.MaxInt, systemName, func() { m.inFrame = false })
}

// trackers returns the trackers, of which any may be nil.
func (m *World) trackers() [6]*Tracker {
	return [...]*Tracker{m.Sprites, m.Camera, m.Views, m.Targets, m.Lights, m.Maps}
}

// watchRepeat runs before each repeated tick. afterAnother is false for the first of them.
func (m *World) watchRepeat(tick uint64, afterAnother bool) {
	for _, t := range m.trackers() {
		if t != nil {
			t.repeating = afterAnother
			t.rememberAt(tick - 1)
			t.repeating = false
		}
	}
	m.forgetJumps()
}

// note records where things are before a rollback.
func (t *Tracker) note(entities []ecs.Entity, transforms []geom.Transform) {
	for i, e := range entities {
		t.corrections = resize.AtLeast(t.corrections, e.Index()+1)
		c := &t.corrections[e.Index()]
		if c.entity != e {
			c.offset, c.turn = geom.Vec{}, 0
		}
		c.rollback = t.rollbacks
		c.position = transforms[i].Position
		c.rotation = transforms[i].Rotation
		c.jumped = false
	}
}

// noteJump records that e jumped in a tick that has run again.
func (t *Tracker) noteJump(e ecs.Entity) {
	if e.Index() < len(t.corrections) {
		t.corrections[e.Index()].jumped = true
	}
}

// correct makes things go on being drawn where they were before the rollback. One that
// was spawned again has a new handle, and is known by its index.
func (t *Tracker) correct(entities []ecs.Entity, transforms []geom.Transform) {
	for i, e := range entities {
		if e.Index() >= len(t.corrections) || t.corrections[e.Index()].rollback != t.rollbacks {
			continue
		}
		c := &t.corrections[e.Index()]
		at := &transforms[i]
		c.entity = e
		if was := t.trailOf(e); was != nil && was.isJump(at.Position.Sub(was.at.Position), t.shared.jumpOf(e)) {
			c.jumped = true
		}
		c.offset = c.offset.Add(c.position.Sub(at.Position))
		c.turn = geom.AngleBetween(0, c.turn+(c.rotation-at.Rotation))
		if c.jumped || !(c.offset.Dot(c.offset) <= *t.jumpDistance**t.jumpDistance) {
			c.offset, c.turn = geom.Vec{}, 0
		}
		// A thing that faces another way now is not seen to spin there.
		if !(geom.Abs(c.turn) < geom.Turn/4) {
			c.turn = 0
		}
		if !c.listed && (c.offset != geom.Vec{} || c.turn != 0) {
			c.listed = true
			t.corrected = append(t.corrected, e.Index())
		}
	}
}

func (m *World) fade(elapsed time.Duration) {
	for _, t := range m.trackers() {
		if t != nil && len(t.corrected) > 0 {
			t.fade(geom.Exp2(-float32(elapsed) / float32(halfLife)))
		}
	}
}

func (t *Tracker) fade(kept float32) {
	t.corrected = slices.DeleteFunc(t.corrected, func(index int) bool {
		c := &t.corrections[index]
		c.offset = c.offset.Scale(kept)
		c.turn *= kept
		if c.offset.Len() <= leastOffset**t.jumpDistance && geom.Abs(c.turn) <= leastTurn {
			c.offset, c.turn = geom.Vec{}, 0
			c.listed = false
		}
		return !c.listed
	})
}

// showsCorrections is false for a stopped engine, whose last frame shows its last tick exactly.
func (t *Tracker) showsCorrections() bool {
	return len(t.corrected) > 0 && t.shared.inFrame && !t.shared.smoothed.Stopped()
}

func (t *Tracker) offset(entities []ecs.Entity, transforms []geom.Transform) {
	for i, e := range entities {
		if e.Index() < len(t.corrections) && t.corrections[e.Index()].entity == e {
			c := &t.corrections[e.Index()]
			at := &transforms[i]
			at.Position = at.Position.Add(c.offset)
			at.Rotation += c.turn
		}
	}
}

func (t *Tracker) dropCorrection(e ecs.Entity) {
	if e.Index() < len(t.corrections) {
		c := &t.corrections[e.Index()]
		c.offset, c.turn = geom.Vec{}, 0
	}
}
