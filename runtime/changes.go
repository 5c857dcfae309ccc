package runtime

import (
	"sync"

	"github.com/sortie/sortie/assets"
)

// changes carries news of replaced and destroyed resources from any goroutine
// to the game's, which alone may call the driver.
type changes struct {
	mu      sync.Mutex
	pending []func()
}

func (rt *Runtime) observeChanges() {
	forward(rt, rt.forgetTexture, rt.forgetTexture)
	forward(rt, rt.forgetSprite, rt.forgetSprite)
	forward(rt, rt.forgetFont, rt.forgetFont)
	forward(rt, rt.reloadShader, rt.forgetShader)
}

func forward[T any](rt *Runtime, replaced, destroyed func(assets.ID[T])) {
	assets.Observe(rt.manager, func(id assets.ID[T], change assets.Change) {
		apply := replaced
		if change == assets.Destroyed {
			apply = destroyed
		}
		rt.changes.mu.Lock()
		defer rt.changes.mu.Unlock()
		rt.changes.pending = append(rt.changes.pending, func() { apply(id) })
	})
}

func (rt *Runtime) applyChanges() {
	rt.changes.mu.Lock()
	pending := rt.changes.pending
	rt.changes.pending = nil
	rt.changes.mu.Unlock()
	for _, apply := range pending {
		apply()
	}
}
