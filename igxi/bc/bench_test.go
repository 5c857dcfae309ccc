package bc

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

func TestPhotographsReachTheirQuality(t *testing.T) {
	reach := func(name string, src *image.NRGBA, floors map[Format]float64) {
		for f, floor := range floors {
			if got := psnr(src, roundTrip(t, src, f, Options{})); got < floor {
				t.Errorf("%s: BC%d has %.2f dB, below %.1f", name, f, got, floor)
			}
		}
	}
	reach("the landscape", samples.Landscape(384, 256), map[Format]float64{BC1: 37.6, BC7: 44.5})
	if photos := samples.Photos(t); photos != nil {
		reach("the photographs", photos, map[Format]float64{BC1: 33.8, BC7: 42.8})
	}
}

func reportRate(b *testing.B, src *image.NRGBA) {
	b.ReportMetric(float64(len(src.Pix)/4)*float64(b.N)/1e6/b.Elapsed().Seconds(), "Mpx/s")
}

func BenchmarkEncode(b *testing.B) {
	for _, input := range []struct {
		name    string
		src     *image.NRGBA
		formats []Format
	}{{"photos", samples.PhotosOrLandscape(b), []Format{BC1, BC7}}, {"sprites", art(512, 512, color.NRGBA{}), []Format{BC3, BC7}}} {
		for _, f := range input.formats {
			for i, quality := range []string{"fast", "default", "best"} {
				b.Run(fmt.Sprintf("%s/bc%d/%s", input.name, f, quality), func(b *testing.B) {
					var data []byte
					for b.Loop() {
						data = Encode(input.src, f, Options{Quality: allQualities[i]})
					}
					reportRate(b, input.src)
					dst := image.NewNRGBA(input.src.Rect)
					if err := Decode(dst, data, f); err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(psnr(input.src, dst), "dB")
				})
			}
		}
	}
}

// BenchmarkDecode includes making the destination, as decoding a PNG file does.
func BenchmarkDecode(b *testing.B) {
	src := samples.PhotosOrLandscape(b)
	run := func(name string, decode func() error) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := decode(); err != nil {
					b.Fatal(err)
				}
			}
			reportRate(b, src)
		})
	}
	var file bytes.Buffer
	if err := png.Encode(&file, src); err != nil {
		b.Fatal(err)
	}
	run("png", func() error {
		_, err := png.Decode(bytes.NewReader(file.Bytes()))
		return err
	})
	for _, f := range []Format{BC1, BC7} {
		data := Encode(src, f, Options{})
		run(fmt.Sprintf("bc%d", f), func() error { return Decode(image.NewNRGBA(src.Rect), data, f) })
	}
}
