package mp3_test

import (
	"fmt"
	"log"
	"os"

	"github.com/sortie/sortie/assets/mp3"
)

func ExampleOpen() {
	data, err := os.ReadFile("testdata/jump.mp3")
	if err != nil {
		log.Fatal(err)
	}
	decoder, err := mp3.Open(data)
	if err != nil {
		log.Fatal(err)
	}
	info := decoder.Info()
	fmt.Println(mp3.Match(data), info.Frames, "frames at", info.Rate, "Hz")
	// Output: true 3528 frames at 22050 Hz
}
