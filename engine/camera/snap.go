package camera

import "github.com/sortie/sortie/geom"

// tieBreak keeps a target that trails by a round distance, such as 7.5 pixels, from wavering between two.
const tieBreak = 0.037

// snapping is what one camera keeps from frame to frame in order to snap.
type snapping struct{ x, y snapper }

// snap returns the centre that puts the corner of c's picture on a whole pixel. targets holds where the target is drawn, if there is one.
func (s *snapping) snap(c *Camera, shake geom.Vec, targets []geom.Transform) geom.Vec {
	zoom := c.zoom()
	half := c.Size.Scale(0.5)
	toCorner := func(center geom.Vec) geom.Vec { return center.Scale(zoom).Sub(half) }
	toCenter := func(corner geom.Vec) geom.Vec { return corner.Add(half).Scale(1 / zoom) }
	exact := toCorner(c.Center)
	corner := exact.Round()
	if len(targets) > 0 {
		target := targets[0].Position.Scale(zoom)
		following := geom.V(s.x.follow(exact.X, target.X), s.y.follow(exact.Y, target.Y))
		// That may be a pixel from the nearest, which must not show what is beyond the bounds.
		bounded := *c
		bounded.LookAt(toCenter(following))
		corner = toCorner(bounded.Center).Round()
	}
	return toCenter(corner.Add(shake.Scale(zoom).Round()))
}

// snapper rounds one axis of a camera that has a target. It holds the last frame's values, in pixels.
type snapper struct{ exact, target, snapped float32 }

// follow returns the whole pixel at which to put a picture's edge.
//
// If a camera and its target move together and each is rounded by itself, they step at
// different moments, and the target shakes. So then it is their distance that is rounded.
func (s *snapper) follow(exact, target float32) float32 {
	step, targetStep := exact-s.exact, target-s.target
	snapped := geom.Round(exact)
	if geom.Abs(targetStep-step) <= geom.Abs(step) {
		snapped = geom.Round(target) - geom.Round(target-exact+tieBreak)
	}
	// The picture never scrolls against the camera's own movement, or without it.
	if (snapped-s.snapped)*step <= 0 && geom.Abs(s.snapped-exact) < 1+tieBreak {
		snapped = s.snapped
	}
	*s = snapper{exact, target, snapped}
	return snapped
}
