package pixel

import "math"

// Shape gives about the distance in pixels from a point to an outline: negative inside.
type Shape func(x, y float64) float64

// Disc returns a circle round (cx, cy).
func Disc(cx, cy, radius float64) Shape {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - radius }
}

// Oval returns an ellipse round (cx, cy).
func Oval(cx, cy, rx, ry float64) Shape {
	return func(x, y float64) float64 { return (math.Hypot((x-cx)/rx, (y-cy)/ry) - 1) * min(rx, ry) }
}

// Box returns the rectangle between two corners.
func Box(left, top, right, bottom float64) Shape {
	return func(x, y float64) float64 { return max(left-x, x-right, top-y, y-bottom) }
}

// Rod returns a line with round ends.
func Rod(x0, y0, x1, y1, radius float64) Shape {
	dx, dy := x1-x0, y1-y0
	return func(x, y float64) float64 {
		t := min(max(((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy+1e-9), 0), 1)
		return math.Hypot(x-x0-t*dx, y-y0-t*dy) - radius
	}
}

// Path returns rods through points given as x, y, x, y, and so on.
func Path(radius float64, xy ...float64) Shape {
	var rods []Shape
	for i := 0; i+3 < len(xy); i += 2 {
		rods = append(rods, Rod(xy[i], xy[i+1], xy[i+2], xy[i+3], radius))
	}
	return Union(rods...)
}

// Poly returns the polygon with corners given as x, y, x, y, and so on.
func Poly(xy ...float64) Shape {
	xy = append(xy[:len(xy):len(xy)], xy[0], xy[1])
	outline := Path(0, xy...)
	return func(x, y float64) float64 {
		distance := outline(x, y)
		for i := 0; i+3 < len(xy); i += 2 {
			x0, y0, x1, y1 := xy[i], xy[i+1], xy[i+2], xy[i+3]
			if (y0 > y) != (y1 > y) && x < x0+(y-y0)/(y1-y0)*(x1-x0) {
				distance = -distance
			}
		}
		return distance
	}
}

// Union returns what is in any of the shapes.
func Union(shapes ...Shape) Shape {
	return func(x, y float64) float64 {
		distance := math.Inf(1)
		for _, s := range shapes {
			distance = min(distance, s(x, y))
		}
		return distance
	}
}

// Cut returns s without hole.
func (s Shape) Cut(hole Shape) Shape {
	return func(x, y float64) float64 { return max(s(x, y), -hole(x, y)) }
}

// Within returns what is in both s and t.
func (s Shape) Within(t Shape) Shape {
	return func(x, y float64) float64 { return max(s(x, y), t(x, y)) }
}

// Grow returns s with its outline moved outwards.
func (s Shape) Grow(margin float64) Shape {
	return func(x, y float64) float64 { return s(x, y) - margin }
}

// Move returns s shifted.
func (s Shape) Move(dx, dy float64) Shape {
	return func(x, y float64) float64 { return s(x-dx, y-dy) }
}

// Turn returns s rotated clockwise about the origin.
func (s Shape) Turn(angle float64) Shape {
	sin, cos := math.Sincos(angle)
	return func(x, y float64) float64 { return s(x*cos+y*sin, y*cos-x*sin) }
}

// Mirror returns s together with its reflection in the x axis.
func (s Shape) Mirror() Shape {
	return func(x, y float64) float64 { return min(s(x, y), s(x, -y)) }
}

// Repeat returns n copies of s, each a step further than the last.
func (s Shape) Repeat(n int, dx, dy float64) Shape {
	copies := make([]Shape, n)
	for i := range copies {
		copies[i] = s.Move(float64(i)*dx, float64(i)*dy)
	}
	return Union(copies...)
}

// Ring returns n copies of s, evenly spread round the origin.
func (s Shape) Ring(n int) Shape {
	copies := make([]Shape, n)
	for i := range copies {
		copies[i] = s.Turn(2 * math.Pi * float64(i) / float64(n))
	}
	return Union(copies...)
}
