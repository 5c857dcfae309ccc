// Package windowedtest opens a browser in a window, with its own bars and shortcuts, on a test's display.
// Each has an empty profile and its background traffic off, and can reach only 127.0.0.1.
//
// A test works it with real keys and looks at the display. To look inside a page, use package browsertest.
package windowedtest

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/xtest"
)

// Chromium opens an address in Chromium, which ends with the test.
func Chromium(t testing.TB, display *xtest.Display, address string) {
	t.Helper()
	home := newHome(t)
	cmd := display.Command(samples.Program(t, "chromium"), "--user-data-dir="+home, "--window-size=1000,700",
		// WebGL goes to Mesa, which is quicker than Chromium's own software renderer. A busy machine must not count as a hung driver.
		"--use-angle=gl", "--ignore-gpu-blocklist", "--disable-gpu-compositing", "--disable-gpu-watchdog",
		"--disable-audio-output", "--enable-logging=stderr",
		"--no-first-run", "--no-default-browser-check", "--password-store=basic", "--disable-breakpad",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", address)
	if os.Geteuid() == 0 {
		// Without the first Chromium refuses to run as root, and the second hides its warning about that.
		cmd.Args = append(cmd.Args, "--no-sandbox", "--test-type")
	}
	run(t, cmd, home)
}

//go:embed testdata/user.js
var firefoxPreferences []byte

// Firefox opens an address in Firefox, which ends with the test.
func Firefox(t testing.TB, display *xtest.Display, address string) {
	t.Helper()
	home := newHome(t)
	if err := os.WriteFile(filepath.Join(home, "user.js"), firefoxPreferences, 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := display.Command(samples.Program(t, "firefox-esr"), "--no-remote", "--profile", home, "--width", "1000", "--height", "700", address)
	// The second lets the preferences replace the server of remote settings.
	cmd.Env = append(slices.Clone(cmd.Env), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	run(t, cmd, home)
}

// newHome is not t.TempDir, which fails the test if one of the browser's helpers writes as it ends.
func newHome(t testing.TB) string {
	t.Helper()
	home, err := os.MkdirTemp("", "sortie-browser-") //nolint:usetesting // see above
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(home) })
	return home
}

// pageFault matches the lines in which either browser logs a page's uncaught error, or a panic of Go.
var pageFault = regexp.MustCompile(`(?m)^.*(CONSOLE.*Uncaught|JavaScript error: http://127|panic: ).*$`)

// busComplaint matches the many lines about D-Bus, which a test's display does not have.
var busComplaint = regexp.MustCompile(`(?im)^.*d-?bus.*\n`)

// run starts a browser. When the test ends it stops it, and fails the test if a page has had an uncaught error.
func run(t testing.TB, cmd *exec.Cmd, home string) {
	t.Helper()
	var log strings.Builder
	cmd.Env = append(slices.Clone(cmd.Env), "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "DBUS_SESSION_BUS_ADDRESS=disabled:")
	cmd.Stdout = &log
	cmd.Stderr = &log
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// It may have ended already, and a signal makes Wait report an error.
		_ = cmd.Process.Signal(syscall.SIGTERM)
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		for _, line := range pageFault.FindAllString(log.String(), -1) {
			t.Errorf("the page failed: %s", line)
		}
		if t.Failed() {
			t.Logf("the browser's messages:\n%s", busComplaint.ReplaceAllString(log.String(), ""))
		}
	})
}
