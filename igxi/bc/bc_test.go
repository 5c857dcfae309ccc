package bc

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"testing"
)

var (
	allFormats   = []Format{BC1, BC2, BC3, BC4, BC5, BC7}
	allQualities = []Quality{Fast, Default, Best}
)

// art draws shaded, slightly noisy discs with soft edges over a background.
func art(width, height int, background color.NRGBA) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := 0; i < len(img.Pix); i += 4 {
		copy(img.Pix[i:], []byte{background.R, background.G, background.B, background.A})
	}
	for range width*height/200 + 1 {
		cx, cy, radius := random.IntN(width), random.IntN(height), 3+random.IntN(9)
		tint := [3]int{random.IntN(256), random.IntN(256), random.IntN(256)}
		for y := max(cy-radius, 0); y < min(cy+radius, height); y++ {
			for x := max(cx-radius, 0); x < min(cx+radius, width); x++ {
				inside := radius*radius - (x-cx)*(x-cx) - (y-cy)*(y-cy)
				if inside <= 0 {
					continue
				}
				p := img.Pix[img.PixOffset(x, y):]
				for c := range tint {
					p[c] = uint8(min(tint[c]*(x-cx+3*radius)/(4*radius)+random.IntN(4), 255))
				}
				p[3] = max(p[3], uint8(min(inside*128/radius, 255)))
			}
		}
	}
	return img
}

func roundTrip(t testing.TB, src *image.NRGBA, f Format, opts Options) *image.NRGBA {
	t.Helper()
	dst := image.NewNRGBA(image.Rectangle{Max: src.Rect.Size()})
	if err := Decode(dst, Encode(src, f, opts), f); err != nil {
		t.Fatal(err)
	}
	return dst
}

// psnr compares what is visible: premultiplied colour, and alpha, over three channels.
func psnr(a, b *image.NRGBA) float64 {
	var sum float64
	for i := 0; i < len(a.Pix); i += 4 {
		p, q := a.Pix[i:i+4], b.Pix[i:i+4]
		for c := range 3 {
			sum += math.Pow((float64(p[c])*float64(p[3])-float64(q[c])*float64(q[3]))/255, 2)
		}
		sum += math.Pow(float64(p[3])-float64(q[3]), 2)
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix)/4*3)/sum)
}

func TestQualityRisesWithEffort(t *testing.T) {
	opaque, sprite := art(64, 64, color.NRGBA{20, 30, 60, 255}), art(64, 64, color.NRGBA{})
	grey := art(64, 64, color.NRGBA{A: 255})
	redGreen := art(64, 64, color.NRGBA{A: 255})
	for i := 0; i < len(grey.Pix); i += 4 {
		grey.Pix[i+1], grey.Pix[i+2], redGreen.Pix[i+2] = grey.Pix[i], grey.Pix[i], 0
	}
	for _, c := range []struct {
		f     Format
		src   *image.NRGBA
		floor float64
	}{{BC1, opaque, 32.5}, {BC2, sprite, 37}, {BC3, sprite, 37}, {BC4, grey, 46.5}, {BC5, redGreen, 49}, {BC7, opaque, 42}, {BC7, sprite, 38}} {
		for _, q := range allQualities {
			got := psnr(c.src, roundTrip(t, c.src, c.f, Options{Quality: q}))
			t.Logf("BC%d, quality %d: %.2f dB", c.f, q, got)
			if got < c.floor {
				t.Errorf("BC%d at quality %d has %.2f dB, below %.2f", c.f, q, got, c.floor)
			}
			c.floor = got
		}
	}
}

func TestClearAndOpaqueAreKept(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	src := image.NewNRGBA(image.Rect(0, 0, 62, 61))
	for i := range src.Pix {
		src.Pix[i] = uint8(random.Uint32())
		if i%4 == 3 { // near the extremes, where rounding tempts
			row := i / src.Stride
			src.Pix[i] = [...]uint8{0, 1, 3, src.Pix[i], 252, 254, 255, 255, 255}[min(row/8+random.IntN(2+row%4*2), 8)]
		}
	}
	for _, f := range []Format{BC1, BC2, BC3, BC7} {
		for _, q := range allQualities {
			got := roundTrip(t, src, f, Options{Quality: q})
			for i := 3; i < len(src.Pix); i += 4 {
				if a := src.Pix[i]; (a == 0 || a == 255) && got.Pix[i] != a {
					t.Fatalf("BC%d at quality %d turned the alpha of pixel %d from %d to %d", f, q, i/4, a, got.Pix[i])
				}
			}
		}
	}
}

func TestFlatColors(t *testing.T) {
	src := image.NewNRGBA(image.Rect(0, 0, 4, 4*256))
	for f, tolerance := range map[Format]int{BC1: 1, BC3: 1, BC7: 0} {
		for _, translucent := range []bool{false, f != BC1} {
			for i := range len(src.Pix) / 4 {
				v, alpha := uint8(i/16), uint8(255)
				if translucent {
					alpha = max(v, 1)
				}
				copy(src.Pix[4*i:], []byte{v, v * 7, 255 - v, alpha})
			}
			for _, q := range allQualities {
				for i, got := range roundTrip(t, src, f, Options{Quality: q}).Pix {
					if d := int(got) - int(src.Pix[i]); max(d, -d) > tolerance {
						t.Fatalf("BC%d at quality %d: channel %d of block %d is %d, want %d", f, q, i%4, i/64, got, src.Pix[i])
					}
				}
			}
		}
	}
}

func TestHiddenColorCostsNothingUnlessUnweighted(t *testing.T) {
	green, hidden := art(32, 32, color.NRGBA{G: 255}), art(32, 32, color.NRGBA{})
	for _, f := range []Format{BC1, BC3, BC7} {
		if a, b := psnr(green, roundTrip(t, green, f, Options{})), psnr(hidden, roundTrip(t, hidden, f, Options{})); a != b {
			t.Errorf("BC%d: %.2f dB over hidden green, and %.2f over hidden black", f, a, b)
		}
	}
	data := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	data.Pix[1] = 255
	for _, f := range []Format{BC3, BC7} {
		if got := roundTrip(t, data, f, Options{Unweighted: true}); !bytes.Equal(got.Pix, data.Pix) {
			t.Errorf("BC%d, unweighted: got %v, want %v", f, got.Pix, data.Pix)
		}
	}
}

func TestAnySizeAndSubImage(t *testing.T) {
	whole := art(20, 20, color.NRGBA{90, 80, 70, 255})
	for width := 1; width < 10; width++ {
		src := whole.SubImage(image.Rect(3, 5, 3+width, 15-width)).(*image.NRGBA)
		// The same picture in whole blocks, with its last row and column repeated.
		padded := image.NewNRGBA(image.Rect(0, 0, (width+3)&^3, (10-width+3)&^3))
		for i := range len(padded.Pix) / 4 {
			x, y := i%padded.Rect.Dx(), i/padded.Rect.Dx()
			padded.SetNRGBA(x, y, src.NRGBAAt(3+min(x, width-1), 5+min(y, 9-width)))
		}
		for _, f := range allFormats {
			reported := 0
			got, want := roundTrip(t, src, f, Options{Progress: func(n int) { reported += n }}), roundTrip(t, padded, f, Options{})
			for y := range got.Rect.Dy() {
				if !bytes.HasPrefix(want.Pix[y*want.Stride:], got.Pix[y*got.Stride:][:got.Stride]) {
					t.Errorf("BC%d at %v: row %d differs from that of the padded picture", f, got.Rect.Max, y)
				}
			}
			if reported != width*(10-width) {
				t.Errorf("BC%d at %v: progress adds up to %d", f, got.Rect.Max, reported)
			}
		}
	}
}

// A change to an encoder changes this sum. A different machine must not.
func TestOutputIsTheSameEverywhere(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, runtime.NumCPU()} {
		runtime.GOMAXPROCS(cores)
		sum := crc32.NewIEEE()
		for _, f := range allFormats {
			for _, q := range allQualities {
				sum.Write(Encode(art(45, 50, color.NRGBA{}), f, Options{Quality: q}))
			}
		}
		if got, want := sum.Sum32(), uint32(0x5A36A272); got != want {
			t.Errorf("on %d cores the checksum is %#x, want %#x", cores, got, want)
		}
	}
}

func TestBestUsesEveryBC7Mode(t *testing.T) {
	var used [9]int
	data := Encode(art(128, 128, color.NRGBA{}), BC7, Options{Quality: Best})
	data = append(data, Encode(art(128, 128, color.NRGBA{A: 255}), BC7, Options{Quality: Best})...)
	for i := 0; i < len(data); i += 16 {
		used[bits.TrailingZeros8(data[i])]++
	}
	for mode, n := range used {
		if (n == 0) != (mode == 8) {
			t.Errorf("mode %d is used %d times", mode, n)
		}
	}
}

func TestAnchorsLieInTheirSubsets(t *testing.T) {
	for n := range shapes {
		for i, s := range shapes[n] {
			for subset := range n + 1 {
				if s.masks[subset]>>s.anchors[subset]&1 == 0 {
					t.Errorf("shape %d of %d subsets: anchor %d is outside its subset", i, n+1, subset)
				}
			}
		}
	}
}

func TestWrongLengthIsAnError(t *testing.T) {
	for _, n := range []int{0, 31, 33} {
		if err := Decode(image.NewNRGBA(image.Rect(0, 0, 5, 4)), make([]byte, n), BC7); err == nil {
			t.Errorf("%d bytes decoded as two blocks", n)
		}
	}
}

// FuzzBlock checks that any block decodes, and that its pixels encode again
// with clear and opaque ones kept.
func FuzzBlock(f *testing.F) {
	for mode := range 9 {
		f.Add(append([]byte{byte(1 << mode)}, "any fifteen else"[:15]...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = append(data, make([]byte, 16)...)
		for _, format := range allFormats {
			first := image.NewNRGBA(image.Rect(0, 0, 4, 4))
			if err := Decode(first, data[:codecs[format].bytes], format); err != nil {
				t.Fatal(err)
			}
			second := roundTrip(t, first, format, Options{Quality: allQualities[int(data[1])%3]})
			for i := 3; i < 64; i += 4 {
				if a := first.Pix[i]; (a == 0 || a == 255) && second.Pix[i] != a {
					t.Fatalf("BC%d: alpha %d became %d", format, a, second.Pix[i])
				}
			}
		}
	})
}

func ExampleEncode() {
	src := image.NewNRGBA(image.Rect(0, 0, 10, 6))
	src.SetNRGBA(1, 1, color.NRGBA{R: 200, G: 100, A: 255})
	data := Encode(src, BC7, Options{})

	dst := image.NewNRGBA(src.Rect)
	err := Decode(dst, data, BC7)
	fmt.Println(len(data), dst.NRGBAAt(1, 1), err)
	// Output: 96 {200 100 0 255} <nil>
}
