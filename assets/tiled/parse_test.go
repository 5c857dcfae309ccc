package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

const level = "testdata/level.tmx"

func levelText(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile(level)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t testing.TB, text string) *tiled.Map {
	t.Helper()
	m, err := tiled.Parse(level, []byte(text), os.ReadFile)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestLayersInheritFromTheirGroups(t *testing.T) {
	m := parse(t, levelText(t))
	walls := m.Layer("Cave/Walls")
	equal(t, "layer by name", m.Layer("Walls"), walls)
	equal(t, "layer in another group", m.Layer("ave/Walls"), nil)
	equal(t, "offset", walls.Offset, geom.V(3, 0))
	equal(t, "parallax", walls.Parallax, geom.V(0.25, 1))
	equal(t, "opacity", walls.Opacity, 0.25)
	equal(t, "tint", walls.Tint, color.NRGBA{128, 128, 0, 255})
	equal(t, "blend", walls.Blend, "add")
	equal(t, "flipped cell", walls.At(2, 0), 2|tiled.FlipX)
	equal(t, "cell outside", walls.At(-1, 0), 0)
	equal(t, "order", m.Leftwards && m.Upwards, true)
	equal(t, "background", m.Background, color.NRGBA{0x10, 0x20, 0x30, 0x80})
	sky := m.Layers[3]
	equal(t, "image layer", fmt.Sprint(sky.Image.Name, sky.Visible, sky.RepeatY), "testdata/sky.pngfalse true")
}

func TestTilesAndProperties(t *testing.T) {
	m := parse(t, levelText(t))
	corner, _ := m.Tile(4)
	equal(t, "region", corner.Region, image.Rect(11, 11, 19, 19))
	equal(t, "image", corner.Image, tiled.Image{Name: "testdata/ground.png", Key: color.NRGBA{255, 0, 255, 255}})
	lava, _ := m.Tile(2 | tiled.FlipX)
	equal(t, "class", lava.Class, "lava")
	equal(t, "frame", lava.Animation[1], tiled.Frame{ID: 3, Duration: 150 * time.Millisecond})
	equal(t, "shape", lava.Shapes[0].Shape, tiled.Ellipse)
	p := m.Properties
	equal(t, "file", p.File("music"), "tunes/cave.ogg")
	equal(t, "float", p.Float("gravity", 0), 9.5)
	equal(t, "not an int", p.Int("gravity", -1), -1)
	equal(t, "string", p.String("story", ""), "two\nlines")
	equal(t, "list", p["waves"].Items[1].Text, "boss")
}

func TestObjectsInheritFromTemplateAndTile(t *testing.T) {
	m := parse(t, levelText(t))
	crate := m.Object(1)
	equal(t, "name and class", crate.Name+" "+crate.Class, "crate box")
	equal(t, "tile, in a tileset that only the template names", crate.Tile, (5+7)|tiled.FlipY)
	equal(t, "bounds", crate.Bounds(), geom.R(5, 6, 6, 10))
	equal(t, "own property", crate.Properties.Int("health", 0), 5)
	equal(t, "the template's", crate.Properties.File("loot"), "testdata/parts/loot.json")
	equal(t, "the tile's", crate.Properties.Bool("solid", false), true)
	path := m.Object(2).Bounds()
	equal(t, "turned polyline", geom.Rect{Min: path.Min.Round(), Max: path.Max.Round()}, geom.R(-1, 1, 2, 4))
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	text := levelText(t)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(text, "UTF-8", "UTF-16", 1))
	if err != nil {
		t.Fatal(err)
	}
	want := describe(t, parse(t, text))
	for _, variant := range []string{"\ufeff" + text, strings.ReplaceAll(text, "\n", "\r\n"), strings.Replace(text, "parts/", `parts\`, 1), wide} {
		if got := describe(t, parse(t, variant)); got != want {
			t.Error(firstDifference(got, want))
		}
	}
}

var encodings = []string{"csv", "", "base64", "base64 zlib", "base64 gzip", "base64 zstd"}

// encode returns cells as the content of an XML element, and as a JSON value.
func encode(t testing.TB, cells []tiled.GID, how string) (xml, json string) {
	t.Helper()
	list := strings.ReplaceAll(fmt.Sprint(cells), " ", ",")
	var packed bytes.Buffer
	var w io.Writer = &packed
	switch how {
	case "csv":
		return strings.Trim(list, "[]"), list
	case "":
		return strings.NewReplacer("[", `<tile gid="`, ",", `"/><tile gid="`, "]", `"/>`).Replace(list), list
	case "base64 zlib":
		w = zlib.NewWriter(w)
	case "base64 gzip":
		w = gzip.NewWriter(w)
	case "base64 zstd":
		w, _ = zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	}
	if err := binary.Write(w, binary.LittleEndian, cells); err != nil {
		t.Fatal(err)
	}
	if c, ok := w.(io.Closer); ok {
		c.Close()
	}
	text := base64.StdEncoding.EncodeToString(packed.Bytes())
	return "\n   " + text + "\n", `"` + text + `"`
}

// mapsOf returns a map of one layer as XML and as JSON. It is infinite unless area starts at the origin.
func mapsOf(t testing.TB, area image.Rectangle, cells []tiled.GID, how string) []string {
	t.Helper()
	encoding, compression, _ := strings.Cut(how, " ")
	xml, json := encode(t, cells, how)
	json = `"data": ` + json
	infinite, w, h := area.Min != image.Point{}, area.Dx(), area.Dy()
	if infinite {
		xml = fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="%d">%s</chunk>`, area.Min.X, area.Min.Y, w, h, xml)
		json = fmt.Sprintf(`"chunks": [{"x": %d, "y": %d, "width": %d, "height": %d, %s}]`, area.Min.X, area.Min.Y, w, h, json)
	}
	return []string{
		fmt.Sprintf(`<map orientation="orthogonal" tilewidth="8" tileheight="8" infinite="%v">
			<tileset firstgid="1" tilewidth="8" tileheight="8" columns="10" tilecount="100"><image source="t.png"/></tileset>
			<layer name="L" width="%d" height="%d"><data encoding=%q compression=%q>%s</data></layer></map>`, infinite, w, h, encoding, compression, xml),
		fmt.Sprintf(`{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "infinite": %v,
			"tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "columns": 10, "tilecount": 100, "image": "t.png"}],
			"layers": [{"type": "tilelayer", "name": "L", "width": %d, "height": %d, "encoding": %q, "compression": %q, %s}]}`, infinite, w, h, encoding, compression, json),
	}
}

func TestEveryEncodingGivesBackItsCells(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 8 * len(encodings) {
		area := image.Rect(0, 0, 1+random.IntN(40), 1+random.IntN(40))
		if random.IntN(2) == 0 {
			area = area.Add(image.Pt(random.IntN(200)-100, random.IntN(200)-100))
		}
		cells := make([]tiled.GID, area.Dx()*area.Dy())
		for i := range cells {
			if n := random.IntN(101); n > 0 {
				cells[i] = tiled.GID(n) | tiled.GID(random.IntN(8))<<29
			}
		}
		for _, text := range mapsOf(t, area, cells, encodings[i%len(encodings)]) {
			l := parse(t, text).Layers[0]
			var got []tiled.GID
			for i := range cells {
				got = append(got, l.At(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()))
			}
			if l.Bounds != area || !slices.Equal(got, cells) {
				t.Fatalf("wrong cells in %v from %.400s", l.Bounds, text)
			}
		}
	}
}

func TestErrorsNameThePlaceAndCause(t *testing.T) {
	text := levelText(t)
	change := func(from, to string) string { return strings.Replace(text, from, to, 1) }
	bomb := mapsOf(t, image.Rect(0, 0, 2, 2), make([]tiled.GID, 1<<16), "base64 zlib")[1]
	for _, c := range [][2]string{
		{"", "level.tmx: the file is empty"},
		{text[:300], "level.tmx:5:16: unexpected EOF"},
		{"<tileset/>", "want a <map>, not a <tileset>"},
		{`{"frames": []}`, "not a Tiled map"},
		{change("orthogonal", "oblique"), `the orientation "oblique" is not orthogonal, isometric`},
		{change(`"orthogonal"`, `"hexagonal" hexsidelength="999"`), "cannot be staggered with a hexsidelength of 999"},
		{change(`"orthogonal"`, `"staggered" staggeraxis="z"`), "want staggeraxis x or y"},
		{change(`offsetx="2"`, `offsetx="NaN"`), `level.tmx:17:84: offsetx: want a number, not "NaN"`},
		{change(`tilewidth="8"`, `tilewidth="0"`), "tiles are 0x8"},
		{change("0,4,0", "0,4"), `layer "Walls": the data has 5 cells, but 3x2 needs 6`},
		{change("0,4,0", "0,5,0"), "cell (1, 1): tile 5 is in no tileset"},
		{change("0,4,0", "0,-4,0"), `value 5 of the data, "-4", is not`},
		{change("0,4,0", "0,4294967296,0"), `"4294967296", is not`},
		{change(`"csv"`, `"hex"`), `encoding "hex"`},
		{change(`"Walls" width="3" height="2"`, `"Walls" width="99999" height="99999"`), "past the limit"},
		{change(`tileid="3"`, `tileid="4"`), `tileset "ground": tile 1: its animation cannot show tile 4`},
		{change("crate.tx", "none.tx"), `layer "Things": object 1: its template: open testdata/parts/none.tx`},
		{change(`value="5"`, `value="5.5"`), `property "health": "5.5" is not a valid int`},
		{change("#ff8000", "orange"), `tintcolor: want a colour`},
		{change("</map>", strings.Repeat("<group>", 70)+strings.Repeat("</group>", 70)+"</map>"), "nested more than 64"},
		{bomb, "unpacks to more than the 4 cells"},
	} {
		if _, err := tiled.Parse(level, []byte(c[0]), os.ReadFile); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("got %v, want %q", err, c[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	others := map[string][]byte{}
	for _, name := range []string{"testdata/parts/crate.tx", "testdata/parts/props.tsj"} {
		others[name], _ = os.ReadFile(name)
		f.Add(string(others[name]))
	}
	for _, orientation := range []string{`"orthogonal"`, `"isometric"`, `"hexagonal" hexsidelength="3" staggeraxis="x"`} {
		f.Add(strings.Replace(levelText(f), `"orthogonal"`, orientation, 1))
	}
	for i, how := range encodings {
		for _, text := range mapsOf(f, image.Rect(-i%2, 0, 2, 1), make([]tiled.GID, 2+i%2), how) {
			f.Add(text)
		}
	}
	read := func(name string) ([]byte, error) { return others[name], nil }
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = tiled.ParseTileset(level, []byte(text), read)
		_, _ = tiled.ParseTemplate("testdata/parts/t.tx", []byte(text), read)
		m, err := tiled.Parse(level, []byte(text), read)
		if err != nil {
			return
		}
		for _, o := range m.Objects() {
			if _, ok := m.Tile(o.Tile); o.Tile != 0 && !ok {
				t.Errorf("object %d has tile %d, which is not there", o.ID, o.Tile)
			}
		}
	})
}

func ExampleParse() {
	data, _ := os.ReadFile("testdata/level.tmx")
	m, err := tiled.Parse("testdata/level.tmx", data, os.ReadFile)
	if err != nil {
		fmt.Println(err)
		return
	}
	for layer, o := range m.Objects() {
		fmt.Println(layer.Name, o.Name, o.Position, o.Properties.Int("health", 100))
	}
	// Output:
	// Things crate {8 16} 5
	// Things path {1 1} 100
}
