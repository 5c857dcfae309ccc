package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Anchor is one of nine places in an area. Start is its left, unless the UI is mirrored.
type Anchor uint8

// The anchors.
const (
	TopStart Anchor = iota
	Top
	TopEnd
	Start
	Center
	End
	BottomStart
	Bottom
	BottomEnd
)

// Margins are the distances kept from the edges of an area.
type Margins struct{ Start, Top, End, Bottom float32 }

// Insets are the depths of the window's edges that something hides, in its pixels.
type Insets struct{ Left, Top, Right, Bottom float32 }

// Anchor returns a box of the given size at a place in an area.
func (u *UI) Anchor(within geom.Rect, at Anchor, size geom.Vec) geom.Rect {
	share := geom.V(float32(at%3), float32(at/3)).Scale(0.5)
	corner := within.Min.Add(within.Size().Sub(size).Mul(share)).Round()
	return u.Mirror(geom.Rect{Min: corner, Max: corner.Add(size)}, within)
}

// Inset returns what margins leave of an area.
func (u *UI) Inset(area geom.Rect, m Margins) geom.Rect {
	inner := geom.Rect{Min: area.Min.Add(geom.V(m.Start, m.Top)), Max: area.Max.Sub(geom.V(m.End, m.Bottom))}
	return u.Mirror(inner, area)
}

// SafeArea returns the part of the screen that a phone's notch and the UI's Insets leave. The bars beside
// a picture that does not fill the window count towards them. Dialogs and tips keep inside it.
func (u *UI) SafeArea() geom.Rect {
	area := geom.Rect{Max: geom.FromPoint(u.rt.LogicalSize())}
	window := geom.Rect{Max: geom.FromPoint(u.rt.WindowPixels())}
	switch {
	case u.open:
		area = u.regions[0].clip
	case u.Tool:
		area = window
	}
	safe := u.rt.SafeArea()
	if u.Insets == (Insets{}) && safe.Size() == u.rt.WindowPixels() {
		return area
	}
	window.Min = window.Min.Add(geom.V(u.Insets.Left, u.Insets.Top))
	window.Max = window.Max.Sub(geom.V(u.Insets.Right, u.Insets.Bottom))
	window = window.Intersect(geom.FromRectangle(safe))
	if toLogical, ok := u.rt.Viewport().Invert(); ok && !u.Tool {
		window = toLogical.ApplyRect(window)
	}
	return area.Intersect(window)
}

// Mirrored reports whether the layout runs from right to left.
func (u *UI) Mirrored() bool { return u.Direction == runtime.RightToLeft }

// Mirror returns a box that was placed from the left of an area, at the same distance from its start.
func (u *UI) Mirror(box, within geom.Rect) geom.Rect {
	if u.Mirrored() {
		sum := within.Min.X + within.Max.X
		box.Min.X, box.Max.X = sum-box.Max.X, sum-box.Min.X
	}
	return box
}

// fromStart returns how far a point is from the start of an area.
func (u *UI) fromStart(point geom.Vec, area geom.Rect) float32 {
	if u.Mirrored() {
		return area.Max.X - point.X
	}
	return point.X - area.Min.X
}

// side turns AlignStart and AlignEnd into AlignLeft and AlignRight.
func (u *UI) side(align runtime.Align) runtime.Align {
	switch {
	case align != runtime.AlignStart && align != runtime.AlignEnd:
		return align
	case (align == runtime.AlignEnd) != u.Mirrored():
		return runtime.AlignRight
	}
	return runtime.AlignLeft
}

// onward returns 1 if a focused widget is asked to go towards the end of its row, and -1 if towards the start.
func (u *UI) onward(s State) int {
	if u.Mirrored() {
		return -u.sideways(s)
	}
	return u.sideways(s)
}
