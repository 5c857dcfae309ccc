package light_test

import (
	"fmt"
	"image"
	"math"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/ecs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/camera"
	"github.com/sortie/sortie/engine/collide"
	"github.com/sortie/sortie/engine/components"
	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/engine/light"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/runtimetest"
)

const (
	side = 128
	// floor is the level of grey that the picture has where the light is 1.
	floor = 100
)

var white, black = runtime.RGB(0xffffff), runtime.RGB(0)

// room is a dark game with a grey floor.
type room struct {
	*engine.Engine
	t       *testing.T
	game    *enginetest.Game
	lights  *light.System
	cameras *camera.System
	ambient ecs.Entity
	// square is white, and 8 pixels a side.
	square runtime.SpriteID
}

func newRoom(t *testing.T, files fstest.MapFS) *room {
	game := enginetest.New(t, runtime.Config{Width: side, Height: side, Files: files})
	r := &room{Engine: engine.New(game.Runtime, 1), t: t, game: game}
	r.Background = runtime.Color{R: floor, G: floor, B: floor, A: 255}
	r.lights = light.Install(r.Engine)
	r.cameras = camera.Install(r.Engine)
	sprite.Install(r.Engine)
	r.ambient = r.World.Spawn(light.Ambient{Color: black})
	pixels := image.NewGray(image.Rect(0, 0, 8, 8))
	for i := range pixels.Pix {
		pixels.Pix[i] = 255
	}
	texture, err := game.Runtime.NewTexture(pixels)
	r.must(err)
	r.square, err = game.Runtime.NewSprite(assets.Sprite{Texture: texture})
	r.must(err)
	return r
}

func (r *room) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *room) picture() *image.RGBA {
	r.Draw()
	return r.Runtime.Screenshot()
}

// expect checks the red of a pixel, to within 3 levels.
func (r *room) expect(what string, x, y, want int) {
	r.t.Helper()
	if got := int(r.picture().RGBAAt(x, y).R); got < want-3 || got > want+3 {
		r.t.Errorf("%s: (%d, %d) is %d, want %d", what, x, y, got, want)
	}
}

// flood returns a light that is equally bright all over the room.
func flood() light.Light {
	l := light.Point(400, white)
	l.Falloff = light.Flat
	return l
}

func TestAmbientLight(t *testing.T) {
	r := newRoom(t, nil)
	r.expect("in the dark", 5, 5, 0)
	ecs.Get[light.Ambient](r.World, r.ambient).Color = runtime.RGB(0x800000)
	second := r.World.Spawn(light.Ambient{Color: runtime.RGB(0x400000)})
	r.expect("under two ambients", 5, 5, floor*3/4)
	r.World.Despawn(r.ambient)
	r.World.Despawn(second)
	r.expect("with nothing", 5, 5, floor)
	r.World.Spawn(geom.At(5, 5), light.Point(50, white))
	r.expect("by a light, with no ambient", 5, 5, 2*floor)
	r.expect("far from it", 100, 100, floor)
}

func TestFalloffs(t *testing.T) {
	for falloff, halfWay := range map[light.Falloff]int{light.Smooth: 42, light.Linear: 50, light.Sharp: 16, light.Flat: 100} {
		for _, shadows := range []bool{false, true} {
			r := newRoom(t, nil)
			l := light.Point(60, white)
			l.Falloff = falloff
			l.Shadows = shadows
			r.World.Spawn(geom.At(64.5, 64.5), l)
			what := fmt.Sprintf("falloff %d, shadows %v", falloff, shadows)
			r.expect(what, 64, 64, floor)
			r.expect(what, 94, 64, halfWay)
			r.expect(what, 64, 34, halfWay)
			r.expect(what, 3, 64, 0)
		}
	}
}

func TestEveryOneOfManyLightsCounts(t *testing.T) {
	r := newRoom(t, nil)
	// Each adds exactly one level to the light map, and more cast shadows than one sheet of tiles holds.
	for i := range 200 {
		l := flood()
		l.Intensity = 2.0 / 255
		l.Shadows = i%2 == 0
		r.World.Spawn(geom.At(float32(i%side), 20), l)
	}
	r.expect("under 200 lights", 64, 64, floor*200*2/255)
}

func TestConesTurnAndMirrorWithTheirEntities(t *testing.T) {
	for _, shadows := range []bool{false, true} {
		r := newRoom(t, nil)
		l := light.Cone(400, geom.Turn/4, white)
		l.Falloff = light.Flat
		l.Offset = geom.V(10, 0)
		l.Shadows = shadows
		at := ecs.Get[geom.Transform](r.World, r.World.Spawn(geom.At(64, 64), l))
		r.expect("ahead", 120, 70, floor)
		r.expect("outside the spread", 104, 104, 0)
		r.expect("between it and its entity", 68, 64, 0)
		at.Rotation = geom.Turn / 4
		r.expect("turned", 64, 120, floor)
		r.expect("turned", 120, 64, 0)
		at.Scale.X = -2
		r.expect("mirrored", 64, 10, floor)
		r.expect("mirrored", 64, 60, 0)
	}
}

func TestGlowingAndUnlitThingsShowInTheDarkUnlessCovered(t *testing.T) {
	r := newRoom(t, nil)
	r.World.Spawn(geom.At(10, 10), sprite.Centered(r.square), runtime.Glow{Unlit: true})
	r.World.Spawn(geom.At(30, 10), sprite.Centered(r.square), runtime.Glow{Strength: 0.5})
	r.World.Spawn(geom.At(50, 10), sprite.Centered(r.square))
	veil := sprite.Centered(r.square)
	veil.Tint = runtime.Opacity(0.75)
	r.World.Spawn(geom.At(14, 10), veil)
	r.Add(engine.Draw, "shapes", func() {
		r.Runtime.PushState()
		r.Runtime.FillCircle(geom.V(70, 10), 4, white)
		r.Runtime.SetGlow(runtime.Glow{Unlit: true})
		r.Runtime.FillCircle(geom.V(90, 10), 4, white)
		// Reading pixels makes the runtime draw what is waiting, as loading does.
		r.Runtime.Screenshot()
		r.Runtime.FillCircle(geom.V(110, 10), 4, white)
		r.Runtime.SetBlend(runtime.BlendMultiply)
		r.Runtime.FillCircle(geom.V(110, 10), 4, runtime.RGB(0x808080))
		r.Runtime.PopState()
		r.Runtime.FillCircle(geom.V(95, 10), 4, white)
	})
	r.AddAt(engine.Draw, engine.EffectOrder, "later", func() { r.Runtime.FillCircle(geom.V(10, 50), 4, white) })
	for x, want := range map[int]int{7: 255, 12: 64, 30: 128, 50: 0, 70: 0, 88: 255, 92: 0, 110: 128} {
		r.expect("in the dark", x, 10, want)
	}
	r.expect("drawn after the lights", 10, 50, 255)
	ecs.Get[light.Ambient](r.World, r.ambient).Color = white
	for x, want := range map[int]int{7: 255, 30: 255, 50: 255, 110: 128} {
		r.expect("in daylight", x, 10, want)
	}
}

func TestOnlyWhatGlowsBlooms(t *testing.T) {
	r := newRoom(t, nil)
	r.World.Spawn(geom.At(32, 32), sprite.Centered(r.square), runtime.Glow{Strength: 1})
	r.World.Spawn(geom.At(100, 100), sprite.Centered(r.square), runtime.Glow{Unlit: true})
	r.expect("with no bloom", 38, 32, 0)
	ambient := ecs.Get[light.Ambient](r.World, r.ambient)
	ambient.Bloom = 1
	picture := r.picture()
	near, far := picture.RGBAAt(37, 32).R, picture.RGBAAt(44, 32).R
	if near < 40 || far == 0 || far >= near {
		t.Errorf("the halo is %d near and %d far", near, far)
	}
	r.expect("on the other side", 26, 31, int(near))
	r.expect("by what is only unlit", 106, 100, 0)
	ambient.BloomRadius = 4
	r.expect("beyond a small halo", 48, 32, 0)
	r.lights.NoBloom = true
	r.expect("with bloom turned off", 37, 32, 0)
}

func TestFlickerDimsSmoothlyAndChangesNothingInTheWorld(t *testing.T) {
	r := newRoom(t, nil)
	r.game.SyncTest(r.Engine)
	l := flood()
	l.Flicker = 0.5
	r.World.Spawn(geom.At(0, 0), l)
	lowest, highest, last := 255, 0, int(r.picture().Pix[0])
	for range 120 {
		r.Step(engine.Input{})
		level := int(r.picture().Pix[0])
		if level-last > 12 || last-level > 12 {
			t.Fatalf("it went from %d to %d in a tick", last, level)
		}
		lowest, highest, last = min(lowest, level), max(highest, level), level
	}
	if lowest < floor/2 || highest > floor || highest-lowest < 15 || r.Err() != nil {
		t.Errorf("it ranged from %d to %d; error %v", lowest, highest, r.Err())
	}
}

func TestALightAndItsShadowsMoveWithTheirSprites(t *testing.T) {
	r := newRoom(t, nil)
	r.Speed = 0.3
	r.World.Spawn(geom.At(0, 0), light.Sun(geom.Turn/4, white).WithShadows(0))
	dark := sprite.Centered(r.square)
	dark.Tint = black.Tint()
	box := r.World.Spawn(geom.At(10, 20), dark, light.Occluder{Shape: collide.Box(8, 8)})
	spot := light.Point(6, runtime.RGB(0x0000ff))
	spot.Falloff = light.Flat
	spot.Offset.Y = 60
	lamp := r.World.Spawn(geom.At(10, 20), spot)
	r.Add(engine.Tick, "move", func() {
		ecs.Get[geom.Transform](r.World, box).Position.X += 10
		ecs.Get[geom.Transform](r.World, lamp).Position.X += 10
	})
	for range 20 {
		r.Frame()
		picture := r.Runtime.Screenshot()
		first := func(y int) (x int) {
			for x < side && picture.RGBAAt(x, y) == picture.RGBAAt(0, 0) {
				x++
			}
			return x
		}
		if body, shadow, light := first(20), first(40), first(80); body != shadow || light < body-3 || light > body-1 {
			t.Fatalf("the sprite starts at %d, its shadow at %d, and the light at %d", body, shadow, light)
		}
	}
}

func TestEachViewIsLitAsAGameOfItsOwn(t *testing.T) {
	build := func(width int, watch engine.PlayerSet) (*room, *image.RGBA) {
		r := newRoom(t, nil)
		r.Runtime.SetLogicalSize(width, 64)
		r.cameras.Watch = watch
		ecs.Get[light.Ambient](r.World, r.ambient).Bloom = 1
		for player := range 2 {
			at := geom.At(500*float32(player), 0)
			view := camera.For(player)
			view.Zoom = float32(1 + player)
			r.World.Spawn(at, view, light.Point(40, white).WithShadows(2), sprite.Centered(r.square), runtime.Glow{Strength: 1})
			at.Position.X += 10
			r.World.Spawn(at, light.Occluder{Shape: collide.Box(4, 4)}, light.Point(50, runtime.RGB(0xff0000)))
		}
		return r, r.picture()
	}
	r, split := build(130, 0b11)
	for player, left := range []int{0, 66} {
		_, alone := build(64, 1<<player)
		if off := runtimetest.Difference(alone, split.SubImage(image.Rect(left, 0, left+64, 64)), 2); off > 0 {
			t.Errorf("player %d's view differs in %v of its pixels", player, off)
		}
	}
	r.World.Spawn(camera.Minimap(geom.R(900, 0, 10, 10), geom.R(0, 0, 0.1, 0.2)))
	r.expect("on a minimap", 2, 2, floor)
}

func TestLightsAreWrittenInFilesAndSaved(t *testing.T) {
	r := newRoom(t, fstest.MapFS{"lit.scene.json": {Data: []byte(`{"entities": [
		{"Transform": {"Position": [10, 64]}, "Light": {"Kind": "cone", "Falloff": "flat", "Radius": 300, "Shadows": true}, "View": {"Hidden": true}},
		{"Transform": {"Position": [60, 64]}, "Collider": {"Shape": {"Radius": 3}}, "Occluder": {}, "Glow": {"Unlit": true}}]}`)}})
	registry := components.NewRegistry(r.Runtime.Assets())
	_, err := registry.Load(r.World, r.Runtime.Assets().Files(), "lit.scene.json")
	r.must(err)
	r.expect("in the beam", 50, 64, floor)
	r.expect("in the shadow", 100, 64, 0)
	want := r.picture()
	folder := vfs.Disk{}
	file := filepath.Join(t.TempDir(), "game.json")
	r.must(registry.SaveGame(r.World, folder, file))

	other := newRoom(t, nil)
	loaded, err := components.NewRegistry(other.Runtime.Assets()).LoadGame(other.World, folder, file)
	r.must(err)
	if off := runtimetest.Difference(other.picture(), want, 0); off > 0 || !loaded.Exact {
		t.Errorf("after a load %v of the picture differs, and Exact is %v", off, loaded.Exact)
	}
}

func TestValuesThatAreNotNumbersHarmNoOtherLight(t *testing.T) {
	nan, infinite := float32(math.NaN()), float32(math.Inf(1))
	for _, bad := range []float32{nan, infinite, -infinite, -1, 1e30} {
		for field := range 8 {
			r := newRoom(t, nil)
			r.World.Spawn(geom.At(64, 64), flood().WithShadows(1))
			r.World.Spawn(geom.At(bad, 0), light.Occluder{Shape: collide.Box(4, 4)})
			r.World.Spawn(geom.At(9, 9), light.Occluder{Shape: collide.Box(4, 4)})
			for kind := range light.KindSun + 1 {
				l := light.Cone(50, 1, runtime.RGB(0x00ff00)).WithShadows(1)
				l.Kind = kind
				*[]*float32{&l.Intensity, &l.Radius, &l.Offset.X, &l.Angle, &l.Spread, &l.Flicker, &l.Softness, &l.Height}[field] = bad
				r.World.Spawn(geom.At(20, 20), l)
			}
			r.expect(fmt.Sprintf("with %v in field %d", bad, field), 64, 64, floor)
		}
	}
}

func TestLightsSurviveTheClearingOfResources(t *testing.T) {
	r := newRoom(t, nil)
	r.World.Spawn(geom.At(64, 64), flood().WithShadows(1))
	r.expect("at first", 5, 5, floor)
	r.Runtime.Assets().Clear()
	r.Runtime.PollEvents()
	r.expect("afterwards", 5, 5, floor)
}

func TestUnloadFreesEveryResource(t *testing.T) {
	r := newRoom(t, nil)
	ecs.Get[light.Ambient](r.World, r.ambient).Bloom = 1
	r.World.Spawn(geom.At(64, 64), flood().WithShadows(1), sprite.Centered(r.square), runtime.Glow{Strength: 1})
	before := len(r.Runtime.Assets().Resources())
	r.Draw()
	r.lights.Unload()
	if after := len(r.Runtime.Assets().Resources()); after != before {
		t.Errorf("%d resources before, and %d after", before, after)
	}
	r.expect("drawn again", 5, 5, floor)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r, _ := newWalledRoom(t)
	r.TicksPerFrame = 1
	ecs.Get[light.Ambient](r.World, r.ambient).Bloom = 1
	r.World.Spawn(geom.At(20, 20), light.Point(50, white).WithShadows(2), sprite.Centered(r.square), runtime.Glow{Strength: 1})
	r.World.Spawn(geom.At(80, 20), light.Cone(50, 1, white), light.Occluder{Shape: collide.Circle(4)})
	spinner := r.World.Spawn(geom.At(30, 30), light.Sun(1, white).WithShadows(1), light.Occluder{Shape: collide.Box(6, 6)})
	r.Add(engine.Tick, "spin", func() {
		ecs.Get[geom.Transform](r.World, spinner).Rotation += 0.1
		r.lights.CanSee(geom.V(0, 0), geom.V(100, 100))
	})
	for range 70 {
		r.Frame()
	}
	if n := testing.AllocsPerRun(20, r.Frame); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}
