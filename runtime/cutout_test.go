package runtime_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

func TestALargeSpriteIsDrawnOnlyWhereItShows(t *testing.T) {
	rt, _, _ := start(t)
	stars := image.NewNRGBA(image.Rect(0, 0, 512, 256))
	stars.Set(2, 2, color.White)
	stars.Set(60, 60, color.White)
	stars.Set(500, 250, color.White)
	texture, err := rt.NewTexture(stars)
	if err != nil {
		t.Fatal(err)
	}
	sprite, err := rt.NewSprite(assets.Sprite{Texture: texture})
	if err != nil {
		t.Fatal(err)
	}
	quads := func() int {
		rt.DrawSprite(sprite, geom.Vec{})
		rt.UpdateWindow()
		return rt.DrawStats().Quads
	}
	if got := quads(); got != 2 {
		t.Errorf("two stars in view took %d quads", got)
	}

	rt.SetFilter(runtime.FilterLinear)
	if got := quads(); got != 1 {
		t.Errorf("the sprite was cut into %d quads although the filter reads across the cuts", got)
	}

	rt.SetFilter(runtime.FilterNearest)
	rt.UpdateTexture(texture, image.Pt(30, 30), stars.SubImage(image.Rect(2, 2, 3, 3)))
	quads()
	if rt.Screenshot().RGBAAt(30, 30).R != 255 {
		t.Error("a star that was added later is missing")
	}
}
