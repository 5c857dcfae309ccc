package ui

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sortie/sortie/geom"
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
		e.moveTo(e.step(e.caret, -1, false), false)
	case u.Pressed(Right):
		if e.caret == len(e.text) && e.anchor == e.caret {
			e.insert([]byte{padLetters[0]})
		}
		e.moveTo(e.step(e.caret, 1, false), false)
	case u.Pressed(Up):
		e.spin(1)
	case u.Pressed(Down):
		e.spin(-1)
	}
	// A backend may report a frame's keys before its text, so Enter and Tab wait for the rest of the frame.
	result := editing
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
		case k.control && e.shortcut(u.rt, s.key):
		default:
			e.press(s.key, k.shift, k.control)
		}
	}
	return result
}

func (e *editor) press(key input.Key, shift, control bool) {
	selected := e.anchor != e.caret
	switch key {
	case input.KeyArrowLeft, input.KeyArrowRight:
		direction, edge := 1, max(e.anchor, e.caret)
		if key == input.KeyArrowLeft {
			direction = -1
			edge = min(e.anchor, e.caret)
		}
		if shift || !selected {
			edge = e.step(e.caret, direction, control)
		}
		e.moveTo(edge, shift)
	case input.KeyHome:
		e.moveTo(0, shift)
	case input.KeyEnd:
		e.moveTo(len(e.text), shift)
	case input.KeyBackspace, input.KeyDelete:
		if !selected {
			e.caret = e.step(e.caret, 2*one(key == input.KeyDelete)-1, control)
		}
		e.insert(nil)
	}
}

// shortcut goes by the letter on the key, which depends on the player's layout.
func (e *editor) shortcut(rt Runtime, key input.Key) bool {
	switch label := rt.KeyLabel(key); label {
	case "A":
		e.anchor, e.caret = 0, len(e.text)
	case "C", "X":
		if e.anchor != e.caret {
			e.copy(rt, string(e.text[min(e.anchor, e.caret):max(e.anchor, e.caret)]))
		}
		if label == "X" {
			e.insert(nil)
		}
	case "V":
		e.paste(rt)
	default:
		return false
	}
	return true
}

func (e *editor) copy(rt Runtime, text string) {
	e.clipboard = ""
	if rt.SetClipboard(text) != nil {
		e.clipboard = text
	}
}

// paste inserts the clipboard as one line, without the line end that a copied line brings along.
func (e *editor) paste(rt Runtime) {
	text, err := rt.ClipboardText()
	if err != nil {
		text = e.clipboard
	}
	if len(text) > MaxText {
		return
	}
	text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), unicode.IsControl), " ")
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

// step returns the offset one character, or one word, from another. Accents stay with their letter.
func (e *editor) step(offset, direction int, word bool) int {
	for inWord, moved := false, false; ; moved = true {
		r, size := utf8.DecodeRune(e.text[offset:])
		if direction < 0 {
			r, size = utf8.DecodeLastRune(e.text[:offset])
		}
		mark := unicode.IsMark(r)
		letter := mark || unicode.IsLetter(r) || unicode.IsDigit(r)
		if size == 0 || word && inWord && !letter || !word && moved && direction > 0 && !mark {
			return offset
		}
		offset += direction * size
		inWord = letter
		if !word && direction < 0 && !mark {
			return offset
		}
	}
}

// characterAt returns the bounds of the character, with its accents, that holds a byte.
func (e *editor) characterAt(offset int) (start, end int) {
	for offset > 0 && !utf8.RuneStart(e.text[offset]) {
		offset--
	}
	end = e.step(offset, 1, false)
	return e.step(end, -1, false), end
}

// insert replaces the selection.
func (e *editor) insert(text []byte) {
	from, to := min(e.anchor, e.caret), max(e.anchor, e.caret)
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
