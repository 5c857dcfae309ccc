package input

// Key is a key by its physical position, named after what a US keyboard has
// there: KeyW is the key above KeyS on every layout. The zero value is no key.
type Key uint8

// The keys. KeyCount is one more than the greatest.
const (
	KeyNone Key = iota
	KeyA
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	KeyDigit0
	KeyDigit1
	KeyDigit2
	KeyDigit3
	KeyDigit4
	KeyDigit5
	KeyDigit6
	KeyDigit7
	KeyDigit8
	KeyDigit9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyNumpadAdd
	KeyNumpadDecimal
	KeyNumpadDivide
	KeyNumpadEnter
	KeyNumpadEqual
	KeyNumpadMultiply
	KeyNumpadSubtract
	KeyArrowDown
	KeyArrowLeft
	KeyArrowRight
	KeyArrowUp
	KeyBackquote
	KeyBackslash
	KeyBracketLeft
	KeyBracketRight
	KeyComma
	KeyEqual
	KeyIntlBackslash
	KeyMinus
	KeyPeriod
	KeyQuote
	KeySemicolon
	KeySlash
	KeyBackspace
	KeyDelete
	KeyEnd
	KeyEnter
	KeyEscape
	KeyHome
	KeyInsert
	KeyPageDown
	KeyPageUp
	KeySpace
	KeyTab
	KeyAltLeft
	KeyAltRight
	KeyControlLeft
	KeyControlRight
	KeyMetaLeft
	KeyMetaRight
	KeyShiftLeft
	KeyShiftRight
	KeyCapsLock
	KeyContextMenu
	KeyNumLock
	KeyPause
	KeyPrintScreen
	KeyScrollLock
	KeyCount
)

var keyNames = [KeyCount]string{
	"None", "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P", "Q", "R",
	"S", "T", "U", "V", "W", "X", "Y", "Z", "Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5",
	"Digit6", "Digit7", "Digit8", "Digit9", "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10",
	"F11", "F12", "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
	"Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8",
	"Numpad9", "NumpadAdd", "NumpadDecimal", "NumpadDivide", "NumpadEnter", "NumpadEqual",
	"NumpadMultiply", "NumpadSubtract", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp", "Backquote",
	"Backslash", "BracketLeft", "BracketRight", "Comma", "Equal", "IntlBackslash", "Minus", "Period",
	"Quote", "Semicolon", "Slash", "Backspace", "Delete", "End", "Enter", "Escape", "Home", "Insert",
	"PageDown", "PageUp", "Space", "Tab", "AltLeft", "AltRight", "ControlLeft", "ControlRight",
	"MetaLeft", "MetaRight", "ShiftLeft", "ShiftRight", "CapsLock", "ContextMenu", "NumLock", "Pause",
	"PrintScreen", "ScrollLock",
}

// String returns the constant's name without "Key", such as "ArrowLeft". To
// show a key to a player, ask the runtime for its label instead.
func (k Key) String() string { return name(keyNames[:], k) }

// MarshalText writes the key as [Key.String] does.
func (k Key) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a key's name, in any letter case.
func (k *Key) UnmarshalText(text []byte) error { return parse(keyNames[:], "key", text, k) }
