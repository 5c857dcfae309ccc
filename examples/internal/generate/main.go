// Generate makes the art, sounds and map of the examples and of two of the games that
// "sortie new" writes. Run it with go generate.
package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"log"

	"github.com/sortie/sortie/internal/media/generated"
)

//go:generate go run .

const platformerTemplate = "cmd/sortie/internal/templates/platformer/data/"

func main() {
	files := generated.Files{
		"examples/states/data/fox.aseprite":          foxSprite(),
		"examples/emitters/data/puff.png":            encodePNG(puff()),
		"examples/hello/data/ship.png":               encodePNG(enlarge(ship(), 4)),
		"cmd/sortie/internal/starter/data/ship.png":  encodePNG(ship()),
		"cmd/sortie/internal/starter/data/star.png":  encodePNG(star()),
		"cmd/sortie/internal/starter/data/chime.wav": chime(),
	}
	for name, contents := range platformer() {
		files["examples/platformer/data/"+name] = contents
		if name != "bounce.wav" && name != "spark.png" {
			files[platformerTemplate+name] = contents
		}
	}
	files[platformerTemplate+"meadow.tmx"] = firstMeadow.encode()
	for name, contents := range crypt() {
		files["examples/torches/data/"+name] = contents
	}
	for name, contents := range levels() {
		files["examples/levels/data/"+name] = contents
	}
	check(files.Write("../../.."))
}

func platformer() map[string][]byte {
	actors, frames := actorSheet()
	return map[string][]byte{
		"actors.png":    encodePNG(actors),
		"actors.json":   encodeJSON(frames),
		"tiles.png":     encodePNG(tileset()),
		"sky.png":       encodePNG(sky()),
		"mountains.png": encodePNG(mountains()),
		"forest.png":    encodePNG(forest()),
		"spark.png":     encodePNG(drawing("..w.. .www. wwwww .www. ..w..")),
		"meadow.tmx":    meadow.encode(),
		"coin.wav":      chime(),
		"jump.wav":      tune(note{0, 0.16, 0, 14}),
		"bounce.wav":    tune(note{0, 0.08, 2, -8}, note{0.05, 0.25, -5, 19}),
		"hurt.wav":      tune(note{0, 0.15, 7, 1}, note{0.12, 0.35, 1, -14}),
		"goal.wav":      tune(note{0, 0.2, 7, 7}, note{0.13, 0.2, 9, 9}, note{0.26, 0.2, 14, 14}, note{0.39, 0.3, 12, 12}, note{0.6, 0.9, 19, 19}, note{0.6, 0.9, 4, 4}),
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func encodePNG(picture image.Image) []byte {
	var encoded bytes.Buffer
	check((&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&encoded, picture))
	return encoded.Bytes()
}

func encodeJSON[T any](value T) []byte {
	encoded, err := json.MarshalIndent(value, "", " ")
	check(err)
	return append(encoded, '\n')
}
