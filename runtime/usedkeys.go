package runtime

import (
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// usedKeys remembers the keys that the game has asked about, so that a browser may keep the rest for its shortcuts.
// A key stays used: a game that asks about F5 only in its ticks must not be reloaded by it during a pause.
type usedKeys struct {
	// asked is nil where nothing shares the keyboard.
	asked *[input.KeyCount]bool
	// claimed makes every key used, until the next frame.
	claimed bool
}

func (u *usedKeys) init(d driver.Driver) {
	if keyboard, ok := d.(driver.SharedKeyboard); ok {
		u.asked = new([input.KeyCount]bool)
		keyboard.NotifyKeyUse(func(key input.Key) bool { return u.claimed || u.asked[key] })
	}
}

func (u *usedKeys) add(key input.Key) {
	if u.asked != nil && key < input.KeyCount {
		u.asked[key] = true
	}
}

func (in *inputs) ClaimKeys() { in.usedKeys.claimed = true }
