package speaker

import (
	"syscall/js"

	"github.com/ebitengine/oto/v3"
)

// await returns when the browser allows sound. From then on the page is silent
// while it is hidden, as the game gets no frames in which to pause itself.
func await(context *oto.Context, ready <-chan struct{}) {
	document := js.Global().Get("document")
	// oto asks for sound when it sees a key or button released, and so misses a gesture made while the game loaded.
	if user := js.Global().Get("navigator").Get("userActivation"); user.Truthy() && user.Get("hasBeenActive").Bool() {
		document.Call("dispatchEvent", js.Global().Get("Event").New("keyup"))
	}
	<-ready
	follow := func(js.Value, []js.Value) any {
		// Neither call can fail in a browser.
		if document.Get("hidden").Bool() {
			_ = context.Suspend()
		} else {
			_ = context.Resume()
		}
		return nil
	}
	follow(js.Undefined(), nil)
	document.Call("addEventListener", "visibilitychange", js.FuncOf(follow))
}
