package ui

import (
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Width returns how wide text is in the theme's font.
func (u *UI) Width(text string) float32 { return u.rt.MeasureText(text, u.plainStyle()).X }

func (u *UI) widthAs(part Part, text string) float32 {
	return u.rt.MeasureText(text, u.TextStyle(part, State{})).X
}

// Text writes one line in area, inside the padding. What does not fit is cut short, and shown
// whole while the mouse rests on it. AlignStart and AlignEnd follow the UI's Direction.
func (u *UI) Text(text string, area geom.Rect, align runtime.Align, c runtime.Color) {
	if text == "" || !u.Visible(area) {
		return
	}
	style := u.plainStyle()
	style.Tint = c.Tint()
	u.line(text, area, align, style)
}

// Caption is Text in the font and colour of a part.
func (u *UI) Caption(part Part, text string, area geom.Rect, align runtime.Align, s State) {
	if text == "" || !u.Visible(area) {
		return
	}
	style := u.TextStyle(part, s)
	style.Middle = true
	u.line(text, area, align, style)
}

func (u *UI) line(text string, area geom.Rect, align runtime.Align, style runtime.TextStyle) {
	if end := strings.IndexByte(text[:min(len(text), MaxText)], '\n'); end >= 0 {
		text = u.Join(text[:end], "…")
	}
	text = text[:min(len(text), MaxText)]
	pad, width := u.Theme.Padding, u.rt.MeasureText(text, style).X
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
			width = u.rt.MeasureText(text, style).X
		}
	}
	x := area.Min.X + pad
	switch u.side(align) {
	case runtime.AlignCenter:
		x += (room - width) / 2
	case runtime.AlignRight:
		x += room - width
	}
	u.write(text, geom.V(x, area.Center().Y), style)
}

// write draws one line over the theme's shadow.
func (u *UI) write(text string, at geom.Vec, style runtime.TextStyle) {
	t := &u.Theme
	at.Y += t.TextDrop
	if t.Shadow.A != 0 {
		shadow := style
		shadow.Tint = t.Shadow.Tint()
		u.rt.DrawText(text, at.Add(geom.V(t.Border, t.Border)), shadow)
	}
	u.rt.DrawText(text, at, style)
}

// ParagraphStyle returns the style of wrapped text in a part, with the theme's shadow.
// Draw it from the top left corner of a box that is width wide.
func (u *UI) ParagraphStyle(part Part, width float32) runtime.TextStyle {
	t, style := &u.Theme, u.TextStyle(part, State{})
	style.Wrap = max(width, 1)
	style.Align = runtime.AlignStart
	return t.withShadow(style)
}
