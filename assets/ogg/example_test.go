package ogg_test

import (
	"fmt"
	"log"
	"os"

	"github.com/sortie/sortie/assets/ogg"
)

func ExampleOpen() {
	data, err := os.ReadFile("testdata/jump.ogg")
	if err != nil {
		log.Fatal(err)
	}
	decoder, err := ogg.Open(data)
	if err != nil {
		log.Fatal(err)
	}
	info := decoder.Info()
	fmt.Println(ogg.Match(data), info.Frames, "frames at", info.Rate, "Hz")
	// Output: true 3528 frames at 22050 Hz
}
