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
	// Began means that it has just landed. The runtime sets this and Owner, not a driver.
	Began bool
	// Owner is whoever had claimed the place where it landed.
	Owner TouchOwner
}

// TouchOwner says whom a finger is meant for.
type TouchOwner uint8

// The owners of fingers.
const (
	// OwnerNone is the game itself.
	OwnerNone TouchOwner = iota
	// OwnerMenu is a menu. Ticks see its finger a frame late, so that it can withhold the press.
	OwnerMenu
	// OwnerControl and each number above it is an on-screen control. Its finger is never the mouse, and menus ignore it.
	OwnerControl
)
