package camera

import (
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Shot is a camera as one frame shows it. It differs between machines, so Tick systems must not use it.
type Shot struct {
	// Entity has the [View]. It is zero for the world's [Camera].
	Entity ecs.Entity
	// Player is who it is for, or -1 if it is for everyone.
	Player int
	// Pane is the part of the picture that it covers, in pixels.
	Pane geom.Rect
	// Camera is interpolated, shaken and snapped.
	Camera       runtime.Camera
	Inset, Unlit bool

	background runtime.Color
	snapping   snapping
	// isMerged means that it stands for several views, and looks at their middle.
	isMerged bool
	middle   geom.Vec
}

// Matrix returns the map from the world to the picture's pixels.
func (s Shot) Matrix() geom.Matrix {
	m := s.Camera.Matrix(s.Pane.Size())
	m.Origin = m.Origin.Add(s.Pane.Min)
	return m
}

// ToWorld returns the point of the world that the shot has at a pixel of the picture.
func (s Shot) ToWorld(pixel geom.Vec) geom.Vec {
	toWorld, _ := s.Matrix().Invert()
	return toWorld.Apply(pixel)
}

// Shots returns what the latest frame showed, bottom first. It is valid until the next is drawn, and empty without [Install].
func (s *System) Shots() []Shot { return s.shots }

// Current returns the shot that is being drawn, and outside a view the first one.
func (s *System) Current() Shot {
	if s.current >= len(s.shots) {
		return Shot{Player: -1}
	}
	return s.shots[s.current]
}

// ShotAt returns the topmost shot at a pixel of the picture, such as the mouse's.
func (s *System) ShotAt(pixel geom.Vec) (Shot, bool) {
	for _, shot := range slices.Backward(s.shots) {
		if shot.Pane.Contains(pixel) {
			return shot, true
		}
	}
	return Shot{}, false
}

// ToWorld returns the point of the world that is seen at a pixel of the picture, in whichever view is there.
func (s *System) ToWorld(pixel geom.Vec) (geom.Vec, bool) {
	shot, ok := s.ShotAt(pixel)
	return shot.ToWorld(pixel), ok
}

// placed returns the camera of an entity's view, a fraction alpha of the way through the latest tick.
func (s *System) placed(e ecs.Entity, alpha float32) Camera {
	v := *s.viewOf.Get(e)
	_, targetAt := s.targetOf(e, &v)
	v.start(targetAt)
	entities, at := s.one(e, v.pose())
	s.viewTracker.Place(entities, at, alpha)
	return v.posed(at[0])
}

// aim gives a shot, which has its pane, the camera of its view.
func (s *System) aim(shot *Shot, alpha float32) {
	v := s.viewOf.Get(shot.Entity)
	target, targetAt := s.targetOf(shot.Entity, v)
	c := s.placed(shot.Entity, alpha)
	if shot.isMerged {
		c.Center = shot.middle
		targetAt = nil
	}
	c.Size = shot.Pane.Size()
	if v.Fit && !c.Bounds.Empty() {
		c.Zoom = 1
		span, whole := c.span(), c.Bounds.Size()
		c.Zoom = min(span.X/whole.X, span.Y/whole.Y)
	}
	c.LookAt(c.Center)

	var targets []geom.Transform
	if targetAt != nil {
		var entities []ecs.Entity
		entities, targets = s.one(target, *targetAt)
		s.targetTracker.Place(entities, targets, alpha)
	}
	shot.Camera = s.shown(&c, &shot.snapping, targets)
}
