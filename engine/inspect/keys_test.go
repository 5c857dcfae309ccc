package inspect_test

import (
	"testing"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

func TestAHeldEscapeThatTheInspectorTookNeverReachesTheGame(t *testing.T) {
	r := newRig(t)
	pause := r.e.Actions.Define("pause", engine.Key(input.KeyEscape))
	seen := 0
	count := func(in *engine.Input) {
		if in.Held(pause) || in.Pressed(pause) || in.Released(pause) {
			seen++
		}
	}
	r.e.Add(engine.Frame, "pause menu", func() { count(r.e.FrameInput()) })
	r.e.Add(engine.Tick, "pause menu", func() { count(r.e.Input()) })
	r.SetOpen(true)
	r.frames(2)
	r.control(input.KeyF)
	holdEscape := func() {
		r.PressKey(input.KeyEscape)
		r.frames(30)
		r.ReleaseKey(input.KeyEscape)
		r.frames(2)
	}
	// The first ends the typing, and the second takes the focus away, and so the inspector's claim on the keyboard.
	holdEscape()
	holdEscape()
	equal(t, "the times that the game saw Escape leave the search field", seen, 0)
	r.SetOpen(false)
	holdEscape()
	equal(t, "the game sees Escape once the inspector is closed", seen > 0, true)
}
