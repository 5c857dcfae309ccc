package inspect

import (
	"time"

	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

type tab uint8

const (
	noTab tab = iota
	entitiesTab
	prefabsTab
	resourcesTab
	statsTab
)

// The widths of the side panels, in row heights.
const leftWidth, rightWidth = 10.5, 14

var (
	warning   = runtime.RGB(0xff8a7a)
	highlight = runtime.RGB(0xffd75e)
	healthy   = runtime.RGB(0x5fd68b)
)

func (in *Inspector) screen() geom.Rect { return geom.Rect{Max: geom.FromPoint(in.rt.WindowPixels())} }

func (in *Inspector) scale() float32 {
	if in.options.Scale > 0 {
		return in.options.Scale
	}
	// A desktop may report no scale on a dense display, so a tall window counts as one.
	const tall, smallest = 860, 0.8
	// These are the widths that the two layouts need at a scale of 1.
	const wide, narrow = 720, 400
	pixels := geom.FromPoint(in.rt.WindowPixels())
	scale := max(pixels.X/geom.FromPoint(in.rt.WindowSize()).X, geom.Floor(4*pixels.Y/tall)/4, 1)
	if pixels.X/wide < smallest*scale {
		return max(min(scale, pixels.X/narrow), smallest)
	}
	return min(scale, pixels.X/wide)
}

// isNarrow reports whether the bars must take two rows each, and the side panels lie one above the other.
func (in *Inspector) isNarrow() bool { return in.screen().Size().X < 30*in.ui.Theme.RowHeight }

func (in *Inspector) panels(screen geom.Rect) {
	u, t := in.ui, &in.ui.Theme
	top, bottom := screen, screen
	barHeight := t.RowHeight + 2*t.Padding
	if in.isNarrow() {
		barHeight += t.RowHeight + t.Gap
	}
	top.Max.Y = barHeight
	bottom.Min.Y = screen.Max.Y - barHeight
	between := geom.Rect{Min: geom.V(0, top.Max.Y), Max: geom.V(screen.Max.X, bottom.Min.Y)}.Grow(-2 * t.Gap)
	left, right := between, between
	left.Max.X = left.Min.X + geom.Round(leftWidth*t.RowHeight)
	right.Min.X = max(right.Max.X-rightWidth*t.RowHeight, between.Min.X)
	if in.isNarrow() && in.tab != noTab && in.selection != (selection{}) {
		left.Max.Y = geom.Round(geom.Lerp(between.Min.Y, between.Max.Y, 0.4))
		right.Min.Y = left.Max.Y + 2*t.Gap
	}

	u.Disabled = in.dialog.isOpen()
	if in.form.pick != nil && u.Pressed(ui.Back) {
		in.form.pick = nil
	}
	in.toolbar(top)
	// An entity must stay in sight wherever it is dragged.
	if !in.bare && !in.stage.dragging {
		in.sidePanels(left, right)
	}
	in.timeline(bottom)
	u.Disabled = false
	in.dialogPanel(between)
	in.noticeBar(between)
}

func (in *Inspector) sidePanels(left, right geom.Rect) {
	u := in.ui
	u.Push(int(in.tab))
	switch in.tab {
	case entitiesTab:
		in.entityPanel(left)
	case prefabsTab:
		in.prefabPanel(left)
	case resourcesTab:
		in.resourcePanel(left)
	case statsTab:
		in.statsPanel(left)
	}
	u.Pop()
	u.PushName("details")
	in.detailPanel(right)
	u.Pop()
}

// fit shortens a panel that needs only so many rows, to leave more of the game in sight.
func (in *Inspector) fit(area geom.Rect, rows int) geom.Rect {
	t := &in.ui.Theme
	area.Max.Y = min(area.Max.Y, area.Min.Y+float32(rows)*(t.RowHeight+t.Gap)-t.Gap+2*t.Padding)
	return area
}

// tool is a button of the two bars. A click on it leaves the keyboard with the game.
func (in *Inspector) tool(label, tip string, lit, enabled bool) bool {
	u := in.ui
	was := u.Disabled
	u.Disabled = was || !enabled
	clicked := u.Tab(label, lit)
	u.Tip(tip)
	u.Disabled = was
	if clicked && u.Last().Held {
		u.Reset()
	}
	return clicked
}

func (in *Inspector) toolbar(area geom.Rect) {
	u := in.ui
	u.BeginPanel(area)
	if in.isNarrow() {
		u.Row(0, 0, 0, 0)
	} else {
		u.Row(3.1, 3.1, 3.7, 2.5, 0.3, 3.1, 0, 2.5, 2.5, 2.5, 0.3, 1.2)
	}
	for i, label := range [...]string{"Entities", "Prefabs", "Resources", "Stats"} {
		if this := tab(i + 1); in.tool(label, "Click again to hide this panel. F2 hides both.", in.tab == this && !in.bare, true) {
			if in.tab == this && !in.bare {
				this = noTab
			}
			in.bare = false
			in.tab = this
			in.prefabs.fresh = false
			in.resources.wait = 0
			in.list.wait = 0
		}
	}
	if in.isNarrow() {
		u.Row(3.1, 0, 2.5, 2.5, 2.5, 0.3, 1.2)
	} else {
		u.Next()
	}
	if in.tool("Shapes", "Show collision shapes", in.stage.shapes, true) {
		in.stage.shapes = !in.stage.shapes
	}
	status := u.Join(u.Float(1000/max(in.stats.mean, 1e-3), 0), " fps")
	if in.bare {
		status = u.Join(status, "  ·  F2: panels")
	} else if u.Focused() && !in.dialog.isOpen() {
		status = u.Join(status, "  ·  Esc: keys to the game")
	}
	u.Text(status, u.Next(), runtime.AlignCenter, u.Theme.Dim)
	if in.tool("Undo", "Ctrl+Z", false, len(in.editor.done) > 0) {
		in.undo()
	}
	if in.tool("Redo", "Ctrl+Y", false, len(in.editor.undone) > 0) {
		in.redo()
	}
	if in.tool("Save", "Save the scene (Ctrl+S)", false, true) {
		in.askToSave()
	}
	u.Next()
	if in.tool("×", u.Join("Close (", in.options.Key.String(), ")"), false, true) {
		in.later = append(in.later, func() { in.SetOpen(false) })
	}
	u.EndPanel()
}

// notice is a message that shows for a while.
type notice struct {
	text   string
	failed bool
	left   time.Duration
}

func (n *notice) show(text string, failed bool) {
	*n = notice{text, failed, 2 * time.Second}
	if failed {
		n.left *= 5
	}
}

func (in *Inspector) noticeBar(area geom.Rect) {
	in.notice.left = max(in.notice.left-in.rt.FrameTime(), 0)
	n, t := in.notice, &in.ui.Theme
	if in.form.pick != nil {
		n.show("Click an entity, in the scene or the list. Esc cancels.", false)
	}
	if n.left == 0 {
		return
	}
	style := runtime.TextStyle{Size: t.TextSize, Wrap: area.Size().X * 0.6, Tint: t.Text.Tint()}
	if n.failed {
		style.Tint = warning.Tint()
	}
	size := in.rt.MeasureText(n.text, style).Round()
	box := geom.R(geom.Round(area.Center().X-size.X/2), area.Max.Y-size.Y-t.Padding, size.X, size.Y)
	in.ui.Box(ui.PartPanel, box.Grow(t.Padding), ui.State{})
	in.rt.DrawText(n.text, box.Min, style)
}

// fact is a row with a dim name and its value.
func (in *Inspector) fact(name, value string) {
	u := in.ui
	row := u.Next()
	u.Text(value, row, runtime.AlignRight, u.Theme.Text)
	row.Max.X -= u.Width(value) + u.Theme.Padding
	u.Text(name, row, runtime.AlignLeft, u.Theme.Dim)
}

func (in *Inspector) bytes(n int) string {
	u := in.ui
	switch {
	case n >= 1<<20:
		return u.Join(u.Float(float64(n)/(1<<20), 1), " MiB")
	case n >= 1<<10:
		return u.Join(u.Float(float64(n)/(1<<10), 0), " KiB")
	default:
		return u.Join(u.Int(n), " B")
	}
}
