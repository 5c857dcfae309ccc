package samples

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"testing"
)

// Landscape returns an opaque picture that is like a photograph: light and shade
// at every scale, slower changes of colour, sharp edges and grain.
func Landscape(width, height int) *image.NRGBA {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			light := 128 + 70*ripples(x, y, 1, 6) + 2*random.NormFloat64()
			if ripples(x, y, 2, 3) > 0.2 {
				light *= 0.6
			}
			warmth := 40 * ripples(x, y, 3, 3)
			green := 25 * ripples(x, y, 4, 3)
			img.SetNRGBA(x, y, color.NRGBA{toByte(light + warmth), toByte(light + green), toByte(light - warmth), 255})
		}
	}
	return img
}

// Cutout returns a [Landscape] with an uneven, soft edge and nothing around it, like a painted sprite.
func Cutout(width, height int) *image.NRGBA {
	img := Landscape(width, height)
	for y := range height {
		for x := range width {
			distance := math.Hypot(2*float64(x)/float64(width)-1, 2*float64(y)/float64(height)-1)
			pixel := img.NRGBAAt(x, y)
			pixel.A = toByte(4000 * (0.8 + 0.15*ripples(x, y, 5, 4) - distance))
			if pixel.A == 0 {
				pixel = color.NRGBA{}
			}
			img.SetNRGBA(x, y, pixel)
		}
	}
	return img
}

// ripples adds up waves that each have about half the length of the last. The result is mostly from -1 to 1.
func ripples(x, y, seed, octaves int) (sum float64) {
	for octave := range octaves {
		frequency := 0.03 * math.Pow(2.1, float64(octave))
		sin, cos := math.Sincos(float64(7*seed + 2*octave))
		along := frequency * (cos*float64(x) + sin*float64(y))
		across := frequency * (cos*float64(y) - sin*float64(x))
		sum += 0.6 * math.Pow(0.7, float64(octave)) * math.Sin(along+2*math.Sin(0.7*across))
	}
	return sum
}

func toByte(v float64) uint8 { return uint8(min(max(v, 0), 255)) }

// Photos returns the four sample photographs as one picture of 1536x1024, or nil without SORTIE_SAMPLES.
func Photos(t testing.TB) *image.NRGBA {
	t.Helper()
	paths := Files(t, "photos", "kodim*.png")
	if paths == nil {
		return nil
	}
	tiled := image.NewNRGBA(image.Rect(0, 0, 1536, 1024))
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		photo, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		draw.Draw(tiled, photo.Bounds().Add(image.Pt(i%2*768, i/2*512)), photo, image.Point{}, draw.Src)
	}
	return tiled
}

// PhotosOrLandscape returns [Photos] or, without them, a [Landscape] of the same size. It logs which.
func PhotosOrLandscape(t testing.TB) *image.NRGBA {
	t.Helper()
	if photos := Photos(t); photos != nil {
		return photos
	}
	t.Log("SORTIE_SAMPLES is not set: a generated picture stands in for the photographs")
	return Landscape(1536, 1024)
}
