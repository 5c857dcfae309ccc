package ui

import (
	"cmp"

	"github.com/sortie/sortie/runtime"
)

// Part is a kind of box or text.
type Part uint8

// The parts. [Theme.Paint] knows only the first five, and is offered each of the others as the one that it is most like.
const (
	PartPanel  Part = iota
	PartButton      // also a heading that folds
	PartRow         // a list item, or the whole of a labelled control
	PartField       // behind text that can be typed
	PartFill        // a check mark, or the filled share of a slider or a bar

	PartTab       // selected while it is the chosen one
	PartTrack     // behind a slider or a bar
	PartCheckBox  // selected while it is on
	PartSwitch    // selected while it is on
	PartSlot      // a cell of an inventory
	PartDialog    // a panel that the others wait for
	PartTooltip   // behind a tip
	PartKey       // a key in a prompt
	PartPadButton // a gamepad's button in a prompt
	PartScrollBar // the piece that slides
	PartLabel     // also paragraphs
	PartHeading   // also a dialog's title
	PartNote      // also the words of a prompt

	partCount
)

// basic returns the one of the first five parts that p is most like.
func (p Part) basic() Part {
	switch p {
	case PartTab:
		return PartButton
	case PartDialog:
		return PartPanel
	case PartTrack, PartCheckBox, PartSwitch, PartSlot, PartTooltip, PartKey, PartPadButton:
		return PartField
	}
	return p
}

// State is what is happening to a widget.
type State struct {
	Hovered, Focused bool
	// Held lasts from a press on the widget until the mouse button or the finger goes up, wherever the pointer is.
	Held bool
	// Clicked is set for one frame by a click or a tap, or by Accept while it has the focus.
	Clicked bool
	// Selected is set for the chosen item of a list.
	Selected bool
}

// Transparent is a colour that a [Style] sets and that is not drawn. The zero colour sets nothing.
var Transparent = runtime.Color{R: 1}

// Style is the look and sound of a part in one state. Whatever is zero is not set.
type Style struct {
	// Fill lies under Art, and Outline over it.
	Art           runtime.NineSlice
	Fill, Outline runtime.Color

	Text     runtime.Color
	Font     runtime.FontID
	TextSize float32

	// Sound plays when a widget enters the state. Only Hovered, Focused and Pressed have one.
	Sound runtime.SoundID
}

func (s *Style) hasBox() bool {
	return s.Art.Sprite != 0 || s.Fill != (runtime.Color{}) || s.Outline != (runtime.Color{})
}

// cover replaces whatever another style sets.
func (s *Style) cover(with *Style) {
	if with.Art.Sprite != 0 {
		s.Art = with.Art
	}
	s.Fill = cmp.Or(with.Fill, s.Fill)
	s.Outline = cmp.Or(with.Outline, s.Outline)
	s.Text = cmp.Or(with.Text, s.Text)
	s.Font = cmp.Or(with.Font, s.Font)
	s.TextSize = cmp.Or(with.TextSize, s.TextSize)
}

// States holds the styles of a part. Of those that apply to a widget, each covers the ones listed before it.
type States struct {
	Normal, Selected, Hovered, Focused, Pressed, Disabled Style
}

// Styles holds the styles of each [Part].
type Styles [partCount]States

// unstyled stands in for the styles of a theme that has none.
var unstyled States

func (u *UI) states(part Part) *States {
	if u.Theme.Styles == nil {
		return &unstyled
	}
	return &u.Theme.Styles[part]
}

// styleOf returns what the theme sets for a part in a state.
func (u *UI) styleOf(part Part, s State) Style {
	if u.Theme.Styles == nil {
		return Style{}
	}
	states := &u.Theme.Styles[part]
	style := states.Normal
	if s.Selected {
		style.cover(&states.Selected)
	}
	if s.Hovered {
		style.cover(&states.Hovered)
	}
	if s.Focused {
		style.cover(&states.Focused)
	}
	if s.Held {
		style.cover(&states.Pressed)
	}
	if u.Disabled {
		style.cover(&states.Disabled)
	}
	return style
}

// TextStyle returns the font, size, colour and direction of a part's text, for a widget of your own.
func (u *UI) TextStyle(part Part, s State) runtime.TextStyle {
	t, own := &u.Theme, u.styleOf(part, s)
	color := u.ink(t.Text, s)
	switch {
	case u.Disabled && u.states(part).Disabled.Text == (runtime.Color{}):
		if part == PartHeading {
			color = cmp.Or(own.Text, t.Accent)
		}
	case own.Text != (runtime.Color{}):
		color = own.Text
	case part == PartHeading:
		color = t.Accent
	case part == PartNote:
		color = u.ink(t.Dim, s)
	}
	return runtime.TextStyle{
		Font: cmp.Or(u.Font, own.Font, t.Font), Size: cmp.Or(own.TextSize, t.TextSize),
		Tint: color.Tint(), Direction: u.Direction, Names: u.Names,
	}
}

// style returns the style of one line of a field.
func (u *UI) style() runtime.TextStyle {
	own := &u.states(PartField).Normal
	style := u.plainStyle()
	style.Font = cmp.Or(u.Font, own.Font, style.Font)
	style.Size = cmp.Or(own.TextSize, style.Size)
	return style
}

// plainStyle returns the style of one line in the theme's own font.
func (u *UI) plainStyle() runtime.TextStyle {
	return runtime.TextStyle{Font: cmp.Or(u.Font, u.Theme.Font), Size: u.Theme.TextSize, Middle: true, Direction: u.Direction}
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

// Sounds are those of the parts that have none of their own. Zero is silent.
type Sounds struct {
	// Focus plays when the player moves the focus, Press when a widget acts, and Back when that command is used.
	Focus, Press, Back runtime.SoundID
}

func (u *UI) play(sound runtime.SoundID) {
	if sound != 0 {
		u.rt.PlaySound(sound)
	}
}

// act plays a part's sound if the player has just worked it, and returns acted.
func (u *UI) act(part Part, acted bool) bool {
	if acted {
		u.play(cmp.Or(u.states(part).Pressed.Sound, u.Theme.Sounds.Press))
	}
	return acted
}
