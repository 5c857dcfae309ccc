package controls

import (
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime"
)

// Capture waits for the player's next key, button or push of a stick. The zero value is idle.
type Capture struct{ phase phase }

type phase uint8

const (
	idle    phase = iota
	arming        // until the press that began it is over, and the sticks are centred
	waiting       // for the new key or button
	ending        // until that one is over
)

// Start begins to wait.
func (c *Capture) Start() { c.phase = arming }

// Cancel stops waiting.
func (c *Capture) Cancel() { c.phase = idle }

// Waiting reports whether to ask the player for a press.
func (c *Capture) Waiting() bool { return c.phase == arming || c.phase == waiting }

// Active reports whether a menu should ignore the player: while it waits, and until the press that it took is over.
func (c *Capture) Active() bool { return c.phase != idle }

// Step reads one frame's input, and returns the press in the frame in which it comes.
func (c *Capture) Step(in runtime.Input) (b engine.Binding, captured bool) {
	if c.phase == idle {
		return engine.Binding{}, false
	}
	b, pressed := engine.Capture(in)
	switch {
	case c.phase == arming && !pressed:
		c.phase = waiting
	case c.phase == ending && !pressed:
		c.phase = idle
	case c.phase == waiting && pressed:
		c.phase = ending
		return b, true
	}
	return engine.Binding{}, false
}
