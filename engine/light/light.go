package light

import (
	"cmp"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

const installCall = "light.Install"

// MaxIntensity is the brightest that light gets, alone or together: twice a thing's own colour.
const MaxIntensity = 2

// Kind is the form of a light.
type Kind uint8

// The kinds of light.
const (
	KindPoint Kind = iota // shines all round
	KindCone              // shines one way, as a torch in the hand does
	KindSun               // shines one way on everything, from far off
)

// EnumNames gives the kinds the names that they have in scene files.
func (Kind) EnumNames() []string { return []string{"point", "cone", "sun"} }

// Falloff is how a light fades towards its radius.
type Falloff uint8

// The falloffs.
const (
	Smooth Falloff = iota // a broad pool with no visible rim
	Linear                // evenly
	Sharp                 // a bright core and a long, dim tail, as a flame has
	Flat                  // an even disc with a soft rim
)

// EnumNames gives the falloffs the names that they have in scene files.
func (Falloff) EnumNames() []string { return []string{"smooth", "linear", "sharp", "flat"} }

// at returns the brightness at a fraction of the radius.
func (f Falloff) at(distance float32) float32 {
	if distance >= 1 {
		return 0
	}
	rest := 1 - distance*distance
	switch f {
	case Linear:
		return 1 - distance
	case Sharp:
		return rest * rest / (1 + 10*distance*distance)
	case Flat:
		return smoothstep((1 - distance) / 0.15)
	}
	return rest * rest * (1 - distance/2)
}

// smoothstep rises from 0 at 0 to 1 at 1, and is level at both ends.
func smoothstep(t float32) float32 {
	t = geom.Clamp(t, 0, 1)
	return t * t * (3 - 2*t)
}

// Light is the component that makes an entity with a [geom.Transform] shine. It turns with the entity, and does not scale.
type Light struct {
	Kind Kind
	// Color's alpha fades the light.
	Color runtime.Color
	// Intensity 1 shows a thing in its own colours, where the light is white and at its brightest.
	Intensity float32 `obj:",min=0,max=2"`
	// Radius is how far it reaches. For a sun it is the length of the shadows.
	Radius  float32 `obj:",min=0"`
	Falloff Falloff
	// Offset is where it is, from the entity.
	Offset geom.Vec
	// Angle is the way that a cone or a sun shines, from the entity's rotation. 0 is to the right.
	Angle float32
	// Spread is the whole width of a cone, in radians.
	Spread float32 `obj:",min=0"`
	// Flicker, from 0 to 1, is how far it dims at times, as a flame does. It takes no random numbers.
	Flicker float32 `obj:",min=0,max=1"`

	// Shadows has the terrain and every [Occluder] block it.
	Shadows bool
	// Softness blurs the sides of shadows: it is the radius of the lamp. 0 is hard. A sun's soft shadows also fade along their length.
	Softness float32 `obj:",min=0"`
	// Height is how far above normal maps it is, as a fraction of Radius. A low light shows more relief.
	Height float32 `obj:",min=0,max=1"`
	Hidden bool
}

// SetDefaults makes l what a file's light is before its fields are read: a white point light with a radius of 100.
func (l *Light) SetDefaults() {
	*l = Light{Color: runtime.RGB(0xffffff), Intensity: 1, Radius: 100, Spread: geom.Turn / 6, Height: 0.25}
}

// Needs names the part that draws lights, for the engine's warning.
func (Light) Needs() string { return installCall }

// Point returns a light that shines all round.
func Point(radius float32, color runtime.Color) Light {
	var l Light
	l.SetDefaults()
	l.Radius = radius
	l.Color = color
	return l
}

// Cone returns a light that shines the way that its entity faces, over an angle of spread.
func Cone(radius, spread float32, color runtime.Color) Light {
	l := Point(radius, color)
	l.Kind = KindCone
	l.Spread = spread
	return l
}

// Sun returns a light that shines along an angle on everything.
func Sun(angle float32, color runtime.Color) Light {
	l := Point(32, color)
	l.Kind = KindSun
	l.Angle = angle
	l.Height = 0.7
	return l
}

// WithShadows returns l casting shadows, which are hard if softness is 0.
func (l Light) WithShadows(softness float32) Light {
	l.Shadows = true
	l.Softness = softness
	return l
}

// Ambient is the component that gives the light that is everywhere. It can be on any entity, such as
// a level's. With none that light is white. Several add up, and the strongest bloom counts.
type Ambient struct {
	Color runtime.Color
	// Bloom is the strength of the halo round what glows. 0 is none, and 1 is bright.
	Bloom float32 `obj:",min=0,max=2"`
	// BloomRadius is about how far the halo reaches, in units of the world. 0 means 16.
	BloomRadius float32 `obj:",min=0"`
}

// Needs names the part that draws lights, for the engine's warning.
func (Ambient) Needs() string { return installCall }

func (a *Ambient) bloomRadius() float32 { return cmp.Or(a.BloomRadius, 16) }

// Occluder is the component that makes an entity with a [geom.Transform] cast shadows and block sight.
type Occluder struct {
	// Shape, which is at Offset and turns with the entity, is what blocks the light.
	// If it is left out, the entity's [collide.Collider] does, or else its physics body, but for sensors.
	Shape  collide.Shape
	Offset geom.Vec
	// Clear lets the light through for now, as an open door does.
	Clear bool
}
