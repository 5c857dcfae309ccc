package inspect

import (
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
)

func TestAnEntityWithNoPictureIsNamedAfterWhatItIs(t *testing.T) {
	manager := assets.NewManager(fstest.MapFS{})
	defer manager.Close()
	w := ecs.NewWorld()
	var names titles
	names.init(w, manager, components.NewRegistry(manager).Types())
	for want, parts := range map[string][]any{
		"empty":     nil,
		"Transform": {geom.At(0, 0)},
		"Body":      {geom.At(0, 0), hierarchy.Local{}, physics.Body{}},
		"TileMap":   {light.Ambient{}, tilemap.Map{}},
	} {
		if got, _ := names.of(w.Spawn(parts...)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
