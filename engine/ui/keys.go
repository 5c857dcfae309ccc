package ui

import (
	"time"

	"github.com/sortie/sortie/runtime/input"
)

// Command is a set of the things that a keyboard or gamepad can ask for.
type Command uint16

// The commands. Those that move repeat while they are held.
const (
	Up          Command = 1 << iota // the arrow key, the direction pad or the left stick
	Down                            // likewise
	Left                            // likewise
	Right                           // likewise
	Accept                          // Enter, Space or the south button
	Back                            // Escape or the east button
	Alternate                       // Delete, Backspace or the west button: a second thing to do with a widget
	forward                         // Tab
	backward                        // Shift and Tab
	nextTab                         // Ctrl and Tab
	previousTab                     // Ctrl, Shift and Tab
	leftBumper
	rightBumper
	pageUp
	pageDown

	moves = Up | Down | Left | Right
)

const (
	repeatDelay  = 350 * time.Millisecond
	repeatPeriod = 60 * time.Millisecond
	// A stick lets go below where it presses, so that it cannot flutter.
	stickPress, stickRelease = 0.6, 0.4
)

// Pressed reports whether the player gave the command in this frame and no widget has used it.
// A second call in the frame returns false, and so does one from outside a dialog that is showing.
// The game's ticks do not see a press that gave Accept or Back, however long it is held.
func (u *UI) Pressed(c Command) bool {
	if u.open && u.behindDialog() {
		return false
	}
	u.expectCommands(c)
	pressed := u.keys.pressed&c != 0
	if u.keys.pressed&c&(Accept|Back) != 0 {
		u.withhold(input.Keyboard | input.Pads)
	}
	if u.keys.pressed&c&Back != 0 {
		u.play(u.Theme.Sounds.Back)
	}
	u.keys.pressed &^= c
	return pressed
}

// withhold keeps a press that a menu has acted on from the game's ticks. A tool blocks its devices instead.
func (u *UI) withhold(devices input.Devices) {
	if !u.Tool {
		u.rt.WithholdPresses(devices)
	}
}

// expectCommands is [UI.expect] for the keys and buttons of Accept and Back, if they are in c.
func (u *UI) expectCommands(c Command) {
	if c&Accept != 0 {
		for _, key := range [...]input.Key{input.KeyEnter, input.KeyNumpadEnter, input.KeySpace} {
			u.expect(input.Event{Kind: input.KeyPressed, Key: key})
		}
		u.expect(input.Event{Kind: input.PadButtonPressed, Button: input.PadSouth})
	}
	if c&Back != 0 {
		u.expect(input.Event{Kind: input.KeyPressed, Key: input.KeyEscape})
		u.expect(input.Event{Kind: input.PadButtonPressed, Button: input.PadEast})
	}
}

// expect keeps the next frame's ticks from seeing a press before the menu does.
func (u *UI) expect(press input.Event) {
	if !u.Tool {
		u.rt.ExpectPress(press)
	}
}

// stroke is a key that went down or repeated, or else a character.
type stroke struct {
	key  input.Key
	char rune
}

type keys struct {
	strokes        []stroke
	pressed, held  Command
	shift, control bool
	key            input.Key // the one that repeats
	keyWait        timer
	padWait        timer
	known          bool
	// clicked holds the commands of the prompts that were clicked in the frame before.
	clicked Command
	// stick is how far down the right stick is pushed.
	stick float32
}

// timer is the time left until a repeat.
type timer time.Duration

func (t *timer) due(elapsed time.Duration) bool {
	// A frame that stalls must not turn one press into two.
	*t -= timer(min(elapsed, repeatPeriod))
	if *t > 0 {
		return false
	}
	*t += timer(repeatPeriod)
	return true
}

func (k *keys) read(rt Runtime, extra Command, typing bool) {
	either := func(a, b input.Key) bool { return rt.IsKeyHeld(a) || rt.IsKeyHeld(b) }
	k.shift = either(input.KeyShiftLeft, input.KeyShiftRight)
	k.control = either(input.KeyControlLeft, input.KeyControlRight) || either(input.KeyMetaLeft, input.KeyMetaRight)
	k.readStrokes(rt)
	k.pressed = k.clicked
	k.clicked = 0
	if typing {
		extra = 0 // the game's bindings may be letters
	}
	held, tapped := k.readPads(rt)
	held |= extra
	if k.known {
		k.pressed |= held&^k.held | tapped
	}
	if k.pressed&moves != 0 || !k.known {
		k.padWait = timer(repeatDelay)
	} else if held&moves != 0 && k.padWait.due(rt.FrameTime()) {
		k.pressed |= held & moves
	}
	k.held = held
	k.known = true
	if !typing {
		for _, s := range k.strokes {
			command := k.command(s.key)
			// Backspace repeats in a field, but must not clear one thing after another.
			if command != Alternate || rt.KeyWentDown(s.key) {
				k.pressed |= command
			}
		}
	}
}

// readStrokes keeps keys and characters in their order.
func (k *keys) readStrokes(rt Runtime) {
	k.strokes = k.strokes[:0]
	if !rt.IsKeyHeld(k.key) || rt.KeyWentUp(k.key) {
		k.key = input.KeyNone
	} else if k.command(k.key)&(Accept|Back) == 0 && k.keyWait.due(rt.FrameTime()) {
		k.strokes = append(k.strokes, stroke{key: k.key})
	}
	for _, e := range rt.Events() {
		switch e.Kind {
		case input.KeyPressed:
			k.strokes = append(k.strokes, stroke{key: e.Key})
			k.key = e.Key
			k.keyWait = timer(repeatDelay)
		case input.TextTyped:
			k.strokes = append(k.strokes, stroke{char: e.Rune})
		}
	}
}

func (k *keys) command(key input.Key) Command {
	switch key {
	case input.KeyArrowUp:
		return Up
	case input.KeyArrowDown:
		return Down
	case input.KeyArrowLeft:
		return Left
	case input.KeyArrowRight:
		return Right
	case input.KeyEnter, input.KeyNumpadEnter, input.KeySpace:
		return Accept
	case input.KeyEscape:
		return Back
	case input.KeyDelete, input.KeyBackspace:
		return Alternate
	case input.KeyPageUp:
		return pageUp
	case input.KeyPageDown:
		return pageDown
	case input.KeyTab:
		return k.tabCommand()
	}
	return 0
}

func (k *keys) tabCommand() Command {
	switch {
	case k.control && k.shift:
		return previousTab
	case k.control:
		return nextTab
	case k.shift:
		return backward
	}
	return forward
}

// padCommands are the buttons that give a command once for each press.
var padCommands = [...]struct {
	button  input.PadButton
	command Command
}{
	{input.PadSouth, Accept}, {input.PadEast, Back}, {input.PadWest, Alternate},
	{input.PadLeftBumper, leftBumper}, {input.PadRightBumper, rightBumper},
}

// readPads returns the directions that any pad holds, and the buttons that went down.
func (k *keys) readPads(rt Runtime) (held, tapped Command) {
	k.stick = 0
	for pad := range input.MaxPads {
		if !rt.IsPadConnected(pad) {
			continue
		}
		x, y := rt.PadAxis(pad, input.AxisLeftX), rt.PadAxis(pad, input.AxisLeftY)
		if x*x > y*y {
			y = 0
		} else {
			x = 0
		}
		tilts := [...]float32{-y, y, -x, x}
		for i, button := range [...]input.PadButton{input.PadUp, input.PadDown, input.PadLeft, input.PadRight} {
			if c := Up << i; rt.IsPadHeld(pad, button) || tilts[i] > stickPress || k.held&c != 0 && tilts[i] > stickRelease {
				held |= c
			}
		}
		for _, c := range padCommands {
			if rt.PadWentDown(pad, c.button) {
				tapped |= c.command
			}
		}
		k.stick += rt.PadAxis(pad, input.AxisRightY)
	}
	return held, tapped
}

// sideways returns -1 or 1 if a focused widget is asked to go left or right.
func (u *UI) sideways(s State) int {
	switch {
	case s.Focused && u.Pressed(Left):
		return -1
	case s.Focused && u.Pressed(Right):
		return 1
	}
	return 0
}
