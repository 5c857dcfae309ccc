package ui

import (
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// TextField edits a line of text, which changes with each key. The hint shows
// while it is empty. Escape brings back the text that it had.
func (u *UI) TextField(label string, text *string, hint string) bool {
	f, result := u.textField(label, *text)
	if *text == "" {
		u.Text(hint, f.box, runtime.AlignLeft, u.Theme.Dim.Fade(0.7))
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
	f.state = u.interact(f.id, f.box)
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
	e.id = f.id
	e.original = strings.Clone(text)
	e.text = append(e.text[:0], text...)
	e.anchor = 0
	e.caret = len(text)
	e.shift = 0
	u.focus.tabbed = false
	// The key that opened the field is not also typed into it.
	e.opening = f.state.Clicked && !f.state.Held
}

// typeIn runs the editor if it is in this field, and otherwise shows text.
func (u *UI) typeIn(f field, text string) outcome {
	e := &u.editor
	if e.id != f.id {
		u.Text(text, f.box, runtime.AlignLeft, u.ink(u.Theme.Text, State{}))
		return idle
	}
	e.seen = true
	e.box = f.box
	result := editing
	switch {
	case e.opening:
		e.opening = false
	case u.pointer.postponed || !f.state.Focused:
		result = committed
	default:
		result = u.edit(f.state.Clicked && !f.state.Held)
	}
	u.drawEditor(f)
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

func (u *UI) drawEditor(f field) {
	e, t := &u.editor, &u.Theme
	inside := f.box.Grow(-t.Border)
	left := f.box.Min.X + t.Padding - e.shift
	x := func(offset int) float32 { return geom.Round(u.Width(borrow(e.text[:offset]))) }
	if f.state.Held {
		e.caret = sort.Search(len(e.text), func(offset int) bool {
			start, end := e.characterAt(offset)
			return left+(x(start)+x(end))/2 >= u.pointer.at.X
		})
		if u.pointer.pressed && !u.keys.shift {
			e.anchor = e.caret
		}
	}
	caret, room := x(e.caret), f.box.Size().X-2*t.Padding
	e.shift = geom.Clamp(min(e.shift, max(x(len(e.text))-room, 0)), caret-room, caret)
	left = f.box.Min.X + t.Padding - e.shift
	u.enter(inside, inside)
	line, anchor := inside.Grow(-t.Border), x(e.anchor)
	u.Fill(geom.R(left+min(caret, anchor), line.Min.Y, geom.Abs(caret-anchor), line.Size().Y), t.Accent.Fade(0.45))
	u.write(borrow(e.text), geom.V(left, f.box.Center().Y), t.FocusText)
	u.Fill(geom.R(left+caret, line.Min.Y, t.Border, line.Size().Y), t.FocusText)
	u.leave()
}
