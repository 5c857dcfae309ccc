package igxi

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func filled(width, height int, at func(x, y int) color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetNRGBA(i%width, i/width, at(i%width, i/width))
	}
	return img
}

func noise(width, height int, seed uint64) *image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 0))
	return filled(width, height, func(int, int) color.NRGBA {
		v := random.Uint32()
		return color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), uint8(v >> 24)}
	})
}

func near(a, b color.NRGBA, tolerance int) bool {
	apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B), apart(a.A, b.A)) <= tolerance
}

func TestMipsAverageVisibleLight(t *testing.T) {
	black, white := color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}
	for name, c := range map[string]struct {
		left, right, want color.NRGBA
		data              bool
	}{
		"linear light":  {black, white, color.NRGBA{188, 188, 188, 255}, false},
		"hidden colour": {color.NRGBA{R: 200, A: 1}, color.NRGBA{G: 255}, color.NRGBA{R: 200, A: 1}, false},
		"all clear":     {color.NRGBA{G: 99}, color.NRGBA{G: 99}, color.NRGBA{G: 99}, false},
		"by alpha":      {color.NRGBA{R: 255, A: 150}, color.NRGBA{B: 255, A: 50}, color.NRGBA{225, 0, 137, 100}, false},
		"data":          {color.NRGBA{R: 200, A: 100}, color.NRGBA{G: 50}, color.NRGBA{100, 25, 0, 50}, true},
	} {
		src := filled(2, 2, func(x, _ int) color.NRGBA { return [...]color.NRGBA{c.left, c.right}[x] })
		img := must(Build(Type2D, []image.Image{src}, BuildOptions{Mips: 2, Data: c.data}))
		if got := must(img.NRGBA(RGBA8, 1, 0)).NRGBAAt(0, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestFlatColorSurvivesEveryLevel(t *testing.T) {
	for v := range 256 {
		c := color.NRGBA{uint8(v), uint8(255 - v), uint8(v * 3), uint8(v * 5)}
		img := must(Build(Type2D, []image.Image{filled(11, 5, func(int, int) color.NRGBA { return c })}, BuildOptions{Mips: 99}))
		if got := must(img.NRGBA(RGBA8, 4, 0)).NRGBAAt(0, 0); got != c || img.Mips != 5 {
			t.Fatalf("%v became %v, in %d levels", c, got, img.Mips)
		}
	}
}

// A shifted level would not commute with mirroring, and a cropped one would
// change the mean.
func TestMipsCoverTheWholeImageWithoutShift(t *testing.T) {
	for width := 2; width < 40; width++ {
		src := noise(width, 41-width, uint64(width))
		mirror := filled(width, 41-width, func(x, y int) color.NRGBA { return src.NRGBAAt(width-1-x, 40-width-y) })
		img := must(Build(Type2DArray, []image.Image{src, mirror}, BuildOptions{Mips: 99}))
		var first float64
		for mip := range img.Mips {
			a, b := must(img.NRGBA(RGBA8, mip, 0)), must(img.NRGBA(RGBA8, mip, 1))
			w, h, _ := img.MipSize(mip)
			var mean float64
			for i := range w * h {
				mean += float64(a.Pix[4*i+3]) / float64(w*h)
				if !near(a.NRGBAAt(i%w, i/w), b.NRGBAAt(w-1-i%w, h-1-i/w), 1) {
					t.Fatalf("width %d: mip %d is shifted", width, mip)
				}
			}
			if mip == 0 {
				first = mean
			}
			if math.Abs(mean-first) > 0.501 {
				t.Fatalf("width %d: the mean alpha goes from %.2f to %.2f at mip %d", width, first, mean, mip)
			}
		}
	}
}

func TestDefaultMips(t *testing.T) {
	for side, want := range map[int]int{1: 1, 2: 1, 3: 2, 16: 4, 17: 5} {
		if got := must(Build(Type2D, []image.Image{noise(side, 1, 0)}, BuildOptions{})).Mips; got != want {
			t.Errorf("a side of %d gets %d mips, want %d", side, got, want)
		}
	}
}

func TestVolumeHalvesItsLength(t *testing.T) {
	var slabs []image.Image
	for _, alpha := range []uint8{0, 90, 180} {
		slabs = append(slabs, filled(4, 4, func(int, int) color.NRGBA { return color.NRGBA{9, 9, 9, alpha} }))
	}
	img := must(Build(Type3D, slabs, BuildOptions{Formats: []Format{RGBA8, BC7}}))
	for _, f := range img.Formats {
		level := must(img.NRGBA(f, 1, 0))
		if got := []uint8{level.NRGBAAt(0, 1).A, level.NRGBAAt(0, 2).A}; level.Rect.Dy() != 4 || !slices.Equal(got, []uint8{30, 150}) {
			t.Errorf("%v: the slices in %v have alpha %v", f, level.Rect, got)
		}
	}
}

func TestDefaultFormatIsLossless(t *testing.T) {
	deep := image.NewNRGBA64(image.Rect(2, 2, 5, 5))
	deep.SetNRGBA64(2, 2, color.NRGBA64{0x1234, 0x5678, 0x9ABC, 0x0001})
	indexed := image.NewPaletted(image.Rect(0, 0, 3, 3), color.Palette{color.NRGBA{201, 7, 99, 1}})
	part := noise(9, 9, 1).SubImage(image.Rect(4, 4, 7, 7))
	for _, src := range []image.Image{deep, indexed, part} {
		got, _, err := image.Decode(bytes.NewReader(encoded(t, must(Build(Type2D, []image.Image{src}, BuildOptions{})))))
		if err != nil {
			t.Fatal(err)
		}
		for i := range 9 {
			at := src.Bounds().Min.Add(image.Pt(i%3, i/3))
			if got, want := got.At(i%3, i/3), src.At(at.X, at.Y); got != want {
				t.Fatalf("%T: got %v, want %v", src, got, want)
			}
		}
	}
	mixed := must(Build(Type2DArray, []image.Image{indexed, deep}, BuildOptions{}))
	if got := must(mixed.NRGBA(RGBA16, 1, 0)).At(0, 0); got != indexed.Palette[0] {
		t.Errorf("beside a deep picture, the colour became %v", got)
	}
}

func TestConvertKeepsBlocks(t *testing.T) {
	src := patterned(Header{Width: 16, Height: 8, Length: 1, Layers: 1, Mips: 2, Type: Type2D}, BC7)
	if got := must(Convert(Type2D, []*Image{src}, BuildOptions{})); !reflect.DeepEqual(got, src) {
		t.Errorf("by default the texture became %+v in %v", got.Header, got.Formats)
	}
	var done, total int64
	got := must(Convert(Type2DArray, []*Image{src, src}, BuildOptions{
		Formats: []Format{RGBA8, BC7.SRGB()}, Mips: 4, Progress: func(d, t int64) {
			done = d
			total = t
		},
	}))
	for mip := range 2 {
		if !bytes.Equal(must(got.Layer(BC7.SRGB(), mip, 1)), src.Data[0][mip]) {
			t.Errorf("mip %d was compressed again", mip)
		}
		if !bytes.Equal(must(got.Layer(RGBA8, mip, 1)), must(src.NRGBA(BC7, mip, 0)).Pix) {
			t.Errorf("mip %d in RGBA8 is not that of the source", mip)
		}
	}
	if want := int64(2 * (128 + 32 + 2*(8+2))); done != want || total != want || got.Validate() != nil {
		t.Errorf("progress ended at %d of %d, want %d; validity: %v", done, total, want, got.Validate())
	}
}

func TestBuildErrors(t *testing.T) {
	one := noise(4, 4, 0)
	for name, c := range map[string]struct {
		t        Type
		pictures []image.Image
		opts     BuildOptions
		want     error
	}{
		"two sizes":     {Type2DArray, []image.Image{one, noise(4, 5, 0)}, BuildOptions{}, ErrSize},
		"two for 2D":    {Type2D, []image.Image{one, one}, BuildOptions{}, ErrHeader},
		"one face":      {TypeCube, []image.Image{one}, BuildOptions{}, ErrHeader},
		"empty picture": {Type2D, []image.Image{noise(0, 0, 0)}, BuildOptions{}, ErrHeader},
		"negative mips": {Type2D, []image.Image{one}, BuildOptions{Mips: -1}, ErrHeader},
		"format twice":  {Type2D, []image.Image{one}, BuildOptions{Formats: []Format{BC1, BC1}}, ErrHeader},
	} {
		if _, err := Build(c.t, c.pictures, c.opts); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if _, err := Build(Type2D, []image.Image{one}, BuildOptions{Formats: []Format{must(ParseFormat("r8i"))}}); err == nil {
		t.Error("values above 127 went into r8i")
	}
	depth := flatImage(2, 2, R32F, make([]byte, 16))
	if _, err := Convert(Type2D, []*Image{depth}, BuildOptions{Mips: 2}); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("filtering floats gave %v", err)
	}
}

func BenchmarkMips(b *testing.B) {
	src := []image.Image{noise(1536, 1024, 0)}
	for b.Loop() {
		must(Build(Type2D, src, BuildOptions{}))
	}
}
