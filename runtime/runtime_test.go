package runtime_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log/slog"
	"math"
	goruntime "runtime"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

func pngFile(t testing.TB, img image.Image) *fstest.MapFile {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, img); err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: encoded.Bytes()}
}

func start(t testing.TB) (*runtime.Runtime, *headless.Device, fstest.MapFS) {
	t.Helper()
	files := fstest.MapFS{"a.png": pngFile(t, runtimetest.Pattern(16, 16)), "mono.ttf": {Data: gomono.TTF}}
	rt, device, err := headless.New(runtime.Config{Width: 64, Height: 64, Files: files, Log: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { rt.Close() })
	return rt, device, files
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func heap() int {
	var stats goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	concrete, _, _ := start(t)
	// Through a variable, as in a game, the compiler cannot see past the interface.
	rt := []runtime.IRuntime{concrete}[0]
	sprite, target := must(rt.LoadSprite("a.png")), must(rt.NewRenderTarget(8, 8))
	var score []byte
	count := 0
	frame := func() {
		count++
		rt.PollEvents()
		rt.ClearWindow(color.Black)
		rt.PushState()
		rt.SetTarget(target)
		rt.FillCircle(geom.V(4, 4), 3, runtime.RGB(0xff0000))
		rt.PopState()
		rt.DrawTexture(target, geom.At(1, 1), 0)
		rt.DrawSprite(sprite, rt.MousePosition())
		rt.DrawSpriteAs(runtime.Look{Sprite: sprite, FlipX: true}, geom.At(9, 9).Rotated(float32(count)))
		rt.DrawRectangle(geom.R(1, 1, 20, 20), 1, runtime.RGB(0x00ff00))
		rt.DrawLine(geom.V(0, 0), geom.V(9, 30), 2, runtime.RGB(0x0000ff))
		rt.DrawText("Steady", geom.V(0, 0), runtime.TextStyle{})
		score = strconv.AppendInt(score[:0], int64(count%100), 10)
		rt.DrawTextBytes(score, geom.V(0, 20), runtime.TextStyle{})
		rt.UpdateWindow()
	}
	for range 100 {
		frame()
	}
	if n := testing.AllocsPerRun(50, frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func TestLoadingAndUnloadingLeavesMemoryFlat(t *testing.T) {
	rt, _, files := start(t)
	files["a.kage"] = &fstest.MapFile{Data: []byte("//kage:unit pixels\npackage main\n")}
	cycle := func(times int) {
		for range times {
			sprite, shader := must(rt.LoadSprite("a.png")), must(rt.LoadShader("a.kage"))
			rt.DrawSprite(sprite, geom.Vec{})
			rt.UnloadSprite(sprite)
			rt.UnloadShader(shader)
		}
	}
	cycle(100)
	before, held := heap(), rt.DrawStats()
	cycle(10000)
	if grown := heap() - before; grown > 64<<10 || rt.DrawStats() != held {
		t.Errorf("the heap grew by %d bytes, and the GPU went from %+v to %+v", grown, held, rt.DrawStats())
	}
}

func TestTextOfEverChangingSizeIsBounded(t *testing.T) {
	rt, _, _ := start(t)
	style := runtime.TextStyle{Font: must(rt.LoadFont("mono.ttf"))}
	empty, most := rt.DrawStats().AtlasPixels, 0
	for i := range 600 {
		style.Size = 4 + float32(i)*0.9
		rt.DrawText("@W", geom.V(0, 0), style)
		rt.UpdateWindow()
		most = max(most, rt.DrawStats().AtlasPixels)
	}
	if most < 1<<20 || most > empty+2<<20 {
		t.Errorf("glyphs took up to %d pixels; want the cache filled, and no more", most)
	}
	rt.UnloadFont(style.Font)
	if rt.DrawStats().AtlasPixels != empty {
		t.Errorf("%d pixels remain after unloading the font", rt.DrawStats().AtlasPixels-empty)
	}
	if size := rt.MeasureText("stale", style); size.X <= 0 {
		t.Errorf("a stale font measures %v; want the built-in font's size", size)
	}
}

func TestReloadKeepsTheSprite(t *testing.T) {
	rt, _, files := start(t)
	sprite := must(rt.LoadSprite("a.png"))
	for _, file := range []*fstest.MapFile{pngFile(t, image.NewGray(image.Rect(0, 0, 30, 20))), {Data: []byte("broken")}} {
		rt.DrawSprite(sprite, geom.Vec{})
		files["a.png"] = file
		rt.Assets().Touch("a.png")
		rt.PollEvents()
		rt.ClearWindow(color.White)
		rt.DrawSprite(sprite, geom.Vec{})
		if got := rt.Screenshot().RGBAAt(29, 19); got.R != 0 || rt.SpriteBounds(sprite) != geom.R(0, 0, 30, 20) {
			t.Errorf("after a reload the corner is %v and the bounds %v", got, rt.SpriteBounds(sprite))
		}
	}
}

func TestAbsurdNumbersDrawNothing(t *testing.T) {
	rt, _, _ := start(t)
	sprite := must(rt.LoadSprite("a.png"))
	before := rt.Screenshot()
	for _, x := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 3e38} {
		rt.DrawSprite(sprite, geom.V(x, 0))
		rt.DrawSpriteAs(runtime.Look{Sprite: sprite}, geom.At(1, 1).Rotated(x).Scaled(0))
		rt.DrawLine(geom.V(x, x), geom.V(x, 0), 1, runtime.RGB(0xffffff))
		rt.FillCircle(geom.V(x, 0), 5, runtime.RGB(0xffffff))
		rt.DrawText("x", geom.V(x, x), runtime.TextStyle{})
		rt.DrawText(" ", geom.V(0, 0), runtime.TextStyle{Size: x})
		rt.PushState()
		rt.SetClip(geom.R(x, x, 5, 5))
		rt.ClearWindow(color.White)
		rt.PopState()
	}
	if runtimetest.Difference(rt.Screenshot(), before, 0) != 0 {
		t.Error("something was drawn")
	}
}

func TestMisusePanicsWithTheRemedy(t *testing.T) {
	for remedy, misuse := range map[string]func(rt *runtime.Runtime){
		"call PushState first": func(rt *runtime.Runtime) { rt.PopState() },
		"one of each":          func(rt *runtime.Runtime) { rt.DrawSprites(make([]runtime.Look, 1), nil) },
		"three indices":        func(rt *runtime.Runtime) { rt.DrawTriangles(0, make([]runtime.Vertex, 3), []uint32{0, 1, 3}) },
		"NewRenderTarget":      func(rt *runtime.Runtime) { rt.SetTarget(must(rt.LoadTexture("a.png"))) },
		"SubImage that fits": func(rt *runtime.Runtime) {
			rt.UpdateTexture(must(rt.LoadTexture("a.png")), image.Pt(9, 0), runtimetest.Pattern(8, 8))
		},
		"ResetTarget first": func(rt *runtime.Runtime) {
			target := must(rt.NewRenderTarget(4, 4))
			rt.SetTarget(target)
			rt.DrawTexture(target, geom.At(0, 0), 0)
		},
	} {
		t.Run(remedy, func(t *testing.T) {
			rt, _, _ := start(t)
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, remedy) {
					t.Errorf("got %s", got)
				}
			}()
			misuse(rt)
		})
	}
}

func TestColorsAsText(t *testing.T) {
	for _, text := range []string{"#ffffff", "#00000000", "#12345678"} {
		var tint runtime.Tint
		if err := tint.UnmarshalText([]byte(text)); err != nil || string(must(tint.MarshalText())) != text || (tint == 0) != (text == "#ffffff") {
			t.Errorf("%s reads as %v: %v", text, tint.Color(), err)
		}
	}
	if new(runtime.Color).UnmarshalText([]byte("#12")) == nil {
		t.Error("#12 is taken for a colour")
	}
}
