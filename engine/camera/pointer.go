package camera

import (
	"slices"

	"github.com/sortie/sortie/engine"
)

// UseWorldPointer makes [engine.Input.Pointer] the point of the world that the mouse is on. Ticks cannot
// work that out, since views differ between machines; as input, it is recorded and sent like any other.
// Over another player's view, the mouse still counts as in its own player's.
func (s *System) UseWorldPointer(e *engine.Engine) {
	e.Actions.UsePointer = true
	e.AddController("camera", func(seat int, in engine.Input) engine.Input {
		if e.Actions.DevicesOf(seat)&engine.LeftKeys == 0 || len(s.shots) == 0 {
			return in
		}
		player := e.PlayerAt(seat)
		shot, ok := s.ShotAt(in.Pointer)
		if !ok || shot.Player >= 0 && shot.Player != player {
			own := slices.IndexFunc(s.shots, func(shot Shot) bool { return shot.Player == player })
			shot = s.shots[max(own, 0)]
		}
		in.Pointer = shot.ToWorld(in.Pointer)
		return in
	})
}
