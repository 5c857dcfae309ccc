package igxi

import (
	"image"
	"image/color"
	"testing"
)

func TestFormatNames(t *testing.T) {
	for name, code := range map[string]Format{
		"r8": 0, "srgba8": 0x103, "rg16s": 0x15, "r8u": 0x20, "rgb32i": 0x3A, "rgba64u": 0x2F, "rgba16f": 0x77, "RGB64F": 0x7E,
		"bc5": 0x1005, "bc7-srgb": 0x1107, "astc10x5": 0x2008, "astc12x12-srgb": 0x210D,
	} {
		if got, err := ParseFormat(name); got != code || err != nil {
			t.Errorf("%s is %#x (%v), want %#x", name, uint16(got), err, uint16(code))
		}
	}
	for _, name := range []string{"", "rgb8", "r8f", "r32", "bc6", "r8-srgb", "astc4x5"} {
		if _, err := ParseFormat(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	const unorm, snorm, integer, float, compressed = 7, 6, 2 * 14, 11, 2 * (6 + 14)
	if got, want := len(Formats()), unorm+snorm+integer+float+compressed; got != want {
		t.Errorf("%d formats, want %d", got, want)
	}
}

func TestTexelsBecomePixels(t *testing.T) {
	for name, c := range map[string]struct {
		data string
		want color.NRGBA
	}{
		"r8":      {"\x40", color.NRGBA{64, 64, 64, 255}},
		"rg16":    {"\xff\xff\x00\x80", color.NRGBA{255, 128, 0, 255}},
		"rgba8s":  {"\x80\x81\x00\x7f", color.NRGBA{0, 0, 128, 255}},
		"rg16u":   {"\x07\x00\x00\x01", color.NRGBA{7, 255, 0, 255}},
		"rg8i":    {"\xff\x09", color.NRGBA{0, 9, 0, 255}},
		"rgba16f": {"\x00\x38\x00\xbc\x01\x7e\x00\x7c", color.NRGBA{128, 0, 0, 255}}, // 0.5, -1, NaN, infinity
		"rgba16":  {"\x00\x00\x00\x00\x00\x00\x00\x00", color.NRGBA{}},
		"r32f":    {"\x00\x00\x80\x3e", color.NRGBA{64, 64, 64, 255}},
	} {
		f := must(ParseFormat(name))
		if got := must(flatImage(1, 1, f, []byte(c.data)).NRGBA(f, 0, 0)).NRGBAAt(0, 0); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestEveryFormatCanBeBuiltAndRead(t *testing.T) {
	src := filled(5, 3, func(int, int) color.NRGBA { return color.NRGBA{100, 60, 20, 120} })
	img := must(Build(Type2D, []image.Image{src}, BuildOptions{Formats: Formats()}))
	img = must(Parse(encoded(t, img), Options{AllFormats: true}))
	for _, f := range img.Formats {
		want := [...]color.NRGBA{1: {100, 100, 100, 255}, 2: {100, 60, 0, 255}, 3: {100, 60, 20, 255}, 4: {100, 60, 20, 120}}[f.Channels()]
		if f.Linear() == BC1 {
			want = color.NRGBA{}
		}
		tolerance := 0
		if f.IsCompressed() || f.Kind() == Snorm {
			tolerance = 1
		}
		for mip := range img.Mips {
			if got := must(img.NRGBA(f, mip, 0)).NRGBAAt(1, 0); !near(got, want, tolerance) {
				t.Errorf("%v, mip %d: got %v, want %v", f, mip, got, want)
			}
		}
	}
}

func TestHalfRoundTrip(t *testing.T) {
	for h := range uint16(0x3C01) {
		if got := toHalf(fromHalf(h)); got != h {
			t.Fatalf("%#x became %#x", h, got)
		}
	}
}
