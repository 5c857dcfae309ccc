package text

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/sortie/sortie/geom"
)

// The limits of one glyph's graph of paints, which a damaged font can make endless.
const (
	maxPaintDepth = 32
	maxPaints     = 4096
)

// painter draws a glyph of a COLR table, of version 0 or 1.
type painter struct {
	face   *face
	raster *rasterizer
	depth  int
	paints int
}

// canvas is where a paint goes.
type canvas struct {
	picture *image.RGBA
	// clip is nil until a glyph has given the paint a shape.
	clip *image.Alpha
	// toPixels maps the paint's coordinates to the picture's.
	toPixels geom.Matrix
}

// paintLayers returns the picture of a glyph that is in the COLR table, or nil.
func paintLayers(f *face, raster *rasterizer, id font.GID, toPixels geom.Matrix) *image.RGBA {
	p := painter{face: f, raster: raster}
	picture := newPicture(toPixels.ApplyRect(p.boundsOf(id)).Grow(1))
	if picture != nil {
		p.paint(tables.PaintColrGlyph{GlyphID: uint16(id)}, canvas{picture: picture, toPixels: toPixels})
	}
	return picture
}

// boundsOf returns an area, in font units, that holds a glyph.
func (p *painter) boundsOf(id font.GID) geom.Rect {
	f := p.face
	clip, _ := f.font.COLR.ClipList.Search(uint16(id))
	switch box := clip.(type) {
	case tables.ClipBoxFormat1:
		return geom.Rect{Min: units(box.XMin, box.YMin), Max: units(box.XMax, box.YMax)}
	case tables.ClipBoxFormat2:
		return geom.Rect{Min: units(box.XMin, box.YMin), Max: units(box.XMax, box.YMax)}
	}
	em := 1 / f.perEm
	return geom.R(0, -f.descent*em, f.font.HorizontalAdvance(id), (f.ascent+f.descent)*em).Grow(em / 4)
}

func units(x, y int16) geom.Vec { return geom.V(float32(x), float32(y)) }

func fraction(f tables.Fixed214) float32 { return float32(f) / (1 << 14) }

func (p *painter) paint(paint tables.PaintTable, on canvas) {
	if p.depth == maxPaintDepth || p.paints == maxPaints {
		return
	}
	p.paints++
	p.depth++
	defer func() { p.depth-- }()
	colr := p.face.font.COLR
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range paint {
			solid := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: 1 << 14}
			p.paint(tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: solid}, on)
		}
	case tables.PaintColrLayers:
		layers, _ := colr.LayerList.Resolve(paint) // A range past the list has no layers.
		for _, layer := range layers {
			p.paint(layer, on)
		}
	case tables.PaintColrGlyph:
		if inner, ok := colr.Search(paint.GlyphID); ok {
			p.paint(inner, on)
		}
	case tables.PaintGlyph:
		on.clip = p.clipTo(font.GID(paint.GlyphID), on)
		p.paint(paint.Paint, on)
	case tables.PaintComposite:
		p.composite(paint, on)
	default:
		if inner, matrix := transformOf(paint); inner != nil {
			on.toPixels = matrix.Then(on.toPixels)
			p.paint(inner, on)
		} else if shade := p.shaderOf(paint); shade != nil {
			on.fill(shade)
		}
	}
}

// clipTo returns the part of the canvas's clip that is inside a glyph's outline.
func (p *painter) clipTo(id font.GID, on canvas) *image.Alpha {
	outline := p.face.outline(id)
	r := p.raster
	r.points = r.points[:0]
	area := on.picture.Rect
	corner := geom.FromPoint(area.Min)
	// The rasteriser takes time for each row that an edge crosses, even outside the picture.
	near := geom.Rect{}.Grow(4 * maxMaskSide)
	for i := range outline {
		for _, point := range outline[i].ArgsSlice() {
			r.points = append(r.points, near.Clamp(on.toPixels.Apply(geom.V(point.X, point.Y)).Sub(corner)))
		}
	}
	clip := image.NewAlpha(area)
	copy(clip.Pix, r.fill(outline, area.Dx(), area.Dy()))
	if on.clip != nil {
		for i, outer := range on.clip.Pix {
			clip.Pix[i] = uint8(int(clip.Pix[i]) * int(outer) / 255)
		}
	}
	return clip
}

// transformOf returns the paint that another transforms, and how. It returns nil if that is no transform.
// A variable font is drawn as its default instance.
func transformOf(paint tables.PaintTable) (tables.PaintTable, geom.Matrix) {
	switch t := paint.(type) {
	case tables.PaintTransform:
		m := t.Transform
		return t.Paint, geom.Matrix{X: geom.V(m.Xx, m.Yx), Y: geom.V(m.Xy, m.Yy), Origin: geom.V(m.Dx, m.Dy)}
	case tables.PaintVarTransform:
		m := t.Transform
		return t.Paint, geom.Matrix{X: geom.V(m.Xx, m.Yx), Y: geom.V(m.Xy, m.Yy), Origin: geom.V(m.Dx, m.Dy)}
	case tables.PaintTranslate:
		return t.Paint, translation(t.Dx, t.Dy)
	case tables.PaintVarTranslate:
		return t.Paint, translation(t.Dx, t.Dy)
	case tables.PaintScale:
		return t.Paint, scaling(t.ScaleX, t.ScaleY)
	case tables.PaintVarScale:
		return t.Paint, scaling(t.ScaleX, t.ScaleY)
	case tables.PaintScaleAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.ScaleX, t.ScaleY))
	case tables.PaintVarScaleAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.ScaleX, t.ScaleY))
	case tables.PaintScaleUniform:
		return t.Paint, scaling(t.Scale, t.Scale)
	case tables.PaintVarScaleUniform:
		return t.Paint, scaling(t.Scale, t.Scale)
	case tables.PaintScaleUniformAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.Scale, t.Scale))
	case tables.PaintVarScaleUniformAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, scaling(t.Scale, t.Scale))
	case tables.PaintRotate:
		return t.Paint, rotation(t.Angle)
	case tables.PaintVarRotate:
		return t.Paint, rotation(t.Angle)
	case tables.PaintRotateAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, rotation(t.Angle))
	case tables.PaintVarRotateAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, rotation(t.Angle))
	case tables.PaintSkew:
		return t.Paint, skew(t.XSkewAngle, t.YSkewAngle)
	case tables.PaintVarSkew:
		return t.Paint, skew(t.XSkewAngle, t.YSkewAngle)
	case tables.PaintSkewAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, skew(t.XSkewAngle, t.YSkewAngle))
	case tables.PaintVarSkewAroundCenter:
		return t.Paint, about(t.CenterX, t.CenterY, skew(t.XSkewAngle, t.YSkewAngle))
	}
	return nil, geom.Matrix{}
}

func translation(x, y int16) geom.Matrix {
	m := geom.Identity()
	m.Origin = units(x, y)
	return m
}

func scaling(x, y tables.Fixed214) geom.Matrix {
	return geom.Matrix{X: geom.V(fraction(x), 0), Y: geom.V(0, fraction(y))}
}

// radians converts an angle of the table, in which 1 is half a turn.
func radians(angle tables.Fixed214) float32 { return fraction(angle) * math.Pi }

func rotation(angle tables.Fixed214) geom.Matrix {
	axis := geom.Polar(1, radians(angle))
	return geom.Matrix{X: axis, Y: axis.Perp()}
}

func skew(x, y tables.Fixed214) geom.Matrix {
	return geom.Matrix{X: geom.V(1, geom.Tan(radians(y))), Y: geom.V(-geom.Tan(radians(x)), 1)}
}

// about returns m with (x, y) as its fixed point.
func about(x, y int16, m geom.Matrix) geom.Matrix {
	center := units(x, y)
	m.Origin = center.Sub(m.ApplyDirection(center))
	return m
}

// composite paints a source and a backdrop apart, combines them, and lays the result on the canvas.
func (p *painter) composite(paint tables.PaintComposite, on canvas) {
	area := on.picture.Rect
	source, backdrop := image.NewRGBA(area), image.NewRGBA(area)
	p.paint(paint.SourcePaint, canvas{picture: source, toPixels: on.toPixels})
	p.paint(paint.BackdropPaint, canvas{picture: backdrop, toPixels: on.toPixels})
	for i := 0; i < len(source.Pix); i += 4 {
		combine(paint.CompositeMode, readColor(source.Pix[i:]), readColor(backdrop.Pix[i:])).write(backdrop.Pix[i:])
	}
	if on.clip == nil {
		draw.Draw(on.picture, area, backdrop, area.Min, draw.Over)
	} else {
		draw.DrawMask(on.picture, area, backdrop, area.Min, on.clip, area.Min, draw.Over)
	}
}
