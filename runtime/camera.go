package runtime

import (
	"cmp"

	"github.com/sortie/sortie/geom"
)

// Camera chooses the part of the world that is drawn.
type Camera struct {
	// Center is the point of the world that appears in the middle of the target.
	Center geom.Vec
	// Zoom is the number of pixels to a unit of the world. 0 means 1.
	Zoom float32
	// Rotation turns the camera clockwise, and so the picture the other way.
	Rotation float32
}

// Matrix returns the map from the world to the pixels of a target of the given size.
func (c Camera) Matrix(size geom.Vec) geom.Matrix {
	axis := geom.Polar(cmp.Or(c.Zoom, 1), -c.Rotation)
	m := geom.Matrix{X: axis, Y: axis.Perp()}
	m.Origin = size.Scale(0.5).Sub(m.Apply(c.Center))
	return m
}
