package tiled

import (
	"slices"

	"github.com/sortie/sortie/geom"
)

// Outline returns the points of a shape, relative to Position and before Rotation.
// Curves are within a fifth of a pixel. A point, a tile and a text have none.
func (o *Object) Outline() []geom.Vec {
	var points []geom.Vec
	half := o.Size.Scale(0.5)
	switch o.Shape {
	case Polygon, Polyline:
		return slices.Clone(o.Points)
	case Rectangle:
		points = []geom.Vec{{}, {X: o.Size.X}, o.Size, {Y: o.Size.Y}}
	case Capsule:
		points = roundedOutline(half, geom.V(1, 1).Scale(min(half.X, half.Y)))
	case Ellipse:
		points = roundedOutline(half, half)
	}
	for i := range points {
		points[i] = points[i].Sub(o.Size.Mul(o.Anchor))
	}
	return points
}

// roundedOutline returns a box of twice half, with each corner a quarter of an ellipse.
func roundedOutline(half, radii geom.Vec) []geom.Vec {
	const mostSteps = 64
	steps := 1
	for steps < mostSteps && float32(steps*steps) < 2*max(radii.X, radii.Y) {
		steps++
	}
	var points []geom.Vec
	for quarter, corner := range [...]geom.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		center := half.Add(half.Sub(radii).Mul(corner))
		for step := range steps + 1 {
			angle := float32(quarter*steps+step) * (geom.Turn / 4) / float32(steps)
			points = append(points, center.Add(geom.Polar(1, angle).Mul(radii)))
		}
	}
	return points
}

// projectIsometric moves objects to where they are drawn. On an isometric grid, Tiled stores them
// along the grid's axes, on which a cell's side is as long as the cell is high. Shapes lie
// flat on the ground, and so become polygons. Tiles and text stand upright.
func projectIsometric(objects []Object, grid Grid, origin geom.Vec) {
	slant := geom.V(float32(grid.Width)/float32(2*grid.Height), 0.5)
	project := func(p geom.Vec) geom.Vec { return geom.V(p.X-p.Y, p.X+p.Y).Mul(slant) }
	for i := range objects {
		o := &objects[i]
		o.Position = project(o.Position).Add(origin)
		if len(o.Points) == 0 && o.Size == (geom.Vec{}) {
			continue
		}
		o.Points = o.Outline()
		for k, p := range o.Points {
			o.Points[k] = project(p)
		}
		if o.Points != nil && o.Shape != Polyline {
			o.Shape = Polygon
		}
	}
}
