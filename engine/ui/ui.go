package ui

import (
	"image"
	"time"

	"github.com/sortie/sortie/assets"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// Runtime is the part of a runtime that a UI needs.
type Runtime interface {
	runtime.Input
	runtime.Graphics
	Assets() *assets.Manager
	SpriteBounds(sprite runtime.SpriteID) geom.Rect
	PlaySound(sound runtime.SoundID) runtime.Voice
	LogicalSize() image.Point
	WindowSize() image.Point
	WindowPixels() image.Point
	SafeArea() image.Rectangle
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
	// Crisp draws a menu at the window's resolution, over the picture. It is still laid out in logical pixels.
	Crisp bool
	// Direction is that of the language. RightToLeft mirrors the layout.
	Direction runtime.Direction
	// Font, if not 0, replaces all of the theme's, for a language that needs its own.
	Font runtime.FontID
	// Names gives the colours, fonts and icons that markup may name.
	Names *runtime.MarkupNames
	// Translate, if set, gives the words of the ready-made pages. It is given a key, and the English to fall back on.
	Translate func(key, english string) string
	// Insets are the edges of the window that a television hides. A phone's notch needs none. See [UI.SafeArea].
	Insets Insets
	// Disabled dims the widgets that follow, and makes them ignore the player. Begin clears it.
	Disabled bool
	// Held adds the commands that the game's own bindings are holding. Set it before each Begin.
	Held Command

	rt   Runtime
	open bool
	// still means that the frame in progress was begun by BeginStill.
	still bool
	next  uint64 // the frame count after that of the latest Begin
	// elapsed is the time since the frame before.
	elapsed time.Duration

	pointer pointer
	targets targets
	keys    keys
	focus   focus
	editor  editor
	active  id // what the pointer is holding
	// hovered is what the pointer was over in the frame before, and nowHovered what it is over in this one.
	hovered, nowHovered id
	carry               carry
	// dropped means that something has been dropped in this frame.
	dropped bool

	page      id
	dialogs   dialogs
	scopes    []scope
	regions   []region
	scrolls   map[id]*scroll
	scrolling scrollTargets
	panels    []geom.Rect
	strings   []byte
	tip       tip

	paragraphs map[id]*paragraph
	// paragraphLimit is how many there may be before those that no longer show are dropped.
	paragraphLimit int

	// These are of the latest widget.
	last     State
	lastID   id
	lastArea geom.Rect
}

// New returns a UI that draws on rt and reads its input.
func New(rt Runtime, theme Theme) *UI {
	return &UI{
		Theme: theme, rt: rt, scrolls: map[id]*scroll{}, paragraphs: map[id]*paragraph{},
		focus: focus{memory: map[id]remembered{}}, dialogs: dialogs{heights: map[id]float32{}},
	}
}

// Begin reads the input and starts a column of widgets in area, which no camera affects.
// Call it once a frame, outside the ticks. A UI that was not shown in the frame before
// ignores this one's presses, so the key that opens a menu does not also work it.
func (u *UI) Begin(area geom.Rect) {
	u.start(area)
	u.still = false
	u.elapsed = u.rt.FrameTime()
	u.readPointer()
	u.keys.read(u.rt, u.Held, u.Typing())
	if u.next < u.rt.FrameCount() {
		u.dropPresses()
		u.carry = carry{}
		u.dialogs.listening = 0
	}
	u.next = u.rt.FrameCount() + 1
	u.editor.seen = false
	u.cancelCarry()
}

// BeginStill is Begin for a picture that takes no input and in which no time passes: a second
// one in a frame, as for a screenshot. The focus shows where it is.
func (u *UI) BeginStill(area geom.Rect) {
	u.start(area)
	u.still = true
	u.elapsed = 0
	u.dropPresses()
	u.pointer.released = false
	u.pointer.wheel = 0
}

func (u *UI) start(area geom.Rect) {
	if u.open {
		panic("ui: Begin was called twice; call End after the last widget")
	}
	u.open = true
	u.Disabled = false
	if u.Theme.file != 0 {
		u.Theme.refresh(u.rt.Assets())
	}
	u.rt.PushState()
	u.rt.ResetCamera()
	u.rt.ResetClip()
	u.rt.ResetShader()
	u.rt.SetBlend(runtime.BlendAlpha)
	switch {
	case u.Tool:
		u.rt.SetOverlayTarget()
	case u.Crisp:
		u.rt.SetCrispTarget()
	}
	screen := u.rt.VisibleArea()
	if u.Crisp && !u.Tool {
		// At a zoom that is not whole the corners come back slightly off, and layout would differ between windows.
		screen = geom.Rect{Min: screen.Min.Round(), Max: screen.Max.Round()}
	}
	u.focus.begin()
	u.targets.begin()
	u.dialogs.top = 0
	u.dialogs.count = 0
	u.nowHovered = 0
	u.scrolling = scrollTargets{current: u.scrolling.next}
	u.strings = u.strings[:0]
	u.panels = u.panels[:0]
	u.tip.text = ""
	u.scopes = append(u.scopes[:0], scope{id: rootID})
	u.regions = append(u.regions[:0], region{area: area, y: area.Min.Y, clip: screen})
}

// End moves the focus, and restores the drawing state that Begin found.
func (u *UI) End() {
	if !u.open || len(u.regions) != 1 || len(u.scopes) != 1 {
		panic("ui: End is unbalanced; match each Begin of a panel, column, scroll, list or dialog with its End, and each Push with a Pop")
	}
	u.ageTip()
	u.drawTip()
	u.finishCarry()
	if !u.still {
		u.settle()
	}
	u.rt.PopState()
	u.open = false
}

// settle applies what the frame's input does after its widgets.
func (u *UI) settle() {
	u.moveFocus()
	u.focus.remember(u.layer())
	u.settleDialogs()
	u.hovered = u.nowHovered
	if !u.editor.seen {
		u.editor.id = 0
	}
	if !u.pointer.held {
		u.active = 0
	}
}

// IgnoreInput drops the rest of this frame's input, as during a transition. Unlike Disabled it changes nothing that is seen.
func (u *UI) IgnoreInput() {
	u.dropPresses()
	u.active = 0
}

func (u *UI) dropPresses() {
	u.keys.pressed = 0
	u.keys.strokes = u.keys.strokes[:0]
	u.pointer.pressed = false
	u.pointer.moved = geom.Vec{}
}

// Reset forgets the focus and any typing, and drops the rest of this frame's input. Call it on
// changing screens. A [UI.Page] keeps its focus all the same.
func (u *UI) Reset() {
	u.focus.id = 0
	u.focus.lost = true
	u.editor.id = 0
	u.active = 0
	u.carry = carry{}
	u.keys.pressed = 0
	u.pointer.pressed = false
	if u.next <= u.rt.FrameCount() {
		u.next = 0 // this frame's Begin is still to come
	}
}

// Runtime returns what the UI draws on and reads, for a widget of your own.
func (u *UI) Runtime() Runtime { return u.rt }

// Focused reports whether a widget has the focus.
func (u *UI) Focused() bool { return u.focus.id != 0 }

// Typing reports whether a field is taking text.
func (u *UI) Typing() bool { return u.editor.id != 0 }

// Dragging reports whether the pointer is holding a widget.
func (u *UI) Dragging() bool { return u.active != 0 }

// Last returns the state of the latest widget.
func (u *UI) Last() State { return u.last }

// LastArea returns the place of the latest widget, to draw more on it.
func (u *UI) LastArea() geom.Rect { return u.lastArea }
