package ui

import (
	"fmt"

	"github.com/sortie/sortie/geom"
)

// maxColumns is the most widgets in a row.
const maxColumns = 16

// region is an area that is filled from the top.
type region struct {
	area, clip geom.Rect
	y          float32
	// cells[used:count] are the places of the next widgets.
	cells       [maxColumns]geom.Rect
	used, count int
	grid        grid
	scroll      *scroll
	// firstStop is how many widgets could take the focus before it began.
	firstStop int
}

// grid is the rows of equal cells that a region is filling.
type grid struct {
	columns, used int
	row           geom.Rect
	// pitch is the distance from one column to the next.
	pitch, height float32
}

func (u *UI) region() *region {
	u.scope()
	return &u.regions[len(u.regions)-1]
}

// Next takes the place of the next widget: a cell of the current row, or else a new row.
func (u *UI) Next() geom.Rect {
	r := u.region()
	switch {
	case r.used < r.count:
		r.used++
		return r.cells[r.used-1]
	case r.grid.columns > 0:
		return u.nextCell(r)
	}
	return u.Space(u.Theme.RowHeight)
}

// Grid puts the widgets that follow in rows of equal cells, until [UI.EndGrid]. With a height of 0 the cells are square.
func (u *UI) Grid(columns int, height float32) {
	if columns < 1 {
		panic(fmt.Sprintf("ui: a grid of %d columns; give at least 1", columns))
	}
	r := u.region()
	pitch := geom.Floor((r.area.Size().X + u.Theme.Gap) / float32(columns))
	if height == 0 {
		height = pitch - u.Theme.Gap
	}
	r.count = 0
	r.grid = grid{columns: columns, used: columns, pitch: pitch, height: height}
}

// EndGrid goes back to one widget a row. The end of the panel or scroll that a grid is in ends it too.
func (u *UI) EndGrid() { u.region().grid = grid{} }

func (u *UI) nextCell(r *region) geom.Rect {
	g := &r.grid
	if g.used == g.columns {
		g.row = u.Space(g.height)
		g.used = 0
	}
	spare := g.row.Size().X + u.Theme.Gap - g.pitch*float32(g.columns)
	x := g.row.Min.X + geom.Floor(spare/2) + g.pitch*float32(g.used)
	g.used++
	return u.Mirror(geom.R(x, g.row.Min.Y, g.pitch-u.Theme.Gap, g.height), g.row)
}

// Space takes a row of the given height, to leave empty or to draw in.
func (u *UI) Space(height float32) geom.Rect {
	r := u.region()
	row := geom.R(r.area.Min.X, r.y, r.area.Size().X, height)
	r.y = row.Max.Y + u.Theme.Gap
	r.count = 0
	return row
}

// Rest returns the area that is left below the last row.
func (u *UI) Rest() geom.Rect {
	r := u.region()
	return geom.Rect{Min: geom.V(r.area.Min.X, r.y), Max: r.area.Max}
}

// Place puts the next widget in area, outside the column.
func (u *UI) Place(area geom.Rect) {
	r := u.region()
	r.cells[0] = area
	r.used = 0
	r.count = 1
}

// Indent moves the start of the rows that follow. A negative amount moves it back.
func (u *UI) Indent(by float32) {
	r := u.region()
	r.area = u.Inset(r.area, Margins{Start: by})
}

// Row puts the next widgets side by side, one for each width. Widths are in row
// heights, so that they scale with the theme. Those that are 0 share what is left.
func (u *UI) Row(widths ...float32) { u.Split(u.Space(u.Theme.RowHeight), widths...) }

// Split is Row within a given area.
func (u *UI) Split(area geom.Rect, widths ...float32) {
	if len(widths) > maxColumns {
		panic(fmt.Sprintf("ui: a row of %d widgets; give at most %d", len(widths), maxColumns))
	}
	t, r := &u.Theme, u.region()
	spare, sharing := area.Size().X+t.Gap, float32(0)
	for _, width := range widths {
		spare -= width*t.RowHeight + t.Gap
		if width == 0 {
			sharing++
		}
	}
	x := area.Min.X
	for i, width := range widths {
		width *= t.RowHeight
		if width == 0 {
			width = max(spare/sharing, 0)
		}
		cell := geom.Rect{Min: geom.V(geom.Round(x), area.Min.Y), Max: geom.V(geom.Round(x+width), area.Max.Y)}
		r.cells[i] = u.Mirror(cell, area)
		x += width + t.Gap
	}
	r.used = 0
	r.count = len(widths)
}

// Labeled takes the next place, writes a label at its start, and returns the rest of it.
func (u *UI) Labeled(label string) geom.Rect { return u.labeled(label, u.Next(), State{}) }

// BeginPanel draws a panel and starts a column inside it, until [UI.EndPanel].
func (u *UI) BeginPanel(area geom.Rect) {
	u.Box(PartPanel, area, State{})
	u.panels = append(u.panels, area)
	u.claim(area)
	u.enter(area.Grow(-u.Theme.Padding), area)
}

// EndPanel goes back to the column that BeginPanel left.
func (u *UI) EndPanel() { u.leave() }

// BeginColumn starts a column in an area, with no panel round it, until [UI.EndColumn].
func (u *UI) BeginColumn(area geom.Rect) {
	around := u.region()
	clip, scroll := around.clip, around.scroll
	u.pushRegion(area, clip)
	u.region().scroll = scroll
}

// EndColumn goes back to the column that BeginColumn left.
func (u *UI) EndColumn() { u.leave() }

func (u *UI) enter(area, clip geom.Rect) { u.pushRegion(area, clip.Intersect(u.region().clip)) }

func (u *UI) pushRegion(area, clip geom.Rect) {
	u.regions = append(u.regions, region{area: area, y: area.Min.Y, clip: clip, firstStop: len(u.focus.stops)})
	u.rt.SetClip(clip)
}

func (u *UI) leave() {
	if len(u.regions) < 2 {
		panic("ui: there is no panel, scroll or list to end; call its Begin first")
	}
	u.regions = u.regions[:len(u.regions)-1]
	u.rt.SetClip(u.region().clip)
}

// Visible reports whether any of area can be seen through the panels and scrolls around it.
func (u *UI) Visible(area geom.Rect) bool { return area.Overlaps(u.region().clip) }
