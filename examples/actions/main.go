// Actions reads named actions, so that one piece of code serves keys, the mouse
// and gamepads. Steer, and hold Space, the left button or the south button to boost.
package main

import (
	"log"
	"slices"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
	"github.com/sortie/sortie/runtime/input"
)

var config = runtime.Config{Title: "actions", Width: 640, Height: 360}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

// Trail holds where the player has been, the newest place first.
type Trail struct{ Places []geom.Vec }

func run(rt runtime.IRuntime) error {
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x141a38)
	steer := e.Actions.DefineDirections()
	boost := e.Actions.Define("boost", engine.Key(input.KeySpace), engine.Mouse(input.MouseLeft), engine.Button(input.PadSouth))

	trail := ecs.SetResource(e.World, Trail{slices.Repeat([]geom.Vec{geom.V(140, 220)}, 60)})
	e.Add(engine.Tick, "steer", func() {
		in := e.Input()
		motion := in.Steering(steer).Scale(geom.Lerp(4, 10, in.Strength(boost)))
		copy(trail.Places[1:], trail.Places)
		trail.Places[0] = geom.R(0, 0, 640, 290).Clamp(trail.Places[0].Add(motion))
	})

	names := e.Actions.Names()
	gold := runtime.RGB(0xffcd3c)
	blue := runtime.RGB(0x2a62a8)
	e.Add(engine.Draw, "show", func() {
		for age, at := range slices.Backward(trail.Places) {
			rt.FillCircle(at, 16-float32(age)/4, gold.Lerp(blue, float32(age)/40))
		}
		for action, name := range names {
			lamp := geom.R(float32(25+120*action), 310, 110, 34)
			rt.FillRectangle(lamp, blue.Fade(0.25+0.75*e.Input().Strength(engine.Action(action))))
			rt.DrawText(name, lamp.Center(), runtime.TextStyle{Align: runtime.AlignCenter, Middle: true})
		}
	})
	return e.Run()
}
