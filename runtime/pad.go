package runtime

import (
	"fmt"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// A trigger lets go a little below where it presses, so that it cannot flutter.
const (
	triggerPress   = 0.5
	triggerRelease = 0.4
)

// An axis counts as pressed, so that a menu or a tool can take it, from half way until it is back near the centre.
const (
	axisPress   = 0.5
	axisRelease = 0.2
)

type pad struct {
	driver.Pad
	connected bool
}

func (in *inputs) readPads(now []driver.Pad) {
	for slot := range in.pads {
		p := &in.pads[slot]
		if p.connected && !slices.ContainsFunc(now, func(q driver.Pad) bool { return q.ID == p.ID }) {
			in.setPad(slot, pad{})
			in.emit(input.Event{Kind: input.PadDisconnected, Pad: slot})
		}
	}
	for _, state := range now {
		slot := slices.IndexFunc(in.pads[:], func(p pad) bool { return p.connected && p.ID == state.ID })
		if slot < 0 {
			slot = slices.IndexFunc(in.pads[:], func(p pad) bool { return !p.connected })
			if slot < 0 {
				continue
			}
			in.emit(input.Event{Kind: input.PadConnected, Pad: slot})
		}
		in.setPad(slot, pad{state, true})
	}
}

func (in *inputs) setPad(slot int, p pad) {
	pulled := func(b input.PadButton, axis input.PadAxis) {
		p.Buttons[b] = p.Axes[axis] >= triggerPress || in.pads[slot].Buttons[b] && p.Axes[axis] > triggerRelease
	}
	pulled(input.PadLeftTrigger, input.AxisLeftTrigger)
	pulled(input.PadRightTrigger, input.AxisRightTrigger)
	in.pads[slot] = p
	for b := range input.PadButtonCount {
		if in.buttons[padButtonIndex(slot, b)].set(p.Buttons[b]) {
			kind := input.PadButtonReleased
			if p.Buttons[b] {
				kind = input.PadButtonPressed
			}
			in.emit(input.Event{Kind: kind, Pad: slot, Button: b})
		}
	}
	for axis := range input.PadAxisCount {
		for _, direction := range [...]float32{-1, 1} {
			b := in.axisButton(slot, axis, direction)
			tilt := geom.Mul(p.Axes[axis], direction)
			b.set(tilt >= axisPress || b.held && tilt > axisRelease)
		}
	}
}

func padButtonIndex(slot int, b input.PadButton) int {
	return firstPadButton + slot*buttonsPerPad + int(b)
}

// axisButton returns the button that stands for the direction of an axis that has the sign of tilt.
func (in *inputs) axisButton(slot int, axis input.PadAxis, tilt float32) *button {
	index := padButtonIndex(slot, input.PadButtonCount) + 2*int(axis)
	if tilt > 0 {
		index++
	}
	return &in.buttons[index]
}

func (in *inputs) padButton(slot int, b input.PadButton) sample {
	return in.sample(input.Pads, padButtonIndex(slot, b), uint(slot) < input.MaxPads && b < input.PadButtonCount)
}

func (in *inputs) IsPadHeld(slot int, b input.PadButton) bool   { return in.padButton(slot, b).held }
func (in *inputs) PadWentDown(slot int, b input.PadButton) bool { return in.padButton(slot, b).down }
func (in *inputs) PadWentUp(slot int, b input.PadButton) bool   { return in.padButton(slot, b).up }

func (in *inputs) IsPadConnected(slot int) bool {
	return uint(slot) < input.MaxPads && in.pads[slot].connected
}

func (in *inputs) PadName(slot int) string {
	if !in.IsPadConnected(slot) {
		return ""
	}
	return in.pads[slot].Name
}

func (in *inputs) SetDeadZone(radius float32) {
	if !(0 <= radius && radius < 1) {
		panic(fmt.Sprintf("runtime: SetDeadZone(%v): give a radius from 0 to below 1", radius))
	}
	in.deadZone = radius
}

func (in *inputs) PadAxis(slot int, axis input.PadAxis) float32 {
	if !in.IsPadConnected(slot) || axis >= input.PadAxisCount {
		return 0
	}
	axes := &in.pads[slot].Axes
	if in.hidden(input.Pads, in.axisButton(slot, axis, axes[axis])) {
		return 0
	}
	tilt := geom.Abs(axes[axis])
	if axis < input.AxisLeftTrigger {
		// A round dead zone keeps a stick's direction; one per axis would snap it to the compass points.
		tilt = geom.V(axes[axis&^1], axes[axis|1]).Len()
	}
	if !(tilt > in.deadZone) {
		return 0
	}
	return axes[axis] / tilt * (min(tilt, 1) - in.deadZone) / (1 - in.deadZone)
}

// Rumble implements [IRuntime].
func (rt *Runtime) Rumble(slot int, strong, weak float32, duration time.Duration) {
	if rumbler, ok := rt.driver.(driver.Rumbler); ok && rt.IsPadConnected(slot) {
		rumbler.Rumble(rt.pads[slot].ID, geom.Clamp(strong, 0, 1), geom.Clamp(weak, 0, 1), max(duration, 0))
	}
}
