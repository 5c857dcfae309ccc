package runtime

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
)

type (
	// TextureID identifies a loaded texture or a render target. Zero is none, as for every ID.
	TextureID = assets.ID[assets.Texture]
	// SpriteID identifies a loaded sprite.
	SpriteID = assets.ID[assets.Sprite]
	// FontID identifies a loaded font.
	FontID = assets.ID[assets.Font]
	// ShaderID identifies a loaded shader.
	ShaderID = assets.ID[assets.Shader]
)

// Resources loads from Config.Files, and unloads.
//
// Loading a name again gives the same ID until it is unloaded. After that the ID
// is stale for good: it draws a placeholder or stays silent, and is logged once.
// Unloading is safe at any time, and what has been drawn already still appears.
type Resources interface {
	// Assets returns the manager behind these calls, for other types, preloading and scopes.
	Assets() *assets.Manager

	// LoadTexture loads an IGXI file, or a PNG or any other image of package imagefile.
	LoadTexture(name string) (TextureID, error)
	// NewTexture makes a texture from a copy of pixels.
	NewTexture(pixels image.Image) (TextureID, error)
	// NewRenderTarget makes a transparent texture for SetTarget.
	NewRenderTarget(width, height int) (TextureID, error)
	// UpdateTexture replaces the part of a texture whose top left corner is at.
	UpdateTexture(texture TextureID, at image.Point, pixels image.Image)
	TextureSize(texture TextureID) image.Point
	// ReadPixels returns a copy of what the GPU holds for a texture or render target.
	ReadPixels(texture TextureID) *image.RGBA
	UnloadTexture(texture TextureID)

	// LoadSprite loads an image file, a sprite definition, or a frame of a sheet as "sheet.json#frame".
	LoadSprite(name string) (SpriteID, error)
	// NewSprite makes a sprite from a texture, or a region or layer of one.
	NewSprite(sprite assets.Sprite) (SpriteID, error)
	// SpriteBounds returns the area that a sprite covers when it is drawn at (0, 0).
	SpriteBounds(sprite SpriteID) geom.Rect
	// UnloadSprite also unloads the sprite's texture, if that was loaded only for it.
	UnloadSprite(sprite SpriteID)

	// LoadFont loads a TTF or OTF file, a BMFont's .fnt, or a .font.json that gives a font its fallbacks.
	LoadFont(name string) (FontID, error)
	UnloadFont(font FontID)

	// LoadShader loads and compiles "effect.kage", or the GLSL pair "effect.vert"
	// and "effect.frag" by either name. An error names the file and line.
	LoadShader(name string) (ShaderID, error)
	UnloadShader(shader ShaderID)

	// LoadSound decodes a WAV, Ogg Vorbis, Opus, MP3 or FLAC file into memory.
	LoadSound(name string) (SoundID, error)
	UnloadSound(sound SoundID)
	// LoadMusic opens such a file for streaming.
	LoadMusic(name string) (MusicID, error)
	UnloadMusic(music MusicID)
}

// Assets implements [Resources].
func (rt *Runtime) Assets() *assets.Manager {
	// The caller may load any type, or replace a loader, which must then stay replaced.
	rt.loaders.withFonts(rt.manager)
	return rt.loaders.withAudio(rt.manager)
}

// LoadTexture implements [Resources].
func (rt *Runtime) LoadTexture(name string) (TextureID, error) { return load(rt, name, rt.texture) }

// LoadSprite implements [Resources].
func (rt *Runtime) LoadSprite(name string) (SpriteID, error) { return load(rt, name, rt.resolve) }

// LoadShader implements [Resources].
func (rt *Runtime) LoadShader(name string) (ShaderID, error) { return load(rt, name, rt.compiled) }

// LoadFont implements [Resources].
func (rt *Runtime) LoadFont(name string) (FontID, error) {
	return assets.Load[assets.Font](rt.loaders.withFonts(rt.manager), name)
}

// LoadSound implements [Resources].
func (rt *Runtime) LoadSound(name string) (SoundID, error) {
	return assets.Load[assets.Sound](rt.loaders.withAudio(rt.manager), name)
}

// LoadMusic implements [Resources].
func (rt *Runtime) LoadMusic(name string) (MusicID, error) {
	return assets.Load[assets.Music](rt.loaders.withAudio(rt.manager), name)
}

// NewTexture implements [Resources].
func (rt *Runtime) NewTexture(pixels image.Image) (TextureID, error) {
	size := positiveSize("NewTexture", pixels.Bounds().Dx(), pixels.Bounds().Dy())
	if err := rt.checkSize(size); err != nil {
		return 0, err
	}
	return store(rt, &assets.Texture{Width: size.X, Height: size.Y, Image: igxi.FromNRGBA(straightCopy(pixels))}, rt.texture)
}

// NewRenderTarget implements [Resources].
func (rt *Runtime) NewRenderTarget(width, height int) (TextureID, error) {
	positiveSize("NewRenderTarget", width, height)
	description := &igxi.Image{
		Header:  igxi.Header{Width: width, Height: height, Length: 1, Layers: 1, Mips: 1, Type: igxi.Type2D},
		Formats: []igxi.Format{igxi.RGBA8},
	}
	return store(rt, &assets.Texture{Width: width, Height: height, Image: description}, rt.texture)
}

// NewSprite implements [Resources].
func (rt *Runtime) NewSprite(sprite assets.Sprite) (SpriteID, error) {
	return store(rt, &sprite, rt.resolve)
}

// UnloadTexture implements [Resources].
func (rt *Runtime) UnloadTexture(id TextureID) { unload(rt, id) }

// UnloadSprite implements [Resources].
func (rt *Runtime) UnloadSprite(id SpriteID) { unload(rt, id) }

// UnloadFont implements [Resources].
func (rt *Runtime) UnloadFont(id FontID) { unload(rt, id) }

// UnloadShader implements [Resources].
func (rt *Runtime) UnloadShader(id ShaderID) { unload(rt, id) }

// UnloadSound implements [Resources].
func (rt *Runtime) UnloadSound(id SoundID) { unload(rt, id) }

// UnloadMusic implements [Resources].
func (rt *Runtime) UnloadMusic(id MusicID) { unload(rt, id) }

// SetIcon implements [Window].
func (rt *Runtime) SetIcon(name string) error {
	// A manager of its own leaves the game's resources as they were.
	manager := assets.NewManagerWith(rt.files, assets.RegisterGraphics)
	defer manager.Close()
	id, err := assets.Load[assets.Texture](manager, name)
	if err != nil {
		return err
	}
	texture, _ := assets.Get(manager, id)
	icon, err := texture.Image.NRGBA(texture.Image.Formats[0], 0, 0)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	change(&rt.window, &rt.settings.Icon, icon)
	return nil
}

// load loads a resource and readies it on the GPU, so that a failure there is an error now and not a warning later.
func load[T, R any](rt *Runtime, name string, ready func(assets.ID[T]) (R, error)) (assets.ID[T], error) {
	id, err := assets.Load[T](rt.manager, name)
	if err != nil {
		return 0, err
	}
	if id, err = keepIfReady(rt, id, ready); err != nil {
		return 0, fmt.Errorf("load %s: %w", name, err)
	}
	return id, nil
}

func store[T, R any](rt *Runtime, value *T, ready func(assets.ID[T]) (R, error)) (assets.ID[T], error) {
	id, err := assets.Store(rt.manager, "", value, assets.Reuse)
	if err != nil {
		return 0, err
	}
	return keepIfReady(rt, id, ready)
}

func keepIfReady[T, R any](rt *Runtime, id assets.ID[T], ready func(assets.ID[T]) (R, error)) (assets.ID[T], error) {
	rt.applyChanges()
	if _, err := ready(id); err != nil {
		unload(rt, id)
		return 0, err
	}
	return id, nil
}

func unload[T any](rt *Runtime, id assets.ID[T]) {
	assets.Destroy(rt.manager, id)
	rt.applyChanges()
}
