package view

import (
	"slices"

	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/runtime/input"
)

// InstallPause lets the player pause, and quit when not in the thick of play.
// If attended, the game also pauses when its window loses the focus.
func InstallPause(e *engine.Engine, game *rules.Game, attended bool) {
	rt, controls := e.Runtime, &game.Controls
	e.Add(engine.Frame, "pause", func() {
		in, playing := e.FrameInput(), game.Session.Phase == rules.Playing
		if s := game.Session; in.Pressed(controls.Start) && (s.Phase == rules.Title || s.Over()) {
			game.Orders.Start(rules.Setup{})
		} else if in.Pressed(controls.Start) && s.Phase == rules.Continue {
			game.Orders.Continue()
		}
		if in.Pressed(controls.Quit) && (e.Paused || !playing) {
			rt.CloseWindow()
		}
		if rt.KeyWentDown(input.KeyF11) {
			rt.SetFullscreen(!rt.IsFullscreen())
		}
		left := attended && slices.Contains(rt.Events(), input.Event{Kind: input.FocusLost})
		switch {
		case playing && !e.Paused && (left || in.Pressed(controls.Pause)):
			e.Paused = true
			rt.PauseMusic()
			rt.PauseSounds()
		case e.Paused && in.Pressed(controls.Pause):
			e.Paused = false
			rt.ResumeMusic()
			rt.ResumeSounds()
		}
	})
}
