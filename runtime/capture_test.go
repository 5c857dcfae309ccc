package runtime_test

import (
	"testing"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// control is something that a player can hold.
type control struct {
	device input.Devices
	set    func(d *headless.Device, held bool)
	// seen reports any sign of it: that it is held, or has just gone down or up.
	seen func(in runtime.Input) bool
}

func setAxis(axis input.PadAxis, value float32) func(*headless.Device, bool) {
	return func(d *headless.Device, held bool) {
		var pad driver.Pad
		if held {
			pad.Axes[axis] = value
		}
		d.SetPads(pad)
	}
}

var controls = map[string]control{
	"key": {input.Keyboard, func(d *headless.Device, held bool) {
		if held {
			d.PressKey(input.KeySpace)
			d.Type(" ")
		} else {
			d.ReleaseKey(input.KeySpace)
		}
	}, func(in runtime.Input) bool {
		return in.IsKeyHeld(input.KeySpace) || in.KeyWentUp(input.KeySpace) || len(in.TypedText()) > 0
	}},
	"mouse": {input.Pointer, func(d *headless.Device, held bool) {
		if held {
			d.PressMouse(input.MouseLeft)
		} else {
			d.ReleaseMouse(input.MouseLeft)
		}
	}, func(in runtime.Input) bool { return in.IsMouseHeld(input.MouseLeft) || in.MouseWentUp(input.MouseLeft) }},
	"touch": {input.Pointer, func(d *headless.Device, held bool) {
		d.SetTouches()
		if held {
			d.SetTouches(input.Touch{ID: 7})
		}
	}, func(in runtime.Input) bool { return len(in.Touches()) > 0 }},
	"pad button": {input.Pads, func(d *headless.Device, held bool) {
		var pad driver.Pad
		pad.Buttons[input.PadSouth] = held
		d.SetPads(pad)
	}, func(in runtime.Input) bool { return in.IsPadHeld(0, input.PadSouth) || in.PadWentUp(0, input.PadSouth) }},
	"stick": {input.Pads, setAxis(input.AxisLeftY, -1), func(in runtime.Input) bool { return in.PadAxis(0, input.AxisLeftY) != 0 }},
	"trigger": {input.Pads, setAxis(input.AxisRightTrigger, 1), func(in runtime.Input) bool {
		return in.PadAxis(0, input.AxisRightTrigger) != 0 || in.IsPadHeld(0, input.PadRightTrigger)
	}},
}

// player holds one control, and runs frames in the order that an engine does.
type player struct {
	control
	*runtime.Runtime
	hands *headless.Device
}

// views says who saw a control in a frame.
type views struct{ tool, frame, tick bool }

type frameKind int

const (
	playing frameKind = iota
	paused
	blocked
)

func (p player) frame(held bool, kind frameKind) (v views) {
	p.set(p.hands, held)
	p.PollEvents()
	v.tool = p.seen(p)
	if kind == blocked {
		p.BlockInput(p.device)
	}
	p.EndTools()
	v.frame = p.seen(p)
	if kind == paused {
		p.DiscardTickInput()
		return v
	}
	p.BeginTick()
	v.tick = p.seen(p)
	p.EndTick()
	return v
}

func eachControl(t *testing.T, test func(t *testing.T, p player)) {
	for name, c := range controls {
		t.Run(name, func(t *testing.T) {
			rt, device, _ := start(t)
			device.SetPads(driver.Pad{})
			rt.PollEvents()
			test(t, player{c, rt, device})
		})
	}
}

func TestAPressInAPauseReachesNoTick(t *testing.T) {
	eachControl(t, func(t *testing.T, p player) {
		p.frame(true, paused)
		for range 10 {
			if v := p.frame(true, playing); v.tick || !v.frame {
				t.Fatalf("while it is held it is seen by %+v, want frames only", v)
			}
		}
		if p.frame(false, playing).tick {
			t.Error("a tick saw the release")
		}
		if !p.frame(true, playing).tick {
			t.Error("the next press was lost")
		}
	})
}

func TestWhatWasHeldBeforeAPauseOrAToolIsHeldAfterIt(t *testing.T) {
	eachControl(t, func(t *testing.T, p player) {
		p.frame(true, playing)
		for _, kind := range []frameKind{paused, blocked} {
			p.frame(true, kind)
			p.frame(true, kind)
			if v := p.frame(true, playing); !v.tick || !v.frame {
				t.Errorf("it is seen only by %+v", v)
			}
		}
	})
}

func TestAToolKeepsItsPressUntilTheRelease(t *testing.T) {
	eachControl(t, func(t *testing.T, p player) {
		for range 3 {
			if v := p.frame(true, blocked); v != (views{tool: true}) {
				t.Fatalf("while the tool blocks it, it is seen by %+v", v)
			}
		}
		p.BlockInput(0)
		if !p.seen(p) {
			t.Error("the tool cannot see its own press while it draws")
		}
		p.BlockInput(p.device)
		for _, held := range []bool{true, true, true, false} {
			if v := p.frame(held, playing); v.frame || v.tick || len(p.Events()) > 0 {
				t.Fatalf("after the tool has let go, it is seen by %+v, with the events %v", v, p.Events())
			}
		}
		if v := p.frame(true, playing); !v.frame || !v.tick {
			t.Errorf("the next press is seen only by %+v", v)
		}
	})
}

func TestATickRunByHandInAPauseSeesWhatIsHeld(t *testing.T) {
	eachControl(t, func(t *testing.T, p player) {
		p.frame(true, paused)
		p.RestoreTickInput()
		p.BeginTick()
		if !p.seen(p) {
			t.Error("it is still withheld")
		}
	})
}

func TestAPressTakenAfterATickSawItGoesUp(t *testing.T) {
	rt, device, _ := start(t)
	device.PressKey(input.KeySpace)
	rt.PollEvents()
	rt.BeginTick()
	rt.EndTick()
	rt.WithholdPresses(input.Keyboard)
	rt.PollEvents()
	rt.BeginTick()
	if rt.IsKeyHeld(input.KeySpace) || !rt.KeyWentUp(input.KeySpace) {
		t.Error("the next tick should see the key go up")
	}
}
