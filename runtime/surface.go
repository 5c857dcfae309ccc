package runtime

import (
	"cmp"
	"image"
	"slices"

	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/internal/atlas"
)

// An atlas page starts small and doubles, so that one page, and so one batch,
// serves nearly every game without costing a small one 64 MB.
const (
	firstPageSize = 512
	maxPageSize   = 4096
	// maxAtlasImage is the longest side of an image that may share a page.
	maxAtlasImage = 1024
)

// surface is one of the driver's textures, or one layer of it.
type surface struct {
	handle driver.Texture
	size   image.Point
	// uploaded marks a layer of a texture from driver.Uploader, which can only be drawn from, and only plainly.
	uploaded bool
	layer    int
	// packer is set for a page of the atlas.
	packer *atlas.Packer
	// normals, if not nil, is as large, and holds the normal map of each image in the place of that image.
	normals *surface
}

func (s *surface) whole() placement { return placement{s, image.Rectangle{Max: s.size}} }

// placement is where an image's pixels are.
type placement struct {
	surface *surface
	area    image.Rectangle
}

func (p placement) region() driver.Region { return driver.RegionOf(p.area) }

// gpu keeps images in the driver's textures.
type gpu struct {
	queue
	maxSize int
	// maxShared is the longest side of an image that goes in the atlas.
	maxShared int
	pages     []*surface
	held      DrawStats
	scratch   scratch
}

func (g *gpu) init(d driver.Driver, config Config) {
	g.driver = d
	g.pool.driver = d
	g.maxSize = d.Info().MaxTextureSize
	g.maxShared = min(cmp.Or(config.MaxAtlasImage, maxAtlasImage), maxAtlasImage, g.maxSize/2)
}

func (g *gpu) newSurface(size image.Point) *surface {
	g.held.Textures++
	g.held.TextureBytes += 4 * size.X * size.Y
	return &surface{handle: g.driver.NewTexture(size), size: size}
}

func (g *gpu) freeSurface(s *surface) {
	if s.normals != nil {
		g.freeSurface(s.normals)
		s.normals = nil
	}
	g.held.Textures--
	g.held.TextureBytes -= 4 * s.size.X * s.size.Y
	g.pool.forget(s.handle)
	g.driver.FreeTexture(s.handle)
}

// place uploads img, to the atlas if it is small.
func (g *graphics) place(img image.Image) placement {
	size := img.Bounds().Size()
	var p placement
	if max(size.X, size.Y) <= g.maxShared {
		p = g.allocate(size)
	} else {
		p = g.newSurface(size).whole()
	}
	g.write(p, img)
	return p
}

// allocate finds room in the atlas. It needs no padding, because drivers never sample outside a region.
func (g *graphics) allocate(size image.Point) placement {
	g.held.AtlasPixels += size.X * size.Y
	for i := 0; ; i++ {
		if i == len(g.pages) {
			side := min(firstPageSize, g.maxSize)
			page := g.newSurface(image.Pt(side, side))
			page.packer = atlas.New(side)
			g.pages = append(g.pages, page)
		}
		for page := g.pages[i]; ; g.grow(page) {
			if area, ok := page.packer.Alloc(size); ok {
				return placement{page, area}
			}
			if 2*page.size.X > min(maxPageSize, g.maxSize) {
				break
			}
		}
	}
}

// grow doubles a page in place, so that every placement on it stays true.
func (g *graphics) grow(page *surface) {
	larger := g.newSurface(page.size.Mul(2))
	g.copy(page.whole(), larger)
	g.freeSurface(page)
	page.handle = larger.handle
	page.size = larger.size
	page.packer.Grow()
	g.normals.stale = true
}

// copy draws from, at once, into the top left corner of to.
func (g *graphics) copy(from placement, to *surface) {
	g.blit(from, to, image.Rectangle{Max: from.area.Size()}, driver.Run{Blend: BlendCopy})
	g.flush()
}

// free gives a placement back. Nothing that draws from it may be waiting.
func (g *gpu) free(p placement) {
	s := p.surface
	if s.packer != nil {
		g.held.AtlasPixels -= p.area.Dx() * p.area.Dy()
		s.packer.Free(p.area)
		if !s.packer.Empty() {
			return
		}
		g.pages = slices.DeleteFunc(g.pages, func(page *surface) bool { return page == s })
	}
	g.freeSurface(s)
}

// write uploads img to p, which has the same size.
func (g *gpu) write(p placement, img image.Image) {
	texture, corner := g.pool.locate(p.surface.handle)
	g.driver.WriteTexture(texture, p.area.Add(corner), g.scratch.premultiplied(img))
}

func (g *graphics) readPixels(p placement) *image.RGBA {
	g.flush()
	img := image.NewRGBA(image.Rectangle{Max: p.area.Size()})
	texture, corner := g.pool.locate(p.surface.handle)
	g.driver.ReadTexture(texture, p.area.Add(corner), img.Pix)
	return img
}
