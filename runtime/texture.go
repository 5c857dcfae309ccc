package runtime

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"golang.org/x/image/draw"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime/driver"
)

var errStale = errors.New("it has been unloaded, or was never loaded")

// texture is the GPU's side of an assets.Texture.
type texture struct {
	asset *assets.Texture
	// uploaded is the whole image in its own format, where the driver takes that.
	uploaded driver.Texture
	// updated means that UpdateTexture has changed the first layer, and so left uploaded behind.
	updated bool
	// layers holds where each layer is drawn from, once it has been needed.
	layers []placement
	// users holds the indices of the sprite records that point into layers.
	users map[int]struct{}
}

func isTarget(asset *assets.Texture) bool { return len(asset.Image.Data) == 0 }

// texture returns the texture, and uploads it if this is its first use.
func (g *graphics) texture(id TextureID) (*texture, error) {
	if t := g.textures[id]; t != nil {
		return t, nil
	}
	asset, ok := assets.Get(g.manager, id)
	if !ok {
		return nil, errStale
	}
	img := asset.Image
	size := image.Pt(img.Width, img.Height)
	if err := g.checkSize(size); err != nil {
		return nil, err
	}
	t := &texture{asset: asset, layers: make([]placement, img.Layers), users: map[int]struct{}{}}
	uploader, canUpload := g.driver.(driver.Uploader)
	var err error
	switch {
	case isTarget(asset):
		t.layers = []placement{g.newSurface(size).whole()}
		g.pool.add(t.layers[0].surface)
	case canUpload && !isPlain(asset):
		err = g.upload(t, uploader)
	default:
		_, err = g.layer(t, 0)
	}
	if err != nil {
		return nil, err
	}
	g.textures[id] = t
	g.readyNormalMap(id)
	return t, nil
}

func (g *graphics) checkSize(size image.Point) error {
	if max(size.X, size.Y) > g.maxSize {
		return fmt.Errorf("%dx%d is larger than this backend's limit of %d pixels a side", size.X, size.Y, g.maxSize)
	}
	return nil
}

// isPlain reports whether a texture belongs in the atlas, from which a small image gains more than from its mips.
// A compressed one is drawn with its mips, and so must look the same on a GPU that lacks its format.
func isPlain(asset *assets.Texture) bool {
	img := asset.Image
	if asset.Compressed && img.Mips > 1 {
		return false
	}
	return img.Formats[0].Linear() == igxi.RGBA8 && img.Type == igxi.Type2D && max(img.Width, img.Height) <= maxAtlasImage
}

func (g *graphics) upload(t *texture, uploader driver.Uploader) (err error) {
	img := t.asset.Image
	if t.uploaded, err = uploader.Upload(img); err != nil {
		return err
	}
	g.held.Textures++
	g.held.TextureBytes += dataSize(img)
	if t.layers[0].surface != nil {
		return nil
	}
	// Sprites from any other shape or kind are decoded, as on every backend.
	if kind := img.Formats[0].Kind(); img.Type.Element() == igxi.Type2D && (kind == igxi.Unorm || kind == igxi.Float) {
		for i := range t.layers {
			t.layers[i] = (&surface{handle: t.uploaded, size: image.Pt(img.Width, img.Height), uploaded: true, layer: i}).whole()
		}
	}
	return nil
}

func dataSize(img *igxi.Image) (bytes int) {
	for _, level := range img.Data[0] {
		bytes += len(level)
	}
	return bytes
}

// layer returns where a layer is, and places it if this is its first use.
func (g *graphics) layer(t *texture, i int) (placement, error) {
	if i < 0 || i >= len(t.layers) {
		return placement{}, fmt.Errorf("there is no layer %d in a texture of %d", i, len(t.layers))
	}
	if t.layers[i].surface == nil {
		img := t.asset.Image
		pixels, err := img.NRGBA(img.Formats[0], 0, i)
		if err != nil {
			return placement{}, err
		}
		// A volume's slices come one below another; a sprite shows the first.
		t.layers[i] = g.place(pixels.SubImage(image.Rect(0, 0, img.Width, img.Height)))
	}
	return t.layers[i], nil
}

// isolate moves a layer that has been placed to a plain texture of its own.
func (g *graphics) isolate(t *texture, i int) placement {
	old := t.layers[i]
	if !old.surface.uploaded && old.surface.packer == nil {
		return old
	}
	own := g.newSurface(old.area.Size())
	g.copy(old, own)
	if !old.surface.uploaded {
		g.free(old)
	}
	g.forgetUsers(t)
	t.layers[i] = own.whole()
	g.normals.stale = true
	return t.layers[i]
}

// plainLayer returns a layer that has been placed in a form that can be read, written and given to a shader.
func (g *graphics) plainLayer(t *texture, i int) placement {
	if t.layers[i].surface.uploaded {
		return g.isolate(t, i)
	}
	return t.layers[i]
}

// textureToDraw returns the texture with its first layer placed, or logs why not and returns nil.
func (g *graphics) textureToDraw(id TextureID) *texture {
	t, err := g.texture(id)
	if err == nil {
		_, err = g.layer(t, 0)
	}
	if err != nil {
		warnUnusable(g, "texture", id, err)
		return nil
	}
	return t
}

func warnUnusable[T any](g *graphics, kind string, id assets.ID[T], err error) {
	name := cmp.Or(assets.NameOf(g.manager, id), fmt.Sprintf("%#x", uint32(id)))
	g.log.once(id, fmt.Sprintf("cannot use %s %s: %v", kind, name, err))
}

func (g *graphics) forgetUsers(t *texture) {
	for index := range t.users {
		g.sprites[index] = spriteRecord{}
	}
	clear(t.users)
}

func (g *graphics) forgetTexture(id TextureID) {
	t := g.textures[id]
	if t == nil {
		return
	}
	g.flush()
	g.forgetUsers(t)
	for _, p := range t.layers {
		if p.surface != nil && !p.surface.uploaded {
			g.free(p)
		}
	}
	if t.uploaded != 0 {
		g.driver.FreeTexture(t.uploaded)
		g.held.Textures--
		g.held.TextureBytes -= dataSize(t.asset.Image)
	}
	delete(g.textures, id)
	g.forgetNormalMap(id)
}

func (g *graphics) TextureSize(id TextureID) image.Point {
	asset, ok := assets.Get(g.manager, id)
	if !ok {
		warnUnusable(g, "texture", id, errStale)
		return image.Point{}
	}
	return image.Pt(asset.Width, asset.Height)
}

func (g *graphics) UpdateTexture(id TextureID, at image.Point, pixels image.Image) {
	t := g.textureToDraw(id)
	if t == nil || pixels.Bounds().Empty() {
		return
	}
	size := image.Pt(t.asset.Width, t.asset.Height)
	area := image.Rectangle{Max: pixels.Bounds().Size()}.Add(at)
	if !area.In(image.Rectangle{Max: size}) {
		panic(fmt.Sprintf("runtime: UpdateTexture: %v is not inside a texture of size %v; pass a SubImage that fits", area, size))
	}
	p := g.plainLayer(t, 0)
	p.area = part(p.region(), geom.FromRectangle(area), geom.FromPoint(size)).Rectangle()
	if p.area.Size() != area.Size() {
		// The texture's large mips were left out.
		smaller := image.NewRGBA(p.area)
		draw.BiLinear.Scale(smaller, p.area, pixels, pixels.Bounds(), draw.Src, nil)
		pixels = smaller
	}
	g.flush()
	g.write(p, pixels)
	t.updated = true
	g.normals.noteUpdate(id)
}

func (g *graphics) ReadPixels(id TextureID) *image.RGBA {
	t := g.textureToDraw(id)
	if t == nil {
		return &image.RGBA{}
	}
	return g.readPixels(g.plainLayer(t, 0))
}
