//go:build platforms

package platforms

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/sortie/sortie/testrig/browsertest"
	"github.com/sortie/sortie/testrig/soundtest"
	"github.com/sortie/sortie/testrig/xtest"
)

func wantLines(t *testing.T, report string, patterns ...string) {
	t.Helper()
	t.Log("\n" + report)
	for _, pattern := range append(patterns, `Frames: +20000 sprites: \d`, `Pad: +none`) {
		if !regexp.MustCompile(pattern).MatchString(report) {
			t.Errorf("no line matches %q", pattern)
		}
	}
}

func TestTheDiagnosisOnLinux(t *testing.T) {
	display := xtest.Start(t)
	socket := filepath.Join(t.TempDir(), "sound")
	soundtest.StartServer(t, socket)
	for backend, tg := range map[string]target{"ebiten": linuxEbiten, "glfw": linuxGLFW} {
		t.Run(backend, func(t *testing.T) {
			cmd := display.Command(tg.build(t, game), "-diagnose")
			cmd.Env = append(cmd.Environ(), "PULSE_SERVER=unix:"+socket)
			cmd.Stderr = t.Output()
			report, err := cmd.Output()
			must(t, err)
			wantLines(t, string(report), `Backend: +`+backend, `GPU: +llvmpipe`, `Display: .*1280x800`,
				`Sound device: +Null Output, 48000 Hz.*\nPad`)
		})
	}
}

func TestOnlyAGameThatCallsTheDiagnosisLinksIt(t *testing.T) {
	for program, want := range map[string]bool{linuxEbiten.build(t, game): true, filepath.Join(unpackComet(t, "linux"), "comet"): false} {
		code, err := os.ReadFile(program)
		must(t, err)
		// A program keeps the names of its functions, for stack traces.
		if bytes.Contains(code, []byte(".DescribeHardware")) != want {
			t.Errorf("whether %s links the diagnosis should be %v", program, want)
		}
	}
}

func TestTheDiagnosisInABrowser(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir(gamePage(t))))
	defer server.Close()
	browser := browsertest.Start(t, 640, 360, 1)
	downloads := browser.KeepDownloads()
	browser.Visit(server.URL + "/?arg=-diagnose")
	browser.AwaitLog("20000 sprites")
	browser.Click(100, 100)
	wantLines(t, awaitFile(t, filepath.Join(downloads, "report.txt")), `System: +Mozilla`, `GPU: .*SwiftShader`, `Sound device: .* Hz`)
}
