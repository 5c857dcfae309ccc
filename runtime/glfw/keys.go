//go:build glfw

package glfw

import (
	goruntime "runtime"
	"slices"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sortie/sortie/runtime/input"
)

var keys = [input.KeyCount]glfw.Key{
	input.KeyA: glfw.KeyA, input.KeyB: glfw.KeyB, input.KeyC: glfw.KeyC, input.KeyD: glfw.KeyD, input.KeyE: glfw.KeyE,
	input.KeyF: glfw.KeyF, input.KeyG: glfw.KeyG, input.KeyH: glfw.KeyH, input.KeyI: glfw.KeyI, input.KeyJ: glfw.KeyJ,
	input.KeyK: glfw.KeyK, input.KeyL: glfw.KeyL, input.KeyM: glfw.KeyM, input.KeyN: glfw.KeyN, input.KeyO: glfw.KeyO,
	input.KeyP: glfw.KeyP, input.KeyQ: glfw.KeyQ, input.KeyR: glfw.KeyR, input.KeyS: glfw.KeyS, input.KeyT: glfw.KeyT,
	input.KeyU: glfw.KeyU, input.KeyV: glfw.KeyV, input.KeyW: glfw.KeyW, input.KeyX: glfw.KeyX, input.KeyY: glfw.KeyY,
	input.KeyZ: glfw.KeyZ, input.KeyDigit0: glfw.Key0, input.KeyDigit1: glfw.Key1, input.KeyDigit2: glfw.Key2,
	input.KeyDigit3: glfw.Key3, input.KeyDigit4: glfw.Key4, input.KeyDigit5: glfw.Key5, input.KeyDigit6: glfw.Key6,
	input.KeyDigit7: glfw.Key7, input.KeyDigit8: glfw.Key8, input.KeyDigit9: glfw.Key9, input.KeyF1: glfw.KeyF1,
	input.KeyF2: glfw.KeyF2, input.KeyF3: glfw.KeyF3, input.KeyF4: glfw.KeyF4, input.KeyF5: glfw.KeyF5,
	input.KeyF6: glfw.KeyF6, input.KeyF7: glfw.KeyF7, input.KeyF8: glfw.KeyF8, input.KeyF9: glfw.KeyF9,
	input.KeyF10: glfw.KeyF10, input.KeyF11: glfw.KeyF11, input.KeyF12: glfw.KeyF12, input.KeyF13: glfw.KeyF13,
	input.KeyF14: glfw.KeyF14, input.KeyF15: glfw.KeyF15, input.KeyF16: glfw.KeyF16, input.KeyF17: glfw.KeyF17,
	input.KeyF18: glfw.KeyF18, input.KeyF19: glfw.KeyF19, input.KeyF20: glfw.KeyF20, input.KeyF21: glfw.KeyF21,
	input.KeyF22: glfw.KeyF22, input.KeyF23: glfw.KeyF23, input.KeyF24: glfw.KeyF24, input.KeyNumpad0: glfw.KeyKP0,
	input.KeyNumpad1: glfw.KeyKP1, input.KeyNumpad2: glfw.KeyKP2, input.KeyNumpad3: glfw.KeyKP3,
	input.KeyNumpad4: glfw.KeyKP4, input.KeyNumpad5: glfw.KeyKP5, input.KeyNumpad6: glfw.KeyKP6,
	input.KeyNumpad7: glfw.KeyKP7, input.KeyNumpad8: glfw.KeyKP8, input.KeyNumpad9: glfw.KeyKP9,
	input.KeyNumpadAdd: glfw.KeyKPAdd, input.KeyNumpadDecimal: glfw.KeyKPDecimal, input.KeyNumpadDivide: glfw.KeyKPDivide,
	input.KeyNumpadEnter: glfw.KeyKPEnter, input.KeyNumpadEqual: glfw.KeyKPEqual,
	input.KeyNumpadMultiply: glfw.KeyKPMultiply, input.KeyNumpadSubtract: glfw.KeyKPSubtract,
	input.KeyArrowDown: glfw.KeyDown, input.KeyArrowLeft: glfw.KeyLeft, input.KeyArrowRight: glfw.KeyRight,
	input.KeyArrowUp: glfw.KeyUp, input.KeyBackquote: glfw.KeyGraveAccent, input.KeyBackslash: glfw.KeyBackslash,
	input.KeyBracketLeft: glfw.KeyLeftBracket, input.KeyBracketRight: glfw.KeyRightBracket, input.KeyComma: glfw.KeyComma,
	input.KeyEqual: glfw.KeyEqual, input.KeyIntlBackslash: glfw.KeyWorld1, input.KeyMinus: glfw.KeyMinus,
	input.KeyPeriod: glfw.KeyPeriod, input.KeyQuote: glfw.KeyApostrophe, input.KeySemicolon: glfw.KeySemicolon,
	input.KeySlash: glfw.KeySlash, input.KeyBackspace: glfw.KeyBackspace, input.KeyDelete: glfw.KeyDelete,
	input.KeyEnd: glfw.KeyEnd, input.KeyEnter: glfw.KeyEnter, input.KeyEscape: glfw.KeyEscape, input.KeyHome: glfw.KeyHome,
	input.KeyInsert: glfw.KeyInsert, input.KeyPageDown: glfw.KeyPageDown, input.KeyPageUp: glfw.KeyPageUp,
	input.KeySpace: glfw.KeySpace, input.KeyTab: glfw.KeyTab, input.KeyAltLeft: glfw.KeyLeftAlt,
	input.KeyAltRight: glfw.KeyRightAlt, input.KeyControlLeft: glfw.KeyLeftControl,
	input.KeyControlRight: glfw.KeyRightControl, input.KeyMetaLeft: glfw.KeyLeftSuper,
	input.KeyMetaRight: glfw.KeyRightSuper, input.KeyShiftLeft: glfw.KeyLeftShift, input.KeyShiftRight: glfw.KeyRightShift,
	input.KeyCapsLock: glfw.KeyCapsLock, input.KeyContextMenu: glfw.KeyMenu, input.KeyNumLock: glfw.KeyNumLock,
	input.KeyPause: glfw.KeyPause, input.KeyPrintScreen: glfw.KeyPrintScreen, input.KeyScrollLock: glfw.KeyScrollLock,
}

func keyOf(key glfw.Key) input.Key {
	// Windows gives the extra key of an ISO keyboard this code, and macOS and X11 the other.
	if key == glfw.KeyWorld2 {
		return input.KeyIntlBackslash
	}
	return input.Key(max(slices.Index(keys[:], key), 0))
}

func (w *window) KeyLabel(key input.Key) (label string) {
	code := keys[key]
	if key == input.KeyIntlBackslash && goruntime.GOOS == "windows" {
		code = glfw.KeyWorld2
	}
	// A key that this keyboard lacks is an error, and has no label.
	_ = guard(func() error { label = glfw.GetKeyName(code, 0); return nil })
	return label
}
