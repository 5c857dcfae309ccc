// Package browsertest gives tests a headless Chromium, with a real keyboard and
// mouse, and an ear on its sound. The browser can reach only 127.0.0.1.
package browsertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/xtest"
)

// params are the arguments of a DevTools method, for encoding/json.
type params map[string]any

// message is an answer or an event of the DevTools protocol.
type message struct {
	ID     int
	Result json.RawMessage
	Error  *struct{ Message string }
	Method string
	Params struct {
		Args             []struct{ Value json.RawMessage }
		ExceptionDetails exception
	}
}

type exception struct {
	Text      string
	Exception struct{ Description string }
}

// Browser is a Chromium with one tab, which ends with the test.
type Browser struct {
	t        testing.TB
	commands *os.File
	answers  chan message
	scale    int
	lastID   int
	tab      string
	session  string

	mu      sync.Mutex
	console strings.Builder
}

// Require skips the test, saying why, unless `make test` runs it.
func Require(t testing.TB) {
	t.Helper()
	if os.Getenv("SORTIE_FULL") == "" {
		t.Skip("needs Chromium: run `make test`")
	}
}

// Start starts a browser with an empty profile, whose page is of the given size, with scale pixels to each unit.
func Start(t testing.TB, width, height, scale int) *Browser {
	t.Helper()
	Require(t)
	// Not t.TempDir, which fails the test if one of the browser's helpers writes as it ends.
	home, err := os.MkdirTemp("", "sortie-chromium-") //nolint:usetesting // see above
	theirCommands, commands, err1 := os.Pipe()
	answers, theirAnswers, err2 := os.Pipe()
	if err := errors.Join(err, err1, err2); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(samples.Program(t, "chromium"), "--headless", "--remote-debugging-pipe", "--user-data-dir="+home,
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--autoplay-policy=document-user-activation-required",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-audio-output")
	// WebRTC may use loopback, and announces no name by multicast.
	cmd.Args = append(cmd.Args, "--allow-loopback-in-peer-connection", "--disable-features=WebRtcHideLocalIpsWithMdns")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // Without it Chromium refuses to run as root.
	}
	var problems bytes.Buffer
	cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "PULSE_SERVER=unix:"+filepath.Join(home, "none"))
	cmd.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	cmd.Stderr = &problems
	cmd.WaitDelay = time.Second
	if err := errors.Join(cmd.Start(), theirCommands.Close(), theirAnswers.Close()); err != nil {
		t.Fatal(err)
	}
	b := &Browser{t: t, scale: scale, commands: commands, answers: make(chan message, 1)}
	go b.receive(answers)
	t.Cleanup(func() {
		commands.Close() // which ends the browser
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait() // The test has its verdict already.
		os.RemoveAll(home)
		if t.Failed() {
			t.Logf("the page's console:\n%s\nChromium's messages:\n%s", b.Console(), &problems)
		}
	})
	b.tab = b.newTab()
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", params{"targetId": b.tab, "flatten": true}).SessionID
	b.do("Runtime.enable", nil)
	b.do("Page.enable", nil)
	b.do("Page.addScriptToEvaluateOnNewDocument", params{"source": earScript})
	b.Resize(width, height)
	return b
}

func (b *Browser) newTab() string {
	return call[struct{ TargetID string }](b, "Target.createTarget", params{"url": "about:blank"}).TargetID
}

func (b *Browser) receive(pipe *os.File) {
	defer pipe.Close()
	defer close(b.answers)
	for r := bufio.NewReader(pipe); ; {
		var m message
		data, err := r.ReadBytes(0)
		if err != nil || json.Unmarshal(data[:len(data)-1], &m) != nil {
			return
		}
		if m.ID != 0 {
			b.answers <- m
			continue
		}
		b.mu.Lock()
		details := m.Params.ExceptionDetails
		switch m.Method {
		case "Runtime.consoleAPICalled":
			for _, arg := range m.Params.Args {
				var text string
				if json.Unmarshal(arg.Value, &text) == nil {
					b.console.WriteString(text + "\n")
				}
			}
		case "Runtime.exceptionThrown":
			b.console.WriteString(details.Text + " " + details.Exception.Description + "\n")
		}
		b.mu.Unlock()
	}
}

// Console returns the text that the page has logged, and its uncaught errors, which start with "Uncaught".
func (b *Browser) Console() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.console.String()
}

func (b *Browser) do(method string, p params) {
	b.t.Helper()
	call[struct{}](b, method, p)
}

func call[Result any](b *Browser, method string, p params) (result Result) {
	b.t.Helper()
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": p}
	if !strings.HasPrefix(method, "Target.") {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	if err == nil {
		_, err = b.commands.Write(append(data, 0))
	}
	if err != nil {
		b.t.Fatalf("%s: %v", method, err)
	}
	select {
	case m, open := <-b.answers:
		if !open || m.Error != nil || json.Unmarshal(m.Result, &result) != nil {
			b.t.Fatalf("%s: the browser has ended, or refused: %v %s", method, m.Error, m.Result)
		}
	case <-time.After(xtest.Patience):
		b.t.Fatalf("%s: the browser does not answer", method)
	}
	return result
}
