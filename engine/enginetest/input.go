package enginetest

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// Tap holds keys down for one frame.
func (g *Game) Tap(keys ...input.Key) {
	g.t.Helper()
	g.Hold(1, keys...)
}

// Hold puts keys down, runs a number of frames, and lets them go. The next frame sees them go up.
func (g *Game) Hold(frames int, keys ...input.Key) {
	g.t.Helper()
	for _, key := range keys {
		g.PressKey(key)
	}
	g.Step(frames)
	for _, key := range keys {
		g.ReleaseKey(key)
	}
}

// MoveMouse puts the pointer at a position in logical coordinates, whatever the size of the window.
func (g *Game) MoveMouse(to geom.Vec) { g.Device.MoveMouse(g.Runtime.Viewport().Apply(to)) }

// Click runs two frames with the pointer at a logical position: one with the left button down, and one with it up.
func (g *Game) Click(at geom.Vec) {
	g.t.Helper()
	g.MoveMouse(at)
	g.PressMouse(input.MouseLeft)
	g.Step(1)
	g.ReleaseMouse(input.MouseLeft)
	g.Step(1)
}

// Touch runs two frames with a finger at a logical position: one with it down, and one with it lifted.
// Fingers that the test has put down with PressTouch, numbered from 0, stay where they are.
func (g *Game) Touch(at geom.Vec) {
	g.t.Helper()
	const finger = -1
	g.PressTouch(finger, g.Runtime.Viewport().Apply(at))
	g.Step(1)
	g.ReleaseTouch(finger)
	g.Step(1)
}
