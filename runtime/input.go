package runtime

import (
	"image"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// Input reads the keyboard, mouse, gamepads and touch screen.
//
// "Went down" and "went up" mean since the previous PollEvents or, between
// BeginTick and EndTick, since the previous tick. A tap that is over before
// anyone looks still went down, was held and went up. Losing the focus releases
// every key and mouse button.
type Input interface {
	// PollEvents starts a frame: it reads the devices and the window, and applies hot reloads.
	PollEvents()
	// Events returns what the last PollEvents found, in order. The next one reuses the slice.
	Events() []input.Event

	IsKeyHeld(key input.Key) bool
	KeyWentDown(key input.Key) bool
	KeyWentUp(key input.Key) bool
	// KeyLabel returns what to call the key on the player's layout: "Z" for KeyW on a French one.
	KeyLabel(key input.Key) string
	// TypedText returns the characters just typed. The slice is reused.
	TypedText() []rune
	// AcceptText turns on the system's input method, or a phone's keyboard, until a frame passes without
	// a call. caret is in the window's pixels. Text that the player settles on arrives as TypedText,
	// and the keys that go into composing it are not reported. See Capabilities().InputMethods.
	AcceptText(caret geom.Rect)
	// Composition returns the text that the player is composing, which the game shows at its caret.
	Composition() input.Composition
	// EndComposition takes that text from the input method, as it stands. Call it before leaving a field or moving its caret.
	EndComposition() string

	// MousePosition is in logical coordinates. It is outside the picture when the pointer is.
	MousePosition() geom.Vec
	IsMouseHeld(button input.MouseButton) bool
	MouseWentDown(button input.MouseButton) bool
	MouseWentUp(button input.MouseButton) bool
	// MouseWheel returns the notches just turned. Y is positive away from the player.
	MouseWheel() geom.Vec

	// Touches returns the fingers on the screen, in logical coordinates, and any that has just come and gone. The slice is reused.
	Touches() []input.Touch
	// SetTouchAsMouse says whether the first finger that is not on an on-screen control also moves the mouse
	// and holds its left button. It starts on. A cancelled touch takes the mouse off the picture as it lets go.
	SetTouchAsMouse(on bool)
	// MouseIsTouch reports whether it is a finger that has put the mouse where it is. A finger cannot hover.
	MouseIsTouch() bool
	// ClaimTouches gives an owner to the fingers that land in a logical area before the next PollEvents.
	// A menu's claim beats all others; of the rest, the last wins. Packages ui and touch call it for you.
	ClaimTouches(area geom.Rect, owner input.TouchOwner)
	// TouchOwnerAt returns who has claimed a point since the last PollEvents.
	TouchOwnerAt(at geom.Vec) input.TouchOwner

	// LastSource returns what the player last pressed or pushed, whether or not that was blocked. It starts as the keyboard.
	LastSource() input.Source

	// IsPadConnected takes a number from 0 to input.MaxPads-1. A pad that is absent presses nothing.
	IsPadConnected(pad int) bool
	PadName(pad int) string
	IsPadHeld(pad int, button input.PadButton) bool
	PadWentDown(pad int, button input.PadButton) bool
	PadWentUp(pad int, button input.PadButton) bool
	// PadAxis is 0 inside the dead zone, and rises smoothly from its edge to 1.
	PadAxis(pad int, axis input.PadAxis) float32
	// SetDeadZone sets the radius, from 0 to below 1, in which a stick counts as centred. It starts at 0.2.
	SetDeadZone(radius float32)
	// AddPadMappings adds layouts in the format of SDL's gamecontrollerdb.txt.
	// It takes every good line, and returns an error that names each bad one.
	AddPadMappings(database string) error

	// BeginTick starts a fixed step of the simulation. Exactly one tick sees each
	// press, however many or few a frame runs. Package engine calls it for you.
	BeginTick()
	// EndTick goes back to answering for the frame.
	EndTick()
	// WithholdPresses keeps from the ticks what has just been pressed on those devices:
	// in this frame, or since the last tick. To ticks it stays up until it is released
	// and pressed again. What was held before stays held. A menu calls it when it acts
	// on a press, as packages ui and stack do.
	WithholdPresses(devices input.Devices)
	// ClaimKeys keeps a browser from acting on its shortcuts, such as F5, until the next PollEvents.
	// It is for a screen that waits for any key. The engine's Capture calls it for you.
	ClaimKeys()
	// ExpectPress is for a menu that runs after the frame's ticks, as one in the Draw phase does.
	// If that key or button, of any gamepad, is pressed in the next frame, the ticks see it one
	// frame late, so that the menu has time to call WithholdPresses.
	ExpectPress(press input.Event)
	// DiscardTickInput is WithholdPresses for all devices. Call it in each frame in
	// which ticks do not run, as package engine does in a pause.
	DiscardTickInput()
	// RestoreTickInput lets ticks see the withheld presses that are still held. It is
	// for running single ticks during a pause, and package engine calls it for you.
	RestoreTickInput()

	// BlockInput makes those devices look idle until it is called again, or until the
	// next PollEvents. A tool uses it to keep its input from the game. What is pressed
	// in a frame that ends with its device blocked is the tool's until it is released,
	// and the game never sees it.
	BlockInput(devices input.Devices)
	// EndTools says that the tools have read this frame's input, and that the game
	// reads next. Package engine calls it for you. Without it, a frame that follows a
	// blocked one shows the tool's presses as held, though no tick does.
	EndTools()
}

// Where each kind of button starts in inputs.buttons. A gamepad's buttons are followed by both directions of each axis.
const (
	firstMouseButton = int(input.KeyCount)
	firstPadButton   = firstMouseButton + int(input.MouseButtonCount)
	buttonsPerPad    = int(input.PadButtonCount) + 2*int(input.PadAxisCount)
	buttonCount      = firstPadButton + input.MaxPads*buttonsPerPad
)

// maxQueuedText bounds the typed text that waits for a tick.
const maxQueuedText = 256

// stream is the input that adds up over a frame or a tick.
type stream struct {
	text  []rune
	wheel geom.Vec
}

type inputs struct {
	driver  driver.Driver
	events  []input.Event
	buttons [buttonCount]button
	mouse   geom.Vec
	// mousePixel is where the driver last had the real mouse.
	mousePixel geom.Vec
	touchScreen
	pads [input.MaxPads]pad
	// repeating is the key that was pressed last, which the system repeats as text while it is held.
	repeating input.Key
	typing    typing
	usedKeys  usedKeys

	lastSource input.Source
	// tilted says which pads had a stick pushed in the frame before.
	tilted [input.MaxPads]bool

	inFrame, queued, inTick stream
	ticking                 bool
	blocked                 input.Devices
	// withTools holds the devices that a tool has blocked. While such a device is not blocked, it is the tool that reads it.
	withTools  input.Devices
	deadZone   float32
	hadFocus   bool
	lastPixels image.Point

	// visibleEvents is what Events returns, so as not to allocate.
	visibleEvents []input.Event
}

func (in *inputs) init(d driver.Driver) {
	*in = inputs{driver: d, deadZone: 0.2, hadFocus: true}
	in.typing.method, _ = d.(driver.InputMethod)
	in.usedKeys.init(d)
}

func (in *inputs) read(state *driver.State, toLogical geom.Matrix) {
	in.beginFrame()
	in.usedKeys.claimed = false
	in.typing.composition = state.Composition
	if state.Pixels != in.lastPixels && in.lastPixels != (image.Point{}) {
		in.emit(input.Event{Kind: input.WindowResized})
	}
	if state.Focused && !in.hadFocus {
		in.emit(input.Event{Kind: input.FocusGained})
	}
	in.readMouse(state, toLogical)
	for _, e := range state.Events {
		if e.Kind == input.TouchBegan || e.Kind == input.TouchEnded {
			in.handleTouch(e, toLogical.Apply(e.Position))
		} else {
			in.handle(e)
		}
	}
	if !state.Focused && in.hadFocus {
		in.releaseAll()
		in.emit(input.Event{Kind: input.FocusLost})
	}
	in.hadFocus = state.Focused
	in.lastPixels = state.Pixels
	in.readTouches(state.Touches, toLogical)
	in.readPads(state.Pads)
	in.noteSource()
}

// readMouse follows the real mouse, which takes over from a lifted finger when it is moved or pressed.
func (in *inputs) readMouse(state *driver.State, toLogical geom.Matrix) {
	pressed := slices.ContainsFunc(state.Events, func(e input.Event) bool { return e.Kind == input.MousePressed })
	if (pressed || state.Mouse != in.mousePixel) && !in.fingerHoldsMouse() {
		in.mouseIsTouch = false
	}
	if pressed {
		in.lastSource = input.SourceMouse // even if a finger is holding the button already
	}
	in.mousePixel = state.Mouse
	if !in.mouseIsTouch {
		in.moveMouse(toLogical.Apply(state.Mouse))
	}
}

func (in *inputs) moveMouse(to geom.Vec) {
	if to != in.mouse {
		in.mouse = to
		in.emit(input.Event{Kind: input.MouseMoved, Position: to})
	}
}

func (in *inputs) emit(e input.Event) { in.events = append(in.events, e) }

func (in *inputs) handle(e input.Event) {
	switch e.Kind {
	case input.KeyPressed, input.KeyReleased:
		if e.Key == input.KeyNone || !in.buttons[e.Key].set(e.Kind == input.KeyPressed) {
			return
		}
		if e.Kind == input.KeyPressed {
			in.repeating = e.Key
		}
	case input.MousePressed, input.MouseReleased:
		if !in.buttons[firstMouseButton+int(e.Mouse)].set(e.Kind == input.MousePressed) {
			return
		}
		e.Position = in.mouse
	case input.TextTyped:
		if unicode.IsControl(e.Rune) {
			return
		}
		in.inFrame.text = append(in.inFrame.text, e.Rune)
		if len(in.queued.text) < maxQueuedText && !in.buttons[in.repeating].hiddenFromTicks() {
			in.queued.text = append(in.queued.text, e.Rune)
		}
	case input.WheelTurned:
		in.inFrame.wheel = in.inFrame.wheel.Add(e.Wheel)
		in.queued.wheel = in.queued.wheel.Add(e.Wheel)
	}
	in.emit(e)
}

func (in *inputs) releaseAll() {
	for key := range input.KeyCount {
		in.handle(input.Event{Kind: input.KeyReleased, Key: key})
	}
	for b := range input.MouseButtonCount {
		in.handle(input.Event{Kind: input.MouseReleased, Mouse: b})
	}
}

func (in *inputs) key(k input.Key) sample {
	in.usedKeys.add(k)
	return in.sample(input.Keyboard, int(k), k < input.KeyCount)
}

func (in *inputs) mouseButton(b input.MouseButton) sample {
	return in.sample(input.Pointer, firstMouseButton+int(b), b < input.MouseButtonCount)
}

func (in *inputs) IsKeyHeld(k input.Key) bool             { return in.key(k).held }
func (in *inputs) KeyWentDown(k input.Key) bool           { return in.key(k).down }
func (in *inputs) KeyWentUp(k input.Key) bool             { return in.key(k).up }
func (in *inputs) TypedText() []rune                      { return in.stream(input.Keyboard).text }
func (in *inputs) MousePosition() geom.Vec                { return in.mouse }
func (in *inputs) IsMouseHeld(b input.MouseButton) bool   { return in.mouseButton(b).held }
func (in *inputs) MouseWentDown(b input.MouseButton) bool { return in.mouseButton(b).down }
func (in *inputs) MouseWentUp(b input.MouseButton) bool   { return in.mouseButton(b).up }
func (in *inputs) MouseWheel() geom.Vec                   { return in.stream(input.Pointer).wheel }

func (in *inputs) KeyLabel(k input.Key) string {
	onNumpad := input.KeyNumpad0 <= k && k <= input.KeyNumpadSubtract
	if k != input.KeyNone && k < input.KeyCount && !onNumpad {
		if label := strings.TrimSpace(in.driver.KeyLabel(k)); label != "" {
			return strings.ToUpper(label)
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(k.String(), "Digit"), "Arrow")
}
