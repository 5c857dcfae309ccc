package assets_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
)

func ExampleLoad() {
	m := assets.NewManager(fstest.MapFS{
		"ships.png": {Data: []byte(blankPNG(64, 32))},
		"ship.json": {Data: []byte(`{"texture": "ships.png", "region": {"x": 32, "width": 32, "height": 16}}`)},
	})
	defer m.Close()

	id, err := assets.Load[assets.Sprite](m, "ship.json")
	if err != nil {
		fmt.Println(err)
		return
	}
	sprite, _ := assets.Get(m, id)
	fmt.Println(assets.NameOf(m, sprite.Texture), sprite.Region)
	// Output: ships.png (32,0)-(64,16)
}

func ExamplePreload() {
	m := assets.NewManager(fstest.MapFS{"cave.png": {Data: []byte(blankPNG(64, 32))}})
	level := m.NewScope()
	loading := assets.Preload(context.Background(), level, assets.Names[assets.Texture]("cave.png"))
	if err := loading.Wait(); err != nil { // A loading screen would poll Progress and Done.
		log.Fatal(err)
	}
	fmt.Println(m.Memory())
	level.Close()
	fmt.Println(m.Memory())
	// Output:
	// [{assets.Texture 1 8192}]
	// []
}

type Enemy struct {
	Health int
	Sprite assets.ID[assets.Sprite]
}

func enemyLoader(difficulty int) assets.Loader[Enemy] {
	return func(ctx *assets.Context) (*Enemy, error) {
		var file struct {
			Health int
			Sprite string
		}
		if err := ctx.JSON(&file); err != nil {
			return nil, err
		}
		sprite, _, err := assets.Acquire[assets.Sprite](ctx, ctx.Relative(file.Sprite))
		return &Enemy{file.Health * difficulty, sprite}, err
	}
}

func ExampleRegister() {
	m := assets.NewManager(fstest.MapFS{
		"enemies/bat.png":  {Data: []byte(blankPNG(8, 8))},
		"enemies/bat.json": {Data: []byte(`{"health": 3, "sprite": "bat.png"}`)},
	})
	assets.Register(m.Loaders(), enemyLoader(2))

	bat, err := assets.Instantiate[Enemy](m, "enemies/bat.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(bat.Health, assets.NameOf(m, bat.Sprite))
	// Output: 6 enemies/bat.png
}
