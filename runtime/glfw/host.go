//go:build glfw

package glfw

import (
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
)

// Host is a runtime inside a program that has its own GLFW window, OpenGL 4.1
// core context and loop. The program goes on polling events and swapping
// buffers, and requests to change the window are ignored.
type Host struct {
	rt    *runtime.Runtime
	guest *guest
}

// guest is the driver of a Host.
type guest struct {
	renderer
	window
	saved glState
}

// NewHost starts a runtime, which the caller must close, in a window whose
// context is current. Callbacks that the window already has go on being called.
func NewHost(handle *glfw.Window, config runtime.Config) (h *Host, err error) {
	if err := gl.Init(); err != nil {
		return nil, err
	}
	h = &Host{guest: &guest{}}
	h.guest.handle = handle
	h.guest.listen()
	h.Use(func(runtime.IRuntime) {
		h.guest.init()
		h.rt, err = runtime.New(h.guest, config)
	})
	if err != nil {
		return nil, err
	}
	return h, nil
}

// Use calls f with the runtime, and then puts OpenGL's state back as it was.
// Make every call on the runtime inside it. UpdateWindow draws over the
// framebuffer that was bound, which must be the size of the window.
func (h *Host) Use(f func(runtime.IRuntime)) {
	h.guest.saved.save()
	defer h.guest.saved.restore()
	claimState()
	f(h.rt)
}

// Close stops the sound and frees the runtime's textures and shaders.
func (h *Host) Close() (err error) {
	h.Use(func(runtime.IRuntime) { err = h.rt.Close() })
	return err
}

func (g *guest) SetWindow(driver.Window) {}

func (g *guest) Poll(state *driver.State) {
	g.report(state)
	state.RefreshRate = 0
	state.Minimized = false
}

func (g *guest) Present(f *driver.Frame) {
	g.send(f)
	g.drawOver(uint32(g.saved.drawFramebuffer), f, f.Runs, g.state.Pixels)
}
