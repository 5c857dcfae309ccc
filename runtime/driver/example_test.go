package driver_test

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/runtime/driver"
)

// A driver keeps its own kind of texture in a table, and gives the runtime the handle.
func ExampleTable() {
	var textures driver.Table[driver.Texture, *image.RGBA]
	handle := textures.Add(image.NewRGBA(image.Rect(0, 0, 64, 32)))
	fmt.Println(textures.Get(handle).Rect.Size())
	textures.Remove(handle)
	// Output: (64,32)
}
