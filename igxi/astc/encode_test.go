package astc

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
)

var qualities = map[string]Quality{"fast": Fast, "default": Default, "best": Best}

// testCard has a band for each kind of block: gradients, noise, greys, and
// flat and soft shapes over transparency.
func testCard(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(5, 6))
	card := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			grain := uint8(random.Uint32() % 12)
			wave := func(v int) uint8 { return uint8(max(v%480-240, 240-v%480)) }
			c := color.NRGBA{wave(3*x) + grain, wave(2*x+5*y) + grain, wave(7*y) + grain, 255}
			switch y * 6 / height {
			case 1:
				c.G, c.B = c.R, c.R
			case 2:
				c.A = wave(11 * x)
			case 3:
				c = []color.NRGBA{{}, {200, 30, 40, 255}, {20, 90, 220, 255}}[(x+2*y)/9%3]
			case 4:
				c = color.NRGBA{c.B, c.B, c.B, c.R}
			case 5:
				c.R, c.G = wave(40*x), c.G/2
			}
			card.SetNRGBA(x, y, c)
		}
	}
	return card
}

func TestAstcencDecodesEverySizeAndQuality(t *testing.T) {
	card := testCard(61, 73)
	for i := range blockSizes {
		w, h := blockSizes[i].width, blockSizes[i].height
		// A coarser block has fewer bits for the same picture.
		floor := 17 + 270/float64(w*h)
		stacked := texture{blockW: w, blockH: h, size: image.Pt(card.Rect.Dx(), 0)}
		for name, quality := range qualities {
			x := encode(t, card, w, h, quality)
			if db := psnr(card, x.decode(t, false), 4); db < floor {
				t.Errorf("%dx%d %s: %.1f dB, want %.1f", w, h, name, db, floor)
			}
			stacked.data = append(stacked.data, x.data...)
			stacked.size.Y += (x.size.Y + h - 1) / h * h
		}
		stacked.checkAgainstAstcenc(t, false)
	}
}

func TestQualityBesideAstcenc(t *testing.T) {
	pictures := map[string]*image.NRGBA{"landscape": samples.Landscape(192, 144), "cutout": samples.Cutout(128, 126)}
	if photos := samples.Photos(t); photos != nil {
		pictures["photos"] = photos.SubImage(image.Rect(648, 416, 888, 608)).(*image.NRGBA)
	}
	for _, path := range samples.Files(t, "sheets", "building1.png") {
		pictures["sprite"] = readPNG(t, path)
	}
	for name, src := range pictures {
		for _, side := range []int{4, 6, 8} {
			theirs, _ := encodeWithAstcenc(t, src, side)
			peer := psnr(src, theirs.decode(t, false), 4)
			for quality, slack := range map[Quality]float64{Fast: 1, Default: 0, Best: 0} {
				if db := psnr(src, encode(t, src, side, side, quality).decode(t, false), 4); db < peer-slack {
					t.Errorf("%s %dx%d quality %d: %.2f dB, and astcenc has %.2f", name, side, side, quality, db, peer)
				}
			}
		}
	}
}

func TestOutputIgnoresCoresAndOrigin(t *testing.T) {
	card := testCard(64, 96)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := encode(t, card, 6, 6, Default).data
	runtime.GOMAXPROCS(5)
	wide := image.NewNRGBA(image.Rect(-9, -9, 100, 100))
	part := wide.SubImage(card.Rect.Add(image.Pt(-4, 3))).(*image.NRGBA)
	for y := range 96 {
		copy(part.Pix[y*part.Stride:], card.Pix[y*card.Stride:][:card.Stride])
	}
	if !bytes.Equal(encode(t, part, 6, 6, Default).data, want) {
		t.Error("the blocks differ")
	}
}

// The sums are the same on every processor. They change only when the search does.
func TestOutputIsPinned(t *testing.T) {
	card := testCard(96, 144)
	for quality, want := range map[Quality]uint32{Fast: 0xeacefd0a, Default: 0x6766a100, Best: 0x1b0033bd} {
		sum := crc32.NewIEEE()
		for _, side := range []int{4, 6, 8, 12} {
			sum.Write(encode(t, card, side, side, quality).data)
		}
		if got := sum.Sum32(); got != want {
			t.Errorf("quality %d: sum %#08x, want %#08x", quality, got, want)
		}
	}
}

func TestProgressCountsEveryPixel(t *testing.T) {
	total := 0
	if _, err := Encode(testCard(33, 50), 8, 8, Options{Progress: func(pixels int) { total += pixels }}); err != nil || total != 33*50 {
		t.Errorf("counted %d pixels, error %v", total, err)
	}
}

func TestEmptyImageHasNoBlocks(t *testing.T) {
	if x := encode(t, image.NewNRGBA(image.Rect(0, 0, 0, 9)), 4, 4, Default); len(x.data) != 0 {
		t.Errorf("got %d bytes", len(x.data))
	}
}

func TestUnknownQualityPanics(t *testing.T) {
	defer func() {
		if message := fmt.Sprint(recover()); !strings.Contains(message, "use Default, Fast or Best") {
			t.Errorf("got %q", message)
		}
	}()
	encode(t, testCard(4, 4), 4, 4, 7)
}
