package pixel

import "math"

// Model is a sprite under construction. Parts are added from back to front, in
// pixels from its middle. Each is lit from the upper left and shades those behind it.
type Model struct {
	canvas *Canvas
	cells  []cell
}

type cell struct {
	ramp  Ramp
	step  int
	glows bool
	faces Normal
}

// NewModel returns an empty model.
func NewModel(width, height int) *Model {
	return &Model{canvas: NewCanvas(width, height), cells: make([]cell, width*height)}
}

func (m *Model) each(f func(c *cell, x, y float64)) *Model {
	for i := range m.cells {
		x, y := m.canvas.centered(i%m.canvas.Width, i/m.canvas.Width)
		f(&m.cells[i], x, y)
	}
	return m
}

// Light returns the brightness, from 0 to 1, of a surface whose unit normal
// leans by (nx, ny) from facing the viewer.
func Light(nx, ny float64) float64 {
	nz := math.Sqrt(max(0, 1-nx*nx-ny*ny))
	facing := -0.34*nx - 0.76*ny + 0.55*nz
	return 0.36 + 0.34*facing + 0.3*math.Pow(max(facing, 0), 10)
}

// Add places a solid part, whose edge curves away over bevel pixels: 1 or 2
// makes a plate, and half its thickness makes a ball or a pipe.
func (m *Model) Add(s Shape, ramp Ramp, bevel float64) *Model {
	return m.each(func(c *cell, x, y float64) {
		switch distance := s(x, y); {
		case distance < 0:
			gx, gy := s(x+0.5, y)-s(x-0.5, y), s(x, y+0.5)-s(x, y-0.5)
			lean := max(0, 1+min(distance+0.3, 0)/bevel) / max(math.Hypot(gx, gy), 0.7)
			*c = cell{ramp: ramp, step: ramp.Index(Light(gx*lean, gy*lean)), faces: Lean(gx*lean, gy*lean)}
		case c.glows || c.ramp == nil:
		case s(x, y-1) < 0:
			c.step -= 2
		case s(x-1, y) < 0 || s(x+1, y) < 0 || s(x, y+1) < 0:
			c.step--
		}
	})
}

// Glow places a part that gives its own light, brightest depth pixels inside its edge.
func (m *Model) Glow(s Shape, ramp Ramp, depth float64) *Model {
	return m.each(func(c *cell, x, y float64) {
		if distance := s(x, y); distance < 0 {
			*c = cell{ramp: ramp, step: ramp.Index(0.3 - 0.7*distance/depth), glows: true}
		}
	})
}

// Paint changes the material of what is already there, and keeps its lighting.
func (m *Model) Paint(s Shape, ramp Ramp) *Model {
	return m.each(func(c *cell, x, y float64) {
		if c.ramp != nil && s(x, y) < 0 {
			c.ramp, c.step = ramp, ramp.Index((float64(c.step)+0.5)/float64(len(c.ramp)))
		}
	})
}

// Shade makes what is already there brighter by some steps of its ramp, or darker.
func (m *Model) Shade(s Shape, steps int) *Model {
	return m.each(func(c *cell, x, y float64) {
		if s(x, y) < 0 {
			c.step += steps
		}
	})
}

// Groove cuts a seam or a vent: dark inside, with a lit lower lip.
func (m *Model) Groove(s Shape) *Model {
	return m.Shade(s, -2).Shade(s.Move(0, 1).Cut(s), 1)
}

// Bare returns the picture without an outline.
func (m *Model) Bare() *Canvas {
	picture := NewCanvas(m.canvas.Width, m.canvas.Height)
	for i, c := range m.cells {
		if c.ramp != nil {
			picture.SetWithNormal(i%picture.Width, i/picture.Width, c.ramp.Step(c.step), c.faces)
		}
	}
	return picture
}

// Render returns the outlined picture.
func (m *Model) Render() *Canvas { return m.Bare().Outlined(Ink) }
