package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/cmd/rtype/internal/lettering"
	"github.com/sortie/sortie/cmd/rtype/internal/profile"
	"github.com/sortie/sortie/cmd/rtype/internal/rules"
	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/xtest"
)

// buildPage builds the game for the web, and returns the folder.
func buildPage(t *testing.T) string {
	browsertest.Require(t)
	folder := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "go", "run", "../sortie", "web", ".", "-o", folder)
	cmd.Stderr = t.Output()
	must(t, cmd.Run())
	return folder
}

// shows reports whether an area of the game's screen has pixels of a colour, in a picture of any whole multiple of its size.
func shows(picture image.Image, area image.Rectangle, c runtime.Color) bool {
	const enough = 8
	scale := picture.Bounds().Dx() / rules.ScreenWidth
	found := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.RGBAModel.Convert(picture.At(scale*x+scale/2, scale*y+scale/2)) == (color.RGBA{c.R, c.G, c.B, 255}) {
				found++
			}
		}
	}
	return found >= enough
}

// landmark is something of one colour by which a page can be known.
type landmark struct {
	name  string
	area  image.Rectangle
	color runtime.Color
}

var (
	titleHint     = landmark{"the title", image.Rect(8, 258, 70, 266), lettering.Cyan}
	optionsArrow  = landmark{"the options", image.Rect(428, 58, 440, 72), lettering.Gold}
	soloConsole   = landmark{"the console", image.Rect(388, 260, 402, 268), lettering.Gold}
	initialsBoard = landmark{"the board of letters", image.Rect(118, 62, 132, 70), lettering.Gold}
	noticeBar     = landmark{"a notice", image.Rect(100, 3, 380, 11), runtime.RGB(0xfffbe0)}
)

// tab is the game in a browser.
type tab struct {
	*browsertest.Browser
	t *testing.T
}

func openTab(t *testing.T) tab {
	return tab{browsertest.Start(t, rules.ScreenWidth, rules.ScreenHeight, 1), t}
}

// visit leaves the page, as a reload does, and waits for the next one to load.
func (b tab) visit(address string) {
	browsertest.Eval[bool](b.Browser, "window.left = true")
	b.Visit(address)
	b.Await(`!window.left && document.readyState == "complete"`)
}

func (b tab) picture() image.Image { return b.Capture("game") }

func awaitLandmark(t *testing.T, picture func() image.Image, l landmark) {
	t.Helper()
	xtest.Eventually(t, "the screen shows "+l.name, func() bool { return shows(picture(), l.area, l.color) })
}

func (b tab) await(l landmark) {
	b.t.Helper()
	awaitLandmark(b.t, b.picture, l)
}

func storageItem(name string) string {
	return fmt.Sprintf("localStorage[%q]", "sortie/1/ember-lance/"+name)
}

// stored returns a file of the browser's storage, or the zero value if there is none.
func stored[T any](b tab, name string) (value T) {
	b.t.Helper()
	if text := browsertest.Eval[string](b.Browser, "atob("+storageItem(name)+` ?? "")`); text != "" {
		must(b.t, json.Unmarshal([]byte(text), &value))
	}
	return value
}

// score plays from the start of a game until the score on the console has changed.
func (b tab) score() {
	digits := func() (row string) {
		picture := b.picture()
		for x := 420; x < 474; x++ {
			row += fmt.Sprint(picture.At(x, 263))
		}
		return row
	}
	b.await(soloConsole)
	zero := digits()
	xtest.Eventually(b.t, "an enemy is shot", func() bool {
		b.Tap("Space", "Space", "Space")
		return digits() != zero
	})
}

func TestABrowserKeepsEveryChangeAndScore(t *testing.T) {
	folder := buildPage(t)
	page, err := os.ReadFile(filepath.Join(folder, "index.html"))
	must(t, err)
	const block = `<script>Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})</script>`
	must(t, os.WriteFile(filepath.Join(folder, "blocked.html"), []byte(strings.Replace(string(page), "<script", block+"<script", 1)), 0o600))
	site := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(site.Close)
	b := openTab(t)

	// Another tab stores a setting while this one has the options open.
	b.visit(site.URL)
	b.await(titleHint)
	b.Tap("ArrowUp", "ArrowUp", "ArrowUp", "Enter")
	b.await(optionsArrow)
	browsertest.Eval[string](b.Browser, storageItem("settings.json")+` = btoa('{"version": 1, "sound": {"music": 30}}')`)
	b.Tap("ArrowDown", "ArrowLeft")
	b.visit(site.URL + "?arg=-stage=1&arg=-seed=1")
	if got := stored[profile.Settings](b, "settings.json").Sound; got.Master >= 100 || got.Master == 0 || got.Music != 30 {
		t.Errorf("after a reload in the options, the volumes are %+v", got)
	}

	b.score()
	b.visit(site.URL + "?arg=-stage=1&arg=-seed=1")
	if got := stored[profile.Scores](b, "scores.json").Normal; len(got) != 1 || got[0].Initials != "1P" || got[0].Score == 0 {
		t.Fatalf("after a reload in flight, the scores are %v", got)
	}

	b.score()
	b.Tap("Escape", "ArrowUp", "Enter", "ArrowDown", "Enter")
	b.await(initialsBoard)
	b.Tap("KeyJ", "KeyO")
	b.visit(site.URL + "/blocked.html")
	b.await(noticeBar)
	b.AwaitLog("Storage is blocked")
	b.visit(site.URL)
	if got := stored[profile.Scores](b, "scores.json").Normal; len(got) != 2 || got[0].Initials != "JO" && got[1].Initials != "JO" {
		t.Errorf("after a reload while naming a score, the scores are %v", got)
	}
}
