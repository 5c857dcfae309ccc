package ui

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// dialogWidth is that of [UI.Ask], in row heights.
const dialogWidth = 15

type dialogs struct {
	// open are those that have begun and not ended. top is the last that began in this frame, and listening that of the frame before.
	open           []id
	top, listening id
	// count is how many have begun in this frame, and lastCount how many did in the frame before.
	count, lastCount int
	heights          map[id]float32
}

// behindDialog reports whether the widget in progress must wait for a dialog, or is in one that has only just opened.
func (u *UI) behindDialog() bool {
	d := &u.dialogs
	if len(d.open) == 0 {
		return d.listening != 0
	}
	return d.listening != d.open[len(d.open)-1]
}

// BeginDialog darkens the screen, and starts a column in a panel in its middle, until [UI.EndDialog].
// The panel is as tall as its widgets. Call it after all other widgets, which ignore the player
// while it shows, and get the focus back afterwards.
func (u *UI) BeginDialog(name string, width float32) {
	t, d := &u.Theme, &u.dialogs
	u.PushName(name)
	key := u.scope().id
	d.open = append(d.open, key)
	d.top = key
	d.count++

	screen, safe := u.regions[0].clip, u.SafeArea()
	height, measured := d.heights[key]
	area := u.Anchor(safe, Center, geom.V(min(width, safe.Size().X), min(height, safe.Size().Y)))
	u.pushRegion(area, screen)
	u.Fill(screen, runtime.RGB(0).Fade(0.55))
	u.panels = append(u.panels, screen)
	u.claim(screen)
	if !measured {
		area.Max.Y = area.Min.Y // Its first frame only finds its height.
	}
	u.Box(PartDialog, area, State{})
	u.enter(area, area)
	u.BeginScroll("dialog", area.Grow(-t.Padding))
}

// EndDialog goes back to the column that BeginDialog left.
func (u *UI) EndDialog() {
	d := &u.dialogs
	last := len(d.open) - 1
	if last < 0 {
		panic("ui: EndDialog has nothing to end; call BeginDialog first")
	}
	r := u.region()
	d.heights[d.open[last]] = r.y - u.Theme.Gap - r.area.Min.Y + 2*u.Theme.Padding
	u.EndScroll()
	u.leave()
	u.leave()
	u.Pop()
	d.open = d.open[:last]
}

// Ask is a dialog with a title, some text and a button for each answer. It returns the index of
// the answer in the frame in which it is chosen, and otherwise -1. The first answer starts with
// the focus and is the one that Back gives, so make it the harmless one.
func (u *UI) Ask(title, text string, answers ...string) (answer int) {
	u.BeginDialog(title, dialogWidth*u.Theme.RowHeight)
	u.Heading(title)
	u.Paragraph(text)
	u.Space(u.Theme.Gap)
	answer = -1
	for i, label := range answers {
		if u.Button(label) {
			answer = i
		}
	}
	if u.Pressed(Back) {
		answer = 0
	}
	u.EndDialog()
	return answer
}

// settleDialogs hands the focus to the dialog that is now on top, or back to what was under one.
func (u *UI) settleDialogs() {
	d := &u.dialogs
	if d.top != d.listening {
		if opened := d.top != 0 && d.count >= d.lastCount; opened {
			delete(u.focus.memory, d.top)
		}
		d.listening = d.top
		u.focus.recall(u.layer())
		u.active = 0
	}
	d.lastCount = d.count
}
