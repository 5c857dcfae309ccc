package maps_test

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/maps"
	"github.com/sortie/sortie/examples/dungeon/internal/generate/plan"
	"github.com/sortie/sortie/geom"
)

func build(t *testing.T, text string) (*plan.Plan, maps.Output, error) {
	t.Helper()
	p, err := plan.Parse("test.txt", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	out, err := maps.Build(map[string]*plan.Plan{"test": p})
	return p, out, err
}

// load returns a plan, and its map as the engine reads it.
func load(t *testing.T, text string) (*plan.Plan, *tilemap.Level) {
	t.Helper()
	p, out, err := build(t, text)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for name, contents := range out.JSON {
		files[name] = &fstest.MapFile{Data: contents}
	}
	for name, picture := range out.Pictures {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, picture.Image()); err != nil {
			t.Fatal(err)
		}
		files[name+".png"] = &fstest.MapFile{Data: encoded.Bytes()}
	}
	manager := assets.NewManager(files)
	t.Cleanup(func() { manager.Close() })
	source, err := assets.Load[assets.TileMap](manager, "test.tmj")
	if err != nil {
		t.Fatal(err)
	}
	world := ecs.NewWorld()
	world.Spawn(tilemap.Map{Source: source, Terrain: "Walls"})
	return p, tilemap.Current(world, manager)
}

func TestAMapIsSolidAndHasItsObjectsWhereItsPlanSays(t *testing.T) {
	const legend = "\n\ns start dx=6 dy=-2"
	for kind, c := range map[string]struct{ grid, solid string }{
		"crypt":   {"#######\n#.....#\n#IAUXZ%\n#,:~*s#\n#######", "#IAUXZ%"},
		"village": {"TTTTTTT\nTHHH.,T\nTHHH~=T\nTHHH:sT\nTRFVWGX", "TH~RFVWGX"},
	} {
		p, level := load(t, "kind: "+kind+"\n\n"+c.grid+legend)
		margin := (level.Map().Width - p.Width) / 2
		center := func(x, y int) geom.Vec { return level.Center("Walls", image.Pt(x+margin, y+margin)) }
		for y := range p.Height {
			for x := range p.Width {
				solid := collide.Contains(level.Terrain(), center(x, y))
				if solid != strings.ContainsRune(c.solid, rune(p.At(x, y))) {
					t.Errorf("%s: solid is %t for %q at (%d, %d)", kind, solid, p.At(x, y), x, y)
				}
			}
		}
		_, got, _ := level.Find("start")
		if want := center(5, 3).Add(geom.V(6, -2)); got != want {
			t.Errorf("%s: the start is at %v, not %v", kind, got, want)
		}
	}
}

func TestWhatCannotBeDrawnIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"kind: castle\n\n#":            `plan test: the kind "castle" is neither`,
		"kind: crypt\nstyle: icy\n\n#": `plan test: the style "icy" is not one of ["cellar"`,
		"kind: crypt\n\n###\n#?#":      `plan test: row 2, column 2 of the grid: '?' is neither`,
	} {
		if _, _, err := build(t, text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, not %s", text, err, want)
		}
	}
}
