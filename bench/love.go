package main

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/bench/scenes"
	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

//go:embed love
var loveFiles embed.FS

var loveRow = row{name: "5,000 turning sprites, really drawn, beside LÖVE", count: 5000, frames: 60, drawn: true, quick: true}

// besideLove times the sprite benchmark beside the same scene in a SpriteBatch of LÖVE.
func (b *bench) besideLove() error {
	if !b.chooses(loveRow.name+" (love)", loveRow.quick) {
		return nil
	}
	scene := filepath.Join(b.dir, "scene")
	if err := writeLoveScene(scene); err != nil {
		return err
	}
	if err := b.checkLovePicture(scene); err != nil {
		return fmt.Errorf("LÖVE: %w", err)
	}
	_, sortie := loveRow.packages()
	files, err := b.build(onBothBackends("", sortie)...)
	if err != nil {
		return err
	}
	times, err := inTurn(b.rounds, [][]string{{"love", scene}, files[:1], files[1:]}, func(command []string) (float64, error) {
		return b.frameTime(loveRow, command[0], command[1:]...)
	})
	if err != nil {
		return fmt.Errorf("%s: %w", loveRow.name, err)
	}
	b.printRow("A frame of | LÖVE | GLFW backend | Ebitengine backend", append([]string{loveRow.name}, besideFirst(times)...)...)
	return nil
}

// eachBunny visits the sprites of the benchmark as they start.
func eachBunny(visit func(image int, at geom.Transform, motion workload.Motion)) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range loveRow.count {
		at, motion := workload.Start(random)
		visit(i%workload.Images, at, motion)
	}
}

// writeLoveScene writes the Lua program into a new folder, with the benchmark's images in a row and its sprites' first places.
func writeLoveScene(dir string) error {
	program, _ := fs.Sub(loveFiles, "love") // fails only for a name that is not valid
	if err := os.CopyFS(dir, program); err != nil {
		return err
	}
	sheet := image.NewNRGBA(image.Rect(0, 0, workload.Images*workload.Side, workload.Side))
	for i := range workload.Images {
		img := workload.Image(i)
		draw.Draw(sheet, img.Rect.Add(image.Pt(i*workload.Side, 0)), img, image.Point{}, draw.Src)
	}
	if err := os.WriteFile(filepath.Join(dir, "bunnies.png"), scenes.PNG(sheet).Data, 0o666); err != nil {
		return err
	}
	var lines []byte
	eachBunny(func(image int, at geom.Transform, m workload.Motion) {
		lines = fmt.Appendln(lines, image, at.Position.X, at.Position.Y, at.Rotation, m.Velocity.X, m.Velocity.Y, m.Spin)
	})
	return os.WriteFile(filepath.Join(dir, "bunnies.txt"), lines, 0o666)
}

// checkLovePicture returns an error unless LÖVE draws what Sortie does, and so does the same work.
func (b *bench) checkLovePicture(scene string) error {
	const steps = 10
	out, err := b.command("love", scene, "-picture", "-n", fmt.Sprint(loveRow.count), "-frames", fmt.Sprint(steps)).Output()
	if err != nil {
		return err
	}
	got, err := png.Decode(bytes.NewReader(out))
	if err != nil {
		return fmt.Errorf("its picture: %w", err)
	}
	want, err := drawBunnies(steps)
	if err != nil {
		return err
	}
	// A pixel whose centre is on the border of two texels may take either.
	if differing := runtimetest.Difference(got, want, 4); differing > 0.01 {
		return fmt.Errorf("%.1f%% of its picture differs from Sortie's", 100*differing)
	}
	return nil
}

// drawBunnies returns the benchmark's picture after some steps.
func drawBunnies(steps int) (image.Image, error) {
	rt, _, err := headless.New(runtime.Config{Width: workload.Width, Height: workload.Height})
	if err != nil {
		return nil, err
	}
	defer rt.Close()
	var sprites [workload.Images]runtime.SpriteID
	for i := range sprites {
		texture, err := rt.NewTexture(workload.Image(i))
		if err != nil {
			return nil, err
		}
		if sprites[i], err = rt.NewSprite(assets.Sprite{Texture: texture}); err != nil {
			return nil, err
		}
	}
	rt.ClearWindow(workload.Background)
	eachBunny(func(image int, at geom.Transform, motion workload.Motion) {
		for range steps {
			motion.Step(&at)
		}
		rt.DrawSpriteAs(runtime.Look{Sprite: sprites[image], Centered: true}, at)
	})
	return rt.Screenshot(), nil
}
