package components_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/runtime"
)

// Files hold these names, so none may change.
const names = "Transform Clock Random Input Camera Sprite Animation Collider Local Parallax Particles Lifetime MoveTween TurnTween ScaleTween TintTween"

func TestEveryNameSavesAndLoads(t *testing.T) {
	r, w := components.NewRegistry(nil), ecs.NewWorld()
	e := w.Spawn()
	for name := range strings.FieldsSeq(names) {
		if err := r.Add(w, e, name); err != nil {
			t.Fatal(err)
		}
	}
	ecs.Get[sprite.Sprite](w, e).Blend = runtime.BlendAdd
	var file bytes.Buffer
	if err := r.Write(w, &file, objectio.JSON); err != nil || !strings.Contains(file.String(), `"add"`) {
		t.Fatal(err, file.String())
	}
	again := ecs.NewWorld()
	if loaded, err := r.Parse(again, "all.scene.json", file.Bytes()); err != nil || len(loaded.Warnings) > 0 {
		t.Fatal(err, loaded.Warnings)
	}
	if again.Checksum() != w.Checksum() {
		t.Errorf("the world changed on its way through\n%s", &file)
	}
}
