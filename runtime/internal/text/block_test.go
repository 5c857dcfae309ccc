package text

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/samples"
)

// blockOf lays text out with a new span, in the same font and size, at each of the offsets.
func blockOf(s *Shaper, text string, style Style, cuts ...int) *Block {
	var spans []Span
	for _, start := range append([]int{0}, cuts...) {
		spans = append(spans, Span{Start: start, Fonts: style.Fonts, Size: style.Size})
	}
	var b Block
	s.LayOutBlock(&b, text, spans, style)
	return &b
}

func randomText(random *rand.Rand) string {
	words := strings.Split("office|AV| | | |12|(a)|.|السلام|لا|مَرْحَبًا|אבג|e\u0301|\n|\t|long\u00adword|👩\u200d🚀|🇮🇹|日本|\x01|\u2067x\u2069|\r\n", "|")
	var text strings.Builder
	for range 1 + random.IntN(12) {
		text.WriteString(words[random.IntN(len(words))])
	}
	return text.String()
}

func randomStyle(random *rand.Rand, style Style) Style {
	style.Size = 20
	style.Align = Align(random.IntN(5))
	style.Direction = Direction(random.IntN(3))
	style.Wrap = float32(random.IntN(3) * 70)
	style.LineSpacing = float32(random.IntN(3))
	return style
}

func TestABlockIsPlacedAsPlainTextIs(t *testing.T) {
	s, random := NewShaper(), rand.New(rand.NewPCG(3, 4))
	fonts := parse(t, samples.Font(t, dejaVu))
	for range 500 {
		text, style := randomText(random), randomStyle(random, Style{Fonts: fonts})
		b := blockOf(s, text, style)
		glyphs, size := s.Layout(text, style)
		if b.Size != size || !slices.EqualFunc(b.Glyphs, glyphs, func(a BlockGlyph, b Glyph) bool { return a.Glyph == b }) {
			t.Fatalf("%+q in %+v: %v and %v,\n%v\n%v", text, style, b.Size, size, b.Glyphs, glyphs)
		}
		if b.Len() != CountGraphemes(text) {
			t.Fatalf("%+q has %d graphemes, and counts %d", text, b.Len(), CountGraphemes(text))
		}
	}
}

func TestTheCaretReachesEveryGrapheme(t *testing.T) {
	s, random := NewShaper(), rand.New(rand.NewPCG(5, 6))
	fonts := parse(t, samples.Font(t, dejaVu))
	for range 500 {
		text, style := randomText(random), randomStyle(random, Style{Fonts: fonts})
		checkCaret(t, blockOf(s, text, style), text)
	}
}

// checkCaret checks that lines tile the text, that a click finds each caret again, and that the arrows visit each place of a line.
func checkCaret(t *testing.T, b *Block, text string) {
	t.Helper()
	end := 0
	for index, line := range b.Lines {
		if line.Start != end {
			t.Fatalf("%+q: a line starts at %d, after one that ends at %d", text, line.Start, end)
		}
		end = line.End
		first, last := b.stops(index)
		for i := first; i <= last; i++ {
			caret := b.Caret(b.Offset(i))
			if again := b.Caret(b.OffsetAt(caret.Center())); again != caret {
				t.Fatalf("%+q: a click on the caret at %d, %v, puts it at %v", text, b.Offset(i), caret, again)
			}
			right := b.Beside(b.Offset(i), 1)
			if sameLine := b.lineOf(b.Grapheme(right)) == index; sameLine && right != b.Offset(i) {
				if b.Caret(right).Min.X < caret.Min.X || b.Beside(right, -1) != b.Offset(i) {
					t.Fatalf("%+q: Right leads from %d to %d, and Left from there to %d", text, b.Offset(i), right, b.Beside(right, -1))
				}
			}
		}
	}
	if end != len(text) {
		t.Fatalf("%+q: the lines end at %d", text, end)
	}
}

func TestCaretsAndSelectionsInBothDirections(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, samples.Font(t, dejaVu)), Size: 20}
	// It shows as "ab גבא cd".
	b := blockOf(s, "ab אבג cd", style)
	var visited []int
	for offset := 0; len(visited) < 10; offset = b.Beside(offset, 1) {
		visited = append(visited, b.Grapheme(offset))
	}
	if want := []int{0, 1, 2, 3, 5, 4, 6, 7, 8, 9}; !slices.Equal(visited, want) {
		t.Errorf("Right visits %v, want %v", visited, want)
	}
	if boxes := b.AppendBoxes(nil, b.Offset(4), b.Offset(1)); !slices.Equal(boxes, []geom.Rect{b.Box(1).Union(b.Box(2)), b.Box(3)}) || b.Box(3).Min.X < b.Box(4).Min.X {
		t.Errorf("a selection into the Hebrew lights %v", boxes)
	}
	// It shows as "דג cd בא", and the caret before the Latin stays beside the space that it follows.
	b = blockOf(s, "אב cd גד", style)
	if caret := b.Caret(b.Offset(3)); caret.Min.X != b.Box(2).Min.X {
		t.Errorf("the caret is at %v, and the space at %v", caret, b.Box(2))
	}
	// Lam and alef are one glyph, of which the first letter has the right half.
	b = blockOf(s, "لا", style)
	if grapheme, ok := b.GraphemeAt(geom.V(b.Size.X*0.8, 5)); len(b.Glyphs) != 1 || grapheme != 0 || !ok || b.Box(1).Max.X != b.Size.X/2 {
		t.Errorf("the ligature's halves are %v and %v", b.Box(0), b.Box(1))
	}
	if _, ok := b.GraphemeAt(geom.V(1, 99)); ok {
		t.Error("there is a grapheme below the text")
	}
}

func TestSpansDoNotChangeShaping(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, samples.Font(t, dejaVu)), Size: 20}
	sameKey := func(a, b BlockGlyph) bool { return a.Key == b.Key }
	whole, cut := blockOf(s, "السيف", style), blockOf(s, "السيف", style, len("الس"))
	var larger Block
	s.LayOutBlock(&larger, "السيف", []Span{{Fonts: style.Fonts, Size: 20}, {Start: len("الس"), Fonts: style.Fonts, Size: 40}}, style)
	if !slices.EqualFunc(whole.Glyphs, cut.Glyphs, sameKey) || !slices.EqualFunc(whole.Glyphs, larger.Glyphs, sameKey) {
		t.Errorf("the letters do not join across spans:\n%v\n%v\n%v", whole.Glyphs, cut.Glyphs, larger.Glyphs)
	}
	if larger.Size.Y < 1.9*whole.Size.Y || larger.Box(4).Size().X < 1.9*whole.Box(4).Size().X || cut.Glyphs[0].Unit != 0 {
		t.Errorf("the larger span makes it %v, from %v", larger.Size, whole.Size)
	}
	if whole, cut := blockOf(s, "AV", style), blockOf(s, "AV", style, 1); geom.Abs(whole.Size.X-cut.Size.X) > 0.01 {
		t.Errorf("a span loses the kerning: %v and %v", whole.Size, cut.Size)
	}
	if cut := blockOf(s, "fi", style, 1); len(cut.Glyphs) != 2 || cut.Glyphs[1].Span != 1 {
		t.Errorf("a ligature crosses a change of colour: %v", cut.Glyphs)
	}
	style.Wrap = blockOf(s, "aa bbb", style).Size.X
	if b := blockOf(s, "aa bbbb", style, len("aa bb")); len(b.Lines) != 2 || b.Lines[1].Start != len("aa ") {
		t.Errorf("a span is a place to wrap: %+v", b.Lines)
	}
}

func TestWhatALineBreakShows(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, gomono.TTF), Size: 20}
	_, cell := s.Layout("m", style)
	for _, c := range []struct {
		text    string
		columns float32
		want    []float32
	}{
		{"ab\u00adcd", 4, []float32{4}},
		{"ab\u00adcd", 3, []float32{3, 2}},
		{"a\u00adbc\u00adde", 3, []float32{2, 3, 2}}, // the later hyphen would not fit on the first line
		{"ab \u200bcd", 3, []float32{2, 2}},
		{"a\u2028b\u0085c\vd\fe\u2029", 0, []float32{1, 1, 1, 1, 1, 0}},
	} {
		style.Wrap = c.columns * cell.X * 1.001
		var got []float32
		for _, line := range blockOf(s, c.text, style).Lines {
			got = append(got, geom.Round(line.Box.Size().X/cell.X))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%+q in %v columns has lines of %v, want %v", c.text, c.columns, got, c.want)
		}
	}
	style.Wrap = 3.1 * cell.X
	hyphen := blockOf(s, "-", style).Glyphs[0].Key
	if b := blockOf(s, "ab\u00adcd", style); len(b.Glyphs) != 5 || b.Glyphs[2].Key != hyphen {
		t.Errorf("the hyphen does not show: %v", b.Glyphs)
	}
	style.Wrap = 1
	if b := blockOf(s, "🇮🇹🇫🇷👋🏽👨\u200d👩\u200d👧\u1112\u1161\u11ab", style); len(b.Lines) != 5 || b.Len() != 5 {
		t.Errorf("a grapheme is broken: %+v", b.Lines)
	}
}

func TestDirectionAndAlignmentToTheStart(t *testing.T) {
	s := NewShaper()
	style := Style{Fonts: parse(t, samples.Font(t, dejaVu)), Size: 20, Direction: RightToLeft}
	if got := read(s, "Bob אב!", style); got != "!באBob" {
		t.Errorf("right to left, it reads %+q", got)
	}
	style.Direction = LeftToRight
	if got := read(s, "אב Bob!", style); got != "באBob!" {
		t.Errorf("left to right, it reads %+q", got)
	}
	style = Style{Fonts: style.Fonts, Size: 20, Align: Start, Wrap: 200}
	if lines := blockOf(s, "ab\nאב", style).Lines; lines[0].Box.Min.X != 0 || geom.Abs(lines[1].Box.Max.X-200) > 0.01 || !lines[1].RightToLeft {
		t.Errorf("at the start: %+v", lines)
	}
	style = Style{Fonts: style.Fonts, Size: 20, Align: End}
	if b := blockOf(s, "ab\nאב אב", style); geom.Abs(b.Lines[0].Box.Max.X-b.Size.X) > 0.01 || b.Lines[1].Box.Min.X != 0 {
		t.Errorf("at the end: %+v", b.Lines)
	}
}

func FuzzBlock(f *testing.F) {
	f.Add("Score: 12\tאב (3)\r\n\u0301 x\u00ad\xff👋🏽", uint8(7), float32(30), uint8(1))
	s := NewShaper()
	f.Fuzz(func(t *testing.T, text string, cut uint8, wrap float32, direction uint8) {
		spans := []Span{{Size: 12}, {Start: int(cut), Size: 20, Icon: geom.V(5, 5)}, {Start: int(cut) + 1, Size: 9}}
		var b Block
		s.LayOutBlock(&b, text, spans, Style{Size: 12, Wrap: wrap, Direction: Direction(direction % 3)})
		if b.Len() != CountGraphemes(text) {
			t.Errorf("%d graphemes, and %d counted", b.Len(), CountGraphemes(text))
		}
		if len(text) < 200 {
			checkCaret(t, &b, text)
		}
	})
}
