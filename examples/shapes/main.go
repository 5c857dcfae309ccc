// Shapes draws a clock from rectangles, circles, lines and triangles, with no files.
package main

import (
	"log"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "shapes", Width: 640, Height: 360}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime) error {
	top, bottom := runtime.RGB(0x1c1848).Tint(), runtime.RGB(0xe0707a).Tint()
	sky := []runtime.Vertex{
		{Position: geom.V(0, 0), Tint: top}, {Position: geom.V(640, 0), Tint: top},
		{Position: geom.V(640, 360), Tint: bottom}, {Position: geom.V(0, 360), Tint: bottom},
	}
	corners := []uint32{0, 1, 2, 0, 2, 3}
	ink, gold, paper := runtime.RGB(0x1a1430), runtime.RGB(0xffcd3c), runtime.RGB(0xfff4dc)
	center := geom.V(320, 160)
	seconds := float32(0)

	for rt.IsWindowOpen() {
		rt.PollEvents()
		seconds += float32(rt.FrameTime().Seconds())
		rt.DrawTriangles(0, sky, corners)
		for i := range 16 {
			height := float32(40 + i*i*37%90)
			rt.FillRectangle(geom.R(float32(40*i), 360-height, 38, height), ink.Fade(0.6))
		}
		rt.FillRectangle(geom.R(200, 40, 240, 320), ink)
		rt.DrawRectangle(geom.Around(center, geom.V(220, 220)), 2, gold)
		rt.FillCircle(center, 100, paper)
		rt.DrawCircle(center, 100, 6, gold)
		for hour := range 12 {
			outwards := geom.Polar(1, float32(hour)*geom.Turn/12)
			rt.DrawLine(center.Add(outwards.Scale(76)), center.Add(outwards.Scale(88)), 3, ink)
		}
		rt.DrawLine(center, center.Add(geom.Polar(48, -2.6+seconds*geom.Turn/720)), 7, ink)
		rt.DrawLine(center, center.Add(geom.Polar(72, -0.6+seconds*geom.Turn/60)), 4, ink)
		rt.FillCircle(center, 8, gold)
		rt.UpdateWindow()
	}
	return nil
}
