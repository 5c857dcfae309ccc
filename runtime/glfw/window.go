//go:build glfw

package glfw

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// window keeps its state from callbacks, because asking costs a round trip to the display server.
type window struct {
	handle   *glfw.Window
	settings driver.Window
	state    driver.State
	// pixels and coordinates are the sizes that GLFW last announced. Asking it would be wrong: a window
	// manager may announce a size before the window has it, and GLFW then says nothing of the change itself.
	pixels, coordinates image.Point
	// moved is set when what follows from the window's place and size must be measured again.
	moved bool
	// GLFW's coordinates are pixels on X11 and Windows, and the desktop's units on macOS.
	pixelsPerCoordinate, pixelsPerUnit float32
	// windowed is where the window goes back to after fullscreen.
	windowed image.Rectangle
	pads     [glfw.JoystickLast + 1]pad
}

// listen installs the callbacks. Each passes its event on to the one that it replaces, which a host may have set.
func (w *window) listen() {
	send := func(e input.Event) { w.state.Events = append(w.state.Events, e) }
	var onKey glfw.KeyCallback
	onKey = w.handle.SetKeyCallback(func(h *glfw.Window, key glfw.Key, code int, action glfw.Action, mods glfw.ModifierKey) {
		if action != glfw.Repeat {
			send(input.Event{Kind: either(action == glfw.Press, input.KeyPressed, input.KeyReleased), Key: keyOf(key)})
		}
		if onKey != nil {
			onKey(h, key, code, action, mods)
		}
	})
	var onButton glfw.MouseButtonCallback
	onButton = w.handle.SetMouseButtonCallback(func(h *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		if b := input.MouseButton(button); b < input.MouseButtonCount {
			send(input.Event{Kind: either(action == glfw.Press, input.MousePressed, input.MouseReleased), Mouse: b})
		}
		if onButton != nil {
			onButton(h, button, action, mods)
		}
	})
	var onClose glfw.CloseCallback
	onClose = w.handle.SetCloseCallback(func(h *glfw.Window) {
		send(input.Event{Kind: input.CloseRequested})
		if onClose != nil {
			onClose(h)
		}
	})
	hear(w.handle.SetCharCallback, func(r rune) { send(input.Event{Kind: input.TextTyped, Rune: r}) })
	hear(w.handle.SetFocusCallback, func(focused bool) { w.state.Focused = focused })
	hear(w.handle.SetIconifyCallback, func(minimized bool) { w.state.Minimized = minimized })
	hear(w.handle.SetCursorEnterCallback, func(bool) { w.moved = true })
	hearPair(w.handle.SetScrollCallback, func(x, y float64) { send(input.Event{Kind: input.WheelTurned, Wheel: vec(x, y)}) })
	hearPair(w.handle.SetCursorPosCallback, func(x, y float64) { w.state.Mouse = vec(x, y).Scale(w.pixelsPerCoordinate) })
	hearPair(w.handle.SetFramebufferSizeCallback, func(x, y int) {
		w.pixels = image.Pt(x, y)
		w.moved = true
	})
	hearPair(w.handle.SetSizeCallback, func(x, y int) {
		w.coordinates = image.Pt(x, y)
		w.moved = true
	})
	hearPair(w.handle.SetPosCallback, func(int, int) { w.moved = true })
	hearPair(w.handle.SetContentScaleCallback, func(float32, float32) { w.moved = true })
	w.state.Focused = w.handle.GetAttrib(glfw.Focused) == glfw.True
	w.pixels = image.Pt(w.handle.GetFramebufferSize())
	w.coordinates = image.Pt(w.handle.GetSize())
	w.measure()
}

func hear[T any, F ~func(*glfw.Window, T)](set func(F) F, f func(T)) {
	var previous F
	previous = set(func(h *glfw.Window, value T) {
		f(value)
		if previous != nil {
			previous(h, value)
		}
	})
}

func hearPair[T any, F ~func(*glfw.Window, T, T)](set func(F) F, f func(T, T)) {
	var previous F
	previous = set(func(h *glfw.Window, x, y T) {
		f(x, y)
		if previous != nil {
			previous(h, x, y)
		}
	})
}

func (w *window) measure() {
	if w.pixels.X == 0 || w.coordinates.X == 0 {
		return
	}
	w.pixelsPerCoordinate = float32(w.pixels.X) / float32(w.coordinates.X)
	w.pixelsPerUnit, _ = w.handle.GetContentScale()
	w.state.Pixels = w.pixels
	w.state.Size = scale(w.pixels, 1/w.pixelsPerUnit)
	w.state.Mouse = vec(w.handle.GetCursorPos()).Scale(w.pixelsPerCoordinate)
	w.state.Screen = image.Point{}
	if monitor := w.handle.GetMonitor(); monitor != nil {
		if mode := monitor.GetVideoMode(); mode != nil {
			w.state.Screen = scale(image.Pt(mode.Width, mode.Height), w.pixelsPerCoordinate/w.pixelsPerUnit)
		}
	}
	// The fastest display's rate never holds back the one that vsync follows.
	w.state.RefreshRate = 60
	for _, monitor := range glfw.GetMonitors() {
		if mode := monitor.GetVideoMode(); mode != nil {
			w.state.RefreshRate = max(w.state.RefreshRate, mode.RefreshRate)
		}
	}
}

func (w *window) Poll(state *driver.State) {
	// The only error here is a newly connected gamepad's bad mapping, and GLFW then leaves that pad out.
	_ = guard(func() error { glfw.PollEvents(); return nil })
	w.report(state)
}

func (w *window) report(state *driver.State) {
	if w.moved {
		w.moved = false
		w.measure()
	}
	w.state.Pads = w.appendPads(w.state.Pads[:0])
	state.Take(&w.state)
}

func (w *window) SetWindow(s driver.Window) {
	old := w.settings
	w.settings = s
	if s.Title != old.Title {
		w.handle.SetTitle(s.Title)
	}
	if s.Icon != old.Icon {
		w.handle.SetIcon([]image.Image{s.Icon})
	}
	if s.Resizable != old.Resizable {
		w.handle.SetAttrib(glfw.Resizable, either(s.Resizable, glfw.True, glfw.False))
	}
	if s.CursorHidden != old.CursorHidden {
		w.handle.SetInputMode(glfw.CursorMode, either(s.CursorHidden, glfw.CursorHidden, glfw.CursorNormal))
	}
	if s.Resizes != old.Resizes {
		size := scale(s.Size, w.pixelsPerUnit/w.pixelsPerCoordinate)
		w.windowed.Max = w.windowed.Min.Add(size)
		if !s.Fullscreen {
			w.handle.SetSize(size.X, size.Y)
		}
	}
	if s.Fullscreen != old.Fullscreen {
		w.setFullscreen(s.Fullscreen)
	}
	// Some drivers forget the interval when the window changes mode.
	if s.VSync != old.VSync || s.Fullscreen != old.Fullscreen {
		glfw.SwapInterval(either(s.VSync, 1, 0))
	}
}

func (w *window) setFullscreen(fullscreen bool) {
	if !fullscreen {
		w.handle.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
		return
	}
	w.windowed = image.Rectangle{Max: w.coordinates}.Add(image.Pt(w.handle.GetPos()))
	monitor := glfw.GetPrimaryMonitor()
	for _, m := range glfw.GetMonitors() {
		mode, middle := m.GetVideoMode(), w.windowed.Min.Add(w.windowed.Max).Div(2)
		if mode != nil && middle.Sub(image.Pt(m.GetPos())).In(image.Rect(0, 0, mode.Width, mode.Height)) {
			monitor = m
		}
	}
	if monitor != nil {
		mode := monitor.GetVideoMode()
		w.handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

func scale(p image.Point, by float32) image.Point {
	return image.Pt(int(float32(p.X)*by+0.5), int(float32(p.Y)*by+0.5))
}

func vec(x, y float64) geom.Vec { return geom.V(float32(x), float32(y)) }

func either[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
