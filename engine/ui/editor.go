package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// MaxText is the length in bytes at which a field stops taking more.
const MaxText = 4096

// padLetters is what Up and Down on a gamepad step through.
const padLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.- "

type outcome uint8

const (
	idle outcome = iota
	editing
	committed
	cancelled
)

// editor is the one field that is taking text.
type editor struct {
	id  id
	box geom.Rect
	// The selection lies between anchor and caret, which are offsets in text.
	text          []byte
	anchor, caret int
	original      string
	// clipboard stands in for the system's, where there is none.
	clipboard string
	// shift is how far the text has slid left to keep the caret in view.
	shift         float32
	scrubbed      float64
	seen, opening bool
	// untouched is set until the field has been drawn open.
	untouched bool

	rt    Runtime
	style runtime.TextStyle
	// layout is that of text, as of the latest call of laidOut.
	layout runtime.TextLayout
	// shown is text with the input method's composition in it, and shownLayout its layout.
	shown       []byte
	shownLayout runtime.TextLayout
	boxes       []geom.Rect
}

// laidOut returns the layout of the text as it is now.
func (e *editor) laidOut() *runtime.TextLayout {
	e.rt.LayOutText(&e.layout, borrow(e.text), e.style)
	return &e.layout
}

// selection returns the offsets between which text is selected.
func (e *editor) selection() (from, to int) { return min(e.anchor, e.caret), max(e.anchor, e.caret) }

// endComposition makes what the input method holds a part of the text.
func (e *editor) endComposition() {
	if text := e.rt.EndComposition(); text != "" {
		e.insert([]byte(text))
	}
}

// edit applies this frame's keys and gamepad commands.
func (u *UI) edit(accepted bool) outcome {
	e, k := &u.editor, &u.keys
	switch {
	case accepted:
		return committed
	case u.Pressed(Back):
		return cancelled
	case u.Pressed(Left):
		e.movePad(-1)
	case u.Pressed(Right):
		e.movePad(1)
	case u.Pressed(Up):
		e.spin(1)
	case u.Pressed(Down):
		e.spin(-1)
	}
	// A backend may report a frame's keys before its text, so Enter and Tab wait for the rest of the frame.
	result := editing
	if slices.ContainsFunc(u.rt.Events(), func(event input.Event) bool { return event.Kind == input.KeyboardDismissed }) {
		result = committed
	}
	for _, s := range k.strokes {
		switch c := k.command(s.key); {
		case s.char != 0:
			var encoded [utf8.UTFMax]byte
			e.insert(utf8.AppendRune(encoded[:0], s.char))
		case c == Back:
			return cancelled
		case c == Accept && s.key != input.KeySpace:
			result = committed
		case c&(forward|backward|Up|Down) != 0:
			k.pressed |= c
			result = committed
		case k.control && e.shortcut(s.key):
		default:
			e.press(s.key, k.shift, k.control)
		}
	}
	return result
}

func (e *editor) press(key input.Key, shift, control bool) {
	switch key {
	case input.KeyArrowLeft:
		e.moveTo(e.beside(-1, shift, control), shift)
	case input.KeyArrowRight:
		e.moveTo(e.beside(1, shift, control), shift)
	case input.KeyHome:
		e.moveTo(0, shift)
	case input.KeyEnd:
		e.moveTo(len(e.text), shift)
	case input.KeyBackspace:
		e.erase(-1, control)
	case input.KeyDelete:
		e.erase(1, control)
	}
}

// beside returns where an arrow key takes the caret: to the left of the screen if side is -1, and to its right if it is 1.
func (e *editor) beside(side int, extend, word bool) int {
	layout := e.laidOut()
	switch {
	case e.anchor != e.caret && !extend:
		// The selection gives way to a caret at its edge on that side.
		if anchorIsLeft := layout.Caret(e.anchor).Min.X < layout.Caret(e.caret).Min.X; anchorIsLeft == (side < 0) {
			return e.anchor
		}
		return e.caret
	case word && startsAtRight(layout):
		return e.step(e.caret, -side, true)
	case word:
		return e.step(e.caret, side, true)
	}
	return layout.Beside(e.caret, side)
}

func startsAtRight(layout *runtime.TextLayout) bool {
	return len(layout.Lines()) > 0 && layout.Lines()[0].RightToLeft
}

// movePad moves the caret to one side. Beyond the end of the text it adds a letter, for Up and Down to change.
func (e *editor) movePad(side int) {
	forward := startsAtRight(e.laidOut()) == (side < 0)
	if forward && e.caret == len(e.text) && e.anchor == e.caret {
		e.insert([]byte{padLetters[0]})
		return
	}
	e.moveTo(e.laidOut().Beside(e.caret, side), false)
}

// erase deletes the selection or, if there is none, the grapheme or word before the caret (-1) or after it (1).
func (e *editor) erase(direction int, word bool) {
	if e.anchor == e.caret {
		e.caret = e.step(e.caret, direction, word)
	}
	e.insert(nil)
}

// shortcut acts on a key that was pressed with Ctrl or Cmd, and reports whether it stands for anything.
func (e *editor) shortcut(key input.Key) bool {
	// Windows tells a browser that AltGr, which types letters such as ą and ć, is Ctrl and Alt.
	if e.rt.IsKeyHeld(input.KeyAltRight) {
		return false
	}
	// It goes by the letter on the key. A layout without Latin letters has them where English does.
	letter := e.rt.KeyLabel(key)
	if utf8.RuneCountInString(letter) != len(letter) {
		letter = key.String()
	}
	switch letter {
	case "A":
		e.anchor, e.caret = 0, len(e.text)
	case "C":
		e.copy()
	case "X":
		e.copy()
		e.insert(nil)
	case "V":
		e.paste()
	default:
		return false
	}
	return true
}

func (e *editor) copy() {
	from, to := e.selection()
	if from == to {
		return
	}
	text := string(e.text[from:to])
	e.clipboard = ""
	if e.rt.SetClipboard(text) != nil {
		e.clipboard = text
	}
}

// paste inserts the clipboard as one line, without the line end that a copied line brings along.
func (e *editor) paste() {
	text, err := e.rt.ClipboardText()
	if err != nil {
		text = e.clipboard
	}
	if len(text) > MaxText {
		return
	}
	breaksLine := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) }
	text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), breaksLine), " ")
	if text != "" {
		e.insert([]byte(text))
	}
}

func (e *editor) moveTo(offset int, extend bool) {
	e.caret = offset
	if !extend {
		e.anchor = offset
	}
}

// step returns the offset one grapheme, or one word, before another (-1) or after it (1) in the order of reading.
func (e *editor) step(offset, direction int, word bool) int {
	layout := e.laidOut()
	inWord := false
	for {
		next := layout.Offset(layout.Grapheme(offset) + 1)
		if direction < 0 {
			next = layout.Offset(layout.Grapheme(offset - 1))
		}
		if !word || next == offset {
			return next
		}
		r, _ := utf8.DecodeRune(e.text[min(offset, next):])
		letter := unicode.IsLetter(r) || unicode.IsDigit(r)
		if inWord && !letter {
			return offset
		}
		inWord = letter
		offset = next
	}
}

// insert replaces the selection.
func (e *editor) insert(text []byte) {
	from, to := e.selection()
	if len(text) == 0 || len(e.text)-(to-from)+len(text) <= MaxText {
		e.text = slices.Replace(e.text, from, to, text...)
		e.moveTo(from+len(text), false)
	}
}

// spin changes the character before the caret to a neighbour among padLetters.
func (e *editor) spin(by int) {
	e.anchor = e.step(e.caret, -1, false)
	r, _ := utf8.DecodeRune(e.text[e.anchor:e.caret])
	next := 0
	if i := strings.IndexRune(padLetters, unicode.ToUpper(r)); i >= 0 {
		next = (i + by + len(padLetters)) % len(padLetters)
	}
	e.insert([]byte{padLetters[next]})
}
