package assets_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
)

func TestEverySpellingLoadsOneResource(t *testing.T) {
	m := withNotes(t, assets.NewManager(mapFS("Notes/A.txt", "a", "x", "lower", "X", "upper", "c#4", "sharp")))
	id := must(assets.Load[note](m, `notes\a.TXT`))(t)
	for _, name := range []string{"./Notes/A.txt", "NOTES/A.TXT", "Notes/A.txt"} {
		if found, _ := assets.Find[note](m, name); found != id || must(assets.Load[note](m, name))(t) != id {
			t.Errorf("%s is another resource", name)
		}
	}
	must(assets.Load[note](m, "x"))(t)
	if _, ok := assets.Find[note](m, "X"); ok || noteText(m, must(assets.Load[note](m, "X"))(t)) != "upper" {
		t.Error("X was taken for x")
	}
	must(assets.Load[note](m, "C#4"))(t)
	wantResources(t, m, "Notes/A.txt x X c#4")
	if _, ok := assets.Find[word](m, "x"); ok {
		t.Error("names are shared between types")
	}
	if _, ok := assets.Get(m, assets.ID[word](id)); ok {
		t.Error("an ID led to another type")
	}
	_, err := assets.Load[note](m, "notes/b.txt")
	wantMessage(t, err, "notes/b.txt", `nearest name is "Notes/A.txt"`)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Error("the error does not wrap ErrNotExist")
	}
}

func TestCacheModes(t *testing.T) {
	m := withNotes(t, assets.NewManager(mapFS("file", "from file")))
	var changes []assets.Change
	assets.Observe(m, func(_ assets.ID[note], change assets.Change) { changes = append(changes, change) })
	never := func() (*note, error) { panic("called") }
	id := must(assets.Store(m, "n", &note{"first"}, assets.MustBeNew))(t)
	if _, err := assets.StoreFunc(m, "n", never, assets.MustBeNew); !errors.Is(err, assets.ErrExists) {
		t.Errorf("got %v", err)
	}
	stream := strings.NewReader("from stream")
	if must(assets.StoreFunc(m, "n", never, assets.Reuse))(t) != id || must(assets.Add[note](m, "n", assets.Stream(stream), assets.Reuse))(t) != id {
		t.Error("not reused")
	}
	for want, src := range map[string]assets.Source{
		"from file": assets.File("FILE"), "from memory": assets.Memory([]byte("from memory")), "from stream": assets.Stream(stream),
	} {
		if must(assets.Add[note](m, "n", src, assets.Update))(t) != id || noteText(m, id) != want {
			t.Errorf("got %q, want %q", noteText(m, id), want)
		}
	}
	before := noteText(m, id)
	_, err := assets.Add[note](m, "n", assets.Memory([]byte("broken")), assets.Update)
	wantMessage(t, err, "n: word 0")
	if noteText(m, id) != before {
		t.Error("a failed update lost the resource")
	}
	if a, b := must(assets.Store(m, "", &note{}, assets.Reuse))(t), must(assets.Store(m, "", &note{}, assets.Reuse))(t); a == b {
		t.Error("anonymous resources were shared")
	}
	assets.Destroy(m, id)
	if want := []assets.Change{assets.Replaced, assets.Replaced, assets.Replaced, assets.Destroyed}; !slices.Equal(changes, want) {
		t.Errorf("observed %v", changes)
	}
}

func TestIDsAreNeverReusedAndMemoryStaysFlat(t *testing.T) {
	m := withNotes(t, assets.NewManager(mapFS("a", "@b k=v", "b", "")))
	seen := make(map[assets.ID[note]]bool, 10_000)
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	for range 10_000 {
		id := must(assets.Load[note](m, "a"))(t)
		if seen[id] || id.Index() > 12 || !assets.Destroy(m, id) || assets.Destroy(m, id) || assets.NameOf(m, id) != "" {
			t.Fatalf("ID %#x is wrong", id)
		}
		seen[id] = true
	}
	runtime.GC()
	runtime.ReadMemStats(&after)
	if grown := int64(after.HeapAlloc) - int64(before.HeapAlloc); grown > 100_000 || len(seen) != 10_000 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	wantResources(t, m, "")
}

func TestLookupsDoNotAllocate(t *testing.T) {
	m := withNotes(t, assets.NewManager(mapFS("a", "")))
	scope := m.NewScope()
	allocations := testing.AllocsPerRun(10, func() {
		_, _ = assets.Load[note](m, "A")
		_, _ = assets.Load[note](scope, "a")
		id, _ := assets.Find[note](m, "a")
		assets.Find[note](m, "absent")
		if _, ok := assets.Get(m, id); !ok || m.ApplyReloads() != nil {
			t.Fatal("wrong lookup")
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestScopesAndDependencies(t *testing.T) {
	m := withNotes(t, assets.NewManager(mapFS("one", "@shared @own", "two", "@shared", "shared", "", "own", "", "bad", "@own broken")))
	one, two := m.NewScope(), m.NewScope()
	must(assets.Load[note](one, "one"))(t)
	must(assets.Load[note](two, "two"))(t)
	one.Close()
	wantResources(t, m, "shared two")
	if _, err := assets.Load[note](one, "two"); !errors.Is(err, assets.ErrClosed) {
		t.Errorf("got %v", err)
	}
	_, err := assets.Load[note](m, "bad")
	wantMessage(t, err, "bad: word 1")
	shared := must(assets.Load[note](m, "shared"))(t)
	two.Close()
	wantResources(t, m, "shared")
	must(assets.Load[note](m, "one"))(t)
	assets.Destroy(m, shared)
	wantResources(t, m, "")
}

func TestParts(t *testing.T) {
	files := mapFS("sheet", "a=1 B/c=2", "twice", "a=1 a=2")
	m := withNotes(t, assets.NewManager(files))
	a, b := must(assets.Load[word](m, "./SHEET#a"))(t), must(assets.Load[word](m, "sheet#b/C"))(t)
	if name := assets.NameOf(m, b); name != "sheet#B/c" {
		t.Errorf("the part is called %q", name)
	}
	_, err := assets.Load[word](m, "sheet#z")
	wantMessage(t, err, "sheet", `"z"`, `["B/c" "a"]`)
	_, err = assets.Load[word](m, "twice#a")
	wantMessage(t, err, "twice", `"a"`, "exists")
	_, err = assets.Load[note](m, "sheet#a")
	wantMessage(t, err, "no parts of type note")

	files["sheet"].Data = []byte("new=0 a=3")
	m.Touch("sheet")
	m.ApplyReloads()
	if w, _ := assets.Get(m, a); w.Text != "3" {
		t.Errorf("the part is %q after a reload", w.Text)
	}
	assets.Destroy(m, a)
	wantResources(t, m, "sheet sheet#a sheet#B/c sheet#new")
	assets.Destroy(m, b)
	wantResources(t, m, "")
}

func TestCyclesAndDepth(t *testing.T) {
	files := mapFS("start", "@a", "a", "@b", "b", "@c", "c", "@A")
	for i := range assets.MaxDepth + 1 {
		files[fmt.Sprint(i)] = mapFS("", fmt.Sprint("@", i+1))[""]
	}
	m := withNotes(t, assets.NewManager(files))
	_, err := assets.Load[note](m, "start")
	wantMessage(t, err, "a -> b -> c -> a")
	if !errors.Is(err, assets.ErrCycle) {
		t.Error("the error does not wrap ErrCycle")
	}
	_, err = assets.Load[note](m, "0")
	wantMessage(t, err, "nested more than 256")
	wantResources(t, m, "")
}

// gate makes the note loader wait until the returned channel is closed.
func gate(m *assets.Manager) (open chan struct{}, calls *atomic.Int32) {
	open = make(chan struct{})
	calls = new(atomic.Int32)
	assets.Register(m.Loaders(), func(ctx *assets.Context) (*note, error) {
		calls.Add(1)
		<-open
		return loadNote(ctx)
	})
	return open, calls
}

func TestConcurrentAskersShareOneLoad(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := assets.NewManager(mapFS("a", "text", "bad", "broken", "x", "@y", "y", "@x"))
		open, calls := gate(m)
		var askers sync.WaitGroup
		for _, name := range slices.Repeat([]string{"a", "A", "bad", "x", "y"}, 8) {
			askers.Go(func() {
				id, err := assets.Load[note](m, name)
				if strings.EqualFold(name, "a") != (noteText(m, id) == "text") || (name >= "x") != errors.Is(err, assets.ErrCycle) {
					t.Errorf("%s: got %q, %v", name, noteText(m, id), err)
				}
			})
		}
		synctest.Wait()
		if n := calls.Load(); n != 4 {
			t.Errorf("%d loads of 4 files", n)
		}
		close(open)
		askers.Wait()
		wantResources(t, m, "a")
	})
}

func TestPanicInALoaderLeavesTheManagerUsable(t *testing.T) {
	m := assets.NewManager(nil)
	wantPanic(t, "oops", func() { _, _ = assets.StoreFunc(m, "a", func() (*note, error) { panic("oops") }, assets.Reuse) })
	must(assets.Store(m, "a", &note{}, assets.MustBeNew))(t)
	wantPanic(t, "assets.Register", func() { _, _ = assets.Load[note](m, "b") })
}

func TestPreload(t *testing.T) {
	files, names := mapFS("bad", "broken"), []string{"bad"}
	for i := range 1000 {
		names = append(names, fmt.Sprint(i))
		files[names[i+1]] = mapFS("", "text")[""]
	}
	synctest.Test(t, func(t *testing.T) {
		m := assets.NewManager(files)
		open, calls := gate(m)
		ctx, cancel := context.WithCancel(t.Context())
		scope := m.NewScope()
		p := assets.Preload(ctx, scope, assets.Names[note](names[1:]...))
		synctest.Wait()
		if finished, total := p.Progress(); finished != 0 || total != 1000 || calls.Load() < 2 {
			t.Errorf("%d of %d, with %d in flight", finished, total, calls.Load())
		}
		cancel()
		started := int(calls.Load())
		close(open)
		if err := p.Wait(); !errors.Is(err, context.Canceled) || assets.Of[note](m).Count() != started {
			t.Errorf("got %v and %d resources", err, assets.Of[note](m).Count())
		}
		scope.Close()
		if err := assets.Preload(t.Context(), scope, assets.Names[note](names...)).Wait(); !errors.Is(err, assets.ErrClosed) {
			t.Errorf("got %v", err)
		}
		wantResources(t, m, "")
		p = assets.Preload(t.Context(), m, assets.Names[note](names...))
		<-p.Done()
		wantMessage(t, p.Wait(), "bad: word 0")
		if finished, _ := p.Progress(); finished != 1001 || assets.Of[note](m).Count() != 1000 {
			t.Errorf("finished %d", finished)
		}
	})
}

func TestRefs(t *testing.T) {
	m := assets.NewManager(mapFS("a.png", blankPNG(4, 2)))
	var zero assets.ID[assets.Sprite]
	ref := must(assets.LoadRef(m, zero, "a.png"))(t)
	if !assets.IsID(reflect.TypeOf(ref)) || assets.IsID(reflect.TypeFor[uint32]()) || assets.NameOf(m, ref) != "a.png" || m.Resources()[0].ID != ref {
		t.Errorf("got %#v", ref)
	}
	_, err := assets.LoadRef(m, assets.ID[note](0), "a.png")
	wantMessage(t, err, "no loader")
	if usage := m.Memory(); len(usage) != 2 || !slices.Contains(usage, assets.Usage{Type: reflect.TypeFor[assets.Texture](), Count: 1, Bytes: 32}) {
		t.Errorf("got %v", usage)
	}
}

// Whatever several goroutines do at once, closing the scopes frees everything,
// and each resource is destroyed once.
func TestNothingLeaks(t *testing.T) {
	files := mapFS("0", "k=v", "1", "@0", "2", "@0 @1 k=v", "3", "@2 broken", "4", "@5", "5", "@1 @4", "6", "@2 @1")
	scripts := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 7*6-1), 0, 40), 1, 4)
	rapid.Check(t, func(r *rapid.T) {
		m := withNotes(t, assets.NewManager(files))
		var destroyed sync.Map
		assets.Observe(m, func(id assets.ID[note], change assets.Change) {
			if change == assets.Destroyed {
				if _, again := destroyed.LoadOrStore(id, true); again {
					r.Errorf("%#x was destroyed twice", id)
				}
			}
		})
		var players sync.WaitGroup
		for _, script := range scripts.Draw(r, "scripts") {
			players.Go(func() {
				scope := m.NewScope()
				for _, step := range script {
					name := fmt.Sprint(step % 7)
					switch step / 7 {
					case 0:
						_, _ = assets.Load[note](scope, name)
					case 1:
						_, _ = assets.Load[word](scope, name+"#k")
					case 2:
						_, _ = assets.Add[note](scope, name, assets.File("2"), assets.Update)
					case 3:
						assets.Of[note](m).Destroy(name)
					case 4:
						m.Touch(name)
						m.ApplyReloads()
					case 5:
						scope.Close()
						scope = m.NewScope()
					}
				}
				scope.Close()
			})
		}
		players.Wait()
		if left := m.Resources(); len(left) > 0 || assets.Of[note](m).Count() != 0 {
			r.Fatalf("left %v", left)
		}
	})
}
