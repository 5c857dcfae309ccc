package touch

import (
	"fmt"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Controls is the on-screen gamepad. Its fields may be changed at any time, outside the ticks.
type Controls struct {
	// Hidden takes all of it away, as for a title screen. While the engine is paused, only Start and Back are there.
	Hidden bool
	// Left and Right are the sticks.
	Left, Right Stick
	// Font is that of the labels, and Color that of the labels and outlines.
	Font  runtime.FontID
	Color runtime.Color

	engine  *engine.Engine
	rt      runtime.IRuntime
	buttons []Button
	screen  screen
	pen     pen
}

// Button is a round button on the screen.
type Button struct {
	// Label is written on it. The default is the name of its action or, for Start, a pause sign.
	Label string
	// Icon, if not 0, is shown in place of the label.
	Icon runtime.SpriteID
	// Hidden takes it away, as while there is nothing to use it on.
	Hidden bool
	// Offset is its centre's distance from a corner of the safe area: from the left or top if positive, and otherwise from the right or bottom.
	Offset geom.Vec
	Radius float32

	name input.PadButton
}

// defaultButtons lie in the arc of the right thumb, and near the top corners.
var defaultButtons = [...]Button{
	{name: input.PadSouth, Offset: geom.V(-58, -66), Radius: 40},
	{name: input.PadEast, Offset: geom.V(-48, -154), Radius: 31},
	{name: input.PadWest, Offset: geom.V(-146, -48), Radius: 31},
	{name: input.PadNorth, Offset: geom.V(-132, -132), Radius: 29},
	{name: input.PadRightBumper, Offset: geom.V(-44, -228), Radius: 27},
	{name: input.PadLeftBumper, Offset: geom.V(44, -228), Radius: 27},
	{name: input.PadStart, Offset: geom.V(-32, 32), Radius: 20},
	{name: input.PadBack, Offset: geom.V(32, 32), Radius: 20},
}

// The owners of the controls' fingers. A button's is firstButtonOwner plus its number.
const (
	leftOwner = input.OwnerControl + iota
	rightOwner
	firstButtonOwner
)

// Install adds the controls to an engine. They are drawn over everything, in the window's own pixels.
func Install(e *engine.Engine) *Controls {
	buttons := defaultButtons
	c := &Controls{
		Left:    Stick{Offset: geom.V(84, -84), Radius: 56, owner: leftOwner, x: input.AxisLeftX, y: input.AxisLeftY},
		Right:   Stick{Offset: geom.V(-84, -84), Radius: 56, owner: rightOwner, x: input.AxisRightX, y: input.AxisRightY},
		Color:   runtime.RGB(0xffffff),
		engine:  e,
		rt:      e.Runtime,
		buttons: buttons[:],
	}
	e.Actions.SetTouchControls(gamepad{c})
	// After every menu, so that their claims are known.
	e.AddAt(engine.Overlay, engine.ToolOrder+1, "touch controls", c.show)
	return c
}

// Button returns one of the buttons that [engine.TouchButton] takes, to change it.
func (c *Controls) Button(name input.PadButton) *Button {
	for i := range c.buttons {
		if c.buttons[i].name == name {
			return &c.buttons[i]
		}
	}
	panic(fmt.Sprintf("touch: the screen has no button %v; use a face button, a bumper, Back or Start", name))
}

// Center returns where a button is, in logical coordinates. That may be outside the picture.
func (c *Controls) Center(name input.PadButton) geom.Vec {
	c.screen.measure(c.rt)
	return c.screen.toLogical.Apply(c.buttonCenter(c.Button(name)))
}

// buttonCenter is in the window's pixels. The face buttons move along the longer side to make room for a right stick.
func (c *Controls) buttonCenter(b *Button) geom.Vec {
	offset := b.Offset
	if b.name <= input.PadNorth && c.stickBound(&c.Right) {
		room := 2*c.Right.Radius + 32
		if size := c.screen.safe.Size(); size.X > size.Y {
			offset.X -= room
		} else {
			offset.Y -= room
		}
	}
	return c.screen.place(offset)
}

func (b *Button) owner() input.TouchOwner { return firstButtonOwner + input.TouchOwner(b.name) }

// hasButton reports whether a button is there to be pressed, though it may not be drawn until a finger is used.
func (c *Controls) hasButton(b *Button) bool {
	worksInPause := b.name == input.PadStart || b.name == input.PadBack
	if c.Hidden || b.Hidden || c.engine.Paused && !worksInPause {
		return false
	}
	return c.engine.Actions.BoundTo(engine.TouchButton(b.name)) != ""
}

// hasStick is hasButton for a stick.
func (c *Controls) hasStick(s *Stick) bool {
	return !c.Hidden && !s.Hidden && !c.engine.Paused && c.stickBound(s)
}

func (c *Controls) stickBound(s *Stick) bool {
	return c.axisBound(s.x, -1) || c.axisBound(s.x, 1) || c.axisBound(s.y, -1) || c.axisBound(s.y, 1)
}

func (c *Controls) axisBound(axis input.PadAxis, direction int) bool {
	return c.engine.Actions.BoundTo(engine.TouchAxis(axis, direction)) != ""
}

func (c *Controls) sticks() [2]*Stick { return [...]*Stick{&c.Left, &c.Right} }

// show draws the controls if a finger is in use, and claims their places for the next frame's fingers.
func (c *Controls) show() {
	c.screen.measure(c.rt)
	if c.rt.LastSource() == input.SourceTouch {
		c.draw()
	}
	for _, s := range c.sticks() {
		if c.hasStick(s) {
			c.claim(c.stickArea(s), s.owner)
		}
	}
	for i := range c.buttons {
		if b := &c.buttons[i]; c.hasButton(b) {
			// A thumb that lands just beside a button means that button.
			const reach = 6
			side := 2 * (b.Radius + reach) * c.screen.unit
			c.claim(geom.Around(c.buttonCenter(b), geom.V(side, side)), b.owner())
		}
	}
}

func (c *Controls) claim(pixels geom.Rect, owner input.TouchOwner) {
	c.rt.ClaimTouches(c.screen.toLogical.ApplyRect(pixels), owner)
}

// stickArea returns the pixels where a finger takes hold of a stick: its half
// of the window, or all of it for a lone stick that is dragged.
func (c *Controls) stickArea(s *Stick) geom.Rect {
	area := c.screen.window
	switch middle := area.Center().X; {
	case s.dragged() && c.stickBound(&c.Left) != c.stickBound(&c.Right):
	case s.Offset.X < 0:
		area.Min.X = middle
	default:
		area.Max.X = middle
	}
	return area
}
