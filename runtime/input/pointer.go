package input

import "github.com/sortie/sortie/geom"

// MouseButton is a button of the mouse.
type MouseButton uint8

// The mouse buttons, and their number.
const (
	MouseLeft MouseButton = iota
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
	MouseButtonCount
)

var mouseNames = [MouseButtonCount]string{"Left", "Right", "Middle", "Back", "Forward"}

// String returns the constant's name without "Mouse".
func (b MouseButton) String() string { return name(mouseNames[:], b) }

// MarshalText writes the button as [MouseButton.String] does.
func (b MouseButton) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a button's name, in any letter case.
func (b *MouseButton) UnmarshalText(text []byte) error {
	return parse(mouseNames[:], "mouse button", text, b)
}

// Touch is a finger on the screen.
type Touch struct {
	// ID stays the same for as long as the finger stays down.
	ID       int
	Position geom.Vec
}
