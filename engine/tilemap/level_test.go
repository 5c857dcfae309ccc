package tilemap_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log/slog"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/objectio"
	"github.com/sortie/sortie/engine/scene"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// fataler is a test of package testing or of package rapid.
type fataler interface {
	Fatal(args ...any)
	Cleanup(func())
}

func must[T any](v T, err error) func(fataler) T {
	return func(t fataler) T {
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// game is an engine with maps and sprites installed.
type game struct {
	*engine.Engine
	*tilemap.Level
	t        fataler
	rt       *runtime.Runtime
	device   *headless.Device
	files    fstest.MapFS
	registry *scene.Registry
	log      *strings.Builder
}

func newGame(t fataler, files fstest.MapFS) game {
	g := game{t: t, files: maps.Clone(files), log: &strings.Builder{}}
	g.files["rgb.png"] = rgbFile(t)
	rt, device, err := headless.New(runtime.Config{Width: 40, Height: 32, Files: g.files, Log: slog.New(slog.NewTextHandler(g.log, nil))})
	g.rt = must(rt, err)(t)
	g.device = device
	t.Cleanup(func() { rt.Close() })
	g.Engine = engine.New(rt, 1)
	g.registry = components.NewRegistry(rt.Assets())
	g.Level = tilemap.Install(g.Engine).Level
	sprite.Install(g.Engine)
	return g
}

func (g game) load(name string) assets.ID[assets.TileMap] {
	return must(assets.Load[assets.TileMap](g.rt.Assets(), name))(g.t)
}

func (g game) component() *tilemap.Map { return ecs.Get[tilemap.Map](g.World, g.Entity()) }

func (g game) save() []byte {
	var data bytes.Buffer
	if err := g.registry.WriteGame(g.World, &data, objectio.JSON); err != nil {
		g.t.Fatal(err)
	}
	return data.Bytes()
}

func (g game) resume(data []byte) (exact bool) {
	return must(g.registry.ParseGame(g.World, "a.save.json", data))(g.t).Exact
}

func (g game) shot() *image.RGBA {
	g.rt.ClearWindow(color.Black)
	g.Draw()
	return g.rt.Screenshot()
}

func text(contents string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(contents)} }

func stripes(x, _ int) tiled.GID { return tiled.GID(x % 3) }

func twoLevels() fstest.MapFS {
	return fstest.MapFS{
		"a.tmx": mapFile(layer(`name="Ground"`, 4, all(2)) + `<group name="G">` + layer(`name="Walls"`, 4, stripes) + `</group>`),
		"b.tmx": mapFile(layer(`name="Walls"`, 4, all(1)) + layer(`name="Ground"`, 4, all(0))),
	}
}

func TestAWallComesBackWithAnEarlierSave(t *testing.T) {
	g := newGame(t, twoLevels())
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
	terrain := g.Terrain()
	wall := func() bool {
		_, hit := collide.SweepTerrain(terrain, collide.Circle(1).Rotated(1), geom.V(4, 4), geom.V(10, 0))
		if drawn := g.shot().RGBAAt(12, 4) == red; drawn != hit || hit != terrain.Solid(1, 0) {
			t.Fatalf("drawn %t, hit %t, solid %t", drawn, hit, terrain.Solid(1, 0))
		}
		return hit
	}
	whole, digest := g.save(), terrain.Layout().Digest
	if !wall() || !g.Set("Walls", 1, 0, 0) || wall() || terrain.Layout().Digest == digest {
		t.Fatal("the wall did not break")
	}
	broken := g.save()
	if !g.resume(whole) || !wall() || terrain.Layout().Digest != digest {
		t.Error("the wall did not come back")
	}
	if resource, _ := assets.Get(g.rt.Assets(), g.load("a.tmx")); resource.Changes() != 0 {
		t.Error("the resource has changed")
	}
	other := newGame(t, twoLevels())
	if !other.resume(broken) || other.Terrain().Solid(1, 0) || !other.Terrain().Solid(1, 1) || g.log.Len()+other.log.Len() > 0 {
		t.Errorf("another process did not get the broken wall: %s%s", g.log, other.log)
	}
}

func TestTheFirstFormatOfChangesStillLoads(t *testing.T) {
	g := newGame(t, twoLevels())
	g.resume(must(os.ReadFile("testdata/broken.save.json"))(t))
	if g.At("Walls", 1, 0) != 0 || g.At("Ground", 2, 3) != 3|tiled.FlipX || g.log.Len() > 0 {
		t.Errorf("the cells are %d and %d; %s", g.At("Walls", 1, 0), g.At("Ground", 2, 3), g.log)
	}
}

func TestSettingAResourceIsNeverExactInSilence(t *testing.T) {
	g := newGame(t, twoLevels())
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
	g.Set("Walls", 0, 3, 1)
	before := g.save()
	resource, _ := assets.Get(g.rt.Assets(), g.load("a.tmx"))
	resource.Layer("Walls").Set(1, 0, 0)
	if g.Terrain().Solid(1, 0) || !g.Terrain().Solid(0, 3) {
		t.Error("the level should have both changes")
	}
	after := g.save()
	if g.resume(before) || !g.resume(after) || newGame(t, twoLevels()).resume(after) {
		t.Error("a save should be exact only where the resource is as it was")
	}
}

// Whatever the world goes through, the cells are those of a plain model, and a cache that
// reads only what its watcher lists agrees with them. So does the digest of a new process.
func TestCellsFollowTheWorld(t *testing.T) {
	type cell struct {
		level, layer string
		x, y         int
	}
	type moment struct {
		snapshot ecs.Snapshot
		save     []byte
		level    string
		model    map[cell]tiled.GID
	}
	rapid.Check(t, func(t *rapid.T) {
		g := newGame(t, twoLevels())
		g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
		level, model := "a.tmx", map[cell]tiled.GID{}
		var past []*moment
		watcher, cache := g.Terrain().Watch(), map[image.Point]tiled.GID{}
		for range 40 {
			switch action := rapid.IntRange(0, 11).Draw(t, "action"); {
			case action == 0:
				m := &moment{save: g.save(), level: level, model: maps.Clone(model)}
				g.World.Snapshot(&m.snapshot)
				past = append(past, m)
			case action <= 2 && len(past) > 0:
				m := past[rapid.IntRange(0, len(past)-1).Draw(t, "moment")]
				level, model = m.level, maps.Clone(m.model)
				if action == 1 {
					g.World.Restore(&m.snapshot)
				} else if !g.resume(m.save) {
					t.Fatal("the save is not exact")
				}
			case action == 3:
				level = rapid.SampledFrom([]string{"a.tmx", "b.tmx"}).Draw(t, "level")
				g.Change(g.load(level))
			case action == 4:
				g.Revert()
				maps.DeleteFunc(model, func(c cell, _ tiled.GID) bool { return c.level == level })
			default:
				c := cell{level, rapid.SampledFrom([]string{"Walls", "Walls", "Ground"}).Draw(t, "layer"), rapid.IntRange(0, 2).Draw(t, "x"), rapid.IntRange(0, 1).Draw(t, "y")}
				model[c] = tiled.GID(rapid.IntRange(0, 2).Draw(t, "tile"))
				if level == "a.tmx" && c.layer == "Walls" && action%2 == 0 {
					g.Set("G/Walls", c.x, c.y, model[c])
				} else {
					g.Set(c.layer, c.x, c.y, model[c])
				}
			}
			if rapid.Bool().Draw(t, "skip looking") {
				continue
			}
			changed, everything := watcher.Changes()
			for i := 0; everything && i < 16; i++ {
				changed = append(changed, image.Pt(i%4, i/4))
			}
			for _, p := range changed {
				cache[p] = g.Terrain().Cells().At(p.X, p.Y)
			}
			file, _ := assets.Get(g.rt.Assets(), g.load(level))
			for i := range 32 {
				c := cell{level, []string{"Walls", "Ground"}[i/16], i % 4, i / 4 % 4}
				want, set := model[c]
				if !set {
					want = file.Layer(c.layer).At(c.x, c.y)
				}
				if g.At(c.layer, c.x, c.y) != want || c.layer == "Walls" && cache[image.Pt(c.x, c.y)] != want {
					t.Fatalf("%v is %d, and %d in the cache; want %d", c, g.At(c.layer, c.x, c.y), cache[image.Pt(c.x, c.y)], want)
				}
			}
		}
		fresh := newGame(t, twoLevels())
		if !fresh.resume(g.save()) || fresh.Terrain().Layout() != g.Terrain().Layout() {
			t.Fatal("a new process has another terrain")
		}
	})
}

func TestTheSameChangesInAnotherOrderAreAnotherList(t *testing.T) {
	g := newGame(t, twoLevels())
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx")})
	g.Set("Walls", 1, 0, 0)
	g.Set("Walls", 2, 0, 0)
	saved := g.save()
	g.Set("Walls", 1, 0, 1)
	g.Set("Walls", 1, 0, 0)
	g.resume(saved)
	g.Set("Walls", 1, 0, 3)
	if !g.resume(g.save()) || g.At("Walls", 1, 0) != 3 || g.At("Walls", 2, 0) != 0 {
		t.Error("the change went to the wrong place in the list")
	}
}

func TestChangesCostNoMoreThanThemselves(t *testing.T) {
	g := newGame(t, fstest.MapFS{"a.tmx": mapFile(layer(`name="Walls"`, 300, stripes))})
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls", Among: "Walls"}, geom.At(0, 0))
	watcher := g.Terrain().Watch()
	watcher.Changes()
	g.Set("Walls", 7, 7, 0)
	untouched := len(g.save())
	g.Set("Walls", 200, 100, 1)
	g.Set("Walls", 200, 100, stripes(200, 100))
	if size := len(g.save()); size != untouched || size > 2000 {
		t.Errorf("a save has %d bytes, and had %d before a cell was changed and changed back", size, untouched)
	}
	var snapshot ecs.Snapshot
	g.Step(engine.Input{})
	g.Set("Walls", 9, 9, 1)
	g.World.Snapshot(&snapshot)
	watcher.Changes()
	round := func() {
		g.Set("Walls", 9, 9, 2)
		g.Step(engine.Input{})
		g.World.Restore(&snapshot)
		if changed, everything := watcher.Changes(); everything || len(changed) != 2 {
			t.Fatalf("changed: %v, %t", changed, everything)
		}
		g.Draw()
		g.rt.UpdateWindow()
	}
	if n := testing.AllocsPerRun(100, round); n != 0 {
		t.Errorf("%v allocations", n)
	}
	for i := range 9000 {
		g.Set("Walls", i%300, i/300, 3)
	}
	if _, everything := watcher.Changes(); !everything {
		t.Error("more changes than a layer remembers should count as all")
	}
}

func TestOddChangesInAFileDoNoHarm(t *testing.T) {
	g := newGame(t, twoLevels())
	must(g.registry.Parse(g.World, "a.scene.json", []byte(`{"entities": [{"TileMap": {"Source": "a.tmx", "Terrain": "Walls", "Changes": [
		{"Map": "a.tmx", "Layer": "Walls", "Cells": [{"X": 1, "Tile": 3}, {"X": -99}, {"X": 1, "Tile": 0}, {"X": 2, "Tile": 9999}]},
		{"Map": "a.tmx", "Layer": "G/Walls", "Cells": [{"X": 1, "Tile": 1}]},
		{"Map": "a.tmx", "Layer": "Gone", "Cells": [{}]}, {"Map": "a.tmx", "Layer": "G", "Member": -1, "Cells": [{}]}]}}]}`)))(t)
	if g.At("Walls", 1, 0) != 0 || g.Terrain().Solid(2, 0) || g.shot().RGBAAt(20, 4) != green {
		t.Error("the last change of a cell should count, and a tile that is not there should be nothing")
	}
	g.Set("Walls", 1, 0, 1)
	if g.Set("Walls", 4, 0, 1) || g.Set("Wals", 0, 0, 1) || !g.Terrain().Solid(1, 0) || !strings.Contains(g.log.String(), `did you mean \"Walls\"`) {
		t.Errorf("the log is %s", g.log)
	}
}

func TestAMisspeltLayerIsAWarningOfTheFile(t *testing.T) {
	g := newGame(t, twoLevels())
	loaded := must(g.registry.Check("a.prefab.json", []byte(`{"TileMap": {"Source": "a.tmx", "Hide": ["Grond"]}}`)))(t)
	if got := fmt.Sprint(loaded.Warnings); !strings.Contains(got, `did you mean "Ground"`) {
		t.Errorf("the warnings are %s", got)
	}
}

func TestTheCurrentMapIsTheFirstWithTerrain(t *testing.T) {
	g := newGame(t, twoLevels())
	terrain := g.Terrain()
	if terrain.Solid(1, 0) || g.Set("Walls", 0, 0, 1) || g.Map() != nil {
		t.Error("there is no map yet")
	}
	backdrop := g.World.Spawn(tilemap.Map{Source: g.load("b.tmx")})
	first := g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"}, geom.At(100, 0))
	second := g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
	tilemap.LevelOf(g.World, g.rt.Assets(), second).Set("Walls", 1, 0, 0)
	if g.Entity() != first || !terrain.SolidAt(geom.V(112, 4)) || g.CellAt("Walls", geom.V(112, 4)) != image.Pt(1, 0) || g.Center("Walls", image.Pt(1, 0)) != geom.V(112, 4) {
		t.Error("the first map should be solid where its entity is, without the second's change")
	}
	g.World.Despawn(first)
	if terrain.Solid(1, 0) || !terrain.SolidAt(geom.V(12, 12)) {
		t.Error("the second should have taken its place")
	}
	g.World.Despawn(second)
	if g.Entity() != backdrop || terrain.Solid(1, 1) {
		t.Error("a map that names no terrain is not solid")
	}
}

func TestSpritesAreSortedAmongTheTiles(t *testing.T) {
	only := func(cell image.Point, g tiled.GID) func(x, y int) tiled.GID {
		return func(x, y int) tiled.GID {
			if image.Pt(x, y) == cell {
				return g
			}
			return 0
		}
	}
	for orientation, foot := range map[string]float32{"orthogonal": 16, "isometric": 8, "staggered": 8} {
		file := mapFile(layer(`name="Ground"`, 3, only(image.Pt(1, 1), 2)) + layer(`name="Walls"`, 3, only(image.Pt(1, 1), 1)) + layer(`name="Roof"`, 3, only(image.Pt(1, 1), 2)))
		file.Data = bytes.Replace(file.Data, []byte(`"orthogonal"`), []byte(`"`+orientation+`" height="3"`), 1)
		if orientation == "isometric" {
			foot = 12
		}
		g := newGame(t, fstest.MapFS{"a.tmx": file})
		g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Among: "Walls", SpriteLayer: 2, Hide: []string{"Roof"}}, geom.At(0, 4))
		middle := g.Center("Walls", image.Pt(1, 1))
		look := sprite.Centered(must(g.rt.LoadSprite("a.tmx#3"))(t))
		look.SortByY = true
		hero := g.World.Spawn(geom.At(0, 0), look)
		seen := func(y float32, layer int16) color.RGBA {
			*ecs.Get[geom.Transform](g.World, hero) = geom.Transform{Position: geom.V(middle.X, 4+y), Scale: geom.V(3, 3)}
			ecs.Get[sprite.Sprite](g.World, hero).Layer = layer
			return g.shot().RGBAAt(int(middle.X), int(middle.Y))
		}
		if seen(foot-1, 2) != red || seen(foot+1, 2) != blue || seen(foot+1, 1) != red || seen(foot-1, 3) != blue {
			t.Errorf("%s: the sprite should be behind the wall only above y = %v, or on a lower layer", orientation, foot)
		}
		g.component().Hide = []string{"Walls"}
		if seen(foot+1, 2) != green || seen(foot+1, 3) != blue {
			t.Errorf("%s: the roof should be over the sprites of one layer, and under the next", orientation)
		}
		g.component().Among = ""
		if seen(foot-1, -9) != blue {
			t.Errorf("%s: the whole map should be under the sprite", orientation)
		}
	}
}

func TestTerrainIsTheCellsOnEveryGrid(t *testing.T) {
	grids := []string{`"isometric" height="3"`, `"staggered"`, `"staggered" staggeraxis="x"`, `"hexagonal" hexsidelength="4" staggerindex="even"`, `"hexagonal" hexsidelength="3" staggeraxis="x"`}
	rapid.Check(t, func(t *rapid.T) {
		walls := rapid.SliceOfN(rapid.SampledFrom([]tiled.GID{0, 0, 1, 4 | tiled.FlipX}), 400, 400).Draw(t, "walls")
		file := mapFile(layer(`name="Walls" offsetx="3"`, 20, func(x, y int) tiled.GID { return walls[y*20+x] }))
		file.Data = bytes.Replace(file.Data, []byte(`"orthogonal"`), []byte(rapid.SampledFrom(grids).Draw(t, "grid")), 1)
		g := newGame(t, fstest.MapFS{"a.tmx": file})
		g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"}, geom.At(-50, 7))
		terrain := g.Terrain()
		for range 20 {
			cell := image.Pt(rapid.IntRange(0, 19).Draw(t, "x"), rapid.IntRange(0, 19).Draw(t, "y"))
			g.Set("Walls", cell.X, cell.Y, 0)
			cells, from := terrain.Cells(), g.Center("Walls", cell)
			for _, next := range cells.Grid.AppendNeighbors(nil, cell) {
				to := cells.Grid.Center(next).Add(cells.Origin)
				hit, ok := collide.SweepTerrain(terrain, collide.Shape{}, from, to.Sub(from))
				solid := cells.Solid(next.X, next.Y)
				if ok != solid || terrain.Contains(to) != solid || terrain.Cell(to) != next || ok && geom.Abs(hit.Time-0.5) > 0.1 || !cells.Reach(next.X, next.Y).Contains(to) {
					t.Fatalf("from %v to %v, which is solid: %t, the ray gives %+v, %t", cell, next, solid, hit, ok)
				}
			}
		}
	})
}

func TestObjectsBlockTheCellsThatTheyReachInto(t *testing.T) {
	g := newGame(t, fstest.MapFS{"a.tmx": mapFile(`<objectgroup name="Walls"><object x="8" y="0" width="8" height="8"/><object x="23" y="8" width="2" height="8"/>
		<object x="0" y="24"><polyline points="1,0 7,0"/></object></objectgroup>`)})
	g.World.Spawn(tilemap.Map{Source: g.load("a.tmx"), Terrain: "Walls"})
	var got []byte
	for i := range 16 {
		got = append(got, map[bool]byte{false: '.', true: '#'}[g.Terrain().Cells().Blocked(i%4, i/4)])
	}
	if want := ".#.." + "..##" + "#..." + "#..."; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnLDtkLevelIsDrawnSolidAndBreakable(t *testing.T) {
	read := func(name string) *fstest.MapFile {
		return &fstest.MapFile{Data: must(os.ReadFile("../../assets/ldtk/testdata/" + name))(t)}
	}
	g := newGame(t, fstest.MapFS{"world.ldtk": read("world.ldtk"), "world/Cave.ldtkl": read("world/Cave.ldtkl")})
	g.World.Spawn(tilemap.Map{Source: g.load("world.ldtk#Hall"), Terrain: "Walls", Passable: []string{"Water"}})
	expect := func(when string, colors map[image.Point]color.RGBA) {
		t.Helper()
		picture := g.shot()
		for p, want := range colors {
			if got := picture.RGBAAt(p.X, p.Y); got != want {
				t.Errorf("%s: pixel %v is %v, want %v", when, p, got, want)
			}
		}
	}
	black, yellow := color.RGBA{A: 255}, color.RGBA{255, 255, 0, 255}
	expect("at first", map[image.Point]color.RGBA{{0, 7}: blue, {0, 13}: green, {0, 14}: red, {8, 8}: blue, {20, 0}: yellow, {23, 3}: yellow, {19, 0}: black, {24, 0}: black})
	terrain := g.Terrain()
	if !terrain.Solid(0, 1) || terrain.Solid(1, 1) || terrain.Solid(0, 0) || !terrain.Layout().WholeCells {
		t.Error("only rock should be solid")
	}
	g.Set("Walls", 0, 1, 0)
	g.Set("Walls", 1, 0, g.Map().TileOfClass("rock"))
	expect("with the rock gone", map[image.Point]color.RGBA{{0, 13}: black, {0, 14}: black, {16, 8}: red})
	if terrain.Solid(0, 1) || !terrain.Solid(1, 0) {
		t.Error("the rock has not moved")
	}
	g.Change(g.Map().Level(g.Map().Neighbors[0].Name))
	expect("in the cave", map[image.Point]color.RGBA{{0, 0}: red, {15, 7}: green, {16, 8}: black})

	g.files["world/Cave.ldtkl"] = text(strings.Replace(string(read("world/Cave.ldtkl").Data), "[1, 0]", "[1, 1]", 1))
	digest := terrain.Layout().Digest
	g.rt.Assets().Touch("world/Cave.ldtkl")
	g.rt.Assets().ApplyReloads()
	if !terrain.Solid(1, 0) || terrain.Layout().Digest == digest {
		t.Error("a reload of the level's file went unnoticed")
	}
	g.Change(g.load("world.ldtk"))
	if !terrain.SolidAt(geom.V(-1, 9)) || !terrain.SolidAt(geom.V(1, 9)) || strings.Contains(g.log.String(), "WARN") {
		t.Errorf("the whole project should be one terrain: %s", g.log)
	}
}
