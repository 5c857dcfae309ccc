package driver

import (
	"image"

	"github.com/sortie/sortie/geom"
)

// Frame is a list of things to draw, in order. Runs index the other slices.
type Frame struct {
	Runs     []Run
	Quads    []Quad
	Vertices []Vertex
	Indices  []uint32
	Uniforms []float32
	Inputs   []Texture
}

// Reset empties f and keeps its memory.
func (f *Frame) Reset() {
	*f = Frame{f.Runs[:0], f.Quads[:0], f.Vertices[:0], f.Indices[:0], f.Uniforms[:0], f.Inputs[:0]}
}

// Span is the range of a slice from Start up to, but not including, End.
type Span struct{ Start, End int }

// Of returns the part of s that span covers.
func Of[T any](s []T, span Span) []T { return s[span.Start:span.End] }

// Kind says what a [Run] draws.
type Kind uint8

// The kinds of run.
const (
	Quads     Kind = iota // Run.Items covers Frame.Quads
	Triangles             // Run.Items covers Frame.Indices, which count from Run.Vertices.Start
	Clear                 // sets every pixel of Run.Clip to Run.Color
)

// Run is a batch of shapes that are drawn with the same settings. A shape
// covers the pixels whose centres are inside it or on its top or left edge,
// whichever way it winds.
type Run struct {
	Kind Kind
	// Target is 0 for the window. It is never Source or one of Inputs.
	Target Texture
	// Clip is the area of the target that may change. It is inside the target and not empty.
	Clip image.Rectangle
	// View takes the positions of shapes to the target's pixels.
	View   geom.Matrix
	Blend  Blend
	Filter Filter

	Source Texture
	// Layer is the layer of a source that came from [Uploader.Upload].
	Layer int
	// Region is the part of Source that triangles may sample, and the bounds
	// of the source image as a shader sees them.
	Region Region

	// Shader is 0 for plain drawing: the sample times the colour.
	Shader Shader
	// Uniforms and Inputs hold the shader's values and textures in the order of
	// its [Uniform] list. An input that is not set is 0.
	Uniforms, Inputs Span

	Items, Vertices Span
	Color           Color
}

// Quad is a textured rectangle, turned about a position. Leaving the turn to
// the driver lets a GPU do it.
type Quad struct {
	// The rectangle reaches Size, which is negative to mirror it, from Corner, which is relative to Position.
	Corner, Size geom.Vec
	Position     geom.Vec
	Rotation     float32
	// Region is stretched over the quad, starting at Corner. Samples never come from outside it.
	Region Region
	Color  Color
}

// Edges returns the quad's first corner, and its two edges from there, given the sine and cosine of its rotation.
func (q *Quad) Edges(sin, cos float32) (corner, across, down geom.Vec) {
	return geom.Vec{X: q.Position.X + (cos*q.Corner.X - sin*q.Corner.Y), Y: q.Position.Y + (sin*q.Corner.X + cos*q.Corner.Y)},
		geom.Vec{X: cos * q.Size.X, Y: sin * q.Size.X}, geom.Vec{X: -sin * q.Size.Y, Y: cos * q.Size.Y}
}

// Vertices returns the quad's corners, clockwise from its texture's top left one.
func (q *Quad) Vertices() [4]Vertex {
	corner, across, down := q.Edges(geom.Sincos(q.Rotation))
	x0, y0, x1, y1 := float32(q.Region.X0), float32(q.Region.Y0), float32(q.Region.X1), float32(q.Region.Y1)
	return [4]Vertex{
		{corner, geom.V(x0, y0), q.Color},
		{corner.Add(across), geom.V(x1, y0), q.Color},
		{corner.Add(across).Add(down), geom.V(x1, y1), q.Color},
		{corner.Add(down), geom.V(x0, y1), q.Color},
	}
}

// Vertex is a corner of a textured triangle.
type Vertex struct {
	Position geom.Vec
	// Texel is in the source's pixels.
	Texel geom.Vec
	Color Color
}

// Region is the area of a texture from (X0, Y0) up to, but not including, (X1, Y1).
type Region struct{ X0, Y0, X1, Y1 uint16 }

// RegionOf converts a rectangle that lies within a texture.
func RegionOf(r image.Rectangle) Region {
	return Region{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Max.X), uint16(r.Max.Y)}
}

// Rectangle returns r as a rectangle.
func (r Region) Rectangle() image.Rectangle {
	return image.Rectangle{Min: image.Pt(int(r.X0), int(r.Y0)), Max: image.Pt(int(r.X1), int(r.Y1))}
}

// Color has straight alpha, and red in its low byte. A driver premultiplies it
// before it interpolates or multiplies with it.
type Color uint32

// Premultiplied returns the channels, from 0 to 1.
func (c Color) Premultiplied() (r, g, b, a float32) {
	a = float32(c>>24) * (1.0 / 255)
	scale := a * (1.0 / 255)
	return float32(c&0xff) * scale, float32(c>>8&0xff) * scale, float32(c>>16&0xff) * scale, a
}

// Blend says how a premultiplied source pixel s combines with the target's pixel d.
type Blend uint8

// The blend modes.
const (
	BlendAlpha    Blend = iota // s + d×(1 − s.a)
	BlendAdd                   // s + d, keeping d's alpha
	BlendMultiply              // s×d + d×(1 − s.a)
	BlendCopy                  // s
	BlendLight                 // 2×s×d, keeping d's alpha
)

// EnumNames gives the modes the names that they have in scene files.
func (Blend) EnumNames() []string { return []string{"alpha", "add", "multiply", "copy", "light"} }

// Filter says how a texture is sampled between the centres of its pixels.
type Filter uint8

// The filters.
const (
	FilterNearest Filter = iota
	FilterLinear
)

// Bias returns what a driver adds to both texel coordinates before sampling.
// A sprite at a half-pixel position puts every sample on the border of two
// texels, and without a bias rounding errors would pick between them.
func (f Filter) Bias() float32 {
	if f == FilterNearest {
		return 1.0 / 256
	}
	return 0
}
