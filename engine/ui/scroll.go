package ui

import (
	"math"

	"github.com/sortie/sortie/geom"
)

// scroll is in float64, as a list of millions of rows is longer than a float32 counts in pixels.
type scroll struct {
	view           geom.Rect
	offset, length float64
	// listed means that the length is known beforehand.
	listed bool
	// dragID is what the pointer holds while it drags the contents, and pressed means that it came down on them.
	dragID  id
	pressed bool
	// speed is that of a fling, in pixels a second.
	speed float64
}

func (s *scroll) end() float64 { return max(s.length-float64(s.view.Size().Y), 0) }

// overflows reports whether there is a scroll, and it has more than it can show.
func (s *scroll) overflows() bool { return s != nil && s.end() >= 0.5 }

// shift returns the offset in whole pixels.
func (s *scroll) shift() float64 { return math.Round(s.offset) }

func (s *scroll) clamp() {
	if s.offset < 0 || s.offset > s.end() {
		s.offset = max(min(s.offset, s.end()), 0)
		s.speed = 0
	}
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
	u.region().y -= float32(s.shift())
}

// BeginList is BeginScroll for count rows, at a cost that does not depend on
// their number. Make the rows from first up to end, each inside Push and Pop,
// and call [UI.EndScroll]. Unless it is negative, the row numbered show is brought into view.
func (u *UI) BeginList(name string, area geom.Rect, count, show int) (first, end int) {
	s, pitch := u.findScroll(name, area), u.rowPitch()
	s.listed = true
	s.length = float64(count)*pitch - float64(u.Theme.Gap)
	if show >= 0 {
		s.show(float64(show)*pitch, float64(show+1)*pitch)
	}
	u.enterScroll(s)
	// One row beyond each edge gives the focus somewhere to go.
	first = max(int(s.offset/pitch)-1, 0)
	end = min(int((s.offset+float64(area.Size().Y))/pitch)+2, count)
	u.region().y += float32(float64(first)*pitch - s.shift())
	return first, max(end, first)
}

// EndScroll ends a scroll or a list.
func (u *UI) EndScroll() {
	r := u.region()
	if r.scroll == nil {
		panic("ui: EndScroll has nothing to end; call BeginScroll or BeginList first")
	}
	s, stopsInside := r.scroll, u.focus.stops[r.firstStop:]
	if !s.listed {
		s.length = float64(r.y - u.Theme.Gap - r.area.Min.Y)
	}
	u.leave()
	u.finishScroll(s, stopsInside)
	u.Pop()
}

func (u *UI) findScroll(name string, area geom.Rect) *scroll {
	u.PushName(name)
	key := u.scope().id
	if u.scrolls[key] == nil {
		u.scrolls[key] = &scroll{dragID: key.with(0)}
	}
	u.scrolls[key].view = area
	return u.scrolls[key]
}

func (u *UI) enterScroll(s *scroll) {
	u.steerScroll(s)
	area := s.view
	if s.overflows() && !area.Empty() {
		width := u.Theme.Padding + u.Theme.Gap
		area = u.Inset(area, Margins{End: width + u.Theme.Gap})
		u.scrollBar(s, u.Inset(s.view, Margins{Start: s.view.Size().X - width}))
	}
	s.clamp()
	if !s.listed {
		area = area.Move(geom.V(0, -float32(s.shift())))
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
		p.grabbed = true
		if p.at.Y < top() || p.at.Y > top()+size {
			s.offset = float64(p.at.Y-size/2-track.Min.Y) * scale
		}
	} else if u.active == key {
		s.offset += float64(p.moved.Y) * scale
	}
	state := State{Held: u.active == key, Hovered: u.hovers(track), Focused: u.focus.id == s.dragID}
	switch {
	case state.Focused:
		color = u.Theme.Accent
	case state.Held || state.Hovered:
		color = u.Theme.Dim
	}
	s.clamp()
	thumb := u.Mirror(geom.R(track.Min.X+u.Theme.Gap, top(), u.Theme.Padding, size), track)
	if !u.styledBox(PartScrollBar, thumb, state) {
		u.Fill(thumb, color)
	}
}

// reveal scrolls so that area will be in view in the next frame.
func (u *UI) reveal(area geom.Rect) {
	if s := u.region().scroll; s != nil {
		top := float64(area.Min.Y-s.view.Min.Y) + s.shift()
		s.show(top, top+float64(area.Size().Y))
	}
}
