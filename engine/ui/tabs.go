package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Tabs is a row of names, of which one is chosen. It is one widget: Left and Right step round it,
// and so do a gamepad's bumpers and Ctrl+Tab wherever the focus is. It reports whether the choice changed.
func (u *UI) Tabs(index *int, names ...string) bool {
	if *index < 0 || *index >= len(names) {
		panic("ui: Tabs has an index outside its names; start it at 0, with at least one name")
	}
	area, was := u.Next(), *index
	s := u.interact(PartTab, u.nextID(), area)
	width := area.Size().X / float32(len(names))
	pointed := min(max(int(u.fromStart(u.pointer.at, area)/width), 0), len(names)-1)
	if u.slides(s) {
		*index = pointed
	}
	*index = (*index + u.tabStep(s) + len(names)) % len(names)
	for i, name := range names {
		cell := area
		cell.Min.X = geom.Round(area.Min.X + float32(i)*width)
		cell.Max.X = geom.Round(area.Min.X + float32(i+1)*width)
		cell = u.Mirror(cell, area)
		chosen := i == *index
		state := State{Selected: chosen, Focused: chosen && s.Focused, Held: chosen && s.Held, Hovered: s.Hovered && i == pointed}
		u.Box(PartTab, cell, state)
		u.Caption(PartTab, name, cell, runtime.AlignCenter, state)
	}
	return u.act(PartTab, *index != was)
}

func (u *UI) tabStep(s State) int {
	if u.Disabled {
		return 0
	}
	// Bumpers go the way that they lie, and Ctrl+Tab the way of reading.
	bumpers := one(u.Pressed(rightBumper)) - one(u.Pressed(leftBumper))
	if u.Mirrored() {
		bumpers = -bumpers
	}
	step := u.onward(s) + bumpers + one(u.Pressed(nextTab)) - one(u.Pressed(previousTab))
	return min(max(step, -1), 1)
}
