package ldtk_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets/ldtk"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/geom"
)

const file = "testdata/world.ldtk"

// fataler is a test of package testing or of package rapid.
type fataler interface{ Fatal(args ...any) }

func projectText(t fataler) string {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t fataler, text string) *ldtk.Project {
	project, err := ldtk.Parse(file, []byte(text), tiled.Files{Read: os.ReadFile})
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestALevelHasItsLayersFromTheBottomUp(t *testing.T) {
	hall := parse(t, projectText(t)).Levels[0]
	var names []string
	for _, l := range hall.Layers {
		names = append(names, l.Name)
	}
	expect(t, "layers", names, []string{"Zones", "Far", "Walls", "values", "tiles 1", "loose 1", "tiles 2", "Things"})
	expect(t, "area", hall.Area(), geom.R(0, 0, 24, 16))
	expect(t, "background", hall.Background, color.NRGBA{0x10, 0x20, 0x30, 255})
	expect(t, "music", hall.Properties.File("music"), "music/hall.ogg")
	expect(t, "neighbours", hall.Neighbors, []tiled.Neighbor{{Name: "Cave", Side: "e", Area: geom.R(24, 8, 16, 8)}})

	values := hall.Layer("Walls/values")
	water, _ := hall.Tile(values.At(1, 1))
	expect(t, "a value", fmt.Sprint(water.ID, water.Class, values.Visible), fmt.Sprint(2, "water", false))
	expect(t, "rock", values.At(2, 1), hall.TileOfClass("rock"))
	expect(t, "flips", hall.Layer("tiles 1").At(1, 1)>>30, 3)
	expect(t, "a finer grid", hall.Layer("Zones").Grid.CellAt(geom.V(21, 1)), image.Pt(5, 0))

	far := hall.Layer("Far")
	grass, _ := hall.Tile(far.At(1, 0))
	expect(t, "the offset that is left", far.Offset, geom.V(2, 0))
	expect(t, "the look", fmt.Sprint(far.Visible, far.Opacity, far.Parallax), fmt.Sprint(false, 0.5, geom.V(0.75, 1)))
	expect(t, "a tagged tile", fmt.Sprint(grass.Class, grass.Properties.Bool("Grass", false), grass.Properties.String("data", "")), fmt.Sprint("Grass", true, "soft"))
	expect(t, "its flip", far.At(1, 0)&^tiled.GID(far.At(1, 0).Number()), tiled.FlipY)
}

func TestEntitiesAreObjectsWithTheirFields(t *testing.T) {
	project := parse(t, projectText(t))
	bat := project.Levels[0].Layer("Things").Objects[0]
	nest := project.Levels[1].Layer("Things").Objects[0]
	expect(t, "bounds", bat.Bounds(), geom.R(1, 4, 6, 4))
	expect(t, "class", bat.Class, "Bat")
	expect(t, "Points", bat.Properties.Int("Points", 0), 7)
	expect(t, "null", bat.Properties.String("Name", "none"), "none")
	expect(t, "Tint", bat.Properties.Color("Tint", color.NRGBA{}), color.NRGBA{255, 128, 0, 255})
	expect(t, "Mood", bat.Properties["Mood"], tiled.Property{Type: "string", Class: "Mood", Text: "Calm"})
	expect(t, "Home", bat.Properties.Int("Home", 0), nest.ID)
	expect(t, "its level", bat.Properties["Home"].Members.String("Level", ""), "Cave")
	expect(t, "a point", bat.Properties["Route"].Items[0].Members.Float("X", 0), 12)
	expect(t, "a point in the world", project.World.Object(bat.ID).Properties["Route"].Items[0].Members.Float("X", 0), -12)
}

func TestTheWorldHoldsTheLevelsSideBySide(t *testing.T) {
	text := projectText(t)
	world := parse(t, text).World
	values, rock := world.Layer("Walls/values"), world.TileOfClass("rock")
	expect(t, "area", world.Area(), geom.R(-24, 0, 40, 16))
	expect(t, "cells", []tiled.GID{values.At(-3, 1), values.At(-1, 1), values.At(0, 1), values.At(1, 1)}, []tiled.GID{rock, rock, rock, 0})
	expect(t, "a tile outside its level", world.Layer("tiles 1").At(0, 0), 0)
	expect(t, "levels", world.Neighbors[1], tiled.Neighbor{Name: "Cave", Area: geom.R(0, 8, 16, 8)})
	expect(t, "the picture", world.Layers[0].Objects[0].Bounds(), geom.R(0, 8, 16, 8))

	expect(t, "in a column", parse(t, strings.Replace(text, `"Free"`, `"LinearVertical"`, 1)).World.Area(), geom.R(0, 0, 24, 24))
	expect(t, "in a row", parse(t, strings.Replace(text, `"Free"`, `"LinearHorizontal"`, 1)).World.Area(), geom.R(0, 0, 40, 16))
	expect(t, "on two floors", parse(t, strings.Replace(text, `"worldDepth": 0`, `"worldDepth": 1`, 1)).World.Area(), geom.R(-24, 0, 24, 16))
}

func TestLetterCaseAndAByteOrderMarkChangeNothing(t *testing.T) {
	text := projectText(t)
	odd := "\ufeff" + strings.NewReplacer(`"IntGrid"`, `"INTGRID"`, "intGridCsv", "intgridcsv", "\n", "\r\n").Replace(text)
	got, want := parse(t, odd).World, parse(t, text).World
	expect(t, "cells", got.Layer("Walls/values").Chunk(-1, 0), want.Layer("Walls/values").Chunk(-1, 0))
}

func TestSeveralWorlds(t *testing.T) {
	world := func(name string) string {
		return `{"identifier": "` + name + `", "levels": [{"identifier": "Start", "pxWid": 8, "pxHei": 8}]}`
	}
	project := parse(t, `{"jsonVersion": "1.5.3", "defs": {}, "worldLayout": null, "levels": [], "worlds": [`+world("A")+","+world("B")+`]}`)
	expect(t, "names", []string{project.Levels[0].Name, project.Levels[1].Name}, []string{"A/Start", "B/Start"})
	expect(t, "levels in the first", len(project.World.Neighbors), 1)
}

// oneLayer returns a project with a level of some cells square, which has those tiles from a picture 8 pixels high.
func oneLayer(side, pictureWidth int, tiles []string) string {
	return fmt.Sprintf(`{"jsonVersion": "1.5.3",
		"defs": {"layers": [{"uid": 1}], "tilesets": [{"uid": 2, "relPath": "t.png", "pxWid": %d, "pxHei": 8, "tileGridSize": 8}]},
		"levels": [{"identifier": "L", "pxWid": %d, "pxHei": %[2]d, "layerInstances": [{"__identifier": "A", "__type": "AutoLayer", "layerDefUid": 1,
			"__cWid": %d, "__cHei": %[3]d, "__gridSize": 8, "__tilesetDefUid": 2, "autoLayerTiles": [%s]}]}]}`, pictureWidth, 8*side, side, strings.Join(tiles, ","))
}

func TestTilesOverlapInTheOrderOfTheFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Each tile comes from another part of the picture, and so has a number that gives its turn.
		count := rapid.IntRange(1, 90).Draw(t, "count")
		var tiles []string
		for i := range count {
			at := image.Pt(rapid.IntRange(0, 1).Draw(t, "x"), rapid.IntRange(0, 1).Draw(t, "y")).Mul(8)
			at.X += rapid.SampledFrom([]int{0, 0, 0, 3, -3}).Draw(t, "shift")
			tiles = append(tiles, fmt.Sprintf(`{"px": [%d, %d], "src": [%d, 0]}`, at.X, at.Y, 8*i))
		}
		var drawn []tiled.Object
		for _, l := range parse(t, oneLayer(2, 8*count, tiles)).Levels[0].Layers {
			drawn = append(drawn, l.Objects...)
			for i := range 4 {
				if g := l.At(i%2, i/2); g != 0 {
					drawn = append(drawn, tiled.Object{Tile: g, Position: l.Grid.Corner(image.Pt(i%2, i/2)), Size: geom.V(8, 8)})
				}
			}
		}
		if len(drawn) != count {
			t.Fatalf("%d of %d tiles are drawn", len(drawn), count)
		}
		for i, o := range drawn {
			if slices.ContainsFunc(drawn[:i], func(under tiled.Object) bool { return under.Tile > o.Tile && under.Bounds().Overlaps(o.Bounds()) }) {
				t.Fatalf("tile %d is drawn over a later one", o.Tile)
			}
		}
	})
}

func TestATileThatThePictureCutsShortKeepsItsSize(t *testing.T) {
	level := parse(t, oneLayer(1, 13, []string{`{"px": [0, 0], "src": [8, 0], "a": 0.5}`})).Levels[0]
	o := level.Layer("A/loose 1").Objects[0]
	tile, _ := level.Tile(o.Tile)
	expect(t, "the tile", fmt.Sprint(tile.Region, o.Size, o.Opacity), fmt.Sprint(image.Rect(8, 0, 13, 8), geom.V(5, 8), 0.5))
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	text := projectText(t)
	for _, c := range [][3]string{
		{`"1.5.3"`, `"0.9.3"`, "saved by LDtk 0.9.3"},
		{`"defs"`, `"other"`, "not an LDtk project"},
		{`"pxWid": 24, "pxHei": 16`, `"pxWid": "wide"`, "world.ldtk:"},
		{"Cave.ldtkl", "Gone.ldtkl", `level "Cave": open testdata/world/Gone.ldtkl`},
		{`"identifier": "Cave"`, `"identifier": "Hall"`, `level 2 needs an identifier of its own, not "Hall"`},
		{"[0, 0, 0, 1, 2, 1]", "[0, 0, 0, 1, 3, 1]", `level "Hall": layer "Walls": cell (1,1): the layer defines no value 3`},
		{"[0, 0, 0, 1, 2, 1]", "[0]", "intGridCsv has 1 values, but 3x2 needs 6"},
		{`"src": [16, 0]`, `"src": [24, 0]`, "a tile comes from (24,0), outside testdata/rgb.png, which is 24x8"},
		{`"__value": 7`, `"__value": "7"`, `Bat at (4, 8): field "Points": want a value of the type Int, not "7"`},
		{`"__cWid": 6, "__cHei": 4`, `"__cWid": 60000, "__cHei": 40000`, "past the limit of 67108864"},
		{`"__gridSize": 4`, `"__gridSize": 0`, "cells are 0 pixels"},
		{`"worldX": -24`, `"worldX": -2000000000`, "no number beyond"},
		{`"uid": 7`, `"uid": 9`, "defines no tileset 7"},
		{`"#0000FF"`, `"blue"`, `layer "Walls": value 2: want a colour`},
	} {
		_, err := ldtk.Parse(file, []byte(strings.Replace(text, c[0], c[1], 1)), tiled.Files{Read: os.ReadFile})
		if err == nil || !strings.HasPrefix(err.Error(), file+":") || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s: got %v, want %q", c[1], err, c[2])
		}
	}
	warnings := parse(t, strings.Replace(text, `"relPath": "rgb.png"`, `"relPath": null`, 1)).Warnings
	expect(t, "warnings", fmt.Sprint(warnings), `[tileset "Colours" has no picture file, so its tiles are not drawn]`)
}

func FuzzParse(f *testing.F) {
	level, err := os.ReadFile("testdata/world/Cave.ldtkl")
	if err != nil {
		f.Fatal(err)
	}
	f.Add([]byte(projectText(f)), level)
	f.Add([]byte(oneLayer(1, 13, []string{`{"px": [0, 0], "src": [8, 0]}`})), []byte{})
	f.Fuzz(func(t *testing.T, data, level []byte) {
		project, err := ldtk.Parse(file, data, tiled.Files{Read: func(string) ([]byte, error) { return level, nil }})
		if err != nil {
			return
		}
		for _, m := range append(project.Levels, project.World) {
			for _, o := range m.Objects() {
				if _, ok := m.Tile(o.Tile); o.Shape == tiled.TileShape && !ok {
					t.Errorf("tile %d is in no tileset", o.Tile)
				}
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, side := range []int{100, 316} {
		b.Run(fmt.Sprint(side*side, " tiles"), func(b *testing.B) {
			tiles := make([]string, side*side)
			for i := range tiles {
				tiles[i] = fmt.Sprintf(`{"px":[%d,%d],"src":[%d,0],"f":0,"t":1,"d":[9,%d],"a":1}`, i%side*8, i/side*8, i%7*8, i)
			}
			text := oneLayer(side, 64, tiles)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				parse(b, text)
			}
		})
	}
}
