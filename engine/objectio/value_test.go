package objectio_test

import (
	"errors"
	"image"
	"image/color"
	"math"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/geom"
)

type shape interface{ area() float32 }

type (
	circle struct{ Radius float32 }
	square struct{ Side float32 }
	team   uint8
)

func (c circle) area() float32  { return c.Radius }
func (s *square) area() float32 { return s.Side }

func newRegistry(t *testing.T) *objectio.Registry {
	r := objectio.NewRegistry()
	if err := errors.Join(objectio.Register[circle](r, "Circle"), objectio.Register[square](r, "Square")); err != nil {
		t.Fatal(err)
	}
	objectio.SetEnum(r, map[string]team{"player": 0, "enemy": 1})
	return r
}

// reload returns what value becomes through a file, and checks that it writes the same file again.
func reload[T any](t fataler, r *objectio.Registry, f objectio.Format, value *T) (got T) {
	text, err := r.Marshal(f, value)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if warnings, err := r.Unmarshal(f, text, &got); err != nil || warnings != nil {
		t.Fatalf("%s: %v, %v", text, warnings, err)
	}
	if again, err := r.Marshal(f, &got); err != nil || string(again) != string(text) {
		t.Fatalf("wrote\n%s\nand then\n%s\n%v", text, again, err)
	}
	return got
}

type generated struct {
	geom.Vec
	Flag   bool
	Big    int64
	Huge   uint64
	Small  int8
	Team   team
	Text   string
	Tint   color.NRGBA
	Wait   time.Duration
	Grid   [2][]uint8
	Next   *struct{ Names []string }
	ByName map[string]*float64
	ByID   map[int32]team
	ByCell map[image.Point]bool
}

func TestValuesComeBackExactly(t *testing.T) {
	r := newRegistry(t)
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[generated]().Draw(t, "value")
		want.Text = anyText.Draw(t, "text")
		want.ByName[anyText.Draw(t, "key")] = nil
		for _, f := range formats {
			if got := reload(t, r, f, &want); !reflect.DeepEqual(got, want) {
				t.Fatalf("got %+v", got)
			}
		}
	})
}

func TestFloatsKeepEveryBit(t *testing.T) {
	r := newRegistry(t)
	type floats struct {
		A float32
		B float64
	}
	rapid.Check(t, func(t *rapid.T) {
		a := rapid.Uint32().Draw(t, "a") | rapid.SampledFrom([]uint32{0, 1 << 31, 0x7f800000, 0xffc00000, 0x4b000000}).Draw(t, "aHigh")
		b := rapid.Uint64().Draw(t, "b") | rapid.SampledFrom([]uint64{0, 1 << 63, 0x7ff << 52, 0xfff8 << 48}).Draw(t, "bHigh")
		for _, f := range formats {
			got := reload(t, r, f, &floats{math.Float32frombits(a), math.Float64frombits(b)})
			if math.Float32bits(got.A) != a || math.Float64bits(got.B) != b {
				t.Fatalf("got %#x, %#x", math.Float32bits(got.A), math.Float64bits(got.B))
			}
		}
	})
}

func TestInterfacesTextTypesAndEmbedding(t *testing.T) {
	type stamped struct {
		time.Time
		Note string
	}
	type shadowed struct {
		geom.Vec
		X string
	}
	type mixed struct {
		Shapes   []shape
		Values   []any
		Address  netip.Addr
		Stamped  stamped
		Shadowed shadowed
		Empty    []int
	}
	want := mixed{
		Shapes: []shape{circle{1}, &circle{2}, &square{3}, (*square)(nil), nil}, Values: []any{1, "1", uint64(math.MaxUint64), false},
		Address: netip.MustParseAddr("192.0.2.1"), Stamped: stamped{time.Unix(5, 6).UTC(), "kept"}, Shadowed: shadowed{geom.V(1, 2), "x"}, Empty: []int{},
	}
	r := newRegistry(t)
	for _, f := range formats {
		if got := reload(t, r, f, &want); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
	}
}

type ship struct {
	Name   string  `obj:"title"`
	Speed  float32 `obj:",min=0,max=0.1"`
	Serial int     `obj:",readonly"`
	Cache  int     `obj:"-"`
	Team   team
	Shape  shape
	Guns   []gun
	Ammo   map[string]gun
	Place  geom.Transform
	fuel   uint8 `obj:""`
	secret int
	edits  []string
}

func (s *ship) OnEdit(field string) { s.edits = append(s.edits, field) }

type gun struct {
	Damage int `obj:",min=1,max=9"`
	Rate   int
}

func (g *gun) SetDefaults() { g.Damage, g.Rate = 1, 5 }

func TestDeclarationsDecideTheText(t *testing.T) {
	text, err := newRegistry(t).Marshal(objectio.JSON, ship{Name: "a", Cache: 1, Team: 1, Shape: circle{2}, fuel: 3, secret: 4})
	const want = `{
  "title": "a",
  "Speed": 0,
  "Serial": 0,
  "Team": "enemy",
  "Shape": {"$type": "Circle", "Radius": 2},
  "Guns": null,
  "Ammo": null,
  "Place": {"Position": {"X": 0, "Y": 0}, "Scale": {"X": 0, "Y": 0}, "Rotation": 0},
  "fuel": 3
}
`
	if err != nil || string(text) != want {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestHandWrittenValues(t *testing.T) {
	r := newRegistry(t)
	want := ship{Name: "7", Speed: 2, Team: 1, Shape: &square{1}, Guns: []gun{{3, 5}}, Place: geom.At(4, 5)}
	for f, text := range []string{
		`{"TITLE": 7, "speed": 2, "team": "Enemy", "shape": {"$type": "square", "side": 1}, "guns": [{"damage": 3.0}], "place": {"position": [4, 5]}, "secret": 1}`,
		`<ship title="7" speed="2" team="Enemy"><shape _type="square" side="1"/><guns><gun damage="3"/></guns><place><position x="4" y="5"/></place><secret>1</secret></ship>`,
	} {
		got := objectio.TypeFor[ship](r).New().Addr().Interface().(*ship)
		warnings, err := r.Unmarshal(formats[f], []byte(text), got)
		if err != nil || !reflect.DeepEqual(*got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
		if len(warnings) != 2 || !strings.Contains(warnings[0].Error(), "outside its range") || !errors.Is(warnings[1], objectio.ErrUnknown) {
			t.Errorf("warnings: %v", warnings)
		}
	}
}

func TestBadValuesNameFieldAndCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"Guns": [{}, {"Rate": 1.5}]}`:    `line 1: Guns[1].Rate: want a whole number, found "1.5"`,
		`{"fuel": 256}`:                    "fuel: 256 is outside 0 to 255",
		`{"fuel": -1}`:                     "fuel: -1 is outside 0 to 255",
		`{"Serial": 99999999999999999999}`: "is outside",
		`{"Speed": 1e39}`:                  "too large for a float32",
		`{"Speed": null}`:                  "want a number, found null",
		`{"Speed": 0, "speed": 0}`:         "the field Speed appears twice",
		`{"Ammo": {"a": {}, "a": {}}}`:     "Ammo.a: the key appears twice",
		`{"Team": "ally"}`:                 `want one of player, enemy, found "ally"`,
		`{"Shape": {"$type": "int"}}`:      `want a $type that is one of [Circle, Square], found "int"`,
		`{"Place": {"Scale": [1, 2, 3]}}`:  "Place.Scale: want [x, y], found a list",
	} {
		if _, err := newRegistry(t).Unmarshal(objectio.JSON, []byte(text), new(ship)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

type ring struct{ Next *ring }

func TestWhatCannotBeSavedIsAnError(t *testing.T) {
	r := newRegistry(t)
	type web map[string]web
	type nest []nest
	loop, tangle, spiral := new(ring), web{}, make(nest, 1)
	loop.Next, tangle["a"], tangle["b"], spiral[0] = loop, tangle, tangle, spiral
	for _, value := range []any{loop, tangle, spiral} {
		if _, err := r.Marshal(objectio.JSON, value); !errors.Is(err, objectio.ErrCycle) {
			t.Errorf("%T: got %v", value, err)
		}
	}
	for want, value := range map[string]any{"call objectio.Register": []any{gun{}}, `F: a func() cannot be saved`: struct{ F func() }{func() {}}} {
		if _, err := r.Marshal(objectio.JSON, value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNamesClash(t *testing.T) {
	r := newRegistry(t)
	for _, err := range []error{objectio.Register[gun](r, "CIRCLE"), objectio.Register[circle](r, "Disc")} {
		if !errors.Is(err, objectio.ErrClash) {
			t.Errorf("got %v", err)
		}
	}
}

func TestBadTagPanicsWithTheRemedy(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.Contains(message, "put a comma before it") {
			t.Errorf("got %q", message)
		}
	}()
	objectio.TypeFor[struct {
		N int `obj:"min=0"`
	}](objectio.NewRegistry())
}

func TestPrivateFieldsOnRequest(t *testing.T) {
	r := newRegistry(t)
	var n objectio.Node
	var got ship
	err := errors.Join(
		(&objectio.Encoder{Types: r, Private: true}).Encode(&n, &ship{secret: 4, Cache: 1}),
		(&objectio.Decoder{Types: r, Private: true}).Decode(&n, &got))
	if err != nil || got.secret != 4 || got.Cache != 0 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEdit(t *testing.T) {
	d := objectio.Decoder{Types: newRegistry(t)}
	got := ship{Shape: circle{1}, Guns: []gun{{1, 1}}, Ammo: map[string]gun{"a": {1, 1}}}
	edit := func(path, text string) error {
		n, _ := objectio.JSON.Parse([]byte(text))
		return d.Edit(&got, strings.Split(path, "."), n)
	}
	if err := errors.Join(edit("Speed", "5"), edit("Guns.0.Damage", "-3"), edit("Ammo.a.Rate", "7"), edit("Shape.Radius", "2")); err != nil {
		t.Fatal(err)
	}
	if !errors.Is(edit("Serial", "1"), objectio.ErrReadOnly) || edit("Guns.1", "{}") == nil || edit("Guns.0", `{"Damage": 2, "Rate": "x"}`) == nil {
		t.Error("a bad edit was accepted")
	}
	want := ship{Speed: 0.1, Shape: circle{2}, Guns: []gun{{1, 1}}, Ammo: map[string]gun{"a": {1, 7}}, edits: []string{"Speed", "Guns", "Ammo", "Shape"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestEntitiesGoByTheirNames(t *testing.T) {
	e, r := ecs.NewWorld().Spawn(), newRegistry(t)
	want := []ecs.Entity{e, {}}
	var n objectio.Node
	if err := (&objectio.Encoder{Types: r, Entity: ecs.Entity.String}).Encode(&n, want); err != nil || n.String() != `["#1", null]` {
		t.Fatalf("got %v, %v", &n, err)
	}
	var got []ecs.Entity
	find := func(*objectio.Node) (ecs.Entity, error) { return e, nil }
	if err := (&objectio.Decoder{Types: r, Entity: find}).Decode(&n, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestNumbersAsOtherToolsWriteThem(t *testing.T) {
	var got struct {
		A, B, C float32
		Big     int64
	}
	_, err := newRegistry(t).Unmarshal(objectio.JSON, []byte(`{"A": NaN, "B": Infinity, "C": -Infinity, "Big": 4670785656656205449.0}`), &got)
	if err != nil || !math.IsNaN(float64(got.A)) || !math.IsInf(float64(got.B), 1) || !math.IsInf(float64(got.C), -1) || got.Big != 4670785656656205449 {
		t.Errorf("got %v, %v", got, err)
	}
}
