package text

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/language"
	"golang.org/x/image/font/gofont/gomono"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/samples"
)

const (
	dejaVu   = "truetype/dejavu/DejaVuSans.ttf"
	palatino = "opentype/urw-base35/P052-Italic.otf"
)

func parse(t testing.TB, files ...[]byte) (fonts []*assets.Font) {
	t.Helper()
	for _, data := range files {
		f, err := assets.ParseFont(data, 0)
		if err != nil {
			t.Fatal(err)
		}
		fonts = append(fonts, f)
	}
	return fonts
}

// read turns a layout back into lines of text, from left to right, without their spaces.
func read(s *Shaper, text string, style Style) string {
	letters := map[GlyphKey]rune{}
	for _, r := range text + "()" {
		if glyphs, _ := s.Layout(string(r), style); len(glyphs) == 1 {
			letters[glyphs[0].Key] = r
		}
	}
	var out []rune
	glyphs, _ := s.Layout(text, style)
	for i, g := range glyphs {
		if i > 0 && g.Pen.Y > glyphs[i-1].Pen.Y {
			out = append(out, '|')
		}
		out = append(out, letters[g.Key])
	}
	return string(out)
}

func TestLinesBreakWhereTheyShould(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, gomono.TTF), Size: 20}
	_, cell := s.Layout("m", style)
	for _, c := range []struct {
		text    string
		columns float32
		want    string
		width   float32
	}{
		{"a\nbb\r\nc\rd", 0, "a|bb|c|d", 2},
		{"one two three", 7, "onetwo|three", 7},
		{"one two three", 6, "one|two|three", 5},
		{"one      two", 4, "one|two", 3},
		{"well-known", 7, "well-|known", 5},
		{"abcdefg h", 3, "abc|def|gh", 3},
		{"ab", 0.5, "a|b", 1},
		{"a b\u00a0c", 3, "a|bc", 3},
		{"ab ", 0, "ab", 3},
		{"ab   ", 3, "ab", 2},
		{"a\tb", 0, "ab", 5},
		{"abcd\tb", 0, "abcdb", 9},
		{"\ufeffa\x00\x1bb", 0, "ab", 2},
	} {
		style.Wrap = c.columns * cell.X * 1.001
		_, size := s.Layout(c.text, style)
		if got := read(s, c.text, style); got != c.want || geom.Abs(size.X/cell.X-c.width) > 0.01 {
			t.Errorf("%q in %v columns: got %q, %v wide; want %q, %v wide", c.text, c.columns, got, size.X/cell.X, c.want, c.width)
		}
	}
}

func TestAlignmentAndLineSpacing(t *testing.T) {
	s := NewShaper()
	_, one := s.Layout("wide line", Style{Size: 20})
	for align, share := range map[Align]float32{Left: 0, Center: 0.5, Right: 1} {
		glyphs, size := s.Layout("wide line\ni", Style{Size: 20, Align: align, LineSpacing: 2})
		if geom.Abs(glyphs[0].Pen.X+share*one.X) > 0.5 || size.X != one.X || geom.Abs(size.Y-3*one.Y) > 2 {
			t.Errorf("alignment %d: starts at %v with size %v; one line is %v", align, glyphs[0].Pen, size, one)
		}
	}
	if glyphs, size := s.Layout("\n", Style{Size: 20}); len(glyphs) != 0 || size.Y < 2*one.Y-1 {
		t.Errorf("two empty lines: %v, %v", glyphs, size)
	}
}

func TestRightToLeftRunsAreReordered(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, samples.Font(t, dejaVu)), Size: 20}
	for text, want := range map[string]string{
		"x אבג y":                 "xגבאy",
		"אבג xy דה":               "הדxyגבא",
		"x אבג 123 yz":            "x123גבאyz",
		"x אבג 456 yz":            "x456גבאyz",
		"אב (גד) 12":              "12(דג)בא",
		"אב\nxy גד":               "בא|xyדג",
		"x אב 1.5% yz":            "x1.5%באyz",
		"x אב 12yz":               "x12באyz",
		"x \u2067אב cd\u2069 yz":  "xcdבאyz",
		"אב \u2066cd גד\u2069 הו": "והcdדגבא",
		"x\u202eyz\u202c":         "xzy",
	} {
		if got := read(s, text, style); got != want {
			t.Errorf("%+q reads %+q, want %+q", text, got, want)
		}
	}
	_, size := s.Layout("אבג דהו", style)
	style.Wrap = size.X - 1
	if got := read(s, "אבג דהו", style); got != "גבא|והד" {
		t.Errorf("wrapped, it reads %+q", got)
	}
}

func TestFallbacksAreTriedInOrder(t *testing.T) {
	s := NewShaper()
	fonts := parse(t, samples.Font(t, palatino), samples.Font(t, dejaVu))
	glyphs, _ := s.Layout("aא漢", Style{Fonts: fonts, Size: 20})
	first, second := GlyphKey(s.faceOf(fonts[0]).id), GlyphKey(s.faceOf(fonts[1]).id)
	if len(glyphs) < 2 || glyphs[0].Key>>16 != first || glyphs[1].Key>>16 != second {
		t.Errorf("got %x", glyphs)
	}
	glyphs, _ = s.Layout("ж", Style{Fonts: parse(t, pixelFont(1024)), Size: 20})
	if len(glyphs) != 1 || glyphs[0].Key>>16 != GlyphKey(s.builtIn().id) {
		t.Errorf("the built-in font was not the last resort: %x", glyphs)
	}
}

// Shaping in pieces must give what HarfBuzz gives for the whole line, kerning, ligatures and joining included.
func TestPiecesAgreeWithShapingTheWholeLine(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	latin := strings.Fields("AVATAR To office Y. f fi 1 7 11 0 , : - é e\u0301 _ _ _")
	for _, c := range []struct {
		font  string
		words []string
		run   run
	}{
		{dejaVu, latin, run{script: language.Latin}},
		{palatino, slices.Delete(slices.Clone(latin), 14, 15), run{script: language.Latin}},
		{dejaVu, strings.Fields("السلام عليكم لا مَرْحَبًا _ _"), run{script: language.Arabic, level: 1}},
	} {
		s := NewShaper()
		style := Style{Fonts: parse(t, samples.Font(t, c.font)), Size: 1}
		c.run.face = s.faceOf(style.Fonts[0])
		for range 200 {
			text := c.words[0]
			for range 8 {
				text += strings.ReplaceAll(c.words[random.IntN(len(c.words))], "_", " ")
			}
			whole := c.run.shape(nil, []rune(text))
			if c.run.level == 1 {
				slices.Reverse(whole)
			}
			got, _ := s.Layout(text, style)
			var x float32
			for _, g := range whole {
				if g.flags&blank == 0 {
					if len(got) == 0 || uint16(got[0].Key) != g.id || geom.Abs(got[0].Pen.X-x-g.x) > 0.003 {
						t.Fatalf("%s, %q: want glyph %d at %v, got %v", c.font, text, g.id, x+g.x, got)
					}
					got = got[1:]
				}
				x += g.advance
			}
		}
		_, pair := s.Layout("AV", style)
		_, a := s.Layout("A", style)
		_, v := s.Layout("V", style)
		if pair.X > a.X+v.X-0.01 {
			t.Errorf("%s: AV is not kerned", c.font)
		}
	}
}

func TestAFontWithDamagedLayoutTablesStillDraws(t *testing.T) {
	fonts := parse(t, samples.Font(t, palatino))
	for i := range fonts[0].Tables().GSUB.Lookups {
		// A ligature rule that covers glyphs, but has no ligatures for them.
		subtables := fonts[0].Tables().GSUB.Lookups[i].Subtables
		for j, subtable := range subtables {
			if ligatures, ok := subtable.(tables.LigatureSubs); ok {
				ligatures.LigatureSets = nil
				subtables[j] = ligatures
			}
		}
	}
	s := NewShaper()
	if glyphs, _ := s.Layout("office", Style{Fonts: fonts, Size: 20}); len(glyphs) != 6 || !s.chain[0].plain {
		t.Errorf("got %v", glyphs)
	}
}

func TestAWarmShaperDoesNotAllocate(t *testing.T) {
	for name, c := range map[string]struct {
		label string
		fonts func(testing.TB) []*assets.Font
	}{
		"built in":      {"Score: ", func(testing.TB) []*assets.Font { return nil }},
		"right to left": {"ניקוד ", func(t testing.TB) []*assets.Font { return parse(t, samples.Font(t, dejaVu)) }},
	} {
		t.Run(name, func(t *testing.T) {
			s, style := NewShaper(), Style{Fonts: c.fonts(t), Wrap: 100, Size: 40}
			texts := make([]string, 5*cacheEntries)
			for i := range texts {
				texts[i] = c.label + strconv.Itoa(100_000+7919*i%900_000)
			}
			// Each run makes both generations of the cache turn over.
			if n := testing.AllocsPerRun(1, func() {
				for i, text := range texts[:len(texts)/2] {
					style.Size = 40 - float32(i%100)/4
					if glyphs, _ := s.Layout(text, style); i%64 == 0 {
						s.Rasterize(glyphs[0].Key, style.Size, 0.25)
					}
				}
				slices.Reverse(texts)
			}); n != 0 {
				t.Errorf("%v allocations in %d layouts of new text", n, len(texts)/2)
			}
			if n := testing.AllocsPerRun(10, func() { s.Layout(texts[0], style) }); n != 0 {
				t.Errorf("%v allocations for the same text", n)
			}
		})
	}
}

func TestCacheKeepsWhatIsInUseWithinItsBounds(t *testing.T) {
	var c cache
	c.put([]byte("hot"), []shaped{{id: 7}})
	c.put([]byte("huge"), make([]shaped, 2*cacheGlyphs))
	for i := range 4 * cacheEntries {
		if got, ok := c.get([]byte("hot")); !ok || got[0].id != 7 {
			t.Fatalf("lost the entry in use after %d others", i)
		}
		c.put([]byte(strconv.Itoa(i)), make([]shaped, i%20))
	}
	if _, ok := c.get([]byte("0")); ok || cap(c.young.glyphs)+cap(c.old.glyphs) > 2*cacheGlyphs {
		t.Errorf("kept an old entry (%v), or grew to %d glyphs", ok, cap(c.young.glyphs)+cap(c.old.glyphs))
	}
}

func TestForgottenFontsNeverShareKeys(t *testing.T) {
	s, style := NewShaper(), Style{Fonts: parse(t, gomono.TTF), Size: 20}
	glyphs, _ := s.Layout("a", style)
	old := glyphs[0].Key
	s.Forget(style.Fonts[0])
	if mask, _ := s.Rasterize(old, 20, 0); len(s.faces) != 0 || len(mask) != 0 {
		t.Error("the font is still held")
	}
	glyphs, _ = s.Layout("a", style)
	if glyphs[0].Key == old {
		t.Error("a key was used again")
	}
}

func FuzzLayout(f *testing.F) {
	f.Add("Score: 12\tאב (3)\r\n\u0301 x\xff", float32(12), float32(30))
	s := NewShaper()
	f.Fuzz(func(t *testing.T, text string, size, wrap float32) {
		style := Style{Size: size, Wrap: wrap, Align: Center}
		first, _ := s.Layout(text, style)
		count := len(first)
		if again, _ := s.Layout(text, style); len(again) != count {
			t.Errorf("%d glyphs, then %d", count, len(again))
		} else if count > 0 {
			s.Rasterize(again[0].Key, min(size, 100), 0)
		}
	})
}
