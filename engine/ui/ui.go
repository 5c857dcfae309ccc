package ui

import (
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Runtime is the part of a runtime that a UI needs.
type Runtime interface {
	runtime.Input
	runtime.Graphics
	Viewport() geom.Matrix
	FrameTime() time.Duration
	FrameCount() uint64
	SetClipboard(text string) error
	ClipboardText() (string, error)
}

// UI holds what widgets remember between frames. Its fields may be changed at any time.
type UI struct {
	Theme Theme
	// Tool suits an editor that lies over a game: it draws in the window's own
	// pixels, and nothing has the focus until the player moves it there. Otherwise
	// the UI is a menu: it draws on the current target, one widget always has the
	// focus, and the focus follows the mouse.
	Tool bool
	// Disabled dims the widgets that follow, and makes them ignore the player. Begin clears it.
	Disabled bool
	// Held adds the commands that the game's own bindings are holding. Set it before each Begin.
	Held Command

	rt      Runtime
	open    bool
	next    uint64 // the frame count after that of the latest Begin
	pointer pointer
	keys    keys
	focus   focus
	editor  editor
	active  id // what the mouse is holding
	scopes  []scope
	regions []region
	scrolls map[id]*scroll
	panels  []geom.Rect
	strings []byte
	tip     tip
	last    State
}

// New returns a UI that draws on rt and reads its input.
func New(rt Runtime, theme Theme) *UI {
	return &UI{Theme: theme, rt: rt, scrolls: map[id]*scroll{}}
}

// Begin reads the input and starts a column of widgets in area, which no camera affects.
// Call it once a frame, outside the ticks. A UI that was not shown in the frame before
// ignores this one's presses, so the key that opens a menu does not also work it.
func (u *UI) Begin(area geom.Rect) {
	if u.open {
		panic("ui: Begin was called twice; call End after the last widget")
	}
	u.open = true
	u.Disabled = false
	u.rt.PushState()
	u.rt.ResetCamera()
	u.rt.ResetClip()
	u.rt.ResetShader()
	u.rt.SetBlend(runtime.BlendAlpha)
	if u.Tool {
		u.rt.SetOverlayTarget()
	}
	u.readPointer()
	u.keys.read(u.rt, u.Held, u.Typing())
	if u.next < u.rt.FrameCount() {
		u.keys.pressed = 0
		u.keys.strokes = u.keys.strokes[:0]
		u.pointer.pressed = false
		u.pointer.moved = geom.Vec{}
	}
	u.next = u.rt.FrameCount() + 1
	u.focus.begin()
	u.editor.seen = false
	u.strings = u.strings[:0]
	u.panels = u.panels[:0]
	u.tip.text = ""
	u.scopes = append(u.scopes[:0], scope{id: 1})
	u.regions = append(u.regions[:0], region{area: area, y: area.Min.Y, clip: u.rt.VisibleArea()})
}

// End moves the focus, and restores the drawing state that Begin found.
func (u *UI) End() {
	if !u.open || len(u.regions) != 1 || len(u.scopes) != 1 {
		panic("ui: End is unbalanced; match Begin, BeginPanel, BeginScroll, BeginList and Push each with its End or Pop")
	}
	u.drawTip()
	u.moveFocus()
	if !u.editor.seen {
		u.editor.id = 0
	}
	if !u.pointer.held {
		u.active = 0
	}
	u.rt.PopState()
	u.open = false
}

// Reset forgets the focus and any typing, and drops the rest of this frame's input. Call it on changing screens.
func (u *UI) Reset() {
	u.focus.id = 0
	u.focus.lost = true
	u.editor.id = 0
	u.active = 0
	u.keys.pressed = 0
	u.pointer.pressed = false
	if u.next <= u.rt.FrameCount() {
		u.next = 0 // this frame's Begin is still to come
	}
}

// Focused reports whether a widget has the focus.
func (u *UI) Focused() bool { return u.focus.id != 0 }

// Typing reports whether a field is taking text.
func (u *UI) Typing() bool { return u.editor.id != 0 }

// Dragging reports whether the mouse is holding a widget.
func (u *UI) Dragging() bool { return u.active != 0 }

// Last returns the state of the latest widget.
func (u *UI) Last() State { return u.last }

type id uint64

func (i id) with(n uint64) id {
	x := (uint64(i) ^ n) * 0x9e3779b97f4a7c15
	return id(x^x>>29) | 1<<63
}

type scope struct {
	id      id
	widgets uint64
}

// Push starts a group of widgets that are known by key, whatever comes before them. [UI.Pop] ends it.
func (u *UI) Push(key int) {
	u.scopes = append(u.scopes, scope{id: u.scope().id.with(uint64(key) << 1)})
}

// PushName is Push with a name for the key.
func (u *UI) PushName(key string) {
	i := u.scope().id.with(0)
	for k := range len(key) {
		i = i.with(uint64(key[k]))
	}
	u.scopes = append(u.scopes, scope{id: i})
}

// Pop ends the group that Push began.
func (u *UI) Pop() {
	if len(u.scopes) < 2 {
		panic("ui: Pop has no group to end; call Push first")
	}
	u.scopes = u.scopes[:len(u.scopes)-1]
}

func (u *UI) scope() *scope {
	if !u.open {
		panic("ui: a widget was called outside a frame; call Begin first")
	}
	return &u.scopes[len(u.scopes)-1]
}

func (u *UI) nextID() id {
	s := u.scope()
	s.widgets++
	return s.id.with(s.widgets<<1 | 1)
}
