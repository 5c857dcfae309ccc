// Collision sweeps a ball from the middle towards the mouse, and bounces it off
// what it meets, however thin that is.
package main

import (
	"log"

	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "collision", Width: 640, Height: 360}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

const wall collide.Layers = 1

var walls = []geom.Rect{
	geom.R(0, 0, 640, 10), geom.R(0, 350, 640, 10), geom.R(0, 0, 10, 360), geom.R(630, 0, 10, 360),
	geom.R(90, 60, 110, 60), geom.R(130, 250, 170, 30), geom.R(420, 220, 70, 70), geom.R(540, 50, 2, 140),
}

func run(rt runtime.IRuntime) error {
	var space collide.Space[int]
	for i, w := range walls {
		space.Add(i, collide.Body{Shape: collide.Box(w.Size().X, w.Size().Y), From: w.Center(), To: w.Center(), Layer: wall})
	}
	background, blue, gold := runtime.RGB(0x141a38), runtime.RGB(0x2a82c8), runtime.RGB(0xffcd3c)
	ball := collide.Circle(9)

	for rt.IsWindowOpen() {
		rt.PollEvents()
		rt.ClearWindow(&background)
		for _, w := range walls {
			rt.FillRectangle(w, blue)
		}
		at := geom.V(320, 180)
		motion := rt.MousePosition().Sub(at).Unit().Scale(1000)
		rt.FillCircle(at, ball.Radius, gold)
		for bounce := range 8 {
			_, hit, found := space.Cast(collide.Body{Shape: ball, From: at, To: at.Add(motion), Hits: wall})
			if !found {
				break
			}
			end, paint := at.Add(motion.Scale(hit.Time)), gold.Fade(1-float32(bounce)/10)
			rt.DrawLine(at, end, 2, paint)
			rt.DrawCircle(end, ball.Radius, 2, paint)
			at, motion = end.Add(hit.Normal.Scale(0.01)), motion.Sub(hit.Normal.Scale(2*motion.Dot(hit.Normal)))
		}
		rt.UpdateWindow()
	}
	return nil
}
