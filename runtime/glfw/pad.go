//go:build glfw

package glfw

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// appendPads relies on GLFW numbering its buttons and axes as package input does.
func (w *window) appendPads(pads []driver.Pad) []driver.Pad {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		var state *glfw.GamepadState
		if joystick.IsGamepad() {
			state = joystick.GetGamepadState()
		}
		if state == nil {
			w.padNames[joystick] = ""
			continue
		}
		if w.padNames[joystick] == "" {
			w.padNames[joystick] = joystick.GetGamepadName()
		}
		pad := driver.Pad{ID: int(joystick), Name: w.padNames[joystick], Axes: state.Axes}
		for i, action := range state.Buttons {
			pad.Buttons[i] = action == glfw.Press
		}
		for axis := input.AxisLeftTrigger; axis <= input.AxisRightTrigger; axis++ {
			pad.Axes[axis] = (pad.Axes[axis] + 1) / 2
		}
		pads = append(pads, pad)
	}
	return pads
}

func (w *window) AddPadMapping(line string) error {
	return guard(func() error {
		glfw.UpdateGamepadMappings(line)
		// The binding holds an error back until a later call checks for one. This call does nothing else.
		glfw.GetTime()
		return nil
	})
}
