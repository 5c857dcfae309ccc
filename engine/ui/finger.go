package ui

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// fingerReach is how far, in the desktop's units, a finger may land from a widget and still mean it.
const fingerReach = 12

// targets holds the areas of the widgets of this frame and of the one before.
type targets struct{ now, before []geom.Rect }

func (t *targets) begin() { t.now, t.before = t.before[:0], t.now }

// nudge returns the shortest step from a point into one of the last frame's widgets, if that is within reach.
func (t *targets) nudge(from geom.Vec, reach float32) (step geom.Vec) {
	for _, area := range t.before {
		if area.Contains(from) {
			return geom.Vec{}
		}
		to := area.Grow(-0.5).Clamp(from).Sub(from)
		if to.Len() < reach {
			step = to
			reach = to.Len()
		}
	}
	return step
}

// noteTarget records a widget that a finger could be meant for. A disabled one counts, so that a tap on it does not go to its neighbour.
func (u *UI) noteTarget(area geom.Rect) {
	area = area.Intersect(u.region().clip)
	if !area.Empty() && !u.behindDialog() {
		u.targets.now = append(u.targets.now, area)
	}
}

// reach returns fingerReach in the UI's pixels.
func (u *UI) reach() float32 {
	pixels := fingerReach * float32(u.rt.WindowPixels().X) / float32(max(u.rt.WindowSize().X, 1))
	if u.Tool {
		return pixels
	}
	return pixels / u.rt.Viewport().X.X
}

// readFinger follows the first finger that comes down, unless that is on an on-screen
// control, and reports whether there is one in this frame.
func (u *UI) readFinger() bool {
	p := &u.pointer
	p.pressed = false
	p.cancelled = false
	touches := u.rt.Touches()
	if !p.touching {
		first := slices.IndexFunc(touches, func(t input.Touch) bool { return t.Began && t.Owner < input.OwnerControl })
		if first < 0 {
			return false
		}
		p.byTouch = true
		p.pressed = true
		p.finger = touches[first].ID
		p.nudge = u.targets.nudge(u.fromLogical(touches[first].Position), u.reach())
	}
	index := slices.IndexFunc(touches, func(t input.Touch) bool { return t.ID == p.finger })
	p.touching = index >= 0
	if p.touching {
		p.at = u.fromLogical(touches[index].Position).Add(p.nudge)
	}
	u.noticeLift()
	p.held = p.touching
	p.released = !p.touching
	p.mouse = u.fromLogical(u.rt.MousePosition())
	return true
}

// noticeLift finds where the finger was lifted, if it was in this frame. A cancelled one is over nothing, and so clicks nothing.
func (u *UI) noticeLift() {
	p := &u.pointer
	for _, event := range u.rt.Events() {
		if event.Kind != input.TouchEnded || event.Touch != p.finger {
			continue
		}
		p.touching = false
		p.at = u.fromLogical(event.Position).Add(p.nudge)
		p.cancelled = event.Cancelled
		return
	}
}

// claim keeps on-screen controls from the fingers that land on what shows of an area. One that covers the screen takes its bars too.
func (u *UI) claim(area geom.Rect) {
	const everywhere = 1 << 20
	area = area.Intersect(u.region().clip)
	if area.Empty() {
		return
	}
	if area == u.regions[0].clip {
		area = area.Grow(everywhere)
	}
	if u.Tool {
		toLogical, _ := u.rt.Viewport().Invert()
		area = toLogical.ApplyRect(area)
	}
	u.rt.ClaimTouches(area, input.OwnerMenu)
}
