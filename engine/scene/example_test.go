package scene_test

import (
	"bytes"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

func ExampleSpawner() {
	manager := assets.NewManager(fstest.MapFS{
		"drone.prefab.json": {Data: []byte(`{"Transform": {}, "Health": {"Points": 3}}`)},
		"elite.prefab.json": {Data: []byte(`{"prefab": "drone.prefab.json", "Transform": {"Scale": [2, 2]}}`)},
	})
	if err := scene.Register[Health](scene.NewRegistry(manager), "Health"); err != nil {
		log.Fatal(err)
	}
	elite, err := assets.Load[scene.Prefab](manager, "elite.prefab.json")
	if err != nil {
		log.Fatal(err)
	}

	world := ecs.NewWorld()
	spawner := scene.NewSpawner(world, manager)
	e := spawner.Spawn(elite)
	place := ecs.Get[geom.Transform](world, e)
	place.Position = geom.V(480, 100)
	fmt.Println(place.Scale.X, ecs.Get[Health](world, e).Points)
	// Output: 2 3
}

func ExampleRegistry_WriteGame() {
	registry, world := scene.NewRegistry(nil), ecs.NewWorld()
	world.Spawn(geom.At(1, 2))
	var file bytes.Buffer
	if err := registry.WriteGame(world, &file, objectio.JSON); err != nil {
		log.Fatal(err)
	}

	later := ecs.NewWorld()
	if _, err := registry.ParseGame(later, "slot.save.json", file.Bytes()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(later.Checksum() == world.Checksum())
	// Output: true
}

func ExampleMigrate() {
	registry, world := scene.NewRegistry(nil), ecs.NewWorld()
	if err := scene.Register[Health](registry, "Health"); err != nil {
		log.Fatal(err)
	}
	scene.Migrate[Health](registry, 2, func(n *objectio.Node) error {
		n.Rename("HP", "Points")
		return nil
	})
	loaded, err := registry.Parse(world, "old.scene.json", []byte(`{"Health": {"HP": 4, "Armour": 1}}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ecs.Get[Health](world, loaded.Entities[0]).Points)
	fmt.Println(loaded.Warnings[0])
	// Output:
	// 4
	// old.scene.json:1: Health.Armour: unknown field "Armour"; Health has Points, Max
}
