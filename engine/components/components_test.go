package components_test

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/physics"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/runtime"
)

// Files hold these names, so none may change.
const names = "Transform Clock Random Input Camera Sprite Animation Animator AnimationEvents Emitter ParticleClouds Collider Body Compound Joint Mover Physics PhysicsState Local Parallax Particles Lifetime MoveTween TurnTween ScaleTween TintTween SoundCue Music Jolt Trigger Visitor"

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

// lost returns the path of a value in old that now lacks or has changed, or "".
func lost(old, now *objectio.Node) string {
	if now == nil || old.Value != now.Value {
		return old.Path()
	}
	for i, c := range old.Children {
		partner := now.Child(c.Name)
		if old.Form == objectio.List && i < len(now.Children) {
			partner = now.Children[i]
		}
		if path := lost(c, partner); path != "" {
			return path
		}
	}
	return ""
}

// The files hold each of the engine's components and resources, as the first release wrote them.
func TestVersion1FilesOpenWhole(t *testing.T) {
	for _, name := range []string{"all.save.json", "all.save.xml", "all.scene.json"} {
		r, w, format := components.NewRegistry(nil), ecs.NewWorld(), objectio.FormatOf(name)
		data, err := os.ReadFile("testdata/v1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		read, write := r.ParseGame, r.WriteGame
		if strings.Contains(name, "scene") {
			read, write = r.Parse, r.Write
		}
		loaded, err := read(w, name, data)
		if err != nil || loaded.Warnings != nil || loaded.Version != 1 || loaded.Exact {
			t.Fatalf("%s: got %+v, %v", name, loaded, err)
		}
		var again bytes.Buffer
		writeErr := write(w, &again, format)
		old, oldErr := format.Parse(data)
		now, nowErr := format.Parse(again.Bytes())
		if err := errors.Join(writeErr, oldErr, nowErr); err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{"resources", "entities"} {
			if path := lost(old.Child(key), now.Child(key)); path != "" {
				t.Errorf("%s: %s was lost", name, path)
			}
		}
	}
}

func TestAGameKeepsItsOwnNames(t *testing.T) {
	type Body struct{ Limbs int }
	r, w := components.NewRegistry(nil), ecs.NewWorld()
	if err := scene.Register[Body](r, "body"); err != nil {
		t.Fatal(err)
	}
	if err := scene.Register[int](r, "Sprite"); !errors.Is(err, objectio.ErrClash) {
		t.Errorf("taking a reserved name: %v", err)
	}
	loaded, err := r.Parse(w, "a.scene.json", []byte(`{"entities": [{"Body": {"Limbs": 4}, "physics.Body": {"Bounce": 1}}]}`))
	if err != nil || len(loaded.Warnings) > 0 {
		t.Fatal(err, loaded.Warnings)
	}
	if _, own, engines := ecs.NewQuery2[Body, physics.Body](w).First(); own == nil || own.Limbs != 4 || engines.Bounce != 1 {
		t.Errorf("got %+v and %+v", own, engines)
	}
}
