package input

import "github.com/sortie/sortie/geom"

// EventKind says what an [Event] reports, and so which of its fields are set.
type EventKind uint8

// The kinds of event, each with the fields that it sets.
const (
	KeyPressed        EventKind = iota + 1 // Key; a held key does not repeat
	KeyReleased                            // Key
	TextTyped                              // Rune; a held key repeats
	MousePressed                           // Mouse, Position
	MouseReleased                          // Mouse, Position, Cancelled
	MouseMoved                             // Position
	WheelTurned                            // Wheel
	PadConnected                           // Pad
	PadDisconnected                        // Pad
	PadButtonPressed                       // Pad, Button
	PadButtonReleased                      // Pad, Button
	TouchBegan                             // Touch, Position
	TouchEnded                             // Touch, Position, Cancelled
	WindowResized
	FocusGained
	FocusLost
	CloseRequested    // the close button, Ctrl-C or SIGTERM
	FullscreenLeft    // by the player or the system, not by the game
	KeyboardDismissed // the player has put away a phone's keyboard
)

// Device returns the kind of device that causes such events, or 0 for the window.
func (k EventKind) Device() Devices {
	switch k {
	case KeyPressed, KeyReleased, TextTyped, KeyboardDismissed:
		return Keyboard
	case MousePressed, MouseReleased, MouseMoved, WheelTurned, TouchBegan, TouchEnded:
		return Pointer
	case PadConnected, PadDisconnected, PadButtonPressed, PadButtonReleased:
		return Pads
	}
	return 0
}

// Event is one thing that happened to the window or an input device.
type Event struct {
	Kind     EventKind
	Key      Key
	Mouse    MouseButton
	Button   PadButton
	Rune     rune
	Pad      int
	Touch    int
	Position geom.Vec
	// Wheel is in notches. Y is positive away from the player, and X to the left.
	Wheel geom.Vec
	// Cancelled means that the system took the finger away, as for a gesture of its own. That is no click.
	Cancelled bool
}

// Composition is text that the player is still composing with an input method, such as
// Japanese before its conversion is chosen. It is not yet part of what has been typed.
type Composition struct {
	Text string
	// Start and End are the offsets in Text of the part being converted. If they are equal, they are the caret.
	Start, End int
}

// Devices is a set of kinds of input device.
type Devices uint8

// The kinds of input device.
const (
	Keyboard Devices = 1 << iota
	Pointer          // mouse and touch
	Pads
	AllDevices = Keyboard | Pointer | Pads
)
