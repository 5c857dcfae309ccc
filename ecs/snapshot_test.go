package ecs_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/sortie/sortie/ecs"
)

type node struct {
	value int
	next  *node
}

// Handle differs between runs.
type Handle uint32

func (Handle) Transient() {}

// Rich holds a field of every kind.
type Rich struct {
	Handle
	flag    bool
	count   int
	size    uint
	small   int8
	ratio   float32
	wave    complex128
	text    string
	target  ecs.Entity
	grid    [2][]uint16
	byName  map[string][]int
	byOwner map[ecs.Entity]*node
	ring    *node
	boxed   any
	action  func()
	cache   []byte `ecs:"-"`
}

func richWorld() (*ecs.World, ecs.Entity) {
	w := ecs.NewWorld()
	a, b := w.Spawn(Frozen{}), w.Spawn(Team(4), Position{1, 2})
	ecs.NewRelation[ecs.ChildOf](w).Set(a, b)
	ring := &node{value: 1}
	ring.next = &node{2, ring}
	e := w.Spawn(Rich{
		Handle: 1, flag: true, count: -5, size: 5, small: -1, ratio: 0.5, wave: 1 + 2i, text: "longer than eight", target: a,
		grid: [2][]uint16{{1, 2}, {}}, byName: map[string][]int{"a": {1}, "b": {2}, "c": nil},
		byOwner: map[ecs.Entity]*node{a: ring, b: ring.next}, ring: ring, boxed: Path{[]Position{{3, 4}}}, cache: []byte{1},
	})
	w.Despawn(w.Spawn())
	ecs.SetResource(w, *rand.New(rand.NewPCG(1, 2)))
	return w, e
}

var richEdits = map[string]func(*Rich){
	"bool":          func(r *Rich) { r.flag = false },
	"int":           func(r *Rich) { r.count++ },
	"uint":          func(r *Rich) { r.size++ },
	"int8":          func(r *Rich) { r.small++ },
	"float":         func(r *Rich) { r.ratio = -r.ratio },
	"complex":       func(r *Rich) { r.wave += 1i },
	"string":        func(r *Rich) { r.text = "Longer than eight" },
	"entity":        func(r *Rich) { r.target = ecs.Entity{} },
	"slice item":    func(r *Rich) { r.grid[0][1]++ },
	"slice length":  func(r *Rich) { r.grid[0], r.grid[1] = r.grid[0][:1], r.grid[0][1:] },
	"map value":     func(r *Rich) { r.byName["a"][0]++ },
	"map pairing":   func(r *Rich) { r.byName["a"], r.byName["b"] = r.byName["b"], r.byName["a"] },
	"map entry":     func(r *Rich) { delete(r.byName, "c") },
	"pointer":       func(r *Rich) { r.ring.next.value++ },
	"in interface":  func(r *Rich) { r.boxed.(Path).Points[0].X++ },
	"nil interface": func(r *Rich) { r.boxed = nil },
	"func":          func(r *Rich) { r.action = func() {} },
}

func TestRestoreUndoesAndChecksumNoticesEveryEdit(t *testing.T) {
	w, e := richWorld()
	before := w.Checksum()
	var s ecs.Snapshot
	for name, edit := range richEdits {
		w.Snapshot(&s)
		for range 2 {
			edit(ecs.Get[Rich](w, e))
			equal(t, name+" changes the checksum", w.Checksum() != before, true)
			w.Restore(&s)
			equal(t, name+" is undone", w.Checksum(), before)
		}
	}
	r := ecs.Get[Rich](w, e)
	equal(t, "cycle and sharing", []bool{r.ring.next.next == r.ring, r.byOwner[r.target] == r.ring}, []bool{true, true})
	equal(t, "nil and empty", []bool{r.byName["c"] == nil, r.grid[1] == nil}, []bool{true, false})

	first := ecs.Resource[rand.Rand](w).Uint64()
	equal(t, "a random number changes the checksum", w.Checksum() != before, true)
	w.Restore(&s)
	equal(t, "random number", ecs.Resource[rand.Rand](w).Uint64(), first)
}

func TestChecksumIsTheSameOnEveryPlatform(t *testing.T) {
	for range 20 { // maps are walked in another order each time
		w, _ := richWorld()
		equal(t, "checksum", w.Checksum(), 9493789149577730570)
	}
}

func TestChecksumIgnoresWhatIsNotState(t *testing.T) {
	type Padded struct {
		A byte
		B int32
	}
	sum := func(variant uint32) uint64 {
		w, e := richWorld()
		r := ecs.Get[Rich](w, e)
		r.Handle, r.cache = Handle(variant), make([]byte, variant)
		r.ratio = math.Float32frombits(0x7fc00000 | variant<<31 | variant)
		r.grid[0] = append(make([]uint16, 0, 10*variant), 1, 2)
		r.target = w.Tombstone()
		if variant == 1 {
			r.grid[1], r.target = nil, ecs.NewWorld().Spawn()
			ecs.NewMap2[Name, Health](w)
		}
		padded := ecs.Get[Padded](w, w.Spawn(Padded{1, 2}))
		(*[8]byte)(unsafe.Pointer(padded))[1] = byte(variant)
		return w.Checksum()
	}
	equal(t, "checksum", sum(1), sum(0))
}

func TestChecksumNoticesStructure(t *testing.T) {
	seen := map[uint64]string{}
	for name, change := range map[string]func(w *ecs.World, e []ecs.Entity){
		"nothing":    func(*ecs.World, []ecs.Entity) {},
		"tag":        func(w *ecs.World, e []ecs.Entity) { w.Add(e[3], Frozen{}) },
		"row order":  func(w *ecs.World, e []ecs.Entity) { w.Add(e[0], Frozen{}); ecs.Remove[Frozen](w, e[0]) },
		"free order": func(w *ecs.World, e []ecs.Entity) { w.Despawn(e[2]); w.Despawn(e[3]) },
		"reversed":   func(w *ecs.World, e []ecs.Entity) { w.Despawn(e[3]); w.Despawn(e[2]) },
		"target":     func(w *ecs.World, e []ecs.Entity) { ecs.NewRelation[Follows](w).Set(e[3], e[0]) },
		"other":      func(w *ecs.World, e []ecs.Entity) { ecs.NewRelation[Follows](w).Set(e[3], e[1]) },
		"resource":   func(w *ecs.World, _ []ecs.Entity) { ecs.SetResource(w, Frozen{}) },
	} {
		w, entities := movingWorld(4)
		change(w, entities)
		equal(t, name+" has the checksum of", seen[w.Checksum()], "")
		seen[w.Checksum()] = name
	}
}

func TestRecycledSnapshotFollowsTheSizeOfTheWorld(t *testing.T) {
	type load [32]int64
	w := ecs.NewWorld()
	var s ecs.Snapshot
	var sizes []int
	for _, tag := range []any{int8(0), int16(0), int32(0), uint8(0), uint16(0), uint32(0)} {
		var crowd []ecs.Entity
		for range 1000 {
			crowd = append(crowd, w.Spawn(load{}, tag))
		}
		w.Snapshot(&s)
		sizes = append(sizes, s.Bytes())
		for _, e := range crowd {
			w.Despawn(e)
		}
	}
	w.Snapshot(&s)
	if sizes[5] > sizes[0]*11/10 || s.Bytes() > sizes[0]/10 {
		t.Errorf("crowds in six tables took %v bytes in turn, and none takes %d", sizes, s.Bytes())
	}
}
