package ui

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

type pointer struct {
	at, moved, pressedAt    geom.Vec
	wheel                   float32
	pressed, held, released bool
	// dragged means that it has gone further than a click wanders, since the press.
	dragged bool
	// postponed is a press that waits a frame, while the field that it leaves commits.
	postponed bool
	known     bool
}

// Pointer returns where the mouse is, in the UI's pixels.
func (u *UI) Pointer() geom.Vec {
	if u.Tool {
		return u.rt.Viewport().Apply(u.rt.MousePosition()).Round()
	}
	return u.rt.MousePosition()
}

// PointerPressed reports whether the left button went down in this frame.
// Unlike the runtime's answer, it waits for a field that the click leaves to commit its text.
func (u *UI) PointerPressed() bool { return u.pointer.pressed }

// Covers reports whether a point is in one of the latest frame's panels.
func (u *UI) Covers(point geom.Vec) bool {
	return slices.ContainsFunc(u.panels, func(r geom.Rect) bool { return r.Contains(point) })
}

func (u *UI) readPointer() {
	p, at := &u.pointer, u.Pointer()
	if p.known {
		p.moved = at.Sub(p.at)
	}
	p.at = at
	p.known = true
	p.wheel = u.rt.MouseWheel().Y
	p.pressed = u.rt.MouseWentDown(input.MouseLeft) || p.postponed
	p.held = u.rt.IsMouseHeld(input.MouseLeft) && !u.rt.MouseWentUp(input.MouseLeft)
	p.released = !p.held && (p.pressed || u.rt.MouseWentUp(input.MouseLeft))
	p.postponed = p.pressed && u.Typing() && !u.editor.box.Contains(at)
	if p.postponed {
		p.pressed = false
	}
	if p.pressed {
		p.pressedAt = at
		p.dragged = false
	}
	p.dragged = p.dragged || at.Sub(p.pressedAt).Len() > u.Theme.RowHeight/6
}

func (u *UI) hovers(area geom.Rect) bool {
	return !u.Disabled && area.Intersect(u.region().clip).Contains(u.pointer.at)
}

// Interact makes area a widget, which can be clicked and take the focus, and returns its state. It draws nothing.
func (u *UI) Interact(area geom.Rect) State { return u.interact(u.nextID(), area) }

func (u *UI) interact(i id, area geom.Rect) State {
	u.last = State{}
	if u.Disabled {
		return u.last
	}
	p := &u.pointer
	s := State{Hovered: u.hovers(area) && (u.active == 0 || u.active == i)}
	if s.Hovered {
		u.expect(input.Event{Kind: input.MousePressed, Mouse: input.MouseLeft})
	}
	if s.Hovered && p.pressed {
		u.active = i
		u.focus.id = i
		u.focus.byPointer = true
		u.withhold(input.Pointer)
	} else if s.Hovered && !u.Tool && !u.Typing() && p.moved != (geom.Vec{}) {
		u.focus.id = i
	}
	s.Focused = u.offerFocus(i, area)
	s.Held = u.active == i
	s.Clicked = s.Held && s.Hovered && p.released || s.Focused && u.Pressed(Accept)
	u.last = s
	return s
}
