package ui

import (
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// paragraph is wrapped text, kept between frames so that it is laid out once.
type paragraph struct {
	layout runtime.TextLayout
	// links are those of source.
	source []byte
	links  []link
	boxes  []geom.Rect
	// shown is the frame in which it was last drawn.
	shown uint64
}

// link is the name of a [link] tag, and the offsets of its text.
type link struct {
	name     string
	from, to int
}

// Paragraph writes text in as many lines as it needs.
func (u *UI) Paragraph(text string) { u.paragraph(text, false) }

// RichText is Paragraph with markup, which may use the UI's Names. Each link in it is a
// widget. It returns the name of the link that was clicked, or "".
func (u *UI) RichText(markup string) (clicked string) {
	p, origin := u.paragraph(markup, true)
	if string(p.source) != markup {
		p.findLinks(markup)
	}
	group := u.nextID()
	for i, link := range p.links {
		if u.link(group.with(uint64(i)), p, link, origin) {
			clicked = link.name
		}
	}
	return clicked
}

// paragraph draws text in a row of its own height, and returns where it drew it.
func (u *UI) paragraph(text string, markup bool) (*paragraph, geom.Vec) {
	t, r, p := &u.Theme, u.region(), u.findParagraph(u.nextID())
	// In a cell of a row it keeps to the cell.
	inCell := r.used < r.count || r.grid.columns > 0
	area := u.Rest()
	if inCell {
		area = u.Next()
	}
	style := u.ParagraphStyle(PartLabel, area.Size().X-2*t.Padding)
	style.Markup = markup
	origin := geom.V(area.Min.X+t.Padding, area.Min.Y+t.Gap+t.TextDrop)
	switch t.Align {
	case runtime.AlignCenter:
		style.Align = t.Align
		origin.X = area.Center().X
	case runtime.AlignRight, runtime.AlignEnd:
		style.Align = runtime.AlignEnd
	}
	u.rt.LayOutText(&p.layout, text, style)
	if !inCell {
		area = u.Space(geom.Round(p.layout.Size().Y) + 2*t.Gap)
	}
	if u.Visible(area) {
		u.rt.DrawLayout(&p.layout, origin, p.layout.Len())
	}
	return p, origin
}

func (u *UI) findParagraph(key id) *paragraph {
	now := u.rt.FrameCount()
	p := u.paragraphs[key]
	if p == nil {
		// Sweeping only when the map has doubled keeps the cost of a new one constant.
		if len(u.paragraphs) >= u.paragraphLimit {
			maps.DeleteFunc(u.paragraphs, func(_ id, old *paragraph) bool { return old.shown+1 < now })
			u.paragraphLimit = 2*len(u.paragraphs) + 16
		}
		p = &paragraph{}
		u.paragraphs[key] = p
	}
	p.shown = now
	return p
}

func (p *paragraph) findLinks(markup string) {
	p.source = append(p.source[:0], markup...)
	p.links = p.links[:0]
	if !strings.Contains(markup, "[") {
		return
	}
	for i := range p.layout.Len() {
		from, to := p.layout.Offset(i), p.layout.Offset(i+1)
		name, last := p.layout.LinkOf(i), len(p.links)-1
		switch {
		case name == "":
		case last >= 0 && p.links[last].name == name && p.links[last].to == from:
			p.links[last].to = to
		default:
			p.links = append(p.links, link{strings.Clone(name), from, to})
		}
	}
}

// link underlines a link, which may run over several lines, and reports whether it was clicked.
func (u *UI) link(key id, p *paragraph, l link, origin geom.Vec) bool {
	p.boxes = p.layout.AppendBoxes(p.boxes[:0], l.from, l.to)
	if len(p.boxes) == 0 {
		return false
	}
	pointed := slices.IndexFunc(p.boxes, func(box geom.Rect) bool { return u.hovers(box.Move(origin)) })
	s := u.interact(PartLabel, key, p.boxes[max(pointed, 0)].Move(origin))
	for _, box := range p.boxes {
		box = box.Move(origin)
		if s.Focused {
			u.Fill(box, u.Theme.Accent.Fade(0.3))
		}
		box.Min.Y = box.Max.Y - u.Theme.Border
		u.Fill(box, u.ink(u.Theme.Accent, State{}))
	}
	return u.act(PartLabel, s.Clicked)
}
