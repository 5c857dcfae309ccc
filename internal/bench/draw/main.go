// Draw times frames of text, shapes or render-target switches on Sortie.
package main

import (
	"log"

	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/bench/scenes"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

func main() {
	run := workload.Parse()
	config := runtime.Config{Width: workload.Width, Height: workload.Height, NoVSync: true}
	if err := auto.Run(config, func(rt runtime.IRuntime) error { return play(rt, run) }); err != nil {
		log.Fatal(err)
	}
}

func play(rt runtime.IRuntime, run *workload.Run) (err error) {
	var targets [scenes.Targets]runtime.TextureID
	for i := range targets {
		if targets[i], err = rt.NewRenderTarget(scenes.TargetSide, scenes.TargetSide); err != nil {
			return err
		}
	}
	var text []byte
	scene, style, white := scenes.Name(), runtime.TextStyle{Size: scenes.TextSize}, runtime.RGB(0xffffff)
	for frame := 0; run.Lap(); frame++ {
		rt.PollEvents()
		rt.ClearWindow(workload.Background)
		for i := range run.Sprites {
			switch at := scenes.Position(i, frame); scene {
			case "text":
				rt.DrawText(scenes.Line, at, style)
			case "counters":
				text = scenes.Counter(text[:0], i, frame)
				rt.DrawTextBytes(text, at, style)
			case "shapes":
				rt.FillRectangle(geom.R(at.X, at.Y, 20, 12), white)
				rt.DrawRectangle(geom.R(at.X, at.Y, 30, 20), 2, white)
				rt.DrawLine(at, at.Add(geom.V(25, 9)), 2, white)
				rt.FillCircle(at, 8, white)
			case "targets":
				rt.SetTarget(targets[i%len(targets)])
				rt.FillRectangle(geom.R(4, 4, 20, 12), white)
				rt.ResetTarget()
				rt.DrawTexture(targets[i%len(targets)], geom.At(at.X, at.Y), 0)
			}
		}
		rt.UpdateWindow()
	}
	return run.Report(auto.Backend)
}
