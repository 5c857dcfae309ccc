package ebiten

import (
	"errors"
	"syscall/js"
)

// downloadLifetime is how long, in milliseconds, the browser has to start a download before its bytes are let go.
const downloadLifetime = 60_000

// page is the web page, as both a backend and a host see it.
type page struct {
	hidden      func()
	contextLost bool
	pasted      string
	fingers     fingers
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
	p.listenForPaste()
	p.listenForTouches()
	hideForbiddenGamepads()
	p.reportFrames()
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

// isGameCanvas tells Ebitengine's canvas from others on the page.
func isGameCanvas(element js.Value) bool {
	return element.Get("matches").Truthy() && element.Call("matches", gameCanvas).Bool()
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
	p.fingers.cancelAll()
	if p.hidden != nil {
		p.hidden()
	}
}

// hideForbiddenGamepads makes a page that may not ask for gamepads have none. Ebitengine asks in each frame. It
// would panic in a frame whose policy forbids that, and fill the console where plain HTTP has no such call.
func hideForbiddenGamepads() {
	navigator := js.Global().Get("navigator")
	if !navigator.Truthy() {
		return
	}
	defer func() {
		if recover() != nil {
			// Called with no arguments, Array returns an empty one.
			navigator.Set("getGamepads", js.Global().Get("Array"))
		}
	}()
	navigator.Call("getGamepads")
}

func hasClipboard() bool { return js.Global().Get("document").Truthy() }

// listenForPaste lets the browser act on the keys for pasting, which Ebitengine would
// cancel. The paste event that follows needs neither HTTPS nor the player's permission.
func (p *page) listenForPaste() {
	doNothing := js.Global().Get("Function").Get("prototype")
	p.on("keydown", func(event js.Value) {
		control := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
		// Unlike key, keyCode is that of the Latin letter on a Cyrillic or Greek layout too.
		if control && event.Get("keyCode").Equal(js.ValueOf('V')) {
			event.Set("preventDefault", doNothing)
		}
	})
	p.on("paste", func(event js.Value) {
		// The game pastes for itself. Left alone, the hidden field that takes its typing would do so too.
		if event.Get("target").Get("id").Equal(js.ValueOf("ebitengine-textinput")) {
			event.Call("preventDefault")
		}
		if data := event.Get("clipboardData"); data.Truthy() {
			p.pasted = data.Call("getData", "text/plain").String()
		}
	})
}

func (p *page) ClipboardText() (string, error) { return p.pasted, nil }

func (p *page) SetClipboard(text string) error {
	window := js.Global()
	if clipboard := window.Get("navigator").Get("clipboard"); clipboard.Truthy() {
		// The browser may ask the player first, so the game cannot wait for the answer. A refusal goes to the console.
		clipboard.Call("writeText", text).Call("catch", window.Get("console").Get("warn"))
		return nil
	}
	// A page that came over plain HTTP, as a room on a local network serves it, has only this older way.
	fill := js.FuncOf(func(_ js.Value, args []js.Value) any {
		args[0].Get("clipboardData").Call("setData", "text/plain", text)
		args[0].Call("preventDefault")
		return nil
	})
	defer fill.Release()
	window.Call("addEventListener", "copy", fill)
	defer window.Call("removeEventListener", "copy", fill)
	if !window.Get("document").Call("execCommand", "copy").Bool() {
		return errors.New("the browser allows it only just after a click or key press")
	}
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
