package runtime_test

import (
	"slices"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

func poll(t *testing.T, rt runtime.Input, want ...input.Event) {
	t.Helper()
	rt.PollEvents()
	if !slices.Equal(rt.Events(), want) {
		t.Errorf("the events are %+v, want %+v", rt.Events(), want)
	}
}

func TestPadsComeAndGo(t *testing.T) {
	rt, device, _ := start(t)
	first, second := driver.Pad{ID: 40, Name: "First"}, driver.Pad{ID: 41, Name: "Second"}
	first.Axes[input.AxisLeftTrigger] = 0.6
	device.SetPads(first, second)
	poll(t, rt, input.Event{Kind: input.PadConnected}, input.Event{Kind: input.PadButtonPressed, Button: input.PadLeftTrigger},
		input.Event{Kind: input.PadConnected, Pad: 1})
	device.SetPads(second)
	poll(t, rt, input.Event{Kind: input.PadButtonReleased, Button: input.PadLeftTrigger}, input.Event{Kind: input.PadDisconnected})
	if rt.IsPadConnected(0) || rt.PadName(1) != "Second" || !rt.PadWentUp(0, input.PadLeftTrigger) || rt.IsPadHeld(-1, 0) {
		t.Error("the second pad should keep its number, and the first let go")
	}
	device.SetPads(second, driver.Pad{ID: 42})
	poll(t, rt, input.Event{Kind: input.PadConnected})
}

func TestDeadZoneIsRoundAndSmooth(t *testing.T) {
	rt, device, _ := start(t)
	for raw, want := range map[geom.Vec]geom.Vec{{X: 0.1, Y: 0.15}: {}, {X: 0.36, Y: -0.48}: {X: 0.3, Y: -0.4}, {X: 1, Y: 1}: {X: 0.707, Y: 0.707}} {
		device.SetPads(driver.Pad{Axes: [6]float32{input.AxisRightX: raw.X, raw.Y}})
		rt.PollEvents()
		if got := geom.V(rt.PadAxis(0, input.AxisRightX), rt.PadAxis(0, input.AxisRightY)); got.Sub(want).Len() > 0.001 {
			t.Errorf("%v reads as %v, want %v", raw, got, want)
		}
	}
}

func TestTouchesAreInLogicalCoordinates(t *testing.T) {
	rt, device, _ := start(t)
	rt.SetTouchAsMouse(false)
	device.Resize(228, 128)
	device.SetTouches(input.Touch{ID: 3, Position: geom.V(70, 40)})
	poll(t, rt, input.Event{Kind: input.MouseMoved, Position: geom.V(-25, 0)}, input.Event{Kind: input.TouchBegan, Touch: 3, Position: geom.V(10, 20)})
	device.SetTouches()
	poll(t, rt, input.Event{Kind: input.TouchEnded, Touch: 3, Position: geom.V(10, 20)})
}

func TestBlockedDevicesLookIdleForOneFrame(t *testing.T) {
	rt, device, _ := start(t)
	device.PressKey(input.KeyA)
	device.PressMouse(input.MouseLeft)
	rt.PollEvents()
	rt.BlockInput(input.Keyboard)
	if rt.IsKeyHeld(input.KeyA) || !rt.MouseWentDown(input.MouseLeft) || len(rt.Events()) != 1 {
		t.Error("only the keyboard should be blocked")
	}
	rt.PollEvents()
	if !rt.IsKeyHeld(input.KeyA) {
		t.Error("the block outlasted the frame")
	}
}

func FuzzPadMappings(f *testing.F) {
	f.Add("03000000123400005678000000010000,Pad,a:b0,lefty:-a1~,dpup:h0.1,platform:Linux,\r\n#\n")
	rt, _, _ := start(f)
	f.Fuzz(func(t *testing.T, database string) {
		if rt.AddPadMappings(database) == nil && rt.AddPadMappings(database+"\nbad") == nil {
			t.Error("a bad line went unnoticed")
		}
	})
}

func TestWhatWasBlockedReachesNoLaterTick(t *testing.T) {
	rt, device, _ := start(t)
	device.TapKey(input.KeyEnter)
	device.Type("name")
	device.PressMouse(input.MouseLeft)
	rt.PollEvents()
	rt.BlockInput(input.Keyboard)
	rt.PollEvents()
	rt.BeginTick()
	if rt.KeyWentDown(input.KeyEnter) || len(rt.TypedText()) > 0 || !rt.MouseWentDown(input.MouseLeft) {
		t.Error("the tick should see the mouse, and nothing of the keyboard")
	}
}
