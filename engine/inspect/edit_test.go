package inspect_test

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/hierarchy"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/input"
)

func TestEachKindOfFieldIsEditedAndUndone(t *testing.T) {
	r := newRig(t)
	before := Pilot{Serial: 1 << 63, Born: 1999, Paint: runtime.RGB(0)}
	friend, e := r.w.Spawn(scene.Label("wingman")), r.w.Spawn(before)
	r.show(e)
	r.enter(r.beside("Lives"), "300")
	equal(t, "the message for a number too large", r.shows("300 is outside -128 to 127"), true)
	r.enter(r.beside("Lives"), "-3")
	r.drag(r.beside("Fuel"), r.beside("Fuel").Add(geom.V(150, 0)))
	r.enter(r.beside("Name"), "Zoë")
	r.click("Shield")
	r.click("calm")
	r.click("angry")
	r.enter(r.beside("Aim"), "0.1")
	r.enter(r.find("#000000ff"), "#12345678")
	r.click("Pick")
	r.click("wingman")
	r.click("(none)")
	r.Type("BLO")
	r.key(input.KeyEnter)
	r.enter(r.beside("Serial"), "18446744073709551615")
	r.enter(r.beside("Respawn"), "1m30s")
	r.clickAt(r.beside("Born"))
	r.Type("5")
	r.key(input.KeyEnter)
	pilot := func() Pilot {
		p := *ecs.Get[Pilot](r.w, e)
		p.edits = 0
		return p
	}
	after := Pilot{
		Lives: -3, Fuel: 10, Name: "Zoë", Shield: true, Mood: 1, Aim: geom.V(0.1, 0), Paint: runtime.Color{R: 0x12, G: 0x34, B: 0x56, A: 0x78},
		Friend: friend, Badge: r.block, Serial: 1<<64 - 1, Respawn: 90 * time.Second, Born: 1999,
	}
	equal(t, "edited", pilot(), after)
	equal(t, "the hook ran", ecs.Get[Pilot](r.w, e).edits >= 11, true)
	equal(t, "a hidden field shows", r.shows("Secret"), false)
	for range 11 {
		r.control(input.KeyZ)
	}
	equal(t, "undone", pilot(), before)
	for range 11 {
		r.control(input.KeyY)
	}
	equal(t, "redone", pilot(), after)
}

func TestContainersAreEdited(t *testing.T) {
	r := newRig(t)
	e := r.w.Spawn(Cargo{})
	r.show(e)
	r.click("+")
	r.click("+")
	r.enter(r.beside("1"), "8")
	r.click("Prices  [0]")
	r.enter(r.beside("Add key"), "ore")
	r.enter(r.beside("ore"), "12")
	r.click("Spare")
	r.enter(r.beside("Value"), "4")
	r.click("(none)")
	r.click("Laser")
	r.enter(r.beside("Watts"), "60")
	want := Cargo{Crates: []int{0, 8}, Prices: map[string]int{"ore": 12}, Spare: new(4), Weapon: &Laser{60}}
	if got := *ecs.Get[Cargo](r.w, e); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	for range 9 {
		r.click("Undo")
	}
	if got := *ecs.Get[Cargo](r.w, e); !reflect.DeepEqual(got, Cargo{}) {
		t.Errorf("undoing left %+v", got)
	}
}

func TestEditingAContainerKeepsWhatItShares(t *testing.T) {
	type Berth struct{ Next *Berth }
	type Dock struct {
		Berths []*Berth
		ByName map[string]*Berth
		Home   *Berth
	}
	r := newRig(t)
	ring := &Berth{}
	ring.Next = ring
	names := map[string]*Berth{"a": ring, "b": ring}
	e := r.w.Spawn(Dock{[]*Berth{ring, ring}, names, ring})
	r.show(e)
	dock := ecs.Get[Dock](r.w, e)
	r.click("Home")
	r.click("ByName  [2]")
	r.enter(r.beside("Remove key"), "b")
	r.click("−")
	r.click("+")
	equal(t, "the edited list", slices.Equal(dock.Berths, []*Berth{ring, nil}), true)
	equal(t, "the map, to its other holder", maps.Equal(names, map[string]*Berth{"a": ring}), true)
	equal(t, "the cleared pointer", dock.Home, nil)
	for range 4 {
		r.control(input.KeyZ)
	}
	equal(t, "the list again", slices.Equal(dock.Berths, []*Berth{ring, ring}), true)
	equal(t, "the map again", names["b"], ring)
	equal(t, "the pointer again", dock.Home, ring)
}

// The middle of the window is (1000, 500) in the world, and a unit is four pixels.
func TestPickAndDragUnderACamera(t *testing.T) {
	r := newRig(t)
	parent := r.w.Spawn(geom.At(1000, 500), sprite.New(r.block))
	child := r.w.Spawn(geom.At(980, 520), sprite.New(r.block), hierarchy.At(-20, 20))
	ecs.NewRelation[ecs.ChildOf](r.w).Set(child, parent)
	r.show(ecs.Entity{})
	r.drag(geom.V(410, 310), geom.V(450, 270))
	equal(t, "picked", r.Selected(), parent)
	equal(t, "the parent", ecs.Get[geom.Transform](r.w, parent).Position, geom.V(1010, 490))
	equal(t, "its child", ecs.Get[geom.Transform](r.w, child).Position, geom.V(990, 510))
	r.drag(geom.V(370, 350), geom.V(330, 350))
	equal(t, "the child's Local", ecs.Get[hierarchy.Local](r.w, child).Position, geom.V(-30, 20))
	r.control(input.KeyZ)
	r.control(input.KeyZ)
	equal(t, "after an undo for each drag", ecs.Get[geom.Transform](r.w, child).Position, geom.V(980, 520))
	r.clickAt(geom.V(300, 100))
	equal(t, "after a click on nothing", r.Selected(), ecs.Entity{})
}

func TestClickingAgainReachesWhatIsBeneath(t *testing.T) {
	r := newRig(t)
	bottom, top := r.w.Spawn(geom.At(1000, 500), sprite.New(r.block)), r.w.Spawn(geom.At(1001, 501), sprite.New(r.block))
	r.show(ecs.Entity{})
	for _, want := range []ecs.Entity{top, bottom, top} {
		r.clickAt(geom.V(410, 310))
		equal(t, "selected", r.Selected(), want)
	}
}

func TestUndoingADeleteBringsBackChildrenAndReferences(t *testing.T) {
	type Follows struct{ ecs.Link }
	r := newRig(t)
	children, follows := ecs.NewRelation[ecs.ChildOf](r.w), ecs.NewRelation[Follows](r.w)
	boss, gun := r.w.Spawn(Pilot{Lives: 1}), r.w.Spawn(scene.Label("gun"))
	fan := r.w.Spawn(Pilot{Friend: gun})
	children.Set(gun, boss)
	follows.Set(fan, boss)
	r.show(boss)
	r.enter(r.beside("Lives"), "9")
	for range 2 {
		r.click("Delete")
		equal(t, "entities after deleting", r.w.Len(), 1)
		r.control(input.KeyZ)
	}
	boss, gun = r.Selected(), scene.Find(r.w, "gun")
	equal(t, "entities", r.w.Len(), 3)
	equal(t, "the child's parent", children.Target(gun), boss)
	equal(t, "a link", follows.Target(fan), boss)
	equal(t, "a field", ecs.Get[Pilot](r.w, fan).Friend, gun)
	r.control(input.KeyZ)
	equal(t, "the edit before the delete", ecs.Get[Pilot](r.w, boss).Lives, 1)
	r.control(input.KeyD)
	equal(t, "entities after duplicating", r.w.Len(), 5)
}

func TestAddAndRemoveComponents(t *testing.T) {
	r := newRig(t)
	e := r.w.Spawn()
	r.show(e)
	r.click("Add component")
	r.Type("velo")
	r.key(input.KeyEnter)
	ecs.Get[Velocity](r.w, e).X = 3
	r.click("×")
	equal(t, "it has it after removing", ecs.Has[Velocity](r.w, e), false)
	r.control(input.KeyZ)
	equal(t, "brought back", ecs.Get[Velocity](r.w, e).X, 3)
	r.control(input.KeyZ)
	equal(t, "it has it after undoing the add", ecs.Has[Velocity](r.w, e), false)
}

func TestSpawnPrefabsAndSave(t *testing.T) {
	r := newRig(t)
	r.show(ecs.Entity{})
	r.click("Prefabs")
	r.drag(r.find("drone"), geom.V(360, 340))
	equal(t, "dropped at", ecs.Get[geom.Transform](r.w, r.Selected()).Position, geom.V(990, 510))
	r.clickAt(r.find("Click to spawn, or drag out").Add(geom.V(0, 23)))
	equal(t, "spawned at", ecs.Get[geom.Transform](r.w, r.Selected()).Position, geom.V(1000, 500))
	r.control(input.KeyZ)

	path := filepath.Join(t.TempDir(), "a.json")
	if err := os.WriteFile(path, []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	r.control(input.KeyS)
	r.Type(path)
	r.key(input.KeyEnter)
	data, _ := os.ReadFile(path)
	equal(t, "the file before the answer", string(data), "precious")
	r.click("Replace it")
	w := ecs.NewWorld()
	loaded, err := r.registry.Load(w, vfs.Disk{}, path)
	if err != nil || len(loaded.Entities) != 1 || ecs.Get[Pilot](w, loaded.Entities[0]).Lives != 7 {
		t.Errorf("loaded %+v, %v", loaded, err)
	}
}

func TestDuplicateSharesPointersToTheWorldAndItsTools(t *testing.T) {
	type Seeker struct {
		world *ecs.World
		prey  *ecs.Query1[Pilot]
	}
	r := newRig(t)
	original := Seeker{r.w, ecs.NewQuery1[Pilot](r.w)}
	r.show(r.w.Spawn(original))
	r.control(input.KeyD)
	equal(t, "entities", r.w.Len(), 2)
	equal(t, "the copy", *ecs.Get[Seeker](r.w, r.Selected()), original)
}

func TestDuplicateSharesANamedPointer(t *testing.T) {
	type Armed struct{ Standard, Own *Laser }
	r := newRig(t)
	original := Armed{&Laser{Watts: 5}, &Laser{Watts: 9}}
	if err := objectio.RegisterPointer(r.registry.Types(), "standard", original.Standard); err != nil {
		t.Fatal(err)
	}
	r.show(r.w.Spawn(original))
	r.control(input.KeyD)
	copied := ecs.Get[Armed](r.w, r.Selected())
	equal(t, "whether the named pointer is shared", copied.Standard == original.Standard, true)
	equal(t, "whether the other is", copied.Own == original.Own, false)
}
