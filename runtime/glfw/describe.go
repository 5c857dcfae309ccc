//go:build glfw

package glfw

import (
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime/driver"
)

// DescribeHardware returns what package diagnose reports of this backend. Call it only from a running game.
func DescribeHardware() []driver.Fact {
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	facts := []driver.Fact{
		{Name: "GPU", Value: text(gl.RENDERER) + ", by " + text(gl.VENDOR)},
		{Name: "Graphics", Value: "OpenGL " + text(gl.VERSION)},
	}
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		scale, _ := monitor.GetContentScale()
		value := fmt.Sprintf("%s: %dx%d at scale %.3g", monitor.GetName(), mode.Width, mode.Height, scale)
		if mode.RefreshRate > 0 {
			value += fmt.Sprintf(", %d Hz", mode.RefreshRate)
		}
		facts = append(facts, driver.Fact{Name: "Display", Value: value})
	}
	for joystick := glfw.Joystick1; joystick <= glfw.JoystickLast; joystick++ {
		if joystick.Present() {
			facts = append(facts, driver.PadFact(joystick.GetName(), joystick.GetGUID(), joystick.IsGamepad()))
		}
	}
	return facts
}
