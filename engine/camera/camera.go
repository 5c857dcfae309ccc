package camera

import (
	"cmp"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const (
	defaultShakeTicks = 20
	// shakeStep is the golden angle, so that each jolt of a shake is nearly opposite the last, and no direction is favoured.
	shakeStep = 2.3999632
)

// Camera is the world resource that says what is looked at. Every field but Size can be left out.
type Camera struct {
	runtime.Camera
	// Size is that of the picture, in pixels.
	Size geom.Vec
	// Velocity is added to Center on every tick.
	Velocity geom.Vec

	// Target is the entity to follow, while it is alive and has a transform.
	Target ecs.Entity
	// Offset is where to look, from the target.
	Offset geom.Vec
	// DeadZone is the size of the area about Center in which the target moves without being followed.
	DeadZone geom.Vec
	// Lag is how many ticks the camera trails a target that moves steadily.
	Lag float32 `obj:",min=0"`

	// Bounds holds [Camera.Area] within it, on each axis on which it has a size.
	// Where it is the smaller, it is centred. Shaking may look beyond it.
	Bounds geom.Rect

	Shake Shake
}

// Shake is a shaking that dies away.
type Shake struct {
	// Pixels is how far it throws the picture at first.
	Pixels float32
	// It lasts for Ticks, of which Left remain.
	Ticks, Left int32
	// Step counts the jolts, and so chooses their directions.
	Step uint8
}

// Reach returns how far the picture is thrown now, in pixels.
func (s Shake) Reach() float32 {
	if s.Left <= 0 {
		return 0
	}
	return geom.Mul(s.Pixels, float32(s.Left)/float32(max(s.Ticks, s.Left)))
}

// AddShake shakes the picture by some pixels, dying away over some ticks, or 20
// if that is 0. A shake in progress that is stronger goes on instead, so many
// small blasts never add up to a large one.
func (c *Camera) AddShake(pixels float32, ticks int) {
	if pixels >= c.Shake.Reach() {
		length := int32(cmp.Or(ticks, defaultShakeTicks))
		c.Shake = Shake{Pixels: pixels, Ticks: length, Left: length, Step: c.Shake.Step}
	}
}

// Tick scrolls, follows the target's position unless that is nil, keeps within the bounds and lets a shake die down.
func (c *Camera) Tick(target *geom.Vec) {
	c.Center = c.Center.Add(c.Velocity)
	if target != nil {
		wanted := target.Add(c.Offset)
		beyond := wanted.Sub(geom.Around(c.Center, c.DeadZone).Clamp(wanted))
		c.Center = c.Center.Add(beyond.Scale(1 / (1 + max(c.Lag, 0))))
	}
	c.LookAt(c.Center)
	if c.Shake.Left > 0 {
		c.Shake.Left--
		c.Shake.Step++
	}
}

// LookAt goes at once as near to a point as the bounds allow.
func (c *Camera) LookAt(point geom.Vec) {
	half := c.span().Scale(0.5)
	b := c.Bounds
	c.Center = geom.V(confine(point.X, half.X, b.Min.X, b.Max.X), confine(point.Y, half.Y, b.Min.Y, b.Max.Y))
}

func confine(center, half, lo, hi float32) float32 {
	switch {
	case hi <= lo:
		return center
	case hi-half < lo+half:
		return geom.Lerp(lo, hi, 0.5)
	}
	return geom.Clamp(center, lo+half, hi-half)
}

// Area returns the bounds of the part of the world that is in sight, leaving out the shaking.
func (c *Camera) Area() geom.Rect { return geom.Around(c.Center, c.span()) }

func (c *Camera) span() geom.Vec {
	turn := geom.At(0, 0).Scaled(1 / c.zoom()).Rotated(c.Rotation).Matrix()
	return turn.ApplyRect(geom.Around(geom.Vec{}, c.Size)).Size()
}

func (c *Camera) zoom() float32 { return cmp.Or(c.Zoom, 1) }

// pose returns what is interpolated of the camera, as a transform.
func (c *Camera) pose() geom.Transform {
	return geom.AtPoint(c.Center).Scaled(c.zoom()).Rotated(c.Rotation)
}

// posed returns a copy of the camera that has another pose.
func (c *Camera) posed(at geom.Transform) Camera {
	moved := *c
	moved.Center = at.Position
	moved.Rotation = at.Rotation
	if at.Scale.X != c.zoom() {
		moved.Zoom = at.Scale.X
	}
	return moved
}

// View returns what to give to SetCamera, with the shaking multiplied by shakeScale.
func (c *Camera) View(shakeScale float32) runtime.Camera {
	view := c.Camera
	reach := c.Shake.Reach() * shakeScale / c.zoom()
	view.Center = view.Center.Add(geom.Polar(reach, float32(c.Shake.Step)*shakeStep))
	return view
}
