// Command generate writes the game's pictures, font, sounds and stages into the folder that it is given, and its icon beside that.
//
// The packages below it are the sources of the game's data. The running game links none of them.
//
//   - art draws the sprites, pictures and font, with the tools of pixel.
//   - sounds and music make the effects and the tunes, with the oscillators of synth.
//   - stages lays out the maps.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/sortie/sortie/assets/wav"
	"github.com/sortie/sortie/cmd/rtype/internal/generate/art"
	"github.com/sortie/sortie/cmd/rtype/internal/generate/sounds"
	"github.com/sortie/sortie/cmd/rtype/internal/generate/stages"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/internal/media/generated"
	"github.com/sortie/sortie/internal/media/pixel"
	"github.com/sortie/sortie/internal/media/synth"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FOLDER")
	}
	files, err := build()
	if err != nil {
		log.Fatal(err)
	}
	if err := files.Write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

// build returns the contents of every generated file by name.
func build() (generated.Files, error) {
	files := generated.Files{"fonts/pixel.ttf": art.Font().TrueType()}
	var failures []error
	add := func(name string, encode func(*bytes.Buffer) error) {
		var file bytes.Buffer
		if err := encode(&file); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", name, err))
		}
		files[name] = file.Bytes()
	}
	addSheets := func(sheets map[string]pixel.Sheet, extension string, encode func(*bytes.Buffer, *image.NRGBA) error) {
		for name, sheet := range sheets {
			add("sprites/"+name+extension, func(w *bytes.Buffer) error {
				picture, description, err := sheet.Pack(name + extension)
				if err != nil {
					return err
				}
				files["sprites/"+name+".json"] = description
				return encode(w, picture.Image())
			})
		}
	}
	addSheets(art.Sheets(), ".igxi", func(w *bytes.Buffer, picture *image.NRGBA) error { return igxi.Encode(w, igxi.FromNRGBA(picture)) })
	addSheets(art.LargeSheets(), ".png", func(w *bytes.Buffer, picture *image.NRGBA) error { return png.Encode(w, picture) })
	for name, picture := range art.Pictures() {
		// Tiled can show a PNG, and these large, plain pictures shrink twentyfold in one.
		add("pictures/"+name+".png", func(w *bytes.Buffer) error { return png.Encode(w, picture.Image()) })
	}
	add("../icon.png", func(w *bytes.Buffer) error { return png.Encode(w, art.Icon().Image()) })
	for i, stage := range stages.All() {
		tiled, err := stage.Tiled()
		if err != nil {
			return nil, fmt.Errorf("stage %d: %w", i+1, err)
		}
		files[fmt.Sprintf("stages/%d.tmj", i+1)] = tiled
	}
	for name, samples := range sounds.Effects() {
		add("sounds/"+name+".wav", func(w *bytes.Buffer) error { return wav.Encode(w, samples, synth.Rate, 1) })
	}
	return files, errors.Join(failures...)
}
