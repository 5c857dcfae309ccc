package runtime

import (
	"slices"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// finger is a touch, which a menu or a tool can take as it can a button's press.
type finger struct {
	input.Touch
	button
}

func (in *inputs) readTouches(now []input.Touch, toLogical geom.Matrix) {
	in.fingers = slices.DeleteFunc(in.fingers, func(f finger) bool {
		lifted := !slices.ContainsFunc(now, func(t input.Touch) bool { return t.ID == f.ID })
		if lifted && !in.hidden(input.Pointer, &f.button) {
			in.emit(input.Event{Kind: input.TouchEnded, Touch: f.ID, Position: f.Position})
		}
		return lifted
	})
	for _, touch := range now {
		touch.Position = toLogical.Apply(touch.Position)
		if i := slices.IndexFunc(in.fingers, func(f finger) bool { return f.ID == touch.ID }); i >= 0 {
			in.fingers[i].Touch = touch
			continue
		}
		f := finger{Touch: touch}
		f.set(true)
		in.fingers = append(in.fingers, f)
		in.emit(input.Event{Kind: input.TouchBegan, Touch: touch.ID, Position: touch.Position})
	}
}

func (in *inputs) Touches() []input.Touch {
	in.visibleTouches = in.visibleTouches[:0]
	for i := range in.fingers {
		if f := &in.fingers[i]; !in.hidden(input.Pointer, &f.button) {
			in.visibleTouches = append(in.visibleTouches, f.Touch)
		}
	}
	return in.visibleTouches
}
