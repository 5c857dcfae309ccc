package runtime

import (
	"image"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/igxi"
	"github.com/sortie/sortie/runtime/driver"
)

// Areas, in pixels.
const (
	// minCutoutArea is that of the smallest sprite that is cut out.
	minCutoutArea = 1 << 15
	// cutoutCellArea is the most that is taken as a whole for either blank or not.
	cutoutCellArea = 128
	// quadArea is about how many pixels a software renderer fills in the time that it takes to set up a quad.
	quadArea = 384
)

// maxCutoutPieces is about the most pieces that a sprite is cut into.
const maxCutoutPieces = 512

// cutout covers the visible pixels of a large sprite, such as a layer of a backdrop, with rectangles
// that do not overlap. Drawing only those saves blending the transparent pixels between them.
type cutout struct {
	// pieces are areas of the sprite's surface.
	pieces []image.Rectangle
}

// cutOut returns the cutout of an area of a texture's layer, or nil if drawing all of it is as quick.
func cutOut(t *texture, layer int, area image.Rectangle) *cutout {
	img := t.asset.Image
	if pixelCount(area) < minCutoutArea || isTarget(t.asset) || t.updated {
		return nil
	}
	// Any other format would have to be decoded for this alone.
	format := img.Formats[0]
	if format.Linear() != igxi.RGBA8 || img.Width != t.asset.Width || img.Height != t.asset.Height {
		return nil
	}
	pixels, err := img.NRGBA(format, 0, layer)
	if err != nil {
		return nil
	}
	c := cutter{pixels: pixels, quadCost: max(quadArea, pixelCount(area)/maxCutoutPieces)}
	if _, cost := c.cut(area); cost >= c.cost(area)*7/8 {
		return nil
	}
	for i := range c.pieces {
		c.pieces[i] = c.pieces[i].Add(t.layers[layer].area.Min)
	}
	return &cutout{slices.Clip(c.pieces)}
}

func pixelCount(r image.Rectangle) int { return r.Dx() * r.Dy() }

type cutter struct {
	pixels   *image.NRGBA
	quadCost int
	pieces   []image.Rectangle
}

// cost estimates the time to draw a piece, in pixels. Renderers shade whole blocks along its edges and its diagonal.
func (c *cutter) cost(piece image.Rectangle) int {
	return c.quadCost + pixelCount(piece) + 6*(piece.Dx()+piece.Dy())
}

// cut adds the pieces of an area: those of its two halves, or one around them all if that costs less.
func (c *cutter) cut(area image.Rectangle) (bounds image.Rectangle, cost int) {
	if pixelCount(area) <= cutoutCellArea {
		if c.isBlank(area) {
			return image.Rectangle{}, 0
		}
		c.pieces = append(c.pieces, area)
		return area, c.cost(area)
	}
	first, second := area, area
	if area.Dx() > area.Dy() {
		first.Max.X -= area.Dx() / 2
		second.Min.X = first.Max.X
	} else {
		first.Max.Y -= area.Dy() / 2
		second.Min.Y = first.Max.Y
	}
	before := len(c.pieces)
	firstBounds, firstCost := c.cut(first)
	secondBounds, secondCost := c.cut(second)
	bounds = firstBounds.Union(secondBounds)
	if cost = firstCost + secondCost; cost < c.cost(bounds) {
		return bounds, cost
	}
	c.pieces = append(c.pieces[:before], bounds)
	return bounds, c.cost(bounds)
}

func (c *cutter) isBlank(area image.Rectangle) bool {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.pixels.Pix[c.pixels.PixOffset(area.Min.X, y):][:4*area.Dx()]
		for alpha := 3; alpha < len(row); alpha += 4 {
			if row[alpha] != 0 {
				return false
			}
		}
	}
	return true
}

// addCutout draws q, which shows all or part of a sprite that has a cutout.
func (g *graphics) addCutout(r *spriteRecord, q *driver.Quad) {
	shown := q.Region.Rectangle()
	texel := geom.V(q.Size.X/float32(shown.Dx()), q.Size.Y/float32(shown.Dy()))
	if pixelCount(shown) < minCutoutArea || r.texture.updated || !g.skipsTransparent() || !g.isOnPixelGrid(q, texel) {
		g.addQuad(r.surface, q)
		return
	}
	if r.surface != g.open && !g.begin(driver.Quads, r.surface, q.Region) {
		return
	}
	part := *q
	for _, piece := range r.cutout.pieces {
		piece = piece.Intersect(shown)
		part.Corner = q.Corner.Add(geom.FromPoint(piece.Min.Sub(shown.Min)).Mul(texel))
		part.Size = geom.FromPoint(piece.Size()).Mul(texel)
		part.Region = driver.RegionOf(piece)
		if !piece.Empty() && reaches(&part, &g.visible) {
			g.frame.Quads = append(g.frame.Quads, part)
		}
	}
}

// skipsTransparent reports whether, with the current settings, a transparent texel leaves the target as it is.
func (g *graphics) skipsTransparent() bool {
	blend := g.next.Blend
	return g.effect == nil && g.next.Filter == FilterNearest && blend != BlendCopy && blend != BlendLight
}

// isOnPixelGrid reports whether each texel of q, which has the given size, covers whole pixels, with
// no pixel's centre near its border. Only then is every pixel sure to get the same texel from a piece as from the whole.
func (g *graphics) isOnPixelGrid(q *driver.Quad, texel geom.Vec) bool {
	view := &g.next.View
	corner := view.Apply(q.Position.Add(q.Corner))
	fits := func(start, step float32) bool {
		fromCenter := geom.Abs(start - geom.Floor(start) - 0.5)
		return step == geom.Round(step) && fromCenter > geom.Abs(step)/64
	}
	upright := q.Rotation == 0 && view.X.Y == 0 && view.Y.X == 0
	return upright && fits(corner.X, texel.X*view.X.X) && fits(corner.Y, texel.Y*view.Y.Y)
}
