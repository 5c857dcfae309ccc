//go:build platforms

package platforms

import (
	"encoding/json"
	"image"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/xtest"
)

// phoneGame is Ember Lance on an emulated phone. Its methods take positions in the game's picture.
type phoneGame struct {
	*browsertest.Browser
	t       *testing.T
	address string
	phone   browsertest.Phone
}

var (
	// These have a whole number of pixels, so that a capture keeps the picture's colours.
	playingOnItsSide = browsertest.Phone{Size: image.Pt(432, 216), Density: 2.625, SafeArea: image.Rect(24, 0, 408, 208)}
	playingUpright   = browsertest.Phone{Size: image.Pt(216, 432), Density: 2.625, SafeArea: image.Rect(0, 24, 216, 416)}

	phonePicture = geom.V(screenWidth, screenHeight)

	letterBoard = landmark{"the board of letters", image.Rect(118, 62, 132, 70), gold}
	noticeText  = landmark{"a notice", image.Rect(100, 3, 380, 11), bright}

	// firstChoice is on "1 player", on the middle difficulty and on the briefing, so tapping it again and again starts a game.
	firstChoice = geom.V(240, 132)
)

// openOnPhone starts a phone that has no fullscreen call, with the game's page ready to visit.
func openOnPhone(t *testing.T) *phoneGame {
	site := httptest.NewServer(http.FileServer(http.Dir(gamePage(t))))
	t.Cleanup(site.Close)
	g := &phoneGame{Browser: startPhone(t), t: t, address: site.URL + "/?arg=-seed=1"}
	g.turn(playingOnItsSide)
	g.BeforeEachPage(withoutFullscreen)
	return g
}

func (g *phoneGame) load() {
	g.t.Helper()
	g.Visit(g.address)
	g.awaitCanvas()
}

func (g *phoneGame) awaitCanvas() {
	g.t.Helper()
	g.Await(`document.querySelector("canvas")`)
}

func (g *phoneGame) turn(phone browsertest.Phone) {
	g.phone = phone
	g.Emulate(phone)
	g.Frames(4)
}

func (g *phoneGame) safeArea() geom.Rect {
	safe := g.phone.SafeArea
	return geom.R(float32(safe.Min.X), float32(safe.Min.Y), float32(safe.Dx()), float32(safe.Dy()))
}

// onPage returns where a point of the picture is on the page. The picture is centred in the safe area.
func (g *phoneGame) onPage(at geom.Vec) geom.Vec {
	safe := g.safeArea()
	scale := min(safe.Size().X/phonePicture.X, safe.Size().Y/phonePicture.Y)
	return safe.Center().Add(at.Sub(phonePicture.Scale(0.5)).Scale(scale))
}

func (g *phoneGame) tap(at geom.Vec) { g.Touch(g.onPage(at)) }

// onScreenButton returns where a button with that offset from a right-hand corner is on the page.
func (g *phoneGame) onScreenButton(offset geom.Vec) geom.Vec {
	const roomySide = 320
	safe := g.safeArea()
	corner := geom.V(safe.Max.X, safe.Min.Y)
	if offset.Y < 0 {
		corner = safe.Max
	}
	return corner.Add(offset.Scale(min(safe.Size().X, safe.Size().Y, roomySide) / roomySide))
}

// picture returns the game's picture at its own size.
func (g *phoneGame) picture(name string) image.Image {
	safe := g.safeArea()
	near, far := safe.Min.Scale(float32(g.phone.Density)).Round(), safe.Max.Scale(float32(g.phone.Density)).Round()
	return gamePicture(g.Capture("phone-"+name), image.Rect(int(near.X), int(near.Y), int(far.X), int(far.Y)))
}

func (g *phoneGame) await(name string, l landmark) {
	g.t.Helper()
	xtest.Eventually(g.t, "the phone shows "+name, func() bool { return l.isIn(g.picture(name)) })
}

// launch taps from the title into the first stage.
func (g *phoneGame) launch() {
	g.t.Helper()
	g.await("title", titleFocus(onePlayerRow))
	xtest.Eventually(g.t, "taps have started a game", func() bool {
		g.tap(firstChoice)
		return soloConsole.isIn(g.picture("flight"))
	})
}

// score taps Fire until the score on the console has changed.
func (g *phoneGame) score() {
	g.t.Helper()
	zero := scoreDigits.pixels(g.picture("firing"))
	xtest.Eventually(g.t, "an enemy is shot", func() bool {
		fire := g.onScreenButton(geom.V(-58, -66))
		for range 3 {
			g.PressTouch(1, fire)
			g.ReleaseTouch(1, fire)
		}
		return !slices.Equal(scoreDigits.pixels(g.picture("firing")), zero)
	})
}

// phoneScore is an entry of the stored high scores.
type phoneScore struct {
	Initials string
	Score    int
}

func (g *phoneGame) storedScores() []phoneScore {
	g.t.Helper()
	var file struct{ Normal []phoneScore }
	text := browsertest.Eval[string](g.Browser, `atob(localStorage["sortie/1/ember-lance/scores.json"] ?? btoa("{}"))`)
	must(g.t, json.Unmarshal([]byte(text), &file))
	return file.Normal
}

func (g *phoneGame) awaitScore(initials string) {
	g.t.Helper()
	xtest.Eventually(g.t, "a score is stored for "+initials, func() bool {
		return slices.ContainsFunc(g.storedScores(), func(s phoneScore) bool { return s.Initials == initials && s.Score > 0 })
	})
}

func (g *phoneGame) pause() { g.Touch(g.onScreenButton(geom.V(-32, 32))) }

func TestPhoneFromTheTitleToAHighScore(t *testing.T) {
	g := openOnPhone(t)
	g.load()
	g.launch()

	// One finger drags the ship back, from far away, and stays down while another fires.
	from, to := g.onPage(geom.V(260, 220)), g.onPage(geom.V(200, 220))
	g.await("flight", shipAtStart)
	g.PressTouch(0, from)
	g.MoveTouch(0, to)
	g.await("dragging", shipAtLeft)
	g.score()
	g.ReleaseTouch(0, to)

	g.turn(playingUpright)
	g.Capture("phone-upright-flight")
	g.pause()
	g.Capture("phone-upright-pause")
	g.turn(playingOnItsSide)
	g.await("pause", pauseMenu)
	g.tap(geom.V(240, 149)) // End game
	g.tap(geom.V(240, 139)) // End it
	g.await("initials", letterBoard)
	g.tap(geom.V(361, 127)) // J
	g.tap(geom.V(226, 154)) // O
	g.tap(geom.V(361, 208)) // OK
	g.awaitScore("JO")
	xtest.Eventually(t, "the board of letters has gone", func() bool {
		return !letterBoard.isIn(g.picture("scores"))
	})
	checkNothingWasThrown(t, g.Browser)
}

func TestPhoneWithStorageDenied(t *testing.T) {
	g := openOnPhone(t)
	g.BeforeEachPage(`Object.defineProperty(window, "localStorage", {get() { throw new DOMException("denied", "SecurityError") }})`)
	g.load()
	g.await("storage-denied", noticeText)
	g.AwaitLog("Storage is blocked")
	g.launch()
	checkNothingWasThrown(t, g.Browser)
}

// fillStorage uses up the browser's real quota.
const fillStorage = `
	let filler = "";
	for (let size = 1 << 23; size >= 1; size >>= 1) {
		try {
			localStorage.filler = filler + "x".repeat(size);
			filler = localStorage.filler;
		} catch {}
	}`

func TestPhoneWithStorageFullAndThenALostContext(t *testing.T) {
	g := openOnPhone(t)
	stopFilling := g.BeforeEachPage(`if (location.protocol == "http:") {` + fillStorage + `}`)
	g.load()
	g.launch()
	g.AwaitLog("storage is full")
	g.score()
	if scores := g.storedScores(); len(scores) > 0 {
		t.Fatalf("a full storage has taken %v", scores)
	}

	// With room again, the score of the game in progress is stored as the graphics go.
	stopFilling()
	browsertest.Eval[bool](g.Browser, `delete localStorage.filler`)
	browsertest.Eval[bool](g.Browser, `document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`)
	g.Await(`document.querySelector("#status").textContent.includes("took the graphics away")`)
	g.awaitScore("1P")
	g.Capture("phone-context-lost")
	again := browsertest.Eval[[2]float32](g.Browser, `{
		const button = document.querySelector("#again");
		button.scrollIntoView();
		const box = button.getBoundingClientRect();
		[box.left + box.width / 2, box.top + box.height / 2];
	}`)
	g.PressTouch(0, geom.V(again[0], again[1]))
	g.ReleaseTouch(0, geom.V(again[0], again[1]))
	g.awaitCanvas()
	g.launch()
}
