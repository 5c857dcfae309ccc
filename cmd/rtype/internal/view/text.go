package view

import (
	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/runtime"
)

var ink, pale, dim, gold, cyan, alarm = lettering.Ink, lettering.Pale, lettering.Dim, lettering.Gold, lettering.Cyan, lettering.Alarm

// label is a [lettering.Style] that can be written without its fields' names.
type label struct {
	color runtime.Color
	align runtime.Align
	scale float32
}

func centered(color runtime.Color, scale float32) label {
	return label{color, runtime.AlignCenter, scale}
}

func (v *View) pen() lettering.Pen { return lettering.Pen{Graphics: v.rt, Font: v.font} }

func (v *View) write(text string, x, y float32, l label) {
	v.pen().Write(text, x, y, lettering.Style{Color: l.color, Align: l.align, Scale: l.scale})
}

func (v *View) writeNumber(n, digits int, right, y float32, color runtime.Color, scale float32) {
	v.pen().Number(n, digits, right, y, color, scale)
}
