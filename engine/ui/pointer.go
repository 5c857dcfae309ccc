package ui

import (
	"cmp"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// longPressDelay is how long a finger rests before it shows a tooltip, or can drag any way without scrolling.
const longPressDelay = 450 * time.Millisecond

// pointer is the mouse or, while it is down, the first finger.
type pointer struct {
	at, moved, pressedAt    geom.Vec
	wheel                   float32
	pressed, held, released bool
	// dragged means that it has gone further than a click wanders, since the press, and vertical that it set off up or down.
	dragged, vertical bool
	// rested is how long it was held before it was dragged.
	rested time.Duration
	// spent means that the press has had another effect, so its release is no click.
	spent bool
	// grabbed means that the widget which it holds follows it, so no scroll does.
	grabbed bool
	// postponed is a press that waits a frame, while the field that it leaves commits.
	postponed bool
	known     bool

	// byTouch means that a finger has been used since the mouse was, and touching that it is still down.
	byTouch, touching bool
	// cancelled means that the system has taken the finger away in this frame.
	cancelled bool
	finger    int
	// nudge takes a finger that landed just beside a widget onto it.
	nudge geom.Vec
	mouse geom.Vec
}

func (p *pointer) longPress() bool { return p.touching && !p.dragged && p.rested >= longPressDelay }

// Pointer returns where the mouse is, or the finger if that was used last, in the UI's pixels.
func (u *UI) Pointer() geom.Vec {
	if u.pointer.byTouch {
		return u.pointer.at
	}
	return u.fromLogical(u.rt.MousePosition())
}

func (u *UI) fromLogical(at geom.Vec) geom.Vec {
	if u.Tool {
		return u.rt.Viewport().Apply(at).Round()
	}
	return at
}

// PointerPressed reports whether the left button or a finger went down in this frame.
// Unlike the runtime's answer, it waits for a field that the click leaves to commit its text.
func (u *UI) PointerPressed() bool { return u.pointer.pressed }

// Covers reports whether a point is in one of the latest frame's panels.
func (u *UI) Covers(point geom.Vec) bool {
	return slices.ContainsFunc(u.panels, func(r geom.Rect) bool { return r.Contains(point) })
}

func (u *UI) readPointer() {
	p := &u.pointer
	before := p.at
	if !u.readFinger() {
		u.readMouse()
	}
	p.moved = geom.Vec{}
	if p.known && (!p.byTouch || !p.pressed) {
		p.moved = p.at.Sub(before)
	}
	p.known = true
	p.wheel = u.rt.MouseWheel().Y
	p.pressed = p.pressed || p.postponed
	p.released = p.released || p.pressed && !p.held
	p.postponed = p.pressed && u.Typing() && !u.editor.box.Contains(p.at)
	if p.postponed {
		p.pressed = false
	}
	if p.pressed {
		p.pressedAt = p.at
		p.dragged = false
		p.spent = false
		p.grabbed = false
		p.rested = 0
	}
	u.watchDrag()
}

func (u *UI) readMouse() {
	p, mouse := &u.pointer, u.fromLogical(u.rt.MousePosition())
	if u.rt.MouseIsTouch() {
		// It is a finger that readFinger has finished with, or that landed before the UI was shown.
		p.byTouch = true
		p.held = false
		p.released = false
		p.mouse = mouse
		return
	}
	wentUp := u.rt.MouseWentUp(input.MouseLeft)
	p.pressed = u.rt.MouseWentDown(input.MouseLeft)
	p.held = u.rt.IsMouseHeld(input.MouseLeft) && !wentUp
	p.released = wentUp
	if p.pressed || mouse != p.mouse {
		p.byTouch = false
	}
	p.mouse = mouse
	if !p.byTouch {
		p.at = mouse
	}
}

func (u *UI) watchDrag() {
	p := &u.pointer
	if p.dragged {
		return
	}
	if p.held {
		p.rested += u.elapsed
	}
	slop := u.Theme.RowHeight / 6
	if p.byTouch {
		slop *= 2
	}
	travel := p.at.Sub(p.pressedAt)
	p.dragged = travel.Len() > slop
	p.vertical = geom.Abs(travel.Y) > geom.Abs(travel.X)
}

func (u *UI) hovers(area geom.Rect) bool {
	p := &u.pointer
	lifted := p.byTouch && !p.held && !p.released || p.cancelled
	return area.Contains(p.at) && u.region().clip.Contains(p.at) && !lifted && !u.Disabled && !u.behindDialog()
}

// Interact makes area a widget, which can be clicked and take the focus, and returns its state.
// It draws nothing, and sounds like a button. It keeps a mouse that drags it, even in a scroll.
func (u *UI) Interact(area geom.Rect) State {
	s := u.pressable(PartButton, area)
	if s.Held && !u.pointer.byTouch {
		u.pointer.grabbed = true
	}
	return s
}

// Clickable is Interact for the mouse and touch alone, as for a pause button whose key is elsewhere. It never has the focus.
func (u *UI) Clickable(area geom.Rect) State {
	s := u.point(u.nextID(), area)
	u.act(PartButton, s.Clicked)
	return s
}

// pressable is a widget that makes its part's sound when it is clicked.
func (u *UI) pressable(part Part, area geom.Rect) State {
	s := u.interact(part, u.nextID(), area)
	u.act(part, s.Clicked)
	return s
}

// point returns what the pointer is doing to a widget.
func (u *UI) point(i id, area geom.Rect) State {
	p := &u.pointer
	u.claim(area)
	u.noteTarget(area)
	s := State{Hovered: u.hovers(area) && (u.active == 0 || u.active == i)}
	if s.Hovered {
		u.expect(input.Event{Kind: input.MousePressed, Mouse: input.MouseLeft})
	}
	if s.Hovered && p.pressed {
		u.active = i
		u.withhold(input.Pointer)
	}
	s.Held = u.active == i && !u.Disabled
	s.Clicked = s.Held && s.Hovered && p.released && !p.spent
	return s
}

func (u *UI) interact(part Part, i id, area geom.Rect) State {
	u.last = State{}
	u.lastID = i
	u.lastArea = area
	if u.Disabled || u.behindDialog() {
		u.noteTarget(area)
		return u.last
	}
	p, f := &u.pointer, &u.focus
	s := u.point(i, area)
	pressed := s.Hovered && p.pressed
	if pressed || s.Hovered && !u.Tool && !u.Typing() && p.moved != (geom.Vec{}) {
		f.arrived = f.arrived || f.id != i && !pressed
		f.id = i
		f.byPointer = f.byPointer || pressed
		f.followsPointer = true
	}
	s.Focused = u.offerFocus(i, area)
	s.Clicked = s.Clicked || s.Focused && u.Pressed(Accept)
	if s.Focused && f.arrived {
		f.arrived = false
		u.play(cmp.Or(u.states(part).Focused.Sound, u.Theme.Sounds.Focus))
	}
	if s.Hovered && u.hovered != i {
		u.play(u.states(part).Hovered.Sound)
	}
	if s.Hovered {
		u.nowHovered = i
	}
	u.last = s
	return s
}

// slides reports whether the pointer is setting a widget that moves sideways. A finger
// that has yet to move may be about to scroll, so it sets nothing until it is lifted.
func (u *UI) slides(s State) bool {
	p := &u.pointer
	if !s.Held {
		return false
	}
	if !p.byTouch || p.dragged && (!p.vertical || u.region().scroll == nil) {
		p.grabbed = true
	}
	return p.grabbed || s.Clicked
}
