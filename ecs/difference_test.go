package ecs_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"testing"
	"time"
	"unique"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
)

type Gun struct{ Heat float32 }

type Ship struct {
	Name   string
	Guns   []Gun
	Hull   [6]int
	Ammo   map[string]int
	Notes  map[string]int
	Pool   *node
	Escort ecs.Entity
	Order  any
	Since  time.Time
	Fault  error
	Class  unique.Handle[string]
	Kind   reflect.Type
	Look   assets.ID[Gun]
}

// fleet has two ships that are children of a third entity, which comes first.
type fleet struct {
	*ecs.World
	base, first, second ecs.Entity
	manager             *assets.Manager
}

func newFleet() fleet {
	f := fleet{World: ecs.NewWorld(), manager: assets.NewManager(nil)}
	f.SetNamer(f.manager)
	ship := func() Ship {
		return Ship{
			Name: "a", Guns: make([]Gun, 3), Ammo: map[string]int{"shell": 1, "slug": 2}, Notes: map[string]int{}, Pool: &node{},
			Order: Gun{}, Since: time.Unix(0, 0).UTC(), Fault: io.EOF, Class: unique.Make("light"), Kind: reflect.TypeFor[int](),
		}
	}
	f.base = f.Spawn(Team(1))
	f.first, f.second = f.Spawn(ship()), f.Spawn(ship())
	for _, child := range []ecs.Entity{f.first, f.second} {
		ecs.NewRelation[ecs.ChildOf](f.World).Set(child, f.base)
	}
	ecs.SetResource(f.World, Team(5))
	return f
}

func (f fleet) store(name string) assets.ID[Gun] {
	id, err := assets.Store(f.manager, name, &Gun{}, assets.Update)
	if err != nil {
		panic(err)
	}
	return id
}

func TestDiffNamesThePlaceAndBothValues(t *testing.T) {
	const ship = "entity #3, ecs_test.Ship"
	for want, change := range map[string]func(f fleet, s *Ship){
		ship + `.Name: "b" and "a"`:                  func(_ fleet, s *Ship) { s.Name = "b" },
		ship + ".Guns[2].Heat: 0.1 and 0":            func(_ fleet, s *Ship) { s.Guns[2].Heat = 0.1 },
		ship + ".Guns[0].Heat: -0 and 0":             func(_ fleet, s *Ship) { s.Guns[0].Heat = float32(math.Copysign(0, -1)) },
		ship + ".Guns: 1 item and 3 items":           func(_ fleet, s *Ship) { s.Guns = s.Guns[:1] },
		ship + ".Hull[5]: -4 and 0":                  func(_ fleet, s *Ship) { s.Hull[5] = -4 },
		ship + `.Ammo["slug"]: 3 and 2`:              func(_ fleet, s *Ship) { s.Ammo["slug"]++ },
		ship + `.Ammo["slug"]: absent and present`:   func(_ fleet, s *Ship) { delete(s.Ammo, "slug") },
		ship + `.Ammo["ray"]: present and absent`:    func(_ fleet, s *Ship) { s.Ammo["ray"] = 0 },
		ship + ".Ammo: 0 keys and 2 keys":            func(_ fleet, s *Ship) { s.Ammo = nil },
		ship + ".Pool.value: 1 and 0":                func(_ fleet, s *Ship) { s.Pool.value++ },
		ship + ".Pool: nil and a ecs_test.node":      func(_ fleet, s *Ship) { s.Pool = nil },
		ship + ".Escort: #1 and no entity":           func(f fleet, s *Ship) { s.Escort = f.base },
		ship + ".Order.(ecs_test.Gun).Heat: 2 and 0": func(_ fleet, s *Ship) { s.Order = Gun{2} },
		ship + ".Order: a int and a ecs_test.Gun":    func(_ fleet, s *Ship) { s.Order = 0 },
		ship + ".Fault: late and EOF":                func(_ fleet, s *Ship) { s.Fault = errors.New("late") },
		ship + ".Class: heavy and light":             func(_ fleet, s *Ship) { s.Class = unique.Make("heavy") },
		ship + ".Kind: bool and int":                 func(_ fleet, s *Ship) { s.Kind = reflect.TypeFor[bool]() },
		ship + `.Look: "gun" and no named resource`:  func(f fleet, s *Ship) { s.Look = f.store("gun") },
		ship + ".Since: 1970-01-01T01:00:00+01:00 and 1970-01-01T00:00:00Z": func(_ fleet, s *Ship) {
			s.Since = s.Since.In(time.FixedZone("", 3600))
		},
		ship + ".Pool: a ecs_test.node shared with entity #2, ecs_test.Ship.Pool and a ecs_test.node": func(f fleet, s *Ship) {
			s.Pool = ecs.Get[Ship](f.World, f.first).Pool
		},
		ship + ".Ammo: 2 keys shared with entity #2, ecs_test.Ship.Ammo and 2 keys": func(f fleet, s *Ship) {
			s.Ammo = ecs.Get[Ship](f.World, f.first).Ammo
		},
		ship + ".Notes: 0 keys shared with another map and 0 keys": func(f fleet, s *Ship) {
			s.Notes = ecs.Get[Ship](f.World, f.first).Notes
		},

		"entity #4 (with ecs_test.Team): present and absent": func(f fleet, _ *Ship) { f.Spawn(Team(0)) },
		"entity #3, ecs_test.Frozen: present and absent":     func(f fleet, _ *Ship) { f.Add(f.second, Frozen{}) },
		"entity #3, ecs.ChildOf (target): #2 and #1": func(f fleet, _ *Ship) {
			ecs.NewRelation[ecs.ChildOf](f.World).Set(f.second, f.first)
		},
		"entity #2, ecs.ChildOf (next sibling): none and #3": func(f fleet, _ *Ship) {
			ecs.NewRelation[ecs.ChildOf](f.World).Set(f.first, f.second)
			ecs.NewRelation[ecs.ChildOf](f.World).Set(f.first, f.base)
		},
		"entity #3 (place in loops): 0 and 1": func(f fleet, _ *Ship) {
			f.Add(f.first, Frozen{})
			ecs.Remove[Frozen](f.World, f.first)
		},
		"the world (an index that a spawn will reuse): #4 and none": func(f fleet, _ *Ship) { f.Despawn(f.Spawn()) },
		"resource ecs_test.Team: 6 and 5":                           func(f fleet, _ *Ship) { *ecs.Resource[Team](f.World)++ },
		"resource ecs_test.Team: absent and present":                func(f fleet, _ *Ship) { ecs.RemoveResource[Team](f.World) },
	} {
		f, twin := newFleet(), newFleet()
		var before, after ecs.Snapshot
		f.Snapshot(&before)
		change(f, ecs.Get[Ship](f.World, f.second))
		f.Snapshot(&after)
		for _, d := range []*ecs.Difference{f.Diff(twin.World), f.DiffSnapshot(&before), after.Diff(&before)} {
			equal(t, "difference", fmt.Sprint(d), want)
		}
		equal(t, want+": the checksums differ", f.Checksum() != twin.Checksum(), true)
		equal(t, want+": the snapshots' checksums", []uint64{before.Checksum(), after.Checksum()}, []uint64{twin.Checksum(), f.Checksum()})
		f.Restore(&before)
		equal(t, want+": after a restore", f.Diff(twin.World), nil)
	}
}

func TestChecksumGoesByTheNamesOfResources(t *testing.T) {
	sum := func(shown string, stored ...string) uint64 {
		f := newFleet()
		for _, name := range stored {
			f.store(name)
		}
		ecs.Get[Ship](f.World, f.first).Look = f.store(shown)
		before := f.Checksum()
		f.store(shown)
		equal(t, "after an update", f.Checksum(), before)
		f.SetNamer(nil)
		equal(t, "with the names passed in", f.ChecksumWith(f.manager), before)
		equal(t, "with no names", f.Checksum(), newFleet().Checksum())
		return before
	}
	equal(t, "loaded in another order", sum("a", "b", "c"), sum("a"))
	equal(t, "spelled in another case", sum("A"), sum("a"))
	equal(t, "another resource with the same ID", sum("b") != sum("a"), true)
}

func TestTimeHashesAsItsTextDoes(t *testing.T) {
	sum := func(at time.Time) uint64 {
		w := ecs.NewWorld()
		ecs.SetResource(w, at)
		return w.Checksum()
	}
	now := time.Now()
	parsed, err := time.Parse(time.RFC3339Nano, now.Format(time.RFC3339Nano))
	equal(t, "through text", []any{sum(parsed), err}, []any{sum(now), nil})
	equal(t, "a nanosecond later", sum(now.Add(1)) != sum(now), true)
}

func TestMapsWhoseKeysHashAlikeHaveOneChecksum(t *testing.T) {
	type Threats struct {
		ByNode map[*node]int
		ByDead map[ecs.Entity]*node
	}
	sum := func(behindKeys, inValues int) uint64 {
		w := ecs.NewWorld()
		threats := ecs.SetResource(w, Threats{map[*node]int{}, map[ecs.Entity]*node{}})
		shared := &node{value: behindKeys}
		for i := range 20 {
			threats.ByNode[&node{i % 2, shared}] = i % 3
			threats.ByDead[w.Tombstone()] = &node{value: i%4 + inValues}
		}
		return w.Checksum()
	}
	for range 20 {
		equal(t, "checksum", sum(0, 0), sum(0, 0))
	}
	equal(t, "a change behind the keys shows", sum(1, 0) != sum(0, 0), true)
	equal(t, "a change in the values shows", sum(0, 1) != sum(0, 0), true)
}

func TestEveryItemOfALongSliceCounts(t *testing.T) {
	type Mixed struct {
		X, Y float32
		On   bool
		Z    float64
	}
	type Lists struct {
		Bytes []byte
		Mixed []Mixed
	}
	w := ecs.NewWorld()
	l := ecs.SetResource(w, Lists{make([]byte, 301), make([]Mixed, 301)})
	seen := map[uint64]bool{w.Checksum(): true}
	for i := range l.Bytes {
		for _, change := range []func(){
			func() { l.Bytes[i] = 1 }, func() { l.Mixed[i].X = 1 }, func() { l.Mixed[i].Y = 1 },
			func() { l.Mixed[i].On = true }, func() { l.Mixed[i].Z = 1 },
		} {
			change()
			seen[w.Checksum()] = true
			l.Bytes[i], l.Mixed[i] = 0, Mixed{}
		}
	}
	equal(t, "different checksums", len(seen), 1+5*301)

	withNaN := func(bits uint32) uint64 {
		nan := math.Float32frombits(bits)
		l.Mixed[200] = Mixed{X: 1, Y: nan, Z: math.Float64frombits(uint64(bits)<<32 | 0x7ff<<52)}
		l.Mixed[7].X = nan
		return w.Checksum()
	}
	equal(t, "NaNs of other bits", withNaN(0xffc00001), withNaN(0x7f800001))
}

func TestChecksumTellsWhichOfEqualNodesIsAKey(t *testing.T) {
	type Graph struct {
		Open  map[*node]bool
		Nodes *[]*node
	}
	sum := func(open int) uint64 {
		w, nodes := ecs.NewWorld(), []*node{{}, {}, {}, {}}
		ecs.SetResource(w, Graph{map[*node]bool{nodes[0]: true, nodes[open]: true}, &nodes})
		return w.Checksum()
	}
	equal(t, "checksums differ", sum(1) != sum(2), true)
}
