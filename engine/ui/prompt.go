package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Source returns what the player last used, which decides what prompts show.
func (u *UI) Source() input.Source { return u.rt.LastSource() }

// Prompt says what Accept, Back or Alternate does, after its key or button on the device last used.
// A click or a tap on it gives that command in the next frame, so a page that has a prompt
// for Back can be left by mouse and by touch.
func (u *UI) Prompt(c Command, text string) {
	area := u.Next()
	s := u.point(u.nextID(), area)
	if s.Clicked {
		u.keys.clicked |= c
	}
	label, pad := u.commandLabel(c)
	u.drawPrompt(label, pad, text, area, State{Hovered: s.Hovered, Focused: s.Hovered})
}

// PromptWidth returns the width that a Prompt needs.
func (u *UI) PromptWidth(c Command, text string) float32 {
	label, _ := u.commandLabel(c)
	return u.KeyCapWidth(label) + u.capGap() + geom.Round(u.widthAs(PartNote, text))
}

// KeyPrompt writes text after the cap of any key or, if pad is set, a gamepad's button. With no label it writes only the text.
func (u *UI) KeyPrompt(label string, pad bool, text string) {
	u.drawPrompt(label, pad, text, u.Next(), State{})
}

func (u *UI) capGap() float32 { return geom.Round(u.Theme.TextSize / 2) }

func (u *UI) drawPrompt(label string, pad bool, text string, area geom.Rect, s State) {
	words := area
	if label != "" {
		keyCap := area
		keyCap.Max.X = area.Min.X + u.KeyCapWidth(label)
		u.KeyCap(label, pad, u.Mirror(keyCap, area))
		words.Min.X = keyCap.Max.X + u.capGap()
	}
	words.Min.X -= u.Theme.Padding
	words.Max.X += u.Theme.Padding
	words = words.Move(geom.V(0, -u.Theme.Border)) // level with the face of the key
	u.Caption(PartNote, text, u.Mirror(words, area), runtime.AlignStart, s)
}

// commandLabel returns what a command's key or button is called. A finger has none, and is shown a sign to tap.
func (u *UI) commandLabel(c Command) (label string, pad bool) {
	var key, button, sign string
	switch c {
	case Accept:
		key, button, sign = "Enter", "A", "OK"
	case Back:
		key, button, sign = "Esc", "B", "←"
		if u.Mirrored() {
			sign = "→"
		}
	case Alternate:
		key, button, sign = "Del", "X", "…"
	default:
		panic("ui: a prompt is for one of Accept, Back and Alternate; use KeyPrompt for any other key")
	}
	switch u.Source() {
	case input.SourcePad:
		return button, true
	case input.SourceTouch:
		return sign, true
	}
	return key, false
}

// KeyCapWidth returns the width of the cap of a key or button.
func (u *UI) KeyCapWidth(label string) float32 {
	return max(geom.Round(u.widthAs(PartKey, label))+u.Theme.Padding, u.Theme.RowHeight+2*u.Theme.Border)
}

// KeyCap draws a key or, if pad is set, a gamepad's button.
func (u *UI) KeyCap(label string, pad bool, area geom.Rect) {
	part := PartKey
	if pad {
		part = PartPadButton
	}
	u.Box(part, area, State{})
	// The face of a key is above its middle.
	face := area.Grow(u.Theme.Padding).Move(geom.V(0, -u.Theme.Border))
	u.Caption(part, label, face, runtime.AlignCenter, State{})
}
