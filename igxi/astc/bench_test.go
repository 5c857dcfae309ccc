package astc

import (
	"fmt"
	"image"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/samples"
)

// sprites tiles a sample sprite with soft, transparent edges, so that it meets
// the blocks at several offsets.
func sprites(t testing.TB) *image.NRGBA {
	src := samples.Cutout(128, 126)
	for _, path := range samples.Files(t, "sheets", "building1.png") {
		src = readPNG(t, path)
	}
	dst := image.NewNRGBA(image.Rect(0, 0, 4*129, 4*127))
	for tile := range 16 {
		for y := range src.Rect.Dy() {
			copy(dst.Pix[dst.PixOffset(tile%4*129, tile/4*127+y):], src.Pix[y*src.Stride:][:src.Stride])
		}
	}
	return dst
}

func megapixelsPerSecond(src *image.NRGBA, runs int, elapsed time.Duration) float64 {
	return float64(src.Rect.Dx()*src.Rect.Dy()) * float64(runs) / 1e6 / elapsed.Seconds()
}

// BenchmarkEncode compares with astcenc -fastest on one core: run it with -cpu 1.
func BenchmarkEncode(b *testing.B) {
	for _, input := range []struct {
		name     string
		src      *image.NRGBA
		channels int
	}{{"photos", samples.PhotosOrLandscape(b), 3}, {"sprites", sprites(b), 4}} {
		for _, side := range []int{4, 6, 8} {
			for _, name := range []string{"astcenc", "fast", "default", "best"} {
				b.Run(fmt.Sprintf("%s/%dx%d/%s", input.name, side, side, name), func(b *testing.B) {
					var x texture
					var elapsed time.Duration
					for b.Loop() {
						var took time.Duration
						start := time.Now()
						if name == "astcenc" {
							x, took = encodeWithAstcenc(b, input.src, side)
						} else {
							x = encode(b, input.src, side, side, qualities[name])
							took = time.Since(start)
						}
						elapsed += took
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(megapixelsPerSecond(input.src, b.N, elapsed), "Mpx/s")
					b.ReportMetric(psnr(input.src, x.decode(b, false), input.channels), "dB")
				})
			}
		}
	}
}

func BenchmarkDecode(b *testing.B) {
	src := samples.PhotosOrLandscape(b)
	for _, side := range []int{4, 6, 8} {
		x, dst := encode(b, src, side, side, Fast), image.NewNRGBA(src.Rect)
		for _, srgb := range []bool{false, true} {
			b.Run(fmt.Sprintf("%dx%d/srgb=%v", side, side, srgb), func(b *testing.B) {
				for b.Loop() {
					if err := Decode(dst, x.data, side, side, srgb); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(megapixelsPerSecond(src, b.N, b.Elapsed()), "Mpx/s")
			})
		}
	}
}

// BenchmarkTables measures the first use of a block size.
func BenchmarkTables(b *testing.B) {
	for _, side := range []int{4, 8, 12} {
		b.Run(fmt.Sprintf("%dx%d/decoding", side, side), func(b *testing.B) {
			for b.Loop() {
				newFootprint(side, side)
			}
		})
		b.Run(fmt.Sprintf("%dx%d/encoding", side, side), func(b *testing.B) {
			f := newFootprint(side, side)
			for b.Loop() {
				newCatalog(f)
			}
		})
	}
}
