package ship_test

import (
	"fmt"
	"testing"

	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/xtest"
)

// checkTheToneOutlastsAStall starts with the probe playing its tone, which bends by 0.009 at most.
func checkTheToneOutlastsAStall(t *testing.T, b *browsertest.Browser) {
	t.Helper()
	const listen = `(async () => {
		const hear = async (frames) => {
			for (const end = heard.frames + frames; heard.frames < end; ) await new Promise((resolve) => setTimeout(resolve, 20));
		};
		await hear(24000);
		heard.bend = heard.silent = 0;
		for (const end = performance.now() + 500; performance.now() < end; );
		await hear(48000);
		return heard;
	})()`
	// A busy machine can lengthen one stall past what is covered, so it is enough that one goes unheard.
	xtest.Eventually(t, "the tone is unbroken while the thread is held for half a second", func() bool {
		heard := browsertest.Eval[struct{ Bend, Silent float64 }](b, listen)
		t.Logf("through a stall: %+v", heard)
		return heard.Silent == 0 && heard.Bend < 0.01
	})
}

// checkShortcuts starts with the probe playing, which asks about F5 only once U has been held.
func checkShortcuts(t *testing.T, b *browsertest.Browser) {
	t.Helper()
	want := func(forBrowser bool, event string) {
		t.Helper()
		script := fmt.Sprintf(`["keyup", "keydown", "keyup"].map((kind) =>
			document.querySelector("canvas").dispatchEvent(new KeyboardEvent(kind, { cancelable: true, bubbles: true, %s })))[1]`, event)
		if got := browsertest.Eval[bool](b, script); got != forBrowser {
			t.Errorf("the browser may act on {%s}: %v", event, got)
		}
	}
	const f5 = `key: "F5", code: "F5"`
	for _, event := range []string{
		f5, `key: "F11", code: "F11"`, `key: "F12", code: "F12"`, `key: "-", code: "Minus", ctrlKey: true`,
		`key: "r", code: "KeyR", keyCode: 82, metaKey: true`, `key: "к", code: "KeyR", keyCode: 82, ctrlKey: true`,
	} {
		want(true, event)
	}
	for _, event := range []string{
		`key: "r", code: "KeyR", keyCode: 82`, `key: " ", code: "Space"`, `key: "s", code: "KeyS", keyCode: 83, ctrlKey: true`,
		`key: "ł", code: "KeyL", keyCode: 76, ctrlKey: true, altKey: true`,
	} {
		want(false, event)
	}
	b.Key("KeyK", true)
	b.AwaitLog("pressed K\n")
	b.Frames(2)
	want(false, f5)
	b.Key("KeyK", false)
	b.AwaitLog("released K\n")
	b.Frames(2)
	want(true, f5)

	b.Tap("KeyU")
	want(false, f5)
	want(false, `key: "r", code: "KeyR", keyCode: 82, ctrlKey: true`)
}
