package geom

import "image"

// Vec is a point, a size or a direction.
type Vec struct{ X, Y float32 }

// V returns the vector (x, y).
func V(x, y float32) Vec { return Vec{x, y} }

// FromPoint returns the vector of a point or size in whole pixels or cells.
func FromPoint(p image.Point) Vec { return Vec{float32(p.X), float32(p.Y)} }

// Polar returns the vector of the given length that points along angle.
func Polar(length, angle float32) Vec {
	sin, cos := Sincos(angle)
	return Vec{cos, sin}.Scale(length)
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times s.
func (v Vec) Scale(s float32) Vec { return Vec{float32(v.X * s), float32(v.Y * s)} }

// Mul multiplies v by w, axis by axis.
func (v Vec) Mul(w Vec) Vec { return Vec{float32(v.X * w.X), float32(v.Y * w.Y)} }

// Dot returns the dot product.
func (v Vec) Dot(w Vec) float32 { return float32(v.X*w.X) + float32(v.Y*w.Y) }

// Cross returns the cross product, which is positive when w is clockwise of v.
func (v Vec) Cross(w Vec) float32 { return float32(v.X*w.Y) - float32(v.Y*w.X) }

// Len returns the length of v.
func (v Vec) Len() float32 { return Sqrt(v.Dot(v)) }

// Unit returns v with length 1, or the zero vector if v has no length.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Limit returns v, shortened to length if it is longer.
func (v Vec) Limit(length float32) Vec {
	if squared := v.Dot(v); squared > length*length {
		return v.Scale(length / Sqrt(squared))
	}
	return v
}

// Perp returns v turned a quarter turn clockwise.
func (v Vec) Perp() Vec { return Vec{-v.Y, v.X} }

// Rotate returns v turned by angle.
func (v Vec) Rotate(angle float32) Vec {
	sin, cos := Sincos(angle)
	return v.Scale(cos).Add(v.Perp().Scale(sin))
}

// RotateBy returns v turned by the angle whose cosine and sine are axis, as [Polar] gives
// them for length 1. For many vectors and one angle, it is faster than [Vec.Rotate].
func (v Vec) RotateBy(axis Vec) Vec {
	return Vec{float32(v.X*axis.X) - float32(v.Y*axis.Y), float32(v.Y*axis.X) + float32(v.X*axis.Y)}
}

// Angle returns the direction of v, from -π to π.
func (v Vec) Angle() float32 { return Atan2(v.Y, v.X) }

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float32) Vec { return Vec{Lerp(v.X, w.X, t), Lerp(v.Y, w.Y, t)} }

// Round returns the nearest point with whole coordinates.
func (v Vec) Round() Vec { return Vec{Round(v.X), Round(v.Y)} }
