package browsertest

import (
	"bytes"
	_ "embed"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/sortie/sortie/testrig/xtest"
)

// earScript gives each page "heard", with the peak level of its sound,
// and "speakers", its AudioContext.
//
//go:embed ear.js
var earScript string

// Visit loads a page, and forgets the console of the last one.
func (b *Browser) Visit(address string) {
	b.t.Helper()
	b.do("Page.navigate", params{"url": "about:blank"})
	b.mu.Lock()
	b.console.Reset()
	b.mu.Unlock()
	b.do("Page.navigate", params{"url": address})
}

// Eval returns the value of a JavaScript expression, or of its promise. It is no gesture.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	answer := call[struct {
		Result           struct{ Value T }
		ExceptionDetails *exception
	}](b, "Runtime.evaluate", params{"expression": expression, "returnByValue": true, "awaitPromise": true})
	if answer.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, answer.ExceptionDetails.Exception.Description)
	}
	return answer.Result.Value
}

// Await waits until a JavaScript expression is true.
func (b *Browser) Await(condition string) {
	b.t.Helper()
	xtest.Eventually(b.t, condition, func() bool { return Eval[bool](b, "Boolean("+condition+")") })
}

// AwaitLog waits until the console has the text.
func (b *Browser) AwaitLog(text string) {
	b.t.Helper()
	xtest.Eventually(b.t, "the page logs "+text, func() bool { return strings.Contains(b.Console(), text) })
}

// Frames waits while the page shows n frames.
func (b *Browser) Frames(n int) {
	b.t.Helper()
	for range n {
		Eval[float64](b, "new Promise(requestAnimationFrame)")
	}
}

// Tap presses and releases each key in turn, a few frames apart. A key has its name on the web, such as "KeyA".
func (b *Browser) Tap(codes ...string) {
	b.t.Helper()
	for _, code := range codes {
		b.Key(code, true)
		b.Key(code, false)
		b.Frames(4)
	}
}

// Key presses or releases a key. The page cannot tell it from a keyboard's.
func (b *Browser) Key(code string, down bool) {
	b.t.Helper()
	event := params{"type": "keyUp", "code": code, "key": code}
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		event["key"] = strings.ToLower(letter)
		event["text"] = strings.ToLower(letter)
	} else if code == "Space" {
		event["key"] = " "
		event["text"] = " "
		event["windowsVirtualKeyCode"] = ' '
	}
	if down {
		event["type"] = "keyDown"
	}
	b.do("Input.dispatchKeyEvent", event)
}

// Paste presses Ctrl+V, on which the browser pastes unless the page prevents it.
func (b *Browser) Paste() {
	b.t.Helper()
	const control = 2
	for _, kind := range []string{"rawKeyDown", "keyUp"} {
		b.do("Input.dispatchKeyEvent", params{"type": kind, "code": "KeyV", "key": "v", "windowsVirtualKeyCode": 'V', "modifiers": control})
	}
}

// KeepDownloads makes downloads go to a folder that ends with the test, and returns it.
func (b *Browser) KeepDownloads() (dir string) {
	b.t.Helper()
	dir = b.t.TempDir()
	b.do("Page.setDownloadBehavior", params{"behavior": "allow", "downloadPath": dir})
	return dir
}

// Click clicks the left button at a point of the page.
func (b *Browser) Click(x, y int) {
	b.t.Helper()
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.do("Input.dispatchMouseEvent", params{"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1})
	}
}

// Scroll turns the wheel towards the user by some pixels.
func (b *Browser) Scroll(pixels int) {
	b.t.Helper()
	b.do("Input.dispatchMouseEvent", params{"type": "mouseWheel", "x": 1, "y": 1, "deltaX": 0, "deltaY": pixels})
}

// Resize sets the page's size.
func (b *Browser) Resize(width, height int) {
	b.t.Helper()
	b.do("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": b.scale, "mobile": false})
}

// Away goes to another tab, calls f, and comes back.
func (b *Browser) Away(f func()) {
	b.t.Helper()
	other := b.newTab()
	b.Await("document.hidden")
	f()
	b.do("Target.closeTarget", params{"targetId": other})
	b.do("Target.activateTarget", params{"targetId": b.tab})
	b.Await("!document.hidden")
}

// Capture returns what the page shows. If SORTIE_SCREENSHOTS names a folder, it keeps a copy there.
func (b *Browser) Capture(name string) image.Image {
	b.t.Helper()
	data := call[struct{ Data []byte }](b, "Page.captureScreenshot", nil).Data
	img, err := png.Decode(bytes.NewReader(data))
	if dir := os.Getenv("SORTIE_SCREENSHOTS"); err == nil && dir != "" {
		err = os.WriteFile(filepath.Join(dir, name+".png"), data, 0o666)
	}
	if err != nil {
		b.t.Fatal(err)
	}
	return img
}
