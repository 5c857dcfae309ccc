//go:build !js

package ebiten

import (
	"image"

	"github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime/driver"
)

const (
	wheelNotch    = 1
	displayRemedy = "run on a desktop with OpenGL drivers (on Linux, set DISPLAY), or build with -tags headless"
)

// page is what a browser gives both a backend and a host. Of that, a desktop has only the clipboard.
type page struct{}

func (*page) listen()            {}
func (*page) stopListening()     {}
func (*page) graphicsLost() bool { return false }

func (*page) dropCancelledTouches(*driver.State) {}

func hasFullscreen() bool { return true }

// hasClipboard is false on a Linux desktop that has none of xclip, xsel and wl-copy. Ebitengine has no clipboard.
func hasClipboard() bool { return !clipboard.Unsupported }

func (*page) SetClipboard(text string) error { return clipboard.WriteAll(text) }

func (*page) ClipboardText() (string, error) { return clipboard.ReadAll() }

// platform is a desktop.
type platform struct {
	page
	screen image.Point
	// fullscreen is Ebitengine's last answer, which follows the system's own control on macOS alone.
	fullscreen    bool
	left, entered bool
}

func (p *platform) watchWindow() {}

// measureScreen asks the questions that cost a trip to the main thread.
func (p *platform) measureScreen(monitor *ebiten.MonitorType) {
	p.screen = image.Pt(monitor.Size())
	was := p.fullscreen
	p.fullscreen = ebiten.IsFullscreen()
	p.left = was && !p.fullscreen
	p.entered = !was && p.fullscreen
}

func (*platform) measurePixels(estimate image.Point, _ float64) image.Point { return estimate }

func (*platform) placeCaret(caret image.Rectangle) image.Rectangle { return caret }

func (p *platform) poll(state *driver.State) {
	state.Screen = p.screen
	state.LeftFullscreen = p.left
	state.EnteredFullscreen = p.entered
	p.left, p.entered = false, false
}

func (*platform) setTitle(title string) { ebiten.SetWindowTitle(title) }

func (p *platform) setFullscreen(on bool) {
	ebiten.SetFullscreen(on)
	// On macOS the answer changes later, and must not then be taken for the player's doing.
	p.fullscreen = ebiten.IsFullscreen()
}
