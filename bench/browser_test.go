package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/examples/bunnymark/workload"
	"github.com/sortie/sortie/testrig/browsertest"
)

const browserRounds = 3

var browserSprites = row{name: "20,000 turning sprites", count: 20000, frames: 20, quick: true}

// BenchmarkChromium gives the processor time of the page's thread for a frame of each row, beside
// plain Ebitengine. That thread runs all of the game and its WebGL calls. With -short it times the rows of the quick form.
func BenchmarkChromium(b *testing.B) {
	programs, address := forBrowser(b)
	for _, r := range append([]row{browserSprites}, rows...) {
		// A browser takes minutes over the largest row.
		if r.drawn || r.count > 50000 || testing.Short() && !r.quick {
			continue
		}
		b.Run(r.name, func(b *testing.B) {
			plain, sortie := r.packages()
			files, err := programs.build(program{"..", plain, ""}, program{"..", sortie, ""})
			if err != nil {
				b.Fatal(err)
			}
			browser := browsertest.Start(b, workload.Width, workload.Height, 1)
			times, _ := inTurn(browserRounds, files, func(file string) (float64, error) {
				return browserFrameTime(browser, address, file, r), nil
			})
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(times[0]), "plain-ms")
			b.ReportMetric(median(times[1]), "sortie-ms")
			b.ReportMetric(medianOfPairs(times[0], times[1], speedUp), "speed-up")
		})
	}
}

// BenchmarkChromiumAlone does the same for what plain Ebitengine has nothing like, at both sizes.
func BenchmarkChromiumAlone(b *testing.B) {
	programs, address := forBrowser(b)
	for _, r := range ownRows {
		if testing.Short() && !r.quick {
			continue
		}
		b.Run(r.name, func(b *testing.B) {
			_, sortie := r.packages()
			files, err := programs.build(program{"..", sortie, ""})
			if err != nil {
				b.Fatal(err)
			}
			browser := browsertest.Start(b, workload.Width, workload.Height, 1)
			sizes := r.sizes()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(browserFrameTime(browser, address, files[0], sizes[0]), "ms")
			b.ReportMetric(browserFrameTime(browser, address, files[0], sizes[1]), "tenfold-ms")
		})
	}
}

// forBrowser returns a builder of WebAssembly, and the address at which its programs are served.
func forBrowser(b *testing.B) (programs *builder, address string) {
	b.Helper()
	b.Setenv("SORTIE_FULL", "1")
	b.Setenv("GOOS", "js")
	b.Setenv("GOARCH", "wasm")
	programs = &builder{dir: b.TempDir()}
	return programs, serve(b, programs.dir)
}

func browserFrameTime(browser *browsertest.Browser, address, file string, r row) float64 {
	const endless = 100000
	query := url.Values{"program": {filepath.Base(file)}, "arg": r.arguments(endless)}
	browser.Visit(address + "/page?" + query.Encode())
	browser.Await("window.awaitFrames")
	// As many frames again are drawn first, while the browser compiles the code that turns out to be hot.
	frames := min(2*r.frames, 60)
	browsertest.Eval[bool](browser, fmt.Sprintf("awaitFrames(%d)", frames))
	start := browser.ProcessorTime()
	browsertest.Eval[bool](browser, fmt.Sprintf("awaitFrames(%d)", frames))
	return inMilliseconds(browser.ProcessorTime()-start) / float64(frames)
}

// serve serves the page, Go's script for it and the programs in dir, and returns the server's address.
func serve(b *testing.B, dir string) string {
	b.Helper()
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		b.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/wasm_exec.js", http.FileServerFS(os.DirFS(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm"))))
	mux.HandleFunc("/page", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "browser.html") })
	mux.Handle("/", http.FileServerFS(os.DirFS(dir)))
	server := httptest.NewServer(mux)
	b.Cleanup(server.Close)
	return server.URL
}
