package camera

import (
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// System runs the world's [Camera]. Its other fields affect only the picture.
type System struct {
	// Camera is the world resource. The pointer never changes.
	Camera *Camera
	// ShakeScale multiplies the shaking that is shown: 0 is none. It starts at 1.
	ShakeScale float32
	// Snap scrolls by whole pixels, as pixel art needs.
	Snap bool
	// JumpDistance is how far the camera can move in a tick and still be
	// interpolated. Beyond it, it is taken to have cut. It starts at 64.
	JumpDistance float32

	transforms *ecs.Map1[geom.Transform]
	previous   Camera
}

// Install adds systems called "camera" to e's Remember, Tick and Draw phases.
// The whole of the Draw phase is then in the world, and the Overlay phase in
// the pixels of the screen.
func Install(e *engine.Engine) *System {
	rt, size := e.Runtime, e.Runtime.LogicalSize()
	s := NewSystem(e.World, geom.V(float32(size.X), float32(size.Y)))
	e.Add(engine.Remember, "camera", s.Remember)
	e.Add(engine.Tick, "camera", s.Tick)
	e.Prepend(engine.Draw, "camera", func() { rt.SetCamera(s.View(e.Alpha())) })
	e.Prepend(engine.Overlay, "camera", rt.ResetCamera)
	return s
}

// NewSystem returns a system for a game that calls Remember, Tick and View
// itself. Unless the world has a Camera, it gets one of the given size that has (0, 0) at its top left.
func NewSystem(w *ecs.World, size geom.Vec) *System {
	c := ecs.Resource[Camera](w)
	if c == nil {
		c = ecs.SetResource(w, Camera{Camera: runtime.Camera{Center: size.Scale(0.5)}, Size: size})
	}
	return &System{Camera: c, ShakeScale: 1, JumpDistance: 64, transforms: ecs.NewMap1[geom.Transform](w), previous: *c}
}

// Remember notes where the camera is, before a tick moves it.
func (s *System) Remember() { s.previous = *s.Camera }

// Tick moves the camera on by a tick.
func (s *System) Tick() {
	var target *geom.Vec
	if at := s.transforms.Get(s.Camera.Target); at != nil {
		target = &at.Position
	}
	s.Camera.Tick(target)
}

// View returns what to give to SetCamera, a fraction alpha of the way from where Remember saw the camera to where it is.
func (s *System) View(alpha float32) runtime.Camera {
	c, was := *s.Camera, &s.previous
	if alpha < 1 && c.Center.Sub(was.Center).Len() <= s.JumpDistance {
		c.Center, c.Zoom = was.Center.Lerp(c.Center, alpha), geom.Lerp(was.zoom(), c.zoom(), alpha)
		c.Rotation = was.Rotation + geom.Mul(geom.AngleBetween(was.Rotation, c.Rotation), alpha)
	}
	view := c.View(s.ShakeScale)
	if s.Snap {
		half := c.Size.Scale(0.5)
		view.Center = view.Center.Scale(c.zoom()).Sub(half).Round().Add(half).Scale(1 / c.zoom())
	}
	return view
}
