package tilemap_test

import (
	"fmt"
	"log"
	"os"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

func Example() {
	rt, _, err := headless.New(runtime.Config{Width: 24, Height: 16, Files: os.DirFS("testdata")})
	if err != nil {
		log.Panic(err)
	}
	defer rt.Close()
	id, err := assets.Load[assets.TileMap](rt.Assets(), "ledge.tmx")
	if err != nil {
		log.Panic(err)
	}
	walls, err := tilemap.NewTerrain(rt.Assets(), id, "Walls", nil)
	if err != nil {
		log.Panic(err)
	}
	level := tilemap.NewRenderer(rt.Assets(), id)

	level.Draw(rt, 0)
	rt.UpdateWindow()
	fmt.Println(rt.DrawStats().Quads, walls.SolidAt(geom.V(4, 12)), walls.SolidAt(geom.V(20, 12)))
	// Output: 2 true false
}
