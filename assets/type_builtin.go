package assets

// Builtin returns a new registry with the built-in loaders, as each manager has.
func Builtin() *Registry {
	r := &Registry{}
	Register(r, loadTexture)
	Register(r, loadSprite)
	Register(r, loadSound)
	Register(r, loadMusic)
	Register(r, loadFont)
	Register(r, loadFontCollection)
	RegisterParts[fontCollection, Font](r)
	Register(r, loadSheet)
	RegisterParts[Sheet, Sprite](r)
	Register(r, loadTileMap)
	RegisterParts[TileMap, Sprite](r, ".tmx", ".tmj", ".ldtk")
	RegisterParts[TileMap, TileMap](r, ".ldtk")
	Register(r, loadTileset)
	Register(r, loadTemplate)
	Register(r, loadShader)
	return r
}
