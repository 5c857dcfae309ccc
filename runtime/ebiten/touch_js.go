package ebiten

import (
	"slices"
	"syscall/js"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// maxTouchEvents bounds the events that wait for a frame. Past it, the list of fingers that are down still tells the rest.
const maxTouchEvents = 64

// fingers follows the touches on the game's canvas, in CSS pixels. Ebitengine only lists those
// that are down at each frame, so it misses a short tap, and it never hears of a cancellation.
type fingers struct {
	down   []input.Touch
	events []input.Event
}

func (p *page) listenForTouches() {
	onEach := func(name string, f func(touch input.Touch)) {
		p.on(name, func(event js.Value) {
			if !isGameCanvas(event.Get("target")) {
				return
			}
			changed := event.Get("changedTouches")
			for i := range changed.Length() {
				touch := changed.Index(i)
				f(input.Touch{ID: touch.Get("identifier").Int(), Position: vec(touch.Get("clientX").Float(), touch.Get("clientY").Float())})
			}
		})
	}
	onEach("touchstart", p.fingers.land)
	onEach("touchmove", p.fingers.move)
	onEach("touchend", func(touch input.Touch) { p.fingers.lift(touch, false) })
	onEach("touchcancel", func(touch input.Touch) { p.fingers.lift(touch, true) })
}

func (f *fingers) find(id int) int {
	return slices.IndexFunc(f.down, func(t input.Touch) bool { return t.ID == id })
}

func (f *fingers) note(e input.Event) {
	if len(f.events) < maxTouchEvents {
		f.events = append(f.events, e)
	}
}

func (f *fingers) land(touch input.Touch) {
	f.lift(touch, true) // in case the browser never reported the end of its number's last use
	f.down = append(f.down, touch)
	f.note(input.Event{Kind: input.TouchBegan, Touch: touch.ID, Position: touch.Position})
}

func (f *fingers) move(touch input.Touch) {
	if i := f.find(touch.ID); i >= 0 {
		f.down[i] = touch
	}
}

func (f *fingers) lift(touch input.Touch, cancelled bool) {
	if i := f.find(touch.ID); i >= 0 {
		f.down = slices.Delete(f.down, i, i+1)
		f.note(input.Event{Kind: input.TouchEnded, Touch: touch.ID, Position: touch.Position, Cancelled: cancelled})
	}
}

// cancelAll is for a page that is hidden, which may not be told what becomes of its fingers.
func (f *fingers) cancelAll() {
	for len(f.down) > 0 {
		f.lift(f.down[0], true)
	}
}

// report replaces Ebitengine's touches in state. scale is the canvas's pixels to a CSS pixel.
func (f *fingers) report(state *driver.State, scale geom.Vec) {
	for _, e := range f.events {
		e.Position = e.Position.Mul(scale)
		state.Events = append(state.Events, e)
	}
	f.events = f.events[:0]
	state.Touches = state.Touches[:0]
	for _, touch := range f.down {
		touch.Position = touch.Position.Mul(scale)
		state.Touches = append(state.Touches, touch)
	}
}

// dropCancelledTouches is for a host, in whose layout only Ebitengine can place a finger.
func (p *page) dropCancelledTouches(state *driver.State) {
	f := &p.fingers
	for _, e := range f.events {
		if e.Cancelled {
			state.Events = append(state.Events, input.Event{Kind: input.TouchEnded, Touch: e.Touch, Cancelled: true})
		}
	}
	f.events = f.events[:0]
	state.Touches = slices.DeleteFunc(state.Touches, func(t input.Touch) bool { return f.find(t.ID) < 0 })
}
