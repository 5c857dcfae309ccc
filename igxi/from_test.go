package igxi

import (
	"image"
	"image/color"
	"image/color/palette"
	"testing"
)

func TestFromImageKeepsEveryColor(t *testing.T) {
	area := image.Rect(3, 5, 19, 21)
	photo, opaque, gray := image.NewYCbCr(area, image.YCbCrSubsampleRatio420), image.NewRGBA(area), image.NewGray(area)
	indexed, translucent := image.NewPaletted(area, palette.Plan9), image.NewPaletted(area, color.Palette{color.NRGBA{201, 99, 7, 3}})
	for _, pix := range [][]byte{photo.Y, photo.Cb, photo.Cr, opaque.Pix, gray.Pix, indexed.Pix} {
		for i := range pix {
			pix[i] = byte(i * 37)
			if i%4 == 3 {
				pix[i] = 255
			}
		}
	}
	for _, src := range []image.Image{photo, opaque, gray, indexed, translucent} {
		got := must(FromImage(src).NRGBA(RGBA8, 0, 0))
		for i := range 256 {
			if want := color.NRGBAModel.Convert(src.At(3+i%16, 5+i/16)); got.At(i%16, i/16) != want {
				t.Fatalf("%T, pixel %d: got %v, want %v", src, i, got.At(i%16, i/16), want)
			}
		}
	}
}

// BenchmarkFromImage takes 1024x1024 pixels as image/png and image/jpeg return them.
func BenchmarkFromImage(b *testing.B) {
	area := image.Rect(0, 0, 1024, 1024)
	opaque := image.NewRGBA(area)
	for i := range opaque.Pix {
		opaque.Pix[i] = 255
	}
	for name, src := range map[string]image.Image{
		"RGBA": opaque, "YCbCr": image.NewYCbCr(area, image.YCbCrSubsampleRatio420), "translucent": image.NewRGBA(area),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				FromImage(src)
			}
		})
	}
}
