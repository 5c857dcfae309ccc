package runtimetest

import (
	"image"
	"image/color"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// These are the colours of a normal map that faces right and up, and what the G-buffer holds for them.
var (
	flat                    = color.RGBA{A: 255}
	facesRight, storedRight = color.RGBA{230, 128, 200, 255}, color.RGBA{230, 127, 255, 255}
	facesUp, storedUp       = color.RGBA{128, 230, 200, 255}, color.RGBA{128, 25, 255, 255}
)

// checkNormal draws a sprite and checks what the G-buffer has for it: flat if it has no normal map, or the backend no shaders.
func (t *Trial) checkNormal(target runtime.TextureID, sprite runtime.SpriteID, want color.RGBA) {
	t.t.Helper()
	t.BeginGBuffer(runtime.GBuffer{Normals: target})
	t.DrawSprite(sprite, geom.Vec{})
	used := t.EndGBuffer().Normals
	if want == flat || !t.Capabilities().Shaders {
		t.Check(used == 0, "the normals were drawn, though all are flat")
		return
	}
	t.CheckPixel(t.ReadPixels(used), 2, 2, want)
}

var normalMapCases = []Case{
	{"a normal map is found by name, and follows reloads and the atlas", func(t *Trial) {
		target := t.target(width, height)
		t.AddFile("stone.png", t.encode(solid(8, 8, white)))
		t.AddFile("stone_n.png", t.encode(solid(8, 8, facesRight)))
		stone := t.loadSprite("stone.png")
		t.checkNormal(target, stone, storedRight)

		t.AddFile("stone_n.png", t.encode(solid(4, 4, facesUp)))
		t.Assets().Touch("stone_n.png")
		t.Frame()
		t.checkNormal(target, stone, storedUp)

		// This makes the atlas grow, and has no normal map of its own.
		large := t.sprite(solid(1000, 1000, white))
		t.checkNormal(target, stone, storedUp)
		t.UnloadSprite(stone)
		t.Frame()
		_, isKept := assets.Find[assets.Texture](t.Assets(), "stone_n.png")
		t.Check(!isKept, "the normal map outlasts its image")
		t.checkNormal(target, large, flat)
	}},
	{"a normal map can be set and taken away", func(t *Trial) {
		target := t.target(width, height)
		texture := t.texture(solid(8, 8, white))
		sprite := t.newSprite(assets.Sprite{Texture: texture})
		normals := t.texture(solid(8, 8, facesUp))
		t.SetNormalMap(texture, normals)
		t.checkNormal(target, sprite, storedUp)
		t.UpdateTexture(normals, image.Point{}, solid(8, 8, facesRight))
		t.checkNormal(target, sprite, storedRight)
		t.SetNormalMap(texture, 0)
		t.checkNormal(target, sprite, flat)
	}},
}
