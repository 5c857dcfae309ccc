package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Label writes a line of text.
func (u *UI) Label(text string) { u.themedLine(PartLabel, text) }

// Note writes a line of dim text.
func (u *UI) Note(text string) { u.themedLine(PartNote, text) }

// Heading writes a line in the accent colour.
func (u *UI) Heading(text string) { u.themedLine(PartHeading, text) }

func (u *UI) themedLine(part Part, text string) {
	area, align := u.Next(), u.Theme.Align
	switch align {
	case runtime.AlignLeft:
		align = runtime.AlignStart
	case runtime.AlignRight:
		align = runtime.AlignEnd
	}
	u.Box(part, area, State{})
	u.Caption(part, text, area, align, State{})
}

// Button reports whether it was clicked.
func (u *UI) Button(label string) bool { return u.button(PartButton, label, false) }

// Tab is a button that stays lit while it is selected. [UI.Tabs] is a whole row of them.
func (u *UI) Tab(label string, selected bool) bool { return u.button(PartTab, label, selected) }

func (u *UI) button(part Part, label string, selected bool) bool {
	area := u.Next()
	s := u.pressable(part, area)
	s.Selected = selected
	u.Box(part, area, s)
	u.Caption(part, label, area, runtime.AlignCenter, s)
	return s.Clicked
}

// Item is a row of a list, with a dim detail at its end. It reports whether it was clicked.
func (u *UI) Item(label, detail string, selected bool) bool {
	area := u.Next()
	s := u.pressable(PartRow, area)
	if !u.Visible(area) {
		return s.Clicked
	}
	s.Selected = selected
	u.Box(PartRow, area, s)
	first := area
	if detail != "" {
		last := area
		last.Min.X = max(area.Max.X-u.widthAs(PartNote, detail)-2*u.Theme.Padding, area.Center().X)
		u.Caption(PartNote, detail, u.Mirror(last, area), runtime.AlignEnd, s)
		first.Max.X = last.Min.X + u.Theme.Padding
	}
	u.Caption(PartRow, label, u.Mirror(first, area), runtime.AlignStart, s)
	return s.Clicked
}

// Fold is a heading that a click opens and closes. It returns whether it is now open.
func (u *UI) Fold(label string, open bool) bool {
	area := u.Next()
	s := u.pressable(PartButton, area)
	u.Box(PartButton, area, s)
	if s.Clicked {
		open = !open
	}
	arrow := Right
	switch {
	case open:
		arrow = Down
	case u.Mirrored():
		arrow = Left
	}
	height := area.Size().Y
	u.Arrow(u.Mirror(geom.R(area.Min.X, area.Min.Y, height, height), area).Center(), arrow, u.Theme.Dim)
	u.Caption(PartButton, label, u.Inset(area, Margins{Start: height - u.Theme.Padding}), runtime.AlignStart, s)
	return open
}

// labeled draws a row's highlight and label, and returns the place of its control.
func (u *UI) labeled(label string, row geom.Rect, s State) geom.Rect {
	u.Box(PartRow, row, s)
	if label == "" {
		return row
	}
	share := geom.Round(row.Size().X * u.Theme.LabelShare)
	u.Caption(PartRow, label, u.Inset(row, Margins{End: row.Size().X - share}), runtime.AlignStart, s)
	return u.Inset(row, Margins{Start: share})
}
