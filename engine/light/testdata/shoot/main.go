// Shoot saves a picture of each of some lit scenes in a folder, for the test that compares the backends.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"log/slog"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

const side, ballSide = 128, 48

var (
	middle = geom.V(side/2, side/2)
	white  = runtime.RGB(0xffffff)
)

func main() {
	files := fstest.MapFS{
		"ball.png":     ball(func(geom.Vec) color.Color { return color.Gray{Y: 128} }),
		"ball_n.png":   ball(normal),
		"flat.png":     ball(func(geom.Vec) color.Color { return color.Gray{Y: 128} }),
		"packed.png":   ball(func(geom.Vec) color.Color { return color.Gray{Y: 128} }),
		"packed_n.png": ball(func(p geom.Vec) color.Color { return normal(geom.V(p.Y, -p.X)) }),
	}
	var warnings bytes.Buffer
	config := runtime.Config{Width: side, Height: side, NoVSync: true, Files: files, Log: slog.New(slog.NewTextHandler(&warnings, nil))}
	if err := auto.Run(config, shootAll); err != nil || warnings.Len() > 0 {
		log.Fatal(err, warnings.String())
	}
}

// ball returns the file of a disc, given the colour at each point of it, in radii from its middle.
func ball(at func(geom.Vec) color.Color) *fstest.MapFile {
	img := image.NewNRGBA(image.Rect(0, 0, ballSide, ballSide))
	for i := range ballSide * ballSide {
		x, y := i%ballSide, i/ballSide
		if p := geom.V(float32(x)+0.5, float32(y)+0.5).Scale(2.0 / ballSide).Sub(geom.V(1, 1)); p.Len() < 1 {
			img.Set(x, y, at(p))
		}
	}
	var data bytes.Buffer
	must(0, png.Encode(&data, img))
	return &fstest.MapFile{Data: data.Bytes()}
}

func normal(p geom.Vec) color.Color {
	p = p.Scale(0.8)
	channel := func(v float32) uint8 { return uint8(127.5*(v+1) + 0.5) }
	return color.NRGBA{channel(p.X), channel(-p.Y), channel(geom.Sqrt(1 - p.Dot(p))), 255}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func shootAll(rt runtime.IRuntime) error {
	var failures []error
	shoot := func(name string, build func(e *engine.Engine)) {
		e := engine.New(rt, 1)
		e.Background = runtime.RGB(0x808080)
		camera.Install(e)
		sprite.Install(e)
		light.Install(e)
		e.World.Spawn(light.Ambient{Color: runtime.RGB(0x101020), Bloom: 1})
		build(e)
		e.Paused = true
		e.Frame()
		e.Frame()
		var data bytes.Buffer
		failures = append(failures, png.Encode(&data, rt.Screenshot()))
		failures = append(failures, os.WriteFile(filepath.Join(os.Args[1], name+".png"), data.Bytes(), 0o600))
		fmt.Println(name, rt.DrawStats().DrawCalls)
	}
	shoot("all", everything)
	shoot("split", func(e *engine.Engine) {
		everything(e)
		e.World.Spawn(geom.At(50, 60), camera.View{Shared: true})
		e.World.Spawn(geom.At(80, 70), camera.View{Shared: true, Camera: camera.Camera{Camera: runtime.Camera{Zoom: 2, Rotation: 1}}})
	})
	shootBalls(rt, shoot)
	return errors.Join(failures...)
}

func everything(e *engine.Engine) {
	w := e.World
	w.Spawn(geom.At(30, 30), light.Point(110, runtime.RGB(0xffc080)).WithShadows(3))
	w.Spawn(geom.At(110, 110), light.Point(90, runtime.RGB(0x4080ff)).WithShadows(0))
	w.Spawn(geom.At(10, 118).Rotated(-0.6), light.Cone(100, 0.7, runtime.RGB(0x40ff80)))
	w.Spawn(geom.At(0, 0), light.Sun(2, runtime.RGB(0x303030)).WithShadows(2))
	w.Spawn(geom.At(60, 55).Rotated(0.4), light.Occluder{Shape: collide.Box(16, 10)})
	w.Spawn(geom.At(88, 84), light.Occluder{Shape: collide.Circle(7)})
	glowing := sprite.Centered(must(e.Runtime.LoadSprite("flat.png")))
	glowing.Tint = runtime.RGB(0xff4080).Tint()
	w.Spawn(geom.At(100, 25).Scaled(0.25), glowing, runtime.Glow{Strength: 1})
}

// shootBalls draws a ball that is lit from the upper left, in ways that should all look alike.
func shootBalls(rt runtime.IRuntime, shoot func(string, func(*engine.Engine))) {
	round := sprite.Centered(must(rt.LoadSprite("ball.png")))
	flat := sprite.Centered(must(rt.LoadSprite("flat.png")))
	packed := sprite.Centered(must(rt.NewSprite(assets.Sprite{Texture: must(rt.LoadTexture("packed.png")), Rotated: true})))
	flipX, flipY := round, round
	flipX.FlipX = true
	flipY.FlipY = true
	lampAt := geom.AtPoint(middle.Add(geom.V(-60, -30)))
	lamp := light.Point(200, white)
	at := geom.AtPoint(middle)
	mirrored := at.Rotated(geom.Turn / 4)
	mirrored.Scale.X = -1
	for name, ball := range map[string]struct {
		look sprite.Sprite
		at   geom.Transform
	}{
		"ball": {round, at}, "flat": {flat, at}, "packed": {packed, at}, "flip-x": {flipX, at}, "flip-y": {flipY, at},
		"turned": {round, at.Rotated(2)}, "mirrored": {round, mirrored},
	} {
		shoot(name, func(e *engine.Engine) {
			e.World.Spawn(ball.at, ball.look)
			e.World.Spawn(lampAt, lamp)
		})
	}
	shoot("shadowing", func(e *engine.Engine) {
		e.World.Spawn(at, round)
		e.World.Spawn(lampAt, lamp.WithShadows(0))
	})
	shoot("camera", func(e *engine.Engine) {
		e.World.Spawn(at, round, camera.View{Camera: camera.Camera{Camera: runtime.Camera{Rotation: geom.Turn / 4}}})
		e.World.Spawn(geom.AtPoint(middle.Add(geom.V(30, -60))), lamp)
	})
	shoot("covered", func(e *engine.Engine) {
		e.World.Spawn(at, round)
		e.World.Spawn(at, flat)
		e.World.Spawn(lampAt, lamp)
	})
	shoot("sun", func(e *engine.Engine) {
		e.World.Spawn(at, round)
		e.World.Spawn(at, light.Sun(0.46, white))
	})
	shoot("cone", func(e *engine.Engine) {
		e.World.Spawn(at, round)
		e.World.Spawn(lampAt.Rotated(0.46), light.Cone(200, 4, white))
	})
	shoot("crowd", func(e *engine.Engine) {
		for i := range 300 {
			e.World.Spawn(at.Rotated(float32(i)), []sprite.Sprite{round, flat, flipX, packed}[i%4])
		}
		e.World.Spawn(lampAt, lamp)
	})
}
