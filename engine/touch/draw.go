package touch

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

const (
	outlineWidth = 2
	labelSize    = 15
	// knobShare is the share of a stick's radius that its knob has.
	knobShare = 0.44
)

// backing lies under each control, so that it shows on a bright picture too.
var backing = runtime.RGB(0x0b0d16).Fade(0.42)

// draw leaves out what a menu lies over. With nothing to draw, it does not use the overlay.
func (c *Controls) draw() {
	rt := c.rt
	rt.PushState()
	defer rt.PopState()
	rt.ResetCamera()
	rt.ResetClip()
	rt.ResetShader()
	rt.SetBlend(runtime.BlendAlpha)
	rt.SetFilter(runtime.FilterNearest)
	rt.SetOverlayTarget()
	for _, s := range c.sticks() {
		if c.hasStick(s) {
			c.drawStick(s)
		}
	}
	for i := range c.buttons {
		if b := &c.buttons[i]; c.hasButton(b) && !c.underMenu(c.buttonCenter(b)) {
			c.drawButton(b)
		}
	}
}

func (c *Controls) underMenu(pixel geom.Vec) bool {
	return c.rt.TouchOwnerAt(c.screen.toLogical.Apply(pixel)) == input.OwnerMenu
}

// drawPlate draws the round face of a control. brightness is from 0 at rest to 1 when pressed.
func (c *Controls) drawPlate(center geom.Vec, radius, brightness float32) {
	c.pen.disc(c.rt, center, radius, backing)
	c.pen.disc(c.rt, center, radius, c.Color.Fade(geom.Lerp(0.08, 0.4, brightness)))
	c.pen.ring(c.rt, center, radius-outlineWidth*c.screen.unit, radius, c.Color.Fade(geom.Lerp(0.55, 1, brightness)))
}

func (c *Controls) drawStick(s *Stick) {
	radius := s.Radius * c.screen.unit
	rest := c.screen.place(s.Offset)
	switch {
	case s.dragged() && s.held:
		// Only a ring round the finger, which is too wide to hide under it.
		const share = 0.6
		c.pen.ring(c.rt, s.at, share*radius-outlineWidth*c.screen.unit, share*radius, c.Color.Fade(0.35))
	case s.held:
		c.drawPlate(s.center, radius, 0.1)
		c.drawArrows(s, s.center, radius)
		c.drawPlate(s.at, knobShare*radius, 1)
	case c.underMenu(rest):
	case s.dragged():
		c.drawArrows(s, rest, 0.8*radius)
		c.drawPlate(rest, 0.8*knobShare*radius, 0)
	default:
		c.drawPlate(rest, radius, 0)
		c.drawArrows(s, rest, radius)
		c.drawPlate(rest, knobShare*radius, 0.4)
	}
}

// drawArrows points in each direction that a stick is bound in.
func (c *Controls) drawArrows(s *Stick, center geom.Vec, radius float32) {
	for _, direction := range [...]int{-1, 1} {
		if c.axisBound(s.x, direction) {
			c.drawArrow(center, geom.V(float32(direction)*radius, 0))
		}
		if c.axisBound(s.y, direction) {
			c.drawArrow(center, geom.V(0, float32(direction)*radius))
		}
	}
}

func (c *Controls) drawArrow(center, toRim geom.Vec) {
	tip, base := center.Add(toRim.Scale(0.82)), center.Add(toRim.Scale(0.67))
	across := toRim.Perp().Scale(0.15)
	c.pen.triangle(c.rt, tip, base.Add(across), base.Sub(across), c.Color.Fade(0.6))
}

func (c *Controls) drawButton(b *Button) {
	center, radius := c.buttonCenter(b), b.Radius*c.screen.unit
	var brightness float32
	if held, _ := (gamepad{c}).ReadButton(b.name); held {
		brightness = 1
	}
	c.drawPlate(center, radius, brightness)
	ink := c.Color.Fade(geom.Lerp(0.9, 1, brightness))
	switch {
	case b.Icon != 0:
		c.drawIcon(b.Icon, center, radius)
	case b.Label == "" && b.name == input.PadStart:
		bar, apart := geom.V(0.22*radius, 0.8*radius), geom.V(0.22*radius, 0)
		c.rt.FillRectangle(geom.Around(center.Sub(apart), bar), ink)
		c.rt.FillRectangle(geom.Around(center.Add(apart), bar), ink)
	default:
		c.drawLabel(gamepad{c}.Label(b.name), center, radius, ink)
	}
}

// drawIcon enlarges by a whole number where it can, to keep pixel art even.
func (c *Controls) drawIcon(icon runtime.SpriteID, center geom.Vec, radius float32) {
	size := c.rt.SpriteBounds(icon).Size()
	scale := 1.3 * radius / max(size.X, size.Y, 1)
	if scale > 1 {
		scale = geom.Floor(scale)
	} else {
		c.rt.SetFilter(runtime.FilterLinear)
		defer c.rt.SetFilter(runtime.FilterNearest)
	}
	at := geom.AtPoint(center.Round())
	at.Scale = geom.V(scale, scale)
	c.rt.DrawSpriteAs(runtime.Look{Sprite: icon, Centered: true}, at)
}

// drawLabel shrinks text that would not fit the button.
func (c *Controls) drawLabel(label string, center geom.Vec, radius float32, ink runtime.Color) {
	style := runtime.TextStyle{
		Font: c.Font, Size: geom.Round(labelSize * c.screen.unit), Tint: ink.Tint(), Align: runtime.AlignCenter, Middle: true,
	}
	room := 1.65 * radius
	if width := c.rt.MeasureText(label, style).X; width > room {
		style.Size = max(geom.Floor(style.Size*room/width), 1)
	}
	c.rt.DrawText(label, center.Round(), style)
}
