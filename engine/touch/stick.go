package touch

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	// deadZone is the share of a stick's radius within which it is centred, and fullTilt that at which it is pushed all the way.
	deadZone, fullTilt = 0.12, 0.75
	// maxDragTicks bounds how long a dragged thing goes on catching up with a finger that has outrun it.
	maxDragTicks = 45
)

// Stick is a stick on the screen. It centres itself wherever a finger lands in its half of
// the window, and is pulled along by one that goes past its rim.
type Stick struct {
	// Hidden takes it away.
	Hidden bool
	// Offset is where it rests, as for [Button.Offset].
	Offset geom.Vec
	Radius float32
	// DragSpeed, if not 0, steers by dragging instead. Set it to the logical pixels that the steered thing
	// goes in a tick at full tilt, and that thing moves as far as the finger does, wherever the finger is.
	DragSpeed float32

	owner input.TouchOwner
	x, y  input.PadAxis

	held   bool
	finger int
	// center and at are the stick's middle and the finger, in the window's pixels, and rim is the radius in those.
	center, at geom.Vec
	rim        float32
	// window is what those pixels were measured in.
	window geom.Rect
	// remaining is the drag, in logical pixels, that no tick has carried out yet.
	remaining geom.Vec
}

func (s *Stick) dragged() bool { return s.DragSpeed > 0 }

// follow brings the stick up to date with the frame's fingers.
func (s *Stick) follow(in runtime.Input, screen *screen, active bool) {
	finger, found := s.findFinger(in.Touches())
	if !active || !found {
		s.held = false
		s.remaining = geom.Vec{}
		return
	}
	// A phone that is turned moves every pixel, which is no push of the stick.
	if !s.held || s.finger != finger.ID || finger.Began || s.window != screen.window {
		s.held = true
		s.finger = finger.ID
		s.window = screen.window
		s.center = screen.toPixels.Apply(landing(in, finger))
		s.at = s.center
		s.remaining = geom.Vec{}
	}
	at := screen.toPixels.Apply(finger.Position)
	if s.dragged() {
		moved := screen.toLogical.Apply(at).Sub(screen.toLogical.Apply(s.at))
		s.remaining = s.remaining.Add(moved).Limit(maxDragTicks * s.DragSpeed)
	}
	s.at = at
	s.rim = s.Radius * screen.unit
	s.center = at.Sub(at.Sub(s.center).Limit(s.rim))
}

// findFinger returns the finger that has been on the stick for longest.
func (s *Stick) findFinger(touches []input.Touch) (input.Touch, bool) {
	i := slices.IndexFunc(touches, func(t input.Touch) bool { return t.Owner == s.owner })
	if i < 0 {
		return input.Touch{}, false
	}
	return touches[i], true
}

// landing returns where a finger came down if that was in this frame, and otherwise where it is.
func landing(in runtime.Input, finger input.Touch) geom.Vec {
	for _, e := range slices.Backward(in.Events()) {
		if e.Kind == input.TouchBegan && e.Touch == finger.ID {
			return e.Position
		}
	}
	return finger.Position
}

// tilt returns how the stick is pushed, with a length of at most 1. A finger that a menu has withheld does not push it.
func (s *Stick) tilt(in runtime.Input) geom.Vec {
	if !s.held || !slices.ContainsFunc(in.Touches(), func(t input.Touch) bool { return t.ID == s.finger }) {
		return geom.Vec{}
	}
	if s.dragged() {
		return s.remaining.Scale(1 / s.DragSpeed).Limit(1)
	}
	push := s.at.Sub(s.center)
	if push == (geom.Vec{}) {
		return push
	}
	strength := (push.Len()/s.rim - deadZone) / (fullTilt - deadZone)
	return push.Unit().Scale(geom.Clamp(strength, 0, 1))
}

// spendTick takes from the drag what one tick has carried out.
func (s *Stick) spendTick() { s.remaining = s.remaining.Sub(s.remaining.Limit(s.DragSpeed)) }
