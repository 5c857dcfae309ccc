package text

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"slices"
	"testing"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/samples"
)

// pixelFont returns a font of 12 pixels to the em whose only letter, A, is a
// block 3 wide and 7 high that advances by 5, as near as its units allow.
func pixelFont(unitsPerEm int) []byte {
	px := func(n float64) int { return int(math.Round(n * float64(unitsPerEm) / 12)) }
	words := func(values ...int) (out []byte) {
		for _, v := range values {
			out = binary.BigEndian.AppendUint16(out, uint16(v))
		}
		return out
	}
	left, width, height := px(1), px(4)-px(1), px(7)
	glyph := words(1, left, 0, left+width, height, 3, 0, 0x101, 0x101, left, 0, width, 0, 0, height, 0, -height)
	tables := [][]byte{
		words(0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 'A', 0, 'A', 0, 1),
		glyph,
		words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, unitsPerEm, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 12, 2, 0, 0),
		words(1, 0, px(10), -px(2), px(1), 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 2),
		words(px(5), 0, px(5), left),
		words(0, 0, len(glyph)/2),
		words(1, 0, 2, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0),
	}
	file := words(1, 0, len(tables), 0, 0, 0)
	offset := len(file) + 16*len(tables)
	for i, tag := range []string{"cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp"} {
		file = append(append(file, tag...), words(0, 0, 0, offset, 0, len(tables[i]))...)
		offset += len(tables[i])
	}
	return append(file, slices.Concat(tables...)...)
}

func TestPixelFontsAreCrisp(t *testing.T) {
	for _, units := range []int{1200, 1000, 1024, 2048} {
		for _, align := range []Align{Left, Center, Right} {
			s := NewShaper()
			glyphs, size := s.Layout("AAAAAAAAAAAAAAAAAAAAA\nAA\tA", Style{Fonts: parse(t, pixelFont(units)), Size: 12, Align: align})
			if len(glyphs) != 24 || size != geom.V(105, 25) {
				t.Fatalf("%d units: %d glyphs in %v", units, len(glyphs), size)
			}
			for _, g := range glyphs {
				mask, bounds := s.Rasterize(g.Key, 12, 0)
				if g.Pen != g.Pen.Round() || bounds != image.Rect(1, -7, 4, 0) || bytes.Count(mask, []byte{255}) != 21 {
					t.Fatalf("%d units, alignment %d: pen %v, bounds %v, mask %v", units, align, g.Pen, bounds, mask)
				}
			}
		}
	}
}

func TestMasksMatchAnotherFontReader(t *testing.T) {
	for name, file := range map[string]func(testing.TB) []byte{
		"TTF": func(testing.TB) []byte { return goregular.TTF },
		"OTF": func(t testing.TB) []byte { return samples.Font(t, palatino) },
	} {
		t.Run(name, func(t *testing.T) {
			other, err := opentype.Parse(file(t))
			if err != nil {
				t.Fatal(err)
			}
			s, fonts := NewShaper(), parse(t, file(t))
			for _, size := range []float32{11, 33.5, 600} {
				face, err := opentype.NewFace(other, &opentype.FaceOptions{Size: float64(size), DPI: 72})
				if err != nil {
					t.Fatal(err)
				}
				for _, r := range "g&é" {
					glyphs, _ := s.Layout(string(r), Style{Fonts: fonts, Size: size})
					mask, bounds := s.Rasterize(glyphs[0].Key, size, 0.5)
					got, want := image.NewAlpha(bounds.Inset(-2)), image.NewAlpha(bounds.Inset(-2))
					draw.Draw(got, bounds, &image.Alpha{Pix: mask, Stride: bounds.Dx(), Rect: bounds}, bounds.Min, draw.Src)
					(&xfont.Drawer{Dst: want, Src: image.Opaque, Face: face, Dot: fixed.Point26_6{X: 32}}).DrawString(string(r))
					var ink, wrong int
					for i, w := range want.Pix {
						ink, wrong = ink+int(w), wrong+int(max(w, got.Pix[i])-min(w, got.Pix[i]))
					}
					if ink == 0 || wrong > ink/20 {
						t.Errorf("%c at %v: differs by %d of %d", r, size, wrong, ink)
					}
				}
			}
		})
	}
}

func TestAbsurdSizesRasteriseAsNothing(t *testing.T) {
	s := NewShaper()
	glyphs, _ := s.Layout("a", Style{Size: 10})
	for _, size := range []float64{0, -1, 1e6, 1e38, math.Inf(1), math.NaN()} {
		if mask, bounds := s.Rasterize(glyphs[0].Key, float32(size), 0); len(mask) != 0 || !bounds.Empty() {
			t.Errorf("size %v gave %v", size, bounds)
		}
	}
}

func FuzzFont(f *testing.F) {
	f.Add(pixelFont(1024))
	f.Fuzz(func(t *testing.T, data []byte) {
		font, err := assets.ParseFont(data, 0)
		if err != nil {
			return
		}
		s := NewShaper()
		glyphs, _ := s.Layout("A 1\tA", Style{Fonts: []*assets.Font{font}, Size: 12, Wrap: 20})
		for _, g := range glyphs {
			if mask, bounds := s.Rasterize(g.Key, 12, 0); len(mask) != bounds.Dx()*bounds.Dy() {
				t.Errorf("%d bytes for %v", len(mask), bounds)
			}
		}
	})
}
