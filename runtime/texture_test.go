package runtime_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/runtimetest"
)

func filled(size image.Point, c color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

// Draws wait in a queue while the atlas grows, and while their textures change and go.
func TestWhatWasDrawnSurvivesLaterChanges(t *testing.T) {
	type picture struct {
		texture runtime.TextureID
		sprite  runtime.SpriteID
		pixels  *image.RGBA
	}
	for seed := range uint64(6) {
		rt, _, _ := start(t)
		random, want := rand.New(rand.NewPCG(seed, 1)), rt.Screenshot()
		point := func(limit int) image.Point { return image.Pt(1+random.IntN(limit), 1+random.IntN(limit)) }
		var live []picture
		for step := range 400 {
			c, i := runtime.RGB(random.Uint32()), random.IntN(max(len(live), 1))
			switch choice := random.IntN(10); {
			case choice < 2 || len(live) == 0:
				p := picture{pixels: filled(point(16<<(2*random.IntN(3))), c)}
				p.texture = must(rt.NewTexture(p.pixels))
				p.sprite = must(rt.NewSprite(assets.Sprite{Texture: p.texture}))
				live = append(live, p)
			case choice == 2:
				rt.UnloadSprite(live[i].sprite)
				rt.UnloadTexture(live[i].texture)
				live = slices.Delete(live, i, i+1)
			case choice == 3:
				patch := filled(live[i].pixels.Rect.Max.Div(2), c)
				rt.UpdateTexture(live[i].texture, image.Point{}, patch)
				draw.Draw(live[i].pixels, patch.Rect, patch, image.Point{}, draw.Src)
			default:
				at := point(80).Sub(image.Pt(20, 20))
				rt.DrawSprite(live[i].sprite, geom.V(float32(at.X), float32(at.Y)))
				draw.Draw(want, live[i].pixels.Rect.Add(at), live[i].pixels, image.Point{}, draw.Src)
			}
			if step%10 == 9 && runtimetest.Difference(rt.Screenshot(), want, 0) != 0 {
				t.Fatalf("seed %d: the picture is wrong by step %d", seed, step)
			}
		}
	}
}

func TestACappedTextureIsUpdatedInItsOwnCoordinates(t *testing.T) {
	red, blue := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 0, 255, 255}
	var file bytes.Buffer
	img := must(igxi.Build(igxi.Type2D, []image.Image{filled(image.Pt(32, 32), red)}, igxi.BuildOptions{Formats: []igxi.Format{igxi.RGBA8}, Mips: 3}))
	if err := igxi.Encode(&file, img); err != nil {
		t.Fatal(err)
	}
	rt, _, err := headless.New(runtime.Config{Width: 32, Height: 32, MaxTextureSize: 8, Files: fstest.MapFS{"a.igxi": {Data: file.Bytes()}}})
	if err != nil {
		t.Fatal(err)
	}
	defer rt.Close()
	texture := must(rt.LoadTexture("a.igxi"))
	rt.UpdateTexture(texture, image.Pt(16, 24), filled(image.Pt(16, 8), blue))
	rt.DrawTexture(texture, geom.At(0, 0), 0)
	want := filled(image.Pt(32, 32), red)
	draw.Draw(want, image.Rect(16, 24, 32, 32), image.NewUniform(blue), image.Point{}, draw.Src)
	if runtimetest.Difference(rt.Screenshot(), want, 0) != 0 {
		t.Error("the patch is in the wrong place")
	}
}

func TestAnEndlessImageIsRefusedBeforeItIsCopied(t *testing.T) {
	rt, _, _ := start(t)
	if _, err := rt.NewTexture(image.White); err == nil || !strings.Contains(err.Error(), "limit of 16384") {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestClosingTwiceFreesOnce(t *testing.T) {
	rt, _, _ := start(t)
	for range 2 {
		if err := rt.Close(); err != nil || rt.DrawStats().Textures != 0 {
			t.Errorf("%d textures are held: %v", rt.DrawStats().Textures, err)
		}
	}
}

func TestEveryChannelAndAlphaIsPremultipliedToTheNearest(t *testing.T) {
	rt, _, _ := start(t)
	img := image.NewNRGBA(image.Rect(-3, -2, 260, 260))
	for i := range 1 << 16 {
		img.SetNRGBA(i%256, i/256, color.NRGBA{uint8(i), ^uint8(i), uint8(i * 7), uint8(i / 256)})
	}
	part := img.SubImage(image.Rect(0, 0, 256, 256))
	made, updated := must(rt.NewTexture(part)), must(rt.NewRenderTarget(256, 256))
	rt.UpdateTexture(updated, image.Point{}, part)
	for _, got := range []*image.RGBA{rt.ReadPixels(made), rt.ReadPixels(updated)} {
		for i := range 1 << 16 {
			c := img.NRGBAAt(i%256, i/256)
			times := func(v uint8) uint8 { return uint8((int(v)*int(c.A) + 127) / 255) }
			if got, want := got.RGBAAt(i%256, i/256), (color.RGBA{times(c.R), times(c.G), times(c.B), c.A}); got != want {
				t.Fatalf("%v became %v, want %v", c, got, want)
			}
		}
	}
}
