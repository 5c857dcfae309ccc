//go:build !js

package assets

// A turn is the time for which loading in the background may keep a browser's one thread. Elsewhere it has threads of its own.
type turn struct{}

func (*turn) yieldIfOver() {}
