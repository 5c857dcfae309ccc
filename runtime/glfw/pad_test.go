//go:build glfw

package glfw

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime/input"
)

func TestATriggerThatIsNotMappedIsAtRest(t *testing.T) {
	var p pad
	for _, c := range []struct{ raw, want float32 }{{-1, 0}, {0, 0.5}, {1, 1}} {
		var state glfw.GamepadState
		state.Axes[glfw.AxisLeftTrigger] = c.raw
		axes := p.read(0, &state).Axes
		if axes[input.AxisLeftTrigger] != c.want || axes[input.AxisRightTrigger] != 0 {
			t.Errorf("with the left trigger at %v and no right one, the axes are %v", c.raw, axes)
		}
	}
}
