package camera

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// View is the component for a further camera: a player's own, or a minimap. Every view moves in the ticks of
// every machine. Which of them are shown, and where, is decided in drawing, and so changes no checksum.
//
// While any view that is not an Inset is shown, the world's [Camera] is not.
type View struct {
	// Camera follows the view's own entity unless it has a Target. Its Size may stay zero:
	// it is kept within Bounds at the size at which it is drawn.
	Camera
	// Player is who the view is for. It is shown on the machine at which that player sits.
	Player int `obj:",min=0"`
	// Shared shows it on every machine, whatever Player is.
	Shared bool

	// Viewport is where it is drawn, in fractions of the picture from 0 to 1.
	// The views that leave it zero split the picture between them.
	Viewport geom.Rect
	// Inset draws it over the others, as for a minimap. Unless it is Shared, its
	// Viewport is in fractions of its player's own view.
	Inset bool
	// Fit zooms so that all of Bounds is seen.
	Fit bool
	// Background, unless it is zero, fills the view first. An Inset has the engine's otherwise, or black.
	Background runtime.Color
	// Unlit leaves the lights out of this view.
	Unlit  bool
	Hidden bool

	// Started is false until the view's first tick, in which it goes straight to its target.
	Started bool
}

// Needs names the part that draws views, for the engine's warning.
func (View) Needs() string { return installCall }

const installCall = "camera.Install"

// For returns a player's view. Put it on the entity that it should follow, or set its Target.
func For(player int) View { return View{Player: player} }

// Minimap returns a view, for everyone, of a whole area of the world.
func Minimap(area, viewport geom.Rect) View {
	return View{Camera: Camera{Bounds: area}, Shared: true, Viewport: viewport, Inset: true, Fit: true, Unlit: true}
}

// targetOf returns the entity that the view on e follows, and its transform, which is nil if there is none.
func (s *System) targetOf(e ecs.Entity, v *View) (ecs.Entity, *geom.Transform) {
	if !v.Target.IsZero() {
		e = v.Target
	}
	return e, s.transforms.Get(e)
}

// start puts a new view on its target.
func (v *View) start(target *geom.Transform) {
	if !v.Started && target != nil {
		v.LookAt(target.Position.Add(v.Offset))
	}
	v.Started = true
}

func (s *System) tickViews() {
	for e, row := range s.views.All() {
		v := row.Get()
		target, at := s.targetOf(e, v)
		isNew := !v.Started
		v.start(at)
		if follow(&v.Camera, target, at, s.targetTracker) || isNew {
			s.viewTracker.Cut(e)
		}
	}
}

func (s *System) eachView(visit motion.Visitor) {
	for e, row := range s.views.All() {
		visit(s.one(e, row.Get().pose()))
	}
}

// eachTarget visits each view's target, and only once if views share it.
func (s *System) eachTarget(visit motion.Visitor) {
	clear(s.visited)
	for e, row := range s.views.All() {
		if target, at := s.targetOf(e, row.Get()); at != nil && !s.visited[target] {
			s.visited[target] = true
			visit(s.one(target, *at))
		}
	}
}

// one returns a thing as the lists that a tracker takes. They are valid until the next call.
func (s *System) one(e ecs.Entity, at geom.Transform) ([]ecs.Entity, []geom.Transform) {
	s.tracked[0] = e
	s.trackedAt[0] = at
	return s.tracked[:1], s.trackedAt[:1]
}
