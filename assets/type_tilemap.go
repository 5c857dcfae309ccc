package assets

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/sortie/sortie/assets/tiled"
)

// TileMap is an orthogonal Tiled map, loaded from a TMX or TMJ file. It is
// reloaded when that changes, or any tileset, template or image that it uses.
// Each tile is also a [Sprite], named by its number: "level.tmx#12".
type TileMap struct {
	*tiled.Map
	tiles  []ID[Sprite]
	images map[*tiled.Layer]ID[Sprite]
}

// Sprite returns the sprite of a tile, without its flips or animation, or 0.
func (m *TileMap) Sprite(g tiled.GID) ID[Sprite] {
	if g.Number() >= len(m.tiles) {
		return 0
	}
	return m.tiles[g.Number()]
}

// LayerSprite returns the picture of an image layer, or 0.
func (m *TileMap) LayerSprite(l *tiled.Layer) ID[Sprite] { return m.images[l] }

// Tileset is a TSX or TSJ file by itself. A [TileMap] loads its own.
type Tileset struct{ *tiled.Tileset }

// Template is a Tiled object template, a TX or TJ file, by itself. A [TileMap] loads its own.
type Template struct{ *tiled.Template }

func parseTiled[T any](ctx *Context, parse func(string, []byte, tiled.ReadFunc) (*T, error)) (*T, error) {
	data, err := ctx.Bytes()
	if err != nil {
		return nil, err
	}
	return parse(ctx.Name(), data, ctx.ReadFile)
}

func loadTileMap(ctx *Context) (*TileMap, error) {
	parsed, err := parseTiled(ctx, tiled.Parse)
	if err != nil {
		return nil, err
	}
	m := &TileMap{parsed, make([]ID[Sprite], parsed.GIDs()), map[*tiled.Layer]ID[Sprite]{}}
	warnOfBlendModes(ctx, parsed)
	defer acquireAhead(ctx, imageNames(parsed)).Wait()
	images := tiledImages{}
	for g, tile := range m.Tiles() {
		sprite, err := images.tile(ctx, tile)
		if err != nil {
			return nil, err
		}
		if m.tiles[g], err = Provide(ctx, strconv.Itoa(g.Number()), sprite); err != nil {
			return nil, err
		}
	}
	for i, l := range m.Layers {
		if l.Image.Name == "" {
			continue
		}
		picture, err := images.get(ctx, l.Image)
		if err != nil {
			return nil, fmt.Errorf("layer %q: %w", l.Name, err)
		}
		sprite := &Sprite{Texture: picture.id, Region: image.Rect(0, 0, picture.Width, picture.Height)}
		if m.images[l], err = Provide(ctx, "layer "+strconv.Itoa(i), sprite); err != nil {
			return nil, err
		}
	}
	return m, nil
}

func warnOfBlendModes(ctx *Context, m *tiled.Map) {
	for _, l := range m.Layers {
		if !slices.Contains([]string{"normal", "add", "multiply"}, l.Blend) && ctx.Manager() != nil {
			ctx.Manager().Warn(fmt.Errorf("%s: layer %q: the blend mode %q is drawn as normal; use normal, add or multiply", ctx.Name(), l.Name, l.Blend))
		}
	}
}

func loadTileset(ctx *Context) (*Tileset, error) {
	t, err := parseTiled(ctx, tiled.ParseTileset)
	if err != nil {
		return nil, err
	}
	images := tiledImages{}
	for id := range t.Count {
		if tile, ok := t.Tile(id); ok {
			if _, err := images.tile(ctx, tile); err != nil {
				return nil, err
			}
		}
	}
	return &Tileset{t}, nil
}

func loadTemplate(ctx *Context) (*Template, error) {
	t, err := parseTiled(ctx, tiled.ParseTemplate)
	return &Template{t}, err
}
