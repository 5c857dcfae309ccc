package scene_test

import (
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
	"unique"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
)

type (
	Cell struct {
		Cost  int
		Owner ecs.Entity
		Look  Look
		Next  []*Cell
	}
	// Web has every way to refer to something.
	Web struct {
		Cell   *Cell
		Cells  []Cell
		Twice  **Cell
		Any    any
		Counts map[string]int
		Costs  map[*Cell]int
		Score  *Score
		Number *int
		Err    error
	}
)

var (
	homeCell  = &Cell{Cost: 7}
	strayCell = Cell{Cost: 8}
	errLocked = errors.New("locked")
)

func newWebGame(t fataler, files map[string]string) *game {
	g := newGame(t, files)
	must(t, errors.Join(
		scene.Register[Web](g.Registry, "Web"), objectio.Register[Cell](g.Types(), "Cell"),
		objectio.RegisterPointer(g.Types(), "home", homeCell), objectio.RegisterPointer(g.Types(), "locked", errLocked)))
	return g
}

// reloaded returns another program that has loaded g's saved game exactly, and saves the same text.
func reloaded(t fataler, g *game, name string) *game {
	t.Helper()
	file, other := g.saved(t, name), newWebGame(t, nil)
	if loaded := other.resume(t, name, file); !loaded.Exact || loaded.Warnings != nil {
		t.Fatalf("got %+v from\n%.3000s", loaded, file)
	}
	if again := other.saved(t, name); string(again) != string(file) {
		t.Fatalf("saved\n%.3000s\nand then\n%.3000s", file, again)
	}
	return other
}

func TestIdentitySurvivesASavedGame(t *testing.T) {
	for _, name := range bothFormats {
		g := newWebGame(t, nil)
		owner := g.world.Spawn(Health{})
		cells, loop, none := make([]Cell, 4), &Cell{Owner: owner}, new(*Cell)
		loop.Next = []*Cell{loop, &cells[2]}
		counts := map[string]int{objectio.RefKey: 1}
		g.world.Spawn(Web{Cell: loop, Cells: cells, Twice: &loop, Counts: counts, Score: ecs.SetResource(g.world, Score{}), Err: errLocked})
		g.world.Spawn(Web{Cell: homeCell, Cells: cells[1:3], Twice: none, Any: loop, Counts: counts, Costs: map[*Cell]int{loop: 1, &cells[0]: 2}})
		g.world.Spawn(Web{Counts: map[string]int{objectio.RefKey: 2}, Any: homeCell})

		w := reloaded(t, g, name).world
		a, b, c := all[Web](w)[0], all[Web](w)[1], all[Web](w)[2]
		a.Counts["new"] = 3
		for what, ok := range map[string]bool{
			"cycle":              a.Cell.Next[0] == a.Cell,
			"entity":             ecs.Has[Health](w, a.Cell.Owner),
			"element":            a.Cell.Next[1] == &a.Cells[2],
			"part of a slice":    len(b.Cells) == 2 && &b.Cells[0] == &a.Cells[1],
			"pointer to pointer": *a.Twice == a.Cell && b.Twice != nil && *b.Twice == nil,
			"interface":          b.Any == a.Cell && c.Any == homeCell,
			"map":                b.Counts["new"] == 3 && c.Counts[objectio.RefKey] == 2,
			"keys":               b.Costs[a.Cell] == 1 && b.Costs[&a.Cells[0]] == 2,
			"resource":           a.Score == ecs.Resource[Score](w),
			"named":              b.Cell == homeCell && errors.Is(a.Err, errLocked),
		} {
			if !ok {
				t.Errorf("%s: wrong %s", name, what)
			}
		}
	}
}

// grid links the cells of a square both ways.
func grid(side int, cell func(i int) *Cell) {
	for i := range side * side {
		for _, j := range []int{i - 1, i - side} {
			if j >= 0 && (j == i-side || i%side > 0) {
				cell(i).Next = append(cell(i).Next, cell(j))
				cell(j).Next = append(cell(j).Next, cell(i))
			}
		}
	}
}

func TestLargeGraphsSurvive(t *testing.T) {
	const side = 256
	for name, build := range map[string]func() Web{
		"pointers.json": func() Web {
			all := &Cell{}
			for range side * side {
				all.Next = append(all.Next, new(Cell))
			}
			grid(side, func(i int) *Cell { return all.Next[i] })
			return Web{Cell: all}
		},
		"elements.xml": func() Web {
			cells := make([]Cell, 64*64)
			grid(64, func(i int) *Cell { return &cells[i] })
			return Web{Cells: cells}
		},
		"list.json": func() Web {
			head := &Cell{}
			for i := range 20_000 {
				head = &Cell{Cost: i, Next: []*Cell{head}}
			}
			return Web{Cell: head}
		},
	} {
		g := newWebGame(t, nil)
		ecs.SetResource(g.world, build())
		reloaded(t, g, name) // The checksum tells what is shared from what is equal.
	}
}

func TestAnyWebSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newWebGame(t, nil)
		run := make([]Cell, 5)
		cells := []*Cell{&run[1], &run[4], homeCell, nil, {}, {}, {Owner: g.world.Spawn()}}
		pick := rapid.Custom(func(t *rapid.T) *Cell { return cells[rapid.IntRange(0, len(cells)-1).Draw(t, "cell")] })
		for _, cell := range cells {
			if cell != nil && cell != homeCell {
				cell.Next = rapid.SliceOfN(pick, 0, 3).Draw(t, "next")
			}
		}
		for range rapid.IntRange(1, 3).Draw(t, "webs") {
			start := rapid.IntRange(0, 5).Draw(t, "start")
			g.world.Spawn(Web{Cell: pick.Draw(t, "cell"), Any: pick.Draw(t, "any"), Cells: run[start:rapid.IntRange(start, 5).Draw(t, "end")]})
		}
		reloaded(t, g, rapid.SampledFrom(bothFormats).Draw(t, "name"))
	})
}

func TestWhatCannotBeKeptIsRefusedByName(t *testing.T) {
	type Tools struct {
		Query  *ecs.Query1[Health]
		Handle unique.Handle[string]
		Do     func()
	}
	for want, spoil := range map[string]func(w *ecs.World){
		"Web.Number points into what Web.Cell refers to": func(w *ecs.World) {
			cell := &Cell{}
			w.Spawn(Web{Cell: cell, Number: &cell.Cost})
		},
		"Web.Number points into a scene_test.Health that the world holds, which a file cannot keep; hold an index": func(w *ecs.World) {
			w.Spawn(Web{Number: &ecs.Get[Health](w, w.Spawn(Health{})).Max})
		},
		"Web.Number points into a scene_test.Health": func(w *ecs.World) { w.Spawn(Web{Number: &ecs.SetResource(w, Health{}).Max}) },
		"Web.Err: a copy is no substitute":           func(w *ecs.World) { w.Spawn(Web{Err: io.EOF}) },
		"Tools.Query: a copy is no substitute":       func(w *ecs.World) { w.Spawn(Tools{Query: ecs.NewQuery1[Health](w)}) },
		"Tools.Handle: a copy is no substitute":      func(w *ecs.World) { w.Spawn(Tools{Handle: unique.Make("a")}) },
		"Tools.Do: a func() cannot be saved":         func(w *ecs.World) { w.Spawn(Tools{Do: func() {}}) },
	} {
		g := newWebGame(t, nil)
		must(t, scene.Register[Tools](g.Registry, "Tools"))
		spoil(g.world)
		if err := g.WriteGame(g.world, io.Discard, objectio.JSON); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPointerToAnUnnamedVariableIsNotExact(t *testing.T) {
	g := newWebGame(t, nil)
	g.world.Spawn(Web{Cell: &strayCell})
	loaded := g.resume(t, "a.json", g.saved(t, "a.json"))
	warnings := g.manager.Warnings()
	if loaded.Exact || all[Web](g.world)[0].Cell.Cost != 8 || len(warnings) != 1 || !strings.Contains(warnings[0].Error(), "Web.Cell points to a package-level variable") {
		t.Errorf("got %+v and %v", loaded, warnings)
	}
}

func TestScenesAndPrefabsShareToo(t *testing.T) {
	g := newWebGame(t, map[string]string{"boss.json": `{
		"$shared": {"pool": {"Cost": 3, "Owner": "boss", "Next": [{"$ref": "pool"}, {"$ref": "name:home"}]}},
		"id": "boss", "Web": {"Cell": {"$ref": "pool"}}, "children": [{"id": "arm", "Web": {"Cell": {"$ref": "pool"}}}]}`})
	g.spawner.Spawn(g.prefab(t, "boss.json"))
	g.read(t, `{"entities": [{"prefab": "boss.json"}]}`)
	other := newWebGame(t, map[string]string{"boss.json": string(g.files["boss.json"].Data)})
	other.read(t, g.text(t))
	for _, w := range []*ecs.World{g.world, other.world} {
		uses := map[*Cell]int{}
		for _, web := range all[Web](w) {
			uses[web.Cell]++
			if cell := web.Cell; cell.Next[0] != cell || cell.Next[1] != homeCell || ecs.Get[Web](w, cell.Owner).Cell != cell {
				t.Errorf("got %+v", cell)
			}
		}
		if len(uses) != 2 {
			t.Errorf("two bosses have the pools %v", uses)
		}
	}
}

func TestAnEditToAnInstancesSharedValueIsSaved(t *testing.T) {
	files := map[string]string{"a.json": `{"$shared": {"1": {"Cost": 3, "Next": [{"$ref": 1}]}}, "Web": {"Cell": {"$ref": 1}}}`}
	g, other := newWebGame(t, files), newWebGame(t, files)
	ecs.Get[Web](g.world, g.spawner.Place(g.prefab(t, "a.json"))).Cell.Cost = 4
	other.read(t, g.text(t))
	if got := all[Web](other.world)[0].Cell.Cost; got != 4 {
		t.Errorf("got %d from\n%s", got, g.text(t))
	}
}

func TestMigrationsSeeSharedValues(t *testing.T) {
	g, cell := newWebGame(t, nil), &Cell{Cost: 2}
	g.world.Spawn(Web{Cell: cell})
	g.world.Spawn(Web{Cell: cell})
	file := g.saved(t, "a.json")
	scene.Migrate[Web](g.Registry, 2, func(n *objectio.Node) error {
		n.Child("Cell").Child("Cost").Value += "0"
		return nil
	})
	g.resume(t, "a.json", file)
	if webs := all[Web](g.world); webs[0].Cell != webs[1].Cell || webs[0].Cell.Cost != 20 {
		t.Errorf("got %+v and %+v", webs[0].Cell, webs[1].Cell)
	}
}

func TestUnknownDataKeepsItsSharedValues(t *testing.T) {
	g, cell := newWebGame(t, nil), &Cell{Cost: 2}
	cell.Next = []*Cell{cell}
	g.world.Spawn(Web{Cell: cell})
	g.world.Spawn(Web{Cell: cell})
	file, older := g.saved(t, "a.json"), newGame(t, nil)
	for _, name := range bothFormats {
		older.resume(t, "a.json", file)
		g.resume(t, name, older.saved(t, name))
		if webs := all[Web](g.world); webs[0].Cell != webs[1].Cell || webs[0].Cell.Next[0].Cost != 2 {
			t.Errorf("got %+v and %+v", webs[0].Cell, webs[1].Cell)
		}
	}
}

func TestTypesOfTheStandardLibrary(t *testing.T) {
	type Embedded struct {
		rand.PCG
		Rolls int
	}
	type Dice struct {
		Source   rand.PCG
		Embedded Embedded
		Since    time.Time
		secret   int
	}
	g := newGame(t, nil)
	must(t, scene.Register[Dice](g.Registry, "Dice"))
	want := Dice{*rand.NewPCG(1, 2), Embedded{*rand.NewPCG(3, 4), 5}, time.Now(), 6}
	dice := ecs.SetResource(g.world, want)
	for _, name := range bothFormats {
		if !g.resume(t, name, g.saved(t, name)).Exact {
			t.Errorf("%s is not exact", name)
		}
	}
	wantWarnings(t, g.read(t, g.text(t)))
	if dice.Source != want.Source || dice.Embedded != want.Embedded || !dice.Since.Equal(want.Since) || dice.secret != 0 {
		t.Errorf("a scene gave %+v", dice)
	}
}

func TestIDsMayHaveAPoint(t *testing.T) {
	g := newWebGame(t, nil)
	g.resume(t, "a.json", []byte(`{"game": {}, "$shared": {"1": [{}, {"Cost": 4}]}, "entities": [{"id": 1.0, "Web": {"Cell": {"$ref": 1.0, "index": 1.0}}}]}`))
	if got := all[Web](g.world)[0].Cell; got.Cost != 4 {
		t.Errorf("got %+v", got)
	}
}

func TestUnknownDataIsKeptAllAlongAChain(t *testing.T) {
	type Link struct {
		Next *Link
		Note int
	}
	type BareLink struct{ Next *BareLink }
	const length = 5000
	var first *Link
	for i := range length {
		first = &Link{first, i + 1}
	}
	g, patched := newGame(t, nil), newGame(t, nil)
	must(t, scene.Register[Link](g.Registry, "Link"))
	must(t, scene.Register[BareLink](patched.Registry, "Link"))
	g.world.Spawn(Link{Next: first})
	g.world.Spawn(Link{Next: first})
	file := g.saved(t, "a.json")
	for _, name := range bothFormats {
		patched.resume(t, "a.json", file)
		g.resume(t, name, patched.saved(t, name))
		want := length
		for link := all[Link](g.world)[1].Next; link != nil && link.Note == want; link = link.Next {
			want--
		}
		if want != 0 {
			t.Errorf("%s lost the note of link %d", name, length-want)
		}
	}
}

func TestATimeKeepsItsZone(t *testing.T) {
	type Calendar struct{ Today time.Time }
	oslo, err := time.LoadLocation("Europe/Oslo")
	must(t, err)
	g := newGame(t, nil)
	must(t, scene.Register[Calendar](g.Registry, "Calendar"))
	inSummer := func(at time.Time) string { return at.AddDate(0, 6, 0).String() }
	for _, zone := range []*time.Location{time.UTC, oslo, time.FixedZone("CET", 3600), time.FixedZone("[odd]", -1800)} {
		want := time.Date(2020, 1, 2, 3, 4, 5, 6, zone)
		calendar := ecs.SetResource(g.world, Calendar{want})
		for _, name := range bothFormats {
			loaded := g.resume(t, name, g.saved(t, name))
			if !loaded.Exact || inSummer(calendar.Today) != inSummer(want) {
				t.Errorf("%s gave %v for %v, and Exact is %v", name, inSummer(calendar.Today), inSummer(want), loaded.Exact)
			}
		}
	}

	want := time.Date(2020, 1, 2, 3, 4, 5, 6, oslo)
	calendar := ecs.SetResource(g.world, Calendar{want})
	elsewhere := strings.Replace(string(g.saved(t, "a.json")), "Europe/Oslo", "Europe/Nowhere", 1)
	if g.resume(t, "a.json", []byte(elsewhere)).Exact || !calendar.Today.Equal(want) {
		t.Errorf("an unknown zone gave %v, or was exact", calendar.Today)
	}
}
