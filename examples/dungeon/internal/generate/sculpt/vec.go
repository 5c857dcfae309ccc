package sculpt

import "math"

// Vec is a point or a direction, in pixels. X is to the right, Y towards the viewer along the ground, and Z up.
type Vec struct{ X, Y, Z float64 }

// V returns a vector.
func V(x, y, z float64) Vec { return Vec{x, y, z} }

func (v Vec) add(w Vec) Vec       { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }
func (v Vec) sub(w Vec) Vec       { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }
func (v Vec) scale(f float64) Vec { return Vec{v.X * f, v.Y * f, v.Z * f} }
func (v Vec) dot(w Vec) float64   { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }
func (v Vec) length() float64     { return math.Sqrt(v.dot(v)) }
func (v Vec) unit() Vec           { return v.scale(1 / max(v.length(), 1e-9)) }

// view is a camera with no perspective.
type view struct{ right, down, toward Vec }

// lookFrom returns the view from pitch above the ground, having walked by yaw to the right round the origin.
func lookFrom(yaw, pitch float64) view {
	sinYaw, cosYaw := math.Sincos(yaw)
	sin, cos := math.Sincos(pitch)
	return view{
		right:  Vec{cosYaw, -sinYaw, 0},
		down:   Vec{sinYaw * sin, cosYaw * sin, -cos},
		toward: Vec{sinYaw * cos, cosYaw * cos, sin},
	}
}

// project returns a point's place in the picture as X and Y, and its nearness as Z.
func (v view) project(p Vec) Vec { return Vec{p.dot(v.right), p.dot(v.down), p.dot(v.toward)} }

// unproject undoes [view.project].
func (v view) unproject(p Vec) Vec {
	return v.right.scale(p.X).add(v.down.scale(p.Y)).add(v.toward.scale(p.Z))
}
