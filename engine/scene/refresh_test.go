package scene_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/scene"
)

func TestInstancesFollowANestedReload(t *testing.T) {
	g := newGame(t, nil)
	w := g.world
	loaded, err := g.Load(w, g.files, "level.scene.json")
	must(t, err)
	boss, top, rear := loaded.Entities[0], loaded.Entities[1], loaded.Entities[3]
	hurt := g.spawner.Place(g.prefab(t, "turret.prefab.json"))
	ecs.Get[Health](w, hurt).Points = 1
	before := g.text(t)
	g.change("turret.prefab.json", `"Points": 2`, `"Points": 3, "Max": 8`)
	g.change("tank.prefab.json", `"Max": 10`, `"Max": 20`)
	g.spawner.Refresh()
	for e, want := range map[ecs.Entity]Health{boss: {50, 20}, top: {3, 8}, hurt: {1, 8}} {
		if got := *ecs.Get[Health](w, e); got != want {
			t.Errorf("%v has %v, want %v", e, got, want)
		}
	}
	if after := g.text(t); after != before || ecs.Has[Health](w, rear) {
		t.Errorf("the overrides went from %s to %s", before, after)
	}
	if n := testing.AllocsPerRun(10, g.spawner.Refresh); n != 0 {
		t.Errorf("%v allocations with nothing to do", n)
	}
}

func TestInstancesGainAndLoseParts(t *testing.T) {
	const (
		first = `{"id": "r", "Health": {}, "Brain": {"Target": "arm"}, "children": [
			{"id": "arm", "children": [{"id": "hand", "Score": {"Total": 1}}]}, {"id": "shot"}]}`
		second = `{"id": "r", "Body": {}, "Follows": {"target": "eye", "Gap": 2}, "Brain": {"Target": "eye"}, "children": [
			{"id": "hand", "Score": {"Total": 2}}, {"id": "eye", "Score": {"Leader": "hand"}}, {"id": "shot", "Health": {}}]}`
	)
	g := newGame(t, map[string]string{"a.json": first})
	w, children := g.world, ecs.NewRelation[ecs.ChildOf](g.world)
	made := g.read(t, `{"entities": [{"id": "a", "prefab": "a.json"}]}`).Entities
	root, hand := made[0], made[2]
	w.Despawn(made[3])
	g.change("a.json", first, second)
	g.spawner.Refresh()
	eye := ecs.Get[Brain](w, root).Target
	for what, ok := range map[string]bool{
		"count":      w.Len() == 3 && scene.Find(w, "a") == root,
		"components": ecs.Has[Body](w, root) && !ecs.Has[Health](w, root),
		"children":   slices.Equal(slices.Collect(children.Sources(root)), []ecs.Entity{hand, eye}),
		"values":     ecs.Get[Score](w, hand).Total == 2 && ecs.Get[Score](w, eye).Leader == hand,
		"relation":   ecs.NewRelation[Follows](w).Target(root) == eye && ecs.Get[Follows](w, root).Gap == 2,
		"file":       strings.Contains(g.text(t), `"prefab": "a.json",`+"\n      "+`"overrides": {"shot": null}`),
	} {
		if !ok {
			t.Errorf("wrong %s in %s", what, g.text(t))
		}
	}
}

type disc struct{ Radius, Spin, area int }

func (d *disc) OnEdit(string) { d.area = 3 * d.Radius * d.Radius }

func TestRefreshCallsTheEditHook(t *testing.T) {
	g := newGame(t, map[string]string{"a.json": `{"Disc": {"Radius": 1}}`})
	must(t, scene.Register[disc](g.Registry, "Disc"))
	e := g.spawner.Place(g.prefab(t, "a.json"))
	ecs.Get[disc](g.world, e).Spin = 5
	g.change("a.json", "1", "2")
	g.spawner.Refresh()
	if got := *ecs.Get[disc](g.world, e); got != (disc{2, 5, 12}) {
		t.Errorf("got %v", got)
	}
}
