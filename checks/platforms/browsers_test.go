//go:build platforms

package platforms

import (
	"image"
	"image/color"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/sortie/sortie/testrig/windowedtest"
	"github.com/sortie/sortie/testrig/xtest"
)

// startPage shows where in the browser's window a page lies, and leads to the game once keys reach it.
const startPage = `<!doctype html><title>Start</title>
<body style="background: #f0f" onkeyup="location.replace('/?arg=-seed=1')">`

// Unlike those of a headless browser, these keys pass through the browser's own shortcuts.
func TestWindowedBrowsers(t *testing.T) {
	pages := http.NewServeMux()
	pages.Handle("/", http.FileServer(http.Dir(gamePage(t))))
	pages.HandleFunc("/start", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, startPage) // If the browser has gone, the test fails by itself.
	})
	site := httptest.NewServer(pages)
	defer site.Close()
	t.Run("Chromium", func(t *testing.T) { playInBrowser(t, windowedtest.Chromium, site.URL) })
	t.Run("Firefox", func(t *testing.T) { playInBrowser(t, windowedtest.Firefox, site.URL) })
}

func playInBrowser(t *testing.T, open func(testing.TB, *xtest.Display, string), site string) {
	display := xtest.Start(t)
	open(t, display, site+"/start")
	p := newPlayer(t, display)
	p.leaveStartPage()
	fullVolume := p.lowerVolume()
	p.playAndPause()

	// The browser takes this Escape for itself, so the game must pause for the end of fullscreen.
	p.area = p.playFullscreen()
	p.pressFor("Escape", pauseMenu)

	p.pressFor("p", soloConsole)
	p.press("F5")
	p.checkKept(fullVolume)
	p.pressFor("ctrl+r", titleFocus(onePlayerRow))
}

// leaveStartPage notes the area of the start page, and goes on to the game.
func (p *player) leaveStartPage() {
	p.t.Helper()
	xtest.Eventually(p.t, "the start page is shown", func() bool {
		p.look()
		p.area = magentaArea(p.lastSeen)
		return p.area.Dx() >= screenWidth && p.area.Dy() >= screenHeight
	})
	xtest.Eventually(p.t, "a key reaches the start page", func() bool {
		p.press("shift")
		p.look()
		area := magentaArea(p.lastSeen)
		if area.Empty() {
			return true
		}
		p.area = area // The browser may still have been arranging its bars.
		return false
	})
}

func magentaArea(capture image.Image) (area image.Rectangle) {
	bounds := capture.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if color.RGBAModel.Convert(capture.At(x, y)) == (color.RGBA{255, 0, 255, 255}) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}
