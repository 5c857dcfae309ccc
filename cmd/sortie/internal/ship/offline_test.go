package ship_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/xtest"
)

// player is a browser with a host of its own, and so with caches that start empty.
type player struct {
	*browsertest.Browser
	*host
	t *testing.T
}

// open waits for the title of a version, "old" or "new".
func (p player) open(path, version string) {
	p.t.Helper()
	p.Visit(p.address + path)
	p.AwaitLog("title of data/" + version)
}

func (p player) enterStage() { browsertest.Eval[bool](p.Browser, "window.enterStage = true") }

func (p player) playThrough(path, version string) {
	p.t.Helper()
	p.open(path, version)
	p.enterStage()
	p.AwaitLog("entered the " + version + " stage")
	wantNoUncaughtError(p.t, p.Browser)
}

func (p player) wantOffline(want bool) {
	p.t.Helper()
	if got := browsertest.Eval[bool](p.Browser, "sortiePage.playsOffline"); got != want {
		p.t.Fatalf("the page plays offline: %v", got)
	}
}

func TestLaterPartsCachesAndOfflinePlay(t *testing.T) {
	old, updated := buildStages(t)
	b := browsertest.Start(t, 480, 270, 1)
	for name, scenario := range map[string]func(p player, updated string){
		"failed fetches":   failedFetchesAreExplainedAndRetried,
		"stale page":       aStalePageFindsTheNewVersion,
		"update in play":   anUpdateDuringPlayIsNotMixedIn,
		"offline":          theGamePlaysOfflineThroughAnUpdate,
		"neighbours":       gamesOnOneOriginKeepApart,
		"replaced":         aPageThatReplacesTheGameIsLeftAlone,
		"worker refused":   theGamePlaysWhereItCannotBeKept,
		"content encoding": aHostMayExpandTheParts,
	} {
		t.Log(name) // The scenarios share one browser, which fails the test that started it.
		p := player{b, newHost(t), t}
		p.put("/", old)
		scenario(p, updated)
	}
}

func failedFetchesAreExplainedAndRetried(p player, _ string) {
	p.follow(forFiles("game", busy))
	p.Visit(p.address)
	awaitStatus(p.Browser, "the server answered 503 for game-")
	p.follow(forFiles("part", busy))
	p.AwaitLog("title of")
	p.Await(`document.querySelector("#notice:not([hidden])")?.textContent.includes("503")`)
	p.Capture("notice")

	p.enterStage()
	awaitStatus(p.Browser, "Trying again")
	p.Capture("waiting")
	browsertest.Eval[bool](p.Browser, `{
		document.body.insertAdjacentHTML("beforeend", '<canvas tabindex="1"></canvas>');
		document.getElementById("again").focus(); // as a click does
	}`)
	retry := func(answer func(http.ResponseWriter, []byte)) {
		p.follow(forFiles("part", answer))
		browsertest.Eval[bool](p.Browser, `document.getElementById("again").click()`)
	}
	retry(func(w http.ResponseWriter, _ []byte) { _, _ = io.WriteString(w, "Please log in") })
	awaitStatus(p.Browser, "damaged, or another file")
	retry(func(w http.ResponseWriter, data []byte) { _, _ = w.Write(data) })
	p.AwaitLog("entered the old stage")
	p.Await(`document.getElementById("cover").hidden && document.getElementById("notice").hidden`)
	if got := browsertest.Eval[string](p.Browser, "document.activeElement.tagName"); got != "CANVAS" {
		p.t.Errorf("after the wait, keys go to %s", got)
	}
}

func aStalePageFindsTheNewVersion(p player, updated string) {
	p.follow(func(w http.ResponseWriter, r *http.Request, name string, data []byte) bool {
		if name == "index.html" {
			w.Header().Set("Cache-Control", "max-age=3600")
		}
		return forFiles("game", busy)(w, r, name, data)
	})
	p.Visit(p.address)
	awaitStatus(p.Browser, "503")
	p.Visit("about:blank")
	p.put("/", updated)
	p.follow(nil)
	p.playThrough("/", "new")
	if browsertest.Eval[string](p.Browser, `performance.getEntriesByType("navigation")[0].type`) != "reload" {
		p.t.Error("the browser did not start from its stale page")
	}
}

func anUpdateDuringPlayIsNotMixedIn(p player, updated string) {
	p.follow(forFiles("part", busy))
	p.open("/", "old")
	p.put("/", updated)
	p.follow(nil)
	p.enterStage()
	awaitStatus(p.Browser, "A newer version")
	if strings.Contains(p.Console(), "entered") {
		p.t.Error("the old program got a stage")
	}
	browsertest.Eval[bool](p.Browser, `document.getElementById("again").click()`)
	p.AwaitLog("title of data/new")
}

func theGamePlaysOfflineThroughAnUpdate(p player, updated string) {
	p.open("/", "old") // and never asks for its stage
	p.wantOffline(true)
	if problems := p.InstallProblems(); len(problems) > 0 {
		p.t.Errorf("the page cannot be installed: %v", problems)
	}
	once := p.bytesSent("game")
	p.playThrough("/", "old")
	if p.bytesSent("game") != once {
		p.t.Error("a second visit downloaded the program again")
	}
	p.follow(switchedOff)
	p.playThrough("/index.html?arg=x", "old")

	// Half of an update leaves the old version whole.
	p.put("/", updated)
	p.follow(forFiles("part", busy))
	p.open("/", "new")
	p.follow(switchedOff)
	p.playThrough("/", "old")

	p.follow(nil)
	p.playThrough("/", "new")
	p.wantOffline(true)
	p.follow(switchedOff)
	p.playThrough("/", "new")
	const count = `caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys()).then((all) => all.filter(({ url }) => url.endsWith(".bin")).length)`
	if got := browsertest.Eval[int](p.Browser, count); got != 2 {
		p.t.Errorf("the browser keeps %d downloads, and the game has 2", got)
	}
}

func gamesOnOneOriginKeepApart(p player, other string) {
	p.put("/below/", other)
	p.open("/", "old")
	p.wantOffline(true)
	p.open("/below/", "new")
	p.wantOffline(true)
	p.follow(switchedOff)
	p.playThrough("/", "old")
	p.playThrough("/below/", "new")
}

func aPageThatReplacesTheGameIsLeftAlone(p player, _ string) {
	p.open("/", "old")
	p.wantOffline(true)
	browsertest.Eval[bool](p.Browser, `caches.open("the site's own").then(Boolean)`)
	p.follow(forFiles("index.html", func(w http.ResponseWriter, _ []byte) { _, _ = io.WriteString(w, "<title>Shop</title>") }))
	p.Visit(p.address)
	p.Await(`document.title === "Shop"`)
	xtest.Eventually(p.t, "the game's worker is gone", func() bool {
		return browsertest.Eval[bool](p.Browser, `navigator.serviceWorker.getRegistrations().then((all) => all.length === 0)`)
	})
	if got := browsertest.Eval[string](p.Browser, `caches.keys().then(String)`); got != "the site's own" {
		p.t.Errorf("the browser's caches are %q", got)
	}
}

func theGamePlaysWhereItCannotBeKept(p player, _ string) {
	const denied = `throw new DOMException("denied", "SecurityError")`
	for _, script := range []string{
		`delete Navigator.prototype.serviceWorker; delete window.caches`, // as on plain HTTP
		`Object.defineProperty(navigator, "serviceWorker", { get() { ` + denied + ` } })`,
		`CacheStorage.prototype.open = async () => { ` + denied + ` }`,
		`Cache.prototype.put = async () => { throw new DOMException("full", "QuotaExceededError") }`,
		`ServiceWorkerContainer.prototype.register = async () => { ` + denied + ` }`,
	} {
		p.follow(withScript(script))
		p.playThrough("/", "old")
		p.wantOffline(false)
	}
}

func aHostMayExpandTheParts(p player, _ string) {
	p.follow(func(w http.ResponseWriter, _ *http.Request, name string, _ []byte) bool {
		if strings.HasSuffix(name, ".bin") {
			w.Header().Set("Content-Encoding", "gzip")
		}
		return false
	})
	p.playThrough("/", "old")
	p.wantOffline(true)
	p.follow(switchedOff)
	p.playThrough("/", "old")
}
