package driver

import (
	"errors"
	"image"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// ErrNoDisplay is wrapped by the error of a backend that cannot open a window.
var ErrNoDisplay = errors.New("cannot open a window")

// Window holds the settings of the window.
type Window struct {
	Title string
	// Size is that of the window when it is not fullscreen, in the desktop's
	// units, which are larger than pixels on a HiDPI display.
	Size image.Point
	// Resizes grows with each request for a Size, so that a driver can tell a
	// repeated request from no request after the player has resized the window.
	Resizes      int
	Icon         *image.NRGBA
	Fullscreen   bool
	Resizable    bool
	CursorHidden bool
	VSync        bool
}

// State is what a driver reports once a frame. Positions are in the window's
// pixels, from its top left corner.
type State struct {
	// Events holds, in order, what happened since the last poll, of these kinds
	// only: key and mouse presses and releases, typed text, a dismissed
	// keyboard, the wheel and close requests. The runtime derives the others. It can
	// derive TouchBegan and TouchEnded too, but then misses a short tap and a cancellation.
	Events []input.Event

	// Composition is the text that an [InputMethod] holds.
	Composition input.Composition

	Mouse geom.Vec
	// Touches lists the fingers that are down after the Events.
	Touches []input.Touch
	// Pads lists the connected gamepads that have the standard layout.
	Pads []Pad

	// Pixels is the size of the window's picture, and Size that of the window in the desktop's units.
	Pixels, Size image.Point
	// SafeArea is the pixels that no notch, rounded corner or bar of the system hides. Empty means all.
	SafeArea  image.Rectangle
	Focused   bool
	Minimized bool
	// LeftFullscreen is set once when the system, not the game, has ended fullscreen,
	// and EnteredFullscreen when it has begun it.
	LeftFullscreen, EnteredFullscreen bool
	// Screen is the size of the window's display, in the desktop's units. If it is not 0,
	// the runtime takes a fullscreen window that shrinks from that size to have left fullscreen.
	Screen image.Point
	// RefreshRate is the display's, in hertz. If it is not 0, the runtime holds
	// to it while VSync is on, as some graphics drivers ignore that setting.
	RefreshRate int
}

// Take makes s a copy of from, in s's own memory, and clears what from reports only once.
// It is the end of Poll for a driver that keeps a State up to date as things happen.
func (s *State) Take(from *State) {
	own := *s
	own.Events = append(own.Events[:0], from.Events...)
	own.Touches = append(own.Touches[:0], from.Touches...)
	own.Pads = append(own.Pads[:0], from.Pads...)
	*s = *from
	s.Events, s.Touches, s.Pads = own.Events, own.Touches, own.Pads
	from.Events = from.Events[:0]
	from.LeftFullscreen, from.EnteredFullscreen = false, false
}

// Pad is the state of a gamepad, with no dead zone applied.
type Pad struct {
	// ID is any number that stays the same while the pad is connected.
	ID   int
	Name string
	// The runtime derives the trigger buttons from the axes.
	Buttons [input.PadButtonCount]bool
	Axes    [input.PadAxisCount]float32
}
