package sprite_test

import (
	"fmt"
	"image"
	"log"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

func Example() {
	rt, _, err := headless.New(runtime.Config{Width: 16, Height: 16})
	if err != nil {
		log.Panic(err)
	}
	defer rt.Close()

	texture, err := rt.NewTexture(image.NewGray(image.Rect(0, 0, 4, 4)))
	if err != nil {
		log.Panic(err)
	}
	square, err := rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		log.Panic(err)
	}

	e := engine.New(rt, 1)
	e.Background = runtime.RGB(0xffffff)
	sprites := sprite.Install(e)
	entity := e.World.Spawn(geom.At(8, 8), sprite.Centered(square))

	e.Draw()
	picture := rt.Screenshot()
	fmt.Println(picture.At(5, 5), picture.At(6, 6), sprites.Pick(geom.V(9, 9)) == entity)
	// Output: {255 255 255 255} {0 0 0 255} true
}
