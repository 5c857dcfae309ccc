package input

// MaxPads is the number of gamepads that can be connected at once. They are
// numbered from 0; a new one takes the lowest free number and keeps it.
const MaxPads = 8

// PadButton is a button of a gamepad, by its position.
type PadButton uint8

// The gamepad buttons, and their number. The triggers count as pressed from half way.
const (
	PadSouth PadButton = iota // A on an Xbox pad, cross on a PlayStation one
	PadEast
	PadWest
	PadNorth
	PadLeftBumper
	PadRightBumper
	PadBack
	PadStart
	PadGuide
	PadLeftStick
	PadRightStick
	PadUp
	PadRight
	PadDown
	PadLeft
	PadLeftTrigger
	PadRightTrigger
	PadButtonCount
)

var padButtonNames = [PadButtonCount]string{
	"South", "East", "West", "North", "LeftBumper", "RightBumper", "Back", "Start", "Guide",
	"LeftStick", "RightStick", "Up", "Right", "Down", "Left", "LeftTrigger", "RightTrigger",
}

// String returns the constant's name without "Pad".
func (b PadButton) String() string { return name(padButtonNames[:], b) }

// MarshalText writes the button as [PadButton.String] does.
func (b PadButton) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a button's name, in any letter case.
func (b *PadButton) UnmarshalText(text []byte) error {
	return parse(padButtonNames[:], "gamepad button", text, b)
}

// PadAxis is an analogue control. Sticks run from -1 (left, up) to 1, and
// triggers from 0 (at rest) to 1.
type PadAxis uint8

// The gamepad axes, and their number.
const (
	AxisLeftX PadAxis = iota
	AxisLeftY
	AxisRightX
	AxisRightY
	AxisLeftTrigger
	AxisRightTrigger
	PadAxisCount
)

var padAxisNames = [PadAxisCount]string{"LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger"}

// String returns the constant's name without "Axis".
func (a PadAxis) String() string { return name(padAxisNames[:], a) }

// MarshalText writes the axis as [PadAxis.String] does.
func (a PadAxis) MarshalText() ([]byte, error) { return []byte(a.String()), nil }

// UnmarshalText reads an axis's name, in any letter case.
func (a *PadAxis) UnmarshalText(text []byte) error {
	return parse(padAxisNames[:], "gamepad axis", text, a)
}
