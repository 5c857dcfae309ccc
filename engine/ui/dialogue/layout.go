package dialogue

import (
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/engine/ui"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// places are where the parts of a line go.
type places struct {
	panel, face, text geom.Rect
	portrait          runtime.SpriteID
}

// arrange lays out the line's text, and makes the panel tall enough for it.
func (b *Box) arrange(line *sequence.Line, screen geom.Rect) places {
	u, t := b.UI, &b.UI.Theme
	var p places
	if b.Portrait != nil {
		p.portrait = b.Portrait(line.Speaker.Source, line.Mood)
	}
	leastHeight := textRows * t.RowHeight
	margins := ui.Margins{Start: t.Padding, End: t.Padding + t.TextSize}
	if p.portrait != 0 {
		margins.Start += leastHeight
	}
	width := min(screen.Size().X, widthRows*t.RowHeight)
	style := u.ParagraphStyle(ui.PartLabel, width-2*t.Padding-margins.Start-margins.End)
	style.Markup = true
	b.engine.Runtime.LayOutText(&b.layout, b.words(line.Text), style)

	height := geom.Round(b.layout.Size().Y)
	if line.Speaker.Key != "" {
		height += t.RowHeight + t.Gap
	}
	height = min(max(height, leastHeight)+2*t.Padding, screen.Size().Y)
	if line.Text.Key == "" {
		height = 0
	}
	p.panel = u.Anchor(screen, ui.Bottom, geom.V(width, height))
	inside := p.panel.Grow(-t.Padding)
	p.face = u.Anchor(inside, ui.TopStart, geom.V(leastHeight, leastHeight))
	p.text = u.Inset(inside, margins)
	return p
}

func (b *Box) drawLine(line *sequence.Line, p *places) {
	u, t := b.UI, &b.UI.Theme
	u.Box(ui.PartDialog, p.panel, ui.State{})
	if p.portrait != 0 {
		u.Box(ui.PartSlot, p.face, ui.State{})
		u.Icon(p.portrait, p.face.Grow(-t.Border), 0)
	}
	u.BeginColumn(p.text)
	if line.Speaker.Key != "" {
		name := u.Inset(u.Next(), ui.Margins{Start: -t.Padding, End: -t.Padding})
		u.Caption(ui.PartHeading, b.words(line.Speaker), name, runtime.AlignStart, ui.State{})
	}
	// The scroll bar of a line that is taller than the screen takes the margin at its end.
	rest := u.Rest()
	u.BeginScroll("text", u.Inset(rest, ui.Margins{End: -t.Padding - t.TextSize}))
	top := u.Space(geom.Round(b.layout.Size().Y)).Min.Y
	b.engine.Runtime.DrawLayout(&b.layout, geom.V(rest.Min.X, top+t.TextDrop), min(int(b.typed), b.layout.Len()))
	u.EndScroll()
	u.EndColumn()
	if !b.Typing() && len(line.Choices) == 0 {
		corner := u.Anchor(p.panel.Grow(-t.Padding), ui.BottomEnd, geom.V(t.TextSize, t.TextSize))
		u.Arrow(corner.Center(), ui.Down, t.Accent)
	}
}

// offerChoices shows the choices above the end of the line's panel.
func (b *Box) offerChoices(line *sequence.Line, screen, panel geom.Rect) {
	u, t := b.UI, &b.UI.Theme
	above := geom.Rect{Min: geom.V(panel.Min.X, screen.Min.Y), Max: geom.V(panel.Max.X, panel.Min.Y-t.Gap)}
	pitch := t.RowHeight + t.Gap
	size := geom.V(0, pitch*float32(len(line.Choices))-t.Gap+2*t.Padding)
	for _, choice := range line.Choices {
		style := u.TextStyle(ui.PartButton, ui.State{})
		size.X = max(size.X, geom.Round(b.engine.Runtime.MeasureText(b.words(choice.Text), style).X)+6*t.Padding)
	}
	if above.Size().Y < min(size.Y, 2*pitch+2*t.Padding) {
		above = screen
	}
	size = geom.V(min(size.X, above.Size().X), min(size.Y, above.Size().Y))
	area := u.Anchor(above, ui.BottomEnd, size)
	u.Box(ui.PartDialog, area, ui.State{})
	u.BeginScroll("choices", area.Grow(-t.Padding))
	for i, choice := range line.Choices {
		if u.Button(b.words(choice.Text)) {
			b.engine.Send(b.Seat, line.Answer(i))
		}
	}
	u.EndScroll()
}
