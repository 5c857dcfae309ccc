// Generate makes the art, sounds and map of the examples and of the game that
// "sortie new" writes. Run it with go generate.
package main

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"log"
	"maps"
	"path/filepath"

	"github.com/sortie/sortie/assets/vfs"
)

//go:generate go run .

func main() {
	files := map[string][]byte{
		"examples/hello/data/ship.png":               encodePNG(enlarge(ship(), 4)),
		"cmd/sortie/internal/starter/data/ship.png":  encodePNG(ship()),
		"cmd/sortie/internal/starter/data/star.png":  encodePNG(star()),
		"cmd/sortie/internal/starter/data/chime.wav": chime(),
	}
	maps.Copy(files, platformer())
	for name, contents := range files {
		check(vfs.WriteFile(filepath.Join("../../..", name), func(w io.Writer) error {
			_, err := w.Write(contents)
			return err
		}))
	}
}

func platformer() map[string][]byte { return nil }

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
