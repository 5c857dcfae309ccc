package text

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/sortie/sortie/geom"
)

// color is red, green, blue and alpha from 0 to 1, premultiplied.
type color [4]float32

func readColor(pixel []byte) (c color) {
	for i := range c {
		c[i] = float32(pixel[i]) / 255
	}
	return c
}

func (c color) write(pixel []byte) {
	for i, channel := range c {
		pixel[i] = uint8(geom.Clamp(channel, 0, 1)*255 + 0.5)
	}
}

// mix returns a weighted sum of two colours.
func mix(a color, weightA float32, b color, weightB float32) (sum color) {
	for i := range sum {
		sum[i] = a[i]*weightA + b[i]*weightB
	}
	return sum
}

// shader gives the colour of a paint at a point.
type shader func(at geom.Vec) color

// fill lays a paint over the canvas, inside its clip.
func (c canvas) fill(shade shader) {
	toPaint, ok := c.toPixels.Invert()
	if !ok {
		return
	}
	area := c.picture.Rect
	for i := range area.Dx() * area.Dy() {
		coverage := float32(1)
		if c.clip != nil {
			coverage = float32(c.clip.Pix[i]) / 255
		}
		if coverage == 0 {
			continue
		}
		center := geom.V(float32(area.Min.X+i%area.Dx())+0.5, float32(area.Min.Y+i/area.Dx())+0.5)
		source := shade(toPaint.Apply(center))
		pixel := c.picture.Pix[4*i:]
		mix(source, coverage, readColor(pixel), 1-source[3]*coverage).write(pixel)
	}
}

// colorOf looks a colour up in the first palette. The index that stands for the text's colour gives white.
func (p *painter) colorOf(index uint16, alpha tables.Fixed214) color {
	record := tables.ColorRecord{Red: 255, Green: 255, Blue: 255, Alpha: 255}
	if palette := p.face.font.CPAL[0]; int(index) < len(palette) {
		record = palette[index]
	}
	opaque := readColor([]byte{record.Red, record.Green, record.Blue, 255})
	return mix(opaque, fraction(alpha)*float32(record.Alpha)/255, color{}, 0)
}

// shaderOf returns nil for a paint that is no colour or gradient.
func (p *painter) shaderOf(paint tables.PaintTable) shader {
	switch g := paint.(type) {
	case tables.PaintSolid:
		return solid(p.colorOf(g.PaletteIndex, g.Alpha))
	case tables.PaintVarSolid:
		return solid(p.colorOf(g.PaletteIndex, g.Alpha))
	case tables.PaintLinearGradient:
		return p.rampOf(g.ColorLine).linear(units(g.X0, g.Y0), units(g.X1, g.Y1), units(g.X2, g.Y2))
	case tables.PaintVarLinearGradient:
		return p.rampOf(defaultLine(g.ColorLine)).linear(units(g.X0, g.Y0), units(g.X1, g.Y1), units(g.X2, g.Y2))
	case tables.PaintRadialGradient:
		return p.rampOf(g.ColorLine).radial(units(g.X0, g.Y0), units(g.X1, g.Y1), float32(g.Radius0), float32(g.Radius1))
	case tables.PaintVarRadialGradient:
		return p.rampOf(defaultLine(g.ColorLine)).radial(units(g.X0, g.Y0), units(g.X1, g.Y1), float32(g.Radius0), float32(g.Radius1))
	case tables.PaintSweepGradient:
		return p.rampOf(g.ColorLine).sweep(units(g.CenterX, g.CenterY), g.StartAngle, g.EndAngle)
	case tables.PaintVarSweepGradient:
		return p.rampOf(defaultLine(g.ColorLine)).sweep(units(g.CenterX, g.CenterY), g.StartAngle, g.EndAngle)
	}
	return nil
}

func solid(c color) shader { return func(geom.Vec) color { return c } }

// defaultLine returns the default instance of a variable font's colour line.
func defaultLine(variable tables.VarColorLine) tables.ColorLine {
	line := tables.ColorLine{Extend: variable.Extend}
	for _, s := range variable.ColorStops {
		line.ColorStops = append(line.ColorStops, tables.ColorStop{StopOffset: s.StopOffset, PaletteIndex: s.PaletteIndex, Alpha: s.Alpha})
	}
	return line
}

// ramp is the colours of a gradient, in order.
type ramp struct {
	extend tables.Extend
	stops  []stop
}

type stop struct {
	offset float32
	color  color
}

func (p *painter) rampOf(line tables.ColorLine) ramp {
	r := ramp{extend: line.Extend}
	for _, s := range line.ColorStops {
		r.stops = append(r.stops, stop{fraction(s.StopOffset), p.colorOf(s.PaletteIndex, s.Alpha)})
	}
	slices.SortStableFunc(r.stops, func(a, b stop) int { return cmp.Compare(a.offset, b.offset) })
	return r
}

func (r ramp) at(offset float32) color {
	if len(r.stops) == 0 {
		return color{}
	}
	first, last := r.stops[0], r.stops[len(r.stops)-1]
	if length := last.offset - first.offset; length > 0 && r.extend != tables.ExtendPad {
		laps := (offset - first.offset) / length
		part := laps - geom.Floor(laps)
		if r.extend == tables.ExtendReflect && int(geom.Floor(laps))%2 != 0 {
			part = 1 - part
		}
		offset = first.offset + part*length
	}
	if offset <= first.offset {
		return first.color
	}
	for i, next := range r.stops[1:] {
		if before := r.stops[i]; offset < next.offset {
			t := (offset - before.offset) / (next.offset - before.offset)
			return mix(before.color, 1-t, next.color, t)
		}
	}
	return last.color
}

// linear runs from start to end. Its lines of one colour are parallel to that from start to along.
func (r ramp) linear(start, end, along geom.Vec) shader {
	across := along.Sub(start).Perp()
	length := end.Sub(start).Dot(across)
	if length == 0 {
		return nil
	}
	return func(at geom.Vec) color { return r.at(at.Sub(start).Dot(across) / length) }
}

// radial runs from one circle to another. A point has the colour of the last circle between them that passes through it.
func (r ramp) radial(start, end geom.Vec, startRadius, endRadius float32) shader {
	move, growth := end.Sub(start), endRadius-startRadius
	// That circle's offset t solves a*t*t - 2*b*t + c = 0.
	a := move.Dot(move) - growth*growth
	return func(at geom.Vec) color {
		from := at.Sub(start)
		b := from.Dot(move) + startRadius*growth
		c := from.Dot(from) - startRadius*startRadius
		later, earlier := c/(2*b), c/(2*b)
		if a != 0 {
			root := geom.Sqrt(b*b - a*c) // NaN where no circle passes
			later, earlier = max((b+root)/a, (b-root)/a), min((b+root)/a, (b-root)/a)
		}
		for _, t := range [...]float32{later, earlier} {
			if startRadius+t*growth >= 0 {
				return r.at(t)
			}
		}
		return color{}
	}
}

// sweep runs round a centre. The table stores its angles less half a turn.
func (r ramp) sweep(center geom.Vec, startAngle, endAngle tables.Fixed214) shader {
	start, end := radians(startAngle)+math.Pi, radians(endAngle)+math.Pi
	return func(at geom.Vec) color {
		angle := at.Sub(center).Angle()
		if angle < 0 {
			angle += geom.Turn
		}
		return r.at((angle - start) / (end - start))
	}
}

// combine applies one of the table's modes, which are those of the W3C's Compositing and Blending.
func combine(mode tables.CompositeMode, source, backdrop color) color {
	sa, ba := source[3], backdrop[3]
	// The weights of source and backdrop in each of Porter and Duff's modes.
	weights := [...][2]float32{
		tables.CompositeClear:    {0, 0},
		tables.CompositeSrc:      {1, 0},
		tables.CompositeDest:     {0, 1},
		tables.CompositeSrcOver:  {1, 1 - sa},
		tables.CompositeDestOver: {1 - ba, 1},
		tables.CompositeSrcIn:    {ba, 0},
		tables.CompositeDestIn:   {0, sa},
		tables.CompositeSrcOut:   {1 - ba, 0},
		tables.CompositeDestOut:  {0, 1 - sa},
		tables.CompositeSrcAtop:  {ba, 1 - sa},
		tables.CompositeDestAtop: {1 - ba, sa},
		tables.CompositeXor:      {1 - ba, 1 - sa},
		tables.CompositePlus:     {1, 1},
	}
	if int(mode) < len(weights) {
		return mix(source, weights[mode][0], backdrop, weights[mode][1])
	}
	result := mix(source, 1-ba, backdrop, 1-sa)
	if both := sa * ba; both > 0 {
		for i := range 3 {
			result[i] += both * blend(mode, source[i]/sa, backdrop[i]/ba)
		}
		result[3] += both
	}
	return result
}

// blend mixes one channel of two opaque colours. The modes that it lacks give the source.
func blend(mode tables.CompositeMode, source, backdrop float32) float32 {
	switch mode {
	case tables.CompositeMultiply:
		return source * backdrop
	case tables.CompositeScreen:
		return source + backdrop - source*backdrop
	case tables.CompositeDarken:
		return min(source, backdrop)
	case tables.CompositeLighten:
		return max(source, backdrop)
	case tables.CompositeOverlay:
		return blend(tables.CompositeHardLight, backdrop, source)
	case tables.CompositeHardLight:
		if source <= 0.5 {
			return 2 * source * backdrop
		}
		return blend(tables.CompositeScreen, 2*source-1, backdrop)
	case tables.CompositeSoftLight:
		if source <= 0.5 {
			return backdrop - (1-2*source)*backdrop*(1-backdrop)
		}
		return backdrop + (2*source-1)*(geom.Sqrt(backdrop)-backdrop)
	}
	return source
}
