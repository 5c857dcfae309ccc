//go:build glfw

package glfw

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	goruntime "runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/speaker"
)

// macOS takes window calls only from the first thread, which this keeps for main.
func init() { goruntime.LockOSThread() }

// Run opens a window, calls game with its runtime, and closes the window when
// game returns. Call it from main.
func Run(config runtime.Config, game func(runtime.IRuntime) error) error {
	goruntime.LockOSThread()
	defer goruntime.UnlockOSThread()
	b := &backend{}
	if err := initialize(); err != nil {
		return fmt.Errorf("%w (%w): run on a desktop (on Linux, set DISPLAY), or build with -tags headless", driver.ErrNoDisplay, err)
	}
	defer glfw.Terminate()
	if err := guard(func() error { return b.open(config.Window()) }); err != nil {
		return fmt.Errorf("%w with OpenGL 4.1 (%w): update the graphics driver, or build without -tags glfw", driver.ErrNoDisplay, err)
	}
	claimState()
	b.init()
	b.listen()
	return runtime.Run(b, config, game)
}

type backend struct {
	renderer
	window
}

func initialize() error {
	// GLFW finds this out too, but the binding logs the cause in place of returning it.
	if usesX11 && os.Getenv("DISPLAY") == "" {
		return errors.New("DISPLAY is not set")
	}
	// A gamepad whose mapping is wrong makes Init report an error although it
	// succeeded, so the next call is the test.
	failure := guard(glfw.Init)
	if err := guard(func() error { glfw.DefaultWindowHints(); return nil }); err != nil {
		return cmp.Or(failure, err)
	}
	return nil
}

// guard returns the GLFW error that the binding panics with.
func guard(f func() error) (err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *glfw.Error:
			err = problem
		default:
			panic(problem)
		}
	}()
	return f()
}

func (b *backend) open(settings driver.Window) (err error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.AutoIconify, glfw.False)
	b.handle, err = glfw.CreateWindow(settings.Size.X, settings.Size.Y, settings.Title, nil, nil)
	if b.handle == nil {
		return cmp.Or(err, errors.New("the system refused"))
	}
	b.handle.MakeContextCurrent()
	b.settings = driver.Window{Title: settings.Title, Size: settings.Size, Resizable: true, VSync: !settings.VSync}
	return gl.Init()
}

func (r *renderer) Info() driver.Info {
	return driver.Info{Name: "glfw", MaxTextureSize: r.maxTextureSize, GLSL: true, Clipboard: true}
}

func (*window) SetClipboard(text string) error {
	return guard(func() error {
		glfw.SetClipboardString(text)
		return nil
	})
}

func (*window) ClipboardText() (text string, err error) {
	err = guard(func() error {
		text = glfw.GetClipboardString()
		return nil
	})
	return text, err
}

func (*window) PlaySound(source io.Reader) io.Closer { return speaker.Open(source) }

func (b *backend) Present(f *driver.Frame) {
	b.drawWindow(f, b.state.Pixels)
	b.handle.SwapBuffers()
}

func (b *backend) PresentDirect(f *driver.Frame) {
	b.send(f)
	b.drawOver(0, f, f.Runs, b.state.Pixels)
	b.handle.SwapBuffers()
}
