package sculpt_test

import (
	"math"
	"testing"

	"github.com/sortie/sortie/examples/dungeon/internal/generate/sculpt"
	px "github.com/sortie/sortie/internal/media/pixel"
)

func TestABallIsRoundAndLitFromTheUpperLeft(t *testing.T) {
	var m sculpt.Model
	m.Add(sculpt.Ball(sculpt.V(0, 0, 0), 10), px.Steel)
	ball := m.Render(sculpt.Camera{Pitch: 0.5}, 24, 24)
	if ball.At(2, 12) == px.Clear || ball.At(1, 12) != px.Clear || ball.At(3, 3) != px.Clear {
		t.Error("the outline is not a circle with a radius of 10")
	}
	if lit, shaded := ball.At(7, 7), ball.At(17, 17); lit <= shaded {
		t.Errorf("the upper left is %06x, and the lower right %06x", lit, shaded)
	}
	if left := ball.NormalAt(2, 12); left != px.Lean(-0.75, 0) {
		t.Errorf("the left edge faces %v", left)
	}
}

func TestAPostCastsItsShadowToTheRight(t *testing.T) {
	var m sculpt.Model
	m.Add(sculpt.Drum(4, 0, 20), px.Steel)
	shadow := m.Shadow(sculpt.Camera{Yaw: math.Pi / 4, Pitch: math.Pi / 6}, 64, 64, px.Ink)
	if shadow.At(40, 29) != px.Ink || shadow.At(24, 29) != px.Clear {
		t.Errorf("the ground is %06x to the right, and %06x to the left", shadow.At(40, 29), shadow.At(24, 29))
	}
}
