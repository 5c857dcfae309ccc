package geom

// Matrix is an affine map, given by where it takes the two unit axes and the origin.
type Matrix struct{ X, Y, Origin Vec }

// Identity returns the matrix that changes nothing.
func Identity() Matrix { return Matrix{X: Vec{1, 0}, Y: Vec{0, 1}} }

// Apply maps the point p.
func (m Matrix) Apply(p Vec) Vec { return m.ApplyDirection(p).Add(m.Origin) }

// ApplyDirection maps the direction d, which the origin does not affect.
func (m Matrix) ApplyDirection(d Vec) Vec {
	return Vec{float32(m.X.X*d.X) + float32(m.Y.X*d.Y), float32(m.X.Y*d.X) + float32(m.Y.Y*d.Y)}
}

// ApplyRect returns the smallest rectangle that holds the mapped corners of r.
func (m Matrix) ApplyRect(r Rect) Rect {
	size := r.Size()
	x, y := m.X.Scale(size.X), m.Y.Scale(size.Y)
	return Around(m.Apply(r.Center()), Vec{Abs(x.X) + Abs(y.X), Abs(x.Y) + Abs(y.Y)})
}

// Then returns the matrix that applies m and then n.
func (m Matrix) Then(n Matrix) Matrix {
	return Matrix{X: n.ApplyDirection(m.X), Y: n.ApplyDirection(m.Y), Origin: n.Apply(m.Origin)}
}

// Invert returns the matrix that undoes m, or false if m flattens the plane.
func (m Matrix) Invert() (Matrix, bool) {
	det := m.X.Cross(m.Y)
	if det == 0 {
		return Matrix{}, false
	}
	inverse := Matrix{X: Vec{m.Y.Y / det, -m.X.Y / det}, Y: Vec{-m.Y.X / det, m.X.X / det}}
	inverse.Origin = inverse.ApplyDirection(m.Origin).Scale(-1)
	return inverse, true
}
