package runtime

import (
	"fmt"
	"image"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime/driver"
)

// Look says which sprite to draw, and how. Every field but Sprite can be left out.
type Look struct {
	Sprite SpriteID
	Tint   Tint
	// Origin is the point that is put at the position, and that the sprite scales
	// and turns about. It is in pixels from the sprite's own origin, which is the
	// top left corner unless its file says otherwise.
	Origin geom.Vec
	// Source, if not zero, is a part of the sprite to draw as if it were the whole.
	Source Region
	// Centered measures Origin from the middle of the sprite instead.
	Centered bool
	// FlipX and FlipY mirror the picture within its frame, which stays where it is.
	FlipX, FlipY bool
}

// Bounds returns the area that the look covers at (0, 0), given what SpriteBounds says of its sprite.
func (l *Look) Bounds(sprite geom.Rect) geom.Rect {
	record := spriteRecord{frame: sprite.Size(), origin: sprite.Min.Scale(-1)}
	if l.Source.Width != 0 {
		record.frame = geom.V(float32(l.Source.Width), float32(l.Source.Height))
	}
	return geom.Rect{Max: record.frame}.Move(record.pivot(l).Scale(-1))
}

// Region is a part of a sprite, in pixels from its top left corner.
type Region struct{ X, Y, Width, Height uint16 }

// spriteRecord is all that drawing a sprite needs, so that it costs one array lookup.
type spriteRecord struct {
	id SpriteID
	// surface holds the pixels, in region.
	surface *surface
	region  driver.Region
	// The pixels fill size from corner, in a frame that was larger if they were trimmed.
	corner, size, frame geom.Vec
	origin              geom.Vec
	// rotated means that the region is stored a quarter turn clockwise.
	rotated bool
	// quick is surface if the quick path can draw the sprite, and otherwise nil.
	quick   *surface
	texture *texture
	layer   int
	// cutout is nil unless the sprite is large, and much of it transparent.
	cutout *cutout
}

func recordOf(p placement, size geom.Vec) spriteRecord {
	return spriteRecord{surface: p.surface, region: p.region(), size: size, frame: size}
}

// placeholder places the chequered square that stands in for what cannot be drawn.
func (g *graphics) placeholder() spriteRecord {
	const side = 16
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := i%side, i/side
		img.Set(x, y, RGB(0xff00ff*uint32(1-(x/4+y/4)%2)))
	}
	return recordOf(g.place(img), geom.V(side, side))
}

// record returns the sprite's record, or the placeholder's. It is valid until the next call.
func (g *graphics) record(id SpriteID) *spriteRecord {
	index := id.Index()
	if index < len(g.sprites) && g.sprites[index].id == id && id != 0 {
		return &g.sprites[index]
	}
	record, err := g.resolve(id)
	if err != nil {
		warnUnusable(g, "sprite", id, err)
		return &g.missing
	}
	g.sprites = resize.AtLeast(g.sprites, index+1)
	g.sprites[index] = record
	record.texture.users[index] = struct{}{}
	g.normals.stale = g.normals.stale || record.rotated
	return &g.sprites[index]
}

func (g *graphics) resolve(id SpriteID) (spriteRecord, error) {
	sprite, ok := assets.Get(g.manager, id)
	if !ok {
		return spriteRecord{}, errStale
	}
	t, err := g.texture(sprite.Texture)
	if err != nil {
		return spriteRecord{}, fmt.Errorf("its texture: %w", err)
	}
	p, err := g.layer(t, sprite.Layer)
	if err != nil {
		return spriteRecord{}, err
	}
	full := image.Rect(0, 0, t.asset.Width, t.asset.Height)
	stored := sprite.Region
	if stored.Empty() {
		stored = full
	} else if !stored.In(full) {
		return spriteRecord{}, fmt.Errorf("its region %v is not inside its texture %v", stored, full)
	}
	record := recordOf(p, geom.FromPoint(stored.Size()))
	record.id = id
	record.texture = t
	record.layer = sprite.Layer
	record.region = part(p.region(), geom.FromRectangle(stored), geom.FromPoint(full.Max))
	record.corner = geom.FromPoint(sprite.Offset)
	record.origin = sprite.Origin
	record.rotated = sprite.Rotated
	record.cutout = cutOut(t, sprite.Layer, stored)
	if sprite.Rotated {
		record.size = geom.V(record.size.Y, record.size.X)
	} else if record.cutout == nil {
		record.quick = p.surface
	}
	record.frame = record.size
	if sprite.Size != (image.Point{}) {
		record.frame = geom.FromPoint(sprite.Size)
	}
	return record, nil
}

func (g *graphics) forgetSprite(id SpriteID) {
	if index := id.Index(); index < len(g.sprites) && g.sprites[index].id == id {
		delete(g.sprites[index].texture.users, index)
		g.sprites[index] = spriteRecord{}
	}
}

// part returns the texels of region that hold area, where the whole region
// stands for size. The two differ when a texture's large mips were left out.
func part(region driver.Region, area geom.Rect, size geom.Vec) driver.Region {
	axis := func(from, to uint16, lo, hi, length float32) (uint16, uint16) {
		scale := float32(to-from) / length
		first := min(from+uint16(lo*scale+0.5), to-1)
		return first, max(from+uint16(hi*scale+0.5), first+1)
	}
	region.X0, region.X1 = axis(region.X0, region.X1, area.Min.X, area.Max.X, size.X)
	region.Y0, region.Y1 = axis(region.Y0, region.Y1, area.Min.Y, area.Max.Y, size.Y)
	return region
}

// stored returns where a point, measured from the record's corner, lies in the pixels as they are stored.
func (r *spriteRecord) stored(p geom.Vec) geom.Vec {
	if r.rotated {
		return geom.V(r.size.Y-p.Y, p.X)
	}
	return p
}

func (r *spriteRecord) storedSize() geom.Vec {
	if r.rotated {
		return geom.V(r.size.Y, r.size.X)
	}
	return r.size
}

// crop makes a part of the frame the whole frame. It reports false if that part is empty.
func (r *spriteRecord) crop(source Region) bool {
	frame := geom.R(float32(source.X), float32(source.Y), float32(source.Width), float32(source.Height))
	kept := frame.Move(r.corner.Scale(-1)).Intersect(geom.Rect{Max: r.size})
	if kept.Empty() {
		return false
	}
	a, b := r.stored(kept.Min), r.stored(kept.Max)
	r.region = part(r.region, geom.R(min(a.X, b.X), a.Y, geom.Abs(b.X-a.X), b.Y-a.Y), r.storedSize())
	r.corner = r.corner.Add(kept.Min).Sub(frame.Min)
	r.size = kept.Size()
	r.frame = frame.Size()
	return true
}

func (g *graphics) SpriteBounds(id SpriteID) geom.Rect {
	record := g.record(id)
	return geom.Rect{Max: record.frame}.Move(record.origin.Scale(-1))
}
