package ui

import (
	"math"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

const (
	// wheelRows is how far a notch of the wheel scrolls.
	wheelRows = 3
	// stickRows is how many rows a second a stick scrolls when it is pushed all the way, and edgeRows a drag to the edge.
	stickRows, edgeRows = 30, 12
	// glideDecay is how fast a scroll that a finger has flung slows down, as a rate for each second.
	glideDecay = 4
)

// scrollTargets says which scroll the right stick and the page keys work.
type scrollTargets struct {
	// current was chosen in the frame before, and next is the best so far in this one.
	current, next *scroll
	rank          scrollRank
}

type scrollRank uint8

const (
	onScreen scrollRank = iota + 1
	underPointer
	holdsFocus
)

func (u *UI) rowPitch() float64 { return float64(u.Theme.RowHeight + u.Theme.Gap) }

// steerScroll applies the input that needs no knowledge of the widgets inside.
func (u *UI) steerScroll(s *scroll) {
	p, seconds := &u.pointer, u.elapsed.Seconds()
	if u.hovers(s.view) {
		s.offset -= float64(p.wheel) * wheelRows * u.rowPitch()
		if u.carry.active && u.carry.dragged {
			edge := u.Theme.RowHeight / 2
			direction := one(p.at.Y > s.view.Max.Y-edge) - one(p.at.Y < s.view.Min.Y+edge)
			s.offset += float64(direction) * edgeRows * u.rowPitch() * seconds
		}
	}
	if u.scrolling.current == s && !u.Disabled && !u.behindDialog() {
		page := max(float64(s.view.Size().Y)-u.rowPitch(), u.rowPitch())
		s.offset += float64(one(u.Pressed(pageDown))-one(u.Pressed(pageUp))) * page
		s.offset += float64(u.keys.stick) * stickRows * u.rowPitch() * seconds
	}
	if u.active != s.dragID {
		u.glide(s)
	}
}

// glide carries on a scroll that a finger has let go of. A press stops it, and is then no click.
func (u *UI) glide(s *scroll) {
	p, seconds := &u.pointer, u.elapsed.Seconds()
	if p.pressed && u.hovers(s.view) {
		p.spent = math.Abs(s.speed) > 4*u.rowPitch()
		s.speed = 0
	}
	if math.Abs(s.speed) < u.rowPitch() {
		s.speed = 0
	}
	s.offset += s.speed * seconds
	s.speed *= math.Exp(-glideDecay * seconds)
}

// finishScroll runs after the widgets inside, which have had first claim on the pointer.
func (u *UI) finishScroll(s *scroll, stopsInside []stop) {
	if !s.overflows() || u.Disabled || u.behindDialog() {
		return
	}
	u.dragScroll(s)
	rank := onScreen
	if u.hovers(s.view) {
		rank = underPointer
	}
	for i := range stopsInside {
		if stopsInside[i].id == u.focus.id {
			rank = holdsFocus
		}
	}
	if len(stopsInside) == 0 && !u.Tool && u.focusScroll(s) {
		rank = holdsFocus
	}
	if rank > u.scrolling.rank && (!u.Tool || rank > onScreen) {
		u.scrolling.next = s
		u.scrolling.rank = rank
	}
}

func (u *UI) dragScroll(s *scroll) {
	p := &u.pointer
	u.claim(s.view)
	if p.pressed && u.hovers(s.view) {
		s.pressed = true
		u.withhold(input.Pointer)
	}
	s.pressed = s.pressed && p.held
	moved := p.moved.Y
	if u.active != s.dragID {
		travel := p.at.Y - p.pressedAt.Y
		// A mouse must go well past the wobble of a click. In a tool it drags things out of lists, and never scrolls them.
		far := p.byTouch || !u.Tool && geom.Abs(travel) > u.Theme.RowHeight
		if !s.pressed || !p.dragged || !p.vertical || !far || p.grabbed || u.Typing() {
			return
		}
		u.active = s.dragID
		p.grabbed = true
		p.spent = true
		moved = travel
	}
	s.offset -= float64(moved)
	if seconds := u.elapsed.Seconds(); p.byTouch && p.held && seconds > 0 {
		s.speed = (s.speed - float64(p.moved.Y)/seconds) / 2
	}
}

// focusScroll lets a scroll that holds only text take the focus, so that Up and Down move it until it is at that end.
func (u *UI) focusScroll(s *scroll) (focused bool) {
	focused = u.offerFocus(s.dragID, s.view)
	if !focused {
		return false
	}
	if s.offset > 0 && u.Pressed(Up) {
		s.offset -= u.rowPitch()
	}
	if s.offset < s.end() && u.Pressed(Down) {
		s.offset += u.rowPitch()
	}
	return true
}
