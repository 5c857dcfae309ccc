package engine

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

type control uint8

const (
	keyControl control = iota
	mouseControl
	buttonControl
	axisControl
	touchButtonControl
	touchAxisControl
)

// Binding is a key, a mouse button, or a button or one direction of an axis, on a gamepad or on
// the screen. As text it is "key:Space", "mouse:Left", "pad:South", "pad:LeftX-" or
// "touch:South"; "pad2:South" is the second gamepad's alone, and "key2:Period" belongs to [RightKeys].
type Binding struct {
	control  control
	code     uint8
	negative bool
	// pad counts from 1. 0 is any.
	pad uint8
	// right means that a key belongs to RightKeys, and not to LeftKeys.
	right bool
}

// Key binds a key.
func Key(key input.Key) Binding { return Binding{control: keyControl, code: uint8(key)} }

// Mouse binds a mouse button.
func Mouse(button input.MouseButton) Binding {
	return Binding{control: mouseControl, code: uint8(button)}
}

// Button binds a button of any gamepad that the player has.
func Button(button input.PadButton) Binding {
	return Binding{control: buttonControl, code: uint8(button)}
}

// Axis binds an axis of any gamepad that the player has, in the direction -1 or +1.
func Axis(axis input.PadAxis, direction int) Binding {
	return Binding{control: axisControl, code: uint8(axis), negative: direction < 0}
}

// OnPad returns a gamepad binding that listens to one pad only, counting from 0.
func (b Binding) OnPad(pad int) Binding {
	if pad < 0 || pad >= input.MaxPads {
		panic(fmt.Sprintf("engine: OnPad(%d): give a pad from 0 to %d", pad, input.MaxPads-1))
	}
	if b.Device() == input.Pads {
		b.pad = uint8(pad + 1)
	}
	return b
}

// OnRightKeys returns a key binding for the player who has [RightKeys], when two share the keyboard.
func (b Binding) OnRightKeys() Binding {
	b.right = b.control == keyControl
	return b
}

// listensTo returns the devices that can work b.
func (b Binding) listensTo() Devices {
	switch {
	case b.right:
		return RightKeys
	case b.Device() != input.Pads:
		return LeftKeys
	case b.pad == 0:
		return AllPads
	}
	return Pad(int(b.pad) - 1)
}

// Device returns the kind of device that b is on.
func (b Binding) Device() input.Devices {
	return [...]input.Devices{input.Keyboard, input.Pointer, input.Pads, input.Pads, input.Pointer, input.Pointer}[b.control]
}

// Label returns what to call b in front of a player, on the keyboard layout in use.
func (b Binding) Label(in runtime.Input) string {
	switch b.control {
	case keyControl:
		return in.KeyLabel(input.Key(b.code))
	case mouseControl:
		return "Mouse " + b.name()
	case touchButtonControl, touchAxisControl:
		return "Touch " + b.name()
	}
	return "Pad " + b.name()
}

func (b Binding) name() string {
	switch {
	case b.control == keyControl:
		return input.Key(b.code).String()
	case b.control == mouseControl:
		return input.MouseButton(b.code).String()
	case b.control == buttonControl, b.control == touchButtonControl:
		return input.PadButton(b.code).String()
	case b.negative:
		return input.PadAxis(b.code).String() + "-"
	}
	return input.PadAxis(b.code).String() + "+"
}

// String returns the text form.
func (b Binding) String() string {
	device := [...]string{"key", "mouse", "pad", "pad", "touch", "touch"}[b.control]
	if b.pad != 0 {
		device += strconv.Itoa(int(b.pad))
	}
	if b.right {
		device += "2"
	}
	return device + ":" + b.name()
}

// MarshalText writes the text form.
func (b Binding) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads the text form, in any letter case.
func (b *Binding) UnmarshalText(text []byte) error {
	device, name, _ := strings.Cut(string(text), ":")
	device = strings.ToLower(strings.TrimSpace(device))
	name = strings.TrimSpace(name)
	var parsed Binding
	if len(device) == 4 && device[:3] == "pad" && '1' <= device[3] && device[3] <= '0'+input.MaxPads {
		parsed.pad = device[3] - '0'
		device = "pad"
	}
	var err error
	switch {
	case device == "key" || device == "key2":
		parsed.right = device == "key2"
		err = (*input.Key)(&parsed.code).UnmarshalText([]byte(name))
	case device == "mouse":
		parsed.control = mouseControl
		err = (*input.MouseButton)(&parsed.code).UnmarshalText([]byte(name))
	case (device == "pad" || device == "touch") && (strings.HasSuffix(name, "-") || strings.HasSuffix(name, "+")):
		parsed.control = axisControl
		parsed.negative = strings.HasSuffix(name, "-")
		err = (*input.PadAxis)(&parsed.code).UnmarshalText([]byte(name[:len(name)-1]))
	case device == "pad" || device == "touch":
		parsed.control = buttonControl
		err = (*input.PadButton)(&parsed.code).UnmarshalText([]byte(name))
	default:
		return fmt.Errorf("%q is not a binding such as key:Space, key2:Period, mouse:Left, pad:South, pad2:LeftX- or touch:South", text)
	}
	if err == nil && device == "touch" {
		parsed, err = parsed.movedToScreen()
	}
	if err == nil {
		*b = parsed
	}
	return err
}

// read returns how hard b, which is not on the screen, is held on the given devices, and whether it has just gone down.
func (b Binding) read(in runtime.Input, on Devices) (strength float32, pressed bool) {
	on &= b.listensTo()
	if on == 0 {
		return 0, false
	}
	held := false
	switch b.control {
	case keyControl:
		held, pressed = in.IsKeyHeld(input.Key(b.code)), in.KeyWentDown(input.Key(b.code))
	case mouseControl:
		held, pressed = in.IsMouseHeld(input.MouseButton(b.code)), in.MouseWentDown(input.MouseButton(b.code))
	default:
		for pad := range input.MaxPads {
			switch {
			case on&Pad(pad) == 0 || !in.IsPadConnected(pad):
			case b.control == buttonControl:
				held = held || in.IsPadHeld(pad, input.PadButton(b.code))
				pressed = pressed || in.PadWentDown(pad, input.PadButton(b.code))
			case b.negative:
				strength = max(strength, -in.PadAxis(pad, input.PadAxis(b.code)))
			default:
				strength = max(strength, in.PadAxis(pad, input.PadAxis(b.code)))
			}
		}
	}
	if held {
		strength = 1
	}
	return strength, pressed
}

// Capture returns what the player has just pressed, or a stick that is pushed
// most of the way, for a screen that rebinds actions. A gamepad's binding is for any pad.
// Call it only while waiting for a press, as it keeps a browser from acting on its shortcuts.
func Capture(in runtime.Input) (Binding, bool) {
	in.ClaimKeys()
	for _, e := range in.Events() {
		switch e.Kind {
		case input.KeyPressed:
			return Key(e.Key), true
		case input.MousePressed:
			if !in.MouseIsTouch() {
				return Mouse(e.Mouse), true
			}
		case input.PadButtonPressed:
			return Button(e.Button), true
		}
	}
	for axis := range input.AxisLeftTrigger {
		for _, b := range [...]Binding{Axis(axis, -1), Axis(axis, 1)} {
			if strength, _ := b.read(in, AllPads); strength > 0.75 {
				return b, true
			}
		}
	}
	return Binding{}, false
}
