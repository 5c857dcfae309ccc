package ui

import (
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	tipDelay = 400 * time.Millisecond
	// tipWidth is the most that a tip may be wide, in ems.
	tipWidth = 40
)

type tip struct {
	text   string
	markup bool
	// beside is the widget that it explains, or empty for a tip that lies under the mouse.
	beside geom.Rect
	// rested is how long the pointer has been still, and focusRested how long the focus has.
	rested, focusRested time.Duration
}

func (t *tip) offer(text string, markup bool, beside geom.Rect) {
	t.text = text
	t.markup = markup
	t.beside = beside
}

// Tip explains the latest widget while the mouse rests on it. It suits a tool.
func (u *UI) Tip(text string) {
	if u.last.Hovered {
		u.tip.offer(text, false, geom.Rect{})
	}
}

// Tooltip explains the latest widget, in markup, to a player with any device: while the
// mouse or a finger rests on it, or while the keyboard or a gamepad leaves the focus there.
func (u *UI) Tooltip(markup string) {
	source := u.rt.LastSource()
	switch {
	case u.carry.active:
	case u.last.Hovered && !u.pointer.byTouch && u.focus.followsPointer:
		u.tip.offer(markup, true, geom.Rect{})
	case u.last.Hovered && u.pointer.longPress():
		u.tip.offer(markup, true, u.lastArea)
		u.pointer.spent = true
	case u.last.Focused && !u.focus.followsPointer && (source == input.SourceKeyboard || source == input.SourcePad):
		if u.tip.focusRested >= tipDelay {
			u.tip.offer(markup, true, u.lastArea)
		}
	}
}

func (u *UI) tipFor(area geom.Rect, text string) {
	if u.tip.text == "" && u.hovers(area) {
		u.tip.offer(text, false, geom.Rect{})
	}
}

func (u *UI) ageTip() {
	p, tip := &u.pointer, &u.tip
	tip.rested += u.elapsed
	// After a click, the tip stays hidden until the pointer has moved.
	if p.moved != (geom.Vec{}) || p.held || p.at == p.pressedAt || u.Typing() {
		tip.rested = 0
	}
	tip.focusRested += u.elapsed
	if u.focus.moved || !u.Focused() || u.Typing() {
		tip.focusRested = 0
	}
}

func (u *UI) drawTip() {
	t, tip := &u.Theme, &u.tip
	if tip.text == "" || tip.beside.Empty() && tip.rested < tipDelay {
		return
	}
	screen := u.SafeArea()
	style := u.TextStyle(PartTooltip, State{})
	style.Wrap = min(screen.Size().X-2*t.Padding, tipWidth*style.Size)
	style.Markup = tip.markup
	size := u.rt.MeasureText(tip.text, style).Add(geom.V(2*t.Padding, t.Padding)).Round()
	box := geom.Rect{Max: size}.Move(u.tipCorner(size, screen))
	u.Box(PartTooltip, box, State{})
	at := box.Min.Add(geom.V(t.Padding, t.Padding/2))
	if u.Mirrored() {
		style.Align = runtime.AlignRight
		at.X = box.Max.X - t.Padding
	}
	u.rt.DrawText(tip.text, at, style)
}

// tipCorner returns a place on the screen that hides neither the widget nor the pointer.
func (u *UI) tipCorner(size geom.Vec, screen geom.Rect) geom.Vec {
	t, beside := &u.Theme, u.tip.beside
	below := u.pointer.at.Add(geom.V(0, t.RowHeight))
	above := u.pointer.at.Y - size.Y - t.RowHeight/2
	if !beside.Empty() {
		below = geom.V(beside.Center().X-size.X/2, beside.Max.Y+t.Gap)
		above = beside.Min.Y - size.Y - t.Gap
	}
	at := below
	// The hand that is touching hides what is below.
	if below.Y+size.Y > screen.Max.Y || u.pointer.longPress() && above >= screen.Min.Y {
		at.Y = above
	}
	at.X = max(min(at.X, screen.Max.X-size.X), screen.Min.X)
	at.Y = max(at.Y, screen.Min.Y)
	return at.Round()
}
