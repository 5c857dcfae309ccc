package imagefile_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"log"

	"github.com/sortie/sortie/assets/imagefile"
)

func ExampleDecode() {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		log.Fatal(err)
	}
	pixels, err := imagefile.Decode(file.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pixels.Rect.Size(), pixels.NRGBAAt(0, 0))
	// Output: (3,2) {0 0 0 255}
}
