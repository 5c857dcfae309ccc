package download

import (
	"context"
	"syscall/js"
)

// page is the object that the loader of "sortie web" offers to the program.
type page struct{ loader js.Value }

// pageParts returns nil under any other loader, whose program has every file embedded.
func pageParts() partSource {
	loader := js.Global().Get("sortiePage")
	if !loader.Truthy() {
		return nil
	}
	return &page{loader}
}

func (p *page) has(part int) bool { return p.loader.Call("bytesOf", part).Truthy() }

func (p *page) read(part, offset int, into []byte) {
	if !p.has(part) {
		<-whenDone(p.loader.Call("waitFor", part))
	}
	js.CopyBytesToGo(into, p.loader.Call("bytesOf", part).Call("subarray", offset))
}

func (p *page) waitForAll(ctx context.Context) error {
	wait := p.loader.Call("waitForAll")
	defer wait.Call("end")
	select {
	case <-whenDone(wait.Get("done")):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// whenDone returns a channel that is closed when a promise is fulfilled. The loader's are never rejected: it tries again.
func whenDone(promise js.Value) <-chan struct{} {
	done := make(chan struct{})
	var fulfilled js.Func
	fulfilled = js.FuncOf(func(js.Value, []js.Value) any {
		fulfilled.Release()
		close(done)
		return nil
	})
	promise.Call("then", fulfilled)
	return done
}
