package collide

import "github.com/sortie/sortie/geom"

const (
	// skin is left between a sliding shape and a wall, so that rounding never puts it inside.
	skin = 1.0 / 64
	// tightTolerance is the overlap that is overlooked in a gap with no room for the skin.
	tightTolerance = 2 * skin
	// maxSlides is how many surfaces one movement may meet.
	maxSlides = 4
)

// Slide moves a shape from at by motion, gliding along the terrain that it
// meets, and returns where it ends. Normal is the sum of the normals of what it
// touched: its Y is negative on a floor. A shape that starts in a wall is pushed out.
// A shape fits through a gap of exactly its own size.
func Slide(terrain Terrain, shape Shape, at, motion geom.Vec) (end, normal geom.Vec) {
	loose := slide{at: at, motion: motion}
	var previous geom.Vec
	for range maxSlides {
		hit, ok := sweepTerrain(terrain, &shape, loose.at, loose.motion, 0)
		if !ok {
			return loose.at.Add(loose.motion), loose.normal
		}
		reached := loose.at.Add(loose.motion.Scale(hit.Time))
		if areOpposite(previous, hit.Normal) || hit.Depth == 0 && entersTightGap(terrain, &shape, reached, hit.Normal) {
			return slideTightly(terrain, &shape, slide{at: at, motion: motion})
		}
		loose.glance(hit, skin)
		previous = hit.Normal
	}
	return loose.at, loose.normal
}

// slide is a movement under way.
type slide struct{ at, motion, normal geom.Vec }

// glance moves up to a hit, stands off by a distance, and turns the rest of the motion along the surface.
func (s *slide) glance(hit Hit, distance float32) {
	s.at = s.at.Add(s.motion.Scale(hit.Time)).Add(hit.Normal.Scale(hit.Depth + distance))
	s.motion = s.motion.Scale(1 - hit.Time)
	s.motion = s.motion.Sub(hit.Normal.Scale(min(s.motion.Dot(hit.Normal), 0)))
	s.normal = s.normal.Add(hit.Normal)
}

func areOpposite(a, b geom.Vec) bool { return a.Dot(b) < -0.99 }

// entersTightGap reports whether a shape has met only the rim of a gap that it
// would fit, had it not been standing off from the gap's other side.
func entersTightGap(terrain Terrain, shape *Shape, at, normal geom.Vec) bool {
	const probe = 3 * tightTolerance
	bounds := shape.Bounds(at.Sub(normal.Scale(probe)))
	if Contains(terrain, bounds.Center().Sub(normal.Mul(bounds.Size()).Scale(0.5))) {
		return false // the usual case, and quick to see
	}
	inside := at.Sub(normal.Scale(probe))
	for _, aside := range [...]geom.Vec{normal.Perp(), outward(normal)} {
		if hit, ok := sweepTerrain(terrain, shape, inside, aside.Scale(probe), tightTolerance); !ok || !areOpposite(hit.Normal, aside) {
			return false
		}
	}
	return true
}

// slideTightly slides with no skin. It overlooks slight overlaps on the way, and undoes them at the end.
func slideTightly(terrain Terrain, shape *Shape, s slide) (end, normal geom.Vec) {
	for range maxSlides {
		hit, ok := sweepTerrain(terrain, shape, s.at, s.motion, tightTolerance)
		if !ok {
			s.at = s.at.Add(s.motion)
			break
		}
		s.glance(hit, 0)
	}
	if hit, ok := sweepTerrain(terrain, shape, s.at, geom.Vec{}, 0); ok && hit.Depth <= tightTolerance {
		s.at = s.at.Add(hit.Normal.Scale(hit.Depth))
	}
	return s.at, s.normal
}
