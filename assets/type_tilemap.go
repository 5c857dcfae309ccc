package assets

import (
	"fmt"
	"image"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/assets/ldtk"
	"github.com/sortie/sortie/assets/tiled"
)

// TileMap is a Tiled map, loaded from a TMX or TMJ file, or an LDtk project. It is
// reloaded when that changes, or any tileset, template, level or image that it uses.
// Each tile is also a [Sprite], named by its number: "level.tmx#12".
//
// "world.ldtk" is the project's levels side by side in one map, and "world.ldtk#Cave" is one of them.
type TileMap struct {
	*tiled.Map
	tiles  []ID[Sprite]
	images map[tiled.Image]ID[Sprite]
	levels map[string]ID[TileMap]
}

// Sprite returns the sprite of a tile, without its flips or animation, or 0.
func (m *TileMap) Sprite(g tiled.GID) ID[Sprite] {
	if g.Number() >= len(m.tiles) {
		return 0
	}
	return m.tiles[g.Number()]
}

// LayerSprite returns the picture of an image layer, or 0.
func (m *TileMap) LayerSprite(l *tiled.Layer) ID[Sprite] { return m.images[l.Image] }

// Level returns a level of the same LDtk project, such as one of the Neighbors, or 0.
func (m *TileMap) Level(name string) ID[TileMap] { return m.levels[name] }

// Tileset is a TSX or TSJ file by itself. A [TileMap] loads its own.
type Tileset struct{ *tiled.Tileset }

// Template is a Tiled object template, a TX or TJ file, by itself. A [TileMap] loads its own.
type Template struct{ *tiled.Template }

func parseWith[T any](ctx *Context, parse func(string, []byte) (*T, error)) (*T, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	return parse(ctx.Name(), data)
}

func loadTileMap(ctx *Context) (*TileMap, error) {
	images := newTiledImages(ctx)
	switch strings.ToLower(path.Ext(ctx.Name())) {
	case ".ldtk":
		return loadLDtk(ctx, images)
	case ".ldtkl":
		return nil, fmt.Errorf("a level needs its project: load it as %q", path.Dir(ctx.Name())+".ldtk#NAME")
	}
	parsed, err := parseWith(ctx, images.files().Parse)
	if err != nil {
		return nil, err
	}
	for _, l := range parsed.Layers {
		if !slices.Contains([]string{"normal", "add", "multiply"}, l.Blend) {
			warnOfMap(ctx, fmt.Errorf("layer %q: the blend mode %q is drawn as normal; use normal, add or multiply", l.Name, l.Blend))
		}
	}
	return provideSprites(ctx, parsed, images)
}

// loadLDtk returns the whole project, and provides its levels, which share its sprites.
func loadLDtk(ctx *Context, images tiledImages) (*TileMap, error) {
	project, err := parseWith(ctx, func(name string, data []byte) (*ldtk.Project, error) {
		return ldtk.Parse(name, data, images.files())
	})
	if err != nil {
		return nil, err
	}
	for _, warning := range project.Warnings {
		warnOfMap(ctx, warning)
	}
	whole, err := provideSprites(ctx, project.World, images)
	if err != nil {
		return nil, err
	}
	whole.levels = map[string]ID[TileMap]{}
	for _, parsed := range project.Levels {
		level := *whole
		level.Map = parsed
		whole.levels[parsed.Name], err = Provide(ctx, parsed.Name, &level)
		if err != nil {
			return nil, err
		}
	}
	return whole, nil
}

func warnOfMap(ctx *Context, warning error) {
	if m := ctx.Manager(); m != nil {
		m.Warn(fmt.Errorf("%s: %w", ctx.Name(), warning))
	}
}

// provideSprites makes a sprite of each tile and each image layer.
func provideSprites(ctx *Context, parsed *tiled.Map, images tiledImages) (*TileMap, error) {
	m := &TileMap{Map: parsed, tiles: make([]ID[Sprite], parsed.GIDs()), images: map[tiled.Image]ID[Sprite]{}}
	for g, tile := range m.Tiles() {
		sprite, err := images.tile(tile)
		if err != nil {
			return nil, err
		}
		m.tiles[g], err = Provide(ctx, strconv.Itoa(g.Number()), sprite)
		if err != nil {
			return nil, err
		}
	}
	for i, l := range m.Layers {
		if l.Image.Name == "" {
			continue
		}
		picture, err := images.get(l.Image)
		if err != nil {
			return nil, fmt.Errorf("layer %q: %w", l.Name, err)
		}
		sprite := &Sprite{Texture: picture.id, Region: image.Rect(0, 0, picture.Width, picture.Height)}
		m.images[l.Image], err = Provide(ctx, "layer "+strconv.Itoa(i), sprite)
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

func loadTileset(ctx *Context) (*Tileset, error) {
	images := newTiledImages(ctx)
	t, err := parseWith(ctx, images.files().ParseTileset)
	if err != nil {
		return nil, err
	}
	for id := range t.Count {
		if tile, ok := t.Tile(id); ok {
			if _, err := images.tile(tile); err != nil {
				return nil, err
			}
		}
	}
	return &Tileset{t}, nil
}

func loadTemplate(ctx *Context) (*Template, error) {
	t, err := parseWith(ctx, tiled.Files{Read: ctx.ReadFile}.ParseTemplate)
	return &Template{t}, err
}
