package camera

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/internal/motion"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// System runs the world's [Camera]. Its other fields affect only the picture.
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

	transforms *ecs.Map1[geom.Transform]
	motion     *motion.World
	tracker    *motion.Tracker
	// tracked and trackedAt hold the camera, as the zero Entity, and then its target.
	tracked      [2]ecs.Entity
	trackedAt    [2]geom.Transform
	snapX, snapY snapper
}

// Install adds systems called "camera" to e's Remember, Tick and Draw phases.
// The whole of the Draw phase is then in the world, and the Overlay phase in
// the pixels of the screen. What a rollback corrects is smoothed over.
func Install(e *engine.Engine) *System {
	rt := e.Runtime
	size := e.Runtime.LogicalSize()
	s := NewSystem(e.World, geom.V(float32(size.X), float32(size.Y)))
	e.Add(engine.Remember, "camera", s.Remember)
	e.Add(engine.Tick, "camera", s.Tick)
	e.Prepend(engine.Draw, "camera", func() { rt.SetCamera(s.View(e.Alpha())) })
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
	}
	s.tracker = motion.NewTracker(s.motion, &s.JumpDistance, func(visit motion.Visitor) { visit(s.track()) })
	s.motion.Camera = s.tracker
	return s
}

// track returns the camera, and its target if it has one, as they are now.
func (s *System) track() ([]ecs.Entity, []geom.Transform) {
	c := s.Camera
	s.trackedAt[0] = geom.AtPoint(c.Center).Scaled(c.zoom()).Rotated(c.Rotation)
	target := s.transforms.Get(c.Target)
	if target == nil {
		return s.tracked[:1], s.trackedAt[:1]
	}
	s.tracked[1] = c.Target
	s.trackedAt[1] = *target
	return s.tracked[:], s.trackedAt[:]
}

// Remember notes where the camera is, before a tick moves it.
func (s *System) Remember() { s.tracker.Remember() }

// Tick moves the camera on by a tick.
func (s *System) Tick() {
	at := s.transforms.Get(s.Camera.Target)
	if at == nil {
		s.Camera.Tick(nil)
		return
	}
	before := s.Camera.Center
	s.Camera.Tick(&at.Position)
	// With no lag the camera goes the whole way at once, so its target's jump is its own.
	if s.Camera.Lag <= 0 && s.Camera.Center != before && s.tracker.Jumped(s.Camera.Target, at.Position) {
		s.Cut()
	}
}

// Cut has this tick's move of the camera drawn as a cut, however short it is. A long or sudden one is without it.
func (s *System) Cut() { s.motion.Jump(ecs.Entity{}, motion.Whole) }

// View returns what to give to SetCamera, a fraction alpha of the way from where Remember saw the camera to where it is.
func (s *System) View(alpha float32) runtime.Camera {
	entities, at := s.track()
	s.tracker.Place(entities, at, alpha)
	c := *s.Camera
	c.Center = at[0].Position
	c.Rotation = at[0].Rotation
	if at[0].Scale.X != c.zoom() {
		c.Zoom = at[0].Scale.X
	}
	view := c.View(s.ShakeScale)
	s.motion.PixelsPerUnit = 0
	if s.Snap {
		s.motion.PixelsPerUnit = c.zoom()
		view.Center = s.snap(&c, view.Center.Sub(c.Center), at[1:])
	}
	return view
}
