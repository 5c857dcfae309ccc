package runtime

import (
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// typing is the game's side of an input method.
type typing struct {
	// method is nil where the backend has none.
	method driver.InputMethod
	// asked is set by AcceptText, and lasts until the next PollEvents. on is what the driver was last told.
	asked, on   bool
	composition input.Composition
}

// beforePoll ends the typing if the game has not asked for it since the last poll.
func (t *typing) beforePoll() {
	if !t.asked {
		t.stop()
	}
	t.asked = false
}

func (t *typing) stop() {
	if t.on {
		t.method.StopText()
	}
	t.on = false
	t.composition = input.Composition{}
}

func (in *inputs) AcceptText(caret geom.Rect) {
	t := &in.typing
	if t.method == nil {
		return
	}
	t.asked = true
	t.on = true
	// A caret has no width, and an empty rectangle has no place.
	t.method.AcceptText(pixelsOf(geom.Rect{Min: caret.Min, Max: geom.V(max(caret.Max.X, caret.Min.X+1), caret.Max.Y)}))
}

func (in *inputs) Composition() input.Composition {
	if !in.typing.on || in.blocked&input.Keyboard != 0 {
		return input.Composition{}
	}
	return in.typing.composition
}

func (in *inputs) EndComposition() string {
	text := in.Composition().Text
	if text != "" {
		in.typing.stop()
	}
	return text
}
