package runtimetest

import (
	goruntime "runtime"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func (t *Trial) saw(kind input.EventKind) bool {
	return slices.ContainsFunc(t.Events(), func(e input.Event) bool { return e.Kind == kind })
}

// checkMouse moves the pointer to a pixel of the window, and waits until it is at a logical position.
func (t *Trial) checkMouse(pixel, want geom.Vec) {
	t.t.Helper()
	t.Player.MoveMouse(pixel)
	t.Until("the mouse arrives", func() bool { return t.MousePosition().Sub(want).Len() < 0.3 })
}

var inputCases = []Case{
	{"a key is held", func(t *Trial) {
		for _, key := range []input.Key{input.KeyW, input.KeyShiftLeft} {
			t.Player.PressKey(key)
			t.Until("it goes down", func() bool { return t.KeyWentDown(key) })
			t.Check(slices.Contains(t.Events(), input.Event{Kind: input.KeyPressed, Key: key}), "the events are %v", t.Events())
			t.Frame()
			t.Check(t.IsKeyHeld(key) && !t.KeyWentDown(key) && !t.KeyWentUp(key), "in the next frame %v should be held, with no edge", key)
			t.Player.ReleaseKey(key)
			t.Until("it goes up", func() bool { return t.KeyWentUp(key) })
			t.Check(!t.IsKeyHeld(key), "%v is still held", key)
		}
	}},
	{"a tap of every key is seen", func(t *Trial) {
		for key := input.KeyNone + 1; key < input.KeyCount; key++ {
			// X11's usual layouts have no F13 to F24, desktops take Print Screen, and locks are tapped twice to undo them.
			if input.KeyF13 <= key && key <= input.KeyF24 || key == input.KeyPrintScreen {
				continue
			}
			// Nor has Windows's US layout an equals sign on the keypad.
			if key == input.KeyNumpadEqual && goruntime.GOOS == "windows" {
				continue
			}
			for range map[bool]int{false: 1, true: 2}[key == input.KeyCapsLock || key == input.KeyNumLock] {
				t.Player.TapKey(key)
				t.Until(key.String()+" goes down", func() bool { return t.KeyWentDown(key) })
				t.Check(t.IsKeyHeld(key), "%v went down without being held", key)
				t.Until(key.String()+" is up", func() bool { return !t.IsKeyHeld(key) })
			}
		}
	}},
	{"polling alone sees a key", func(t *Trial) {
		t.Player.TapKey(input.KeyP)
		for start := time.Now(); !t.KeyWentDown(input.KeyP) && time.Since(start) < time.Minute; time.Sleep(time.Millisecond) {
			t.PollEvents()
		}
		t.Check(t.KeyWentDown(input.KeyP), "the key never arrived")
	}},
	{"key labels", func(t *Trial) {
		for key, want := range map[input.Key]string{
			input.KeyQ: "Q", input.KeyDigit1: "1", input.KeySemicolon: ";", input.KeyArrowLeft: "Left", input.KeySpace: "Space", input.KeyNumpad1: "Numpad1", input.KeyF24: "F24",
		} {
			t.Check(t.KeyLabel(key) == want, "%v is labelled %q, want %q", key, t.KeyLabel(key), want)
		}
		// Asking about a key that the system lacks must not end the game.
		for key := input.KeyNone + 1; key < input.KeyCount; key++ {
			t.Check(t.KeyLabel(key) != "", "%v has no label", key)
		}
	}},
	{"typed text", func(t *Trial) {
		const want = "Hi, 2 U!"
		t.Player.Type(want)
		var typed []rune
		t.Until("all is typed", func() bool { typed = append(typed, t.TypedText()...); return len(typed) >= len(want) })
		t.Check(string(typed) == want, "typed %q", string(typed))
	}},
	{"typed text through the input method", func(t *Trial) {
		// Text must come once, however it is spread over the frames in which the input method is turned on, moved and left.
		for round, want := range []string{"Hi, 2 U!", "again"} {
			t.AcceptText(geom.R(10, 10, 0, 12))
			t.Player.Type(want)
			var typed []rune
			t.Until("all is typed", func() bool {
				typed = append(typed, t.TypedText()...)
				t.AcceptText(geom.R(float32(10+len(typed)), 10, 0, 12))
				return len(typed) >= len(want)
			})
			t.Player.TapKey(input.KeyBackspace)
			t.Until("keys still arrive", func() bool {
				typed = append(typed, t.TypedText()...)
				t.AcceptText(geom.R(50, 10, 0, 12))
				return t.KeyWentDown(input.KeyBackspace)
			})
			t.Check(string(typed) == want, "round %d: typed %q", round, string(typed))
			t.Frame()
			t.Frame()
		}
	}},
	{"mouse", func(t *Trial) {
		t.checkMouse(geom.V(100, 50), geom.V(50, 25))
		for button := range input.MouseButtonCount {
			t.Player.PressMouse(button)
			t.Until(button.String()+" goes down", func() bool { return t.MouseWentDown(button) })
			t.Frame()
			t.Check(t.IsMouseHeld(button), "%v is not held", button)
			t.Player.ReleaseMouse(button)
			t.Until(button.String()+" goes up", func() bool { return t.MouseWentUp(button) })
		}
		t.Player.PressMouse(input.MouseLeft)
		t.Player.ReleaseMouse(input.MouseLeft)
		t.Until("a click is seen", func() bool { return t.MouseWentDown(input.MouseLeft) })
		for _, turn := range []geom.Vec{{Y: 1}, {X: -1}} {
			t.Player.TurnWheel(turn)
			t.Until("the wheel turns", func() bool { return t.MouseWheel() != geom.Vec{} })
			t.Check(t.MouseWheel() == turn, "the wheel turned %v, want %v", t.MouseWheel(), turn)
		}
	}},
	{"losing the focus releases keys", func(t *Trial) {
		t.Player.PressKey(input.KeyD)
		defer t.Player.ReleaseKey(input.KeyD)
		t.Until("the key is held", func() bool { return t.IsKeyHeld(input.KeyD) })
		t.Player.SetFocused(false)
		t.Until("the focus goes", func() bool { return t.saw(input.FocusLost) })
		t.Check(!t.IsFocused() && !t.IsKeyHeld(input.KeyD), "still focused, or the key is still held")
		t.Player.ReleaseKey(input.KeyD)
		t.Player.SetFocused(true)
		t.Until("the focus returns", func() bool { return t.saw(input.FocusGained) })
	}},
	{"gamepad mappings", func(t *Trial) {
		const device = "03000000123400005678000000010000,Test pad,"
		t.Must(t.AddPadMappings("\ufeff# A comment.\r\n" + device + "a:b0,leftx:a0,dpup:h0.1,platform:Linux,\r\n"))
		for _, bad := range []string{"nonsense", device + "a:q", device + "a", "12,short,a:b0"} {
			t.Check(t.AddPadMappings(bad) != nil, "%q is no error", bad)
		}
		// These are well formed, so whether they are errors is up to the backend. They must not crash it.
		for _, odd := range []string{device + "a:b999,leftx:a999,", device + "elbow:b1,", "03000000123400005678000000010000," + string(make([]byte, 200)) + ",a:b0"} {
			_ = t.AddPadMappings(odd)
			t.Frame()
		}
	}},
}
