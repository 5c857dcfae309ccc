package objectio_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/geom"
)

type shot struct {
	Position geom.Vec
	Name     string
	Team     team
	Trail    []int8
	Marks    [2]uint16
	armed    bool
	fuse     int32
}

func (shot) SavedByColumns() {}

func (s *shot) SetDefaults() { s.fuse = 9 }

type volley struct{ Shots []shot }

func writePrivately(t fataler, r *objectio.Registry, f objectio.Format, v *volley) []byte {
	var root objectio.Node
	var text bytes.Buffer
	if err := (&objectio.Encoder{Types: r, Private: true}).Encode(&root, v); err != nil {
		t.Fatalf("%v", err)
	}
	if err := f.Write(&text, &root); err != nil {
		t.Fatalf("%v", err)
	}
	return text.Bytes()
}

func readPrivately(r *objectio.Registry, f objectio.Format, text []byte) (v volley, err error) {
	root, err := f.Parse(text)
	if err == nil {
		err = (&objectio.Decoder{Types: r, Private: true}).Decode(root, &v)
	}
	return v, err
}

func TestTablesComeBackExactly(t *testing.T) {
	r := newRegistry(t)
	shots := rapid.Custom(func(t *rapid.T) shot {
		s := rapid.Make[shot]().Draw(t, "exported")
		s.armed = rapid.Bool().Draw(t, "armed")
		s.fuse = rapid.Int32().Draw(t, "fuse")
		return s
	})
	rapid.Check(t, func(t *rapid.T) {
		// Runs of equal rows give blocks whose columns are single values.
		var want volley
		for _, s := range rapid.SliceOfN(shots, 1, 4).Draw(t, "shots") {
			for range rapid.SampledFrom([]int{1, 2, 63, 64, 130}).Draw(t, "run") {
				want.Shots = append(want.Shots, s)
			}
		}
		for _, f := range formats {
			text := writePrivately(t, r, f, &want)
			got, err := readPrivately(r, f, text)
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("%s: got %v, %v", text, got, err)
			}
		}
	})
}

func TestATableKeepsTheBitsOfItsFloats(t *testing.T) {
	r := newRegistry(t)
	for _, bits := range [][2]uint32{{0, 0x80000000}, {0x7fc00000, 0x7fc00001}, {0x7f800000, 0x7f800000}} {
		want := volley{make([]shot, 2)}
		for i, b := range bits {
			want.Shots[i].Position.X = math.Float32frombits(b)
		}
		got, err := readPrivately(r, objectio.JSON, writePrivately(t, r, objectio.JSON, &want))
		if err != nil {
			t.Fatal(err)
		}
		for i, b := range bits {
			if x := math.Float32bits(got.Shots[i].Position.X); x != b {
				t.Errorf("row %d of %#x came back as %#x", i, bits, x)
			}
		}
	}
}

func TestOnlyPrivateStateIsWrittenByColumns(t *testing.T) {
	r := newRegistry(t)
	v := volley{[]shot{{Position: geom.V(1.5, 2), Name: "a b"}, {Position: geom.V(3, 2), Name: "c", armed: true}}}
	root, err := objectio.JSON.Parse(writePrivately(t, r, objectio.JSON, &v))
	const want = `{"Shots": [{"$rows": 2, "Position": {"X": "1.5 3", "Y": 2}, "Name": ["a b", "c"], "Team": "player", ` +
		`"Trail": [null, null], "Marks": [0, 0], "armed": "false true", "fuse": 0}]}`
	if err != nil || root.String() != want {
		t.Errorf("got %v, %v", root, err)
	}
	if text, err := r.Marshal(objectio.JSON, &v); err != nil || bytes.Contains(text, []byte("$rows")) {
		t.Errorf("a plain file is %s, %v", text, err)
	}
}

const mixedTable = `{"Shots": [{"Name": "row"}, {"name": "block", "$rows": 2, "Marks": ["4 5"]}]}`

func TestBlocksAndRowsAreReadAlikeWithDefaults(t *testing.T) {
	got, err := readPrivately(newRegistry(t), objectio.JSON, []byte(mixedTable))
	want := []shot{{Name: "row", fuse: 9}, {Name: "block", Marks: [2]uint16{4}, fuse: 9}, {Name: "block", Marks: [2]uint16{5}, fuse: 9}}
	if err != nil || !reflect.DeepEqual(got.Shots, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

var badBlocks = map[string]string{
	`"$rows": 0`:                        "Shots[0].$rows: want 1 to 64, found 0",
	`"$rows": 1000000000`:               "want 1 to 64",
	`"$rows": "many"`:                   "a whole number",
	`"$rows": 3, "fuse": "1 2"`:         "Shots[0].fuse: want 3 values, found 2",
	`"$rows": 2, "fuse": "1 x"`:         "Shots[0].fuse: want a whole number",
	`"$rows": 2, "Marks": ["1 70000"]`:  "70000 is outside 0 to 65535",
	`"$rows": 2, "Marks": [1, 2, 3]`:    "a list of at most 2",
	`"$rows": 2, "Name": ["a"]`:         "a list of 2",
	`"$rows": 2, "Trail": null`:         "a list of 2",
	`"$rows": 2, "Position": 1`:         "an object",
	`"$rows": 2, "fuse": 1, "fuse": 2`:  "appears twice",
	`"$rows": 2, "Nme": "a", "fuse": 2`: `unknown field "Nme"`,
}

func TestBadBlocksNameThePlace(t *testing.T) {
	r := newRegistry(t)
	for block, want := range badBlocks {
		_, err := readPrivately(r, objectio.JSON, fmt.Appendf(nil, `{"Shots": [{%s}]}`, block))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", block, err, want)
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add([]byte(mixedTable))
	for block := range badBlocks {
		f.Add(fmt.Appendf(nil, `{"Shots": [{%s}]}`, block))
	}
	r := objectio.NewRegistry()
	f.Fuzz(func(t *testing.T, text []byte) {
		first, err := readPrivately(r, objectio.JSON, text)
		if err != nil {
			return
		}
		written := writePrivately(t, r, objectio.JSON, &first)
		second, err := readPrivately(r, objectio.JSON, written)
		if err != nil || !bytes.Equal(writePrivately(t, r, objectio.JSON, &second), written) {
			t.Errorf("%s does not come back: %v", written, err)
		}
	})
}
