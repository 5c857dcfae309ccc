package tween_test

import (
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/tween"
	"github.com/sortie/sortie/geom"
)

func TestAPrefabsChildBobs(t *testing.T) {
	manager := assets.NewManager(fstest.MapFS{"buoy.json": {Data: []byte(`{
		"Transform": {},
		"children": [{
			"Transform": {},
			"Local": {"Position": [8, 0]},
			"MoveTween": {"To": [0, -4], "Relative": true, "Ticks": 30, "Ease": "InOutSine", "Mode": "PingPong"}
		}]
	}`)}})
	components.NewRegistry(manager)
	buoy, err := assets.Load[scene.Prefab](manager, "buoy.json")
	if err != nil {
		t.Fatal(err)
	}
	w := ecs.NewWorld()
	tweens := tween.NewSystem(w)
	family := hierarchy.NewSystem(w)
	*ecs.Get[geom.Transform](w, scene.NewSpawner(w, manager).Spawn(buoy)) = geom.At(100, 50)
	for _, want := range []geom.Transform{geom.At(108, 46), geom.At(108, 50), geom.At(108, 46)} {
		for range 30 {
			tweens.Tick()
			family.Tick()
		}
		if _, at := ecs.NewQuery1[geom.Transform](w, ecs.With[tween.Move]()).First(); *at != want {
			t.Errorf("it is at %v, want %v", *at, want)
		}
	}
}
