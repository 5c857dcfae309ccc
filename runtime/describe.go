package runtime

import (
	"strconv"

	"github.com/sortie/sortie/runtime/driver"
)

// DescribeHardware returns what the backend knows of the machine. It is for package diagnose, which a game calls in its place.
func (rt *Runtime) DescribeHardware() []driver.Fact {
	pace := "vsync is off"
	if rt.settings.VSync {
		pace = "vsync is on"
	}
	if rt.frameLimit > 0 {
		pace += ", and the limit is " + strconv.Itoa(rt.frameLimit) + " frames a second"
	}
	facts := []driver.Fact{{Name: "Pace", Value: pace}}
	if backend, ok := rt.driver.(driver.Describer); ok {
		facts = append(facts, backend.DescribeHardware()...)
	}
	if speaker, ok := rt.speaker.(driver.Describer); ok {
		facts = append(facts, speaker.DescribeHardware()...)
	}
	return facts
}
