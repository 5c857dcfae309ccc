package runtimetest

import (
	"image"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

func (t *Trial) awaitSize(size image.Point) {
	t.t.Helper()
	t.Until("the window is "+size.String(), func() bool { return t.WindowPixels() == size && t.WindowSize() == size })
}

func (t *Trial) restoreWindow() {
	t.SetScaling(runtime.ScaleSmooth)
	t.SetWindowSize(2*width, 2*height)
	t.awaitSize(image.Pt(2*width, 2*height))
}

// checkPace fails unless ten frames take as long as they should at a rate. A busy machine only makes them longer.
func (t *Trial) checkPace(rate int) {
	t.t.Helper()
	t.Frame()
	var total time.Duration
	for range 11 {
		t.Frame()
		total += t.FrameTime()
	}
	t.Check(total >= 9*time.Second/time.Duration(rate), "11 frames took %v at a limit of %d a second", total, rate)
}

var windowCases = []Case{
	{"resizing letterboxes", func(t *Trial) {
		defer t.restoreWindow()
		t.Player.Resize(600, 300)
		t.Until("the window resizes", func() bool { return t.saw(input.WindowResized) })
		t.awaitSize(image.Pt(600, 300))
		t.ClearWindow(red)
		for scaling, picture := range []image.Rectangle{image.Rect(100, 0, 500, 300), image.Rect(140, 30, 460, 270)} {
			t.SetScaling(runtime.Scaling(scaling))
			shot := t.WindowScreenshot()
			t.CheckPixel(shot, picture.Min.X, picture.Min.Y, opaque(red))
			t.CheckPixel(shot, picture.Max.X-1, picture.Max.Y-1, opaque(red))
			t.CheckPixel(shot, picture.Min.X-1, 150, opaque(black))
			t.CheckPixel(shot, picture.Max.X, 150, opaque(black))
			t.checkMouse(geom.V(float32(picture.Min.X+picture.Dx()/4), 150), geom.V(width/4, height/2))
		}
	}},
	{"fullscreen and back", func(t *Trial) {
		t.SetFullscreen(true)
		t.Check(t.IsFullscreen(), "not fullscreen")
		t.Until("the window fills the screen", func() bool { return t.WindowPixels().Y > 2*height })
		size := t.WindowPixels()
		t.checkMouse(geom.V(float32(size.X/2), float32(size.Y/4)), geom.V(width/2, height/4))
		t.SetFullscreen(false)
		t.awaitSize(image.Pt(2*width, 2*height))
	}},
	{"frame limit", func(t *Trial) {
		t.SetFrameLimit(25)
		defer t.SetFrameLimit(0)
		t.checkPace(25)
	}},
	{"a minimised window rests", func(t *Trial) {
		t.Player.SetMinimized(true)
		t.Until("it is minimised", t.IsMinimized)
		t.checkPace(20)
		t.Player.SetMinimized(false)
		t.Until("it is restored", func() bool { return !t.IsMinimized() })
	}},
	{"closing", func(t *Trial) {
		t.Player.RequestClose()
		t.Until("the request arrives", func() bool { return t.saw(input.CloseRequested) })
		t.Check(!t.IsWindowOpen(), "still open")
		t.KeepWindowOpen()
		t.Frame()
		t.Check(t.IsWindowOpen(), "it could not be kept open")
	}},
}
