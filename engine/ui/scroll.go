package ui

import (
	"math"

	"github.com/sortie/sortie/geom"
)

// wheelRows is how far a notch of the wheel scrolls.
const wheelRows = 3

// scroll is in float64, as a list of millions of rows is longer than a float32 counts in pixels.
type scroll struct {
	view           geom.Rect
	offset, length float64
	// listed means that the length is known beforehand.
	listed bool
}

func (s *scroll) clamp() {
	s.offset = math.Round(max(min(s.offset, s.length-float64(s.view.Size().Y)), 0))
}

func (s *scroll) show(top, bottom float64) {
	s.offset = min(max(s.offset, bottom-float64(s.view.Size().Y)), top)
}

// BeginScroll starts a column that scrolls within area, until [UI.EndScroll].
// The position is remembered under the name.
func (u *UI) BeginScroll(name string, area geom.Rect) {
	s := u.findScroll(name, area)
	s.listed = false
	u.enterScroll(s)
	u.region().y -= float32(s.offset)
}

// BeginList is BeginScroll for count rows, at a cost that does not depend on
// their number. Make the rows from first up to end, each inside Push and Pop,
// and call [UI.EndScroll]. Unless it is negative, the row numbered show is brought into view.
func (u *UI) BeginList(name string, area geom.Rect, count, show int) (first, end int) {
	s, pitch := u.findScroll(name, area), float64(u.Theme.RowHeight+u.Theme.Gap)
	s.listed = true
	s.length = float64(count)*pitch - float64(u.Theme.Gap)
	if show >= 0 {
		s.show(float64(show)*pitch, float64(show+1)*pitch)
	}
	u.enterScroll(s)
	// One row beyond each edge gives the focus somewhere to go.
	first = max(int(s.offset/pitch)-1, 0)
	end = min(int((s.offset+float64(area.Size().Y))/pitch)+2, count)
	u.region().y += float32(float64(first)*pitch - s.offset)
	return first, max(end, first)
}

// EndScroll ends a scroll or a list.
func (u *UI) EndScroll() {
	r := u.region()
	if r.scroll == nil {
		panic("ui: EndScroll has nothing to end; call BeginScroll or BeginList first")
	}
	if s := r.scroll; !s.listed {
		s.length = float64(r.y - u.Theme.Gap - r.area.Min.Y)
	}
	u.leave()
	u.Pop()
}

func (u *UI) findScroll(name string, area geom.Rect) *scroll {
	u.PushName(name)
	key := u.scope().id
	if u.scrolls[key] == nil {
		u.scrolls[key] = &scroll{}
	}
	u.scrolls[key].view = area
	return u.scrolls[key]
}

func (u *UI) enterScroll(s *scroll) {
	if u.hovers(s.view) {
		s.offset -= float64(u.pointer.wheel * wheelRows * (u.Theme.RowHeight + u.Theme.Gap))
	}
	area := s.view
	if s.length > float64(area.Size().Y) {
		area.Max.X -= u.Theme.Padding + 2*u.Theme.Gap
		u.scrollBar(s, geom.Rect{Min: geom.V(area.Max.X+u.Theme.Gap, area.Min.Y), Max: s.view.Max})
	}
	s.clamp()
	if !s.listed {
		area = area.Move(geom.V(0, -float32(s.offset)))
	}
	u.enter(area, s.view)
	u.region().y = s.view.Min.Y
	u.region().scroll = s
}

func (u *UI) scrollBar(s *scroll, track geom.Rect) {
	height := track.Size().Y
	size := min(max(geom.Round(height*height/float32(s.length)), u.Theme.RowHeight), height/2)
	scale := (s.length - float64(height)) / float64(height-size)
	top := func() float32 { return track.Min.Y + geom.Round(float32(s.offset/scale)) }
	p := &u.pointer
	key := u.scope().id
	color := u.Theme.Outline
	if p.pressed && u.hovers(track) {
		u.active = key
		if p.at.Y < top() || p.at.Y > top()+size {
			s.offset = float64(p.at.Y-size/2-track.Min.Y) * scale
		}
	} else if u.active == key {
		s.offset += float64(p.moved.Y) * scale
	}
	if u.active == key || u.hovers(track) {
		color = u.Theme.Dim
	}
	s.clamp()
	u.Fill(geom.R(track.Min.X+u.Theme.Gap, top(), u.Theme.Padding, size), color)
}

// reveal scrolls so that area will be in view in the next frame.
func (u *UI) reveal(area geom.Rect) {
	if s := u.region().scroll; s != nil {
		top := float64(area.Min.Y-s.view.Min.Y) + s.offset
		s.show(top, top+float64(area.Size().Y))
	}
}
