package view

import (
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
	shadow := ink
	shadow.A = l.color.A
	style := runtime.TextStyle{Font: v.font, Size: fontSize * l.scale, Align: l.align, Tint: shadow.Tint()}
	v.rt.DrawText(text, geom.V(x+l.scale, y+l.scale), style)
	style.Tint = l.color.Tint()
	v.rt.DrawText(text, geom.V(x, y), style)
}

// writeNumber draws the last digits of n, ending at right. It goes digit by
// digit, so that a new score is never a new line to shape.
func (v *View) writeNumber(n, digits int, right, y float32, color runtime.Color, scale float32) {
	const digitWidth = 7
	for n = max(n, 0); digits > 0; n, digits = n/10, digits-1 {
		v.write("0123456789"[n%10:][:1], right, y, label{color, runtime.AlignRight, scale})
		right -= digitWidth * scale
	}
}
