package main

import (
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// mover returns the function that puts every item of a world where it is in a frame.
func mover(w *ecs.World) func(frame int) {
	items := ecs.NewQuery2[geom.Transform, item](w)
	return func(frame int) {
		for _, row := range items.All() {
			at, item := row.Get()
			at.Position = scenes.Position(item.number, frame)
		}
	}
}

// lights moves flickering lights, of which a tenth cast soft shadows, among boxes that have two edges for each light.
// The reach of the lights shrinks as their number grows, so that each has about 30 boxes in it.
func lights(s stage) func(int) {
	e := engine.New(s.IRuntime, 1)
	light.Install(e)
	e.World.Spawn(light.Ambient{Color: runtime.RGB(0x202030)})
	scale := geom.Sqrt(1000 / float32(s.count))
	for i := range s.count {
		l := light.Point(40*scale, runtime.RGB(uint32(i)*0x9e3779&0x7f7f7f))
		if i%10 == 0 {
			l = light.Point(120*scale, runtime.RGB(0x806040)).WithShadows(2 * scale)
		}
		l.Flicker = 0.2
		e.World.Spawn(geom.At(0, 0), l, item{i})
	}
	for i := range s.count / 2 {
		at := geom.AtPoint(scenes.Position(s.count+i, 0)).Rotated(float32(i))
		e.World.Spawn(at, light.Occluder{Shape: collide.Box(12*scale, 8*scale)})
	}
	move := mover(e.World)
	return func(frame int) {
		move(frame)
		e.Draw()
	}
}

// views draws moving sprites, sorted by y, on a screen that is split in four and has a minimap of them all.
func views(s stage) func(int) {
	e := engine.New(s.IRuntime, 1)
	cameras := camera.Install(e)
	sprite.Install(e)
	bunnies := s.bunnies()
	for i := range s.count {
		look := sprite.New(bunnies[i%len(bunnies)])
		look.SortByY = true
		bunny := e.World.Spawn(geom.At(0, 0), look, item{i})
		if i < 4 {
			e.World.Spawn(camera.View{Camera: camera.Camera{Target: bunny}, Shared: true})
		}
	}
	e.World.Spawn(camera.Minimap(s.Pane(), geom.R(0.4, 0.4, 0.2, 0.2)))
	move := mover(e.World)
	return func(frame int) {
		move(frame)
		cameras.Tick()
		e.Draw()
	}
}
