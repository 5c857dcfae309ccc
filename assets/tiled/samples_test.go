package tiled_test

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/testrig/samples"
)

var (
	extensions = regexp.MustCompile(`\.t[sm]?[xj]"`)
	decimals   = regexp.MustCompile(`-?\d+\.\d+`)
)

// describe writes out all that a map holds, to the precision that XML keeps.
func describe(t testing.TB, m *tiled.Map) string {
	t.Helper()
	var cells [][]tiled.GID
	for _, l := range m.Layers {
		for y := l.Bounds.Min.Y; y < l.Bounds.Max.Y; y++ {
			var row []tiled.GID
			for x := l.Bounds.Min.X; x < l.Bounds.Max.X; x++ {
				row = append(row, l.At(x, y))
			}
			cells = append(cells, row)
		}
	}
	var tiles []tiled.Tile
	for _, tile := range m.Tiles() {
		tile.Tileset = nil
		tiles = append(tiles, tile)
	}
	text, err := json.MarshalIndent(struct {
		Map   *tiled.Map
		Tiles []tiled.Tile
		Cells [][]tiled.GID
	}{m, tiles, cells}, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	return decimals.ReplaceAllStringFunc(extensions.ReplaceAllString(string(text), `"`), func(number string) string {
		v, _ := strconv.ParseFloat(number, 64)
		return strconv.FormatFloat(math.Round(v*100)/100, 'f', -1, 64)
	})
}

// untype forgets the types of class members, which JSON does not record.
func untype(properties tiled.Properties, members bool) {
	for name, p := range properties {
		untype(p.Members, true)
		if members {
			p.Type = ""
			p.Class = ""
			properties[name] = p
		}
	}
}

func firstDifference(a, b string) string {
	as, bs := strings.Split(a, "\n"), strings.Split(b, "\n")
	for i := range min(len(as), len(bs)) {
		if as[i] != bs[i] {
			return strings.Join(as[max(i-8, 0):i+1], "\n") + "\nagainst\n" + bs[i]
		}
	}
	return "one is longer"
}

func TestMapsReadTheSameAsXMLAndJSON(t *testing.T) {
	files := append(samples.Files(t, "maps", "*/*.tmx"), level)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			read := func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(filepath.Dir(file), name)) }
			var got [2]string
			for i, extension := range []string{".tmx", ".tmj"} {
				name := strings.TrimSuffix(filepath.Base(file), ".tmx") + extension
				data, err := read(name)
				if err != nil {
					t.Fatal(err)
				}
				m, err := tiled.Parse(name, data, read)
				if err != nil {
					t.Fatal(err)
				}
				untype(m.Properties, false)
				for _, o := range m.Objects() {
					untype(o.Properties, false)
				}
				got[i] = describe(t, m)
			}
			if got[0] != got[1] {
				t.Errorf("XML and JSON differ:\n%s", firstDifference(got[0], got[1]))
			}
		})
	}
}
