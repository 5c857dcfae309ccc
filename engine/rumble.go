package engine

import (
	"time"

	"github.com/sortie/sortie/runtime/input"
)

// Rumble shakes the gamepads of a player, if that player sits at this machine, with a strength
// from 0 to 1. A tick may call it: like a sound, it happens once however often the tick runs.
func (e *Engine) Rumble(player int, strength float32, duration time.Duration) {
	if e.sounds != nil && !e.sounds.isNew(soundCall{op: rumble, index: checkPlayer(player)}) {
		return
	}
	for seat := range e.Actions.Seats().All() {
		if e.PlayerAt(seat) != checkPlayer(player) {
			continue
		}
		for pad := range input.MaxPads {
			if e.Actions.DevicesOf(seat)&Pad(pad) != 0 {
				e.Runtime.Rumble(pad, strength, strength, duration)
			}
		}
	}
}
