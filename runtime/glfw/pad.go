//go:build glfw

package glfw

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// pad is what is remembered of a gamepad while it is connected.
type pad struct {
	name string
	// hasAxis is set once an axis has been seen away from 0. GLFW gives a trigger -1 at rest,
	// but leaves one that the pad's mapping lacks at 0, which would be half pressed.
	hasAxis [input.PadAxisCount]bool
}

func (w *window) appendPads(pads []driver.Pad) []driver.Pad {
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		var state *glfw.GamepadState
		if joystick.IsGamepad() {
			state = joystick.GetGamepadState()
		}
		p := &w.pads[joystick]
		if state == nil {
			*p = pad{}
			continue
		}
		if p.name == "" {
			p.name = joystick.GetGamepadName()
		}
		pads = append(pads, p.read(int(joystick), state))
	}
	return pads
}

// read relies on GLFW numbering its buttons and axes as package input does.
func (p *pad) read(id int, state *glfw.GamepadState) driver.Pad {
	result := driver.Pad{ID: id, Name: p.name, Axes: state.Axes}
	for i, action := range state.Buttons {
		result.Buttons[i] = action == glfw.Press
	}
	for axis := input.AxisLeftTrigger; axis <= input.AxisRightTrigger; axis++ {
		p.hasAxis[axis] = p.hasAxis[axis] || state.Axes[axis] != 0
		if p.hasAxis[axis] {
			result.Axes[axis] = (state.Axes[axis] + 1) / 2
		}
	}
	return result
}

func (w *window) AddPadMapping(line string) error {
	// The new mapping may lack an axis that the old one had.
	clear(w.pads[:])
	return guard(func() error {
		glfw.UpdateGamepadMappings(line)
		// The binding holds an error back until a later call checks for one. This call does nothing else.
		glfw.GetTime()
		return nil
	})
}
