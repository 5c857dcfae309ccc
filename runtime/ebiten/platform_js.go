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

// platform is a web page, and covers what Ebitengine leaves to it.
type platform struct {
	blurred, leftFullscreen bool
	// wantsFullscreen waits for a click or key press, without which a browser refuses.
	wantsFullscreen bool
}

func (p *platform) listen() {
	if !js.Global().Get("document").Truthy() {
		return
	}
	on := func(event string, f func()) {
		js.Global().Call("addEventListener", event, js.FuncOf(func(js.Value, []js.Value) any {
			f()
			return nil
		}))
	}
	// A hidden tab gets no frames, so asking in each frame would never show that the player left.
	on("blur", func() { p.blurred = true })
	on("fullscreenchange", func() { p.leftFullscreen = !ebiten.IsFullscreen() })
}

func (p *platform) poll(state *driver.State, focused *bool) {
	*focused, state.LeftFullscreen = *focused && !p.blurred, p.leftFullscreen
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
