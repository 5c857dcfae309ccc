package astc_test

import (
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/sortie/sortie/igxi/astc"
)

func Example() {
	src := image.NewNRGBA(image.Rect(0, 0, 10, 7))
	src.SetNRGBA(5, 2, color.NRGBA{R: 250, G: 120, B: 30, A: 255})

	data, err := astc.Encode(src, 4, 4, astc.Options{Quality: astc.Best})
	if err != nil {
		log.Fatal(err)
	}
	dst := image.NewNRGBA(src.Rect)
	if err := astc.Decode(dst, data, 4, 4, true); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(data), "bytes:", dst.NRGBAAt(5, 2), dst.NRGBAAt(6, 2))
	// Output: 96 bytes: {250 120 30 255} {0 0 0 0}
}
