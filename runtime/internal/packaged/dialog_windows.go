package packaged

import (
	"strings"

	"golang.org/x/sys/windows"
)

// showDialog shows a message box until it is dismissed. Ctrl+C copies its text.
func showDialog(title, text string) {
	wide := func(s string) *uint16 { return windows.StringToUTF16Ptr(strings.Map(printable, s)) }
	// The watcher has never had the focus, so its box would otherwise open behind other windows.
	const style = windows.MB_ICONERROR | windows.MB_SETFOREGROUND | windows.MB_TOPMOST
	_, _ = windows.MessageBox(0, wide(text), wide(title), style) // There is nowhere left to report a failure.
}
