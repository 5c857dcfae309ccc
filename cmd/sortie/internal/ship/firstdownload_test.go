package ship_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/browsertest"
)

// checkWhatComesBeforeTheTitle plays Ember Lance from a host that holds the later parts back.
func checkWhatComesBeforeTheTitle(t *testing.T, b *browsertest.Browser, dir string) {
	t.Helper()
	const limit = 8_000_000
	h := newHost(t)
	h.put("/", dir)
	release := make(chan struct{})
	h.follow(func(w http.ResponseWriter, r *http.Request, name string, data []byte) bool {
		if !strings.HasPrefix(name, "part") {
			return false
		}
		_, _ = w.Write(data[:len(data)/2])
		w.(http.Flusher).Flush()
		select {
		case <-release:
			_, _ = w.Write(data[len(data)/2:])
		case <-r.Context().Done():
		}
		return true
	})
	b.Visit(h.address)
	b.Await("window.sortiePage?.frames?.() > 30")
	b.InstallProblems() // which fetches the manifest and an icon, as a browser may at any time
	b.Capture("title-before-parts")
	first := h.bytesSent("") - h.bytesSent("part")
	t.Logf("Ember Lance downloads %d bytes before its title", first)
	if first > limit {
		t.Errorf("Ember Lance downloads %d bytes before its title, want at most %d", first, limit)
	}

	b.Visit(h.address + "?arg=-stage=3")
	b.Await(`document.querySelector("#cover.over-game:not([hidden]) progress")?.position > 0.2`)
	b.Capture("waiting-for-stage")
	close(release)
	b.Await(`document.getElementById("cover").hidden && sortiePage.frames() > 30`)
	b.Capture("stage-arrived")
	if !browsertest.Eval[bool](b, "sortiePage.playsOffline") {
		t.Fatal("the browser has not kept the game")
	}
	h.follow(switchedOff)
	b.Visit(h.address + "?arg=-stage=4")
	b.Await("window.sortiePage?.frames?.() > 30")
	b.Tap("KeyZ")
	b.Await("heard.peak > 0.05")
	b.Capture("stage-offline")
	wantNoUncaughtError(t, b)
}
