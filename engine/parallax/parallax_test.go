package parallax_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/engine/parallax"
	"github.com/sortie/sortie/engine/sprite"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
)

// strip is a game whose screen is one row of eight pixels, each of which is read as a letter.
type strip struct {
	*engine.Engine
	rt     *runtime.Runtime
	layers *parallax.System
}

func newStrip() strip {
	rt, _, err := headless.New(runtime.Config{Width: 8, Height: 1})
	if err != nil {
		log.Panic(err)
	}
	e := engine.New(rt, 1)
	e.TicksPerFrame = 1
	e.Add(engine.Draw, "clear", func() { rt.ClearWindow(runtime.Color{R: '.', A: 255}) })
	return strip{e, rt, parallax.Install(e, sprite.Install(e))}
}

func (s strip) look(letters string) runtime.Look {
	picture := image.NewNRGBA(image.Rect(0, 0, len(letters), 1))
	for x := range len(letters) {
		picture.SetNRGBA(x, 0, color.NRGBA{R: letters[x], A: 255})
	}
	texture, err := s.rt.NewTexture(picture)
	if err != nil {
		log.Panic(err)
	}
	id, err := s.rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		log.Panic(err)
	}
	return runtime.Look{Sprite: id}
}

func (s strip) show(scroll, zoom float32) (letters string) {
	s.rt.SetCamera(runtime.Camera{Center: geom.V(scroll+4, 0.5), Zoom: zoom})
	s.Frame()
	picture := s.rt.Screenshot()
	for x := range 8 {
		letters += string(rune(picture.RGBAAt(x, 0).R))
	}
	return letters
}

func TestLayersScrollAndRepeat(t *testing.T) {
	half := geom.V(0.5, 0)
	for _, test := range []struct {
		layer        parallax.Layer
		scroll, zoom float32
		want         string
	}{
		{parallax.Layer{Offset: geom.V(2, 0)}, 1000, 1, "..abc..."},
		{parallax.Layer{Offset: geom.V(4, 0), Factor: half}, 6, 1, ".abc...."},
		{parallax.Layer{Factor: half, RepeatX: true}, -2, 1, "cabcabca"},
		{parallax.Layer{Factor: half, RepeatX: true, RepeatY: true, Offset: geom.V(0, 77)}, 600_002, 1, "bcabcabc"},
		{parallax.Layer{Factor: geom.V(2, 0), RepeatX: true, Gap: geom.V(2, 0)}, 1, 1, "c..abc.."},
		{parallax.Layer{RepeatX: true, Drift: geom.V(-1, 0), DriftedX: 3e12}, 0, 1, "bcabcabc"},
		{parallax.Layer{RepeatX: true}, 50, 2, "ccaabbcc"},
		{parallax.Layer{RepeatX: true, Gap: geom.V(-3, 0)}, 0, 1, "abc....."},
		{parallax.Layer{Hidden: true}, 0, 1, "........"},
	} {
		s := newStrip()
		test.layer.Look = s.look("abc")
		s.World.Spawn(test.layer)
		if got := s.show(test.scroll, test.zoom); got != test.want {
			t.Errorf("%+v at %v shows %s, want %s", test.layer, test.scroll, got, test.want)
		}
		s.rt.Close()
	}
}

func TestSnapLeavesNoSeamAtAnyScroll(t *testing.T) {
	s := newStrip()
	defer s.rt.Close()
	s.layers.Snap = true
	s.World.Spawn(parallax.Layer{Look: s.look("abc"), Factor: geom.V(0.35, 0), RepeatX: true})
	for step := range 200 {
		if got := s.show(float32(step-100)/4, 1); !strings.Contains(strings.Repeat("abc", 4), got) {
			t.Fatalf("step %d shows %s", step, got)
		}
	}
	if n := testing.AllocsPerRun(10, func() { s.layers.Tick(); s.layers.Draw(0, 0, 1); s.rt.UpdateWindow() }); n != 0 {
		t.Errorf("%v allocations in a frame", n)
	}
}

func Example() {
	game := newStrip()
	defer game.rt.Close()
	game.World.Spawn(parallax.Layer{Look: game.look("|"), Factor: geom.V(2, 0), Offset: geom.V(7, 0), Order: 1})
	game.World.Spawn(parallax.Layer{Look: game.look("^"), Factor: geom.V(0.5, 0), Offset: geom.V(1, 0)})
	game.World.Spawn(parallax.Layer{Look: game.look("~"), RepeatX: true, Order: -1})
	game.World.Spawn(geom.At(3, 0), sprite.Sprite{Look: game.look("ship")})
	fmt.Println(game.show(0, 1))
	fmt.Println(game.show(2, 1))
	// Output:
	// ~^~ship|
	// ^sh|p~~~
}

func TestAPictureOnePixelWideFillsAWideScreen(t *testing.T) {
	s := newStrip()
	s.rt.SetLogicalSize(3840, 1)
	s.World.Spawn(parallax.Layer{Look: s.look("a"), RepeatX: true})
	s.Frame()
	if got := s.rt.Screenshot().RGBAAt(3839, 0).R; got != 'a' {
		t.Errorf("the last pixel is %q", got)
	}
}

func TestBackdropIsBehindAMapAndOverAGamesOwnClearing(t *testing.T) {
	for order, want := range map[engine.Order]uint8{engine.MapOrder: 0, engine.WorldOrder: 255} {
		rt, _, err := headless.New(runtime.Config{Width: 8, Height: 1})
		if err != nil {
			t.Fatal(err)
		}
		e := engine.New(rt, 1)
		e.AddAt(engine.Draw, order, "black", func() { rt.ClearWindow(color.Black) })
		parallax.Install(e, sprite.Install(e))
		white := image.NewGray(image.Rect(0, 0, 1, 1))
		white.Pix[0] = 255
		texture, _ := rt.NewTexture(white)
		dot, _ := rt.NewSprite(assets.Sprite{Texture: texture})
		e.World.Spawn(parallax.Layer{Look: runtime.Look{Sprite: dot}})
		e.Draw()
		if got := rt.Screenshot().Pix[0]; got != want {
			t.Errorf("with black drawn at order %d the backdrop's pixel is %d, want %d", order, got, want)
		}
		_ = rt.Close()
	}
}
