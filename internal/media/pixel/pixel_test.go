package pixel_test

import (
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	px "github.com/sortie/sortie/internal/media/pixel"
)

func TestAFontDrawsExactlyItsPixels(t *testing.T) {
	rows := []string{".##.#", "#...#", "#####", ".....", "..#..", "#.#.#", "##...", "...##"}
	parsed, err := opentype.Parse(px.Font{Name: "Test", Glyphs: map[rune][]string{' ': {".."}, 'g': rows}}.TrueType())
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: px.FontSize, DPI: 72, Hinting: font.HintingNone})
	if err != nil {
		t.Fatal(err)
	}
	area, mask, _, advance, ok := face.Glyph(fixed.P(0, 7), 'g')
	if !ok || advance != fixed.I(6) || area.Min.Y != 0 || area.Dx() != 5 || area.Dy() != 8 {
		t.Fatalf("found %t, advance %v, area %v", ok, advance, area)
	}
	for y, row := range rows {
		for x, mark := range row {
			if _, _, _, a := mask.At(x, y).RGBA(); a != map[rune]uint32{'#': 0xffff}[mark] {
				t.Errorf("pixel (%d, %d) is %q but has coverage %#x", x, y, mark, a)
			}
		}
	}
}

func TestAModelIsLitFromAboveAndOutlined(t *testing.T) {
	ball := px.NewModel(24, 24).Add(px.Disc(0, 0, 10), px.Steel, 10).Render()
	if top, bottom := ball.At(10, 6), ball.At(13, 20); top <= bottom || ball.At(12, 1) != px.Ink || ball.At(12, 0) != px.Clear {
		t.Errorf("top %06x, bottom %06x, rim %06x, beyond %06x", top, bottom, ball.At(12, 1), ball.At(12, 0))
	}
}

func TestNoiseRepeatsWithItsPeriod(t *testing.T) {
	noise := px.Noise{Seed: 1, Period: 8}
	if a, b, c := noise.Cloud(-0.25, 3, 4), noise.Cloud(7.75, 3, 4), noise.Cloud(3.75, 3, 4); a != b || a == c {
		t.Errorf("got %v, %v a period on, and %v half a period on", a, b, c)
	}
}
