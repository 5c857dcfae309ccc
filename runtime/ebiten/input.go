package ebiten

import (
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/driver"
	"github.com/sortie/sortie/runtime/input"
)

// keys gives Ebitengine's key for each of ours. Both use the web's names for key positions.
var keys = sync.OnceValue(func() *[input.KeyCount]ebiten.Key {
	var table [input.KeyCount]ebiten.Key
	for key := input.KeyNone + 1; key < input.KeyCount; key++ {
		if err := table[key].UnmarshalText([]byte(key.String())); err != nil {
			panic(err)
		}
	}
	return &table
})

var mouseButtons = [input.MouseButtonCount]ebiten.MouseButton{
	ebiten.MouseButtonLeft, ebiten.MouseButtonRight, ebiten.MouseButtonMiddle, ebiten.MouseButton3, ebiten.MouseButton4,
}

var padButtons = [...]ebiten.StandardGamepadButton{
	input.PadSouth:       ebiten.StandardGamepadButtonRightBottom,
	input.PadEast:        ebiten.StandardGamepadButtonRightRight,
	input.PadWest:        ebiten.StandardGamepadButtonRightLeft,
	input.PadNorth:       ebiten.StandardGamepadButtonRightTop,
	input.PadLeftBumper:  ebiten.StandardGamepadButtonFrontTopLeft,
	input.PadRightBumper: ebiten.StandardGamepadButtonFrontTopRight,
	input.PadBack:        ebiten.StandardGamepadButtonCenterLeft,
	input.PadStart:       ebiten.StandardGamepadButtonCenterRight,
	input.PadGuide:       ebiten.StandardGamepadButtonCenterCenter,
	input.PadLeftStick:   ebiten.StandardGamepadButtonLeftStick,
	input.PadRightStick:  ebiten.StandardGamepadButtonRightStick,
	input.PadUp:          ebiten.StandardGamepadButtonLeftTop,
	input.PadRight:       ebiten.StandardGamepadButtonLeftRight,
	input.PadDown:        ebiten.StandardGamepadButtonLeftBottom,
	input.PadLeft:        ebiten.StandardGamepadButtonLeftLeft,
}

// devices turns the state that Ebitengine offers in each Update into events.
type devices struct {
	inputMethod
	events    []input.Event
	keysHeld  [input.KeyCount]bool
	mouseHeld [input.MouseButtonCount]bool
	isoKey    isoKey

	runes    []rune
	touchIDs []ebiten.TouchID
	padIDs   []ebiten.GamepadID
}

func (d *devices) collect() {
	d.runes = ebiten.AppendInputChars(d.runes[:0])
	entered, composing := d.update(d.runes)
	for key := input.KeyNone + 1; key < input.KeyCount; key++ {
		k := keys()[key]
		pressed := inpututil.IsKeyJustPressed(k) && !composing
		if !pressed && !d.keysHeld[key] {
			continue
		}
		// A modifier's duration lasts one update past its release.
		held := inpututil.KeyPressDuration(k) > 0 && (pressed || !inpututil.IsKeyJustReleased(k))
		d.track(&d.keysHeld[key], pressed, held, input.Event{Kind: input.KeyPressed, Key: key}, input.KeyReleased)
	}
	d.isoKey.collect(d)
	for button, b := range mouseButtons {
		d.track(&d.mouseHeld[button], inpututil.IsMouseButtonJustPressed(b), inpututil.MouseButtonPressDuration(b) > 0,
			input.Event{Kind: input.MousePressed, Mouse: input.MouseButton(button)}, input.MouseReleased)
	}
	for _, r := range entered {
		d.events = append(d.events, input.Event{Kind: input.TextTyped, Rune: r})
	}
	if d.dismissed {
		d.events = append(d.events, input.Event{Kind: input.KeyboardDismissed})
	}
	if wheel := vec(ebiten.Wheel()).Scale(1.0 / wheelNotch); wheel != (geom.Vec{}) {
		d.events = append(d.events, input.Event{Kind: input.WheelTurned, Wheel: wheel})
	}
	if ebiten.IsWindowBeingClosed() {
		d.events = append(d.events, input.Event{Kind: input.CloseRequested})
	}
}

// track adds the events that lead from was to held, by way of a press if there has been one.
func (d *devices) track(was *bool, pressed, held bool, press input.Event, releaseKind input.EventKind) {
	release := press
	release.Kind = releaseKind
	if pressed {
		if *was {
			d.events = append(d.events, release)
		}
		d.events = append(d.events, press)
		*was = true
	}
	if *was && !held {
		d.events = append(d.events, release)
		*was = false
	}
}

func (d *devices) report(state *driver.State) {
	state.Events = append(state.Events, d.events...)
	d.events = d.events[:0]
	state.Composition = d.composition
	state.Mouse = vec(ebiten.CursorPositionF())
	d.touchIDs = ebiten.AppendTouchIDs(d.touchIDs[:0])
	for _, id := range d.touchIDs {
		state.Touches = append(state.Touches, input.Touch{ID: int(id), Position: vec(ebiten.TouchPositionF(id))})
	}
	d.padIDs = ebiten.AppendGamepadIDs(d.padIDs[:0])
	for _, id := range d.padIDs {
		if ebiten.IsStandardGamepadLayoutAvailable(id) {
			state.Pads = append(state.Pads, readPad(id))
		}
	}
}

func readPad(id ebiten.GamepadID) driver.Pad {
	pad := driver.Pad{ID: int(id), Name: ebiten.GamepadName(id)}
	for i, b := range padButtons {
		pad.Buttons[i] = ebiten.IsStandardGamepadButtonPressed(id, b)
	}
	stick := func(axis ebiten.StandardGamepadAxis) float32 {
		return float32(ebiten.StandardGamepadAxisValue(id, axis))
	}
	trigger := func(b ebiten.StandardGamepadButton) float32 { return float32(ebiten.StandardGamepadButtonValue(id, b)) }
	pad.Axes = [...]float32{
		stick(ebiten.StandardGamepadAxisLeftStickHorizontal), stick(ebiten.StandardGamepadAxisLeftStickVertical),
		stick(ebiten.StandardGamepadAxisRightStickHorizontal), stick(ebiten.StandardGamepadAxisRightStickVertical),
		trigger(ebiten.StandardGamepadButtonFrontBottomLeft), trigger(ebiten.StandardGamepadButtonFrontBottomRight),
	}
	return pad
}

func (d *devices) KeyLabel(key input.Key) string {
	if key == input.KeyIntlBackslash {
		return isoKeyLabel()
	}
	return ebiten.KeyName(keys()[key])
}

func (d *devices) AddPadMapping(line string) error {
	_, err := ebiten.UpdateStandardGamepadLayoutMappings(line)
	return err
}

func vec(x, y float64) geom.Vec { return geom.V(float32(x), float32(y)) }

// Rumble implements [driver.Rumbler].
func (*devices) Rumble(id int, strong, weak float32, duration time.Duration) {
	options := ebiten.VibrateGamepadOptions{Duration: duration, StrongMagnitude: float64(strong), WeakMagnitude: float64(weak)}
	ebiten.VibrateGamepad(ebiten.GamepadID(id), &options)
}
