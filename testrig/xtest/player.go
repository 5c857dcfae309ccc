package xtest

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime/input"
)

// insideVariable tells a child process that it is on a display already, and how it reaches it.
const (
	insideVariable = "SORTIE_INSIDE_DISPLAY"
	insideDirect   = "direct"
	insideRelayed  = "relayed"
)

// Inside is for a test that opens a window in its own process. It runs the test
// again in a child process on a new display, with its own flags, and returns nil; in that child it
// returns the display.
func Inside(t *testing.T) *Display {
	t.Helper()
	switch os.Getenv(insideVariable) {
	case insideDirect:
		return newDisplay(t, os.Environ())
	case insideRelayed:
		return &Display{t: t, Env: os.Environ(), run: relayedDisplay()}
	}
	child := Start(t).Command(os.Args[0], "-test.run=^"+t.Name()+"$", "-test.v")
	flag.Visit(func(f *flag.Flag) {
		if !strings.HasPrefix(f.Name, "test.") || f.Name == "test.timeout" {
			child.Args = append(child.Args, "-"+f.Name+"="+f.Value.String())
		}
	})
	child.Env = append(child.Env, insideVariable+"="+insideDirect)
	out, err := child.CombinedOutput()
	t.Logf("on the display:\n%s", out)
	if err != nil || !strings.Contains(string(out), "--- PASS: "+t.Name()) {
		t.Fatalf("the test did not pass there: %v", err)
	}
	return nil
}

// Player sends real X events to a window.
type Player struct {
	*Display
	// ID is the window's number.
	ID string
}

// Player waits for the window with the title, and returns its player.
func (d *Display) Player(title string) *Player { return &Player{d, d.Window(title)} }

// keycodes lists the keys by their X keycodes: each row counts up from its number.
const keycodes = `9 Escape Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Digit0 Minus Equal Backspace Tab
24 Q W E R T Y U I O P BracketLeft BracketRight Enter ControlLeft A S D F G H J K L Semicolon Quote Backquote ShiftLeft Backslash
52 Z X C V B N M Comma Period Slash ShiftRight NumpadMultiply AltLeft Space CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 NumLock ScrollLock
79 Numpad7 Numpad8 Numpad9 NumpadSubtract Numpad4 Numpad5 Numpad6 NumpadAdd Numpad1 Numpad2 Numpad3 Numpad0 NumpadDecimal
94 IntlBackslash F11 F12
104 NumpadEnter ControlRight NumpadDivide PrintScreen AltRight
110 Home ArrowUp PageUp ArrowLeft ArrowRight End ArrowDown PageDown Insert Delete
125 NumpadEqual - Pause
133 MetaLeft MetaRight ContextMenu`

func (p *Player) key(action string, key input.Key) {
	for row := range strings.Lines(keycodes) {
		names := strings.Fields(row)
		for i, name := range names {
			if name == key.String() {
				first, _ := strconv.Atoi(names[0])
				// A single digit would be taken for that character's key.
				p.Run("xdotool", action, "--delay", "0", fmt.Sprintf("%03d", first+i-1))
				return
			}
		}
	}
	p.t.Errorf("no keycode for %v", key)
}

// PressKey puts a key down.
func (p *Player) PressKey(key input.Key) { p.key("keydown", key) }

// ReleaseKey lets a key go.
func (p *Player) ReleaseKey(key input.Key) { p.key("keyup", key) }

// TapKey presses a key and lets it go at once.
func (p *Player) TapKey(key input.Key) { p.key("key", key) }

// Type types text.
func (p *Player) Type(text string) { p.Run("xdotool", "type", "--", text) }

// MoveMouse puts the pointer on a pixel of the window.
func (p *Player) MoveMouse(to geom.Vec) {
	p.Run("xdotool", "mousemove", "--window", p.ID, fmt.Sprint(int(to.X)), fmt.Sprint(int(to.Y)))
}

var buttons = [input.MouseButtonCount]string{"1", "3", "2", "8", "9"}

// PressMouse puts a mouse button down.
func (p *Player) PressMouse(b input.MouseButton) { p.Run("xdotool", "mousedown", buttons[b]) }

// ReleaseMouse lets a mouse button go.
func (p *Player) ReleaseMouse(b input.MouseButton) { p.Run("xdotool", "mouseup", buttons[b]) }

// TurnWheel turns the wheel by one notch along one axis.
func (p *Player) TurnWheel(by geom.Vec) {
	p.Run("xdotool", "click", map[geom.Vec]string{{Y: 1}: "4", {Y: -1}: "5", {X: 1}: "6", {X: -1}: "7"}[by])
}

// Resize changes the window's size.
func (p *Player) Resize(width, height int) {
	p.Run("xdotool", "windowsize", p.ID, fmt.Sprint(width), fmt.Sprint(height))
}

// SetFocused takes the focus away by showing another desktop, or brings it back.
func (p *Player) SetFocused(focused bool) {
	if focused {
		p.Run("xdotool", "set_desktop", "0", "windowactivate", p.ID)
	} else {
		p.Run("xdotool", "set_desktop", "1")
	}
}

// SetMinimized minimises or restores the window.
func (p *Player) SetMinimized(minimized bool) {
	p.Run("xdotool", map[bool]string{true: "windowminimize", false: "windowactivate"}[minimized], p.ID)
}

// RequestClose asks the window manager to close the window.
func (p *Player) RequestClose() { p.Run("wmctrl", "-i", "-c", p.ID) }
