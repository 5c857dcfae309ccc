package runtime

import (
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/internal/text"
)

const (
	// A wave repeats in wavePeriod, and has a crest every waveLength graphemes.
	wavePeriod = 1200 * time.Millisecond
	waveLength = 12
	// Shaking text jumps once in each shakePeriod.
	shakePeriod = 50 * time.Millisecond
)

// drawnGlyph is what a glyph of a layout needs to be drawn again without a look-up.
type drawnGlyph struct {
	glyphPicture
	area geom.Rect
	// stamp is one more than the glyph cache's drops when it was filled in, or 0.
	stamp uint32
}

// textMotion is how far waving and shaking have got in this frame.
type textMotion struct {
	// wave holds the height, from -1 to 1, of each grapheme of one crest and trough.
	wave      [waveLength]float32
	shakeSeed uint32
}

// motionAt takes the time since the window opened, so that a headless run draws the same picture each time.
func motionAt(elapsed time.Duration) textMotion {
	m := textMotion{shakeSeed: uint32(elapsed / shakePeriod)}
	phase := float32(elapsed%wavePeriod) / float32(wavePeriod)
	for i := range m.wave {
		m.wave[i] = geom.Sin(geom.Turn * (phase - float32(i)/waveLength))
	}
	return m
}

func (look *spanLook) moves() bool { return look.wave != 0 || look.shake != 0 }

// offsetOf returns how far a grapheme is from its place.
func (m *textMotion) offsetOf(grapheme int32, look *spanLook) geom.Vec {
	offset := geom.V(0, look.wave*m.wave[grapheme%waveLength])
	if look.shake == 0 {
		return offset
	}
	noise := (uint32(grapheme)*0x9e3779b1 ^ m.shakeSeed) * 0x85ebca6b
	noise = (noise ^ noise>>15) * 0xc2b2ae35
	jump := geom.V(float32(int8(noise>>24)), float32(int8(noise>>16)))
	return offset.Add(jump.Scale(look.shake / 128))
}

func (g *graphics) DrawLayout(l *TextLayout, at geom.Vec, shown int) {
	if l.owner == nil {
		return
	}
	if !g.isCurrent(l) {
		g.layOut(l)
	}
	grid := g.pixelGrid()
	if l.drawnZoom != grid.zoom || l.drawnOutline != l.style.Outline {
		l.drawnZoom = grid.zoom
		l.drawnOutline = l.style.Outline
		l.drawn[0] = l.drawn[0][:0]
		l.drawn[1] = l.drawn[1][:0]
	}
	var motion textMotion
	if slices.ContainsFunc(l.looks, func(look spanLook) bool { return look.moves() }) {
		motion = motionAt(g.win.lastFrame.Sub(g.win.opened))
	}
	at.Y -= l.lift
	var layers [maxTextLayers]textLayer
	for _, layer := range l.style.appendLayers(layers[:0], grid, grid.snap(at)) {
		g.drawTextLayer(l, &layer, grid, &motion, shown)
	}
}

// drawnGlyphs returns an element for each glyph, of the text or of its outline.
func (l *TextLayout) drawnGlyphs(outline bool) []drawnGlyph {
	list := &l.drawn[0]
	if outline {
		list = &l.drawn[1]
	}
	if count := len(l.block.Glyphs); len(*list) != count {
		*list = resize.Scratch(*list, count)
		clear(*list)
	}
	return *list
}

func (g *graphics) drawTextLayer(l *TextLayout, layer *textLayer, grid pixelGrid, motion *textMotion, shown int) {
	drawn := l.drawnGlyphs(layer.outline > 0)
	visible := g.visible.Move(layer.origin.Scale(-1))
	span := int32(-1)
	var look *spanLook
	var color driver.Color
	var near geom.Rect
	for i := range l.block.Glyphs {
		glyph := &l.block.Glyphs[i]
		if int(glyph.Grapheme) >= shown {
			continue
		}
		if glyph.Span != span {
			span = glyph.Span
			look = &l.looks[span]
			color = layer.colorOf(look)
			// No glyph reaches further than this from its pen.
			near = visible.Grow(4*look.size + layer.outline + look.wave + look.shake)
		}
		origin := layer.origin
		if look.moves() {
			origin = origin.Add(grid.round(motion.offsetOf(glyph.Unit, look)))
		}
		if glyph.Key == 0 {
			g.drawIcon(&l.spans[span], look.icon, origin.Add(grid.round(glyph.Pen)), layer, color)
			continue
		}
		if !near.Contains(glyph.Pen) {
			continue
		}
		d := &drawn[i]
		if d.stamp != g.glyphs.drops+1 {
			sizing := newGlyphSizing(grid, look.size, layer.outline)
			d.glyphPicture, d.area = g.glyphAt(&glyph.Glyph, &sizing)
			d.stamp = g.glyphs.drops + 1
		}
		g.addGlyph(d.glyphPicture, d.area.Move(origin), color, layer.isText)
	}
}

func (layer *textLayer) colorOf(look *spanLook) driver.Color {
	switch {
	case !look.hasColor:
		return layer.color
	case layer.isText:
		return faded(look.color, layer.color)
	}
	return faded(layer.color, look.color)
}

// drawIcon draws an icon in its own colours, or its shadow. It has no outline.
func (g *graphics) drawIcon(span *text.Span, icon SpriteID, corner geom.Vec, layer *textLayer, c driver.Color) {
	if layer.isText {
		c |= rgbBits
	} else if !layer.isShadow {
		return
	}
	record := g.iconRecord(icon)
	at := geom.AtPoint(corner)
	at.Scale = geom.V(span.Icon.X/record.frame.X, span.Icon.Y/record.frame.Y)
	g.drawRecord(*record, &Look{Tint: Tint(^c), Origin: record.origin.Scale(-1)}, &at)
}
