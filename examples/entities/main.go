// Entities makes a galaxy from one component and one system.
package main

import (
	"log"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "entities", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

// Orbit is a component: plain data, which any entity may have.
type Orbit struct{ Radius, Angle, Speed float32 }

func run(rt runtime.IRuntime) error {
	spark, err := rt.LoadSprite("spark.png")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x080a1c)

	random := e.Random()
	stars := ecs.NewMap3[geom.Transform, sprite.Sprite, Orbit](e.World)
	for i := range 4000 {
		far := random.Float32()
		look := sprite.Centered(spark)
		look.Blend = runtime.BlendAdd
		look.Tint = runtime.RGB(0xffb070).Lerp(runtime.RGB(0x4070ff), 1.5*far).Fade(0.6).Tint()
		arm := float32(i%3)*geom.Turn/3 - 4*far + random.Range(-1, 1)*random.Float32()*0.8
		stars.Spawn(geom.At(320, 180).Scaled(random.Range(0.3, 0.9)), look, Orbit{Radius: 300 * far, Angle: arm, Speed: 0.004})
	}

	// A system is a function. Its query finds each entity that has both components.
	orbiters := ecs.NewQuery2[geom.Transform, Orbit](e.World)
	e.Add(engine.Tick, "orbit", func() {
		for _, row := range orbiters.All() {
			at, orbit := row.Get()
			orbit.Angle += orbit.Speed
			at.Position = geom.Polar(orbit.Radius, orbit.Angle).Mul(geom.V(1, 0.55)).Add(geom.V(320, 180))
		}
	})
	sprite.Install(e)
	return e.Run()
}
