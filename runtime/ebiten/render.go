package ebiten

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/internal/resize"
	"github.com/sortie/sortie/runtime/driver"
)

// chunkQuads keeps the vertices in the processor's cache while Ebitengine makes its passes over them.
const chunkQuads = 256

var blends = [...]ebiten.Blend{
	driver.BlendAlpha: ebiten.BlendSourceOver,
	driver.BlendAdd: {
		BlendFactorSourceRGB: ebiten.BlendFactorOne, BlendFactorDestinationRGB: ebiten.BlendFactorOne,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	},
	driver.BlendMultiply: {
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorOneMinusSourceAlpha,
		BlendFactorSourceAlpha: ebiten.BlendFactorDestinationAlpha, BlendFactorDestinationAlpha: ebiten.BlendFactorOneMinusSourceAlpha,
	},
	driver.BlendCopy: ebiten.BlendCopy,
	driver.BlendLight: {
		BlendFactorSourceRGB: ebiten.BlendFactorDestinationColor, BlendFactorDestinationRGB: ebiten.BlendFactorSourceColor,
		BlendFactorSourceAlpha: ebiten.BlendFactorZero, BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	},
}

var quadIndices = func() (indices [6 * chunkQuads]uint32) {
	for i := range indices {
		indices[i] = uint32(i/6*4) + [...]uint32{0, 1, 2, 0, 2, 3}[i%6]
	}
	return indices
}()

type renderer struct {
	textures driver.Table[driver.Texture, *ebiten.Image]
	shaders  driver.Table[driver.Shader, *shader]
	// unsettled holds the textures that have been made or written since settleSources last saw them.
	unsettled map[driver.Texture]bool
	plain     [len(plainSources)]*ebiten.Shader

	options   ebiten.DrawTrianglesShaderOptions
	chunk     [4 * chunkQuads]ebiten.Vertex
	colors    [chunkQuads]driver.Color // what chunk holds
	triangles []ebiten.Vertex
}

func (r *renderer) NewTexture(size image.Point) driver.Texture {
	// Unmanaged keeps it off Ebitengine's own atlas, so that texel coordinates are the texture's.
	t := r.textures.Add(ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true}))
	if r.unsettled == nil {
		r.unsettled = map[driver.Texture]bool{}
	}
	r.unsettled[t] = true
	return t
}

// settleSources draws each changed source of a frame on scratch. Ebitengine holds a write back
// until the texture is next used. If that is in the middle of drawing on the window, its Metal
// driver ends the render pass for the write, and clears the window on starting the next.
func (r *renderer) settleSources(f *driver.Frame, scratch *ebiten.Image) {
	for i := range f.Runs {
		if source := f.Runs[i].Source; r.unsettled[source] {
			scratch.DrawImage(r.textures.Get(source), nil)
			delete(r.unsettled, source)
		}
	}
}

func (r *renderer) FreeTexture(t driver.Texture) { r.textures.Remove(t).Deallocate() }

func (r *renderer) WriteTexture(t driver.Texture, area image.Rectangle, pixels []byte) {
	r.part(t, area).WritePixels(pixels)
	r.unsettled[t] = true
}

func (r *renderer) ReadTexture(t driver.Texture, area image.Rectangle, pixels []byte) {
	r.part(t, area).ReadPixels(pixels)
}

func (r *renderer) part(t driver.Texture, area image.Rectangle) *ebiten.Image {
	img := r.textures.Get(t)
	if area == img.Bounds() {
		return img
	}
	return img.SubImage(area).(*ebiten.Image)
}

func (r *renderer) Draw(f *driver.Frame) {
	for i := range f.Runs {
		run := &f.Runs[i]
		r.draw(r.part(run.Target, run.Clip), f, run, 0)
	}
}

func (r *renderer) draw(target ebiten.FinalScreen, f *driver.Frame, run *driver.Run, lift float32) {
	if run.Kind == driver.Clear {
		area := [...]driver.Quad{{Position: geom.FromPoint(run.Clip.Min), Size: geom.FromPoint(run.Clip.Size()), Color: run.Color}}
		r.options = ebiten.DrawTrianglesShaderOptions{Blend: ebiten.BlendCopy}
		target.DrawTrianglesShader32(r.expand(area[:], 0, 0), quadIndices[:6], r.plainProgram(fillProgram), &r.options)
		return
	}
	program, view := r.prepare(f, run), run.View
	view.Origin.Y -= lift
	if run.Kind == driver.Triangles {
		vertices := driver.Of(f.Vertices, run.Vertices)
		r.triangles = resize.Scratch(r.triangles, len(vertices))
		convert(r.triangles, vertices, run)
		transform(r.triangles, view)
		target.DrawTrianglesShader32(r.triangles, driver.Of(f.Indices, run.Items), program, &r.options)
		return
	}
	for quads := range slices.Chunk(driver.Of(f.Quads, run.Items), chunkQuads) {
		var vertices []ebiten.Vertex
		if run.View == geom.Identity() {
			vertices = r.expand(quads, run.Filter.Bias(), lift)
		} else {
			vertices = r.expand(quads, run.Filter.Bias(), 0)
			transform(vertices, view)
		}
		target.DrawTrianglesShader32(vertices, quadIndices[:6*len(quads)], program, &r.options)
	}
}

// expand writes four vertices for each quad. Their custom values are the centres of the region's first and last texels.
func (r *renderer) expand(quads []driver.Quad, bias, lift float32) []ebiten.Vertex {
	for i := range quads {
		q, v := &quads[i], (*[4]ebiten.Vertex)(r.chunk[4*i:])
		// Most sprites are not tinted, so the chunk usually has the colour already.
		if r.colors[i] != q.Color {
			r.colors[i] = q.Color
			red, green, blue, alpha := q.Color.Premultiplied()
			for i := range v {
				v[i].ColorR, v[i].ColorG, v[i].ColorB, v[i].ColorA = red, green, blue, alpha
			}
		}
		x0, y0, x1, y1 := float32(q.Region.X0), float32(q.Region.Y0), float32(q.Region.X1), float32(q.Region.Y1)
		left, top, right, bottom := x0+bias, y0+bias, x1+bias, y1+bias
		x0, y0, x1, y1 = x0+0.5, y0+0.5, x1-0.5, y1-0.5
		corner := func(v *ebiten.Vertex, x, y float32) {
			v.SrcX, v.SrcY, v.Custom0, v.Custom1, v.Custom2, v.Custom3 = x, y, x0, y0, x1, y1
		}
		corner(&v[0], left, top)
		corner(&v[1], right, top)
		corner(&v[2], right, bottom)
		corner(&v[3], left, bottom)
	}
	for i := range quads {
		q, v := &quads[i], (*[4]ebiten.Vertex)(r.chunk[4*i:])
		at, across, down := q.Edges(geom.Sincos(q.Rotation))
		at.Y -= lift
		v[0].DstX, v[0].DstY, v[3].DstX, v[3].DstY = at.X, at.Y, at.X+down.X, at.Y+down.Y
		at = at.Add(across)
		v[1].DstX, v[1].DstY, v[2].DstX, v[2].DstY = at.X, at.Y, at.X+down.X, at.Y+down.Y
	}
	return r.chunk[:4*len(quads)]
}

func transform(vertices []ebiten.Vertex, view geom.Matrix) {
	for i := range vertices {
		v := &vertices[i]
		v.DstX, v.DstY = view.X.X*v.DstX+view.Y.X*v.DstY+view.Origin.X, view.X.Y*v.DstX+view.Y.Y*v.DstY+view.Origin.Y
	}
}

func convert(out []ebiten.Vertex, vertices []driver.Vertex, run *driver.Run) {
	bias, bounds := run.Filter.Bias(), run.Region
	for i := range vertices {
		from, v := &vertices[i], &out[i]
		v.DstX, v.DstY, v.SrcX, v.SrcY = from.Position.X, from.Position.Y, from.Texel.X+bias, from.Texel.Y+bias
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = from.Color.Premultiplied()
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = float32(bounds.X0)+0.5, float32(bounds.Y0)+0.5, float32(bounds.X1)-0.5, float32(bounds.Y1)-0.5
	}
}
