package art

import px "github.com/sortie/sortie/internal/media/pixel"

// figure puts a character together from parts. Places are in pixels from between its feet.
type figure struct{ *px.Canvas }

func newFigure() figure { return figure{px.NewCanvas(48, 64)} }

// put places a part by the middle of its lower edge.
func (f figure) put(part *px.Canvas, x, y int) {
	f.Paste(part, f.Width/2+x-part.Width/2, f.Height/2+y-part.Height)
}

// fill paints a shape in one colour.
func (f figure) fill(s px.Shape, color px.Color) { f.Paste(flat(f.Width, f.Height, s, color), 0, 0) }

// over lays another figure on this one, with a line round it.
func (f figure) over(other figure) { f.Paste(other.Outlined(ink), 0, 0) }

// finish gives the figure relief, and a shadow of some radius.
func (f figure) finish(radius float64) *px.Canvas { return grounded(rounded(f.Canvas), radius, 3) }

// sword returns a blade that points along an angle from a hand.
func sword(x, y, angle, length float64, edge px.Ramp) figure {
	place := func(s px.Shape) px.Shape { return s.Turn(angle).Move(x, y) }
	f := newFigure()
	f.fill(place(px.Poly(1, -1.1, length-1.5, -1.1, length+0.5, 0, length-1.5, 1.1, 1, 1.1)), edge[len(edge)-3])
	f.fill(place(px.Box(1, -1.1, length-1, 0.1)), edge[len(edge)-1])
	f.fill(place(px.Rod(1.6, -1.8, 1.6, 1.8, 0.7)), gold[3])
	f.fill(place(px.Disc(-0.3, 0, 1.1)), skin[3])
	return f
}
