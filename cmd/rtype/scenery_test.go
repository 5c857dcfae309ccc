package main

import (
	"fmt"
	"image"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/headless"
)

// showEffect starts a stage, and spawns a prefab at a point of the screen once the stage is in view. With "" it spawns nothing.
func showEffect(t *testing.T, stage int, lessFlash bool, prefab string, at geom.Vec) (app, *headless.Device) {
	t.Helper()
	a, device := start(t, fmt.Sprint("-seed 1 -stage ", stage))
	a.game.Assists[0].LessFlash = lessFlash
	a.engine.StepPlayer()
	for range 60 {
		a.engine.Step(engine.Input{})
	}
	if prefab == "" {
		return a, device
	}
	manager := a.engine.Runtime.Assets()
	id, err := assets.Load[scene.Prefab](manager, prefab)
	must(t, err)
	e := scene.NewSpawner(a.engine.World, manager).Spawn(id)
	ecs.Get[geom.Transform](a.engine.World, e).Position = a.game.Field().Min.Add(at)
	return a, device
}

// brightnessBeside returns the sum of the colours of some scenery that is near an effect, and clear of its sprite.
func brightnessBeside(t *testing.T, stage int, lessFlash bool, prefab string) (sum int) {
	t.Helper()
	a, _ := showEffect(t, stage, lessFlash, prefab, geom.V(300, 150))
	for range 6 {
		a.engine.Step(engine.Input{})
	}
	picture, beside := a.view.Picture(), image.Rect(325, 140, 345, 160)
	for y := beside.Min.Y; y < beside.Max.Y; y++ {
		for x := beside.Min.X; x < beside.Max.X; x++ {
			c := picture.RGBAAt(x, y)
			sum += int(c.R) + int(c.G) + int(c.B)
		}
	}
	return sum
}

func TestABlastLightsADarkStage(t *testing.T) {
	const cave, daylight = 2, 3
	gain := func(stage int, lessFlash bool) float64 {
		return float64(brightnessBeside(t, stage, lessFlash, "prefabs/small-blast.json")) / float64(brightnessBeside(t, stage, lessFlash, ""))
	}
	full := gain(cave, false)
	calm := gain(cave, true)
	if full < 1.3 || calm-1 > (full-1)/2 {
		t.Errorf("a blast makes the cave %.2f times as bright, and %.2f times with less flash", full, calm)
	}
	if got := gain(daylight, false); got > 1.01 {
		t.Errorf("a blast makes the daylight %.2f times as bright", got)
	}
}

func TestABlastIsHeardWhereItIsAndEchoesInTheCave(t *testing.T) {
	// listen returns the energy on each side while a blast sounds, and in all once it has ended.
	listen := func(stage int, x float32) (left, right, after float32) {
		a, device := showEffect(t, stage, false, "prefabs/small-blast.json", geom.V(x, rules.FieldHeight/2))
		a.engine.Runtime.SetMusicVolume(0)
		device.RecordSound()
		for frame := range 45 {
			a.engine.Frame()
			for i, sample := range device.TakeSound() {
				switch energy := sample * sample; {
				case frame >= 30:
					after += energy
				case i%2 == 0:
					left += energy
				default:
					right += energy
				}
			}
		}
		return left, right, after
	}
	left, right, dry := listen(3, 450)
	if right < 4*left {
		t.Errorf("a blast on the right has an energy of %v on the left and %v on the right", left, right)
	}
	if _, far, _ := listen(3, 900); far > right/4 {
		t.Errorf("a blast far beyond the screen has an energy of %v, and one on it %v", far, right)
	}
	if _, _, echo := listen(2, 450); echo < 0.01 || echo < 10*dry {
		t.Errorf("the energy after a blast is %v in the cave and %v in the open", echo, dry)
	}
}
