package headless

import "github.com/sortie/sortie/runtime/driver"

// DescribeHardware implements [driver.Describer].
func (b *backend) DescribeHardware() []driver.Fact {
	facts := []driver.Fact{
		{Name: "GPU", Value: "none: the processor draws"},
		{Name: "Display", Value: "none"},
		{Name: "Sound", Value: "mixed, and not played"},
	}
	for _, pad := range b.state.Pads {
		facts = append(facts, driver.Fact{Name: "Pad", Value: pad.Name})
	}
	return facts
}
