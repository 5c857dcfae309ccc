package ui

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Fill draws a rectangle, unless the colour is transparent.
func (u *UI) Fill(area geom.Rect, c runtime.Color) {
	if c.A != 0 {
		u.rt.FillRectangle(area, c)
	}
}

// Box draws a part of a widget as the theme says.
func (u *UI) Box(part Part, area geom.Rect, s State) {
	t := &u.Theme
	if !u.Visible(area) || t.Paint != nil && t.Paint(part, area, s) {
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
	// A tool hides the focus when it was the mouse that moved it.
	if s.Focused && (!u.Tool || !u.focus.byPointer || u.Typing()) {
		outline = t.Accent
	}
	u.Fill(area, fill)
	if s.Hovered || s.Held {
		u.Fill(area, t.Hover)
	}
	if outline.A != 0 {
		u.rt.DrawRectangle(area, t.Border, outline)
	}
}

// ink returns the colour for a widget's text.
func (u *UI) ink(c runtime.Color, s State) runtime.Color {
	switch {
	case u.Disabled:
		return u.Theme.Dim.Fade(0.6)
	case s.Focused:
		return u.Theme.FocusText
	}
	return c
}

func (u *UI) style() runtime.TextStyle {
	return runtime.TextStyle{Font: u.Theme.Font, Size: u.Theme.TextSize, Middle: true}
}

// Width returns how wide text is in the theme's font.
func (u *UI) Width(text string) float32 { return u.rt.MeasureText(text, u.style()).X }

// Text writes one line in area, inside the padding. What does not fit is cut
// short, and shown whole while the mouse rests on it.
func (u *UI) Text(text string, area geom.Rect, align runtime.Align, c runtime.Color) {
	if text == "" || !u.Visible(area) {
		return
	}
	if end := strings.IndexByte(text[:min(len(text), MaxText)], '\n'); end >= 0 {
		text = u.Join(text[:end], "…")
	}
	text = text[:min(len(text), MaxText)]
	pad, width := u.Theme.Padding, u.Width(text)
	if width > area.Size().X-2*pad {
		pad = max(min(pad, (area.Size().X-width)/2), u.Theme.Gap)
	}
	room := area.Size().X - 2*pad
	if width > room+1 {
		u.tipFor(area, text)
		for end := min(len(text), int(float32(len(text))*room/width)+2); width > room && end > 0; {
			for end--; end > 0 && !utf8.RuneStart(text[end]); {
				end--
			}
			text = u.Join(text[:end], "…")
			width = u.Width(text)
		}
	}
	x := area.Min.X + pad
	switch align {
	case runtime.AlignCenter:
		x += (room - width) / 2
	case runtime.AlignRight:
		x += room - width
	}
	u.write(text, geom.V(x, area.Center().Y), c)
}

func (u *UI) write(text string, at geom.Vec, c runtime.Color) {
	t, style := &u.Theme, u.style()
	at.Y += t.TextDrop
	if t.Shadow.A != 0 {
		style.Tint = t.Shadow.Tint()
		u.rt.DrawText(text, at.Add(geom.V(t.Border, t.Border)), style)
	}
	style.Tint = c.Tint()
	u.rt.DrawText(text, at, style)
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

const tipDelay = 400 * time.Millisecond

type tip struct {
	text   string
	rested time.Duration
}

// Tip explains the latest widget while the mouse rests on it.
func (u *UI) Tip(text string) {
	if u.last.Hovered {
		u.tip.text = text
	}
}

func (u *UI) tipFor(area geom.Rect, text string) {
	if u.hovers(area) {
		u.tip.text = text
	}
}

func (u *UI) drawTip() {
	// After a click, the tip stays hidden until the pointer has moved.
	clicked := u.pointer.at == u.pointer.pressedAt
	u.tip.rested += u.rt.FrameTime()
	if u.pointer.moved != (geom.Vec{}) || u.pointer.held || clicked || u.Typing() {
		u.tip.rested = 0
	}
	if u.tip.text == "" || u.tip.rested < tipDelay {
		return
	}
	t := &u.Theme
	screen := u.region().clip
	style := u.style()
	style.Middle = false
	style.Wrap = min(screen.Size().X-2*t.Padding, 40*t.TextSize)
	style.Tint = t.Text.Tint()
	size := u.rt.MeasureText(u.tip.text, style).Add(geom.V(2*t.Padding, t.Padding)).Round()
	at := u.pointer.at.Add(geom.V(0, t.RowHeight)).Round()
	at.X = min(at.X, screen.Max.X-size.X)
	if at.Y+size.Y > screen.Max.Y {
		at.Y -= size.Y + 1.5*t.RowHeight
	}
	u.Box(PartField, geom.Rect{Min: at, Max: at.Add(size)}, State{})
	u.rt.DrawText(u.tip.text, at.Add(geom.V(t.Padding, t.Padding/2)), style)
}
