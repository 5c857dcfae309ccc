// Package lettering writes in the game's font and colours.
package lettering

import (
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Colours of the palette that text uses.
var (
	Ink   = runtime.RGB(0x07060f)
	Pale  = runtime.RGB(0xcfdcea)
	Dim   = runtime.RGB(0x6b7ca1)
	Gold  = runtime.RGB(0xffe37a)
	Cyan  = runtime.RGB(0x8eeaff)
	Alarm = runtime.RGB(0xff7a70)
)

const (
	// FontSize draws the font at one screen pixel to each of its own.
	FontSize = 8
	// digitWidth is the width of each digit at that size.
	digitWidth = 7
	// accentRows is how far accents reach above the top of a line, at that size.
	accentRows = 2
)

// Style is how a line of text looks.
type Style struct {
	Color runtime.Color
	Align runtime.Align
	Scale float32
}

// Pen writes with a font. A position is the top of the line.
type Pen struct {
	Graphics runtime.Graphics
	Font     runtime.FontID
}

func (p Pen) draw(text string, x, y float32, s Style, c runtime.Color) {
	p.Graphics.DrawText(text, geom.V(x, y), runtime.TextStyle{Font: p.Font, Size: FontSize * s.Scale, Align: s.Align, Tint: c.Tint()})
}

// Write draws text with a shadow.
func (p Pen) Write(text string, x, y float32, s Style) {
	shadow := Ink
	shadow.A = s.Color.A
	p.draw(text, x+s.Scale, y+s.Scale, s, shadow)
	p.draw(text, x, y, s, s.Color)
}

// Left writes small text from x.
func (p Pen) Left(text string, x, y float32, c runtime.Color) {
	p.Write(text, x, y, Style{c, runtime.AlignLeft, 1})
}

// Center writes small text about x.
func (p Pen) Center(text string, x, y float32, c runtime.Color) {
	p.Write(text, x, y, Style{c, runtime.AlignCenter, 1})
}

// Width returns the width of text at a scale.
func (p Pen) Width(text string, scale float32) float32 {
	return p.Graphics.MeasureText(text, runtime.TextStyle{Font: p.Font, Size: FontSize * scale}).X
}

// Shorten returns small text as it is if it fits in a width, and otherwise its start and an ellipsis.
func (p Pen) Shorten(text string, width float32) string {
	for start := text; p.Width(text, 1) > width && start != ""; text = start + "…" {
		_, size := utf8.DecodeLastRuneInString(start)
		start = start[:len(start)-size]
	}
	return text
}

// Wrap breaks small text at spaces into lines that fit in a width. A word that is too long is shortened.
func (p Pen) Wrap(text string, width float32) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && p.Width(lines[last]+" "+word, 1) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, p.Shorten(word, width))
		}
	}
	return lines
}

// Number draws the last digits of n, ending at right. It goes digit by
// digit, so that a new score is never a new line to shape.
func (p Pen) Number(n, digits int, right, y float32, color runtime.Color, scale float32) {
	for n = max(n, 0); digits > 0; n, digits = n/10, digits-1 {
		p.Write("0123456789"[n%10:][:1], right, y, Style{color, runtime.AlignRight, scale})
		right -= digitWidth * scale
	}
}

// Metal is the bands of colour down a headline.
type Metal [4]uint32

// The metals of the logo, and two more.
var (
	Ember   = Metal{0xfffbe0, 0xffe37a, 0xf06a25, 0xffab38}
	Steel   = Metal{0xffffff, 0xcfdcea, 0x6b7ca1, 0x9aadc8}
	Plasma  = Metal{0xffffff, 0x8eeaff, 0x2374dc, 0x35b4f5}
	Crimson = Metal{0xffc2a8, 0xff7a70, 0x962040, 0xd63c4e}
)

// Headline draws large, outlined text about x, banded like the logo.
func (p Pen) Headline(text string, x, y, scale float32, metal Metal) {
	s := Style{Align: runtime.AlignCenter, Scale: scale}
	for _, by := range [...]geom.Vec{{X: -1}, {X: 1}, {Y: -1}, {X: -1, Y: 2}, {X: 1, Y: 2}} {
		p.draw(text, x+by.X, y+by.Y, s, Ink)
	}
	width := p.Graphics.VisibleArea().Size().X
	p.Graphics.PushState()
	for i, row := range [...]float32{-accentRows, 1, 4, 5.5} {
		p.Graphics.SetClip(geom.R(0, y+geom.Round(row*scale), width, (FontSize+accentRows)*scale))
		p.draw(text, x, y, s, runtime.RGB(metal[i]))
	}
	p.Graphics.PopState()
}
