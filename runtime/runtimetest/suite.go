package runtimetest

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"log/slog"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

// Title is the title of the suite's window.
const Title = "Sortie conformance"

const width, height = 160, 120

//go:embed data
var data embed.FS

// Player works the keyboard, mouse and window from outside, as a person would.
// Positions and sizes are in the window's pixels. A headless.Device is one.
type Player interface {
	PressKey(key input.Key)
	ReleaseKey(key input.Key)
	TapKey(key input.Key)
	Type(text string)
	MoveMouse(to geom.Vec)
	PressMouse(button input.MouseButton)
	ReleaseMouse(button input.MouseButton)
	TurnWheel(by geom.Vec)
	Resize(width, height int)
	SetFocused(focused bool)
	SetMinimized(minimized bool)
	RequestClose()
}

// Backend is what the suite tests.
type Backend struct {
	// Run is the backend's own. It is called once.
	Run func(runtime.Config, func(runtime.IRuntime) error) error
	// Player is called once the window is open, on a US keyboard layout. If it
	// is nil, only drawing and resources are tested.
	Player func() Player
	// Extra holds further cases to run in the same window.
	Extra []Case
}

// Case is one test. It runs on the game's goroutine.
type Case struct {
	Name string
	Run  func(*Trial)
}

// Trial is a case in progress. It starts with a black 160x120 picture and the default settings.
type Trial struct {
	runtime.IRuntime
	Player Player
	// Files is where the runtime loads from. A case may add to it.
	Files fstest.MapFS

	t   *testing.T
	log *bytes.Buffer
}

// Test runs the suite, each case as a subtest.
func Test(t *testing.T, backend Backend) {
	trial := &Trial{Files: fstest.MapFS{}, log: &bytes.Buffer{}}
	builtIn, err := fs.Sub(data, "data")
	if err != nil {
		t.Fatal(err)
	}
	config := runtime.Config{
		Title: Title, Width: width, Height: height, WindowWidth: 2 * width, WindowHeight: 2 * height, NoVSync: true,
		Files: vfs.New(&vfs.Mount{FS: trial.Files}, &vfs.Mount{FS: builtIn}),
		Log:   slog.New(slog.NewTextHandler(trial.log, nil)),
	}
	cases := slices.Concat(pictureCases(), drawingCases, regroupingCases, shortcutCases, textureCases, shaderCases, normalMapCases, backend.Extra)
	err = backend.Run(config, func(rt runtime.IRuntime) error {
		trial.IRuntime = rt
		if backend.Player != nil {
			trial.Frame()
			trial.Player = backend.Player()
			cases = slices.Concat(cases, inputCases, touchCases(trial.Player), windowCases)
		}
		// Subtests have goroutines of their own, and a runtime may be tied to this one's thread.
		work := make(chan func())
		go func() {
			defer close(work)
			for _, c := range cases {
				t.Run(c.Name, func(t *testing.T) {
					done := make(chan struct{})
					work <- func() { trial.run(t, c); close(done) }
					<-done
				})
			}
		}()
		for run := range work {
			run()
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// abandoned is the panic with which a case gives up.
type abandoned struct{}

func (t *Trial) run(test *testing.T, c Case) {
	t.t = test
	t.PushState()
	defer func() {
		t.PopState()
		t.SetScreenShader(0)
		t.Assets().Clear()
		t.Frame()
		if problem := recover(); problem != nil && problem != (abandoned{}) {
			panic(problem)
		}
	}()
	t.ClearWindow(color.Black)
	c.Run(t)
	if warnings := t.TakeLog(); warnings != "" {
		t.Errorf("unexpected warnings:\n%s", warnings)
	}
}

// Errorf fails the case, which goes on.
func (t *Trial) Errorf(format string, args ...any) {
	t.t.Helper()
	t.t.Errorf(format, args...)
}

// Check fails the case with the message unless ok.
func (t *Trial) Check(ok bool, format string, args ...any) {
	t.t.Helper()
	if !ok {
		t.Errorf(format, args...)
	}
}

// Must ends the case, as failed, if err is not nil.
func (t *Trial) Must(err error) {
	t.t.Helper()
	if err != nil {
		t.Errorf("%v", err)
		panic(abandoned{})
	}
}

// TakeLog returns the warnings since the last call. Any that a case leaves fail it.
func (t *Trial) TakeLog() string {
	defer t.log.Reset()
	return t.log.String()
}

// Frame shows a frame and starts the next.
func (t *Trial) Frame() {
	t.UpdateWindow()
	t.PollEvents()
}

// Until runs frames, at least one, until the condition holds. It ends the case after a minute.
func (t *Trial) Until(what string, condition func() bool) {
	t.t.Helper()
	for start := time.Now(); ; {
		t.Frame()
		if condition() {
			return
		}
		if time.Since(start) > time.Minute {
			t.Must(fmt.Errorf("gave up waiting until %s", what))
		}
	}
}

// CheckPixel fails the case unless a pixel is within 2 levels of a premultiplied colour.
func (t *Trial) CheckPixel(img *image.RGBA, x, y int, want color.RGBA) {
	t.t.Helper()
	t.Check(distance(img.At(x, y), want) <= 2, "pixel (%d, %d) is %v, want %v", x, y, img.At(x, y), want)
}
