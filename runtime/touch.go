package runtime

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// maxClaims bounds the areas claimed in one frame. Further ones are merged with the last.
const maxClaims = 4096

// offPicture is where a cancelled touch leaves the mouse, so that its release is no click on anything.
var offPicture = geom.V(-1, -1)

// finger is a touch, which a menu or a tool can take as it can a button's press.
// It is kept after it is lifted, until a tick has seen it.
type finger struct {
	input.Touch
	button
	// isMouse means that it holds the left mouse button.
	isMouse bool
}

// claim is an area whose new fingers have an owner.
type claim struct {
	area  geom.Rect
	owner input.TouchOwner
}

// touchScreen is the part of inputs that is about fingers.
type touchScreen struct {
	fingers []finger
	claims  []claim
	// apart means that no finger works the mouse.
	apart bool
	// mouseIsTouch means that a finger has placed the mouse since the real one last moved.
	mouseIsTouch bool
	// visibleTouches is what Touches returns, so as not to allocate.
	visibleTouches []input.Touch
}

func (s *touchScreen) SetTouchAsMouse(on bool) { s.apart = !on }
func (s *touchScreen) MouseIsTouch() bool      { return s.mouseIsTouch }

func (s *touchScreen) ClaimTouches(area geom.Rect, owner input.TouchOwner) {
	if len(s.claims) == maxClaims {
		last := &s.claims[maxClaims-1]
		last.area = last.area.Union(area)
		return
	}
	s.claims = append(s.claims, claim{area, owner})
}

func (s *touchScreen) TouchOwnerAt(at geom.Vec) input.TouchOwner {
	owner := input.OwnerNone
	for _, c := range s.claims {
		if c.area.Contains(at) && owner != input.OwnerMenu {
			owner = c.owner
		}
	}
	return owner
}

// heldFinger returns the finger with that ID that is on the screen, or nil.
func (s *touchScreen) heldFinger(id int) *finger {
	for i := range s.fingers {
		if f := &s.fingers[i]; f.held && f.ID == id {
			return f
		}
	}
	return nil
}

// fingerHoldsMouse reports whether a finger is holding the left mouse button now.
func (s *touchScreen) fingerHoldsMouse() bool {
	return slices.ContainsFunc(s.fingers, func(f finger) bool { return f.isMouse })
}

// forgetLiftedFingers drops those that no tick is waiting for, and all but the last few of the rest.
func (s *touchScreen) forgetLiftedFingers() {
	waiting := 0
	for i, f := range slices.Backward(s.fingers) {
		if f.held {
			continue
		}
		if f.downs > 0 && waiting < maxQueuedEdges {
			waiting++
			continue
		}
		s.fingers = slices.Delete(s.fingers, i, i+1)
	}
}

// handleTouch takes a TouchBegan or TouchEnded event of the driver's, at a logical position.
func (in *inputs) handleTouch(e input.Event, at geom.Vec) {
	f := in.heldFinger(e.Touch)
	if f != nil && e.Kind == input.TouchEnded {
		if !e.Cancelled {
			in.moveFinger(f, at)
		}
		in.liftFinger(f, e.Cancelled)
	}
	if f == nil && e.Kind == input.TouchBegan {
		in.landFinger(e.Touch, at)
	}
}

// readTouches makes the fingers those that the driver says are down. It is the frame's last use of the claims.
func (in *inputs) readTouches(now []input.Touch, toLogical geom.Matrix) {
	for i := range in.fingers {
		f := &in.fingers[i]
		if f.held && !slices.ContainsFunc(now, func(t input.Touch) bool { return t.ID == f.ID }) {
			in.liftFinger(f, false)
		}
	}
	for _, touch := range now {
		at := toLogical.Apply(touch.Position)
		if f := in.heldFinger(touch.ID); f != nil {
			in.moveFinger(f, at)
		} else {
			in.landFinger(touch.ID, at)
		}
	}
	in.claims = in.claims[:0]
}

func (in *inputs) landFinger(id int, at geom.Vec) {
	f := finger{Touch: input.Touch{ID: id, Position: at, Owner: in.TouchOwnerAt(at)}}
	f.set(true)
	// A menu may run after the frame's ticks, and must have the first look.
	f.reserved = f.Owner == input.OwnerMenu
	left := &in.buttons[firstMouseButton+int(input.MouseLeft)]
	f.isMouse = !in.apart && f.Owner < input.OwnerControl && !left.held
	in.fingers = append(in.fingers, f)
	in.emit(input.Event{Kind: input.TouchBegan, Touch: id, Position: at})
	if f.isMouse {
		in.mouseIsTouch = true
		left.reserved = left.reserved || f.reserved
		in.moveMouse(at)
		in.handle(input.Event{Kind: input.MousePressed, Mouse: input.MouseLeft})
	}
}

func (in *inputs) moveFinger(f *finger, to geom.Vec) {
	f.Position = to
	if f.isMouse {
		in.moveMouse(to)
	}
}

func (in *inputs) liftFinger(f *finger, cancelled bool) {
	if !in.hidden(input.Pointer, &f.button) {
		in.emit(input.Event{Kind: input.TouchEnded, Touch: f.ID, Position: f.Position, Cancelled: cancelled})
	}
	f.set(false)
	if !f.isMouse {
		return
	}
	f.isMouse = false
	if cancelled {
		in.moveMouse(offPicture)
	}
	in.handle(input.Event{Kind: input.MouseReleased, Mouse: input.MouseLeft, Cancelled: cancelled})
}

func (in *inputs) Touches() []input.Touch {
	in.visibleTouches = in.visibleTouches[:0]
	for i := range in.fingers {
		f := &in.fingers[i]
		if seen := in.sampleOf(input.Pointer, &f.button); seen.held {
			touch := f.Touch
			touch.Began = seen.down
			in.visibleTouches = append(in.visibleTouches, touch)
		}
	}
	return in.visibleTouches
}
