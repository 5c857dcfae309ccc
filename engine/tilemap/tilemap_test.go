package tilemap_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/tiled"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/tilemap"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// Tiles 1 to 3 are red, green and blue, and fill a cell; tile 4 is all three, and larger.
const tilesets = `
<tileset firstgid="1" tilewidth="8" tileheight="8" columns="3" tilecount="3"><image source="rgb.png"/>
 <tile id="1"><properties><property name="solid" type="bool" value="false"/></properties></tile>
 <tile id="2"><animation><frame tileid="2" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
</tileset>
<tileset firstgid="4" tilewidth="24" tileheight="8" columns="1" tilecount="1"><tileoffset x="-3" y="5"/><image source="rgb.png"/></tileset>`

var red, green, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}

func mapFile(layers string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" tilewidth="8" tileheight="8">` + tilesets + layers + `</map>`)}
}

func layer(attributes string, side int, cell func(x, y int) tiled.GID) string {
	text := fmt.Appendf(nil, `<layer %s width="%d" height="%d"><data encoding="csv">`, attributes, side, side)
	for i := range side * side {
		text = fmt.Appendf(text, "%d,", cell(i%side, i/side))
	}
	return string(text) + `</data></layer>`
}

func all(g tiled.GID) func(x, y int) tiled.GID { return func(int, int) tiled.GID { return g } }

type fixture struct {
	*runtime.Runtime
	files fstest.MapFS
	id    assets.ID[assets.TileMap]
	*tilemap.Renderer
}

func rgbFile(t fataler) *fstest.MapFile {
	img := image.NewRGBA(image.Rect(0, 0, 24, 8))
	for i := range 24 * 8 {
		img.Set(i%24, i/24, []color.RGBA{red, green, blue}[i%24/8])
	}
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data.Bytes()}
}

func load(t testing.TB, width, height int, layers string) fixture {
	t.Helper()
	files := fstest.MapFS{"rgb.png": rgbFile(t), "m.tmx": mapFile(layers)}
	rt, _, err := headless.New(runtime.Config{Width: width, Height: height, Files: files})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	id, err := assets.Load[assets.TileMap](rt.Assets(), "m.tmx")
	if err != nil {
		t.Fatal(err)
	}
	return fixture{rt, files, id, tilemap.NewRenderer(rt.Assets(), id)}
}

func (f fixture) shot(canvas tilemap.Canvas, elapsed time.Duration) *image.RGBA {
	f.ClearWindow(color.Black)
	f.Draw(canvas, elapsed)
	return f.Screenshot()
}

// counter takes sprites without drawing them.
type counter struct {
	tilemap.Canvas
	sprites int
}

func (c *counter) DrawSprites(looks []runtime.Look, _ []geom.Transform) { c.sprites += len(looks) }

// wide claims to see far more than it does, about the same centre.
type wide struct{ tilemap.Canvas }

func (w wide) VisibleArea() geom.Rect { return w.Canvas.VisibleArea().Grow(4096) }

func scattered(count int, extent float32) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range count {
		fmt.Fprintf(&text, `<object gid="%d" x="%v" y="%v" width="%d" height="12" rotation="%d"/>`,
			1+random.IntN(4), random.Float32()*extent, random.Float32()*extent, 5+random.IntN(30), random.IntN(360))
	}
	return "<objectgroup>" + text.String() + "</objectgroup>"
}

func TestCullingNeverChangesThePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	f := load(t, 64, 48, layer(`offsetx="3" parallaxy="0.5"`, 100, func(int, int) tiled.GID {
		return tiled.GID(max(random.IntN(12)-7, 0)) | tiled.GID(random.IntN(8))<<29
	})+scattered(2000, 1200))
	for range 30 {
		camera := runtime.Camera{Center: geom.V(float32(random.IntN(850)), float32(random.IntN(850))), Zoom: float32(1+random.IntN(4)) / 2}
		f.SetCamera(camera)
		if !bytes.Equal(f.shot(f, 0).Pix, f.shot(wide{f}, 0).Pix) {
			t.Fatalf("something in view of %+v was left out", camera)
		}
	}
}

func TestOnlyWhatIsSeenIsDrawnAndNothingIsAllocated(t *testing.T) {
	for _, side := range []int{20, 400} {
		f := load(t, 64, 48, layer("", side, all(3))+scattered(side*side/100, float32(8*side)))
		f.SetCamera(runtime.Camera{Center: geom.V(80, 80)})
		c := &counter{Canvas: f}
		if f.Draw(c, 0); c.sprites < 8*6 || c.sprites > 3*8*6 {
			t.Errorf("%d sprites for 8x6 cells of a map %d wide", c.sprites, side)
		}
		if n := testing.AllocsPerRun(10, func() { f.Draw(c, time.Duration(c.sprites)*time.Millisecond) }); n != 0 {
			t.Errorf("%v allocations in a frame", n)
		}
	}
}

func TestNoSeamsAtFractionalPositionsAndZooms(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	f := load(t, 64, 48, layer(`parallaxx="0.7" parallaxy="0.9"`, 100, func(int, int) tiled.GID { return 2 | tiled.GID(random.IntN(8))<<29 }))
	for i := range 100 {
		camera := runtime.Camera{Center: geom.V(300+float32(i)/4, 300+random.Float32()), Zoom: 0.5 + float32(i%7)*0.35}
		f.SetCamera(camera)
		if pix := f.shot(f, 0).Pix; bytes.Count(pix, []byte{0, 255, 0, 255}) != len(pix)/4 {
			t.Fatalf("a seam shows with %+v", camera)
		}
	}
}

func TestParallaxAnimationAndBlending(t *testing.T) {
	f := load(t, 64, 48, layer(`name="far" parallaxx="0.5" parallaxy="0"`, 1, all(3))+
		`<group name="near">`+layer(`offsetx="24" mode="add"`, 1, all(2))+`</group>`)
	// The far tile is at half of (40, 0), and stays in the middle of the view from top to bottom.
	f.SetCamera(runtime.Camera{Center: geom.V(40, 0)})
	for elapsed, want := range map[time.Duration]color.RGBA{0: blue, 99: blue, 100: red, 149: red, 150: blue} {
		img := f.shot(f, elapsed*time.Millisecond)
		sum := color.RGBA{want.R, 255, want.B, 255}
		if img.RGBAAt(11, 24) != (color.RGBA{A: 255}) || img.RGBAAt(12, 24) != want || img.RGBAAt(16, 24) != sum || img.RGBAAt(20, 24) != green {
			t.Errorf("after %d ms the row is %v", elapsed, img.Pix[img.PixOffset(11, 24):][:40])
		}
	}
	c := &counter{Canvas: f}
	var log strings.Builder
	f.Log = slog.New(slog.NewTextHandler(&log, nil))
	for _, name := range []string{"near", "none", "none"} {
		f.DrawLayer(c, name, 0)
	}
	if c.sprites != 1 || strings.Count(log.String(), "layer=none") != 1 {
		t.Errorf("the group drew %d sprites, and the log is %q", c.sprites, &log)
	}
}

func TestTilesFitTheGridAndLayersMultiply(t *testing.T) {
	const whole = `tilewidth="24" tileheight="8" columns="1" tilecount="1" tilerendersize="grid"><image source="rgb.png"/></tileset>`
	f := load(t, 32, 8, `<tileset firstgid="5" `+whole+`<tileset firstgid="6" fillmode="preserve-aspect-fit" `+whole+
		layer("", 1, all(5))+layer(`offsetx="8"`, 1, all(6))+layer(`offsetx="16"`, 1, all(5))+layer(`offsetx="16" mode="multiply"`, 1, all(3))+
		`<objectgroup><object gid="2" x="24" y="8" opacity="0.2"/><object x="24" width="8" height="8"><capsule/></object></objectgroup>`)
	img, black := f.shot(f, 0), color.RGBA{A: 255}
	for p, want := range map[image.Point]color.RGBA{
		{0, 0}: red, {7, 7}: blue, // stretched
		{8, 0}: black, {8, 4}: red, {15, 4}: blue, {15, 7}: black, // kept in shape
		{16, 0}: black, {23, 0}: blue, // multiplied by blue
		{24, 0}: {0, 51, 0, 255}, // faded
	} {
		if got := img.RGBAAt(p.X, p.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", p, got, want)
		}
	}
	if m, _ := assets.Get(f.Assets(), f.id); m.Layers[4].Objects[1].Shape != tiled.Capsule {
		t.Error("the capsule was not read")
	}
}

func TestTerrainAndRendererFollowEditsAndReloads(t *testing.T) {
	f := load(t, 16, 16, layer(`name="walls"`, 2, func(x, y int) tiled.GID { return [][]tiled.GID{{0, 2}, {1 | tiled.FlipX, 0}}[y][x] }))
	if _, err := tilemap.NewTerrain(f.Assets(), f.id, "wall", nil); err == nil || !strings.Contains(err.Error(), `m.tmx: no layer of tiles or objects called "wall"; it has ["walls"]`) {
		t.Errorf("got %v", err)
	}
	terrain, err := tilemap.NewTerrain(f.Assets(), f.id, "walls", nil)
	if err != nil {
		t.Fatal(err)
	}
	if terrain.Solid(1, 0) || !terrain.SolidAt(geom.V(7.9, 8)) || terrain.SolidAt(geom.V(-0.1, 8)) ||
		terrain.Overlaps(geom.R(0, 0, 16, 8)) || !terrain.Overlaps(geom.R(-1e9, 0, 2e9, 8.1)) {
		t.Error("only the cell at the bottom left should be solid")
	}
	if hit, ok := collide.SweepTerrain(terrain, collide.Shape{Size: geom.V(2, 2)}, geom.V(4, -1), geom.V(0, 16)); !ok || hit.Time != 0.5 {
		t.Errorf("a falling box: %+v, %v", hit, ok)
	}
	m, _ := assets.Get(f.Assets(), f.id)
	m.Layer("walls").Set(0, 0, 1)
	if !terrain.Solid(0, 0) || f.shot(f, 0).RGBAAt(0, 0) != red {
		t.Error("a changed cell went unnoticed")
	}
	f.files["m.tmx"] = mapFile(layer(`name="walls"`, 2, all(2)))
	f.Assets().Touch("m.tmx")
	f.Assets().ApplyReloads()
	if tile, _ := terrain.Tile(0, 1); tile.ID != 1 || terrain.Solid(0, 1) || f.shot(f, 0).RGBAAt(0, 0) != green {
		t.Error("a reload went unnoticed")
	}
	assets.Destroy(f.Assets(), f.id)
	if terrain.Solid(0, 0) || f.shot(f, 0).RGBAAt(0, 0) != (color.RGBA{A: 255}) {
		t.Error("an unloaded map is still there")
	}
}

// BenchmarkDraw scrolls over two full layers and a layer of objects. It times
// the renderer and the runtime's batching, but not the headless rasteriser.
func BenchmarkDraw(b *testing.B) {
	for _, side := range []int{100, 1000} {
		b.Run(fmt.Sprintf("%dx%d", side, side), func(b *testing.B) {
			cells := layer("", side, func(x, y int) tiled.GID { return tiled.GID(1 + (x*x+y)%3) })
			f := load(b, 480, 270, cells+cells+scattered(side*side/100, float32(8*side)))
			var canvas tilemap.Canvas = f
			f.Draw(canvas, 0)
			room := 8*side - 480
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				f.SetCamera(runtime.Camera{Center: geom.V(float32(240+7*i%room), float32(135+3*i%room))})
				f.Draw(canvas, time.Duration(i)*time.Second/60)
				b.StopTimer()
				f.UpdateWindow()
				b.StartTimer()
			}
		})
	}
}
