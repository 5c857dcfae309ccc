package scene_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/scene"
)

const plainPrefab = `{"id": "a", "Body": {}, "Health": {}, "Modded": 1, "children": [{"Score": {"Leader": "a"}, "Look": {"Skin": "steel.skin"}}]}`

func TestSpawnInsideALoopAllocatesNothing(t *testing.T) {
	g := newGame(t, map[string]string{"plain.prefab.json": plainPrefab})
	w, id := g.world, g.prefab(t, "plain.prefab.json")
	g.spawner.Spawn(id)
	living := ecs.NewQuery1[Health](w)
	allocations := testing.AllocsPerRun(100, func() {
		for e, row := range living.All() {
			ecs.Get[Health](w, g.spawner.Spawn(id)).Points = row.Get().Points + 1
			w.Despawn(e)
		}
	})
	if allocations != 0 || w.Len() != 2 {
		t.Errorf("%v allocations, %d entities", allocations, w.Len())
	}
	for _, row := range ecs.NewQuery1[Score](w).All() {
		if got := ecs.Get[Health](w, row.Get().Leader).Points; got != 102 {
			t.Errorf("the last of the line has %d points", got)
		}
	}
}

func TestCopiesShareNothingAndObserversMaySpawn(t *testing.T) {
	g := newGame(t, nil)
	w, id := g.world, g.prefab(t, "tank.prefab.json")
	var second ecs.Entity
	calls := 0
	w.OnSpawn(func(e ecs.Entity) {
		if !w.Alive(ecs.Get[Brain](w, e).Target) {
			t.Error("an observer saw an unfinished entity")
		}
		calls++
		if calls == 1 {
			ecs.Get[Brain](w, e).Route[0].X = 9
			second = g.spawner.Spawn(id)
		}
	}, ecs.With[Brain](), ecs.With[Health]())
	first := g.spawner.Spawn(id)
	if a, b := ecs.Get[Brain](w, first), ecs.Get[Brain](w, second); a.Route[0].X != 9 || b.Route[0].X != 1 || a.Target == b.Target {
		t.Errorf("got %v and %v", a, b)
	}
	if !g.spawner.Spawn(0).IsZero() {
		t.Error("no prefab gave an entity")
	}
}

func TestVariantsFollowAReloadedBase(t *testing.T) {
	g := newGame(t, map[string]string{"heavy.prefab.json": `{"prefab": "turret.prefab.json", "Health": {"Max": 9}, "remove": "Body", "overrides": {"barrel": null}}`})
	id := g.prefab(t, "heavy.prefab.json")
	check := func(want Health) {
		t.Helper()
		g.world.Reset()
		e := g.spawner.Spawn(id)
		if got := *ecs.Get[Health](g.world, e); got != want || g.world.Len() != 1 || ecs.Has[Body](g.world, e) {
			t.Errorf("got %v and %d entities, want %v", got, g.world.Len(), want)
		}
	}
	check(Health{2, 9})
	g.change("turret.prefab.json", `"Points": 2`, `"Points": 3`)
	check(Health{3, 9})
	reloads := g.change("turret.prefab.json", `"Points": 3`, `"Points": }`)
	if len(reloads) != 1 || !strings.HasPrefix(fmt.Sprint(reloads[0].Err), "turret.prefab.json:3:24: invalid character '}'") {
		t.Errorf("got %v", reloads)
	}
	check(Health{3, 9})
}

func TestSavingAnInstanceOverItsPrefabKeepsTheData(t *testing.T) {
	g := newGame(t, nil)
	path := filepath.Join(t.TempDir(), "turret.prefab.json")
	must(t, g.SavePart(g.world, vfs.Disk{}, path, g.spawner.Place(g.prefab(t, "turret.prefab.json"))))
	other := newGame(t, map[string]string{"turret.prefab.json": "gone"})
	if loaded, err := other.Load(other.world, vfs.Disk{}, path); err != nil || len(loaded.Entities) != 2 {
		t.Errorf("got %+v, %v", loaded, err)
	}
}

func TestPrefabsThatMultiplyAreRefused(t *testing.T) {
	files := map[string]string{"0.json": "{}"}
	for i := range 30 {
		files[fmt.Sprint(i+1, ".json")] = `{"children": [` + strings.Repeat(fmt.Sprintf(`{"prefab": "%d.json"},`, i), 10) + "]}"
	}
	if _, err := assets.Load[scene.Prefab](newGame(t, files).manager, "30.json"); err == nil || !strings.Contains(err.Error(), "more than 65536 entities") {
		t.Errorf("got %v", err)
	}
}

func TestLoadIntoAScope(t *testing.T) {
	g := newGame(t, nil)
	scope := g.manager.NewScope()
	_, err := g.In(scope).Load(g.world, g.files, "level.scene.json")
	must(t, err)
	held := len(g.manager.Resources())
	scope.Close()
	if left := len(g.manager.Resources()); held != 3 || left != 0 {
		t.Errorf("%d resources, then %d", held, left)
	}
}

func TestComponentsApplyOverThePrefabWhereverItIsNamed(t *testing.T) {
	g := newGame(t, map[string]string{"tough.json": `{"Health": {"Points": 9, "Max": 90}}`})
	loaded := g.read(t, `{"entities": [
		{"prefab": "tough.json", "Health": {"Points": 3}},
		{"Health": {"Points": 3}, "prefab": "tough.json"},
		{"Health": {"Points": 3}, "prefab": "tough.json", "remove": "Health"},
		{"Health": {"Points": 3}}]}`)
	for i, want := range []Health{{3, 90}, {3, 90}, {3, 5}, {3, 5}} {
		if got := *ecs.Get[Health](g.world, loaded.Entities[i]); got != want {
			t.Errorf("entity %d has %v, want %v", i, got, want)
		}
	}
}
