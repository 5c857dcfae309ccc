package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Label writes a line of text.
func (u *UI) Label(text string) { u.Text(text, u.Next(), u.Theme.Align, u.ink(u.Theme.Text, State{})) }

// Note writes a line of dim text.
func (u *UI) Note(text string) { u.Text(text, u.Next(), u.Theme.Align, u.ink(u.Theme.Dim, State{})) }

// Heading writes a line in the accent colour.
func (u *UI) Heading(text string) { u.Text(text, u.Next(), u.Theme.Align, u.Theme.Accent) }

// Button reports whether it was clicked.
func (u *UI) Button(label string) bool { return u.Tab(label, false) }

// Tab is a button that stays lit while it is selected.
func (u *UI) Tab(label string, selected bool) bool {
	area := u.Next()
	s := u.Interact(area)
	s.Selected = selected
	u.Box(PartButton, area, s)
	u.Text(label, area, runtime.AlignCenter, u.ink(u.Theme.Text, s))
	return s.Clicked
}

// Item is a row of a list, with a dim detail at its right. It reports whether it was clicked.
func (u *UI) Item(label, detail string, selected bool) bool {
	area := u.Next()
	s := u.Interact(area)
	s.Selected = selected
	u.Box(PartRow, area, s)
	if detail != "" {
		right := area
		right.Min.X = max(area.Max.X-u.Width(detail)-2*u.Theme.Padding, area.Center().X)
		u.Text(detail, right, runtime.AlignRight, u.ink(u.Theme.Dim, s))
		area.Max.X = right.Min.X + u.Theme.Padding
	}
	u.Text(label, area, runtime.AlignLeft, u.ink(u.Theme.Text, s))
	return s.Clicked
}

// Fold is a heading that a click opens and closes. It returns whether it is now open.
func (u *UI) Fold(label string, open bool) bool {
	area := u.Next()
	s := u.Interact(area)
	u.Box(PartButton, area, s)
	arrow := Right
	if s.Clicked {
		open = !open
	}
	if open {
		arrow = Down
	}
	u.Arrow(area.Min.Add(geom.V(0.5, 0.5).Scale(area.Size().Y)), arrow, u.Theme.Dim)
	area.Min.X += area.Size().Y - u.Theme.Padding
	u.Text(label, area, runtime.AlignLeft, u.ink(u.Theme.Text, s))
	return open
}

// labeled draws a row's highlight and label, and returns the place of its control.
func (u *UI) labeled(label string, row geom.Rect, s State) geom.Rect {
	control := u.control(label, row)
	u.Box(PartRow, row, s)
	row.Max.X = control.Min.X
	u.Text(label, row, runtime.AlignLeft, u.ink(u.Theme.Text, s))
	return control
}

// Toggle is a check box. Like every control, it reports whether the value changed, and its label may be empty.
func (u *UI) Toggle(label string, on *bool) bool {
	row := u.Next()
	s := u.Interact(row)
	changed := s.Clicked || !u.Tool && u.sideways(s) != 0
	*on = *on != changed
	control, inset := u.labeled(label, row, s), geom.Round(row.Size().Y/7)
	box := geom.R(control.Min.X, control.Min.Y+inset, row.Size().Y-2*inset, row.Size().Y-2*inset)
	u.Box(PartField, box, State{})
	if *on {
		u.Box(PartFill, box.Grow(-inset-u.Theme.Border), State{})
	}
	return changed
}

// Choice steps through options, with Left and Right or a click, and wraps round.
func (u *UI) Choice(label string, index *int, options ...string) bool {
	if *index < 0 || *index >= len(options) {
		panic("ui: Choice has an index outside its options; start it at 0, with at least one option")
	}
	row := u.Next()
	s := u.Interact(row)
	control := u.labeled(label, row, s)
	end := geom.V(control.Size().Y/2, 0)
	left := geom.V(control.Min.X, control.Center().Y).Add(end)
	step := u.sideways(s)
	if s.Clicked {
		step = 1
		if s.Held && geom.Abs(u.pointer.at.X-left.X) < 2*end.X {
			step = -1
		}
	}
	*index = (*index + step + len(options)) % len(options)
	u.Arrow(left, Left, u.ink(u.Theme.Dim, s))
	u.Arrow(geom.V(control.Max.X, left.Y).Sub(end), Right, u.ink(u.Theme.Dim, s))
	u.Text(options[*index], geom.Rect{Min: control.Min.Add(end), Max: control.Max.Sub(end)}, runtime.AlignCenter, u.ink(u.Theme.Text, s))
	return step != 0 && len(options) > 1
}

// Slider sets a value from low to high, in multiples of step from low. With a
// step of 0 the mouse sets any value, and Left and Right move a twentieth of the way.
func (u *UI) Slider(label string, value *float32, low, high, step float32) bool {
	row := u.Next()
	s := u.Interact(row)
	track, was := u.labeled(label, row, s), *value
	inset := geom.Round(row.Size().Y * 0.28)
	track = geom.Rect{Min: track.Min.Add(geom.V(0, inset)), Max: track.Max.Sub(geom.V(u.Theme.Padding, inset))}
	set := func(x float32) {
		if step > 0 {
			x = low + geom.Round((x-low)/step)*step
		}
		*value = geom.Clamp(x, low, high)
	}
	if side := float32(u.sideways(s)); side != 0 && step > 0 {
		set(was + side*step)
	} else if side != 0 {
		set(was + side*(high-low)/20)
	}
	if s.Held && u.pointer.pressedAt.X >= track.Min.X-u.Theme.Padding {
		set(geom.Lerp(low, high, (u.pointer.at.X-track.Min.X)/track.Size().X))
	}
	u.Box(PartField, track, State{})
	if high > low && *value > low {
		fill := track.Grow(-u.Theme.Border)
		fill.Max.X = geom.Round(geom.Lerp(fill.Min.X, fill.Max.X, min((*value-low)/(high-low), 1)))
		u.Box(PartFill, fill, State{})
	}
	return differs(float64(*value), float64(was))
}
