package ecs_test

import (
	"io"
	"io/fs"
	"log"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
	"unique"
	"unsafe"
	"weak"

	"github.com/sortie/sortie/ecs"
)

// undo takes a snapshot, makes a change and restores the snapshot.
func undo(w *ecs.World, change func()) {
	var s ecs.Snapshot
	w.Snapshot(&s)
	change()
	w.Restore(&s)
}

var sword = &node{value: 7}

func TestRestoreKeepsIdentities(t *testing.T) {
	type References struct {
		World    *ecs.World
		Query    *ecs.Query1[Team]
		Score    *Team
		Zone     *time.Location
		Type     reflect.Type
		Err      error
		PathErr  *fs.PathError
		File     *os.File
		Log      *log.Logger
		Name     unique.Handle[string]
		Weak     weak.Pointer[node]
		Variable *node
		Boxed    any
		Large    *node `ecs:"-"`
	}
	w := ecs.NewWorld()
	want := References{
		w, ecs.NewQuery1[Team](w), ecs.SetResource(w, Team(1)), time.Local, reflect.TypeFor[int](), io.EOF, &fs.PathError{Err: io.EOF},
		os.Stdout, log.Default(), unique.Make("ship"), weak.Make(sword), sword, io.EOF, &node{},
	}
	e := w.Spawn(want)
	undo(w, func() { w.Despawn(e) })
	equal(t, "same pointers", *ecs.Get[References](w, e) == want, true)

	// A clone is to have its own data, and only a variable is that.
	got := *ecs.Get[References](w, w.Clone(e))
	equal(t, "the clone has its own node", got.Variable != sword && got.Variable.value == sword.value, true)
	got.Variable = sword
	equal(t, "the clone's other pointers", got == want, true)
}

func TestRestoreKeepsPointersIntoOtherValues(t *testing.T) {
	type Level struct {
		Cells   []int
		Row     []int
		Current *int
		Score   int
		Shown   *int
		Visits  map[*int]int
		Again   map[*int]int
		Notes   strings.Builder
	}
	w := ecs.NewWorld()
	l := ecs.SetResource(w, Level{Cells: []int{1, 2, 3, 4}})
	l.Row, l.Current, l.Shown = l.Cells[2:], &l.Cells[3], &l.Score
	l.Visits = map[*int]int{l.Current: 5}
	l.Again = l.Visits
	l.Notes.WriteString("a")
	undo(w, func() {
		clear(l.Cells)
		clear(l.Visits)
		l.Notes.WriteString("b")
		*l = Level{Score: 9}
	})
	*l.Current += 10
	*l.Shown++
	l.Again[&l.Cells[3]]++
	l.Notes.WriteString("c")
	equal(t, "through each way", []int{l.Cells[3], l.Row[1], l.Score, l.Visits[l.Current]}, []int{14, 14, 1, 6})
	equal(t, "a builder, which points at itself", l.Notes.String(), "ac")
}

func TestRestoreKeepsSlicesOfOneArrayTogether(t *testing.T) {
	type Halves struct{ Front, All []int }
	w := ecs.NewWorld()
	array := []int{1, 2, 3}
	e := w.Spawn(Halves{array[:1:1], array})
	undo(w, func() { w.Despawn(e) })
	h := ecs.Get[Halves](w, e)
	h.Front[0] = 9
	equal(t, "all", h.All, []int{9, 2, 3})
}

func TestRestoreLeavesScratchThatTheWorldSwappedOut(t *testing.T) {
	type Life struct {
		Rows  [][]int
		Alive map[int]bool
	}
	w := ecs.NewWorld()
	life := ecs.SetResource(w, Life{[][]int{{1}}, map[int]bool{1: true}})
	next := Life{[][]int{{2}}, map[int]bool{2: true}}
	undo(w, func() { *life, next = next, *life })
	next.Rows[0][0] = 3
	clear(next.Alive)
	equal(t, "the world, after its old buffers were used as scratch", *life, Life{[][]int{{1}}, map[int]bool{1: true}})
}

func TestRestoreDoesNotWriteOverAnotherTable(t *testing.T) {
	idle, walk := []Position{{1, 1}}, []Position{{2, 2}}
	w := ecs.NewWorld()
	e := w.Spawn(Path{idle})
	undo(w, func() { ecs.Get[Path](w, e).Points = walk })
	equal(t, "restored, and the other", []Position{ecs.Get[Path](w, e).Points[0], walk[0]}, []Position{{1, 1}, {2, 2}})
}

func TestRestoreKeepsSpareItemsApartFromLiveOnes(t *testing.T) {
	type Pool struct{ Paths []Path }
	w := ecs.NewWorld()
	pool := ecs.SetResource(w, Pool{[]Path{{[]Position{{1, 1}}}, {[]Position{{2, 2}}}}[:1]})
	undo(w, func() {
		both := pool.Paths[:2]
		both[0], both[1] = both[1], both[0]
		pool.Paths = both
	})
	pool.Paths[:2][1].Points[0].X = 9
	equal(t, "the live item", pool.Paths[0].Points, []Position{{1, 1}})
}

// The race detector, and Go's own check of maps, are what can fail this.
func TestWorldsThatShareConstantsRestoreAtOnce(t *testing.T) {
	type Rules struct {
		Prices map[string]int
		Steps  []int
		Weapon *node
	}
	rules := Rules{map[string]int{"a": 1, "b": 2}, []int{1, 2}, sword}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			w := ecs.NewWorld()
			e := w.Spawn(rules)
			for range 2000 {
				undo(w, func() {})
			}
			equal(t, "rules", *ecs.Get[Rules](w, e), rules)
		})
	}
	group.Wait()
}

func TestSnapshotRefusesWhatItCannotPutBack(t *testing.T) {
	type Guarded struct {
		sync.Mutex
		Hits []int
	}
	type Inventory struct{ Slots [4]int }
	type Holds struct {
		Items map[string][]any
		Skip  any `ecs:"-"`
	}
	for want, value := range map[string]func(w *ecs.World) any{
		".(*int): it points into the storage of a component": func(w *ecs.World) any {
			return &ecs.Get[Inventory](w, w.Spawn(Inventory{})).Slots[3]
		},
		".([]int): it points into the storage of a component": func(w *ecs.World) any {
			return ecs.Get[Inventory](w, w.Spawn(Inventory{})).Slots[:]
		},
		".(chan int): it is a channel":               func(*ecs.World) any { return make(chan int) },
		".(func() int): it is a closure":             func(w *ecs.World) any { return w.Len },
		".(unsafe.Pointer): it is an unsafe.Pointer": func(*ecs.World) any { return unsafe.Pointer(sword) },
		".(*ecs_test.Guarded): it has a lock":        func(*ecs.World) any { return &Guarded{} },
		".(func()): it is a closure": func(*ecs.World) any {
			count := 0
			return func() { count++ }
		},
	} {
		w := ecs.NewWorld()
		w.Spawn(Holds{}, Frozen{}, Position{})
		e := w.Spawn(Holds{}, Frozen{})
		bad := value(w)
		ecs.Add(w, e, Holds{Items: map[string][]any{"gun": {1, bad}}})
		var s ecs.Snapshot
		panics(t, `entity #2, ecs_test.Holds.Items["gun"][1]`+want, func() { w.Snapshot(&s) })
		panics(t, "not taken from this world", func() { w.Restore(&s) })
		equal(t, "a checksum is still steady", w.Checksum(), w.Checksum())

		ecs.Add(w, e, Holds{Skip: bad})
		equal(t, "once tagged", w.TrySnapshot(&s), nil)
	}

	w := ecs.NewWorld()
	ecs.SetResource(w, Guarded{})
	panics(t, "resource ecs_test.Guarded: it has a lock", func() { w.Snapshot(new(ecs.Snapshot)) })
}

func TestASyncMapIsRefusedAndAOnceIsState(t *testing.T) {
	type Registry struct{ Names sync.Map }
	type Intro struct{ Shown sync.Once }
	w := ecs.NewWorld()
	intro := ecs.SetResource(w, Intro{})
	before := w.Checksum()
	undo(w, func() {
		intro.Shown.Do(func() {})
		equal(t, "the checksum once it has run", w.Checksum() != before, true)
	})
	equal(t, "the checksum after a restore", w.Checksum(), before)

	ecs.SetResource(w, Registry{}).Names.Store("a", 1)
	panics(t, "has a lock", func() { w.Snapshot(new(ecs.Snapshot)) })
	equal(t, "a checksum is still steady", w.Checksum(), w.Checksum())
}

func TestSnapshotKeepsFunctionsThatCaptureNothing(t *testing.T) {
	type Brain struct {
		Think  func(string) string
		Count  func(*ecs.World) int
		Act    func() int
		Absent func()
		Idle   chan int
	}
	w := ecs.NewWorld()
	b := ecs.SetResource(w, Brain{Think: strings.ToUpper, Count: (*ecs.World).Len, Act: func() int { return 3 }})
	undo(w, func() { *b = Brain{} })
	equal(t, "results", []any{b.Think("a"), b.Count(w), b.Act()}, []any{"A", 0, 3})
}

func TestDepthIsNotLimited(t *testing.T) {
	type Nest []Nest
	type Chains struct {
		List  *node
		Boxes any
		Nest  Nest
	}
	c := Chains{Nest: make(Nest, 1)}
	c.Nest[0] = c.Nest
	last := &node{}
	c.List = last
	for i := range 200_000 {
		c.List = &node{i, c.List}
	}
	for range 50_000 {
		c.Boxes = [1]any{c.Boxes}
	}
	w := ecs.NewWorld()
	e := w.Spawn(c)
	before := w.Checksum()
	var s ecs.Snapshot
	w.Snapshot(&s)
	last.value = 1
	if d := w.DiffSnapshot(&s); d == nil || !strings.HasSuffix(d.String(), ".next.value: 1 and 0") || len(d.String()) > 200 {
		t.Errorf("the difference is %.300v", d)
	}
	w.Restore(&s)
	equal(t, "checksum", w.Checksum(), before)

	nest := ecs.Get[Chains](w, w.Clone(e)).Nest
	equal(t, "the clone has its own cycle", &nest[0][0] == &nest[0] && &nest[0] != &c.Nest[0], true)
}

func TestBatchesGiveEachEntityItsOwnCopy(t *testing.T) {
	type Bag struct {
		Items []int
		Score *Team
	}
	for _, how := range []string{"add", "exchange", "in a loop", "observed"} {
		w := ecs.NewWorld()
		a, b := w.Spawn(Frozen{}), w.Spawn(Frozen{})
		bags, all := ecs.NewMap1[Bag](w), ecs.NewQuery(w)
		bag := Bag{[]int{1}, ecs.SetResource(w, Team(0))}
		switch how {
		case "exchange":
			bags.ExchangeBatch(all, ecs.NewMap1[Frozen](w), bag)
		case "in a loop":
			w.Defer(func() { bags.AddBatch(all, bag) })
		case "observed":
			ecs.OnAdd(w, func(_ ecs.Entity, added *Bag) {
				equal(t, "an observer sees the copy", &added.Items[0] != &bag.Items[0], true)
			})
			fallthrough
		default:
			bags.AddBatch(all, bag)
		}
		bags.Get(a).Items[0]++
		equal(t, how, []int{bags.Get(a).Items[0], bags.Get(b).Items[0], bag.Items[0]}, []int{2, 1, 1})
		equal(t, how+": the resource", bags.Get(b).Score == bag.Score, true)
	}
}

func TestRollbackAllocatesNothing(t *testing.T) {
	type Body struct {
		Name string
		At   Position
	}
	type Space struct {
		Bodies, Previous []Body
		Contacts         map[int]Position
		Root             *node
		Boxed            any
	}
	w := ecs.NewWorld()
	for i := range 50 {
		w.Spawn(Path{make([]Position, i, 64)}, Name{"path"})
	}
	space := ecs.SetResource(w, Space{make([]Body, 500), make([]Body, 500), map[int]Position{}, &node{}, &node{}})
	paths := ecs.NewQuery1[Path](w)
	tick := func() {
		for _, row := range paths.All() {
			row.Get().Points = append(row.Get().Points, Position{})
		}
		space.Bodies, space.Previous = space.Previous, space.Bodies
		space.Contacts[space.Root.value] = Position{}
		space.Root.value++
	}
	var ring [4]ecs.Snapshot
	rollBack := func() {
		for i := range ring {
			w.Snapshot(&ring[i])
			tick()
		}
		w.Restore(&ring[1])
		w.Restore(&ring[0])
		sink += float64(w.Checksum() + ring[3].Checksum())
	}
	equal(t, "allocations", testing.AllocsPerRun(1, rollBack), 0)
}

func TestSnapshotCountsWhatItHolds(t *testing.T) {
	type Log struct {
		Text   string
		Lines  []int32
		Counts map[int]int
		Cache  []byte `ecs:"-"`
	}
	heap := func() int {
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int(m.HeapAlloc)
	}
	for name, rewrite := range map[string]func(*Log){
		"nothing":  func(*Log) {},
		"strings":  func(l *Log) { l.Text = strings.Repeat("a", 512) },
		"capacity": func(l *Log) { l.Lines = make([]int32, 1, 256) },
		"maps":     func(l *Log) { l.Counts = map[int]int{1: 1} },
		"a cache":  func(l *Log) { l.Cache = make([]byte, 512) },
	} {
		w := ecs.NewWorld()
		ecs.NewMap1[Log](w).SpawnBatch(1000, func(_ int, _ ecs.Entity, l *Log) {
			*l = Log{Text: strings.Repeat("b", 512), Lines: make([]int32, 8), Counts: map[int]int{}}
		})
		logs, snapshots := ecs.NewQuery1[Log](w), make([]ecs.Snapshot, 40)
		before, counted := heap(), 0
		for i := range snapshots {
			for _, row := range logs.All() {
				rewrite(row.Get())
			}
			w.Snapshot(&snapshots[i])
			counted += snapshots[i].Bytes()
			if i > 0 {
				counted += snapshots[i-1].Retained(&snapshots[i])
			}
		}
		if held := heap() - before; held > counted/100*115 || held < counted/100*85 {
			t.Errorf("%s: %d bytes are held, and %d counted", name, held, counted)
		}
		runtime.KeepAlive(snapshots)
	}
}

func TestRestoreKeepsWhatPointsIntoASliceThatLeft(t *testing.T) {
	type Route struct {
		Stops []int
		Next  *int
	}
	type Twins struct{ A, B []*node }
	w := ecs.NewWorld()
	stops, nodes := []int{1, 2}, []*node{{}}
	e := w.Spawn(Route{stops, &stops[1]}, Twins{nodes, nodes})
	undo(w, func() { w.Despawn(e) })
	route, twins := ecs.Get[Route](w, e), ecs.Get[Twins](w, e)
	equal(t, "still together", []bool{route.Next == &route.Stops[1], &twins.A[0] == &twins.B[0]}, []bool{true, true})
}

func TestRestoreLeavesAConstantAsItIs(t *testing.T) {
	type Follower struct{ Route *Path }
	points := []Position{{1, 2}}
	route := &Path{points}
	w := ecs.NewWorld()
	e := w.Spawn(Follower{route})
	undo(w, func() { w.Despawn(e) })
	equal(t, "its slice", &route.Points[0] == &points[0], true)
}

func TestRecycledSnapshotLetsGoOfOldValues(t *testing.T) {
	w := ecs.NewWorld()
	list := ecs.SetResource(w, []Holder{{}, {new([64]int)}})
	watched := weak.Make((*list)[1].Data)
	var s ecs.Snapshot
	w.Snapshot(&s)
	*list = []Holder{{}}
	w.Snapshot(&s)
	runtime.GC()
	equal(t, "collected", watched.Value() == nil, true)
	runtime.KeepAlive(&s)
}
