package runtime

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// IRuntime is everything that a game needs from the machine. A system should
// ask only for the part that it uses.
type IRuntime interface {
	Window
	Input
	Graphics
	Audio
	Resources
	System

	// Capabilities says what this backend can do.
	Capabilities() Capabilities
	// Rumble shakes a gamepad for a time, in place of any earlier rumble. The strengths, from 0 to 1, are those
	// of its slow and its fast motor. It does nothing unless Capabilities().Rumble is set. In a tick, call the engine's Rumble.
	Rumble(pad int, strong, weak float32, duration time.Duration)
	// RouteAudio sends the calls of [Audio] to another implementation, and returns the one
	// that had them. Package engine uses it so that a tick that runs twice is heard once.
	// No other goroutine may be making such a call at the time.
	RouteAudio(to Audio) (previous Audio)
}

// Capabilities lists what differs between backends.
type Capabilities struct {
	// Backend is "ebiten", "glfw", "headless" or the name of another.
	Backend string
	// Shaders is false if shaders load but have no effect.
	Shaders bool
	// GLSL is whether a vertex and fragment pair runs, as well as Kage.
	GLSL bool
	// Touch is whether touches are reported, where the device has them.
	Touch bool
	// Fullscreen is whether SetFullscreen works. It does not on an iPhone, or in a web page's frame that forbids it.
	Fullscreen bool
	// InputMethods is whether AcceptText shows compositions in the game, and a phone's keyboard.
	// Without it, text that the system composes in a window of its own still arrives.
	InputMethods bool
	// Rumble is whether gamepads can be shaken, where they have motors.
	Rumble bool
	// Clipboard is whether SetClipboard and ClipboardText work, and Downloads whether Download does.
	Clipboard, Downloads bool
	MaxTextureSize       int
	// Formats lists the IGXI formats that go to the GPU as they are, best first.
	// Others are decoded to RGBA8.
	Formats []igxi.Format
}

// ErrNoDisplay is wrapped by the error of a backend that cannot open a window.
var ErrNoDisplay = driver.ErrNoDisplay

// Runtime is the implementation of [IRuntime], over any driver.
type Runtime struct {
	window
	inputs
	graphics
	system
	// Audio is where calls for sound go: to audio, unless RouteAudio has been called.
	Audio

	audio        *audio
	driver       driver.Driver
	manager      *assets.Manager
	files        fs.FS
	log          *warnings
	changes      changes
	speaker      io.Closer
	polled       driver.State
	capabilities Capabilities
	// interrupted is set by a signal, until PollEvents reports it.
	interrupted atomic.Bool
}

var _ IRuntime = (*Runtime)(nil)

// Run starts a runtime on d, calls game with it and closes it. Backends call
// this; games call their backend's Run, or auto.Run.
//
// Until Run returns, the first Ctrl-C or SIGTERM is a CloseRequested event, as the
// window's close button is. A second one has its usual effect, and ends the process.
func Run(d driver.Driver, config Config, game func(IRuntime) error) error {
	rt, err := New(d, config)
	if err != nil {
		return err
	}
	stop := catchInterrupt(func() { rt.interrupted.Store(true) })
	defer stop()
	// What the game does before its first frame, such as loading a save, is part of that frame.
	rt.midFrame = true
	return errors.Join(game(rt), rt.Close())
}

// New starts a runtime on d. Close it when the game ends. Unlike [Run], it leaves signals to the caller.
func New(d driver.Driver, config Config) (*Runtime, error) {
	info := d.Info()
	rt := &Runtime{
		driver:  d,
		files:   config.Files,
		manager: assets.NewManagerWith(config.Files, assets.RegisterGraphics),
		log:     &warnings{log: cmp.Or(config.Log, slog.Default())},
	}
	rt.capabilities = Capabilities{
		Backend: info.Name, GLSL: info.GLSL, Touch: info.Touch, Clipboard: info.Clipboard, MaxTextureSize: info.MaxTextureSize,
	}
	rt.capabilities.Fullscreen = !info.NoFullscreen
	_, rt.capabilities.InputMethods = d.(driver.InputMethod)
	_, rt.capabilities.Downloads = d.(driver.Downloader)
	_, rt.capabilities.Rumble = d.(driver.Rumbler)
	_, rt.capabilities.Shaders = d.(driver.Shaders)
	if uploader, ok := d.(driver.Uploader); ok {
		rt.capabilities.Formats = uploader.Formats()
	}
	rt.manager.SetLog(config.Log)
	rt.manager.SetTextureOptions(assets.TextureOptions{
		Formats: rt.capabilities.Formats,
		MaxSide: min(cmp.Or(config.MaxTextureSize, info.MaxTextureSize), info.MaxTextureSize),
	})
	if config.HotReload {
		if err := rt.manager.Watch(); err != nil {
			return nil, errors.Join(err, rt.manager.Close())
		}
	}

	rt.window.init(d, config)
	rt.inputs.init(d)
	rt.system.init(d, info)
	rt.graphics.init(d, config, rt.manager, &rt.window, rt.log)
	rt.observeChanges()
	rt.audio = newAudio(rt.manager, rt.log.once)
	rt.Audio = rt.audio
	rt.speaker = d.PlaySound(rt.audio.source())
	return rt, nil
}

// Close stops the sound and releases every resource. It leaves the driver open.
func (rt *Runtime) Close() error {
	rt.onHidden = nil
	err := rt.speaker.Close()
	rt.audio.closeAudio()
	err = errors.Join(err, rt.manager.Close())
	rt.releaseGPU()
	return err
}

// Capabilities implements [IRuntime].
func (rt *Runtime) Capabilities() Capabilities { return rt.capabilities }

// RouteAudio implements [IRuntime].
func (rt *Runtime) RouteAudio(to Audio) (previous Audio) {
	previous = rt.Audio
	rt.Audio = to
	return previous
}

// PollEvents implements [Input].
func (rt *Runtime) PollEvents() {
	if rt.starved() {
		rt.leaveFrame()
		rt.present()
	}
	rt.midFrame = true
	rt.overlayShown = false
	state := &rt.polled
	state.Events = state.Events[:0]
	state.Touches = state.Touches[:0]
	state.Pads = state.Pads[:0]
	rt.typing.beforePoll()
	rt.driver.Poll(state)
	if rt.interrupted.Swap(false) {
		state.Events = append(state.Events, input.Event{Kind: input.CloseRequested})
	}
	rt.window.read(state)
	toLogical, _ := rt.Viewport().Invert()
	rt.inputs.read(state, toLogical)

	for _, reload := range rt.manager.ApplyReloads() {
		if reload.Err != nil {
			rt.log.log.Warn("keeping the old resource", "name", reload.Name, "error", reload.Err)
		}
	}
	rt.applyChanges()
}

// UpdateWindow implements [Graphics].
func (rt *Runtime) UpdateWindow() {
	rt.polls = 0
	rt.frameCount++
	rt.leaveFrame()
	rt.present()
	rt.applyChanges()
	rt.audio.updateAudio()
	rt.pace()
}
