package runtimetest

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

var filters = []runtime.Filter{runtime.FilterNearest, runtime.FilterLinear}

var drawingCases = []Case{
	{"blend arithmetic", func(t *Trial) {
		t.ClearWindow(color.RGBA{200, 100, 50, 255})
		for blend := range runtime.BlendCopy + 1 {
			t.SetBlend(blend)
			t.FillRectangle(geom.R(float32(blend), 0, 1, 1), runtime.Color{R: 255, G: 128, A: 128})
		}
		shot := t.Screenshot()
		for x, want := range []color.RGBA{{228, 114, 25, 255}, {255, 164, 50, 255}, {200, 75, 25, 255}, {128, 64, 0, 128}} {
			t.CheckPixel(shot, x, 0, want)
		}
	}},
	{"a light map darkens and brightens", func(t *Trial) {
		t.ClearWindow(color.RGBA{200, 100, 100, 255})
		t.SetBlend(runtime.BlendLight)
		t.FillRectangle(geom.R(0, 0, 1, 1), runtime.RGB(0xff40c0))
		t.CheckPixel(t.Screenshot(), 0, 0, color.RGBA{255, 50, 151, 255})
	}},
	{"a pane stands for the picture", func(t *Trial) {
		pane := geom.R(100, 20, 40, 30)
		t.SetPane(pane)
		t.ClearWindow(red)
		t.FillRectangle(geom.R(-5, -5, 6, 6), green)
		t.SetCamera(runtime.Camera{Center: geom.V(500, 500)})
		t.FillRectangle(geom.R(500, 500, 1, 1), green)
		t.Check(t.VisibleArea() == geom.R(480, 485, 40, 30), "%v is visible", t.VisibleArea())
		t.SetClip(geom.R(39, 29, 50, 50))
		t.ClearWindow(green)
		shot := t.Screenshot()
		for at, want := range map[image.Point]runtime.Color{
			{99, 19}: black, {100, 20}: green, {101, 21}: red, {120, 35}: green, {138, 48}: red, {139, 49}: green, {140, 50}: black,
		} {
			t.CheckPixel(shot, at.X, at.Y, color.RGBA(want))
		}
		t.SetTarget(t.target(8, 8))
		t.Check(t.Pane() == geom.R(0, 0, 8, 8), "a render target has the pane %v", t.Pane())
	}},
	{"no seams between tiles", func(t *Trial) {
		sheet := solid(24, 24, red)
		draw.Draw(sheet, image.Rect(8, 8, 16, 16), image.NewUniform(green), image.Point{}, draw.Src)
		// Translucent, so that an overlap shows as well as a gap.
		look := runtime.Look{Sprite: t.sprite(sheet), Source: runtime.Region{X: 8, Y: 8, Width: 8, Height: 8}, Tint: runtime.Opacity(0.5)}
		for i, zoom := range []float32{1, 1, 0.77, 1.37, 2, 3.333, 2.5, 7.1} {
			for _, filter := range filters {
				shot := t.Shot(func() {
					t.SetFilter(filter)
					t.SetCamera(runtime.Camera{Center: geom.V(5000.5, 3000.25).Add(geom.V(0.1237, 0.25).Scale(float32(i))), Zoom: zoom})
					for tile := range 32 * 32 {
						t.DrawSpriteAs(look, geom.At(float32(4872+tile%32*8), float32(2872+tile/32*8)))
					}
				})
				t.CheckPicture("tiles", shot, solid(width, height, color.RGBA{45, 173, 45, 255}), 2, 0)
			}
		}
	}},
	{"no dark fringes or bleeding", func(t *Trial) {
		dot := image.NewNRGBA(image.Rect(0, 0, 4, 4))
		dot.Set(1, 1, white)
		t.sprite(solid(4, 4, black))
		sprite := t.sprite(dot)
		t.sprite(solid(4, 4, black))
		t.ClearWindow(color.White)
		t.SetFilter(runtime.FilterLinear)
		t.DrawSpriteAs(runtime.Look{Sprite: sprite, Centered: true}, geom.At(80.3, 60.6).Scaled(19.7).Rotated(0.2))
		t.CheckPicture("white on white", t.Screenshot(), solid(width, height, white), 1, 0)
	}},
	{"a half pixel shifts without distorting", func(t *Trial) {
		sprite := t.sprite(Pattern(37, 37))
		whole := t.Shot(func() { t.DrawSprite(sprite, geom.V(10, 10)) })
		for _, offset := range []float32{-0.49, 0.3, 0.5} {
			t.CheckPicture("shifted", t.Shot(func() { t.DrawSprite(sprite, geom.V(10+offset, 10+offset)) }), whole, 0, 0)
		}
	}},
	{"trimmed and turned frames", func(t *Trial) {
		frame := image.NewNRGBA(image.Rect(0, 0, 30, 20))
		content, turned := Pattern(16, 12), image.NewNRGBA(image.Rect(0, 0, 20, 20))
		draw.Draw(frame, content.Rect.Add(image.Pt(9, 3)), content, image.Point{}, draw.Src)
		for i := range 16 * 12 {
			turned.Set(2+11-i/16, 1+i%16, content.At(i%16, i/16))
		}
		origin := geom.V(4, 6)
		plain := t.newSprite(assets.Sprite{Texture: t.texture(frame), Origin: origin})
		packed := t.newSprite(assets.Sprite{
			Texture: t.texture(turned), Region: image.Rect(2, 1, 14, 17), Rotated: true, Offset: image.Pt(9, 3), Size: image.Pt(30, 20), Origin: origin,
		})
		t.Check(t.SpriteBounds(packed) == geom.R(-4, -6, 30, 20), "the bounds are %v", t.SpriteBounds(packed))
		for _, look := range []runtime.Look{{}, {FlipX: true}, {FlipY: true, Centered: true}, {Source: runtime.Region{X: 12, Y: 1, Width: 16, Height: 9}, FlipX: true}} {
			shot := func(sprite runtime.SpriteID) *image.RGBA {
				look.Sprite = sprite
				return t.Shot(func() { t.DrawSpriteAs(look, geom.Transform{Position: geom.V(70, 50), Scale: geom.V(2, 3)}) })
			}
			t.CheckPicture("packed", shot(packed), shot(plain), 0, 0)
		}
	}},
	{"images, text and rectangles share a batch", func(t *Trial) {
		// Enough to make the atlas grow twice.
		var sprites []runtime.SpriteID
		for i := range 100 {
			sprites = append(sprites, t.sprite(solid(120, 120, runtime.RGB(uint32(i)<<17))))
		}
		for range 2 {
			for i, sprite := range sprites {
				t.DrawSprite(sprite, geom.V(float32(i), 0))
				t.DrawText("x", geom.V(0, 50), runtime.TextStyle{})
				t.FillRectangle(geom.R(0, 100, 5, 5), blue)
				t.DrawSprite(sprite, geom.V(-500, 0))
			}
			t.Frame()
		}
		stats := t.DrawStats()
		t.Check(stats.DrawCalls == 1 && stats.Quads == 300, "want 300 visible quads in one call, got %+v", stats)
		shot := t.Screenshot()
		for i := range sprites {
			t.CheckPixel(shot, i, 0, color.RGBA{uint8(2 * i), 0, 0, 255})
		}
	}},
	{"unloading in mid-frame", func(t *Trial) {
		t.AddFile("red.png", t.encode(solid(8, 8, red)))
		sprite := t.loadSprite("red.png")
		t.Check(t.loadSprite("red.png") == sprite, "a second load gave another ID")
		t.DrawSprite(sprite, geom.V(0, 0))
		t.UnloadSprite(sprite)
		t.DrawSprite(t.sprite(solid(8, 8, green)), geom.V(20, 0))
		t.DrawSprite(sprite, geom.V(40, 0))
		t.DrawSprite(sprite, geom.V(40, 0))
		t.DrawSprite(t.loadSprite("red.png"), geom.V(60, 0))
		shot := t.Screenshot()
		for i, want := range []runtime.Color{red, green, runtime.RGB(0xff00ff), red} {
			t.CheckPixel(shot, 20*i+1, 1, opaque(want))
		}
		log := t.TakeLog()
		t.Check(strings.Count(log, "\n") == 1, "want one warning for the stale sprite, got:\n%s", log)
	}},
	{"unloading frees the GPU", func(t *Trial) {
		t.AddFile("small.png", t.encode(Pattern(40, 40)))
		held := func() [3]int { s := t.DrawStats(); return [3]int{s.Textures, s.TextureBytes, s.AtlasPixels} }
		before := held()
		for i := range 200 {
			sprite, target := t.loadSprite("small.png"), t.target(16+i, 16)
			t.DrawSprite(sprite, geom.Vec{})
			t.DrawTexture(target, geom.At(0, 0), 0)
			t.UnloadSprite(sprite)
			t.UnloadTexture(target)
		}
		t.Check(held() == before, "textures, bytes and atlas pixels went from %v to %v", before, held())
	}},
	{"updating and reading textures", func(t *Trial) {
		for _, size := range []image.Point{{9, 7}, {1500, 7}} {
			want := Pattern(size.X, size.Y)
			texture := t.texture(want)
			t.Check(t.TextureSize(texture) == size, "the size is %v, want %v", t.TextureSize(texture), size)
			t.DrawTexture(texture, geom.At(0, 0), 0)
			t.UpdateTexture(texture, image.Pt(1, 0), solid(20, 20, red).SubImage(image.Rect(5, 5, 8, 7)))
			t.CheckPixel(t.Screenshot(), 1, 0, color.RGBA(want.NRGBAAt(1, 0)))
			draw.Draw(want, image.Rect(1, 0, 4, 2), image.NewUniform(red), image.Point{}, draw.Src)
			t.CheckPicture("updated", t.ReadPixels(texture), want, 1, 0)
		}
	}},
	{"overlay", func(t *Trial) {
		t.ClearWindow(red)
		t.SetOverlayTarget()
		t.FillRectangle(geom.R(1, 1, 1, 1), blue.Fade(0.5))
		t.ResetTarget()
		shot := t.WindowScreenshot()
		t.CheckPixel(shot, 1, 1, color.RGBA{127, 0, 128, 255})
		t.CheckPixel(shot, 0, 0, opaque(red))
		t.CheckPixel(t.Screenshot(), 0, 0, opaque(red))
		count := t.FrameCount()
		t.UpdateWindow()
		t.CheckPicture("just shown", t.WindowScreenshot(), shot, 0, 0)
		t.PollEvents()
		t.Check(t.FrameCount() == count+1, "the frame count went from %d to %d", count, t.FrameCount())
		t.CheckPixel(t.WindowScreenshot(), 1, 1, opaque(red))
	}},
}
