package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Toggle is a check box. Like every control, it reports whether the value changed, and its label may be empty.
func (u *UI) Toggle(label string, on *bool) bool {
	row := u.Next()
	s, changed := u.flip(PartCheckBox, row, on)
	control, inset := u.labeled(label, row, s), geom.Round(row.Size().Y/7)
	side := row.Size().Y - 2*inset
	box := u.Mirror(geom.R(control.Min.X, control.Min.Y+inset, side, side), control)
	// A theme that has a box for "selected" has the mark in it.
	marked := u.states(PartCheckBox).Selected.hasBox()
	u.Box(PartCheckBox, box, State{Selected: *on && marked})
	if *on && !marked {
		u.Box(PartFill, box.Grow(-inset-u.Theme.Border), State{})
	}
	return changed
}

// Switch is a toggle that looks like a lever, with one of two words after it.
func (u *UI) Switch(label string, on *bool, offWord, onWord string) bool {
	t, row := &u.Theme, u.Next()
	s, changed := u.flip(PartSwitch, row, on)
	word := offWord
	if *on {
		word = onWord
	}
	size := u.leverSize(row.Size().Y)
	wordWidth := max(u.widthAs(PartRow, offWord), u.widthAs(PartRow, onWord), u.widthAs(PartRow, "100%"))
	beforeWord := u.Inset(row, Margins{End: geom.Round(wordWidth) + 2*t.Padding})
	lever := u.Anchor(beforeWord, End, size)
	u.Box(PartRow, row, s)
	u.Caption(PartRow, label, u.Inset(beforeWord, Margins{End: size.X}), runtime.AlignStart, s)
	u.Caption(PartRow, word, row, runtime.AlignEnd, s)
	if !u.Visible(lever) || u.styledBox(PartSwitch, lever, State{Selected: *on}) {
		return changed
	}
	u.Box(PartSwitch, lever, State{Selected: *on})
	slot := lever.Grow(-2 * t.Border)
	knob := geom.V(slot.Size().Y, slot.Size().Y)
	if *on {
		u.Box(PartFill, u.Anchor(slot, End, knob), State{})
	} else {
		u.Fill(u.Anchor(slot, Start, knob), t.Dim)
	}
	return changed
}

// leverSize returns the size of a switch's art or, if it has none, one that suits the row.
func (u *UI) leverSize(rowHeight float32) geom.Vec {
	art := &u.states(PartSwitch).Normal.Art
	var size geom.Vec
	switch {
	case art.Sprite == 0:
		return geom.V(1.4, 0.7).Scale(rowHeight).Round()
	case art.Source.Width != 0:
		size = geom.V(float32(art.Source.Width), float32(art.Source.Height))
	default:
		size = u.rt.SpriteBounds(art.Sprite).Size()
	}
	if art.Scale > 0 {
		size = size.Scale(art.Scale)
	}
	return size
}

// flip makes a row a widget that turns a flag on and off.
func (u *UI) flip(part Part, row geom.Rect, on *bool) (s State, changed bool) {
	s = u.interact(part, u.nextID(), row)
	changed = s.Clicked || !u.Tool && u.sideways(s) != 0
	*on = *on != changed
	return s, u.act(part, changed)
}

// Choice steps through options, with Left and Right or a click, and wraps round.
func (u *UI) Choice(label string, index *int, options ...string) bool {
	if *index < 0 || *index >= len(options) {
		panic("ui: Choice has an index outside its options; start it at 0, with at least one option")
	}
	row := u.Next()
	s := u.interact(PartRow, u.nextID(), row)
	control := u.labeled(label, row, s)
	// Each arrow is this far from its end of the control.
	inset := control.Size().Y / 2
	step := u.onward(s)
	if s.Clicked {
		step = 1
		if s.Held && geom.Abs(u.fromStart(u.pointer.at, control)-inset) < 2*inset {
			step = -1
		}
	}
	*index = (*index + step + len(options)) % len(options)
	between := u.Inset(control, Margins{Start: inset, End: inset})
	u.Arrow(geom.V(between.Min.X, control.Center().Y), Left, u.ink(u.Theme.Dim, s))
	u.Arrow(geom.V(between.Max.X, control.Center().Y), Right, u.ink(u.Theme.Dim, s))
	u.Caption(PartRow, options[*index], between, runtime.AlignCenter, s)
	return u.act(PartRow, step != 0 && len(options) > 1)
}

// Slider sets a value from low to high, in multiples of step from low. With a
// step of 0 the mouse sets any value, and Left and Right move a twentieth of the way.
func (u *UI) Slider(label string, value *float32, low, high, step float32) bool {
	row := u.Next()
	s := u.interact(PartTrack, u.nextID(), row)
	return u.slide(s, u.trackIn(u.labeled(label, row, s)), value, low, high, step)
}

// Percent is a slider for a whole number from low to 100, which it shows at the end of the row.
func (u *UI) Percent(label string, value *int, low, step int) bool {
	row := u.Next()
	s := u.interact(PartTrack, u.nextID(), row)
	figure := geom.Round(u.widthAs(PartRow, "100%")) + u.Theme.Padding
	track := u.trackIn(u.Inset(u.labeled(label, row, s), Margins{End: figure}))
	slid := float32(*value)
	changed := u.slide(s, track, &slid, float32(low), 100, float32(max(step, 1)))
	*value = int(slid)
	u.Caption(PartRow, u.Join(u.Int(*value), "%"), row, runtime.AlignEnd, s)
	return changed
}

func (u *UI) slide(s State, track geom.Rect, value *float32, low, high, step float32) bool {
	p, was := &u.pointer, *value
	set := func(x float32) {
		if step > 0 {
			x = low + geom.Round((x-low)/step)*step
		}
		*value = geom.Clamp(x, low, high)
	}
	stride := step
	if step <= 0 {
		stride = (high - low) / 20
	}
	if side := u.onward(s); side != 0 {
		set(was + float32(side)*stride)
	}
	if u.fromStart(p.pressedAt, track) >= -u.Theme.Padding && u.slides(s) {
		set(geom.Lerp(low, high, u.fromStart(p.at, track)/track.Size().X))
	}
	var share float32
	if high > low {
		share = (*value - low) / (high - low)
	}
	u.meter(track, share)
	changed := differs(float64(*value), float64(was))
	// A slider with no steps changes in every frame of a drag.
	u.act(PartTrack, changed && (step > 0 || !s.Held))
	return changed
}
