package igxi_test

import (
	"bytes"
	"fmt"
	"image"
	"log"
	"os"

	"github.com/sortie/sortie/igxi"
)

func ExampleBuild() {
	picture := image.NewNRGBA(image.Rect(0, 0, 100, 60))
	img, err := igxi.Build(igxi.Type2D, []image.Image{picture}, igxi.BuildOptions{
		Formats: []igxi.Format{igxi.BC7, igxi.ASTC6x6},
	})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := igxi.Encode(&file, img); err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Mips, "mips in", file.Len(), "bytes")
	// Output: 7 mips in 12172 bytes
}

func ExampleReadFile() {
	// Read only the best format that this GPU takes, without the largest level.
	img, err := igxi.ReadFile(os.DirFS("testdata"), "version1.igxi", igxi.Options{
		Formats:  []igxi.Format{igxi.ASTC4x4, igxi.BC7, igxi.RGBA8},
		StartMip: 1,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(img.Formats, img.Width, img.Height, img.Layers, len(img.Data[0][0]))
	// Output: [bc7] 4 3 2 32
}
