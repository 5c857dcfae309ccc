package ship_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"mime"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/cmd/sortie/internal/ship"
	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/soundtest"
	"github.com/sortie/sortie/testrig/xtest"
)

// site is a page under /play/ on a local server.
type site struct {
	*http.ServeMux
	dir, address string
}

func publish(t *testing.T, pkg, title string) site {
	t.Helper()
	browsertest.Require(t)
	s := site{ServeMux: http.NewServeMux(), dir: t.TempDir()}
	if _, err := ship.Web(t.Context(), pkg, title, s.dir); err != nil {
		t.Fatal(err)
	}
	s.Handle("/play/", http.StripPrefix("/play", http.FileServer(http.Dir(s.dir))))
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.address = server.URL + "/play/"
	return s
}

func (s site) serve(name string, data []byte) {
	s.HandleFunc("/play/"+name, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(data) })
}

// programIn returns the path of the compressed program in a page's folder.
func programIn(t *testing.T, dir string) string {
	t.Helper()
	found, err := fs.Glob(os.DirFS(dir), "game-*.bin")
	if len(found) != 1 {
		t.Fatalf("the page's programs are %v, %v", found, err)
	}
	return filepath.Join(dir, found[0])
}

func awaitStatus(b *browsertest.Browser, text string) {
	b.Await(`document.querySelector("#cover:not([hidden]) #status")?.textContent.includes(` + strconv.Quote(text) + `)`)
}

func wantNoUncaughtError(t *testing.T, b *browsertest.Browser) {
	t.Helper()
	if strings.Contains(b.Console(), "Uncaught") {
		t.Error("the page has an uncaught error")
	}
}

func TestPageShowsProgressAndSaysWhyItEnds(t *testing.T) {
	const title = `<b>A & "B"</b> {size}`
	s := publish(t, "./testdata/tiny", title)
	name := programIn(t, s.dir)
	program, rest := soundtest.ReadFile(t, name), make(chan []byte, 1)
	s.HandleFunc("/play/"+filepath.Base(name), func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(program[:len(program)/2])
		w.(http.Flusher).Flush()
		select {
		case data := <-rest:
			_, _ = w.Write(data)
		case <-r.Context().Done():
		}
	})
	b := browsertest.Start(t, 640, 360, 1)
	b.Visit(s.address)
	b.Await(`Math.abs(document.querySelector("progress")?.position - 0.5) < 0.001`)
	b.Capture("loading")
	if got := browsertest.Eval[string](b, `document.title + document.querySelector("h1").textContent`); got != title+title {
		t.Errorf("the title and heading are %q", got)
	}
	rest <- program[len(program)/2:]
	awaitStatus(b, "The game has ended")
	b.AwaitLog("tiny ran")

	if !browsertest.Eval[bool](b, "sortiePage.playsOffline.then(() => caches.keys()).then(([name]) => caches.delete(name))") {
		t.Fatal("there is no copy of the game to delete")
	}
	rest <- nil
	b.Key("Space", true) // on the button that starts again
	b.Key("Space", false)
	awaitStatus(b, "is damaged")
	rest <- program[len(program)/2:]
	awaitStatus(b, "The game has ended")

	browsertest.Eval[bool](b, "sortiePage.playsOffline")
	b.Visit(s.address + "?tracker=1&arg=<i>why</i>")
	awaitStatus(b, "panic: <i>why</i>")
	b.Capture("failed")

	b.Visit("file://" + filepath.Join(s.dir, "index.html"))
	awaitStatus(b, "only from a web server")

	// A game may panic at a lost context before the browser has sent the event.
	b.BeforeEachPage(`addEventListener("webglcontextlost", (event) => event.stopImmediatePropagation(), true);
		addEventListener("DOMContentLoaded", () => {
			document.body.appendChild(document.createElement("canvas")).getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
		})`)
	b.Visit(s.address + "?arg=shader")
	awaitStatus(b, "took the graphics away")
}

// Like itch.io, the host serves an uploaded archive from a sub-folder of another origin than the page that frames it.
func TestAZippedPagePlaysInAFrameWhetherOrNotTheHostSaysGzip(t *testing.T) {
	browsertest.Require(t)
	name := filepath.Join(t.TempDir(), "upload", "game.zip")
	for range 2 {
		if _, err := ship.WebZip(t.Context(), "./testdata/tiny", "", name); err != nil {
			t.Fatal(err)
		}
	}
	archive, err := zip.OpenReader(name)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	b := browsertest.Start(t, 640, 360, 1)
	for _, encoding := range []string{"gzip", "identity"} {
		files := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			data, _ := fs.ReadFile(archive, strings.TrimPrefix(r.URL.Path, "/html/42/"))
			if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
				w.Header().Set("Content-Encoding", encoding)
			}
			w.Header().Set("Content-Type", mime.TypeByExtension(filepath.Ext(r.URL.Path)))
			_, _ = w.Write(data)
		}))
		defer files.Close()
		shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!doctype html><iframe src="%s/html/42/index.html?arg=%s"></iframe>`, files.URL, encoding)
		}))
		defer shop.Close()
		b.Visit(shop.URL)
		b.AwaitLog("panic: " + encoding) // which is what the program does with its argument
	}

	other := filepath.Join(t.TempDir(), "photos.zip")
	if err := os.WriteFile(other, []byte("mine"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := ship.WebZip(t.Context(), "./testdata/tiny", "", other); !errors.Is(err, vfs.ErrOverwrite) {
		t.Errorf("over someone else's file: %v", err)
	}
}

func TestRuntimeInABrowser(t *testing.T) {
	s := publish(t, "../../../../testrig/browsertest/probe", "")
	red, picture := color.RGBA{R: 255, A: 255}, new(bytes.Buffer)
	if err := png.Encode(picture, image.NewPaletted(image.Rect(0, 0, 20, 20), color.Palette{red})); err != nil {
		t.Fatal(err)
	}
	s.serve("data/red.png", picture.Bytes())
	s.serve("data/tone.wav", soundtest.Run(t, "sox", "-n", "-r", "48000", "-c", "2", "-b", "16", "-t", "wav", "-", "synth", "1", "sine", "1000", "vol", "0.5"))
	s.HandleFunc("/play/stalled/", func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(make([]byte, 2000))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	stored, err := os.ReadFile("testdata/storage-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	b := browsertest.Start(t, 320, 180, 2)
	b.Visit(s.address + "LICENSES.txt")
	b.Await(`document.body?.textContent.includes("Bigelow & Holmes") && document.body.textContent.includes("ebiten/v2/NOTICE.md")`)
	browsertest.Eval[bool](b, "Boolean(Object.assign(localStorage, "+string(stored)+"))")
	logged := func(lines ...string) {
		t.Helper()
		for _, line := range lines {
			b.AwaitLog(line)
		}
	}

	b.Visit(s.address)
	logged("visit 1 <nil>", "over quota: write visits: the storage is full", "over a folder: write slots: is a folder", "visits is a file, not a folder",
		"[0 255 128 10] <nil>", `"sortie/1/probe/damaged": illegal base64`, "replaced: <nil>", "conforms: <nil>", "[damaged slots visits]", "timed out: true")
	b.Await(`document.title === "Probe's own" && window.speakers`)
	b.Frames(10)
	if !browsertest.Eval[bool](b, `speakers.state === "suspended" && heard.peak === 0 && !document.getElementById("hint").hidden`) {
		t.Error("before a gesture, there should be a hint and no sound")
	}
	b.Tap("KeyA")
	logged("pressed A\n", "released A\n", "typed a")
	b.Await(`Math.abs(heard.peak - 0.5) < 0.01 && document.getElementById("hint").hidden`)
	checkTheToneOutlastsAStall(t, b)
	checkShortcuts(t, b)

	b.Resize(400, 180) // four pixels to one of the game's, and a margin of 80 on each side
	logged("pixels (800,360)")
	b.Click(140, 50)
	b.Scroll(200)
	logged("clicked 50 25", "wheel -")
	shown, blue := b.Capture("probe"), color.RGBA{B: 255, A: 255}
	for at, want := range map[image.Point]color.RGBA{{79, 0}: {A: 255}, {80, 0}: blue, {119, 39}: blue, {120, 40}: red, {199, 119}: red, {200, 120}: blue} {
		if got := color.RGBAModel.Convert(shown.At(at.X, at.Y)); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}

	b.Key("KeyB", true)
	logged("pressed B\n")
	b.Away(func() { b.Await(`speakers.state === "suspended"`) })
	logged("focus lost", "released B\n")
	b.Await(`speakers.state === "running"`)

	b.Tap("KeyF")
	b.Await("document.fullscreenElement")
	browsertest.Eval[bool](b, "document.exitFullscreen()")
	logged("fullscreen false", "left fullscreen")
	checkClipboardAndDownloads(t, b)
	wantNoUncaughtError(t, b)
	b.Key("KeyQ", true)
	awaitStatus(b, "The game has ended")

	b.Visit(s.address)
	logged("visit 2 <nil>")
	checkThePageGoingAway(t, b, s.address)
}

func checkClipboardAndDownloads(t *testing.T, b *browsertest.Browser) {
	t.Helper()
	downloads := b.KeepDownloads()
	b.Tap("KeyD")
	b.AwaitLog("download: true <nil>")
	xtest.Eventually(t, "the file arrives", func() bool {
		data, err := os.ReadFile(filepath.Join(downloads, "é.json"))
		return err == nil && string(data) == "{}\xff"
	})

	copyAndPaste := func(want string) {
		b.Tap("KeyC")
		xtest.Eventually(t, want+" is pasted", func() bool {
			b.Paste()
			b.Frames(4)
			return strings.Contains(b.Console(), "paste: "+want+" <nil>")
		})
	}
	copyAndPaste("<b>é</b> false")
	// A page from a plain HTTP server has no navigator.clipboard.
	browsertest.Eval[bool](b, "delete Navigator.prototype.clipboard")
	b.Key("KeyH", true)
	copyAndPaste("<b>é</b> true")
	b.Key("KeyH", false)
}

// checkThePageGoingAway starts with the probe playing.
func checkThePageGoingAway(t *testing.T, b *browsertest.Browser, address string) {
	t.Helper()
	const stored = `atob(localStorage["sortie/1/probe/hidden"] ?? "")`
	b.Await("window.speakers")
	b.Key("KeyH", true)
	b.AwaitLog("pressed H\n")
	b.Visit(address + "LICENSES.txt")
	b.Await(`location.pathname.endsWith(".txt") && ` + stored + ` === "true"`)

	b.Visit(address)
	b.Await("window.sortiePage?.frames?.() > 10")
	browsertest.Eval[bool](b, `document.querySelector("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()`)
	awaitStatus(b, "took the graphics away")
	b.Await(`document.getElementById("status").clientHeight > 20`) // even on so small a page
	b.Capture("graphics-lost")
	b.Await(stored + ` === "false"`)
	b.AwaitLog("returned")
	b.Resize(300, 200)
	b.Frames(4)
	wantNoUncaughtError(t, b)
}
