package ebiten

import (
	"image"
	"testing"
)

func TestAHostPlacesTheCaretOnTheWholeScreen(t *testing.T) {
	g := &guest{area: image.Rect(100, 50, 420, 230)}
	g.AcceptText(image.Rect(10, 20, 11, 36))
	if want := image.Rect(110, 70, 111, 86); g.caret != want {
		t.Errorf("the input method has the caret at %v, want %v", g.caret, want)
	}
}
