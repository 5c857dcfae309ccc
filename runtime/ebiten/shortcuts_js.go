package ebiten

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/sortie/sortie/runtime/input"
)

// NotifyKeyUse implements [driver.SharedKeyboard]. Ebitengine cancels every key press. From
// here on the browser acts on its own shortcuts, unless the game uses the key. The game sees them either way.
func (p *platform) NotifyKeyUse(uses func(input.Key) bool) {
	doNothing := js.Global().Get("Function").Get("prototype")
	p.on("keydown", func(event js.Value) {
		if isBrowserShortcut(event) && !uses(keyOfCode(event.Get("code").String())) {
			event.Set("preventDefault", doNothing)
		}
	})
}

// isBrowserShortcut reports whether a key press reloads, zooms, goes to fullscreen or the address bar, or opens the developer's tools.
// Those that close and open tabs need no help, as a page cannot cancel them.
func isBrowserShortcut(event js.Value) bool {
	key := event.Get("key").String()
	if slices.Contains([]string{"F5", "F11", "F12", "BrowserRefresh"}, key) {
		return true
	}
	held := func(modifier string) bool { return event.Get(modifier).Truthy() }
	// Windows reports AltGr, with which a player types, as Control and Alt.
	if !held("metaKey") && (!held("ctrlKey") || held("altKey")) {
		return false
	}
	// Unlike key, keyCode is that of the Latin letter on a Cyrillic or Greek layout too.
	code := event.Get("keyCode")
	isOneOf := func(characters string) bool {
		return code.Truthy() && strings.ContainsRune(characters, rune(code.Int()))
	}
	zooms := slices.Contains([]string{"+", "=", "-", "0"}, key) || isOneOf("0")
	opensTools := isOneOf("IJK") && (held("shiftKey") || held("altKey"))
	return isOneOf("RL") || zooms || opensTools
}

// keyOfCode returns the key that has this name on the web, or KeyNone.
func keyOfCode(code string) input.Key {
	name := strings.TrimPrefix(code, "Key")
	for key := range input.KeyCount {
		if key.String() == name {
			return key
		}
	}
	return input.KeyNone
}
