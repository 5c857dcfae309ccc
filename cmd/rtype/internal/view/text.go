package view

import (
	"strconv"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Colours of the palette that text uses.
var (
	ink   = runtime.RGB(0x07060f)
	pale  = runtime.RGB(0xcfdcea)
	dim   = runtime.RGB(0x6b7ca1)
	gold  = runtime.RGB(0xffe37a)
	cyan  = runtime.RGB(0x8eeaff)
	alarm = runtime.RGB(0xff7a70)
)

// fontSize draws the font at one screen pixel to each of its own.
const fontSize = 8

// label is how a line of text looks.
type label struct {
	color runtime.Color
	align runtime.Align
	scale float32
}

func centered(color runtime.Color, scale float32) label {
	return label{color, runtime.AlignCenter, scale}
}

// write draws text with a shadow.
func (v *View) write(text string, x, y float32, l label) {
	v.line = append(v.line[:0], text...)
	v.flush(x, y, l)
}

// writeNumber draws text and then n, with zeros in front to make up the digits.
func (v *View) writeNumber(text string, n, digits int, x, y float32, l label) {
	v.line = append(v.line[:0], text...)
	for limit := 10; digits > 1; digits, limit = digits-1, limit*10 {
		if n < limit {
			v.line = append(v.line, '0')
		}
	}
	v.line = strconv.AppendInt(v.line, int64(n), 10)
	v.flush(x, y, l)
}

func (v *View) flush(x, y float32, l label) {
	style := runtime.TextStyle{Font: v.font, Size: fontSize * l.scale, Align: l.align, Tint: ink.Fade(float32(l.color.A) / 255).Tint()}
	v.rt.DrawTextBytes(v.line, geom.V(x+l.scale, y+l.scale), style)
	style.Tint = l.color.Tint()
	v.rt.DrawTextBytes(v.line, geom.V(x, y), style)
}
