package art

import (
	"image"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// faceHeight is how high a wall stands, in pixels.
const faceHeight = 24

// layStone draws a dressed stone with mortar on its right and below it. The canvas repeats both ways.
// tone is the stone's step in the ramp, and tilt leans it down the picture, as on the face of a wall.
func layStone(c *px.Canvas, area image.Rectangle, stone px.Ramp, tone int, tilt float64) {
	random := px.Noise{Seed: area.Min.X + 131*area.Min.Y}
	width, height := area.Dx()-1, area.Dy()-1
	for y := range area.Dy() {
		for x := range area.Dx() {
			fromSide, fromEnd := min(x, width-1-x), min(y, height-1-y)
			corner := int(2.6 * random.Cell(2*x/width, 2*y/height+90))
			worn := random.Smooth(float64(x)/3, float64(y)/3+40) > 0.7
			step, right, down := tone, 0.0, 0.0
			switch {
			case fromSide < 0 || fromEnd < 0 || fromSide+fromEnd < corner:
				step = min(tone-2, 3)
			case y == 0 && !worn:
				step, down = tone+1, -0.5
			case y == height-1:
				step, down = tone-1, 0.5
			case x == 0:
				right = -0.5
			case x == width-1:
				right = 0.5
			case random.Cloud(float64(x)/6, float64(y)/3, 2) > 0.7:
				step, down = tone-1, 0.2
			}
			at := area.Min.Add(image.Pt(x, y))
			c.SetWithNormal(wrap(at.X, c.Width), wrap(at.Y, c.Height), stone.Step(step), px.Lean(right, down+tilt))
		}
	}
}

// flagstones returns a floor that repeats after 8 cells each way. Its stones have random sizes, in units of 8 pixels.
func flagstones(stone px.Ramp, sizes []image.Point) *px.Canvas {
	const unit, units = 8, 16
	paving := px.NewCanvas(unit*units, unit*units)
	random := px.Noise{Seed: 7}
	free := func(area image.Rectangle) bool {
		for y := area.Min.Y; y < area.Max.Y; y += unit {
			for x := area.Min.X; x < area.Max.X; x += unit {
				if paving.At(x%paving.Width, y%paving.Height) != px.Clear {
					return false
				}
			}
		}
		return true
	}
	// Large stones are thrown down where they fit, and smaller ones fill the gaps.
	for pass, size := range append(sizes, image.Pt(2, 1), image.Pt(1, 1)) {
		for i := range units * units {
			corner := image.Pt(i%units, i/units)
			area := image.Rectangle{corner.Mul(unit), corner.Add(size).Mul(unit)}
			if free(area) && (pass >= len(sizes)-1 || random.Cell(i, pass) < 0.2) {
				layStone(paving, area, stone, pick([]int{4, 5, 5, 5, 6, 6}, random.Cell(i, 50)), 0)
			}
		}
	}
	return paving
}

// brickwork returns the face of a wall, which repeats after 4 cells: three courses on a plinth.
func brickwork(stone px.Ramp) *px.Canvas {
	face := px.NewCanvas(4*Cell, faceHeight)
	random := px.Noise{Seed: 3}
	for course, lengths := range [][]int{{12, 9, 13, 10, 11, 9}, {10, 13, 9, 12, 9, 11}, {13, 10, 11, 9, 12, 9}, {16, 16, 16, 16}} {
		x := course * 5
		for i, length := range lengths {
			tone := pick([]int{3, 4, 4, 5}, random.Cell(i, course))
			if course == 3 {
				tone = 3
			}
			layStone(face, image.Rect(x, course*6, x+length, course*6+6), stone, tone, 0.25)
			x += length
		}
	}
	for x := range face.Width {
		face.Set(x, 0, stone[1])
		face.Set(x, 1, stone[2])
		face.SetWithNormal(x, 18, stone[5], px.Lean(0, -0.25))
	}
	return face
}
