package ebiten

import (
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/sys/windows"

	"github.com/sortie/sortie/runtime/input"
)

// On Windows, Ebitengine never reports the extra key of an ISO keyboard, and asking
// for its name ends the game with an error. So this file asks Windows about that key.

var (
	user32           = windows.NewLazySystemDLL("user32.dll")
	mapVirtualKey    = user32.NewProc("MapVirtualKeyW")
	getAsyncKeyState = user32.NewProc("GetAsyncKeyState")
)

// Values of the Windows API.
const (
	isoScanCode           = 0x56
	scanCodeToVirtualKey  = 1
	virtualKeyToCharacter = 2
	keyIsDown             = 0x8000
	keyWasPressed         = 1 // since the last time of asking
)

// isoKey is the state of [input.KeyIntlBackslash].
type isoKey struct{ held bool }

// isoVirtualKey returns the code that the present layout gives the key.
func isoVirtualKey() uintptr {
	code, _, _ := syscall.SyscallN(mapVirtualKey.Addr(), isoScanCode, scanCodeToVirtualKey)
	return code
}

// collect adds the key's events to those of the devices.
func (k *isoKey) collect(d *devices) {
	state, _, _ := syscall.SyscallN(getAsyncKeyState.Addr(), isoVirtualKey())
	// The answer is for the whole desktop, whichever window has the focus.
	if state&(keyIsDown|keyWasPressed) != 0 && !ebiten.IsFocused() {
		state = 0
	}
	pressed := state&(keyIsDown|keyWasPressed) != 0 && !k.held
	press := input.Event{Kind: input.KeyPressed, Key: input.KeyIntlBackslash}
	d.track(&k.held, pressed, state&keyIsDown != 0, press, input.KeyReleased)
}

func isoKeyLabel() string {
	answer, _, _ := syscall.SyscallN(mapVirtualKey.Addr(), isoVirtualKey(), virtualKeyToCharacter)
	// The high half only marks a dead key.
	return windows.UTF16ToString([]uint16{uint16(answer)})
}
