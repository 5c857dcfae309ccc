// Load times the way from a file on the disk to a texture, for one 1536x1024
// picture as PNG and as IGXI. Its arguments are four 768x512 PNG photographs.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/auto"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(photos []string) error {
	dir, err := os.MkdirTemp("", "sortie-load")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := write(dir, photos); err != nil {
		return err
	}
	return auto.Run(runtime.Config{Files: os.DirFS(dir)}, func(rt runtime.IRuntime) error {
		names := []string{"image/png", "photo.png", "rgba8.igxi", "rgba8-mips.igxi", "bc7.igxi", "bc7-mips.igxi"}
		times := make([][]time.Duration, len(names))
		for range 15 {
			for i, name := range names {
				start := time.Now()
				texture, err := load(rt, dir, name)
				if err != nil {
					return err
				}
				times[i] = append(times[i], time.Since(start))
				rt.UnloadTexture(texture)
				rt.UpdateWindow()
			}
		}
		for i, name := range names {
			slices.Sort(times[i])
			fmt.Printf("%s: %-15s %5.1f ms, %.1fx\n", auto.Backend, name, times[i][7].Seconds()*1000, times[0][7].Seconds()/times[i][7].Seconds())
		}
		return nil
	})
}

// load loads one file. For the name "image/png" it decodes the PNG with the standard library alone.
func load(rt runtime.IRuntime, dir, name string) (runtime.TextureID, error) {
	if name != "image/png" {
		return rt.LoadTexture(name)
	}
	picture, err := readPNG(filepath.Join(dir, "photo.png"))
	if err != nil {
		return 0, err
	}
	return rt.NewTexture(picture)
}

func readPNG(name string) (image.Image, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

func write(dir string, photos []string) error {
	if len(photos) != 4 {
		return errors.New("name four 768x512 PNG files")
	}
	picture := image.NewNRGBA(image.Rect(0, 0, 1536, 1024))
	for i, name := range photos {
		photo, err := readPNG(name)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		draw.Draw(picture, photo.Bounds().Add(image.Pt(i%2*768, i/2*512)), photo, image.Point{}, draw.Src)
	}
	failures := vfs.WriteFile(filepath.Join(dir, "photo.png"), func(w io.Writer) error { return png.Encode(w, picture) })
	for i, name := range []string{"rgba8", "rgba8-mips", "bc7", "bc7-mips"} {
		options := igxi.BuildOptions{Formats: []igxi.Format{igxi.RGBA8, igxi.BC7}[i/2:][:1], Mips: 1 - i%2}
		failures = errors.Join(failures, vfs.WriteFile(filepath.Join(dir, name+".igxi"), func(w io.Writer) error {
			img, err := igxi.Build(igxi.Type2D, []image.Image{picture}, options)
			if err != nil {
				return err
			}
			return igxi.Encode(w, img)
		}))
	}
	return failures
}
