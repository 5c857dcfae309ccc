package assets

// Builtin returns a new registry with the built-in loaders, as [NewManager] has.
func Builtin() *Registry {
	r := &Registry{}
	registerBuiltin(r)
	return r
}

func registerBuiltin(r *Registry) {
	RegisterGraphics(r)
	RegisterFonts(r)
	RegisterAudio(r)
}

// RegisterGraphics adds the built-in loaders of [Texture], [Sprite], [Shader], and of the sheets
// and maps that a sprite can be part of.
func RegisterGraphics(r *Registry) {
	Register(r, loadTexture)
	Register(r, loadSprite)
	Register(r, loadSheet)
	RegisterParts[Sheet, Sprite](r)
	Register(r, loadTileMap)
	RegisterParts[TileMap, Sprite](r, ".tmx", ".tmj", ".ldtk")
	RegisterParts[TileMap, TileMap](r, ".ldtk")
	Register(r, loadTileset)
	Register(r, loadTemplate)
	Register(r, loadShader)
}

// RegisterFonts adds the built-in loaders of [Font].
func RegisterFonts(r *Registry) {
	Register(r, loadFont)
	Register(r, loadFontCollection)
	RegisterParts[fontCollection, Font](r)
}

// RegisterAudio adds the built-in loaders of [Sound] and [Music].
func RegisterAudio(r *Registry) {
	Register(r, loadSound)
	Register(r, loadMusic)
}
