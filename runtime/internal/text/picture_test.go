package text

import (
	"bytes"
	"image"
	imagecolor "image/color"
	"testing"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/samples"
)

const notoEmoji = "truetype/noto/NotoColorEmoji.ttf"

var (
	red  = imagecolor.RGBA{255, 0, 0, 255}
	blue = imagecolor.RGBA{0, 0, 255, 255}
)

// layeredFont is pixelFont with a COLR table, in which A is itself in red. The palette's second colour is blue.
func layeredFont(t *testing.T) []byte {
	t.Helper()
	loader, err := opentype.NewLoader(bytes.NewReader(pixelFont(1200)))
	if err != nil {
		t.Fatal(err)
	}
	all := []opentype.Table{
		{Tag: opentype.MustNewTag("COLR"), Content: []byte{0, 0, 0, 1, 0, 0, 0, 14, 0, 0, 0, 20, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0}},
		{Tag: opentype.MustNewTag("CPAL"), Content: []byte{0, 0, 0, 2, 0, 1, 0, 2, 0, 0, 0, 14, 0, 0, 0, 0, 255, 255, 255, 0, 0, 255}},
	}
	for _, tag := range loader.Tables() {
		content, _ := loader.RawTable(tag)
		all = append(all, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.WriteTTF(all)
}

func TestLayeredGlyphsKeepTheirColours(t *testing.T) {
	s := NewShaper()
	glyphs, _ := s.Layout("A", Style{Fonts: parse(t, layeredFont(t)), Size: 12})
	picture, colored := s.Picture(glyphs[0].Key, 12, 0, 0)
	if !colored || picture.At(2, -3) != red || picture.At(0, -3) != (imagecolor.RGBA{}) {
		t.Errorf("inside it is %v, and beside it %v", picture.At(2, -3), picture.At(0, -3))
	}
}

func TestPaintsOfVersion1(t *testing.T) {
	const one = 1 << 14
	s := NewShaper()
	f := s.faceOf(parse(t, layeredFont(t))[0])
	redPaint, bluePaint := tables.PaintSolid{Alpha: one}, tables.PaintSolid{PaletteIndex: 1, Alpha: one}
	line := tables.ColorLine{ColorStops: []tables.ColorStop{{StopOffset: one, PaletteIndex: 1, Alpha: one}, {Alpha: one}}}
	reflected := tables.ColorLine{Extend: tables.ExtendReflect, ColorStops: line.ColorStops}
	// A covers x from 100 to 400, and y from 0 to 700.
	letter := tables.PaintGlyph{GlyphID: 1, Paint: redPaint}
	quarter := imagecolor.RGBA{191, 0, 64, 255}
	for name, c := range map[string]struct {
		paint tables.PaintTable
		x, y  int
		want  imagecolor.RGBA
	}{
		"moved":     {tables.PaintTranslate{Paint: letter, Dx: 300}, 650, 50, red},
		"left":      {tables.PaintTranslate{Paint: letter, Dx: 300}, 250, 50, imagecolor.RGBA{}},
		"turned":    {tables.PaintRotate{Paint: letter, Angle: one / 2}, -650, 250, red},
		"scaled":    {tables.PaintScaleUniformAroundCenter{Paint: letter, Scale: one / 2, CenterX: 900}, 550, 50, red},
		"skewed":    {tables.PaintSkew{Paint: letter, XSkewAngle: one / 4}, -350, 650, red},
		"linear":    {tables.PaintLinearGradient{ColorLine: line, X1: 1000, Y2: 100}, 250, 50, quarter},
		"padded":    {tables.PaintLinearGradient{ColorLine: line, X1: 200, Y2: 100}, 350, 50, blue},
		"reflected": {tables.PaintLinearGradient{ColorLine: reflected, X1: 200, Y2: 100}, 350, 50, quarter},
		"radial":    {tables.PaintRadialGradient{ColorLine: line, Y0: 50, Y1: 50, Radius1: 1000}, 250, 50, quarter},
		"sweep":     {tables.PaintSweepGradient{ColorLine: line, CenterX: 50, StartAngle: -one, EndAngle: one}, 50, 350, quarter},
		"inside":    {tables.PaintComposite{SourcePaint: bluePaint, CompositeMode: tables.CompositeSrcIn, BackdropPaint: letter}, 250, 50, blue},
		"screened":  {tables.PaintComposite{SourcePaint: bluePaint, CompositeMode: tables.CompositeScreen, BackdropPaint: letter}, 250, 50, imagecolor.RGBA{255, 0, 255, 255}},
	} {
		picture := image.NewRGBA(image.Rect(-10, -10, 10, 10))
		p := painter{face: f, raster: &s.raster}
		p.paint(c.paint, canvas{picture: picture, toPixels: geom.Matrix{X: geom.V(0.01, 0), Y: geom.V(0, -0.01)}})
		if got := picture.RGBAAt((c.x-50)/100, -(c.y+50)/100); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEmojiComeWholeFromTheColouredFont(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, samples.Font(t, dejaVu), samples.Font(t, notoEmoji)), Size: 32}
	for text, want := range map[string]bool{"😀": true, "👩\u200d🚀": true, "👋🏽": true, "🇮🇹": true, "1\ufe0f\u20e3": true, "❤\ufe0f": true, "❤": false, "1": false} {
		glyphs, size := s.Layout(text, style)
		picture, colored := s.Picture(glyphs[0].Key, style.Size, 0, 0)
		if len(glyphs) != 1 || colored != want || float32(picture.Bounds().Dx()) > size.X+2 || picture.Bounds().Dy() < 16 {
			t.Errorf("%+q: %d glyphs, the first %v in a width of %v; coloured is %v", text, len(glyphs), picture.Bounds(), size.X, colored)
		}
	}
	if f := s.faceOf(style.Fonts[1]); f.isColored(font.GID(0xfff0)) {
		t.Error("a glyph past the end is coloured")
	}
}

func TestOutlines(t *testing.T) {
	s := NewShaper()
	glyphs, _ := s.Layout("A", Style{Fonts: parse(t, pixelFont(1200)), Size: 12})
	crisp, _ := s.Picture(glyphs[0].Key, 12, 0, 2)
	if mask := crisp.(*image.Alpha); mask.Rect != image.Rect(-1, -9, 6, 2) || bytes.Count(mask.Pix, []byte{255}) != len(mask.Pix) {
		t.Errorf("a pixel font's outline is %v: %v", mask.Rect, mask.Pix)
	}
	// Half a pixel along, its sides are soft. The outline is then round, and half as strong where it ends.
	soft, _ := s.Picture(glyphs[0].Key, 12, 0.5, 3)
	if mask := soft.(*image.Alpha); mask.AlphaAt(-2, -10).A != 0 || mask.AlphaAt(-1, -3).A != 255 || mask.AlphaAt(-2, -3).A/2 != 64 {
		t.Errorf("a soft outline is %v: %v", mask.Rect, mask.Pix)
	}
}
