package aseprite

import "image/color"

// ownPalette returns the current frame's palette, which it first stops sharing with the frame before.
func (p *parser) ownPalette() *palette {
	frame := p.frame()
	if len(p.Frames) > 1 && frame.palette == p.Frames[len(p.Frames)-2].palette {
		frame.palette = new(*frame.palette)
	}
	return frame.palette
}

func (p *parser) readPalette(r *reader) {
	const hasName = 1
	p.hasNewPalette = true
	colors := p.ownPalette()
	r.skip(4) // the number of entries
	first := r.uint32()
	last := min(r.uint32(), uint32(len(colors)-1))
	r.skip(8)
	for i := first; i <= last; i++ {
		flags := r.uint16()
		colors[i] = color.NRGBA{R: r.uint8(), G: r.uint8(), B: r.uint8(), A: r.uint8()}
		if flags&hasName != 0 {
			r.string()
		}
	}
}

// readOldPalette reads a palette with no alpha, whose channels go up to full.
func (p *parser) readOldPalette(r *reader, full int) {
	if p.hasNewPalette {
		return
	}
	colors := p.ownPalette()
	channel := func() byte { return byte((min(int(r.uint8()), full)*255 + full/2) / full) }
	index := 0
	for packets := r.uint16(); packets > 0 && !r.short; packets-- {
		index += int(r.uint8())
		count := int(r.uint8()-1) + 1 // 0 means 256
		for range count {
			entry := color.NRGBA{R: channel(), G: channel(), B: channel(), A: 255}
			if index < len(colors) {
				colors[index] = entry
			}
			index++
		}
	}
}
