package deep_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/particle"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/internal/deep"
	"github.com/sortie/sortie/runtime"
)

func valueOf[T any](p *T) reflect.Value { return reflect.ValueOf(p).Elem() }

type cache []int

func (cache) Transient() {}

type tagged struct {
	State   []int
	Shown   []int `ecs:"-"`
	Cache   cache
	private []int `ecs:"-"`
	Hidden  []int `ecs:"-" obj:"-"`
}

func TestEachCopyEntersItsOwnFields(t *testing.T) {
	original := tagged{[]int{1}, []int{2}, cache{3}, []int{4}, []int{5}}
	copied := func(c *tagged) string {
		return fmt.Sprint(&c.State[0] != &original.State[0], &c.Shown[0] != &original.Shown[0], &c.Cache[0] != &original.Cache[0],
			&c.private[0] != &original.private[0], &c.Hidden[0] != &original.Hidden[0])
	}
	state, exposed := original, tagged{}
	var c deep.Copier
	c.AddValue(valueOf(&state))
	c.Detach()
	deep.Copy(valueOf(&exposed), valueOf(&original))
	all, err := deep.CopyAll(&original)
	if err != nil {
		t.Fatal(err)
	}
	got := []string{copied(&state), copied(&exposed), copied(all)}
	want := []string{"true false false false false", "true true true false false", "true true true true true"}
	if !slices.Equal(got, want) {
		t.Errorf("copied fields: got %q, want %q", got, want)
	}
}

func TestEntitiesAreRemappedEverywhere(t *testing.T) {
	type Boss ecs.Entity
	type Squad struct {
		Leader, Nobody ecs.Entity
		boss           Boss
		Ranks          [5]ecs.Entity
		Reserve        *[]ecs.Entity
		Grudges        map[ecs.Entity]any
		cached         ecs.Entity `ecs:"-"`
	}
	w := ecs.NewWorld()
	from, to := w.Spawn(), w.Spawn()
	squad := func(e ecs.Entity) Squad {
		return Squad{
			Leader: e, boss: Boss(e), Ranks: [5]ecs.Entity{4: e}, Reserve: &[]ecs.Entity{e},
			Grudges: map[ecs.Entity]any{e: [1]any{e}}, cached: from,
		}
	}
	original, found := squad(from), 0
	var got Squad
	deep.CopyRemap(valueOf(&got), valueOf(&original), func(ecs.Entity) ecs.Entity {
		found++
		return to
	})
	if found != 6 || !reflect.DeepEqual(got, squad(to)) || !reflect.DeepEqual(original, squad(from)) {
		t.Errorf("found %d entities of 6; the copy is %v and the original %v", found, got, original)
	}
	reserve := original.Reserve
	deep.Remap([]reflect.Value{valueOf(&original)}, func(ecs.Entity) ecs.Entity { return to })
	if !reflect.DeepEqual(original, squad(to)) || original.Reserve != reserve {
		t.Errorf("in place, it became %v", original)
	}
}

func TestCopyOfPlainDataAllocatesNothing(t *testing.T) {
	type Shot struct {
		Name  string
		Owner ecs.Entity
	}
	w := ecs.NewWorld()
	dst, src, other := valueOf(new(Shot)), valueOf(&Shot{"a", w.Spawn()}), w.Spawn()
	if n := testing.AllocsPerRun(10, func() { deep.CopyRemap(dst, src, func(ecs.Entity) ecs.Entity { return other }) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestCopierSharesAcrossValuesAndKeepsWhatItIsTold(t *testing.T) {
	type Part struct {
		Pool, Rules *int
		Prices      map[int]int
	}
	original := Part{new(1), new(2), map[int]int{}}
	a, b, c := original, original, deep.NewCopier()
	c.Keep = func(t reflect.Type, p unsafe.Pointer) bool {
		return t.Kind() == reflect.Map || p == unsafe.Pointer(original.Rules)
	}
	c.AddValue(valueOf(&a))
	c.AddValue(valueOf(&b))
	c.Detach()
	a.Prices[1] = 1
	if a.Pool != b.Pool || a.Pool == original.Pool || a.Rules != original.Rules || len(original.Prices) != 1 {
		t.Errorf("%v became %v and %v", original, a, b)
	}
}

func TestCopyAllNamesWhatItCannotCopy(t *testing.T) {
	type Inner struct {
		Hooks  [6]func()
		Engine *engine.Engine
	}
	type Locked struct{ mu sync.Mutex }
	for want, value := range map[string]any{
		"deep_test.Inner.Hooks[5], a func()":       []Inner{{}, {Hooks: [6]func(){5: func() {}}}},
		"deep_test.Inner.Engine, a *engine.Engine": Inner{Engine: new(engine.Engine)},
		"deep_test.Locked.mu, a sync.Mutex":        &Locked{mu: sync.Mutex{}},
	} {
		if _, err := deep.CopyAll(&value); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestRunningPartsHaveAnIdentityAndDataHasNone(t *testing.T) {
	type Game struct{ Engine *engine.Engine }
	for _, service := range []any{new(engine.Engine), new(runtime.Runtime), new(assets.Manager), new(sprite.System), new(ecs.Map1[int])} {
		if !deep.HasIdentity(reflect.TypeOf(service)) {
			t.Errorf("%T would be followed", service)
		}
	}
	for _, data := range []any{new(Game), new(engine.Random), new(engine.Input), new(particle.Pool), new(runtime.Camera), new(ecs.Entity)} {
		if deep.HasIdentity(reflect.TypeOf(data)) {
			t.Errorf("%T would not be followed", data)
		}
	}
}

func TestAWrongTagPanicsEveryTime(t *testing.T) {
	type Inner struct {
		Cache []int `ecs:"skip"`
	}
	for range 2 {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "deep_test.Inner.Cache has the tag") {
					t.Errorf("panic: %s", message)
				}
			}()
			deep.Of(reflect.TypeFor[[]*Inner]())
		}()
	}
}
