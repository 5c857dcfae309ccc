package camera

import (
	"cmp"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// System runs the world's [Camera] and its [View] components. Its other fields affect only the picture.
type System struct {
	// Camera is the world resource. The pointer never changes.
	Camera *Camera
	// ShakeScale multiplies the shaking that is shown: 0 is none. It starts at 1.
	ShakeScale float32
	// Snap scrolls by whole pixels and puts sprites on whole pixels, as pixel art
	// needs. A target that is followed at a steady speed stays still on the screen.
	Snap bool
	// JumpDistance is the farthest that the camera can move in a tick and still be
	// interpolated. A sudden step of over a fifth of it is a cut too. It starts at 64.
	JumpDistance float32

	// Watch, unless it is empty, is whose views are shown. Otherwise they are those of the
	// players at this machine, or everyone's for a spectator.
	Watch engine.PlayerSet
	// Stacked puts two views one above the other, as they are anyway in a tall picture.
	Stacked bool
	// Merge shows the views that would split the picture as one, for as long as they look at places that fit in it
	// together. That one has the first view's zoom, bounds and shaking, and its shot's Player is -1.
	Merge bool
	// Border is the width, in pixels, of the line between views and round an inset. It starts at 2, in black.
	Border      int
	BorderColor runtime.Color

	transforms *ecs.Map1[geom.Transform]
	motion     *motion.World
	tracker    *motion.Tracker
	// tracked and trackedAt hold the camera, as the zero Entity, and then its target.
	tracked   [2]ecs.Entity
	trackedAt [2]geom.Transform
	snapping  snapping
	jolts     jolts

	views                      *ecs.Query1[View]
	viewOf                     *ecs.Map1[View]
	viewTracker, targetTracker *motion.Tracker
	// visited is scratch for eachTarget.
	visited map[ecs.Entity]bool
	// shots holds what the latest frame shows, and current is the index of the one that is being drawn.
	shots   []Shot
	current int
}

// Install adds systems called "camera" to e's Remember, Tick and Draw phases.
// The whole of the Draw phase is then in the world, and the Overlay phase in
// the pixels of the screen. What a rollback corrects is smoothed over.
func Install(e *engine.Engine) *System {
	rt := e.Runtime
	s := NewSystem(e.World, geom.FromPoint(rt.LogicalSize()))
	e.Add(engine.Remember, "camera", s.Remember)
	e.Add(engine.Tick, "camera", s.Tick)
	views := &screen{System: s, engine: e}
	e.SetViews(views)
	e.Prepend(engine.Draw, "camera", views.draw)
	engine.Provide(e.World, installCall)
	e.Prepend(engine.Overlay, "camera", rt.ResetCamera)
	motion.SmoothCorrections(e)
	return s
}

// NewSystem returns a system for a game that calls Remember, Tick and View
// itself. Unless the world has a Camera, it gets one of the given size that has (0, 0) at its top left.
func NewSystem(w *ecs.World, size geom.Vec) *System {
	c := ecs.Resource[Camera](w)
	if c == nil {
		c = ecs.SetResource(w, Camera{Camera: runtime.Camera{Center: size.Scale(0.5)}, Size: size})
	}
	s := &System{
		Camera: c, ShakeScale: 1, JumpDistance: motion.DefaultJumpDistance,
		transforms: ecs.NewMap1[geom.Transform](w), motion: motion.Of(w),
		Border: 2, BorderColor: runtime.RGB(0),
		jolts: jolts{ecs.NewQuery2[geom.Transform, Jolt](w), ecs.NewMap1[Jolt](w)},
		views: ecs.NewQuery1[View](w), viewOf: ecs.NewMap1[View](w), visited: map[ecs.Entity]bool{},
	}
	s.tracker = motion.NewTracker(s.motion, &s.JumpDistance, func(visit motion.Visitor) { visit(s.track()) })
	s.viewTracker = motion.NewTracker(s.motion, &s.JumpDistance, s.eachView)
	s.targetTracker = motion.NewTracker(s.motion, &s.JumpDistance, s.eachTarget)
	s.motion.Camera = s.tracker
	s.motion.Views = s.viewTracker
	s.motion.Targets = s.targetTracker
	ecs.SetTransient(w, latest{s})
	return s
}

type latest struct{ system *System }

// SystemOf returns the system that was last made for w, or nil. It is for other parts, and tools.
func SystemOf(w *ecs.World) *System {
	if l := ecs.Resource[latest](w); l != nil {
		return l.system
	}
	return nil
}

// track returns the camera, and its target if it has one, as they are now.
func (s *System) track() ([]ecs.Entity, []geom.Transform) {
	c := s.Camera
	s.tracked[0] = ecs.Entity{}
	s.trackedAt[0] = c.pose()
	target := s.transforms.Get(c.Target)
	if target == nil {
		return s.tracked[:1], s.trackedAt[:1]
	}
	s.tracked[1] = c.Target
	s.trackedAt[1] = *target
	return s.tracked[:], s.trackedAt[:]
}

// Remember notes where the cameras are, before a tick moves them.
func (s *System) Remember() {
	s.tracker.Remember()
	s.viewTracker.Remember()
	s.targetTracker.Remember()
}

// Tick moves the cameras on by a tick.
func (s *System) Tick() {
	if follow(s.Camera, s.Camera.Target, s.transforms.Get(s.Camera.Target), s.tracker) {
		s.motion.Jump(ecs.Entity{}, motion.Whole)
	}
	s.tickViews()
	s.tickJolts()
}

// follow ticks a camera whose target is at a transform, which may be nil. It reports whether the move is a cut.
func follow(c *Camera, target ecs.Entity, at *geom.Transform, tracker *motion.Tracker) (cut bool) {
	if at == nil {
		c.Tick(nil)
		return false
	}
	before := c.Center
	c.Tick(&at.Position)
	// With no lag the camera goes the whole way at once, so its target's jump is its own.
	return c.Lag <= 0 && c.Center != before && tracker.Jumped(target, at.Position)
}

// Cut has this tick's move of every camera drawn as a cut, however short it is. A long or sudden one is drawn so anyway.
func (s *System) Cut() {
	s.motion.Jump(ecs.Entity{}, motion.Whole)
	for e := range s.views.All() {
		s.viewTracker.Cut(e)
	}
}

// View returns what to give to SetCamera for the world's Camera, a fraction alpha of the way from where Remember saw it to where it is.
func (s *System) View(alpha float32) runtime.Camera {
	entities, at := s.track()
	s.tracker.Place(entities, at, alpha)
	c := s.Camera.posed(at[0])
	view := s.shown(&c, &s.snapping, at[1:])
	s.snapSprites(view)
	return view
}

// shown returns a camera shaken and snapped. targets holds where its target is drawn, if it has one.
func (s *System) shown(c *Camera, snapping *snapping, targets []geom.Transform) runtime.Camera {
	view := c.View(s.ShakeScale)
	if s.Snap {
		view.Center = snapping.snap(c, view.Center.Sub(c.Center), targets)
	}
	return view
}

// snapSprites tells the sprites of the pixels that they are about to be drawn on.
func (s *System) snapSprites(view runtime.Camera) {
	s.motion.PixelsPerUnit = 0
	if s.Snap {
		s.motion.PixelsPerUnit = cmp.Or(view.Zoom, 1)
	}
}
