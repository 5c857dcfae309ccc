package runtime

import (
	"strconv"

	"github.com/sortie/sortie/runtime/driver"
)

// DescribeOutput returns what package diagnose reports of how frames and sound leave a runtime.
// It is no method, so that the linker leaves it out of other programs.
func DescribeOutput(of IRuntime) []driver.Fact {
	rt, ok := of.(*Runtime)
	if !ok {
		return nil
	}
	pace := "vsync is off"
	if rt.settings.VSync {
		pace = "vsync is on"
	}
	if rt.frameLimit > 0 {
		pace += ", and the limit is " + strconv.Itoa(rt.frameLimit) + " frames a second"
	}
	facts := []driver.Fact{{Name: "Pace", Value: pace}}
	// That the sound is taken proves nothing: on Windows oto reads it when there is no device too.
	if speaker, ok := rt.speaker.(interface{ DeviceIsIdle() bool }); ok && speaker.DeviceIsIdle() {
		facts = append(facts, driver.Fact{Name: "Sound", Value: "no device is taking the game's sound"})
	}
	return facts
}
