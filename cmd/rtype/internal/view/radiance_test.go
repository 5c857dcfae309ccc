package view

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func TestOnlyAMostlyBrightSpriteGivesLight(t *testing.T) {
	// A bar of 8 by 2 pixels is steel, but for its left half, which is fire.
	picture := image.NewNRGBA(image.Rect(0, 0, 10, 2))
	draw.Draw(picture, image.Rect(2, 0, 10, 2), image.NewUniform(color.NRGBA{90, 90, 110, 255}), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(2, 0, 6, 2), image.NewUniform(color.NRGBA{255, 128, 0, 255}), image.Point{}, draw.Src)
	bar, orange := image.Rect(2, 0, 10, 2), runtime.RGB(0xff8000)

	for name, c := range map[string]struct {
		sprite assets.Sprite
		want   radiance
	}{
		"half fire":      {assets.Sprite{Region: bar, Origin: geom.V(4, 1)}, radiance{8, orange, geom.R(-4, -1, 4, 2)}},
		"trimmed":        {assets.Sprite{Region: bar, Offset: image.Pt(3, 5)}, radiance{8, orange, geom.R(3, 5, 4, 2)}},
		"stored turned":  {assets.Sprite{Region: bar, Rotated: true}, radiance{8, orange, geom.R(0, 4, 2, 4)}},
		"one fifth fire": {assets.Sprite{Region: image.Rect(5, 0, 10, 2)}, radiance{}},
	} {
		if got := measure(picture, &c.sprite); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
