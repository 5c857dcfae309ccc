package browsertest

import (
	"strings"
	"unicode/utf16"
)

// Compose shows text as an input method does before the player settles on it.
func (b *Browser) Compose(text string) {
	b.t.Helper()
	end := len(utf16.Encode([]rune(text)))
	b.do("Input.imeSetComposition", params{"text": text, "selectionStart": end, "selectionEnd": end})
}

// Commit enters text as an input method does, in place of any that was being composed.
func (b *Browser) Commit(text string) {
	b.t.Helper()
	b.do("Input.insertText", params{"text": text})
}

// SetLanguages sets the languages that pages see from their next load on, such as "ja,en".
func (b *Browser) SetLanguages(list string) {
	b.t.Helper()
	b.do("Emulation.setUserAgentOverride", params{"userAgent": Eval[string](b, "navigator.userAgent"), "acceptLanguage": list})
}

// Shortcut holds Ctrl, and taps each of some letters' keys, such as "KeyA".
func (b *Browser) Shortcut(codes ...string) {
	b.t.Helper()
	const control = 2
	b.do("Input.dispatchKeyEvent", params{"type": "rawKeyDown", "code": "ControlLeft", "key": "Control", "modifiers": control})
	for _, code := range codes {
		letter := code[len(code)-1:]
		for _, kind := range []string{"rawKeyDown", "keyUp"} {
			b.do("Input.dispatchKeyEvent", params{
				"type": kind, "code": code, "key": strings.ToLower(letter), "windowsVirtualKeyCode": letter[0], "modifiers": control,
			})
			b.Frames(3)
		}
	}
	b.do("Input.dispatchKeyEvent", params{"type": "keyUp", "code": "ControlLeft", "key": "Control"})
}
