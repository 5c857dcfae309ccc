package ui

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// TextField edits a line of text, which changes with each key. The hint shows
// while it is empty. Escape brings back the text that it had.
func (u *UI) TextField(label string, text *string, hint string) bool {
	f, result := u.textField(label, *text)
	if composing := result == editing && u.rt.Composition().Text != ""; *text == "" && !composing {
		u.fieldText(hint, f.box, u.Theme.Dim.Fade(0.7))
	}
	if result == idle || string(u.editor.text) == *text {
		return false
	}
	*text = string(u.editor.text)
	return true
}

// Entry is a text field that keeps the typing to itself until Enter, Tab or a
// click elsewhere. Then it returns the text and true, if that has changed.
func (u *UI) Entry(label, text string) (string, bool) {
	if _, result := u.textField(label, text); result != committed {
		return text, false
	}
	return string(u.editor.text), true
}

func (u *UI) textField(label, text string) (field, outcome) {
	f := u.field(label)
	if u.wantsTyping(f) || f.state.Held && u.pointer.pressed {
		u.startTyping(f, text)
	}
	return f, u.typeIn(f, text)
}

// Number edits a value: a drag changes it by step for each pixel, ten times as
// much with Shift, and so does each Left or Right. A click types it,
// and text that is not a finite number changes nothing.
func (u *UI) Number(label string, value *float64, step float64) bool {
	f := u.field(label)
	p := &u.pointer
	was := *value
	switch {
	case u.editor.id == f.id:
	case f.state.Held && p.dragged:
		u.editor.scrubbed += float64(p.moved.X / u.Theme.Border)
		if math.Abs(u.editor.scrubbed) >= 1 {
			whole := math.Trunc(u.editor.scrubbed)
			u.editor.scrubbed -= whole
			u.nudge(value, whole, step)
		}
	case u.wantsTyping(f) || f.state.Clicked:
		bits := 64 - 32*one(float64(float32(was)) == was && was != math.Trunc(was))
		f.state.Held = false // so that the click selects it all, and places no caret
		u.startTyping(f, strconv.FormatFloat(was, 'f', -1, bits))
	default:
		u.nudge(value, float64(u.sideways(f.state)), step)
	}
	if u.typeIn(f, u.brief(*value)) == committed {
		if x, err := strconv.ParseFloat(strings.TrimSpace(string(u.editor.text)), 64); err == nil && !math.IsNaN(x) && !math.IsInf(x, 0) {
			*value = x
		}
	}
	return differs(*value, was)
}

func differs(a, b float64) bool { return math.Float64bits(a) != math.Float64bits(b) }

func (u *UI) nudge(value *float64, steps, step float64) {
	if u.keys.shift {
		steps *= 10
	}
	if steps != 0 && step > 0 {
		// Dividing by the inverse gives 0.3 where multiplying gives 0.30000000000000004.
		*value = (math.Round(*value/step) + steps) / (1 / step)
	}
}

// brief returns x with at most three decimals, or as many as it takes to show something.
func (u *UI) brief(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 0.001 || size >= 1e16) {
		start := len(u.strings)
		u.strings = strconv.AppendFloat(u.strings, x, 'g', 3, 64)
		return borrow(u.strings[start:])
	}
	return strings.TrimSuffix(strings.TrimRight(u.Float(x, 3), "0"), ".")
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}

type field struct {
	id    id
	box   geom.Rect
	state State
}

func (u *UI) field(label string) field {
	f := field{id: u.nextID(), box: u.Labeled(label)}
	f.state = u.interact(PartField, f.id, f.box)
	u.Box(PartField, f.box, f.state)
	return f
}

// wantsTyping reports whether the keyboard or a pad has just opened the field.
func (u *UI) wantsTyping(f field) bool {
	return f.state.Focused && (u.focus.tabbed || f.state.Clicked && !f.state.Held)
}

func (u *UI) startTyping(f field, text string) {
	e := &u.editor
	if e.id == f.id {
		return
	}
	u.rt.EndComposition()
	e.id = f.id
	e.original = strings.Clone(text)
	e.text = append(e.text[:0], text...)
	e.anchor = 0
	e.caret = len(text)
	e.shift = 0
	e.untouched = true
	u.focus.tabbed = false
	// The key that opened the field is not also typed into it.
	e.opening = f.state.Clicked && !f.state.Held
}

// typeIn runs the editor if it is in this field, and otherwise shows text.
func (u *UI) typeIn(f field, text string) outcome {
	e := &u.editor
	if e.id != f.id {
		u.fieldText(text, f.box, u.TextStyle(PartField, State{}).Tint.Color())
		return idle
	}
	e.seen = true
	e.box = f.box
	e.rt = u.rt
	e.style = u.editorStyle()
	if f.state.Held && u.pointer.pressed {
		e.endComposition()
	}
	result := editing
	switch {
	case e.opening:
		e.opening = false
	case u.pointer.postponed || !f.state.Focused:
		result = committed
	default:
		result = u.edit(f.state.Clicked && !f.state.Held)
	}
	if result != editing {
		e.endComposition()
	}
	caret := u.drawEditor(f)
	if result == editing {
		u.rt.AcceptText(u.inWindow(caret))
	}
	if result == cancelled {
		e.text = append(e.text[:0], e.original...)
	}
	if result != editing {
		e.id = 0
		if string(e.text) == e.original {
			return cancelled
		}
	}
	return result
}

// fieldText writes the text of a field that is not being typed in.
func (u *UI) fieldText(text string, box geom.Rect, c runtime.Color) {
	if text == "" || !u.Visible(box) {
		return
	}
	style := u.style()
	style.Tint = c.Tint()
	u.line(text, box, u.startSide(text), style)
}

// startSide returns the side at which the reading of text starts.
func (u *UI) startSide(text string) runtime.Align {
	style := u.style()
	if style.Direction != runtime.RightToLeft && utf8.RuneCountInString(text) == len(text) {
		return runtime.AlignLeft
	}
	layout := &u.editor.shownLayout
	u.rt.LayOutText(layout, text[:min(len(text), MaxText)], style)
	if startsAtRight(layout) {
		return runtime.AlignRight
	}
	return runtime.AlignLeft
}

func (u *UI) editorStyle() runtime.TextStyle {
	t, style := &u.Theme, u.style()
	style.Markup = false
	style.Tint = t.FocusText.Tint()
	return t.withShadow(style)
}

// inWindow returns an area of the UI in the window's pixels.
func (u *UI) inWindow(area geom.Rect) geom.Rect {
	area = u.rt.View().ApplyRect(area)
	if u.Tool || u.Crisp {
		return area
	}
	return u.rt.Viewport().ApplyRect(area)
}

// withComposition returns the layout to show: that of the text, with what the input method holds at the caret.
func (e *editor) withComposition(composition string) *runtime.TextLayout {
	if composition == "" {
		return e.laidOut()
	}
	e.insert(nil)
	e.shown = append(e.shown[:0], e.text[:e.caret]...)
	e.shown = append(e.shown, composition...)
	e.shown = append(e.shown, e.text[e.caret:]...)
	e.rt.LayOutText(&e.shownLayout, borrow(e.shown), e.style)
	return &e.shownLayout
}

// scrollTo slides the text so that it starts at its own side of a field that is room wide, and so that an offset is in view.
// It returns where to draw it, from the middle of the field's left edge.
func (e *editor) scrollTo(layout *runtime.TextLayout, offset int, room float32) geom.Vec {
	excess := layout.Size().X - room
	switch {
	case excess > 0:
		e.shift = geom.Clamp(e.shift, 0, excess)
	case startsAtRight(layout):
		e.shift = excess
	default:
		e.shift = 0
	}
	caret := layout.Caret(offset)
	e.shift = geom.Clamp(e.shift, caret.Min.X-room, caret.Min.X)
	if len(layout.Lines()) > 1 {
		return geom.V(-e.shift, -caret.Center().Y)
	}
	return geom.V(-e.shift, 0)
}

// drawEditor lets the pointer place the caret, and draws the field's text. It returns the caret's area.
func (u *UI) drawEditor(f field) geom.Rect {
	e, t := &u.editor, &u.Theme
	start := geom.V(f.box.Min.X+t.Padding, f.box.Center().Y+t.TextDrop)
	room := f.box.Size().X - 2*t.Padding
	composition := u.rt.Composition()
	if f.state.Held && composition.Text == "" {
		// The text is where it was last drawn or, in a field that this press has opened, at its start.
		inView := e.caret
		if e.untouched {
			inView = 0
		}
		layout := e.laidOut()
		at := u.pointer.at.Sub(start.Add(e.scrollTo(layout, inView, room)))
		at.Y = layout.Caret(inView).Center().Y
		e.moveTo(layout.OffsetAt(at), !u.pointer.pressed || u.keys.shift)
	}
	e.untouched = false
	layout := e.withComposition(composition.Text)
	caretAt := e.caret + composition.End
	origin := start.Add(e.scrollTo(layout, caretAt, room))

	inside := f.box.Grow(-t.Border)
	row := inside.Grow(-t.Border)
	u.enter(inside, inside)
	// fill colours the text between two offsets on the caret's line, from a height down to the bottom of the row.
	fill := func(from, to int, top float32, c runtime.Color) {
		e.boxes = layout.AppendBoxes(e.boxes[:0], from, to)
		for _, box := range e.boxes {
			if box.Min.Y == layout.Caret(caretAt).Min.Y {
				left, right := geom.Round(origin.X+box.Min.X), geom.Round(origin.X+box.Max.X)
				u.Fill(geom.R(left, top, right-left, row.Max.Y-top), c)
			}
		}
	}
	lit := t.Accent.Fade(0.45)
	fill(e.anchor, e.caret, row.Min.Y, lit)
	fill(e.caret+composition.Start, e.caret+composition.End, row.Min.Y, lit)
	fill(e.caret, e.caret+len(composition.Text), row.Max.Y-t.Border, t.FocusText)
	u.rt.DrawLayout(layout, origin, layout.Len())
	caret := geom.R(geom.Round(origin.X+layout.Caret(caretAt).Min.X), row.Min.Y, t.Border, row.Size().Y)
	u.Fill(caret, t.FocusText)
	u.leave()
	return caret
}
