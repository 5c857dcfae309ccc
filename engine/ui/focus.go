package ui

import (
	"math"
	"slices"

	"github.com/sortie/sortie/geom"
)

type stop struct {
	id   id
	area geom.Rect
}

type focus struct {
	id    id
	stops []stop
	// place is where in stops the focus last was, for when its widget goes away.
	place int
	// next means that the next widget takes the focus. lost means that a Reset came in this frame, so none does.
	next, lost bool
	// moved means that the last End moved the focus, and tabbed that Tab or FocusNext did.
	moved, tabbed bool
	byPointer     bool
	// followsPointer means that the pointer has touched a widget since a key or button last moved the focus.
	followsPointer bool
	// arrived means that the player has moved it, and its sound is still to play.
	arrived bool
	// area is that of its widget.
	area geom.Rect

	// memory holds the focus of each page and dialog.
	memory map[id]remembered
	// wantsPlace means that the widget at place is to take it.
	wantsPlace bool
}

func (f *focus) begin() {
	f.stops = f.stops[:0]
	f.lost = false
}

// FocusNext gives the focus to the next widget. A text field starts taking text.
func (u *UI) FocusNext() { u.focus.next = true }

// FocusMoved reports whether the keyboard or a gamepad moved the focus in the
// latest End: the moment for a menu's tick sound.
func (u *UI) FocusMoved() bool { return u.focus.moved }

func (u *UI) offerFocus(i id, area geom.Rect) bool {
	f := &u.focus
	asked := f.next || f.wantsPlace && f.place == len(f.stops)
	if asked || !u.Tool && f.id == 0 && !f.lost && !f.wantsPlace {
		f.id = i
		f.next = false
		f.wantsPlace = false
		f.tabbed = asked
		f.byPointer = false
	}
	f.stops = append(f.stops, stop{i, area})
	if f.id != i {
		return false
	}
	f.area = area
	if f.moved || asked {
		u.reveal(area)
	}
	return true
}

func (u *UI) moveFocus() {
	f := &u.focus
	f.moved, f.tabbed = false, false
	count := len(f.stops)
	from := slices.IndexFunc(f.stops, func(s stop) bool { return s.id == f.id })
	asked := u.keys.pressed & (moves | forward | backward)
	to := from
	switch {
	case f.lost:
		return
	case count == 0:
		if u.Tool {
			f.id = 0
		}
		return
	case u.Tool && (u.Pressed(Back) || u.pointer.pressed && u.active == 0):
		to = -1
	case from < 0 && !u.Tool:
		to = min(f.place, count-1)
	case asked == 0:
	case from < 0:
		to = 0
	case asked&forward != 0:
		to = (from + 1) % count
	case asked&backward != 0:
		to = (from + count - 1) % count
	default:
		to = f.nearest(from, asked)
	}
	f.id = 0
	f.wantsPlace = false
	if to >= 0 {
		f.id = f.stops[to].id
		f.place = to
	}
	if asked != 0 && to >= 0 {
		f.moved = to != from
		f.arrived = f.moved
		f.followsPointer = false
		f.tabbed = asked&moves == 0
		f.byPointer = false
	}
}

// nearest returns the stop that lies in a direction. Up and down wrap round.
func (f *focus) nearest(from int, direction Command) int {
	// turn makes the direction point down.
	turn := func(r geom.Rect) geom.Rect {
		if direction&(Up|Down) == 0 {
			r = geom.Rect{Min: geom.V(r.Min.Y, r.Min.X), Max: geom.V(r.Max.Y, r.Max.X)}
		}
		if direction&Up != 0 || direction&(Down|Left) == Left {
			r.Min.Y, r.Max.Y = -r.Max.Y, -r.Min.Y
		}
		return r
	}
	const wrapped = 1e6
	here := turn(f.stops[from].area)
	best, least := from, math.Inf(1)
	for i, s := range f.stops {
		there := turn(s.area)
		aside := max(there.Min.X-here.Max.X, here.Min.X-there.Max.X, 0)
		cost := float64(there.Min.Y-here.Max.Y+8*aside) + float64(geom.Abs(there.Min.X-here.Min.X))/1000
		switch {
		case there.Min.Y >= here.Center().Y && i != from:
		case there.Max.Y <= here.Center().Y && direction&(Up|Down) != 0 && aside == 0:
			cost += wrapped
		default:
			continue
		}
		if cost < least {
			best, least = i, cost
		}
	}
	return best
}
