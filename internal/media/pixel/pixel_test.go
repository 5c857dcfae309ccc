package pixel_test

import (
	"bytes"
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

func TestNormalsFollowTheirPixelsIntoASheet(t *testing.T) {
	frame := px.NewCanvas(8, 8)
	frame.SetWithNormal(3, 3, px.White, px.Lean(1, 0))
	frame.SetWithNormal(4, 3, px.White, px.Lean(0, -1))
	frame.Set(5, 3, px.Ink.Faded(0.4))
	picture, _, err := px.Sheet{px.Still("idle", frame)}.Pack("test.png")
	if err != nil {
		t.Fatal(err)
	}
	want := []byte{255, 128, 128, 255, 128, 255, 128, 255, 128, 128, 255, 102}
	if got := picture.NormalMap().Pix; !bytes.Equal(got, want) {
		t.Errorf("the normal map is %v, not right, up, and flat under a shadow", got)
	}
}

func TestADrawingIsReadRowByRow(t *testing.T) {
	c := px.Drawing(px.Inks{'w': px.White, 'k': px.Ink}, "w.k\n\t.w")
	if c.Width != 3 || c.Height != 2 || c.At(0, 0) != px.White || c.At(1, 0) != px.Clear || c.At(2, 0) != px.Ink || c.At(1, 1) != px.White {
		t.Errorf("the drawing is %v", c.Image())
	}
}
