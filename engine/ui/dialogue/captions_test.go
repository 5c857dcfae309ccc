package dialogue_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/sequence"
	"github.com/sortie/sortie/geom"
)

func TestABackgroundLineIsACaptionWhereItsEntityIsSeen(t *testing.T) {
	s := newStage(t)
	cameras := camera.Install(s.e)
	guard, runner := ecs.NewQuery1[sequence.Runner](s.e.World).First()
	runner.Background = true
	ecs.Add(s.e.World, guard, geom.At(395, 100))
	isShown := func() bool {
		s.line = s.line[:0]
		s.frames(1)
		return strings.HasSuffix(string(s.line), "It is 12 to pass.") && s.shown == len(s.line)
	}
	if isShown() {
		t.Error("it shows unasked")
	}
	s.box.CaptionHeight = 20
	if !isShown() || s.lineArea.Max.X > 400 || s.lineArea.Max.Y > 80 {
		t.Errorf("the caption %q is at %v", s.line, s.lineArea)
	}
	if n := testing.AllocsPerRun(10, func() { s.frames(1) }); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
	cameras.Camera.LookAt(geom.V(-500, 0))
	s.frames(1)
	if isShown() {
		t.Error("it shows while its entity is out of sight")
	}
}
