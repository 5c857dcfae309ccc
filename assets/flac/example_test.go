package flac_test

import (
	"fmt"
	"log"
	"os"

	"github.com/sortie/sortie/assets/flac"
)

func ExampleOpen() {
	data, err := os.ReadFile("testdata/jump.flac")
	if err != nil {
		log.Fatal(err)
	}
	decoder, err := flac.Open(data)
	if err != nil {
		log.Fatal(err)
	}
	info := decoder.Info()
	fmt.Println(flac.Match(data), info.Frames, "frames at", info.Rate, "Hz")
	// Output: true 3528 frames at 22050 Hz
}
