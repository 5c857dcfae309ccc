package tilemap_test

import (
	"fmt"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// The tiles of shapedTiles.
const (
	fence tiled.GID = 5 + iota
	slope
	ledge
	slab
	lowerSlab
	rough
	plank
	gentleLow
	gentleHigh
)

var shapedTiles = func() string {
	text := `<tileset firstgid="5" tilewidth="8" tileheight="8" name="shaped">`
	for id, inside := range []string{
		`<object x="0" y="0" width="2" height="8"/>`,
		`<object><polygon points="0,8 8,8 8,0"/></object>`,
		`<object><polygon points="0,0 8,0 8,8 6,8 6,3 0,3"/></object>`,
		`<object width="8" height="3"/><object x="4" y="2"><point/></object>`,
		`<object y="4" width="8" height="4"/>`,
		`<object x="0.13" y="4.2" width="7.7" height="3.9"/>`,
		`<object width="8" height="2"><properties><property name="oneway" type="bool" value="true"/></properties></object>`,
		`<object><polygon points="0,8 8,4 8,8"/></object>`,
		`<object><polygon points="0,8 0,4 8,0 8,8"/></object>`,
	} {
		text += fmt.Sprintf(`<tile id="%d" width="8" height="8"><image source="rgb.png"/><objectgroup>%s</objectgroup></tile>`, id, inside)
	}
	return text + `</tileset>`
}()

func terrainOf(t testing.TB, f fixture, name string) *tilemap.Terrain {
	t.Helper()
	terrain, err := tilemap.NewTerrain(f.Assets(), f.id, name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return terrain
}

// rows makes a layer "L" of 40 by 40 cells, which starts with the given rows.
func rows(attributes string, list ...[]tiled.GID) string {
	return layer(`name="L" `+attributes, 40, func(x, y int) tiled.GID {
		if y < len(list) && x < len(list[y]) {
			return list[y][x]
		}
		return 0
	})
}

func TestAFenceIsSolidWhereItIsDrawn(t *testing.T) {
	terrain := terrainOf(t, load(t, 8, 8, shapedTiles+rows(`offsetx="32"`, []tiled.GID{0, fence | tiled.FlipX})), "L")
	if end, normal := collide.Slide(terrain, collide.Box(4, 4), geom.V(0, 4), geom.V(100, 0)); geom.Abs(end.X-44) > 0.02 || normal != geom.V(-1, 0) {
		t.Errorf("stopped at %v with normal %v, want 2 short of the fence at 46", end, normal)
	}
	if !terrain.SolidAt(geom.V(41, 4)) || terrain.SolidAt(geom.V(9, 4)) || terrain.Contains(geom.V(41, 4)) || !terrain.Contains(geom.V(47, 4)) {
		t.Error("the cell is from 40 to 48, and the fence from 46")
	}
	if terrain.Overlaps(geom.R(0, 0, 46, 8)) || !terrain.Overlaps(geom.R(-1e9, 7, 2e9, 8)) || !terrain.Overlaps(geom.R(46.5, 2, 1, 1)) {
		t.Error("Overlaps does not follow the fence")
	}
}

// The shape is the red third of a tile, so the picture shows where it should be.
func TestShapesFollowEveryTransformOfDrawing(t *testing.T) {
	const body = `tilewidth="24" tileheight="8" columns="1" tilecount="1"><tileoffset x="3" y="-2"/><image source="rgb.png"/>
		<tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile></tileset>`
	sets := `<tileset firstgid="5" ` + body + `<tileset firstgid="6" tilerendersize="grid" ` + body +
		`<tileset firstgid="7" objectalignment="center" fillmode="preserve-aspect-fit" ` + body
	for flips := range tiled.GID(8) {
		var objects strings.Builder
		for g := range tiled.GID(3) {
			fmt.Fprintf(&objects, `<object gid="%d" x="%d" y="80" width="30" height="20" rotation="%d"/>`, 5+g|flips<<29, 20+60*g, 35*g)
		}
		cells := rows(`offsety="5"`, nil, nil, nil, []tiled.GID{0, 5 | flips<<29, 0, 0, 0, 0, 6 | flips<<29})
		f := load(t, 200, 128, sets+`<group name="G" offsetx="7" parallaxx="0.5">`+cells+`<objectgroup offsetx="-3">`+objects.String()+`</objectgroup></group>`)
		terrain, center := terrainOf(t, f, "G"), geom.V(160, 64)
		f.Position = geom.V(10, 4)
		terrain.Position, terrain.Center = f.Position, &center
		f.SetCamera(runtime.Camera{Center: center})
		picture, solid := f.shot(f, 0), 0
		for i := range 200 * 128 {
			x, y := i%200, i/200
			at := geom.V(float32(x)+60.5, float32(y)+0.5)
			near := terrain.Overlaps(geom.Around(at, geom.V(1.5, 1.5)))
			_, onBorder := firstEdge(terrain, geom.Around(at, geom.V(1.5, 1.5)))
			if isRed := picture.RGBAAt(x, y) == (color.RGBA{255, 0, 0, 255}); isRed && !near || !isRed && !onBorder && terrain.Contains(at) {
				t.Fatalf("flips %03b: pixel (%d, %d) is %v, and solid is %t", flips, x, y, picture.RGBAAt(x, y), near)
			}
			if terrain.Contains(at) {
				solid++
			}
		}
		if solid < 300 {
			t.Errorf("flips %03b: only %d pixels are solid", flips, solid)
		}
	}
}

func firstEdge(terrain collide.Terrain, area geom.Rect) (collide.Edge, bool) {
	for e := range collide.Edges(terrain, area) {
		return e, true
	}
	return collide.Edge{}, false
}

func TestNothingSnagsOnSeams(t *testing.T) {
	floors := map[string]string{
		"slabs and blocks": rows(`offsety="4"`, slices.Repeat([]tiled.GID{1, slab, ledge, slab | tiled.FlipX, plank}, 8)),
		"drawn by hand":    rows("", slices.Repeat([]tiled.GID{lowerSlab, rough}, 20)),
		"tiles and objects": `<group name="L">` + rows(`offsety="4"`, slices.Repeat([]tiled.GID{1}, 12)) +
			`<objectgroup><object x="90" y="4" width="38" height="3"/><object x="128" y="4"><polyline points="0,0 50,0 200,0"/></object></objectgroup></group>`,
	}
	for name, layers := range floors {
		terrain := terrainOf(t, load(t, 8, 8, shapedTiles+layers), "L")
		for _, shape := range []collide.Shape{collide.Box(6, 6), collide.Circle(3), collide.Capsule(geom.V(0, -4), geom.V(0, 0), 3)} {
			for _, speed := range []float32{0.7, -2} {
				at := geom.V(150-speed*50, 0)
				for range 100 {
					at, _ = collide.Slide(terrain, shape, at, geom.V(speed, 1))
				}
				if want := geom.V(150+speed*50, 1.1); at.Sub(want).Len() > 0.5 {
					t.Errorf("%s, %+v: at %v, want %v", name, shape.Size, at, want)
				}
			}
		}
	}
}

func TestOneWayPlatformsStopOnlyWhatComesDown(t *testing.T) {
	terrain := terrainOf(t, load(t, 8, 8, shapedTiles+rows("", nil, []tiled.GID{0, plank, plank})), "L")
	for _, c := range []struct{ from, motion, want geom.Vec }{
		{geom.V(16, 30), geom.V(0, -30), geom.V(16, 0)},
		{geom.V(16, 0), geom.V(0, 30), geom.V(16, 6)},
		{geom.V(0, 8), geom.V(40, 0), geom.V(40, 8)},
		{geom.V(16, 7), geom.V(0, 10), geom.V(16, 17)},
	} {
		if end, _ := collide.Slide(terrain, collide.Box(4, 4), c.from, c.motion); end.Sub(c.want).Len() > 0.02 {
			t.Errorf("%+v: ended at %v", c, end)
		}
	}
}

func TestObjectsAreSolidAsDrawn(t *testing.T) {
	terrain := terrainOf(t, load(t, 8, 8, `<objectgroup name="O" offsety="100">
		<object><polygon points="0,0 0,300 300,300 300,0 250,0 250,200 50,200 50,0"/></object>
		<object x="400" width="100" height="60"><ellipse/></object>
		<object x="600" width="100" height="20" rotation="90"><capsule/></object>
		<object x="700" width="50" height="50"><properties><property name="solid" type="bool" value="false"/></properties></object>
		<object x="800" width="50" height="50"><text>sign</text></object></objectgroup>`), "O")
	for x, want := range map[float32]float32{20: 100, 150: 300, 450: 100, 480: 106, 590: 100, 725: 1000, 825: 1000} {
		if hit, ok := collide.SweepTerrain(terrain, collide.Shape{}, geom.V(x, 0), geom.V(0, 1000)); ok != (want < 1000) || ok && geom.Abs(hit.Time*1000-want) > 0.3 {
			t.Errorf("a ray at x = %v gives %+v, want y = %v", x, hit, want)
		}
	}
	if end, _ := collide.Slide(terrain, collide.Circle(4), geom.V(150, 303), geom.Vec{}); geom.Abs(end.Y-296) > 0.02 {
		t.Errorf("a buried ball came out at %v", end)
	}
}

// Each ray must stop where Contains first becomes true, across tiles, flips and the borders of patches.
func TestTheSurfaceHasNoHoles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	kinds := []tiled.GID{1, fence, slope, ledge, slab, rough, gentleLow, gentleHigh, 4}
	terrain := terrainOf(t, load(t, 8, 8, shapedTiles+layer(`name="L" offsetx="-70.5"`, 40, func(int, int) tiled.GID {
		if random.IntN(3) > 0 {
			return 0
		}
		return kinds[random.IntN(len(kinds))] | tiled.GID(random.IntN(8))<<29
	})), "L")
	for range 3000 {
		from, motion := geom.V(random.Float32()*320-70, random.Float32()*320), geom.Polar(60, random.Float32()*geom.Turn)
		if terrain.Contains(from) {
			continue
		}
		hit, ok := collide.SweepTerrain(terrain, collide.Shape{}, from, motion)
		if !ok {
			hit.Time = 1
		} else if at := from.Add(motion.Scale(hit.Time)); !terrain.Overlaps(geom.Around(at, geom.V(0.1, 0.1))) {
			t.Fatalf("the ray from %v by %v stopped in the open at %v", from, motion, at)
		}
		for time := float32(0); time < hit.Time-0.001; time += 0.004 {
			if at := from.Add(motion.Scale(time)); terrain.Contains(at) {
				t.Fatalf("the ray from %v by %v passed through %v", from, motion, at)
			}
		}
	}
}

func TestShapedTerrainFollowsChangedCellsAndAllocatesNothing(t *testing.T) {
	f := load(t, 8, 8, shapedTiles+rows("", nil, []tiled.GID{1, 1, 1}))
	terrain := terrainOf(t, f, "L")
	depth := func() float32 {
		end, _ := collide.Slide(terrain, collide.Box(2, 2), geom.V(12, 0), geom.V(0, 20))
		return geom.Round(end.Y)
	}
	m, _ := assets.Get(f.Assets(), f.id)
	digest := terrain.Layout().Digest
	for _, c := range []struct {
		tile tiled.GID
		want float32
	}{{1, 7}, {lowerSlab, 11}, {0, 20}, {1, 7}} {
		m.Layer("L").Set(1, 1, c.tile)
		if got := depth(); got != c.want || terrain.Layout().Digest == digest != (c.tile == 1) {
			t.Errorf("on tile %d: fell to %v, want %v; digest %x, at first %x", c.tile, got, c.want, terrain.Layout().Digest, digest)
		}
	}
	if n := testing.AllocsPerRun(10, func() { depth() }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// BenchmarkSlide walks a box along a floor of whole cells, and along one of shapes.
func BenchmarkSlide(b *testing.B) {
	for name, tiles := range map[string]string{"cells": "", "shapes": shapedTiles} {
		b.Run(name, func(b *testing.B) {
			f := load(b, 8, 8, tiles+rows("", nil, nil, slices.Repeat([]tiled.GID{1}, 40)))
			terrain, _ := tilemap.NewTerrain(f.Assets(), f.id, "L", func(t tiled.Tile) bool { return t.Region.Dx() == 8 })
			at := geom.V(100, 0)
			for i := 0; b.Loop(); i++ {
				at, _ = collide.Slide(terrain, collide.Box(10, 16), at, geom.V(float32(i/50%2*4-2), 0.3))
			}
		})
	}
}
