package runtimetest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// pictureCases compares scenes with data/pictures. To make those again, run the
// headless backend's tests with SORTIE_WRITE_PICTURES set to that folder, and look at them.
func pictureCases() (cases []Case) {
	for _, scene := range scenes {
		cases = append(cases, Case{"picture/" + scene.name, func(t *Trial) {
			sprite := t.sprite(Pattern(16, 16))
			draw := func() { scene.draw(t, sprite) }
			if dir := os.Getenv("SORTIE_WRITE_PICTURES"); dir != "" {
				t.Must(os.WriteFile(filepath.Join(dir, scene.name+".png"), t.encode(t.Shot(draw)), 0o600))
			}
			encoded, err := data.ReadFile("data/pictures/" + scene.name + ".png")
			t.Must(err)
			want, err := png.Decode(bytes.NewReader(encoded))
			t.Must(err)
			// The first time fills the caches, and the later ones use them.
			for range 3 {
				t.CheckPicture(scene.name, t.Shot(draw), want, 3, 0.002)
				t.Frame()
			}
		}})
	}
	return cases
}

var scenes = []struct {
	name string
	draw func(t *Trial, sprite runtime.SpriteID)
}{
	{"sprites", drawSprites},
	{"linear", func(t *Trial, sprite runtime.SpriteID) {
		t.SetFilter(runtime.FilterLinear)
		drawSprites(t, sprite)
	}},
	{"shapes", drawShapes},
	{"text", func(t *Trial, _ runtime.SpriteID) {
		t.FillRectangle(geom.R(80, 0, 1, 60), red)
		t.DrawText("Left AVAWA", geom.V(80, 0), runtime.TextStyle{Size: 12})
		t.DrawText("Centre", geom.V(80, 14), runtime.TextStyle{Align: runtime.AlignCenter, Tint: orange.Tint()})
		t.DrawTextBytes([]byte("Right\nλόγος"), geom.V(80, 32), runtime.TextStyle{Size: 11.5, Align: runtime.AlignRight})
		t.DrawText("These words wrap at ninety pixels.", geom.V(2, 64), runtime.TextStyle{Size: 12, Wrap: 90, LineSpacing: 1.2})
		t.DrawText("Qg", geom.V(125, 85), runtime.TextStyle{Size: 44, Align: runtime.AlignCenter, Middle: true, Tint: green.Fade(0.5).Tint()})
	}},
	{"camera", func(t *Trial, sprite runtime.SpriteID) {
		t.SetClip(geom.R(8, 4, 140, 100))
		t.ClearWindow(color.RGBA{0, 0, 60, 255})
		t.SetCamera(runtime.Camera{Center: geom.V(60, 40), Zoom: 1.7, Rotation: 0.3})
		drawShapes(t, sprite)
		t.DrawSprite(sprite, geom.V(52, 32))
	}},
	{"blends", func(t *Trial, sprite runtime.SpriteID) {
		t.FillRectangle(geom.R(0, 20, width, 20), orange)
		for blend := range runtime.BlendCopy + 1 {
			t.SetBlend(blend)
			x := 4 + 39*float32(blend)
			t.DrawSpriteAs(runtime.Look{Sprite: sprite}, geom.At(x, 4).Scaled(2))
			t.DrawSpriteAs(runtime.Look{Sprite: sprite, Tint: runtime.Opacity(0.5)}, geom.At(x, 38).Scaled(2))
			t.FillCircle(geom.V(x+16, 95), 15, green.Fade(0.6))
		}
	}},
	{"triangles", func(t *Trial, sprite runtime.SpriteID) {
		t.DrawTriangles(0, []runtime.Vertex{
			{Position: geom.V(5, 110), Tint: red.Tint()}, {Position: geom.V(40, 6), Tint: green.Tint()}, {Position: geom.V(75, 90), Tint: blue.Fade(0).Tint()},
		}, []uint32{0, 1, 2})
		t.DrawTriangles(sprite, []runtime.Vertex{
			{Position: geom.V(85, 10)}, {Position: geom.V(150, 20), Source: geom.V(16, 0)},
			{Position: geom.V(155, 110), Source: geom.V(16, 16)}, {Position: geom.V(80, 95), Source: geom.V(0, 16)},
		}, []uint32{0, 1, 2, 0, 3, 2})
	}},
	{"target", func(t *Trial, sprite runtime.SpriteID) {
		target := t.target(40, 30)
		t.SetTarget(target)
		t.FillCircle(geom.V(20, 15), 14, blue.Fade(0.5))
		t.DrawSprite(sprite, geom.V(2, 2))
		t.ResetTarget()
		t.DrawTexture(target, geom.At(4, 4), 0)
		t.UpdateTexture(target, image.Pt(30, 20), solid(6, 6, red))
		t.DrawTexture(target, geom.At(70, 10).Scaled(2).Rotated(0.4), orange.Tint())
		t.UnloadTexture(target)
	}},
}

func drawSprites(t *Trial, sprite runtime.SpriteID) {
	t.DrawSprite(sprite, geom.V(2, 2))
	t.DrawSprite(sprite, geom.V(20.5, 2.5))
	t.DrawSprite(sprite, geom.V(-6, 108))
	t.DrawSprites([]runtime.Look{
		{Sprite: sprite, FlipX: true},
		{Sprite: sprite, FlipY: true},
		{Sprite: sprite, Tint: orange.Tint()},
		{Sprite: sprite, Tint: runtime.Opacity(0.4)},
		{Sprite: sprite, Source: runtime.Region{X: 2, Y: 1, Width: 8, Height: 8}},
		{Sprite: sprite},
		{Sprite: sprite, Centered: true},
		{Sprite: sprite, Origin: geom.V(16, 16)},
		{Sprite: sprite},
		{Sprite: sprite},
	}, []geom.Transform{
		geom.At(40, 2), geom.At(58, 2), geom.At(76, 2), geom.At(94, 2), geom.At(114, 2).Scaled(3),
		geom.At(2, 24).Scaled(3), geom.At(84, 56).Scaled(2.5).Rotated(0.6), geom.At(150, 70).Rotated(geom.Turn / 4),
		{Position: geom.V(70, 90), Scale: geom.V(-3, 1.5)}, geom.At(190, 100).Scaled(4).Rotated(2.8),
	})
}

func drawShapes(t *Trial, _ runtime.SpriteID) {
	t.FillRectangle(geom.R(4, 4, 30, 20), red)
	t.DrawRectangle(geom.R(20, 14, 40, 30), 4, white.Fade(0.5))
	t.FillCircle(geom.V(90, 26), 20, orange)
	t.FillRectangle(geom.R(100.5, 30.5, 20, 20), blue.Fade(0.7))
	t.DrawCircle(geom.V(130, 85), 25, 5, green.Fade(0.5))
	t.FillCircle(geom.V(140, 10), 3, white)
	for i := range 7 {
		t.DrawLine(geom.V(20, 60), geom.V(20, 60).Add(geom.Polar(55, float32(i)*geom.Turn/24)), 1+float32(i)/2, white)
	}
}
