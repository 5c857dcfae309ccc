package scene_test

import (
	"bytes"
	"errors"
	"log/slog"
	"math/rand/v2"
	"os"
	"strings"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/geom"
)

type (
	Body   struct{ geom.Transform }
	Health struct {
		Points int `obj:",min=0"`
		Max    int
	}
	Brain struct {
		Target  ecs.Entity
		Route   []geom.Vec
		Grudges map[ecs.Entity]int
		mood    float32
	}
	Follows struct {
		ecs.Link
		Gap float32
	}
	Skin  struct{ Text string }
	Look  struct{ Skin assets.ID[Skin] }
	Score struct {
		Total  int64
		Leader ecs.Entity
		dice   rand.PCG
	}
)

func (h *Health) SetDefaults() { h.Points, h.Max = 1, 5 }

type fataler interface {
	Helper()
	Fatalf(string, ...any)
}

func must(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// game is one program's state, over testdata/v1 and any other files.
type game struct {
	*scene.Registry
	files   fstest.MapFS
	manager *assets.Manager
	world   *ecs.World
	spawner *scene.Spawner
}

func newGame(t fataler, more map[string]string) *game {
	g := &game{files: fstest.MapFS{}, world: ecs.NewWorld()}
	entries, err := os.ReadDir("testdata/v1")
	must(t, err)
	for _, entry := range entries {
		data, err := os.ReadFile("testdata/v1/" + entry.Name())
		must(t, err)
		g.files[entry.Name()] = &fstest.MapFile{Data: data}
	}
	for name, text := range more {
		g.files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g.manager = assets.NewManager(g.files)
	g.manager.SetLog(slog.New(slog.DiscardHandler))
	assets.Register(g.manager.Loaders(), func(ctx *assets.Context) (*Skin, error) {
		data, err := ctx.Bytes()
		return &Skin{string(data)}, err
	})
	r := scene.NewRegistry(g.manager)
	must(t, errors.Join(
		scene.Register[Body](r, "Body"), scene.Register[Health](r, "Health"), scene.Register[Brain](r, "Brain"),
		scene.Register[Follows](r, "Follows"), scene.Register[Look](r, "Look"), scene.Register[Score](r, "Score")))
	g.Registry, g.spawner = r, scene.NewSpawner(g.world, g.manager)
	return g
}

func (g *game) prefab(t fataler, name string) assets.ID[scene.Prefab] {
	t.Helper()
	id, err := assets.Load[scene.Prefab](g.manager, name)
	must(t, err)
	return id
}

func (g *game) read(t fataler, text string) scene.Loaded {
	t.Helper()
	loaded, err := g.Parse(g.world, "test.scene.json", []byte(text))
	must(t, err)
	return loaded
}

func (g *game) text(t fataler) string {
	t.Helper()
	var out strings.Builder
	must(t, g.Write(g.world, &out, objectio.JSON))
	return out.String()
}

// change edits a file and applies the reloads.
func (g *game) change(name, old, replacement string) []assets.Reload {
	g.files[name].Data = []byte(strings.Replace(string(g.files[name].Data), old, replacement, 1))
	g.manager.Touch(name)
	return g.manager.ApplyReloads()
}

func (g *game) sum() uint64 { return g.world.ChecksumWith(g.manager) }

var bothFormats = []string{"a.json", "a.xml"}

// saved returns the world as a saved game in the format of a file's name.
func (g *game) saved(t fataler, name string) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, g.WriteGame(g.world, &file, objectio.FormatOf(name)))
	return file.Bytes()
}

func (g *game) resume(t fataler, name string, data []byte) scene.Loaded {
	t.Helper()
	loaded, err := g.ParseGame(g.world, name, data)
	must(t, err)
	return loaded
}

// all returns the components of type T in the order of iteration.
func all[T any](w *ecs.World) (list []*T) {
	for _, row := range ecs.NewQuery1[T](w).All() {
		list = append(list, row.Get())
	}
	return list
}

// wantWarnings checks that there is one warning for each text, which holds it.
func wantWarnings(t fataler, loaded scene.Loaded, want ...string) {
	t.Helper()
	ok := len(loaded.Warnings) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = strings.Contains(loaded.Warnings[i].Error(), want[i])
	}
	if !ok {
		t.Fatalf("got the warnings %q, want %q", loaded.Warnings, want)
	}
}
