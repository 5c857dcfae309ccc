package ship_test

import (
	"testing"

	"github.com/sortie/sortie/testrig/browsertest"
)

func TestTypingAndLanguageInABrowser(t *testing.T) {
	s := publish(t, "./testdata/typing", "")
	b := browsertest.Start(t, 480, 270, 1)
	b.SetLanguages("sw,ja-JP,en")
	b.Visit(s.address)
	b.AwaitLog(`名前: "", composing "", open false`)
	b.Frames(4)
	b.Click(200, 20)
	b.AwaitLog(`"", composing "", open true`)

	// The first letter comes before the browser has given its hidden field the focus, and the others after.
	b.Tap("KeyA", "KeyB", "KeyX", "Backspace")
	b.AwaitLog(`"abx", composing`)
	b.Compose("にほん")
	b.AwaitLog(`"ab", composing "にほん", open true`)
	b.Frames(2)
	b.Capture("composing")
	b.Commit("日本")
	b.AwaitLog(`"ab日本", composing "", open true`)

	b.Shortcut("KeyA", "KeyX", "KeyV", "KeyV")
	b.AwaitLog(`"ab日本ab日本", composing "", open true`)
	b.Tap("KeyZ", "Enter")
	b.AwaitLog(`"ab日本ab日本z", composing "", open false`)
	b.Await(`document.activeElement.tagName === "CANVAS"`)
}
