package geom

// Transform places a thing: it scales, then rotates, then moves to Position.
// Start from [At] or [AtPoint]: the zero value has scale 0, which draws nothing.
type Transform struct {
	Position Vec
	Scale    Vec
	Rotation float32
}

// At returns the transform that moves to (x, y), at scale 1.
func At(x, y float32) Transform { return Transform{Position: Vec{x, y}, Scale: Vec{1, 1}} }

// AtPoint is [At] for a position that is a Vec.
func AtPoint(p Vec) Transform { return At(p.X, p.Y) }

// Scaled returns t with its scale multiplied by s.
func (t Transform) Scaled(s float32) Transform {
	t.Scale = t.Scale.Scale(s)
	return t
}

// Rotated returns t turned further by angle.
func (t Transform) Rotated(angle float32) Transform {
	t.Rotation += angle
	return t
}

// Lerp returns the transform a fraction f of the way from t to u. It turns the short way round.
func (t Transform) Lerp(u Transform, f float32) Transform {
	return Transform{
		Position: t.Position.Lerp(u.Position, f),
		Scale:    t.Scale.Lerp(u.Scale, f),
		Rotation: t.Rotation + float32(AngleBetween(t.Rotation, u.Rotation)*f),
	}
}

// Matrix returns t as a matrix.
func (t Transform) Matrix() Matrix {
	axis := Polar(1, t.Rotation)
	return Matrix{X: axis.Scale(t.Scale.X), Y: axis.Perp().Scale(t.Scale.Y), Origin: t.Position}
}
