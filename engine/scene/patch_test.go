package scene_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

func TestSavesOutliveAMissingResource(t *testing.T) {
	type Wardrobe struct {
		Worn   []assets.ID[Skin]
		Prices map[assets.ID[Skin]]int
	}
	open := func(files map[string]string) *game {
		g := newWebGame(t, files)
		must(t, scene.Register[Wardrobe](g.Registry, "Wardrobe"))
		return g
	}
	for _, name := range bothFormats {
		old := open(map[string]string{"gold.skin": "gold"})
		gold, err := assets.Load[Skin](old.manager, "gold.skin")
		must(t, err)
		cell := &Cell{Look: Look{gold}}
		old.world.Spawn(Look{gold}, Health{3, 4}, Web{Cell: cell})
		old.world.Spawn(Look{gold}, Health{3, 4}, Web{Cell: cell})
		ecs.SetResource(old.world, Wardrobe{[]assets.ID[Skin]{0, gold}, map[assets.ID[Skin]]int{gold: 9}})

		patched := open(nil)
		loaded := patched.resume(t, name, old.saved(t, name))
		wantWarnings(t, loaded, "Look.Skin: open gold.skin")
		if loaded.Exact || *all[Health](patched.world)[1] != (Health{3, 4}) || len(patched.manager.Warnings()) != 1 {
			t.Errorf("got %+v", loaded)
		}
		rust, err := assets.Load[Skin](patched.manager, "rust.skin")
		must(t, err)
		all[Look](patched.world)[1].Skin = rust

		wantWarnings(t, old.resume(t, name, patched.saved(t, name)))
		looks, wardrobe := all[Look](old.world), ecs.Resource[Wardrobe](old.world)
		if looks[0].Skin != gold || assets.NameOf(old.manager, looks[1].Skin) != "rust.skin" || all[Web](old.world)[1].Cell.Look.Skin != gold ||
			wardrobe.Worn[1] != gold || wardrobe.Prices[gold] != 9 {
			t.Errorf("the name was not kept in\n%s", patched.saved(t, name))
		}
	}
}

func TestMissingResourcesFailACheckAndAPrefab(t *testing.T) {
	const text = `{"Look": {"Skin": "stel.skin"}}`
	g := newGame(t, map[string]string{"a.json": text})
	_, checkErr := g.Check("a.json", []byte(text))
	_, loadErr := assets.Load[scene.Prefab](g.manager, "a.json")
	for _, err := range []error{checkErr, loadErr} {
		if err == nil || !strings.Contains(err.Error(), "a.json:1: Look.Skin: ") {
			t.Errorf("got %v", err)
		}
	}
}

func TestLevelsOutliveARemovedPartOrPrefab(t *testing.T) {
	const level = `{"entities": [
		{"id": "t", "prefab": "t.json", "Health": {"Max": 7}, "overrides": {"gun": {"Health": {"Max": 8}}}},
		{"Brain": {"Target": "t/gun"}, "Follows": {"target": "t/gun", "Gap": 2}}]}`
	whole := map[string]string{"t.json": `{"Health": {"Points": 3}, "children": [{"id": "gun", "Health": {"Points": 4}}]}`}
	for warning, files := range map[string]map[string]string{
		`overrides.gun: the prefab has no part "gun"; it has none`: {"t.json": `{"Health": {"Points": 3}}`},
		"entities[0].prefab: open t.json":                          nil,
	} {
		patched := newGame(t, files)
		wantWarnings(t, patched.read(t, level), warning, `Brain.Target: the prefab no longer has the part "t/gun"`)
		patched.resume(t, "a.json", patched.saved(t, "a.json"))

		patched = newGame(t, files)
		patched.read(t, level)
		g := newGame(t, whole)
		loaded := g.read(t, patched.text(t))
		root, gun, scout := loaded.Entities[0], loaded.Entities[1], loaded.Entities[2]
		if *ecs.Get[Health](g.world, root) != (Health{3, 7}) || *ecs.Get[Health](g.world, gun) != (Health{4, 8}) ||
			ecs.Get[Brain](g.world, scout).Target != gun || ecs.NewRelation[Follows](g.world).Target(scout) != gun {
			t.Errorf("something was not kept in\n%s", patched.text(t))
		}
	}
}

// withChildren is a prefab whose children have no ids. A number stands for one with that many points.
func withChildren(children string) map[string]string {
	var list []string
	for child := range strings.FieldsSeq(children) {
		if child[0] != '{' {
			child = `{"Health":{"Points":` + child + `}}`
		}
		list = append(list, child)
	}
	return map[string]string{"t.json": `{"children": [` + strings.Join(list, ",") + `]}`}
}

func TestOverridesStayWithTheirUnnamedPart(t *testing.T) {
	for _, c := range []struct {
		before, after string
		want          int // the position afterwards of what was second, from 1; 0 if it is gone
	}{
		{"1 2", "9 1 2", 3},
		{"1 2", "2", 1},
		{"1 2", "2 1", 1},
		{"1 2", "1 3", 2},
		{"1 2", "3 1", 1},
		{"1 2", `{"Body":{}} 1 3`, 3},
		{"1 2", `1 {"Health":{"Points":3},"Body":{}}`, 2},
		{"2 2", "3 2", 2},
		{"2 2", "9 2 2 2", 3},
		{"1 2", "1", 0},
		{"1 2 3", "1 3", 0},
		{"1 2", "8 9 1", 0},
	} {
		g := newGame(t, withChildren(c.before))
		g.spawner.Place(g.prefab(t, "t.json"))
		all[Health](g.world)[1].Max = 99
		marked := func(g *game) (position int, target ecs.Entity) {
			for e, row := range ecs.NewQuery1[Health](g.world).All() {
				if row.Get().Max == 99 {
					return e.Index() - 1, e
				}
			}
			return 0, ecs.Entity{}
		}
		_, second := marked(g)
		g.world.Spawn(Brain{Target: second})

		patched := newGame(t, withChildren(c.after))
		loaded := patched.read(t, g.text(t))
		got, target := marked(patched)
		if got != c.want || (len(loaded.Warnings) > 0) != (c.want == 0) || all[Brain](patched.world)[0].Target != target {
			t.Errorf("%s to %s: the override is at %d, want %d; warnings %v", c.before, c.after, got, c.want, loaded.Warnings)
		}
		back := newGame(t, withChildren(c.before))
		back.read(t, patched.text(t))
		if got, target := marked(back); got != 2 || all[Brain](back.world)[0].Target != target {
			t.Errorf("%s to %s and back: the override is at %d in\n%s", c.before, c.after, got, patched.text(t))
		}
	}
}

func TestRefreshKeepsAnEditWithItsUnnamedPart(t *testing.T) {
	g := newGame(t, withChildren("2"))
	g.spawner.Place(g.prefab(t, "t.json"))
	all[Health](g.world)[0].Max = 99
	g.change("t.json", "[", `[{"Health": {"Points": 1}},`)
	g.spawner.Refresh()
	if got := all[Health](g.world); len(got) != 2 || *got[0] != (Health{2, 99}) || *got[1] != (Health{1, 5}) {
		t.Errorf("got %s", g.text(t))
	}
}

func TestVersion1OverridesGoByPosition(t *testing.T) {
	type Tally struct{ Counts map[string]int }
	g := newGame(t, nil)
	must(t, scene.Register[Tally](g.Registry, "Tally"))
	loaded, err := g.Load(g.world, vfs.Disk{}, "testdata/v1/saved.scene.json")
	must(t, err)
	wantWarnings(t, loaded)
	if got := all[Health](g.world); *got[0] != (Health{1, 5}) || *got[1] != (Health{2, 99}) || ecs.Resource[Tally](g.world).Counts["$ref"] != 1 {
		t.Errorf("got %s", g.text(t))
	}
}

func TestReplace(t *testing.T) {
	g := newGame(t, map[string]string{"old.json": `{"life": {"HP": 2}, "children": [{"id": "a", "Life": {"HP": 3}}, {"id": "b", "Life": {}}]}`})
	scene.Migrate[Health](g.Registry, 2, func(*objectio.Node) error { return errors.New("what Replace adds is of today's version") })
	must(t, scene.Replace(g.Registry, "Life", func(old, entity *objectio.Node) error {
		old.Rename("HP", "Points")
		health := old.Clone()
		health.Name = "Health"
		entity.Append(health)
		return nil
	}))
	wantWarnings(t, g.read(t, `{"versions": {"Life": 1}, "entities": [{"prefab": "old.json", "overrides": {"a": {"Life": {"Max": 9}}, "b": {"remove": "Life"}}}]}`))
	if got := all[Health](g.world); len(got) != 2 || got[0].Points+got[1].Points != 5 || got[0].Max+got[1].Max != 14 {
		t.Errorf("got %s", g.text(t))
	}
	if scene.Replace(g.Registry, "Health", nil) == nil || scene.Register[Skin](g.Registry, "life") == nil {
		t.Error("a name in use was accepted")
	}
}

type Dressed struct {
	Skin assets.ID[Skin]
	Text string
}

func (d *Dressed) CheckResources(m *assets.Manager) error {
	if skin, ok := assets.Get(m, d.Skin); ok && !strings.Contains(skin.Text, d.Text) {
		return fmt.Errorf("the skin has no %q", d.Text)
	}
	return nil
}

func TestMistakesAreToldOnce(t *testing.T) {
	g := newGame(t, map[string]string{"a.json": "{\"Helth\": {},\n\"Brain\": {\"Rout\": []},\n\"Dressed\": {\"Skin\": \"rust.skin\", \"Text\": \"gold\"}, \"kildren\": []}"})
	must(t, scene.Register[Dressed](g.Registry, "Dressed"))
	g.spawner.Spawn(g.prefab(t, "a.json"))
	loaded := g.read(t, `{"entities": [{"prefab": "a.json"}, {"prefab": "a.json"}]}`)
	wantWarnings(t, loaded, `a.json:1: Helth: unknown component "Helth"; did you mean "Health"?`, `a.json:2: Brain.Rout: unknown field "Rout"; Brain has Target, Route, Grudges; did you mean "Route"?`,
		`a.json:3: Dressed: the skin has no "gold"`, `did you mean "children"?`)
	unknown, _ := errors.AsType[*scene.UnknownComponentError](loaded.Warnings[0])
	if *unknown != (scene.UnknownComponentError{Name: "Helth", Nearest: "Health"}) || len(g.manager.Warnings()) != 4 {
		t.Errorf("got %v, and the manager has %v", unknown, g.manager.Warnings())
	}
}
