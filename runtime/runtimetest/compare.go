package runtimetest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
)

// Difference returns the fraction of pixels in which any premultiplied channel
// differs by more than tolerance levels of 255. It is 1 if the sizes differ.
func Difference(a, b image.Image, tolerance int) float64 {
	size := a.Bounds().Size()
	if size != b.Bounds().Size() {
		return 1
	}
	differing := 0
	for y := range size.Y {
		for x := range size.X {
			p, q := a.Bounds().Min.Add(image.Pt(x, y)), b.Bounds().Min.Add(image.Pt(x, y))
			if distance(a.At(p.X, p.Y), b.At(q.X, q.Y)) > tolerance {
				differing++
			}
		}
	}
	return float64(differing) / float64(max(size.X*size.Y, 1))
}

func distance(a, b color.Color) int {
	ar, ag, ab, aa := a.RGBA()
	br, bg, bb, ba := b.RGBA()
	apart := func(x, y uint32) int { return int(max(x, y)>>8 - min(x, y)>>8) }
	return max(apart(ar, br), apart(ag, bg), apart(ab, bb), apart(aa, ba))
}

// CheckPicture fails the case if more than a fraction of the pixels differ by
// more than tolerance levels, and then saves both pictures.
func (t *Trial) CheckPicture(what string, got, want image.Image, tolerance int, fraction float64) {
	t.t.Helper()
	differing := Difference(got, want, tolerance)
	if differing <= fraction {
		return
	}
	t.Errorf("%s: %.2f%% of pixels are off by more than %d; got %s, want %s", what, 100*differing, tolerance, t.save(got), t.save(want))
}

// save writes a picture to a temporary file, and returns its path.
func (t *Trial) save(img image.Image) string {
	file, err := os.CreateTemp("", "sortie-*.png")
	t.Must(err)
	defer file.Close()
	t.Must(png.Encode(file, img))
	return file.Name()
}

func (t *Trial) encode(img image.Image) []byte {
	var encoded bytes.Buffer
	t.Must(png.Encode(&encoded, img))
	return encoded.Bytes()
}
