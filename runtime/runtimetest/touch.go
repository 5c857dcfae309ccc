package runtimetest

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// Toucher is a [Player] who has a touch screen too. The cases about fingers run only for one. A headless.Device is one.
type Toucher interface {
	PressTouch(id int, at geom.Vec)
	MoveTouch(id int, to geom.Vec)
	ReleaseTouch(id int)
	CancelTouch(id int)
}

// touchCases returns none for a player who is no Toucher.
func touchCases(player Player) []Case {
	hand, ok := player.(Toucher)
	if !ok {
		return nil
	}
	return []Case{
		{"the first finger is the mouse", func(t *Trial) { checkFirstFinger(t, hand) }},
		{"a tap within one frame is seen", func(t *Trial) { checkShortTap(t, hand) }},
		{"a cancelled touch is released, and is no click", func(t *Trial) { checkCancelledTouch(t, hand) }},
		{"a finger can be kept from the mouse", func(t *Trial) { checkFingersApart(t, hand) }},
	}
}

func (t *Trial) mouseIsAt(want geom.Vec) bool { return t.MousePosition().Sub(want).Len() < 0.3 }

func checkFirstFinger(t *Trial, hand Toucher) {
	hand.PressTouch(1, geom.V(100, 50))
	t.Until("the button goes down", func() bool { return t.MouseWentDown(input.MouseLeft) })
	t.Check(t.mouseIsAt(geom.V(50, 25)) && t.MouseIsTouch(), "the mouse is at %v", t.MousePosition())
	t.Check(t.LastSource() == input.SourceTouch, "the last source is %v", t.LastSource())

	hand.PressTouch(2, geom.V(200, 200))
	hand.MoveTouch(1, geom.V(120, 60))
	t.Until("the mouse follows the first of two", func() bool { return len(t.Touches()) == 2 && t.mouseIsAt(geom.V(60, 30)) })
	hand.ReleaseTouch(1)
	t.Until("the button goes up", func() bool { return t.MouseWentUp(input.MouseLeft) })
	hand.ReleaseTouch(2)
	t.Until("both are lifted", func() bool { return len(t.Touches()) == 0 })
	t.Check(t.mouseIsAt(geom.V(60, 30)), "the mouse has gone to %v from where the first finger left it", t.MousePosition())

	t.checkMouse(geom.V(30, 30), geom.V(15, 15))
	t.Check(!t.MouseIsTouch(), "the real mouse did not take over")
}

func checkShortTap(t *Trial, hand Toucher) {
	hand.PressTouch(1, geom.V(40, 80))
	hand.ReleaseTouch(1)
	t.Until("it begins", func() bool { return t.saw(input.TouchBegan) })
	touches := t.Touches()
	t.Check(len(touches) == 1 && touches[0].Began, "the touches are %v", touches)
	t.Check(t.MouseWentDown(input.MouseLeft) && t.mouseIsAt(geom.V(20, 40)), "it is no click at %v", t.MousePosition())
	t.Until("it is over", func() bool { return len(t.Touches()) == 0 && !t.IsMouseHeld(input.MouseLeft) })
}

func checkCancelledTouch(t *Trial, hand Toucher) {
	hand.PressTouch(1, geom.V(40, 80))
	t.Until("the button is held", func() bool { return t.IsMouseHeld(input.MouseLeft) })
	hand.CancelTouch(1)
	t.Until("the button goes up", func() bool { return t.MouseWentUp(input.MouseLeft) })
	cancelled := slices.ContainsFunc(t.Events(), func(e input.Event) bool { return e.Kind == input.TouchEnded && e.Cancelled })
	t.Check(cancelled && len(t.Touches()) == 0, "the events are %v, and the touches %v", t.Events(), t.Touches())
	t.Check(!geom.R(0, 0, width, height).Contains(t.MousePosition()), "the release is at %v, in the picture", t.MousePosition())
}

func checkFingersApart(t *Trial, hand Toucher) {
	checkTap := func(owner input.TouchOwner) {
		t.ClaimTouches(geom.R(0, 0, width, height), owner)
		hand.PressTouch(1, geom.V(40, 80))
		t.Until("it lands", func() bool {
			t.ClaimTouches(geom.R(0, 0, width, height), owner)
			return len(t.Touches()) == 1
		})
		t.Check(t.Touches()[0].Owner == owner && !t.IsMouseHeld(input.MouseLeft), "%v holds the mouse's button, or has the wrong owner", t.Touches())
		hand.ReleaseTouch(1)
		t.Until("it is lifted", func() bool { return len(t.Touches()) == 0 })
	}
	checkTap(input.OwnerControl)
	t.SetTouchAsMouse(false)
	defer t.SetTouchAsMouse(true)
	checkTap(input.OwnerNone)
}
