//go:build platforms

package platforms

import (
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/browsertest"
)

// The emulated phone is small, as a processor draws its pixels. Neither side is a whole number of them.
var (
	phoneOnItsSide = browsertest.Phone{Size: image.Pt(411, 203), Density: 2.625, SafeArea: image.Rect(24, 0, 387, 195)}
	phoneUpright   = browsertest.Phone{Size: image.Pt(203, 411), Density: 2.625, SafeArea: image.Rect(0, 24, 203, 395)}
)

// withoutFullscreen takes away the calls that an iPhone lacks.
const withoutFullscreen = `
	for (const name of ["requestFullscreen", "webkitRequestFullscreen", "requestPointerLock"]) delete Element.prototype[name];
	for (const name of ["exitFullscreen", "webkitExitFullscreen", "exitPointerLock"]) delete Document.prototype[name];
	for (const name of ["vibrate", "keyboard"]) delete Navigator.prototype[name];`

// tapBetweenFrames lands and lifts a finger in one task, so that no frame can come between the two.
const tapBetweenFrames = `{
	const canvas = document.querySelector("canvas");
	const touch = new Touch({identifier: 77, target: canvas, clientX: 160, clientY: 40});
	canvas.dispatchEvent(new TouchEvent("touchstart", {changedTouches: [touch], targetTouches: [touch], bubbles: true}));
	canvas.dispatchEvent(new TouchEvent("touchend", {changedTouches: [touch], bubbles: true}));
}`

// serveProbe serves the phone probe. Under /strict/ its page is forbidden what a frame on another site is by default.
func serveProbe(t *testing.T) (address string) {
	folder := shared(t, "phone-probe", func(path string) *exec.Cmd {
		cmd := exec.Command("go", "run", "./cmd/sortie", "web", "./testrig/browsertest/phoneprobe", "-o", path)
		cmd.Dir = root
		return cmd
	})
	files, routes := http.FileServer(http.Dir(folder)), http.NewServeMux()
	routes.Handle("/", files)
	routes.HandleFunc("/strict/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Permissions-Policy", "fullscreen=(), gamepad=(), clipboard-write=(), clipboard-read=()")
		http.StripPrefix("/strict", files).ServeHTTP(w, r)
	})
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	return site.URL
}

func startPhone(t *testing.T) *browsertest.Browser {
	b := browsertest.Start(t, phoneOnItsSide.Size.X, phoneOnItsSide.Size.Y, 1)
	b.Emulate(phoneOnItsSide)
	return b
}

func checkNothingWasThrown(t *testing.T, b *browsertest.Browser) {
	t.Helper()
	if console := b.Console(); strings.Contains(console, "Uncaught") || strings.Contains(console, "panic") {
		t.Error("the page has thrown an error")
	}
}

func TestPhoneFingersAndScreen(t *testing.T) {
	address := serveProbe(t)
	b := startPhone(t)
	b.BeforeEachPage(withoutFullscreen)
	b.Visit(address)
	b.AwaitLog("has fullscreen: false")
	b.AwaitLog("pixels (1078,532) safe (63,0)-(1015,511)")
	if size := browsertest.Eval[[2]int](b, `(c => [c.width, c.height])(document.querySelector("canvas"))`); size != [2]int{1078, 532} {
		t.Errorf("the canvas is %v", size)
	}

	browsertest.Eval[bool](b, tapBetweenFrames)
	b.AwaitLog("began 420 105 of 1\npressed 420 105 by touch true\nended 420 105 cancelled false\nasked, and is fullscreen: false\nreleased, cancelled false")

	b.PressTouch(0, geom.V(80, 80))
	b.AwaitLog("pressed 210 210 by touch true")
	b.PressTouch(1, geom.V(320, 80))
	b.AwaitLog("began 839 210 of 2")
	b.MoveTouch(1, geom.V(240, 160))
	b.ReleaseTouch(1, geom.V(240, 160))
	b.AwaitLog("ended 629 419 cancelled false")
	b.CancelTouches()
	b.AwaitLog("ended 210 210 cancelled true")
	b.AwaitLog("released, cancelled true")

	b.Emulate(phoneUpright)
	b.AwaitLog("pixels (532,1078) safe (0,63)-(532,1036)")

	// The density alone changes, as when a window moves to another display.
	denser := phoneUpright
	denser.Density = 3
	b.Emulate(denser)
	b.AwaitLog("pixels (609,1233) safe (0,72)-(609,1185)")
	b.Touch(geom.V(100, 200))
	b.AwaitLog("pressed 300 600 by touch true")
	b.Click(50, 210)
	b.AwaitLog("pressed 150 630 by touch false")
	shown := b.Capture("phone-probe")
	for _, x := range []int{0, 608} {
		if got := color.RGBAModel.Convert(shown.At(x, 616)); got != (color.RGBA{B: 255, A: 255}) {
			t.Errorf("the picture does not reach across the screen: column %d is %v", x, got)
		}
	}
	checkNothingWasThrown(t, b)
}

func TestPhoneIsAskedOnlyForWhatItAllows(t *testing.T) {
	address := serveProbe(t)
	for path, allowed := range map[string]bool{"/strict/": false, "/": true} {
		t.Run(fmt.Sprint("allowed=", allowed), func(t *testing.T) {
			b := startPhone(t)
			b.Visit(address + path)
			b.AwaitLog(fmt.Sprint("has fullscreen: ", allowed))
			b.Frames(4)
			b.Touch(geom.V(100, 100))
			b.AwaitLog(fmt.Sprint("asked, and is fullscreen: ", allowed))
			b.Await(fmt.Sprint("Boolean(document.fullscreenElement) == ", allowed))
			checkNothingWasThrown(t, b)
		})
	}
}
