package runtime

// maxQueuedEdges bounds the presses of one button that wait for a tick, so that
// a game which stops ticking does not replay them all when it goes on.
const maxQueuedEdges = 4

// edges is what a button did in one frame or one tick.
type edges struct{ down, up bool }

// button is a key, a mouse button or a gamepad button. Frames and fixed ticks
// run at different rates, so each has its own view of the edges.
type button struct {
	held        bool
	frame, tick edges
	// Edges that no tick has seen yet.
	downs, ups uint8
}

// set records the button's position, and reports whether that is a change.
func (b *button) set(held bool) bool {
	if b.held == held {
		return false
	}
	b.held = held
	if held {
		b.frame.down, b.downs = true, min(b.downs+1, maxQueuedEdges)
	} else {
		b.frame.up, b.ups = true, min(b.ups+1, maxQueuedEdges)
	}
	return true
}

// beginTick takes at most one press and one release from the queue.
func (b *button) beginTick() {
	b.tick = edges{down: b.downs > 0, up: b.ups > 0}
	b.downs -= min(b.downs, 1)
	b.ups -= min(b.ups, 1)
}
