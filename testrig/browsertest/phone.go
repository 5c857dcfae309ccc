package browsertest

import (
	"image"

	"github.com/sortie/sortie/geom"
)

// Phone is a touch screen for the browser to emulate. Lengths are in CSS pixels.
type Phone struct {
	Size image.Point
	// Density is the screen's pixels to a CSS pixel.
	Density float64
	// SafeArea is what its notch and corners leave.
	SafeArea image.Rectangle
}

// Emulate makes the browser a phone, or turns or changes the one that it is.
func (b *Browser) Emulate(phone Phone) {
	b.t.Helper()
	orientation := params{"type": "portraitPrimary", "angle": 0}
	if phone.Size.X > phone.Size.Y {
		orientation = params{"type": "landscapePrimary", "angle": 90}
	}
	b.do("Emulation.setDeviceMetricsOverride", params{
		"width": phone.Size.X, "height": phone.Size.Y, "deviceScaleFactor": phone.Density, "mobile": true, "screenOrientation": orientation,
	})
	near, far := phone.SafeArea.Min, phone.Size.Sub(phone.SafeArea.Max)
	b.do("Emulation.setSafeAreaInsetsOverride", params{"insets": params{"left": near.X, "top": near.Y, "right": far.X, "bottom": far.Y}})
	b.do("Emulation.setTouchEmulationEnabled", params{"enabled": true, "maxTouchPoints": 5})
}

// BeforeEachPage runs a script before those of every page that is loaded until undo is called.
func (b *Browser) BeforeEachPage(script string) (undo func()) {
	b.t.Helper()
	added := call[struct{ Identifier string }](b, "Page.addScriptToEvaluateOnNewDocument", params{"source": script})
	return func() { b.do("Page.removeScriptToEvaluateOnNewDocument", params{"identifier": added.Identifier}) }
}

// PressTouch puts a finger down at a point of the page. The page cannot tell it from a real one.
func (b *Browser) PressTouch(id int, at geom.Vec) { b.touch("touchStart", id, at) }

// MoveTouch moves a finger that is down.
func (b *Browser) MoveTouch(id int, to geom.Vec) { b.touch("touchMove", id, to) }

// ReleaseTouch lifts a finger, which is at that point.
func (b *Browser) ReleaseTouch(id int, at geom.Vec) { b.touch("touchEnd", id, at) }

// CancelTouches takes every finger from the page, as a phone does for a gesture of its own.
func (b *Browser) CancelTouches() {
	b.t.Helper()
	b.do("Input.dispatchTouchEvent", params{"type": "touchCancel", "touchPoints": []params{}})
}

// Touch taps a point of the page with a finger of its own, and waits a few frames.
func (b *Browser) Touch(at geom.Vec) {
	b.t.Helper()
	const finger = 9
	b.PressTouch(finger, at)
	b.ReleaseTouch(finger, at)
	b.Frames(4)
}

func (b *Browser) touch(kind string, id int, at geom.Vec) {
	b.t.Helper()
	b.do("Input.dispatchTouchEvent", params{"type": kind, "touchPoints": []params{{"id": id, "x": at.X, "y": at.Y}}})
}
