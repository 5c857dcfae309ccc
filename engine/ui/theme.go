package ui

import (
	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Theme is the look and sound of a [UI]. Sizes are in the pixels of its target. [LoadTheme] reads one from a file.
type Theme struct {
	Font     runtime.FontID
	TextSize float32
	// TextDrop moves text down from the middle of its row, for a font that sits high.
	TextDrop  float32
	RowHeight float32
	// Gap lies between widgets, and Padding between a box and what is in it.
	Gap, Padding float32
	// Border is the thickness of outlines, and the offset of the text's shadow.
	Border float32
	// LabelShare is the fraction of a row that a control's label takes.
	LabelShare float32
	// Align places the text of labels, headings and paragraphs. Left and right change places in a mirrored UI.
	Align runtime.Align

	// Text turns to FocusText in the widget that has the focus. A transparent colour is not drawn.
	Text, FocusText, Dim, Shadow runtime.Color
	Accent, Panel, Outline       runtime.Color
	Button, Field, Hover         runtime.Color

	Sounds Sounds
	// Styles, if set, gives parts their own art, colours, fonts and sounds in each state.
	Styles *Styles

	// Paint, if set, is offered each box that has no style, to draw it by code of the game's own.
	// It returns false to have the box drawn from the colours.
	Paint func(part Part, area geom.Rect, state State) bool

	// file is the resource that the theme came from, and loaded the version of it.
	file   assets.ID[Theme]
	loaded *Theme
}

// DefaultTheme is dark and compact, in the built-in font. A scale of 1 suits a desktop that is not HiDPI.
func DefaultTheme(scale float32) Theme {
	px := func(size float32) float32 { return max(geom.Round(size*scale), 1) }
	return Theme{
		TextSize: px(13), RowHeight: px(21), Gap: px(2), Padding: px(6), Border: px(1), LabelShare: 0.36,
		Text: runtime.RGB(0xdde3ee), FocusText: runtime.RGB(0xffffff), Dim: runtime.RGB(0x929db3),
		Accent: runtime.RGB(0x58a6ff), Panel: runtime.RGB(0x171b25), Outline: runtime.RGB(0x39425a),
		Button: runtime.RGB(0x2b3346), Field: runtime.RGB(0x0c0e15), Hover: runtime.RGB(0xffffff).Fade(0.09),
	}
}

// PixelTheme is for menus at a low resolution, in a pixel font of the given size.
func PixelTheme(font runtime.FontID, size float32) Theme {
	t := DefaultTheme(1)
	t.Font = font
	t.TextSize = size
	t.RowHeight = size + 6
	t.Gap = 1
	t.Padding = 4
	t.LabelShare = 0.55
	t.Align = runtime.AlignCenter
	t.Button = runtime.Color{}
	t.Hover = runtime.Color{}
	t.Accent = runtime.RGB(0xffc857)
	t.FocusText = runtime.RGB(0xffe9b0)
	t.Shadow = runtime.RGB(0x07060f)
	return t
}

// withShadow returns a style that has the theme's shadow, if there is one.
func (t *Theme) withShadow(style runtime.TextStyle) runtime.TextStyle {
	if t.Shadow.A != 0 {
		style.Shadow = geom.V(t.Border, t.Border)
		style.ShadowColor = t.Shadow
	}
	return style
}
