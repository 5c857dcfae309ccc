package ebiten

import (
	"image"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/geom"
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
	canvas canvas
	// stretch takes Ebitengine's pixels, which are those of the density at the start, to the canvas's.
	stretch                 float32
	blurred, leftFullscreen bool
	// wantsFullscreen waits for a click or key press, without which a browser refuses.
	wantsFullscreen bool
}

func (p *platform) watchWindow() {
	p.stretch = 1
	p.canvas.adopt()
	// A hidden tab gets no frames, so asking in each frame would never show that the player left.
	p.on("blur", func(event js.Value) {
		p.blurred = p.blurred || event.Get("target").Equal(js.Global())
	})
	// An iPad before iPadOS 16.4 has only the prefixed events.
	for _, prefix := range [...]string{"", "webkit"} {
		p.on(prefix+"fullscreenchange", func(js.Value) { p.leftFullscreen = !ebiten.IsFullscreen() })
		p.on(prefix+"fullscreenerror", func(js.Value) { p.leftFullscreen = true })
	}
	// Ebitengine cannot restore a lost context. Its own listener would reload the page without a word.
	p.on("webglcontextlost", func(event js.Value) {
		if isGameCanvas(event.Get("target")) {
			event.Call("stopPropagation")
		}
	})
}

func (*platform) measureScreen(*ebiten.MonitorType) {}

// measurePixels returns the window's pixels, given those that Ebitengine's scale would make it.
func (p *platform) measurePixels(estimate image.Point, scale float64) image.Point {
	if !p.canvas.element.Truthy() {
		return estimate
	}
	p.stretch = float32(p.canvas.density / scale)
	p.canvas.followDensity()
	if pixels := p.canvas.pixels(); pixels.X > 0 && pixels.Y > 0 {
		return pixels
	}
	return estimate // The context is lost.
}

// placeCaret takes a caret from the window's pixels to Ebitengine's.
func (p *platform) placeCaret(caret image.Rectangle) image.Rectangle {
	shrink := func(x int) int { return int(float32(x) / p.stretch) }
	return image.Rect(shrink(caret.Min.X), shrink(caret.Min.Y), shrink(caret.Max.X), shrink(caret.Max.Y))
}

func (p *platform) poll(state *driver.State) {
	if p.canvas.element.Truthy() {
		state.Mouse = state.Mouse.Scale(p.stretch)
		state.SafeArea = p.canvas.safeArea(state.Pixels, state.Size)
		p.fingers.report(state, geom.V(float32(state.Pixels.X)/float32(state.Size.X), float32(state.Pixels.Y)/float32(state.Size.Y)))
	}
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
	if !p.wantsFullscreen && hasFullscreen() {
		ebiten.SetFullscreen(on)
	}
}

// hasFullscreen is false on an iPhone, which has no such call, and in a frame that is not allowed it.
func hasFullscreen() bool {
	document := js.Global().Get("document")
	if !document.Truthy() {
		return false
	}
	canvas := document.Call("querySelector", gameCanvas)
	hasCall := canvas.Get("requestFullscreen").Truthy() || canvas.Get("webkitRequestFullscreen").Truthy()
	return hasCall && (document.Get("fullscreenEnabled").Truthy() || document.Get("webkitFullscreenEnabled").Truthy())
}

// afterGesture reports whether the player has just clicked, tapped or pressed a key. A browser that cannot say is simply asked.
func afterGesture() bool {
	activation := js.Global().Get("navigator").Get("userActivation")
	return !activation.Truthy() || activation.Get("isActive").Bool()
}
