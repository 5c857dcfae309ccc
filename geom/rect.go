package geom

import "image"

// Rect is the area from Min up to, but not including, Max.
type Rect struct{ Min, Max Vec }

// R returns the rectangle with its top left corner at (x, y) and the given size.
func R(x, y, width, height float32) Rect { return Rect{Vec{x, y}, Vec{x + width, y + height}} }

// FromRectangle returns the area of a rectangle in whole pixels.
func FromRectangle(r image.Rectangle) Rect { return Rect{FromPoint(r.Min), FromPoint(r.Max)} }

// Around returns the rectangle of the given size that is centred on center.
func Around(center, size Vec) Rect {
	half := size.Scale(0.5)
	return Rect{center.Sub(half), center.Add(half)}
}

// Size returns the width and height.
func (r Rect) Size() Vec { return r.Max.Sub(r.Min) }

// Center returns the middle of r.
func (r Rect) Center() Vec { return r.Min.Add(r.Max).Scale(0.5) }

// Empty reports whether r contains no point.
func (r Rect) Empty() bool { return !(r.Min.X < r.Max.X && r.Min.Y < r.Max.Y) }

// Contains reports whether p is in r.
func (r Rect) Contains(p Vec) bool {
	return r.Min.X <= p.X && p.X < r.Max.X && r.Min.Y <= p.Y && p.Y < r.Max.Y
}

// Overlaps reports whether r and s reach into each other. Touching is not enough.
func (r Rect) Overlaps(s Rect) bool {
	return r.Min.X < s.Max.X && s.Min.X < r.Max.X && r.Min.Y < s.Max.Y && s.Min.Y < r.Max.Y
}

// Touches is [Rect.Overlaps] for which sharing an edge or a corner is enough.
func (r Rect) Touches(s Rect) bool {
	return r.Min.X <= s.Max.X && s.Min.X <= r.Max.X && r.Min.Y <= s.Max.Y && s.Min.Y <= r.Max.Y
}

// Move returns r shifted by offset.
func (r Rect) Move(offset Vec) Rect { return Rect{r.Min.Add(offset), r.Max.Add(offset)} }

// Grow returns r with every side moved outwards by margin, or inwards if it is negative.
func (r Rect) Grow(margin float32) Rect {
	m := Vec{margin, margin}
	return Rect{r.Min.Sub(m), r.Max.Add(m)}
}

// Intersect returns the area that r and s share, which may be [Rect.Empty].
func (r Rect) Intersect(s Rect) Rect {
	return Rect{
		Vec{max(r.Min.X, s.Min.X), max(r.Min.Y, s.Min.Y)},
		Vec{min(r.Max.X, s.Max.X), min(r.Max.Y, s.Max.Y)},
	}
}

// Union returns the smallest rectangle that holds the corners of r and s.
func (r Rect) Union(s Rect) Rect {
	return Rect{
		Vec{min(r.Min.X, s.Min.X), min(r.Min.Y, s.Min.Y)},
		Vec{max(r.Max.X, s.Max.X), max(r.Max.Y, s.Max.Y)},
	}
}

// Clamp returns the point of r, edges included, that is nearest to p.
func (r Rect) Clamp(p Vec) Vec {
	return Vec{Clamp(p.X, r.Min.X, r.Max.X), Clamp(p.Y, r.Min.Y, r.Max.Y)}
}
