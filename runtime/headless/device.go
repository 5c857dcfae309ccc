package headless

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// Device plays the player's part. What is done to it shows in the runtime's next PollEvents.
type Device struct {
	blind     bool
	state     driver.State
	window    driver.Window
	frameTime time.Duration

	rumbles []Rumble

	recording bool
	recorded  []float32

	clipboard string
	hidden    func()

	caret       image.Rectangle
	acceptsText bool
}

func (d *Device) send(e input.Event) { d.state.Events = append(d.state.Events, e) }

// PressKey puts a key down.
func (d *Device) PressKey(key input.Key) { d.send(input.Event{Kind: input.KeyPressed, Key: key}) }

// ReleaseKey lets a key go.
func (d *Device) ReleaseKey(key input.Key) { d.send(input.Event{Kind: input.KeyReleased, Key: key}) }

// TapKey presses a key and lets it go within one frame.
func (d *Device) TapKey(key input.Key) {
	d.PressKey(key)
	d.ReleaseKey(key)
}

// Compose shows text as an input method does before the player settles on it, with
// the caret at its end. It does nothing unless the game is accepting text.
func (d *Device) Compose(text string) {
	if d.acceptsText {
		d.state.Composition = input.Composition{Text: text, Start: len(text), End: len(text)}
	}
}

// DismissKeyboard puts away a phone's keyboard.
func (d *Device) DismissKeyboard() { d.send(input.Event{Kind: input.KeyboardDismissed}) }

// TextCaret returns the caret that the game gave to AcceptText, and whether it is still accepting text.
func (d *Device) TextCaret() (caret image.Rectangle, accepting bool) { return d.caret, d.acceptsText }

// Type enters text, without pressing any key. It takes the place of any that was being composed.
func (d *Device) Type(text string) {
	d.state.Composition = input.Composition{}
	for _, r := range text {
		d.send(input.Event{Kind: input.TextTyped, Rune: r})
	}
}

// MoveMouse puts the pointer at a position in the window's pixels.
func (d *Device) MoveMouse(to geom.Vec) { d.state.Mouse = to }

// PressMouse puts a mouse button down.
func (d *Device) PressMouse(b input.MouseButton) {
	d.send(input.Event{Kind: input.MousePressed, Mouse: b})
}

// ReleaseMouse lets a mouse button go.
func (d *Device) ReleaseMouse(b input.MouseButton) {
	d.send(input.Event{Kind: input.MouseReleased, Mouse: b})
}

// TurnWheel turns the mouse wheel by some notches.
func (d *Device) TurnWheel(by geom.Vec) { d.send(input.Event{Kind: input.WheelTurned, Wheel: by}) }

// SetTouches sets the fingers that are down, in the window's pixels.
func (d *Device) SetTouches(touches ...input.Touch) { d.state.Touches = slices.Clone(touches) }

// PressTouch puts a finger down, at a position in the window's pixels. Its id must not be that of one that is down.
func (d *Device) PressTouch(id int, at geom.Vec) {
	d.state.Touches = append(d.state.Touches, input.Touch{ID: id, Position: at})
	d.send(input.Event{Kind: input.TouchBegan, Touch: id, Position: at})
}

// MoveTouch moves a finger that is down.
func (d *Device) MoveTouch(id int, to geom.Vec) { d.state.Touches[d.findTouch(id)].Position = to }

// ReleaseTouch lifts a finger.
func (d *Device) ReleaseTouch(id int) { d.endTouch(id, false) }

// CancelTouch takes a finger from the game, as a phone does for a gesture of its own.
func (d *Device) CancelTouch(id int) { d.endTouch(id, true) }

func (d *Device) endTouch(id int, cancelled bool) {
	i := d.findTouch(id)
	d.send(input.Event{Kind: input.TouchEnded, Touch: id, Position: d.state.Touches[i].Position, Cancelled: cancelled})
	d.state.Touches = slices.Delete(d.state.Touches, i, i+1)
}

func (d *Device) findTouch(id int) int {
	i := slices.IndexFunc(d.state.Touches, func(t input.Touch) bool { return t.ID == id })
	if i < 0 {
		panic(fmt.Sprintf("headless: finger %d is not down; call PressTouch first", id))
	}
	return i
}

// SetPads sets the gamepads that are connected, and their state.
func (d *Device) SetPads(pads ...driver.Pad) { d.state.Pads = slices.Clone(pads) }

// Rumble is a shake of a gamepad that the game has asked for.
type Rumble struct {
	// Pad is the ID that SetPads gave it.
	Pad          int
	Strong, Weak float32
	Duration     time.Duration
}

// TakeRumbles returns the rumbles since the last call.
func (d *Device) TakeRumbles() []Rumble {
	rumbles := d.rumbles
	d.rumbles = nil
	return rumbles
}

// Resize gives the window a size in pixels.
func (d *Device) Resize(width, height int) {
	d.state.Pixels = image.Pt(width, height)
	d.state.Size = image.Pt(width, height)
}

// SetDensity puts that many of the window's pixels in each of the desktop's units, until the next Resize. A phone has 2 to 3.
func (d *Device) SetDensity(density float32) {
	size := geom.FromPoint(d.state.Pixels).Scale(1 / density).Round()
	d.state.Size = image.Pt(int(size.X), int(size.Y))
}

// SetSafeArea hides the window's pixels outside an area, as a phone's notch does. An empty area hides none.
func (d *Device) SetSafeArea(area image.Rectangle) { d.state.SafeArea = area }

// SetFocused gives the window the focus or takes it away.
func (d *Device) SetFocused(focused bool) { d.state.Focused = focused }

// SetMinimized minimises or restores the window.
func (d *Device) SetMinimized(minimized bool) { d.state.Minimized = minimized }

// RequestClose clicks the window's close button.
func (d *Device) RequestClose() { d.send(input.Event{Kind: input.CloseRequested}) }

// LeaveFullscreen ends fullscreen as the player can, by Esc in a browser or by the system's own key.
func (d *Device) LeaveFullscreen() { d.state.LeftFullscreen = true }

// Hide calls the game's OnHidden functions, as a browser does when its page is hidden or closed: now, or at the end of a frame that has begun.
func (d *Device) Hide() { d.hidden() }

// Clipboard returns the text that the game copied last. The system's clipboard is left alone.
func (d *Device) Clipboard() string { return d.clipboard }

// Copy puts text on the clipboard, as another program would.
func (d *Device) Copy(text string) { d.clipboard = text }

// SetFrameTime sets how long each frame takes on the runtime's clock.
func (d *Device) SetFrameTime(frameTime time.Duration) { d.frameTime = frameTime }

// Window returns the settings that the game has asked for.
func (d *Device) Window() driver.Window { return d.window }

// RecordSound starts keeping the sound of each frame, for [Device.TakeSound].
func (d *Device) RecordSound() { d.recording = true }

// StopRecording undoes [Device.RecordSound]. What has been kept can still be taken.
func (d *Device) StopRecording() { d.recording = false }

// TakeSound returns what has been recorded since the last call: 48,000 pairs of
// left and right samples for each second on the runtime's clock.
func (d *Device) TakeSound() []float32 {
	samples := d.recorded
	d.recorded = nil
	return samples
}

// SetDrawing turns the painting of pixels off, or on again. With it off a test
// of input or sound runs many times as fast, and pictures stay as they were.
func (d *Device) SetDrawing(on bool) { d.blind = !on }
