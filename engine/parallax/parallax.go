package parallax

import (
	"cmp"
	"math"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// MaxRepeats is the most copies of a picture that a layer draws in a frame.
const MaxRepeats = 1 << 20

// Layer is the component that draws a picture at a distance. Every field but Sprite can be left out.
type Layer struct {
	runtime.Look
	// Factor is how fast it scrolls, on each axis: 0 stays on the screen, 1 moves with the world, and more is nearer.
	Factor geom.Vec
	// Offset is where it is while the camera has (0, 0) at its top left.
	Offset geom.Vec
	// Drift is how far it moves by itself in a tick, as clouds do.
	Drift geom.Vec
	// DriftedX and DriftedY are how far that has taken it.
	DriftedX, DriftedY float64
	// Gap is the space between copies.
	Gap geom.Vec
	// RepeatX and RepeatY fill the screen with copies along an axis.
	RepeatX, RepeatY bool
	// Order puts it over those with a lower one. Equals follow their entities' indices.
	Order  int16
	Blend  runtime.Blend
	Hidden bool
}

// Needs names the part that draws layers, for the engine's warning.
func (Layer) Needs() string { return installCall }

const installCall = "parallax.Install"

// Canvas is the part of a runtime that layers need.
type Canvas = sprite.Canvas

// System moves and draws a world's layers.
type System struct {
	// Snap scrolls each layer by whole units, as pixel art needs.
	Snap bool

	canvas Canvas
	query  *ecs.Query1[Layer]
	glows  *ecs.Map1[runtime.Glow]
	sorted []indexed
}

type indexed struct {
	*Layer
	entity ecs.Entity
}

// Install adds systems called "parallax" to e's Tick and Draw phases. The layers whose Order
// is above 0 are drawn in front of the sprites, and the rest behind them and behind any map.
func Install(e *engine.Engine, sprites *sprite.System) *System {
	s := NewSystem(e.World, e.Runtime)
	e.Add(engine.Tick, "parallax", s.Tick)
	// With nothing between the two orders, the backdrop waits for the sprites. So a
	// game may still clear the screen in a system of its own that comes before them.
	drawn := false
	e.AddAt(engine.Draw, engine.BackdropOrder, "parallax", func() {
		drawn = drawsBehindSprites(e)
		if drawn {
			s.Draw(math.MinInt16, 0, e.Alpha())
		}
	})
	sprites.Below(math.MinInt16, func() {
		if !drawn {
			s.Draw(math.MinInt16, 0, e.Alpha())
		}
	})
	sprites.Below(math.MaxInt16, func() { s.Draw(1, math.MaxInt16, e.Alpha()) })
	return s
}

// drawsBehindSprites reports whether e draws anything, such as a map, between the backdrop and the sprites.
func drawsBehindSprites(e *engine.Engine) bool {
	for system := range e.Systems() {
		if system.Phase == engine.Draw && engine.BackdropOrder < system.Order && system.Order < engine.WorldOrder {
			return true
		}
	}
	return false
}

// NewSystem returns a system for a game that calls Tick and Draw itself.
func NewSystem(w *ecs.World, canvas Canvas) *System {
	engine.Provide(w, installCall)
	return &System{canvas: canvas, query: ecs.NewQuery1[Layer](w), glows: ecs.NewMap1[runtime.Glow](w)}
}

// Tick lets every layer drift.
func (s *System) Tick() {
	for _, row := range s.query.All() {
		l := row.Get()
		l.DriftedX += float64(l.Drift.X)
		l.DriftedY += float64(l.Drift.Y)
	}
}

// Draw draws the layers whose Order is from lowest to highest, a fraction alpha
// of the way from the previous tick to the latest.
func (s *System) Draw(lowest, highest int16, alpha float32) {
	s.sorted = s.sorted[:0]
	for e, row := range s.query.All() {
		if l := row.Get(); !l.Hidden && lowest <= l.Order && l.Order <= highest {
			s.sorted = append(s.sorted, indexed{l, e})
		}
	}
	slices.SortFunc(s.sorted, func(a, b indexed) int {
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.entity.Index(), b.entity.Index()))
	})
	s.canvas.PushState()
	for _, l := range s.sorted {
		var glow runtime.Glow
		if own := s.glows.Get(l.entity); own != nil {
			glow = *own
		}
		s.canvas.SetGlow(glow)
		s.draw(l.Layer, alpha)
	}
	s.canvas.PopState()
}

func (s *System) draw(l *Layer, alpha float32) {
	// Measuring from the middle keeps the layers in place while the camera zooms or turns.
	pane := s.canvas.Pane()
	visible := s.canvas.VisibleArea()
	toWorld, _ := s.canvas.View().Invert()
	scroll := toWorld.Apply(pane.Center()).Sub(pane.Size().Scale(0.5))
	shift := l.Offset.Sub(scroll.Mul(l.Factor)).Sub(l.Drift.Scale(1 - alpha))

	frame := l.Bounds(s.canvas.SpriteBounds(l.Sprite))
	step := frame.Size().Add(l.Gap)
	// reach is the area in which a copy's position must lie for it to show.
	reach := geom.Rect{Min: visible.Min.Sub(frame.Max), Max: visible.Max.Sub(frame.Min)}
	x, columns := copies(s.place(scroll.X, shift.X, l.DriftedX), step.X, l.RepeatX, reach.Min.X, reach.Max.X)
	y, rows := copies(s.place(scroll.Y, shift.Y, l.DriftedY), step.Y, l.RepeatY, reach.Min.Y, reach.Max.Y)
	rows = min(rows, MaxRepeats/max(columns, 1))
	s.canvas.SetBlend(l.Blend)
	for row := range rows {
		for column := range columns {
			s.canvas.DrawSpriteAs(l.Look, geom.At(x+float32(column)*step.X, y+float32(row)*step.Y))
		}
	}
}

// place returns where a layer is in the world, on one axis.
func (s *System) place(scroll, shift float32, drifted float64) float64 {
	onScreen := float64(shift) + drifted
	if s.Snap {
		onScreen = math.Floor(onScreen + 0.5)
	}
	return float64(scroll) + onScreen
}

// copies returns where the first copy goes on one axis, and how many there are. They are whole steps from at, and between lo and hi.
func copies(at float64, step float32, repeat bool, lo, hi float32) (first float32, count int) {
	if !repeat || !(step > 0) {
		return float32(at), 1
	}
	period := float64(step)
	at += (math.Floor((float64(lo)-at)/period) + 1) * period
	return float32(at), int(min(math.Ceil((float64(hi)-at)/period), MaxRepeats))
}
