//go:build !android

package ebiten

import (
	"errors"
	goruntime "runtime"

	"github.com/ebitengine/purego"

	"github.com/sortie/sortie/runtime/driver"
)

// describeGPU names the GPU. Ebitengine does not, so this asks a second OpenGL context on the same display.
func describeGPU() []driver.Fact {
	name, err := glxRenderer()
	if err != nil {
		name = "unknown: " + err.Error()
	}
	return []driver.Fact{{Name: "GPU", Value: name}}
}

// glx holds the calls of Xlib, GLX and OpenGL that make a context with no window.
type glx struct {
	openDisplay    func(name *byte) uintptr
	defaultScreen  func(display uintptr) int32
	free           func(configs *uintptr)
	closeDisplay   func(display uintptr)
	chooseConfig   func(display uintptr, screen int32, attributes, count *int32) *uintptr
	createContext  func(display, config uintptr, kind int32, shared uintptr, direct bool) uintptr
	destroyContext func(display, context uintptr)
	createPbuffer  func(display, config uintptr, attributes *int32) uintptr
	destroyPbuffer func(display, pbuffer uintptr)
	makeCurrent    func(display, draw, read, context uintptr) bool
	getString      func(name uint32) string
}

func loadGLX() (*glx, error) {
	xlib, errX := purego.Dlopen("libX11.so.6", purego.RTLD_LAZY)
	gl, errGL := purego.Dlopen("libGL.so.1", purego.RTLD_LAZY)
	if err := errors.Join(errX, errGL); err != nil {
		return nil, err
	}
	g := &glx{}
	purego.RegisterLibFunc(&g.openDisplay, xlib, "XOpenDisplay")
	purego.RegisterLibFunc(&g.defaultScreen, xlib, "XDefaultScreen")
	purego.RegisterLibFunc(&g.free, xlib, "XFree")
	purego.RegisterLibFunc(&g.closeDisplay, xlib, "XCloseDisplay")
	purego.RegisterLibFunc(&g.chooseConfig, gl, "glXChooseFBConfig")
	purego.RegisterLibFunc(&g.createContext, gl, "glXCreateNewContext")
	purego.RegisterLibFunc(&g.destroyContext, gl, "glXDestroyContext")
	purego.RegisterLibFunc(&g.createPbuffer, gl, "glXCreatePbuffer")
	purego.RegisterLibFunc(&g.destroyPbuffer, gl, "glXDestroyPbuffer")
	purego.RegisterLibFunc(&g.makeCurrent, gl, "glXMakeContextCurrent")
	purego.RegisterLibFunc(&g.getString, gl, "glGetString")
	return g, nil
}

func glxRenderer() (string, error) {
	const (
		drawableType, pbufferBit    = 0x8010, 4
		pbufferHeight, pbufferWidth = 0x8040, 0x8041
		rgbaType                    = 0x8014
		vendor, renderer, version   = 0x1f00, 0x1f01, 0x1f02
	)
	g, err := loadGLX()
	if err != nil {
		return "", err
	}
	// A context belongs to a thread. Ebitengine's own is on a locked one, so it cannot be this.
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	display := g.openDisplay(nil)
	if display == 0 {
		return "", errors.New("there is no X display")
	}
	defer g.closeDisplay(display)

	var count int32
	wanted := []int32{drawableType, pbufferBit, 0}
	configs := g.chooseConfig(display, g.defaultScreen(display), &wanted[0], &count)
	if count == 0 {
		return "", errors.New("GLX has no off-screen configuration")
	}
	defer g.free(configs)
	context := g.createContext(display, *configs, rgbaType, 0, true)
	if context == 0 {
		return "", errors.New("GLX gave no context")
	}
	defer g.destroyContext(display, context)
	size := []int32{pbufferWidth, 1, pbufferHeight, 1, 0}
	pbuffer := g.createPbuffer(display, *configs, &size[0])
	defer g.destroyPbuffer(display, pbuffer)
	if !g.makeCurrent(display, pbuffer, pbuffer, context) {
		return "", errors.New("GLX refused its own context")
	}
	defer g.makeCurrent(display, 0, 0, 0)
	return g.getString(renderer) + ", by " + g.getString(vendor) + ", OpenGL " + g.getString(version), nil
}
