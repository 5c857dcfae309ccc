package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// carry is the state of drag and drop.
type carry struct {
	active  bool
	source  id
	payload int
	icon    runtime.SpriteID
	size    geom.Vec
	// dragged means that the pointer holds it. Otherwise it was lifted by a click or by Accept, and goes with the focus.
	dragged bool
	// fresh means that it was lifted in this frame, by a press that must not also drop it.
	fresh bool
}

// DragSource lets the player carry the latest widget to a [UI.DropTarget], by dragging it, or by
// pressing first one and then the other. The payload says what it is, and the icon shows meanwhile.
// Back, or a drop anywhere else, cancels.
func (u *UI) DragSource(payload int, icon runtime.SpriteID) {
	p, s := &u.pointer, u.last
	if u.carry.active || !s.Held && !s.Clicked {
		return
	}
	// A finger that sets off up or down at once is scrolling.
	scrolling := p.byTouch && p.vertical && p.rested < longPressDelay && u.region().scroll.overflows()
	dragged := s.Held && p.held && p.dragged && !scrolling
	if !dragged && (!s.Clicked || u.dropped) {
		return
	}
	u.carry = carry{active: true, source: u.lastID, payload: payload, icon: icon, size: u.lastArea.Size(), dragged: dragged, fresh: true}
	if dragged {
		p.grabbed = true
		u.active = 0 // so that the widgets under the pointer answer to it
	}
}

// DropTarget makes the latest widget a place to drop things. It returns the payload of one that has just been dropped there.
func (u *UI) DropTarget() (payload int, dropped bool) {
	c, s := &u.carry, u.last
	arrived := s.Clicked
	if c.dragged {
		arrived = s.Hovered && u.pointer.released
	}
	if !c.active || c.fresh || !arrived {
		return 0, false
	}
	c.active = false
	u.dropped = true
	u.act(PartSlot, c.dragged)
	return c.payload, c.source != u.lastID
}

// Carried returns the payload that is being carried, if any: to dim its source, or to offer only the targets that take it.
func (u *UI) Carried() (payload int, ok bool) { return u.carry.payload, u.carry.active }

// cancelCarry runs before the widgets, so that Back drops what is carried and does not also leave the page.
func (u *UI) cancelCarry() {
	u.dropped = false
	u.carry.fresh = false
	if u.carry.active && u.Pressed(Back) {
		u.carry.active = false
	}
}

func (u *UI) finishCarry() {
	c, p := &u.carry, &u.pointer
	missed := p.released && !p.spent && !c.fresh
	if missed || c.dragged && !p.held {
		c.active = false
	}
	if !c.active {
		return
	}
	center := p.at
	if !c.dragged && (p.byTouch || !u.focus.followsPointer) {
		center = u.focus.area.Center().Add(c.size.Mul(geom.V(0.25, -0.25)))
	}
	u.Icon(c.icon, geom.Around(center, c.size).Grow(-u.Theme.Padding/2), runtime.Opacity(0.85))
}
