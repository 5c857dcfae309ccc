package ebiten

import (
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime/driver"
)

const (
	// wheelNotch is about how many pixels a browser reports for one notch.
	wheelNotch    = 100
	displayRemedy = "use a browser with WebGL 2, and let it use the graphics card"
)

// platform is a web page that the game has to itself. It covers what Ebitengine leaves to the page.
type platform struct {
	page
	blurred, leftFullscreen bool
	// wantsFullscreen waits for a click or key press, without which a browser refuses.
	wantsFullscreen bool
}

func (p *platform) watchWindow() {
	// A hidden tab gets no frames, so asking in each frame would never show that the player left.
	p.on("blur", func(event js.Value) {
		p.blurred = p.blurred || event.Get("target").Equal(js.Global())
	})
	p.on("fullscreenchange", func(js.Value) { p.leftFullscreen = !ebiten.IsFullscreen() })
	p.on("fullscreenerror", func(js.Value) { p.leftFullscreen = true })
	// Ebitengine cannot restore a lost context. Its own listener would reload the page without a word.
	p.on("webglcontextlost", func(event js.Value) {
		if isGameCanvas(event.Get("target")) {
			event.Call("stopPropagation")
		}
	})
}

func (*platform) measureScreen(*ebiten.MonitorType) {}

func (p *platform) poll(state *driver.State) {
	state.Focused = state.Focused && !p.blurred
	state.LeftFullscreen = p.leftFullscreen
	p.blurred, p.leftFullscreen = false, false
	if p.wantsFullscreen {
		p.setFullscreen(true)
	}
}

func (*platform) setTitle(title string) {
	if document := js.Global().Get("document"); document.Truthy() {
		document.Set("title", title)
	}
}

func (p *platform) setFullscreen(on bool) {
	p.wantsFullscreen = on && !afterGesture()
	if !p.wantsFullscreen {
		ebiten.SetFullscreen(on)
	}
}

func afterGesture() bool {
	navigator := js.Global().Get("navigator")
	return navigator.Truthy() && navigator.Get("userActivation").Truthy() && navigator.Get("userActivation").Get("isActive").Bool()
}
