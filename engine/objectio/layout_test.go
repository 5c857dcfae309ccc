package objectio_test

import (
	"bytes"
	"errors"
	"image/color"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/geom"
)

// flat has a layout. Its length decides whether Named is written on one line.
type flat struct {
	geom.Transform
	Named struct {
		Text string
		Team team
		At   geom.Vec
	}
	Nothing struct{}
	Count   int `obj:",min=-1000000"`
	Share   float64
	Small   int8
	On      bool
	Tint    color.NRGBA
	n       uint16
}

func anyFlat(t *rapid.T) flat {
	value := rapid.Make[flat]().Draw(t, "flat")
	value.Named.Text, value.n = anyText.Draw(t, "text"), 3
	if rapid.Bool().Draw(t, "short") {
		value.Transform, value.Count, value.Share = geom.At(1.5, -20), 7, 0.1
	}
	return value
}

type adder func(row *objectio.Node, t *objectio.Type, v reflect.Value) error

func withNodes(e *objectio.Encoder) adder {
	return func(row *objectio.Node, t *objectio.Type, v reflect.Value) error {
		return e.EncodeValue(row.Add(t.Name), t, v)
	}
}

// asRow returns a file whose one row has the values as its children.
func asRow(t *rapid.T, r *objectio.Registry, encode adder, values ...any) []byte {
	var row objectio.Node
	var text bytes.Buffer
	var err error
	for _, value := range values {
		v := reflect.ValueOf(value).Elem()
		err = errors.Join(err, encode(&row, r.TypeOf(v.Type()), v))
	}
	if err := errors.Join(err, objectio.JSON.WriteStream(&text, new(objectio.Node), "rows", slices.Values([]*objectio.Node{&row}))); err != nil {
		t.Fatal(err)
	}
	return text.Bytes()
}

func TestEncodeJSONGivesTheSameText(t *testing.T) {
	type varied struct {
		Value generated
		Flat  flat
		List  []geom.Transform
	}
	r := newRegistry(t)
	rapid.Check(t, func(t *rapid.T) {
		one := anyFlat(t)
		many := varied{rapid.Make[generated]().Draw(t, "value"), one, rapid.Make[[]geom.Transform]().Draw(t, "list")}
		if rapid.Bool().Draw(t, "infinite") {
			one.Named.At.Y = float32(math.Inf(1))
		}
		e := objectio.Encoder{Types: r, Private: rapid.Bool().Draw(t, "private")}
		values := []any{&one, &many, &one.Transform, &one.Named, &circle{1}, &square{2}}
		if got, want := asRow(t, r, e.EncodeJSON, values...), asRow(t, r, withNodes(&e), values...); !bytes.Equal(got, want) {
			t.Fatalf("%s\n%s", got, want)
		}
	})
}

func TestDecodeJSONGivesTheSameValueOrDeclines(t *testing.T) {
	r, accepted := newRegistry(t), 0
	typ := objectio.TypeFor[flat](r)
	read := func(text []byte, private, ahead bool) (value, again flat, problems []string) {
		report := func(err error) {
			if err != nil {
				problems = append(problems, err.Error())
			}
		}
		d := objectio.Decoder{Types: r, Private: private, Warn: func(n *objectio.Node, cause error) { report(n.Wrap(cause)) }}
		done := map[*objectio.Node]bool{}
		s := objectio.Stream{List: "rows", Item: func(row *objectio.Node) {
			for _, n := range row.Children {
				if !done[n] {
					_ = (&objectio.Decoder{Types: r, Private: private, Warn: func(*objectio.Node, error) {}}).Decode(n, &value)
				}
				report(d.Decode(n, &again))
			}
			clear(done)
		}}
		if ahead {
			s.Ahead = func(n *objectio.Node) {
				if done[n] = d.DecodeJSON(n, typ, reflect.ValueOf(&value).Elem()); done[n] {
					accepted++
				}
			}
		}
		if _, err := objectio.JSON.ParseStream(text, &s); err != nil {
			return flat{}, flat{}, []string{err.Error()}
		}
		return value, again, problems
	}
	pieces := rapid.SampledFrom([]string{"", " ", "\r\n", ",", "}", "{", "0", "-", ".", ".0", "e1", "x", `"`, "null", "/* */", `"On": true,`})
	rapid.Check(t, func(t *rapid.T) {
		e := objectio.Encoder{Types: r, Private: rapid.Bool().Draw(t, "private")}
		original := asRow(t, r, withNodes(&e), new(anyFlat(t)))
		for edits := range 20 {
			text := slices.Clone(original)
			if edits > 0 {
				at := int(rapid.Uint64().Draw(t, "at") * 0x9e3779b97f4a7c15 % uint64(len(text)-2))
				text = slices.Replace(text, at, at+rapid.IntRange(0, 2).Draw(t, "cut"), []byte(pieces.Draw(t, "piece"))...)
			}
			got, gotAgain, gotProblems := read(text, e.Private, true)
			want, _, wantProblems := read(text, e.Private, false)
			if !slices.Equal(gotProblems, wantProblems) || wantProblems == nil && (got != want || gotAgain != want) {
				t.Fatalf("%s\ngot  %+v %q\nwant %+v %q", text, got, gotProblems, want, wantProblems)
			}
		}
	})
	if accepted < 100 {
		t.Errorf("only %d texts were read without nodes", accepted)
	}
}
