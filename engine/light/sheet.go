package light

import (
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// sheet is a texture of this package's own, with a sprite of all of it. It is made when it is first
// needed, and again if the game has cleared its resources.
type sheet struct {
	texture runtime.TextureID
	sprite  runtime.SpriteID
	size    image.Point
}

func (s *sheet) isLoaded(rt runtime.IRuntime) bool {
	_, hasTexture := assets.Get(rt.Assets(), s.texture)
	_, hasSprite := assets.Get(rt.Assets(), s.sprite)
	return hasTexture && hasSprite
}

// paint makes s a picture, unless it is one.
func (s *sheet) paint(rt runtime.IRuntime, picture func() image.Image) {
	if !s.isLoaded(rt) {
		texture, err := rt.NewTexture(picture())
		s.replace(rt, texture, err)
	}
}

// fit makes s a render target of at least the given size. It loses its contents if it has to grow.
func (s *sheet) fit(rt runtime.IRuntime, size image.Point) {
	if s.size.X >= size.X && s.size.Y >= size.Y && s.isLoaded(rt) {
		return
	}
	s.size = image.Pt(max(s.size.X, size.X), max(s.size.Y, size.Y))
	texture, err := rt.NewRenderTarget(s.size.X, s.size.Y)
	s.replace(rt, texture, err)
}

func (s *sheet) unload(rt runtime.IRuntime) {
	rt.UnloadSprite(s.sprite)
	rt.UnloadTexture(s.texture)
}

func (s *sheet) replace(rt runtime.IRuntime, texture runtime.TextureID, err error) {
	s.unload(rt)
	s.texture = texture
	if err == nil {
		s.sprite, err = rt.NewSprite(assets.Sprite{Texture: texture})
	}
	rt.Assets().Warn(err)
}

// part returns the look of an area of s, which is on whole pixels.
func (s *sheet) part(area geom.Rect) runtime.Look {
	size := area.Size()
	region := runtime.Region{X: uint16(area.Min.X), Y: uint16(area.Min.Y), Width: uint16(size.X), Height: uint16(size.Y)}
	return runtime.Look{Sprite: s.sprite, Source: region}
}

// target has the runtime draw on s, within an area.
func (s *sheet) target(rt runtime.IRuntime, area geom.Rect) {
	rt.SetTarget(s.texture)
	rt.SetClip(area)
}

func wholePixels(v geom.Vec) image.Point { return image.Pt(int(v.X), int(v.Y)) }

// ceil rounds both coordinates up.
func ceil(v geom.Vec) geom.Vec { return geom.V(-geom.Floor(-v.X), -geom.Floor(-v.Y)) }
