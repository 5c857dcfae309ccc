package ui_test

import (
	"image"
	"testing"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/testrig/samples"
)

// openField returns a rig in which the player has typed text into a field.
func openField(t *testing.T, text string) (*rig, *string) {
	t.Helper()
	r, value := newRig(t), new(string)
	r.widgets = func() { r.TextField("", value, "") }
	r.frames(2)
	r.keys(input.KeyEnter)
	r.Type(text)
	r.frames(1)
	return r, value
}

func TestKeysTakeWholeGraphemes(t *testing.T) {
	for _, grapheme := range []string{"🇮🇹", "👋🏽", "👩\u200d🚀", "e\u0301", "\u1112\u1161\u11ab"} {
		r, text := openField(t, "a"+grapheme+grapheme+grapheme)
		r.keys(input.KeyBackspace, input.KeyArrowLeft, input.KeyArrowLeft, input.KeyDelete)
		r.Type("b")
		r.frames(1)
		if *text != "ab"+grapheme {
			t.Errorf("%+q leaves %+q", grapheme, *text)
		}
	}
}

// litArea returns the bounds of the pixels that differ in two pictures.
func litArea(before, after *image.RGBA) (area image.Rectangle) {
	for i := range len(before.Pix) / 4 {
		if x, y := i%before.Rect.Dx(), i/before.Rect.Dx(); before.RGBAAt(x, y) != after.RGBAAt(x, y) {
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}

func TestWhatIsLitInArabicIsWhatIsDeleted(t *testing.T) {
	r, text := openField(t, "محمد علي")
	font, err := assets.ParseFont(samples.Font(t, "truetype/dejavu/DejaVuSans.ttf"), 0)
	if err == nil {
		r.Theme.Font, err = assets.Store(r.rt.Assets(), "arabic", font, assets.Reuse)
	}
	if err != nil {
		t.Fatal(err)
	}
	r.frames(1)
	atEnd, _ := r.TextCaret()
	before := r.rt.Screenshot()
	// The text ends at the left, so Left has nowhere to go, and Right goes back over the last word.
	r.chord(input.KeyShiftLeft, input.KeyArrowLeft, input.KeyArrowRight, input.KeyArrowRight, input.KeyArrowRight)
	afterWord, _ := r.TextCaret()
	if lit := litArea(before, r.rt.Screenshot()); lit.Min.X != atEnd.Min.X || lit.Max.X != afterWord.Max.X || lit.Dx() < 15 || atEnd.Min.X < 130 {
		t.Errorf("%v is lit, as the caret went from %v to %v", lit, atEnd, afterWord)
	}
	r.chord(input.KeyControlLeft, input.KeyX)
	if *text != "محمد " || r.Clipboard() != "علي" {
		t.Errorf("cutting leaves %q, and takes %q", *text, r.Clipboard())
	}
	r.click(197, 10)
	r.chord(input.KeyControlLeft, input.KeyV, input.KeyArrowLeft)
	r.Type("!")
	r.frames(1)
	if *text != "عليمحمد! " {
		t.Errorf("pasting at the right edge gives %q", *text)
	}
}

func TestInputMethods(t *testing.T) {
	r, text := openField(t, "ab")
	r.keys(input.KeyArrowLeft)
	start, _ := r.TextCaret()
	r.Compose("nihon")
	r.frames(1)
	if caret, accepting := r.TextCaret(); *text != "ab" || !accepting || caret.Min.X < start.Min.X+20 || !r.rt.Capabilities().InputMethods {
		t.Errorf("while composing, the text is %q, and the caret went from %v to %v", *text, start, caret)
	}
	r.Type("日本")
	r.frames(1)
	r.Compose("go")
	r.frames(1)
	r.click(100, 120)
	r.frames(2)
	if _, accepting := r.TextCaret(); *text != "a日本gob" || accepting || r.rt.Composition().Text != "" {
		t.Errorf("a click elsewhere leaves %q; still accepting is %v", *text, accepting)
	}

	r, text = openField(t, "ab")
	r.chord(input.KeyControlLeft, input.KeyA)
	r.Compose("x")
	r.frames(1)
	r.DismissKeyboard()
	r.frames(1)
	if *text != "x" || r.Typing() {
		t.Errorf("composing over a selection, and putting the keyboard away, leaves %q", *text)
	}
}

func TestAltGrIsNoShortcut(t *testing.T) {
	r, text := openField(t, "m")
	r.PressKey(input.KeyAltRight)
	r.chord(input.KeyControlLeft, input.KeyA)
	r.Type("ą")
	r.frames(1)
	if *text != "mą" {
		t.Errorf("got %q", *text)
	}
}
