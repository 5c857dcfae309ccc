package runtime

// maxQueuedEdges bounds the presses of one button that wait for a tick, so that
// a game which stops ticking does not replay them all when it goes on.
const maxQueuedEdges = 4

// edges is what a button did in one frame or one tick.
type edges struct{ down, up bool }

// button is a key, a mouse button, a gamepad button, a finger, or one direction
// of a gamepad axis. Frames and fixed ticks run at different rates, so each has
// its own view of the edges.
type button struct {
	held        bool
	frame, tick edges
	// downs and ups count the edges that no tick has seen yet.
	downs, ups uint8
	// withheld hides the current press, and its release, from ticks: a menu took it.
	withheld bool
	// captured hides the current press, and its release, from all but the tool that took it.
	captured bool
	// expected says that a menu will act on a press in the next frame. In that frame it becomes
	// reserved, and ticks wait for the frame to end before they see a new press.
	expected, reserved bool
}

// set records the button's position, and reports whether that is a change.
func (b *button) set(held bool) bool {
	if b.held == held {
		return false
	}
	b.held = held
	if held {
		b.withheld, b.captured = false, false
		b.frame.down = true
		b.downs = min(b.downs+1, maxQueuedEdges)
		return true
	}
	b.frame.up = true
	if !b.withheld && !b.captured {
		b.ups = min(b.ups+1, maxQueuedEdges)
	}
	return true
}

func (b *button) hiddenFromTicks() bool { return b.withheld || b.captured || b.waitsForMenu() }

func (b *button) waitsForMenu() bool { return b.reserved && b.frame.down }

// beginFrame forgets the last frame's edges. blocked says that the frame ended with the button's device blocked.
func (b *button) beginFrame(blocked bool) {
	if blocked {
		b.downs, b.ups = 0, 0
		b.captured = b.captured || b.frame.down
	}
	if !b.held {
		b.withheld, b.captured = false, false
	}
	b.frame = edges{}
	b.reserved = b.expected
	b.expected = false
}

// beginTick takes at most one press and one release from the queue.
func (b *button) beginTick() {
	if b.waitsForMenu() {
		b.tick = edges{}
		return
	}
	b.tick = edges{down: b.downs > 0, up: b.ups > 0}
	b.downs -= min(b.downs, 1)
	b.ups -= min(b.ups, 1)
}

// withhold empties the queue, and hides from ticks a press that is new: one made in this frame, or one that no tick has seen.
func (b *button) withhold() {
	if b.withheld {
		return
	}
	unseen := b.downs > 0
	b.downs, b.ups = 0, 0
	b.withheld = b.held && (unseen || b.frame.down)
	if b.withheld && !unseen {
		// A tick saw it go down, so the next must see it go up.
		b.ups = 1
	}
}
