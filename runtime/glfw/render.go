//go:build glfw

package glfw

import (
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
)

// blendFactors holds the source and target factors for colour, and then for alpha.
var blendFactors = [...][4]uint32{
	driver.BlendAlpha:    {gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
	driver.BlendAdd:      {gl.ONE, gl.ONE, gl.ZERO, gl.ONE},
	driver.BlendMultiply: {gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.DST_ALPHA, gl.ONE_MINUS_SRC_ALPHA},
	driver.BlendCopy:     {gl.ONE, gl.ZERO, gl.ONE, gl.ZERO},
	driver.BlendLight:    {gl.DST_COLOR, gl.SRC_COLOR, gl.ZERO, gl.ONE},
}

// mesh is a vertex array and its buffer.
type mesh[T any] struct {
	array uint32
	*stream[T]
}

type renderer struct {
	maxTextureSize int
	textures       driver.Table[driver.Texture, *texture]
	shaders        driver.Table[driver.Shader, *shader]
	plain          map[variant]*program
	software       bool
	zink           bool

	quads     mesh[driver.Quad]
	triangles mesh[driver.Vertex]
	indices   *stream[uint32]
	// expanded feeds a user's vertex shader, which knows nothing of instances.
	expanded mesh[driver.Vertex]
	vertices []driver.Vertex
	nearest  uint32

	// Values that OpenGL takes by pointer live here, where that costs no allocation.
	floats [16]float32
	ints   []int32
}

func (r *renderer) init() {
	var size int32
	gl.GetIntegerv(gl.MAX_TEXTURE_SIZE, &size)
	r.maxTextureSize = min(int(size), 1<<15)
	r.plain = map[variant]*program{}
	r.quads = newMesh[driver.Quad](&quadLayout, 1)
	r.indices = newStream[uint32](gl.ELEMENT_ARRAY_BUFFER)
	r.triangles = newMesh[driver.Vertex](&vertexLayout, 0)
	r.expanded = newMesh[driver.Vertex](&vertexLayout, 0)
	r.software = isSoftware()
	r.zink = isZink()
	gl.GenSamplers(1, &r.nearest)
	gl.SamplerParameteri(r.nearest, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
	gl.SamplerParameteri(r.nearest, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
	gl.SamplerParameteri(r.nearest, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.SamplerParameteri(r.nearest, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
}

func newMesh[T any](l *layout, divisor uint32) mesh[T] {
	m := mesh[T]{stream: newStream[T](gl.ARRAY_BUFFER)}
	gl.GenVertexArrays(1, &m.array)
	m.bind()
	l.point(0)
	for location := range uint32(len(l.attributes)) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribDivisor(location, divisor)
	}
	return m
}

func (m mesh[T]) bind() {
	gl.BindVertexArray(m.array)
	gl.BindBuffer(gl.ARRAY_BUFFER, m.name)
}

func (r *renderer) send(f *driver.Frame) {
	r.quads.write(f.Quads)
	r.triangles.write(f.Vertices)
	gl.BindVertexArray(r.triangles.array)
	r.indices.write(f.Indices)
}

func (r *renderer) Draw(f *driver.Frame) {
	r.send(f)
	var target *texture
	for i := range f.Runs {
		run := &f.Runs[i]
		if next := r.textures.Get(run.Target); next != target {
			target = next
			target.bindFramebuffer()
			gl.Viewport(box(image.Rectangle{Max: target.size}))
		}
		if run.Kind == driver.Clear {
			r.clear(run, target.size)
			continue
		}
		gl.Scissor(box(run.Clip))
		r.draw(f, run, target.size, 1)
	}
}

func (r *renderer) drawWindow(f *driver.Frame, size image.Point) {
	r.send(f)
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	picture := &f.Quads[0]
	x, y, width, height := int32(picture.Position.X), int32(picture.Position.Y), int32(picture.Size.X), int32(picture.Size.Y)
	gl.Scissor(box(image.Rectangle{Max: size}))
	if int(width) != size.X || int(height) != size.Y {
		clearArea(image.Rectangle{Max: size}, 0xff000000)
	}
	// A blit is the cheapest way to cover the window, by far so in a software renderer.
	r.textures.Get(f.Runs[0].Source).bindFramebuffer()
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	y = int32(size.Y) - y
	gl.BlitFramebuffer(0, 0, int32(picture.Region.X1), int32(picture.Region.Y1), x, y, x+width, y-height,
		gl.COLOR_BUFFER_BIT, either[uint32](f.Runs[0].Filter == driver.FilterLinear, gl.LINEAR, gl.NEAREST))
	r.drawOver(0, f, f.Runs[1:], size)
}

// drawOver draws runs on a framebuffer that is the way up and the size of the window.
func (r *renderer) drawOver(framebuffer uint32, f *driver.Frame, runs []driver.Run, size image.Point) {
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	gl.Viewport(box(image.Rectangle{Max: size}))
	gl.Scissor(box(image.Rectangle{Max: size}))
	for i := range runs {
		if run := &runs[i]; run.Kind == driver.Clear {
			r.clear(run, size)
		} else {
			r.draw(f, run, size, -1)
		}
	}
}

func clearArea(area image.Rectangle, c driver.Color) {
	gl.Scissor(box(area))
	gl.ClearColor(c.Premultiplied())
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

// draw draws a run on the bound target. Down is 1 for a texture and -1 for the window.
func (r *renderer) draw(f *driver.Frame, run *driver.Run, size image.Point, down float32) {
	source := r.textures.Get(run.Source)
	gl.BindTexture(source.kind, source.name)
	factors := &blendFactors[run.Blend]
	gl.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3])

	p := r.use(f, run, source, size)
	toClip := geom.Matrix{X: geom.V(2/float32(size.X), 0), Y: geom.V(0, down*2/float32(size.Y)), Origin: geom.V(-1, -down)}
	view := run.View
	if down < 0 {
		view.Origin.Y -= driver.WindowLift
	}
	m := view.Then(toClip)
	r.floats = [16]float32{0: m.X.X, m.X.Y, 4: m.Y.X, m.Y.Y, 10: 1, 12: m.Origin.X, m.Origin.Y, 15: 1}
	gl.UniformMatrix4fv(p.projection, 1, false, &r.floats[0])
	gl.Uniform2f(p.sampling, run.Filter.Bias(), float32(run.Layer))

	if p.sampled {
		gl.BindSampler(0, r.nearest)
		defer gl.BindSampler(0, 0)
	}

	switch {
	case p.ownVertices:
		r.drawExpanded(f, run, source.size)
	case run.Kind == driver.Quads:
		r.quads.bind()
		if r.software {
			r.drawQuadsInPieces(run.Items)
		} else {
			r.drawQuads(run.Items)
		}
	default:
		gl.Uniform4f(p.region, float32(run.Region.X0), float32(run.Region.Y0), float32(run.Region.X1), float32(run.Region.Y1))
		gl.BindVertexArray(r.triangles.array)
		gl.DrawElementsBaseVertexWithOffset(gl.TRIANGLES, int32(run.Items.End-run.Items.Start), gl.UNSIGNED_INT, uintptr(4*(r.indices.start+run.Items.Start)), int32(r.triangles.start+run.Vertices.Start))
	}
}

func (r *renderer) drawQuads(quads driver.Span) {
	quadLayout.point(r.quads.start + quads.Start)
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(quads.End-quads.Start))
}

// drawExpanded draws separate triangles, with texture coordinates from 0 to 1 and premultiplied colours.
func (r *renderer) drawExpanded(f *driver.Frame, run *driver.Run, size image.Point) {
	r.vertices = r.vertices[:0]
	if run.Kind == driver.Quads {
		for _, quad := range driver.Of(f.Quads, run.Items) {
			c := quad.Vertices()
			r.vertices = append(r.vertices, c[0], c[1], c[2], c[0], c[2], c[3])
		}
	} else {
		for _, index := range driver.Of(f.Indices, run.Items) {
			r.vertices = append(r.vertices, f.Vertices[run.Vertices.Start+int(index)])
		}
	}
	for i := range r.vertices {
		v, bias := &r.vertices[i], run.Filter.Bias()
		v.Texel = geom.V((v.Texel.X+bias)/float32(size.X), (v.Texel.Y+bias)/float32(size.Y))
		red, green, blue, _ := v.Color.Premultiplied()
		v.Color = v.Color&0xff000000 | driver.Color(blue*255+0.5)<<16 | driver.Color(green*255+0.5)<<8 | driver.Color(red*255+0.5)
	}
	gl.BindVertexArray(r.expanded.array)
	r.expanded.write(r.vertices)
	gl.BindSampler(0, either(run.Filter == driver.FilterNearest, r.nearest, 0))
	gl.DrawArrays(gl.TRIANGLES, int32(r.expanded.start), int32(len(r.vertices)))
	gl.BindSampler(0, 0)
}
