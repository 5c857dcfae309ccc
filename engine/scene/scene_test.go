package scene_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

func TestVersion1ScenesOpen(t *testing.T) {
	for _, name := range []string{"level.scene.json", "level.scene.xml"} {
		g := newGame(t, nil)
		w := g.world
		w.Spawn() // so that handles are not those of the file
		loaded, err := g.Load(w, g.files, name)
		if err != nil || loaded.Warnings != nil || len(loaded.Entities) != 5 {
			t.Fatalf("%s: got %+v, %v", name, loaded, err)
		}
		boss, top, barrel, rear, scout := loaded.Entities[0], loaded.Entities[1], loaded.Entities[2], loaded.Entities[3], loaded.Entities[4]
		children := ecs.NewRelation[ecs.ChildOf](w)
		for what, ok := range map[string]bool{
			"label":           scene.Find(w, "boss") == boss,
			"resource":        *ecs.Resource[Score](w) == Score{Total: 7, Leader: boss},
			"root override":   *ecs.Get[Health](w, boss) == Health{50, 10},
			"default":         *ecs.Get[Health](w, top) == Health{2, 5},
			"deep override":   ecs.Get[Body](w, barrel).Transform == geom.Transform{Position: geom.V(0, -4), Scale: geom.V(2, 1)},
			"removal":         !ecs.Has[Health](w, rear) && ecs.Has[Body](w, rear),
			"children":        slices.Equal(slices.Collect(children.Sources(boss)), []ecs.Entity{top, rear}) && children.Target(barrel) == top,
			"inner reference": ecs.Get[Brain](w, boss).Target == barrel && ecs.Get[Brain](w, barrel).Target == boss,
			"outer reference": ecs.Get[Brain](w, scout).Target == top,
			"relation":        ecs.NewRelation[Follows](w).Target(scout) == boss && ecs.Get[Follows](w, scout).Gap == 3,
			"asset":           assets.NameOf(g.manager, ecs.Get[Look](w, barrel).Skin) == "steel.skin",
		} {
			if !ok {
				t.Errorf("%s: wrong %s", name, what)
			}
		}
	}
}

func TestInstancesAreSavedAsDifferences(t *testing.T) {
	g := newGame(t, nil)
	loaded, err := g.Load(g.world, g.files, "level.scene.json")
	must(t, err)
	g.world.Despawn(loaded.Entities[3])
	ecs.Remove[Health](g.world, loaded.Entities[1])
	ecs.Get[Body](g.world, g.spawner.Place(g.prefab(t, "turret.prefab.json"))).Rotation = 1
	g.change("tank.prefab.json", `"Max": 10`, `"Max": 20`)
	const want = `{
  "version": 2,
  "resources": {"Score": {"Total": 7, "Leader": "boss"}},
  "entities": [
    {
      "id": "boss",
      "prefab": "tank.prefab.json",
      "Health": {"Points": 50},
      "overrides": {"top": {"remove": ["Health"]}, "top/barrel": {"Body": {"Scale": {"X": 2, "Y": 1}}}, "rear": null}
    },
    {
      "id": 1,
      "prefab": "turret.prefab.json",
      "Body": {"Rotation": 1}
    },
    {
      "Brain": {"Target": "boss/top", "Route": null, "Grudges": null},
      "Follows": {"target": "boss", "Gap": 3}
    }
  ]
}
`
	if got := g.text(t); got != want {
		t.Errorf("got %s", got)
	}
}

// A played world has dead references, reordered relations and broken instances.
func TestAnyWorldSurvivesAsAScene(t *testing.T) {
	deadNumber := regexp.MustCompile(`#dead\d+(": \d)?`)
	rapid.Check(t, func(t *rapid.T) {
		g := startGame(t, rapid.Uint64().Draw(t, "seed"))
		for range 3 {
			g.spawner.Place(g.prefab(t, "tank.prefab.json"))
		}
		g.play(t, rapid.IntRange(0, 15).Draw(t, "ticks"))
		if first := g.text(t); first != g.text(t) {
			t.Fatalf("one world gave two texts")
		}
		name := rapid.SampledFrom([]string{"a.json", "a.xml"}).Draw(t, "name")
		var file bytes.Buffer
		must(t, g.Write(g.world, &file, objectio.FormatOf(name)))
		plain := func(g *game) string { return deadNumber.ReplaceAllString(g.text(t), "#dead") }
		other := newGame(t, nil)
		_, err := other.Parse(other.world, name, file.Bytes())
		if err != nil || other.world.Len() != g.world.Len() || plain(other) != plain(g) {
			t.Fatalf("%v: saved\n%s\nand then\n%s", err, g.text(t), other.text(t))
		}
	})
}

func TestPartKeepsOutsideReferencesDead(t *testing.T) {
	g := newGame(t, nil)
	w, children := g.world, ecs.NewRelation[ecs.ChildOf](g.world)
	outsider, gone := w.Spawn(), w.Spawn()
	w.Despawn(gone)
	root := w.Spawn(Brain{Target: outsider})
	child := w.Spawn(Brain{Target: gone, Grudges: map[ecs.Entity]int{gone: 1, outsider: 2, root: 3}})
	children.Set(root, outsider)
	children.Set(child, root)
	path := filepath.Join(t.TempDir(), "part.prefab.json")
	must(t, g.SavePart(w, vfs.Disk{}, path, root))
	loaded, err := g.Load(w, vfs.Disk{}, path)
	if err != nil || len(loaded.Entities) != 2 {
		t.Fatalf("got %+v, %v", loaded, err)
	}
	first, second := ecs.Get[Brain](w, loaded.Entities[0]), ecs.Get[Brain](w, loaded.Entities[1])
	if first.Target.IsZero() || w.Alive(first.Target) || w.Alive(second.Target) || ecs.Has[ecs.ChildOf](w, loaded.Entities[0]) {
		t.Errorf("a reference came to life: %v, %v", first, second)
	}
	if by := second.Grudges; by[second.Target] != 1 || by[first.Target] != 2 || by[loaded.Entities[0]] != 3 {
		t.Errorf("keys were not remapped: %v", by)
	}
}

func TestUnknownDataIsReportedAndSurvives(t *testing.T) {
	const file = `{
  "version": 2,
  "versions": {"shield": 3},
  "resources": {"Score": {"Total": 0, "Leader": null, "Combo": 2}, "Weather": "rain"},
  "author": "mod",
  "entities": [
    {
      "id": 7,
      "Brain": {"Target": null, "Route": [{"X": 1, "Y": 2, "Z": 3}], "Grudges": null},
      "Shield": {"Arcs": [1, 2], "Kind": {"$type": "Round"}}
    },
    {
      "prefab": "modded.prefab.json",
      "Shield": {"Owner": 7}
    }
  ]
}
`
	more := map[string]string{"modded.prefab.json": `{"Health": {"Regen": 1}}`}
	g := newGame(t, more)
	var warnings []string
	for _, warning := range g.read(t, file).Warnings {
		warnings = append(warnings, warning.Error())
	}
	if len(warnings) != 6 || !slices.Contains(warnings, `test.scene.json:10: entities[0].Shield: unknown component "Shield"; the program must name it with scene.Register`) ||
		!slices.Contains(warnings, `modded.prefab.json:1: Health.Regen: unknown field "Regen"; Health has Points, Max`) {
		t.Errorf("warnings: %q", warnings)
	}
	want := strings.Replace(file, `"prefab"`, "\"id\": 1,\n      \"prefab\"", 1)
	if got := g.text(t); got != want {
		t.Errorf("got %s", got)
	}

	var saved bytes.Buffer
	must(t, g.WriteGame(g.world, &saved, objectio.XML))
	other := newGame(t, more)
	loaded, err := other.ParseGame(other.world, "a.xml", saved.Bytes())
	if err != nil || !loaded.Exact || len(loaded.Warnings) != 6 {
		t.Errorf("got %+v, %v from %s", loaded, err, &saved)
	}
}

func TestMigrationsRunFromTheFilesVersion(t *testing.T) {
	for file, want := range map[string]Health{
		`{"Life": {"HP": 2}}`: {20, 5},
		`{"versions": {"Health": 2}, "Health": {"Points": 2}}`:                 {20, 5},
		`{"entities": [{"Health": {"Points": 2}}], "versions": {"Health": 3}}`: {2, 5},
	} {
		g := newGame(t, nil)
		must(t, scene.Alias[Health](g.Registry, "Life"))
		scene.Migrate[Health](g.Registry, 2, func(n *objectio.Node) error {
			n.Rename("HP", "Points")
			return nil
		})
		scene.Migrate[Health](g.Registry, 3, func(n *objectio.Node) error {
			n.Child("Points").Value += "0"
			return nil
		})
		loaded := g.read(t, file)
		if got := *ecs.Get[Health](g.world, loaded.Entities[0]); got != want || loaded.Warnings != nil || !strings.Contains(g.text(t), `"versions": {"Health": 3}`) {
			t.Errorf("%s: got %v, %v, saved as %s", file, got, loaded.Warnings, g.text(t))
		}
	}
}

var badScenes = map[string]string{
	"{\"entities\": [{},\n{\"Health\": {\n\"Points\": \"many\"}}]}": `bad.json:3: entities[1].Health.Points: want a whole number, found "many"`,
	`{"resources": {"Score": {}}, "entities": [{} {}]}`:             "bad.json:1:46: invalid character '{' after array value",
	`{"entities": [{"Health": []}], "version": 3}`:                  "version: version 3 is newer than this program",
	`{"versions": {"Health": 2}}`:                                   "versions.Health: version 2 is newer",
	`{"Brain": {"Target": "nobody"}}`:                               `bad.json:1: Brain.Target: no entity has the id "nobody"`,
	`{"entities": [{"id": "a"}, {"id": "A"}]}`:                      `entities[1]: two entities have the id "A"`,
	`{"id": "a/b"}`:                        "id: an id cannot",
	`{"Health": {}, "health": {}}`:         "health: the name appears twice",
	`{"entities": {"Health": {}}}`:         "entities: want a list",
	`{"entities": [{}], "entities": [{}]}`: "entities: the name appears twice",
	`{"entities": [3]}`:                    "entities[0]: want an object",
	`[]`:                                   "want an object",
	`{"overrides": {}}`:                    `there is no "prefab"`,
	`{"prefab": "loop.prefab.json"}`:       "cycle",
	`{"prefab": "broken.prefab.json"}`:     "broken.prefab.json:2: Health.Max: want a whole number",
	`{"prefab": "level.scene.json"}`:       "cannot hold world resources",
}

func TestErrorsNameThePlaceAndLeaveTheWorld(t *testing.T) {
	g := newGame(t, map[string]string{
		"loop.prefab.json": `{"children": [{"prefab": "loop.prefab.json"}]}`, "broken.prefab.json": "{\n\"Health\": {\"Max\": true}}",
	})
	g.read(t, `{"Health": {}}`)
	before := g.world.Checksum()
	for text, want := range badScenes {
		_, err := g.Parse(g.world, "bad.json", []byte(text))
		if _, ok := errors.AsType[*objectio.Error](err); !ok || !strings.Contains(err.Error(), want) || g.world.Checksum() != before {
			t.Errorf("%s: got %v, want %q and no change", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range badScenes {
		f.Add([]byte(text))
	}
	files := newGame(f, nil).files
	for _, name := range []string{"level.scene.json", "tank.prefab.json", "slot.save.json"} {
		f.Add(files[name].Data)
	}
	g := newGame(f, nil)
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = g.Check("fuzz.json", data)
		g.world = ecs.NewWorld()
		if _, err := g.Parse(g.world, "fuzz.json", data); err != nil {
			if g.world.Len() > 0 {
				t.Fatal("a failed load changed the world")
			}
			return
		}
		saved := g.text(t)
		if _, err := g.Parse(ecs.NewWorld(), "saved.json", []byte(saved)); err != nil {
			t.Fatalf("%v in %s", err, saved)
		}
	})
}

func TestFailedSaveLeavesThePreviousFile(t *testing.T) {
	g, dir := newGame(t, nil), t.TempDir()
	path := filepath.Join(dir, "level.scene.json")
	for range 5000 { // more than one buffer is out before the failure
		g.world.Spawn(Health{})
	}
	must(t, g.Save(g.world, vfs.Disk{}, path))
	before := g.text(t)
	anonymous, err := assets.Store(g.manager, "", &Skin{}, assets.MustBeNew)
	must(t, err)
	g.world.Spawn(Look{anonymous})
	if err := g.Save(g.world, vfs.Disk{}, path); err == nil || !strings.Contains(err.Error(), "entity #5001: Look.Skin: the Skin has been destroyed or has no name") {
		t.Errorf("got %v", err)
	}
	after, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); string(after) != before || len(entries) != 1 {
		t.Errorf("the folder has %v, and the file %d bytes of %d", entries, len(after), len(before))
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorsAreReturned(t *testing.T) {
	g := newGame(t, nil)
	for range 5000 {
		g.world.Spawn(Health{})
	}
	for _, format := range []objectio.Format{objectio.JSON, objectio.XML} {
		if err := g.Write(g.world, fullDisk{}, format); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
	}
}

func TestRegistry(t *testing.T) {
	g := newGame(t, nil)
	if !errors.Is(scene.Register[Skin](g.Registry, "HEALTH"), objectio.ErrClash) || scene.Register[Skin](g.Registry, "Children") == nil {
		t.Error("a name in use was accepted")
	}
	e := g.world.Spawn()
	for _, c := range g.Components() {
		must(t, g.Add(g.world, e, c.Name))
	}
	if len(g.world.Components(e)) != 10 || *ecs.Get[Health](g.world, e) != (Health{1, 5}) || g.Add(g.world, e, "Shield") == nil {
		t.Errorf("got %s", g.text(t))
	}
}
