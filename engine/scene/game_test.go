package scene_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

// play runs a simulation that depends on order, indices, relations, dead handles and unexported state.
func (g *game) play(t fataler, ticks int) {
	w, tank := g.world, g.prefab(t, "tank.prefab.json")
	follows, children := ecs.NewRelation[Follows](w), ecs.NewRelation[ecs.ChildOf](w)
	brains := ecs.NewQuery1[Brain](w)
	score := ecs.Resource[Score](w)
	roll := func(n uint64) uint64 { return score.dice.Uint64() % n }
	for range ticks {
		if roll(2) == 0 {
			score.Leader = g.spawner.Spawn(tank)
		}
		for e, row := range brains.All() {
			brain := row.Get()
			brain.mood += float32(e.Index()) / 7
			switch roll(12) {
			case 0:
				w.Despawn(e)
			case 1:
				follows.Set(e, brain.Target)
			case 2:
				follows.Set(e, score.Leader)
			case 3:
				brain.Target, score.Leader = score.Leader, e
			case 4:
				brain.Grudges = map[ecs.Entity]int{brain.Target: 1, score.Leader: 2, e: 3}
			case 5:
				ecs.Remove[Body](w, e)
			}
			for _, r := range []*ecs.Relation{follows, children} {
				for source := range r.Sources(e) {
					score.Total = score.Total*31 + int64(source.Index())
				}
			}
		}
	}
}

func startGame(t fataler, seed uint64) *game {
	g := newGame(t, nil)
	ecs.SetResource(g.world, Score{}).dice.Seed(seed, 1)
	return g
}

func TestSavedGameContinuesIdentically(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unbroken := startGame(t, rapid.Uint64().Draw(t, "seed"))
		unbroken.play(t, rapid.IntRange(0, 30).Draw(t, "ticks"))
		name := rapid.SampledFrom([]string{"a.json", "a.xml"}).Draw(t, "name")
		var file bytes.Buffer
		must(t, unbroken.WriteGame(unbroken.world, &file, objectio.FormatOf(name)))

		// The other program has other resource IDs, and a game of its own under way.
		resumed := startGame(t, 1)
		_, err := assets.Load[Skin](resumed.manager, "rust.skin")
		must(t, err)
		resumed.play(t, 5)
		ecs.SetResource(resumed.world, Health{})
		loaded, err := resumed.ParseGame(resumed.world, name, file.Bytes())
		if err != nil || !loaded.Exact || loaded.Warnings != nil {
			t.Fatalf("got %+v, %v from\n%s", loaded, err, &file)
		}
		unbroken.play(t, 20)
		resumed.play(t, 20)
		if unbroken.sum() != resumed.sum() {
			t.Fatalf("the games went apart after\n%s", &file)
		}
	})
}

func TestSavedGameContinuesInAFreshProcess(t *testing.T) {
	if path := os.Getenv("SCENE_TEST_RESUME"); path != "" {
		g := newGame(t, nil)
		_, err := g.LoadGame(g.world, vfs.Disk{}, path)
		must(t, err)
		g.play(t, 50)
		t.Log("checksum", g.world.Checksum())
		return
	}
	g, path := startGame(t, 3), filepath.Join(t.TempDir(), "slot.save.json")
	g.play(t, 50)
	must(t, g.SaveGame(g.world, vfs.Disk{}, path))
	g.play(t, 50)
	child := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "SCENE_TEST_RESUME="+path)
	out, err := child.CombinedOutput()
	if want := strconv.FormatUint(g.world.Checksum(), 10); err != nil || !strings.Contains(string(out), want) {
		t.Errorf("want checksum %s, got %v\n%s", want, err, out)
	}
}

func TestVersion1SavedGameOpens(t *testing.T) {
	want := startGame(t, 11)
	want.play(t, 8)
	g := newGame(t, nil)
	loaded, err := g.LoadGame(g.world, vfs.Disk{}, "testdata/v1/slot.save.json")
	if err != nil || loaded.Warnings != nil || loaded.Version != 1 || loaded.Exact || g.sum() != want.sum() {
		t.Errorf("got %+v, %v", loaded, err)
	}
}

func TestLoadGameKeepsResourcesNewerThanTheSave(t *testing.T) {
	g := startGame(t, 1)
	_, err := g.ParseGame(g.world, "old.json", []byte(`{"versions": {"Health": 1}, "game": {}, "entities": []}`))
	if err != nil || ecs.Resource[Score](g.world) == nil {
		t.Errorf("the resource is gone, or %v", err)
	}
}

func TestBadSavedGameLeavesTheWorld(t *testing.T) {
	g := startGame(t, 2)
	g.play(t, 10)
	before := g.world.Checksum()
	for text, want := range map[string]string{
		`{"entities": []}`: "not a saved game",
		`{"game": {"free": [1]}, "entities": [{"id": 1}]}`: "index 1 appears twice",
		`{"game": {}, "entities": [{"id": 99999999}]}`:     "is outside",
		`{"game": {}, "entities": [{}]}`:                   "needs a number as its id",
	} {
		if _, err := g.ParseGame(g.world, "bad.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) || g.world.Checksum() != before {
			t.Errorf("%s: got %v, want %q and no change", text, err, want)
		}
	}
}

func TestIgnoredStateIsReportedAsInexact(t *testing.T) {
	type selected struct{}
	g := newGame(t, nil)
	g.world.Spawn(selected{}, Health{})
	var file bytes.Buffer
	if err := g.WriteGame(g.world, &file, objectio.JSON); err == nil || !strings.Contains(err.Error(), "scene.Ignore") {
		t.Errorf("an unregistered component gave %v", err)
	}
	scene.Ignore[selected](g.Registry)
	must(t, g.WriteGame(g.world, &file, objectio.JSON))
	if loaded, err := g.ParseGame(g.world, "a.json", file.Bytes()); err != nil || loaded.Exact || g.world.Len() != 1 {
		t.Errorf("got %+v, %v", loaded, err)
	}
}

func TestLoadGameTellsObserversAndKeepsTheWorldAsSaved(t *testing.T) {
	g, living := newGame(t, nil), 0
	w := g.world
	ecs.OnAdd(w, func(e ecs.Entity, h *Health) {
		living++
		h.Points = h.Max
		ecs.NewRelation[ecs.ChildOf](w).Set(w.Spawn(Body{}), e)
	})
	ecs.OnRemove(w, func(ecs.Entity, *Health) {
		living--
		w.Spawn(Look{})
	})
	ecs.Get[Health](w, w.Spawn(Health{Max: 9})).Points = 2
	for range 3 {
		if loaded := g.resume(t, "a.json", g.saved(t, "a.json")); !loaded.Exact || w.Len() != 2 || living != 1 || all[Health](w)[0].Points != 2 {
			t.Errorf("got %+v, with %d living in\n%s", loaded, living, g.text(t))
		}
	}
}

func TestVersion1IsNeverCalledExact(t *testing.T) {
	g := startGame(t, 1)
	// That version parted shared pointers without a trace, so an equal checksum would prove nothing.
	if g.resume(t, "a.json", bytes.Replace(g.saved(t, "a.json"), []byte(`"version": 2`), []byte(`"version": 1`), 1)).Exact {
		t.Error("it is")
	}
}
