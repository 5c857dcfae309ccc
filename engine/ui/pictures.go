package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Image shows a sprite in the next place. For one that is taller than a row, first call Place(Space(height)).
func (u *UI) Image(sprite runtime.SpriteID) { u.Icon(sprite, u.Next(), u.iconTint()) }

// IconButton is a button with a picture before its label, or alone if the label is empty.
func (u *UI) IconButton(icon runtime.SpriteID, label string) bool {
	t, area := &u.Theme, u.Next()
	s := u.pressable(PartButton, area)
	u.Box(PartButton, area, s)
	picture := area
	if label != "" {
		picture.Min.X += t.Padding / 2
		picture.Max.X = picture.Min.X + area.Size().Y
		words := area
		words.Min.X = picture.Max.X - t.Padding/2
		u.Caption(PartButton, label, u.Mirror(words, area), runtime.AlignStart, s)
	}
	u.Icon(icon, u.Mirror(picture, area).Grow(-t.Border), u.iconTint())
	return s.Clicked
}

// Slot is a cell of an inventory, usually of a [UI.Grid]. It shows an icon, unless that is 0,
// and a count, if that is over 1. It reports whether it was clicked.
func (u *UI) Slot(icon runtime.SpriteID, count int, selected bool) bool {
	t, area := &u.Theme, u.Next()
	s := u.pressable(PartSlot, area)
	if !u.Visible(area) {
		return s.Clicked
	}
	s.Selected = selected
	u.Box(PartSlot, area, s)
	tint := u.iconTint()
	if u.carry.active && u.carry.source == u.lastID {
		tint = runtime.Opacity(0.3)
	}
	u.Icon(icon, area.Grow(-t.Padding/2), tint)
	if count > 1 {
		style := u.TextStyle(PartSlot, s)
		style.Middle = true
		style.Align = u.side(runtime.AlignEnd)
		style.Shadow = geom.V(t.Border, t.Border)
		style.ShadowColor = t.Shadow
		corner := geom.Rect{Min: area.Max, Max: area.Max}.Move(geom.V(-t.Padding/2, -style.Size*0.7+t.TextDrop))
		u.rt.DrawText(u.Int(count), u.Mirror(corner, area).Min, style)
	}
	return s.Clicked
}

// Bar shows a share from 0 to 1, such as health or progress. Its label may be empty.
func (u *UI) Bar(label string, share float32) {
	control := u.labeled(label, u.Next(), State{})
	if label == "" {
		control = u.Inset(control, Margins{Start: u.Theme.Padding})
	}
	u.meter(u.trackIn(control), share)
}

// trackIn returns the place of a slider or a bar in that of a control.
func (u *UI) trackIn(control geom.Rect) geom.Rect {
	inset := geom.Round(control.Size().Y * 0.28)
	return u.Inset(control, Margins{Top: inset, End: u.Theme.Padding, Bottom: inset})
}

func (u *UI) meter(track geom.Rect, share float32) {
	u.Box(PartTrack, track, State{})
	if share > 0 {
		fill := track.Grow(-u.Theme.Border)
		fill.Max.X = geom.Round(geom.Lerp(fill.Min.X, fill.Max.X, min(share, 1)))
		u.Box(PartFill, u.Mirror(fill, track), State{})
	}
}
