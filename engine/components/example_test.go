package components_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/tween"
)

func ExampleNewRegistry() {
	manager := assets.NewManager(fstest.MapFS{
		"puff.prefab.json": {Data: []byte(`{"Transform": {}, "Lifetime": {"Ticks": 30}}`)},
	})
	defer manager.Close()
	components.NewRegistry(manager)

	puff, err := assets.Load[scene.Prefab](manager, "puff.prefab.json")
	if err != nil {
		log.Panic(err)
	}
	world := ecs.NewWorld()
	entity := scene.NewSpawner(world, manager).Spawn(puff)
	fmt.Println(ecs.Get[tween.Lifetime](world, entity).Ticks)
	// Output: 30
}
