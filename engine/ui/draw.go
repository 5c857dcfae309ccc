package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Fill draws a rectangle, unless the colour is transparent.
func (u *UI) Fill(area geom.Rect, c runtime.Color) {
	if c.A != 0 {
		u.rt.FillRectangle(area, c)
	}
}

// Box draws a part of a widget: by the theme's style for it, or else by Theme.Paint, or else in the theme's colours.
func (u *UI) Box(part Part, area geom.Rect, s State) {
	if !u.Visible(area) || u.styledBox(part, area, s) {
		return
	}
	t := &u.Theme
	part = part.basic()
	if part > PartFill || t.Paint != nil && t.Paint(part, area, s) {
		return
	}
	var fill, outline runtime.Color
	switch part {
	case PartPanel:
		fill, outline = t.Panel, t.Outline
	case PartButton:
		fill = t.Button
	case PartField:
		fill, outline = t.Field, t.Outline.Fade(0.6)
	case PartFill:
		fill = u.ink(t.Accent, State{})
	}
	if s.Selected {
		fill = t.Accent.Fade(0.35)
	}
	if u.showsFocus(s) {
		outline = t.Accent
	}
	u.Fill(area, fill)
	if s.Hovered || s.Held {
		u.Fill(area, t.Hover)
	}
	u.outline(area, outline)
}

// styledBox draws a part by its style, and reports whether that has a box.
func (u *UI) styledBox(part Part, area geom.Rect, s State) bool {
	if u.Theme.Styles == nil {
		return false
	}
	style := u.styleOf(part, s)
	if !style.hasBox() {
		return false
	}
	// A theme that forgets the focus must not leave a player with a gamepad lost.
	if u.showsFocus(s) && !u.states(part).Focused.hasBox() {
		style.Outline = u.Theme.Accent
	}
	u.Fill(area, style.Fill)
	if style.Art.Sprite != 0 {
		u.rt.DrawNineSlice(style.Art, area)
	}
	u.outline(area, style.Outline)
	return true
}

// showsFocus reports whether to mark a widget as having the focus. A tool does not when it was the mouse that moved it.
func (u *UI) showsFocus(s State) bool {
	return s.Focused && (!u.Tool || !u.focus.byPointer || u.Typing())
}

func (u *UI) outline(area geom.Rect, c runtime.Color) {
	if c.A != 0 {
		u.rt.DrawRectangle(area, u.Theme.Border, c)
	}
}

// Arrow draws a small triangle that points Up, Down, Left or Right. It is made
// of whole pixels, so it needs nothing of the font.
func (u *UI) Arrow(center geom.Vec, direction Command, c runtime.Color) {
	center = center.Round()
	size := max(geom.Round(u.Theme.TextSize/3), 3)
	for i := range int(size) {
		along, half := float32(i)-geom.Floor(size/2), float32(i)
		if direction&(Down|Right) != 0 {
			half = size - 1 - half
		}
		line := geom.R(along, -half-1, 1, 2*half+1)
		if direction&(Up|Down) != 0 {
			line = geom.R(-half-1, along, 2*half+1, 1)
		}
		u.Fill(line.Move(center), c)
	}
}

// Icon draws a sprite in the middle of an area, as large as fits. It enlarges only by whole numbers, so pixels stay square.
func (u *UI) Icon(sprite runtime.SpriteID, area geom.Rect, tint runtime.Tint) {
	if sprite == 0 || area.Empty() || !u.Visible(area) {
		return
	}
	bounds := u.rt.SpriteBounds(sprite)
	size, room := bounds.Size(), area.Size()
	scale := min(room.X/size.X, room.Y/size.Y)
	if scale > 1 {
		const rounding = 1e-3
		scale = geom.Floor(scale + rounding)
	}
	corner := area.Center().Sub(size.Scale(scale / 2)).Round()
	u.rt.DrawSpriteAs(runtime.Look{Sprite: sprite, Tint: tint, Origin: bounds.Min}, geom.Transform{Position: corner, Scale: geom.V(scale, scale)})
}

// iconTint fades the icons of widgets that are disabled.
func (u *UI) iconTint() runtime.Tint {
	if u.Disabled {
		return runtime.Opacity(0.4)
	}
	return 0
}
