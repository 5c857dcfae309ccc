package input

// Source is what a player has in hand. It decides which prompts to show.
type Source uint8

// The sources.
const (
	SourceKeyboard Source = iota
	SourceMouse
	SourceTouch
	SourcePad
)
