package sculpt

import (
	"math"

	px "github.com/sortie/sortie/internal/media/pixel"
)

// Solid is a body in space.
type Solid struct {
	distance func(p Vec) float64 // to the surface, at most; negative inside
	center   Vec                 // of a sphere that holds the body
	radius   float64
}

// Ball returns a sphere.
func Ball(center Vec, radius float64) Solid { return Egg(center, V(radius, radius, radius)) }

// Egg returns an ellipsoid.
func Egg(center, radii Vec) Solid {
	least := min(radii.X, radii.Y, radii.Z)
	distance := func(p Vec) float64 {
		p = p.sub(center)
		return (V(p.X/radii.X, p.Y/radii.Y, p.Z/radii.Z).length() - 1) * least
	}
	return Solid{distance, center, max(radii.X, radii.Y, radii.Z)}
}

// Block returns the box between its least and its greatest corner.
func Block(least, greatest Vec) Solid {
	center := least.add(greatest).scale(0.5)
	half := greatest.sub(center)
	distance := func(p Vec) float64 {
		p = p.sub(center)
		return max(math.Abs(p.X)-half.X, math.Abs(p.Y)-half.Y, math.Abs(p.Z)-half.Z)
	}
	return Solid{distance, center, half.length()}
}

// Plinth returns an upright square box round the Z axis.
func Plinth(half, bottom, top float64) Solid {
	return Block(V(-half, -half, bottom), V(half, half, top))
}

// Rod returns a line with round ends.
func Rod(from, to Vec, radius float64) Solid {
	along := to.sub(from)
	distance := func(p Vec) float64 {
		p = p.sub(from)
		t := min(max(p.dot(along)/along.dot(along), 0), 1)
		return p.sub(along.scale(t)).length() - radius
	}
	return Solid{distance, from.add(along.scale(0.5)), along.length()/2 + radius}
}

// Cone returns a body round the Z axis, with a radius at its bottom and another at its top.
func Cone(bottom, bottomRadius, top, topRadius float64) Solid {
	slope := (topRadius - bottomRadius) / (top - bottom)
	lean := math.Hypot(1, slope)
	distance := func(p Vec) float64 {
		side := math.Sqrt(p.X*p.X+p.Y*p.Y) - bottomRadius - slope*(p.Z-bottom)
		return max(side/lean, bottom-p.Z, p.Z-top)
	}
	return Solid{distance, V(0, 0, (bottom+top)/2), math.Hypot(max(bottomRadius, topRadius), (top-bottom)/2)}
}

// Drum returns a cylinder round the Z axis.
func Drum(radius, bottom, top float64) Solid { return Cone(bottom, radius, top, radius) }

// Hoop returns a level ring round the Z axis.
func Hoop(radius, height, thickness float64) Solid {
	distance := func(p Vec) float64 { return math.Hypot(math.Hypot(p.X, p.Y)-radius, p.Z-height) - thickness }
	return Solid{distance, V(0, 0, height), radius + thickness}
}

// Extrude returns the part of bounds that lies behind and before an outline, whose x is X and whose y is Z.
func Extrude(outline px.Shape, bounds Solid) Solid {
	return bounds.Within(Solid{distance: func(p Vec) float64 { return outline(p.X, p.Z) }})
}

// Cut returns s without hole.
func (s Solid) Cut(hole Solid) Solid {
	return Solid{func(p Vec) float64 { return max(s.distance(p), -hole.distance(p)) }, s.center, s.radius}
}

// Within returns what is in both s and t.
func (s Solid) Within(t Solid) Solid {
	return Solid{func(p Vec) float64 { return max(s.distance(p), t.distance(p)) }, s.center, s.radius}
}

// Move returns s shifted.
func (s Solid) Move(x, y, z float64) Solid {
	by := V(x, y, z)
	return Solid{func(p Vec) float64 { return s.distance(p.sub(by)) }, s.center.add(by), s.radius}
}

// Turn returns s rotated about the Z axis, from X towards Y.
func (s Solid) Turn(angle float64) Solid {
	return s.rotated(angle, func(p Vec, sin, cos float64) Vec { return V(p.X*cos-p.Y*sin, p.X*sin+p.Y*cos, p.Z) })
}

// Tip returns s rotated about the X axis, from Y towards Z.
func (s Solid) Tip(angle float64) Solid {
	return s.rotated(angle, func(p Vec, sin, cos float64) Vec { return V(p.X, p.Y*cos-p.Z*sin, p.Y*sin+p.Z*cos) })
}

func (s Solid) rotated(angle float64, rotate func(p Vec, sin, cos float64) Vec) Solid {
	sin, cos := math.Sincos(angle)
	return Solid{func(p Vec) float64 { return s.distance(rotate(p, -sin, cos)) }, rotate(s.center, sin, cos), s.radius}
}

// Chipped returns s with flat faces knocked off it at random, each up to depth inside its bounding sphere.
func (s Solid) Chipped(seed int, depth float64) Solid {
	random := px.Noise{Seed: seed}
	var faces [22]Vec
	var offsets [len(faces)]float64
	for i := range faces {
		faces[i] = V(random.Cell(i, 0)-0.5, random.Cell(i, 1)-0.5, random.Cell(i, 2)-0.25).unit()
		offsets[i] = s.radius - depth*(0.5+random.Cell(i, 3)/2)
	}
	return s.Within(Solid{distance: func(p Vec) float64 {
		distance := math.Inf(-1)
		for i, face := range faces {
			distance = max(distance, p.sub(s.center).dot(face)-offsets[i])
		}
		return distance
	}})
}

// normal returns the way that the surface faces at p.
func (s Solid) normal(p Vec) Vec {
	slope := func(step Vec) float64 { return s.distance(p.add(step)) - s.distance(p.sub(step)) }
	return V(slope(V(0.2, 0, 0)), slope(V(0, 0.2, 0)), slope(V(0, 0, 0.2))).unit()
}
