package runtime

import (
	"image"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// Window controls the window and the pace of frames. What the window reports
// changes only in PollEvents, and a request may take a few frames to show there.
type Window interface {
	// IsWindowOpen is false once the player or the game has closed the window. Under
	// a backend's Run, Ctrl-C and SIGTERM close it too.
	IsWindowOpen() bool
	// CloseWindow makes IsWindowOpen false. The window goes when the game function returns.
	CloseWindow()
	// KeepWindowOpen undoes a close. To ask the player first, call it on a CloseRequested event.
	KeepWindowOpen()

	SetTitle(title string)
	// SetIcon takes the window's icon from an image file.
	SetIcon(name string) error
	SetCursorVisible(visible bool)
	// ForceCursor shows the cursor for as long as it is on, whatever the game has asked. It is for tools.
	ForceCursor(on bool)
	// SetFullscreen does nothing unless Capabilities().Fullscreen is set.
	SetFullscreen(fullscreen bool)
	// IsFullscreen follows SetFullscreen, and also the player, who can leave by Esc in a browser
	// or by the system's own key. That sends a FullscreenLeft event, on which a game should pause.
	IsFullscreen() bool
	SetResizable(resizable bool)
	IsFocused() bool
	IsMinimized() bool

	// SetWindowSize sets the size that the window has when it is not fullscreen, in the desktop's units.
	SetWindowSize(width, height int)
	// WindowSize returns the window's size in the desktop's units.
	WindowSize() image.Point
	// WindowPixels returns the window's size in pixels, which is larger on a HiDPI display.
	WindowPixels() image.Point
	// SafeArea returns the window's pixels that no notch, rounded corner or bar of a phone hides. The picture
	// keeps inside it, unless the game has given the picture the window's own shape.
	SafeArea() image.Rectangle
	// SetLogicalSize changes the resolution that the game draws in, and clears the picture.
	SetLogicalSize(width, height int)
	LogicalSize() image.Point
	SetScaling(scaling Scaling)
	// Viewport returns the map from logical coordinates to the window's pixels.
	Viewport() geom.Matrix

	SetVSync(on bool)
	// SetFrameLimit makes UpdateWindow sleep so as to show at most this many frames a second. 0 is no limit.
	SetFrameLimit(framesPerSecond int)
	// FrameTime returns the time between the last two calls of UpdateWindow.
	FrameTime() time.Duration
	// FrameCount returns how often UpdateWindow has been called.
	FrameCount() uint64
}

// minimizedFrameRate is low enough to rest the processor, and high enough for a
// fixed-step game to keep up.
const minimizedFrameRate = 20

type window struct {
	driver   driver.Driver
	clock    driver.Clock
	settings driver.Window

	cursorHidden, cursorForced bool
	logical                    image.Point
	scaling                    Scaling

	pixels, size               image.Point
	safeArea                   image.Rectangle
	closed, focused, minimized bool
	noFullscreen               bool
	// fillsScreen means that the window has grown to the screen's size since fullscreen was asked for.
	fillsScreen bool

	frameLimit, refreshRate int
	opened                  time.Time
	deadline, lastFrame     time.Time
	frameTime               time.Duration
	frameCount              uint64
	// polls counts the calls of PollEvents since a frame was shown, from firstPoll on.
	polls     int
	firstPoll time.Time
}

type wallClock struct{}

func (wallClock) Now() time.Time        { return time.Now() }
func (wallClock) Sleep(d time.Duration) { time.Sleep(d) }

func (w *window) init(d driver.Driver, config Config) {
	*w = window{
		driver: d, clock: wallClock{}, settings: config.Window(), focused: true,
		logical: config.logicalSize(), scaling: config.Scaling, frameLimit: config.FrameLimit,
	}
	if clock, ok := d.(driver.Clock); ok {
		w.clock = clock
	}
	w.noFullscreen = d.Info().NoFullscreen
	w.settings.Fullscreen = w.settings.Fullscreen && !w.noFullscreen
	w.pixels = w.settings.Size
	w.size = w.settings.Size
	w.opened = w.clock.Now()
	w.lastFrame = w.opened
	d.SetWindow(w.settings)
}

func (w *window) read(state *driver.State) {
	w.followFullscreen(state)
	// A minimised window may report no size.
	if state.Pixels.X > 0 && state.Pixels.Y > 0 {
		w.pixels = state.Pixels
		w.size = state.Size
		w.safeArea = state.SafeArea
	}
	w.focused = state.Focused
	w.minimized = state.Minimized
	w.refreshRate = state.RefreshRate
	w.closed = w.closed || slices.Contains(state.Events, input.Event{Kind: input.CloseRequested})
}

// followFullscreen notices the player leaving or entering fullscreen. An X11 window
// manager tells neither backend, so there the sign is that the window shrinks from the screen's size.
func (w *window) followFullscreen(state *driver.State) {
	left := state.LeftFullscreen
	resized := state.Size != w.size && state.Pixels.X > 0 && !state.Minimized
	if resized && state.Screen != (image.Point{}) {
		// Sizes in the desktop's units are rounded.
		const slack = 2
		fills := state.Size.X >= state.Screen.X-slack && state.Size.Y >= state.Screen.Y-slack
		left = left || w.fillsScreen && !fills
		w.fillsScreen = fills && w.settings.Fullscreen
	}
	switch {
	case left && w.settings.Fullscreen:
		w.SetFullscreen(false)
		state.Events = append(state.Events, input.Event{Kind: input.FullscreenLeft})
	case state.EnteredFullscreen:
		w.SetFullscreen(true)
	}
}

func (w *window) SetFullscreen(fullscreen bool) {
	w.fillsScreen = w.fillsScreen && fullscreen
	change(w, &w.settings.Fullscreen, fullscreen && !w.noFullscreen)
}

func (w *window) SafeArea() image.Rectangle {
	whole := image.Rectangle{Max: w.pixels}
	if safe := w.safeArea.Intersect(whole); !safe.Empty() {
		return safe
	}
	return whole
}

func (w *window) IsWindowOpen() bool         { return !w.closed }
func (w *window) CloseWindow()               { w.closed = true }
func (w *window) KeepWindowOpen()            { w.closed = false }
func (w *window) IsFullscreen() bool         { return w.settings.Fullscreen }
func (w *window) IsFocused() bool            { return w.focused }
func (w *window) IsMinimized() bool          { return w.minimized }
func (w *window) WindowSize() image.Point    { return w.size }
func (w *window) WindowPixels() image.Point  { return w.pixels }
func (w *window) LogicalSize() image.Point   { return w.logical }
func (w *window) SetScaling(scaling Scaling) { w.scaling = scaling }
func (w *window) SetFrameLimit(limit int)    { w.frameLimit = limit }
func (w *window) FrameTime() time.Duration   { return w.frameTime }
func (w *window) FrameCount() uint64         { return w.frameCount }

func (w *window) SetTitle(title string)       { change(w, &w.settings.Title, title) }
func (w *window) SetResizable(resizable bool) { change(w, &w.settings.Resizable, resizable) }
func (w *window) SetVSync(on bool)            { change(w, &w.settings.VSync, on) }

func (w *window) SetCursorVisible(visible bool) {
	w.cursorHidden = !visible
	w.ForceCursor(w.cursorForced)
}

func (w *window) ForceCursor(on bool) {
	w.cursorForced = on
	change(w, &w.settings.CursorHidden, w.cursorHidden && !on)
}

func (w *window) SetWindowSize(width, height int) {
	w.settings.Size = positiveSize("SetWindowSize", width, height)
	change(w, &w.settings.Resizes, w.settings.Resizes+1)
}

func change[T comparable](w *window, setting *T, value T) {
	if *setting != value {
		*setting = value
		w.driver.SetWindow(w.settings)
	}
}

// picture returns the area of the window that the logical picture fills.
func (w *window) picture() image.Rectangle {
	whole, safe := image.Rectangle{Max: w.pixels}, w.SafeArea()
	picture := w.fitPicture(whole)
	if picture.In(safe) || w.hasWindowsShape() {
		return picture
	}
	return w.fitPicture(safe)
}

// hasWindowsShape reports whether the picture can fill the window, to within a logical pixel.
func (w *window) hasWindowsShape() bool {
	difference := w.logical.X*w.pixels.Y - w.logical.Y*w.pixels.X
	return max(difference, -difference) <= max(w.pixels.X, w.pixels.Y)
}

// fitPicture scales the picture to an area of the window, and centres it there.
func (w *window) fitPicture(within image.Rectangle) image.Rectangle {
	logical := geom.FromPoint(w.logical)
	scale := min(float32(within.Dx())/logical.X, float32(within.Dy())/logical.Y)
	if w.scaling == ScaleWhole && scale > 1 {
		scale = geom.Floor(scale)
	}
	scaled := logical.Scale(scale).Round()
	size := image.Pt(max(int(scaled.X), 1), max(int(scaled.Y), 1))
	return image.Rectangle{Max: size}.Add(within.Min).Add(within.Size().Sub(size).Div(2))
}

func (w *window) Viewport() geom.Matrix {
	picture := w.picture()
	return geom.Matrix{
		X:      geom.V(float32(picture.Dx())/float32(w.logical.X), 0),
		Y:      geom.V(0, float32(picture.Dy())/float32(w.logical.Y)),
		Origin: geom.FromPoint(picture.Min),
	}
}

// framePeriod returns the least time that a frame may take.
func (w *window) framePeriod() (period time.Duration) {
	atMost := func(rate int) {
		if rate > 0 {
			period = max(period, time.Second/time.Duration(rate))
		}
	}
	atMost(w.frameLimit)
	if w.minimized {
		atMost(minimizedFrameRate)
	}
	if w.settings.VSync && w.refreshRate > 0 {
		// One more than the display's, so that this never holds back a vsync that works.
		atMost(w.refreshRate + 1)
	}
	return period
}

// starved counts a call of PollEvents, and reports whether the game has been polling for a while
// without showing a frame. Ebitengine reads input only between frames, so one must be shown for it.
func (w *window) starved() bool {
	now := w.clock.Now()
	w.polls++
	if w.polls == 1 {
		w.firstPoll = now
	}
	if w.polls < 3 || now.Sub(w.firstPoll) < 100*time.Millisecond {
		return false
	}
	w.polls = 0
	return true
}

// pace sleeps out the frame. Deadlines follow from each other, so that
// oversleeping does not lower the rate.
func (w *window) pace() {
	now := w.clock.Now()
	w.deadline = w.deadline.Add(w.framePeriod())
	if wait := w.deadline.Sub(now); wait > 0 {
		w.clock.Sleep(wait)
		now = w.clock.Now()
	} else {
		w.deadline = now
	}
	w.frameTime = now.Sub(w.lastFrame)
	w.lastFrame = now
}
