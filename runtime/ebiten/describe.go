package ebiten

import (
	"cmp"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/runtime/driver"
)

// DescribeHardware returns what package diagnose reports of this backend. Call it only while a game runs.
// It is no method, because the linker keeps every exported method in a program that uses Ebitengine.
func DescribeHardware() []driver.Fact {
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	facts := append(describeGPU(), driver.Fact{Name: "Graphics", Value: info.GraphicsLibrary.String()})
	for _, monitor := range ebiten.AppendMonitors(nil) {
		width, height := monitor.Size()
		value := fmt.Sprintf("%s: %dx%d at scale %.4g", cmp.Or(monitor.Name(), "screen"), width, height, monitor.DeviceScaleFactor())
		facts = append(facts, driver.Fact{Name: "Display", Value: value})
	}
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		facts = append(facts, driver.PadFact(ebiten.GamepadName(id), ebiten.GamepadSDLID(id), ebiten.IsStandardGamepadLayoutAvailable(id)))
	}
	return facts
}
