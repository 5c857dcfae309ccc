package runtime

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

func (in *inputs) LastSource() input.Source { return in.lastSource }

// noteSource finds what the player has used in this frame. A mouse that only moves does not count, as a desk gets knocked.
func (in *inputs) noteSource() {
	for slot := range in.pads {
		axes := &in.pads[slot].Axes
		tilt := max(geom.V(axes[input.AxisLeftX], axes[input.AxisLeftY]).Len(), geom.V(axes[input.AxisRightX], axes[input.AxisRightY]).Len())
		if tilt >= axisPress && !in.tilted[slot] {
			in.lastSource = input.SourcePad
		}
		in.tilted[slot] = tilt >= axisPress
	}
	for i := range in.events {
		switch in.events[i].Kind {
		case input.KeyPressed:
			in.lastSource = input.SourceKeyboard
		case input.MousePressed:
			if !in.mouseIsTouch {
				in.lastSource = input.SourceMouse
			}
		case input.WheelTurned:
			in.lastSource = input.SourceMouse
		case input.TouchBegan:
			in.lastSource = input.SourceTouch
		case input.PadButtonPressed:
			in.lastSource = input.SourcePad
		}
	}
}
