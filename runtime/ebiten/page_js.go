package ebiten

import (
	"syscall/js"
)

// downloadLifetime is how long, in milliseconds, the browser has to start a download before its bytes are let go.
const downloadLifetime = 60_000

// page is the web page, as both a backend and a host see it.
type page struct {
	hidden      func()
	contextLost bool
	// removers undo each call of on.
	removers []func()
}

// on listens to the window in the capture phase, so that it hears an event before the canvas does.
func (p *page) on(event string, f func(event js.Value)) {
	window := js.Global()
	if !window.Get("document").Truthy() {
		return
	}
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(args[0])
		return nil
	})
	window.Call("addEventListener", event, listener, true)
	p.removers = append(p.removers, func() {
		window.Call("removeEventListener", event, listener, true)
		listener.Release()
	})
}

func (p *page) listen() {
	// A phone may discard a hidden tab with no further event, so pagehide alone is not enough.
	p.on("visibilitychange", func(js.Value) {
		if js.Global().Get("document").Get("hidden").Bool() {
			p.hide()
		}
	})
	p.on("pagehide", func(js.Value) { p.hide() })
	p.on("webglcontextlost", func(event js.Value) {
		if isGameCanvas(event.Get("target")) {
			p.contextLost = true
			p.hide()
		}
	})
}

// isGameCanvas tells Ebitengine's canvas, which it appends to the body and lets take the focus, from others on the page.
func isGameCanvas(element js.Value) bool {
	return element.Get("matches").Truthy() && element.Call("matches", `body > canvas[tabindex="1"]`).Bool()
}

func (p *page) stopListening() {
	for _, remove := range p.removers {
		remove()
	}
	p.removers = nil
}

func (p *page) graphicsLost() bool { return p.contextLost }

func (p *page) NotifyHidden(hidden func()) { p.hidden = hidden }

func (p *page) hide() {
	if p.hidden != nil {
		p.hidden()
	}
}

// hasClipboard is false on a page that came neither over HTTPS nor from localhost.
func hasClipboard() bool {
	navigator := js.Global().Get("navigator")
	return navigator.Truthy() && navigator.Get("clipboard").Truthy()
}

func (*page) SetClipboard(text string) error {
	// The browser may ask the player first, so the game cannot wait for the answer. A refusal goes to the console.
	written := js.Global().Get("navigator").Get("clipboard").Call("writeText", text)
	written.Call("catch", js.Global().Get("console").Get("warn"))
	return nil
}

func (*page) Download(name string, data []byte) {
	window := js.Global()
	bytes := window.Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	blob := window.Get("Blob").New(window.Get("Array").Call("of", bytes))
	urls := window.Get("URL")
	address := urls.Call("createObjectURL", blob)
	link := window.Get("document").Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	revoke := urls.Get("revokeObjectURL").Call("bind", urls, address)
	window.Call("setTimeout", revoke, downloadLifetime)
}
