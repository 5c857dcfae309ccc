package runtime

import (
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

func (g *graphics) DrawSprite(id SpriteID, at geom.Vec) {
	g.DrawSpriteAs(Look{Sprite: id}, geom.AtPoint(at))
}

func (g *graphics) DrawSpriteAs(look Look, at geom.Transform) {
	g.DrawSprites([]Look{look}, []geom.Transform{at})
}

func (g *graphics) DrawSprites(looks []Look, at []geom.Transform) {
	if len(looks) != len(at) {
		panic(fmt.Sprintf("runtime: DrawSprites has %d looks and %d transforms; give one of each for every sprite", len(looks), len(at)))
	}
	for len(looks) > 0 {
		done := 0
		if g.open != nil {
			done = g.appendQuick(looks, at)
		}
		if done == 0 {
			done = 1
			g.drawRecord(*g.recordToDraw(looks[0].Sprite), &looks[0], &at[0])
		}
		looks, at = looks[done:], at[done:]
	}
}

// appendQuick adds sprites to the open run until it meets one that needs more
// than the common case, and returns how many it dealt with.
func (g *graphics) appendQuick(looks []Look, at []geom.Transform) (done int) {
	quads := slices.Grow(g.frame.Quads, len(looks))
	for done < len(looks) {
		n, mayBeHidden := fillQuads(quads[len(quads):len(quads)+len(looks)-done], looks[done:], at[done:], g)
		quads = quads[:len(quads)+n]
		done += n
		if !mayBeHidden {
			break
		}
		if !reaches(&quads[len(quads)-1], &g.visible) {
			quads = quads[:len(quads)-1]
		}
	}
	g.frame.Quads = quads
	return done
}

// fillQuads is the loop that most sprites of most frames pass through. It calls
// nothing, so that it stays in registers. It stops before a sprite that it
// cannot draw. It also stops after one whose position is out of view, and then
// reports mayBeHidden, so that the caller tests that sprite's whole bounds.
func fillQuads(quads []driver.Quad, looks []Look, at []geom.Transform, g *graphics) (n int, mayBeHidden bool) {
	looks, at = looks[:len(quads)], at[:len(quads)]
	view := g.visible
	for i := range quads {
		q, look, t := &quads[i], &looks[i], &at[i]
		index := look.Sprite.Index()
		if uint(index) >= uint(len(g.sprites)) {
			return i, false
		}
		record := &g.sprites[index]
		if record.id != look.Sprite || record.quick != g.open || look.Source.Width != 0 {
			return i, false
		}
		corner, size := record.flipped(look)
		q.Corner, q.Size = corner.Sub(record.pivot(look)).Mul(t.Scale), size.Mul(t.Scale)
		q.Position, q.Rotation, q.Region, q.Color = t.Position, t.Rotation, record.region, look.Tint.packed()
		if !view.Contains(t.Position) {
			return i + 1, true
		}
	}
	return len(quads), false
}

// flipped returns where in the frame the pixels start, and how far they reach, which is backwards if look mirrors them.
func (r *spriteRecord) flipped(look *Look) (corner, size geom.Vec) {
	corner, size = r.corner, r.size
	if look.FlipX {
		corner.X, size.X = r.frame.X-corner.X, -size.X
	}
	if look.FlipY {
		corner.Y, size.Y = r.frame.Y-corner.Y, -size.Y
	}
	return corner, size
}

// pivot returns the point of the frame that look puts at the position.
func (r *spriteRecord) pivot(look *Look) geom.Vec {
	if look.Centered {
		return geom.V(look.Origin.X+r.frame.X/2, look.Origin.Y+r.frame.Y/2)
	}
	return look.Origin.Add(r.origin)
}

// recordToDraw is record, in a form that the current shader can sample.
func (g *graphics) recordToDraw(id SpriteID) *spriteRecord {
	g.settle()
	record := g.record(id)
	if record.surface.uploaded && g.effect != nil {
		g.isolate(record.texture, record.layer)
		return g.record(id)
	}
	return record
}

// drawRecord draws any sprite with any look.
func (g *graphics) drawRecord(r spriteRecord, look *Look, at *geom.Transform) {
	if look.Source.Width != 0 && !r.crop(look.Source) {
		return
	}
	corner, size := r.flipped(look)
	q := driver.Quad{
		Corner: corner.Sub(r.pivot(look)).Mul(at.Scale), Size: size.Mul(at.Scale),
		Position: at.Position, Rotation: at.Rotation, Region: r.region, Color: look.Tint.packed(),
	}
	if r.rotated {
		q.Corner, q.Size = geom.V(-q.Corner.Y-q.Size.Y, q.Corner.X), geom.V(q.Size.Y, q.Size.X)
		q.Rotation -= geom.Turn / 4
	}
	if r.cutout != nil {
		g.addCutout(&r, &q)
		return
	}
	g.addQuad(r.surface, &q)
}

func (g *graphics) DrawTexture(id TextureID, at geom.Transform, tint Tint) {
	record := g.missing
	if t := g.textureToDraw(id); t != nil {
		g.settle()
		if g.effect != nil {
			g.plainLayer(t, 0)
		}
		record = recordOf(t.layers[0], geom.FromPoint(image.Pt(t.asset.Width, t.asset.Height)))
	}
	g.drawRecord(record, &Look{Tint: tint}, &at)
}

// Vertex is a corner of a triangle.
type Vertex struct {
	Position geom.Vec
	// Source is the point of the sprite, in pixels from its top left corner, that
	// appears here. Beyond the sprite its edge repeats.
	Source geom.Vec
	Tint   Tint
}

func (g *graphics) DrawTriangles(id SpriteID, vertices []Vertex, indices []uint32) {
	if len(indices)%3 != 0 || len(indices) > 0 && int64(slices.Max(indices)) >= int64(len(vertices)) {
		panic(fmt.Sprintf("runtime: DrawTriangles: give three indices for each triangle, all below %d, the number of vertices", len(vertices)))
	}
	r := recordOf(g.white, geom.V(1, 1))
	if id != 0 {
		r = *g.recordToDraw(id)
	}
	if !g.begin(driver.Triangles, r.surface, r.region) {
		return
	}
	first := g.nextVertex()
	for _, index := range indices {
		g.frame.Indices = append(g.frame.Indices, first+index)
	}
	texels, size := geom.FromRectangle(r.region.Rectangle()), r.storedSize()
	scale := geom.V(texels.Size().X/size.X, texels.Size().Y/size.Y)
	for _, v := range vertices {
		texel := texels.Min.Add(r.stored(v.Source.Sub(r.corner)).Mul(scale))
		g.frame.Vertices = append(g.frame.Vertices, driver.Vertex{Position: v.Position, Texel: texel, Color: v.Tint.packed()})
	}
}

// nextVertex returns the index that the next vertex will have in the open run.
func (g *graphics) nextVertex() uint32 {
	return uint32(len(g.frame.Vertices) - g.lastRun().Vertices.Start)
}
