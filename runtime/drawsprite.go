package runtime

import (
	"fmt"
	"image"
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

func (g *graphics) DrawSprite(id SpriteID, at geom.Vec) {
	g.DrawSpriteAs(Look{Sprite: id}, geom.At(at.X, at.Y))
}

func (g *graphics) DrawSpriteAs(look Look, at geom.Transform) {
	g.DrawSprites([]Look{look}, []geom.Transform{at})
}

func (g *graphics) DrawSprites(looks []Look, at []geom.Transform) {
	if len(looks) != len(at) {
		panic(fmt.Sprintf("runtime: DrawSprites has %d looks and %d transforms; give one of each for every sprite", len(looks), len(at)))
	}
	for i := 0; i < len(looks); i++ {
		if g.open != nil {
			if i += g.appendQuick(looks[i:], at[i:]); i == len(looks) {
				break
			}
		}
		g.drawRecord(*g.recordToDraw(looks[i].Sprite), &looks[i], &at[i])
	}
}

// appendQuick adds sprites to the open run until it meets one that needs more
// than the common case, and returns how many it dealt with. It calls nothing
// that is not inlined, and so keeps its values in registers.
func (g *graphics) appendQuick(looks []Look, at []geom.Transform) int {
	at = at[:len(looks)]
	used := len(g.frame.Quads)
	if cap(g.frame.Quads)-used < len(looks) {
		g.frame.Quads = slices.Grow(g.frame.Quads, len(looks))
	}
	quads := g.frame.Quads[:used+len(looks)]
	records, open := g.sprites, g.open
	i := 0
	for ; i < len(looks); i++ {
		look, t := &looks[i], &at[i]
		index := look.Sprite.Index()
		if uint(index) >= uint(len(records)) {
			break
		}
		record := &records[index]
		if record.id != look.Sprite || record.quick != open || look.Source.Width != 0 || look.FlipX || look.FlipY {
			break
		}
		corner := record.corner.Sub(record.pivot(look))
		sin, cos := geom.Sincos(t.Rotation)
		x, y := geom.V(cos, sin).Scale(t.Scale.X), geom.V(-sin, cos).Scale(t.Scale.Y)
		q := &quads[used]
		q.Shape.Origin = t.Position.Add(x.Scale(corner.X)).Add(y.Scale(corner.Y))
		q.Shape.X, q.Shape.Y = x.Scale(record.size.X), y.Scale(record.size.Y)
		q.Region, q.Color = record.region, look.Tint.packed()
		if g.visible.Contains(q.Shape.Origin) || reaches(&q.Shape, &g.visible) {
			used++
		}
	}
	g.frame.Quads = quads[:used]
	return i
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
	shape := shapeOf(geom.Rect{Min: r.corner, Max: r.corner.Add(r.size)})
	if r.rotated {
		shape = geom.Matrix{X: shape.Y.Scale(-1), Y: shape.X, Origin: shape.Origin.Add(shape.Y)}
	}
	inFrame := geom.Identity()
	if look.FlipX {
		inFrame.X.X, inFrame.Origin.X = -1, r.frame.X
	}
	if look.FlipY {
		inFrame.Y.Y, inFrame.Origin.Y = -1, r.frame.Y
	}
	inFrame.Origin = inFrame.Origin.Sub(r.pivot(look))
	g.addQuad(r.surface, r.region, shape.Then(inFrame).Then(at.Matrix()), look.Tint.packed())
}

func (g *graphics) DrawTexture(id TextureID, at geom.Transform, tint Tint) {
	record := g.missing
	if t := g.textureToDraw(id); t != nil {
		if g.settle(); g.effect != nil {
			g.plainLayer(t, 0)
		}
		record = recordOf(t.layers[0], vec(image.Pt(t.asset.Width, t.asset.Height)))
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
	texels, size := rect(r.region.Rectangle()), r.storedSize()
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
