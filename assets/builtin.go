package assets

// Builtin returns a new registry with the built-in loaders, as each manager has.
func Builtin() *Registry {
	r := &Registry{}
	Register(r, loadTexture)
	Register(r, loadSprite)
	Register(r, loadSound)
	Register(r, loadMusic)
	return r
}
