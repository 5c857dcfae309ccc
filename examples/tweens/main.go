// Tweens moves entities to and fro, each by another curve.
package main

import (
	"log"

	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/examples/platformer/data"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

var config = runtime.Config{Title: "tweens", Width: 640, Height: 360, Files: data.Files}

func main() {
	if err := auto.Run(config, run); err != nil {
		log.Fatal(err)
	}
}

var eases = []tween.Ease{tween.Linear, tween.InOutSine, tween.InCubic, tween.OutCubic, tween.InOutBack, tween.OutElastic, tween.OutBounce}

func run(rt runtime.IRuntime) error {
	coin, err := rt.LoadSprite("actors.json#coin 0")
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0x141a38)
	lane := func(i int) float32 { return float32(42 + 46*i) }
	for i, ease := range eases {
		e.World.Spawn(geom.At(190, lane(i)).Scaled(3), sprite.Centered(coin),
			tween.Move{Tween: tween.Tween{Ticks: 100, Ease: ease, Mode: tween.PingPong}, To: geom.V(320, 0), Relative: true})
	}
	tween.Install(e)

	e.AddAt(engine.Draw, engine.BackdropOrder, "lanes", func() {
		for i, ease := range eases {
			rt.DrawText(ease.String(), geom.V(30, lane(i)), runtime.TextStyle{Middle: true})
			rt.DrawLine(geom.V(190, lane(i)), geom.V(510, lane(i)), 4, runtime.RGB(0x2c3868))
		}
	})
	sprite.Install(e)
	return e.Run()
}
