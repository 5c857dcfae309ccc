package scene_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"log/slog"
	"runtime"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

type Atlas struct {
	Pages  [][1 << 20]byte
	Bytes  []byte
	Cells  map[string]Cell
	Sample [1 << 16]byte
}

func hostileGames() map[string]string {
	game := func(rest string) string { return `{"version": 2, "game": {}, ` + rest + `}` }
	many := func(count int, format string) string {
		var list []string
		for i := range count {
			list = append(list, strings.ReplaceAll(format, "%d", fmt.Sprint(i+1)))
		}
		return strings.Join(list, ",")
	}
	web := func(shared, fields string) string {
		return game(`"$shared": {"1": ` + shared + `}, "resources": {"Web": {` + fields + `}}`)
	}
	longKey := func(fields string) string {
		return game(`"resources": {"Atlas": {"Cells": {"` + strings.Repeat("k", 1<<16) + `": {` + fields + `}}}}`)
	}
	// Each combination of components takes a table with room for several entities.
	var combinations []string
	for i := range 128 {
		entity := fmt.Sprintf(`{"id": %d, "Atlas": {}`, i+1)
		for bit, name := range strings.Fields("Body Health Brain Look Score Web Transform") {
			if i>>bit&1 == 1 {
				entity += `, "` + name + `": {}`
			}
		}
		combinations = append(combinations, entity+"}")
	}
	const throughPointer = `{"Web": {"Score": {"$ref": "resource"}}, "Net": {"Score": {"Total": 5}}}`
	return map[string]string{
		game(`"entities": [` + strings.Join(combinations, ",") + `]`):             "would take more memory",
		game(`"$shared": {}, "entities": [` + throughPointer + `]`):               "needs a number as its id",
		game(`"entities": [{"id": 4000000}]`):                                     "is outside 1 to 1",
		`{"game": {"free": [16000000]}, "entities": []}`:                          "is outside 1 to 1",
		game(`"entities": [{"id": 1, "prefab": "tank.prefab.json"}]`):             "lists every entity in full",
		game(`"resources": {"Atlas": {"Pages": [` + many(500, "[]") + `]}}`):      "would take more memory",
		game(`"entities": [` + many(5000, `{"id": %d, "Atlas": {}}`) + `]`):       "would take more memory",
		longKey(many(5000, `"f%d": 1`)):                                           "would take more memory",
		longKey(`"Next": [` + many(5000, `{"Owner": "%d"}`) + `]`):                "would take more memory",
		game(`"resources": ` + strings.Repeat("[", 1<<20)):                        "nested more than",
		web(`{}`, `"Cell": {"$ref": 2}`):                                          `with the id "2"`,
		web(`{}`, `"Cell": {"$ref": 1}, "Counts": {"$ref": 1}`):                   "want a reference to a map[string]int",
		web(`{}`, `"Cell": {"$ref": 1}, "Cells": {"$ref": 1, "index": 0}`):        "not within its list",
		web(`[{}]`, `"Cell": {"$ref": 1, "index": 1}`):                            "not within its list",
		web(`[{}]`, `"Cells": {"$ref": 1, "index": 0, "len": 2000000000}`):        "not within its list",
		web(`{}`, `"Number": {"$ref": "name:home"}`):                              "want a reference to a *int",
		web(`{}`, `"Err": {"$ref": "name:home"}`):                                 "want a reference to a error",
		web(`{}`, `"Score": {"$ref": "resource"}, "Cells": {"$ref": "resource"}`): "only a pointer",
	}
}

// newHost returns a game under way, with an observer that counts its entities.
func newHost(t fataler) (g *game, living *int) {
	g, living = newWebGame(t, nil), new(int)
	must(t, scene.Register[Atlas](g.Registry, "Atlas"))
	must(t, scene.Alias[Web](g.Registry, "Net"))
	g.world.OnSpawn(func(ecs.Entity) { *living++ })
	g.world.OnDespawn(func(ecs.Entity) { *living-- })
	ecs.SetResource(g.world, Score{}).dice.Seed(1, 2)
	g.play(t, 3)
	cells, counts := make([]Cell, 2), map[string]int{"a": 1}
	cells[0].Next = []*Cell{&cells[1], homeCell, {Owner: g.world.Spawn(Web{Counts: counts})}}
	g.world.Spawn(Web{Cells: cells, Any: &cells[0], Counts: counts, Costs: map[*Cell]int{&cells[1]: 1}, Score: ecs.Resource[Score](g.world)})
	return g, living
}

func TestHostileSavedGamesAreRefusedCheaply(t *testing.T) {
	g, living := newHost(t)
	before := g.sum()
	for text, want := range hostileGames() {
		var start, end runtime.MemStats
		runtime.ReadMemStats(&start)
		_, err := g.ParseGame(g.world, "a.json", []byte(text))
		runtime.ReadMemStats(&end)
		if err == nil || !strings.Contains(err.Error(), want) || g.sum() != before || *living != g.world.Len() {
			t.Errorf("%.100s: got %.300v, want %q and no change", text, err, want)
		}
		// This counts garbage too.
		limit := uint64(1<<20 + 256*len(text))
		if want == "would take more memory" {
			limit = 10 * (64<<20 + limit)
		}
		if took := end.TotalAlloc - start.TotalAlloc; took > limit {
			t.Errorf("%.100s: %d bytes took %d", text, len(text), took)
		}
	}
}

// watchedFS notes the names that are opened.
type watchedFS struct {
	fs.FS
	opened *[]string
}

func (w watchedFS) Open(name string) (fs.File, error) {
	*w.opened = append(*w.opened, name)
	return w.FS.Open(name)
}

func TestSavedGamesReachNoFileOutsideTheMounts(t *testing.T) {
	var opened []string
	manager := assets.NewManager(watchedFS{newGame(t, nil).files, &opened})
	manager.SetLog(slog.New(slog.DiscardHandler))
	r := scene.NewRegistry(manager)
	assets.Register(manager.Loaders(), func(*assets.Context) (*Skin, error) { return &Skin{}, nil })
	must(t, scene.Register[Look](r, "Look"))
	for _, name := range []string{"../game.go", "/dev/zero", `..\\game.go`, "a/../../game.go", `C:\\game.go`, "../game.go#a", "game.go"} {
		w := ecs.NewWorld()
		loaded, err := r.ParseGame(w, "a.json", []byte(`{"game": {}, "resources": {"Look": {"Skin": "`+name+`"}}}`))
		if err != nil || len(loaded.Warnings) != 1 || ecs.Resource[Look](w).Skin != 0 {
			t.Errorf("%s: got %+v, %v", name, loaded, err)
		}
	}
	for _, name := range opened {
		if !fs.ValidPath(name) {
			t.Errorf("%s was opened", name)
		}
	}
}

func FuzzParseGame(f *testing.F) {
	for text := range hostileGames() {
		if len(text) < 200 {
			f.Add([]byte(text))
		}
	}
	g, living := newHost(f)
	for _, name := range bothFormats {
		f.Add(g.saved(f, name))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		name := "a.json"
		if strings.HasPrefix(string(data), "<") {
			name = "a.xml"
		}
		checkStranger(t, g, living, name, data)
	})
}

// checkStranger loads any data. The world must be unchanged after an error, and otherwise fit to be saved and loaded again.
func checkStranger(t fataler, g *game, living *int, name string, data []byte) {
	before := g.sum()
	_, err := g.ParseGame(g.world, name, data)
	if err != nil && g.sum() != before || *living != g.world.Len() {
		t.Fatalf("after %v the world has changed, or has %d entities and not %d", err, g.world.Len(), *living)
	}
	if err == nil {
		g.resume(t, name, g.saved(t, name))
	}
}

// garbled returns a file with a few of its nodes swapped for others, renamed or dropped.
func garbled(t *rapid.T, name string, data []byte) []byte {
	root, err := objectio.FormatOf(name).Parse(data)
	must(t, err)
	nodes := []*objectio.Node{root}
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, nodes[i].Children...)
	}
	pick := rapid.Custom(func(t *rapid.T) *objectio.Node {
		return nodes[1+rapid.Uint32().Draw(t, "node")*7919%uint32(len(nodes)-1)]
	})
	for range rapid.IntRange(1, 3).Draw(t, "changes") {
		n, other := pick.Draw(t, "changed"), pick.Draw(t, "other").Clone()
		switch rapid.IntRange(0, 4).Draw(t, "change") {
		case 0:
			n.Name = other.Name
		case 1:
			n.Name += "x"
		case 2:
			n.Set(objectio.Null, "")
		case 3:
			n.Set(other.Form, other.Value).Children = other.Children
		default:
			if n.Form <= objectio.List {
				n.Append(other)
			}
		}
	}
	var file bytes.Buffer
	must(t, objectio.FormatOf(name).Write(&file, root))
	return file.Bytes()
}

func TestGarbledFilesAreRefusedOrLoadWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, living := newHost(t)
		g.spawner.Place(g.prefab(t, "tank.prefab.json"))
		g.world.Despawn(g.read(t, `{"entities": [{"prefab": "pair.prefab.json", "overrides": {"#2": {"Body": {}}, "lost": {"Health": {}}}}, {"prefab": "lost.json"}]}`).Entities[2])
		other := newWebGame(t, nil)
		if _, err := other.Parse(other.world, "a.json", garbled(t, "a.json", []byte(g.text(t)))); err == nil {
			newWebGame(t, nil).read(t, other.text(t))
		}
		name := rapid.SampledFrom(bothFormats).Draw(t, "name")
		checkStranger(t, g, living, name, garbled(t, name, g.saved(t, name)))
	})
}
