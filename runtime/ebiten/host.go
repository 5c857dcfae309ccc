package ebiten

import (
	"image"
	"io"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/speaker"
)

// Host is a runtime inside a game that has its own Ebitengine loop and window.
// In Update, call [Host.Update] and then run one frame, from PollEvents to
// UpdateWindow; in Draw, call [Host.Draw]. The runtime's window is the image that
// Draw is given, and requests to change the real one are ignored.
type Host struct {
	*runtime.Runtime
	guest *guest
}

// guest is the driver of a Host.
type guest struct {
	renderer
	devices
	page
	playSound func(io.Reader) io.Closer
	area      image.Rectangle
	shown     driver.Frame
}

// NewHost starts a runtime, which the caller must close. Call it from Update.
//
// A process has one sound device. If the game has an audio.Context, give a
// playSound that plays the source (48 kHz stereo float32) through it; otherwise nil.
func NewHost(config runtime.Config, playSound func(source io.Reader) io.Closer) (*Host, error) {
	g := &guest{playSound: playSound}
	rt, err := runtime.New(g, config)
	if err != nil {
		return nil, err
	}
	g.listen()
	return &Host{rt, g}, nil
}

// Close stops the sound and releases every resource.
func (h *Host) Close() error {
	h.guest.stopListening()
	return h.Runtime.Close()
}

// Update passes this update's input to the runtime.
func (h *Host) Update() { h.guest.collect() }

// Draw fits the last frame to target, which may be a sub-image. What the frame
// leaves transparent, and the margins, keep what was there.
func (h *Host) Draw(target *ebiten.Image) {
	g := h.guest
	g.area = target.Bounds()
	for _, run := range g.shown.Runs {
		run.View.Origin = geom.FromPoint(g.area.Min)
		g.draw(target, &g.shown, &run, 0)
	}
}

func (g *guest) SetWindow(driver.Window) {}

func (g *guest) Poll(state *driver.State) {
	g.report(state)
	g.dropCancelledTouches(state)
	corner := geom.FromPoint(g.area.Min)
	state.Mouse = state.Mouse.Sub(corner)
	for i := range state.Touches {
		state.Touches[i].Position = state.Touches[i].Position.Sub(corner)
	}
	state.Size = g.area.Size()
	state.Pixels = g.area.Size()
	state.Focused = ebiten.IsFocused()
}

func (g *guest) AcceptText(caret image.Rectangle) { g.inputMethod.AcceptText(caret.Add(g.area.Min)) }

func (g *guest) Present(f *driver.Frame) {
	g.shown.Runs = append(g.shown.Runs[:0], f.Runs...)
	g.shown.Quads = append(g.shown.Quads[:0], f.Quads...)
}

// FreeTexture also forgets the last frame, which may have used it.
func (g *guest) FreeTexture(t driver.Texture) {
	g.shown.Reset()
	g.renderer.FreeTexture(t)
}

func (g *guest) PlaySound(source io.Reader) io.Closer {
	if g.playSound != nil {
		return g.playSound(source)
	}
	return speaker.Open(source)
}
