// Inspector shows the inspector on a large world: 100,000 drifting motes under a
// camera that turns. F1 closes and opens it.
package main

import (
	"flag"
	"image"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/inspect"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

// Drift gets its editors from this declaration alone.
type Drift struct {
	Velocity geom.Vec
	Spin     float32 `obj:",min=-0.2,max=0.2"`
	Frozen   bool
}

var config = runtime.Config{Title: "inspector", Width: 1280, Height: 720}

func main() {
	count := flag.Int("n", 100_000, "the number of entities")
	flag.Parse()
	if err := auto.Run(config, func(rt runtime.IRuntime) error { return run(rt, *count) }); err != nil {
		log.Fatal(err)
	}
}

func run(rt runtime.IRuntime, count int) error {
	registry := components.NewRegistry(rt.Assets())
	if err := scene.Register[Drift](registry, "Drift"); err != nil {
		return err
	}
	mote, err := newMote(rt.Assets())
	if err != nil {
		return err
	}
	e := engine.New(rt, 1)
	random := e.Random()
	reach := 40 * geom.Sqrt(float32(count))
	ecs.NewMap3[geom.Transform, sprite.Sprite, Drift](e.World).SpawnBatch(count,
		func(_ int, _ ecs.Entity, at *geom.Transform, s *sprite.Sprite, d *Drift) {
			*at = geom.At(random.Range(-reach, reach), random.Range(-reach, reach))
			s.Look = runtime.Look{Sprite: mote, Centered: true, Tint: runtime.RGB(0x4ad0ff).Lerp(runtime.RGB(0xff7ab8), random.Range(0, 1)).Tint()}
			*d = Drift{Velocity: geom.Polar(0.4, random.Range(0, geom.Turn)), Spin: random.Range(-0.03, 0.03)}
		})

	drifters := ecs.NewQuery2[geom.Transform, Drift](e.World)
	view := camera.Install(e).Camera
	view.Center = geom.Vec{}
	view.Zoom = 1.5
	e.Add(engine.Tick, "drift", func() {
		view.Rotation += 0.001
		for _, row := range drifters.All() {
			at, d := row.Get()
			if !d.Frozen {
				at.Position = at.Position.Add(d.Velocity)
				at.Rotation += d.Spin
			}
		}
	})
	e.Background = runtime.RGB(0x0b1020)
	sprite.Install(e)

	inspect.Install(e, inspect.Options{}).SetOpen(true)
	return e.Run()
}

// newMote makes a four-pointed star. It has a name, so that a saved scene can refer to it.
func newMote(m *assets.Manager) (runtime.SpriteID, error) {
	const side = 17
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		distance := geom.Sqrt(geom.Abs(float32(x-side/2))) + geom.Sqrt(geom.Abs(float32(y-side/2)))
		img.Set(x, y, runtime.RGB(0xffffff).Fade(3.6-distance))
	}
	texture, err := assets.Store(m, "mote", assets.NewTexture(img), assets.MustBeNew)
	if err != nil {
		return 0, err
	}
	return assets.Store(m, "mote", &assets.Sprite{Texture: texture}, assets.MustBeNew)
}
