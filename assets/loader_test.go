package assets_test

import (
	"errors"
	"io"
	"io/fs"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/assets"
)

func TestLoaderAlone(t *testing.T) {
	loader, files := assets.Loader[note](loadNote), mapFS("dir/a", "<../b", "b", "text", "c", "@b")
	if n := must(loader.Load(files, assets.File(`DIR\a`)))(t); n.Text != "text" {
		t.Errorf("got %q", n.Text)
	}
	if _, err := loader.Load(files, assets.File("c")); !errors.Is(err, assets.ErrNoManager) {
		t.Errorf("got %v", err)
	}
	textures := must(assets.LoaderFor[assets.Texture](assets.Builtin()))(t)
	if texture := must(textures.Load(nil, assets.Stream(strings.NewReader(blankPNG(3, 2)))))(t); texture.Width != 3 {
		t.Errorf("got %v", texture)
	}
}

func TestEverySourceReadsAlike(t *testing.T) {
	content := strings.Repeat("0123456789", 10)
	loader := assets.Loader[note](func(ctx *assets.Context) (*note, error) {
		short, long, past := must(ctx.Peek(3))(t), must(ctx.Peek(40))(t), must(ctx.Peek(500))(t)
		random := must(io.ReadAll(must(ctx.ReaderAt())(t)))(t)
		return &note{string(short) + string(long) + string(past) + string(random) + string(must(ctx.Bytes())(t))}, nil
	})
	for _, src := range []assets.Source{assets.File("a"), assets.Memory([]byte(content)), assets.Stream(strings.NewReader(content))} {
		if n := must(loader.Load(mapFS("a", content), src))(t); n.Text != content[:3]+content[:40]+strings.Repeat(content, 3) {
			t.Errorf("got %q", n.Text)
		}
	}
}

func TestDerivedTypesInEitherOrder(t *testing.T) {
	type shout struct{ *note }
	type echo struct{ *shout }
	m := assets.NewManager(mapFS("a", "hey"))
	assets.RegisterDerived(m.Loaders(), func(_ *assets.Context, s *shout) (*echo, error) { return &echo{s}, nil })
	assets.RegisterDerived(m.Loaders(), func(_ *assets.Context, n *note) (*shout, error) {
		return &shout{&note{n.Text + "!"}}, nil
	})
	_, err := assets.LoaderFor[echo](m.Loaders())
	wantMessage(t, err, "no loader for assets_test.note")
	assets.Register(m.Loaders(), loadNote)
	if e, _ := assets.Get(m, must(assets.Load[echo](m, "a"))(t)); e.Text != "hey!" {
		t.Errorf("got %q", e.Text)
	}
	assets.RegisterDerived(m.Loaders(), func(_ *assets.Context, e *echo) (*note, error) { return e.note, nil })
	_, err = assets.LoaderFor[echo](m.Loaders())
	wantMessage(t, err, "derived from itself")
}

type closing struct{ closed int }

func (c *closing) Close() error { c.closed++; return nil }

func TestContainer(t *testing.T) {
	c := assets.NewContainer[closing]()
	a, b, d := &closing{}, &closing{}, &closing{}
	must(c.Store("a", a, assets.MustBeNew))(t)
	must(c.Store("a", a, assets.Update))(t)
	must(c.StoreFunc("b", func() (*closing, error) { return b, nil }, assets.Reuse))(t)
	if must(c.Store("a", d, assets.Reuse))(t) != a || c.Get("./a") != a || !c.Contains("b") || c.Count() != 2 || a.closed != 0 {
		t.Fatal("wrong contents")
	}
	must(c.Store("d", d, assets.Reuse))(t)
	var order string
	for name := range c.All() {
		order += name
		c.Destroy("b")
	}
	if order != "ad" || !c.DestroyValue(a) || c.DestroyValue(a) || c.Destroy("a") || c.Count() != 1 {
		t.Errorf("visited %q, and %d are left", order, c.Count())
	}
	c.Clear()
	if a.closed != 1 || b.closed != 1 || d.closed != 1 || c.Count() != 0 {
		t.Error("not each was closed once")
	}
	wantPanic(t, "use Find", func() { c.Get("a") })
}

type template struct {
	Points []struct{ X, Y int }
	tags   map[string][]int
	self   *template
	any    [1]any
	when   time.Time
}

type cloning struct{ f func() }

func (c *cloning) Clone() *cloning { return &cloning{c.f} }

func TestInstantiate(t *testing.T) {
	m := withNotes(t, assets.NewManager(mapFS("a", "text")))
	must(assets.Instantiate[note](m, "a"))(t).Text = "changed"
	if text := assets.Of[note](m).Get("a").Text; text != "text" {
		t.Errorf("the template is %q", text)
	}
	fresh := func() *template {
		v := &template{[]struct{ X, Y int }{{1, 2}}, map[string][]int{"k": {3}}, nil, [1]any{&note{"n"}}, time.Unix(5, 0)}
		v.self = v
		return v
	}
	original := fresh()
	must(assets.Store(m, "t", original, assets.Reuse))(t)
	c := must(assets.Instantiate[template](m, "t"))(t)
	if !reflect.DeepEqual(c, original) || c.self != c || c.when.Location() != time.Local {
		t.Fatalf("got %+v", c)
	}
	c.Points[0].X = 0
	c.tags["k"][0] = 0
	c.any[0].(*note).Text = ""
	if !reflect.DeepEqual(original, fresh()) {
		t.Error("the copy shares memory")
	}
	for _, bad := range []any{func() {}, make(chan int), &sync.Mutex{}} {
		must(assets.Store(m, "t", &template{any: [1]any{bad}}, assets.Update))(t)
		if _, err := assets.Instantiate[template](m, "t"); !errors.Is(err, assets.ErrNotCopyable) {
			t.Errorf("%T: got %v", bad, err)
		}
	}
	must(assets.Store(m, "c", &cloning{func() {}}, assets.Reuse))(t)
	must(assets.Instantiate[cloning](m, "c"))(t)
}

func TestInstantiateKeepsErrorsAsTheyAre(t *testing.T) {
	m := assets.NewManager(mapFS("a.kage", "//kage:unit pixels\npackage main\nfunc Fragment() vec4 { return vec4(1) }\n"))
	if shader := must(assets.Instantiate[assets.Shader](m, "a.kage"))(t); !errors.Is(shader.FragmentErr, fs.ErrNotExist) {
		t.Errorf("the copy has the error %v", shader.FragmentErr)
	}
}
