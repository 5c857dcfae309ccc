// Package xtest gives tests a display of their own, with a window manager, and
// a real keyboard and mouse on it.
package xtest

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/samples"
)

// Patience is how long a test waits for something that should happen at once.
const Patience = 60 * time.Second

// Display is an X server of 1280x800 pixels that ends with the test.
type Display struct {
	t testing.TB
	// Env is the environment for programs on the display. It leads to no sound server.
	Env []string
	// run runs a program on the display, and returns its output.
	run func(command []string) ([]byte, error)
}

func newDisplay(t testing.TB, env []string) *Display {
	d := &Display{t: t, Env: env}
	d.run = func(command []string) ([]byte, error) {
		var problems bytes.Buffer
		cmd := d.Command(samples.Program(t, command[0]), command[1:]...)
		cmd.Stderr = &problems
		out, err := cmd.Output()
		if err != nil {
			return out, fmt.Errorf("%v: %w\n%s", command, err, &problems)
		}
		return out, nil
	}
	return d
}

// Start starts a display. Outside `make test` it skips the test, saying why.
func Start(t testing.TB) *Display {
	t.Helper()
	if os.Getenv("SORTIE_FULL") == "" {
		t.Skip("needs Xvfb and a C compiler: run `make test`")
	}
	server := exec.Command(samples.Program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	background(t, server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	d := newDisplay(t, append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+t.TempDir(),
		"PULSE_SERVER=unix:"+filepath.Join(t.TempDir(), "none")))
	background(t, d.Command(samples.Program(t, "openbox"), "--sm-disable"))
	Eventually(t, "the window manager starts", func() bool { return d.Command("xdotool", "get_desktop").Run() == nil })
	return d
}

func background(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		// It may have ended already, and a signal makes Wait report an error.
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
}

// For returns the same display, which reports its failures to a subtest.
func (d *Display) For(t testing.TB) *Display { return newDisplay(t, d.Env) }

// Command returns a command that runs on the display.
func (d *Display) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = d.Env
	return cmd
}

// Run runs a program on the display, such as xdotool, and returns its output.
func (d *Display) Run(program string, args ...string) string {
	d.t.Helper()
	out, err := d.run(append([]string{program}, args...))
	if err != nil {
		d.t.Fatal(err)
	}
	return string(out)
}

// Window waits for a visible window with the title, gives it the focus and returns its number.
func (d *Display) Window(title string) (id string) {
	d.t.Helper()
	Eventually(d.t, "a window called "+title+" has the focus", func() bool {
		out, _ := d.run([]string{"xdotool", "search", "--onlyvisible", "--name", title})
		id, _, _ = strings.Cut(string(out), "\n")
		focus, _ := d.run([]string{"xdotool", "windowactivate", id, "getwindowfocus"})
		return id != "" && strings.TrimSpace(string(focus)) == id
	})
	return id
}

// Capture returns what a window shows, or the whole display for "root".
func (d *Display) Capture(window string) image.Image {
	d.t.Helper()
	// That quality means the least compression, which is the quickest.
	img, err := png.Decode(strings.NewReader(d.Run("import", "-silent", "-quality", "10", "-window", window, "png24:-")))
	if err != nil {
		d.t.Fatal(err)
	}
	return img
}

// Eventually fails the test unless the condition comes true within [Patience].
func Eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// Build compiles a main package for "ebiten" (without cgo), "glfw" or "headless", and returns the program.
func Build(t testing.TB, backend, pkg string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), backend)
	// Debugging information takes much of the linker's time.
	cmd := exec.Command("go", "build", "-ldflags=-s -w", "-o", program)
	if backend == "ebiten" {
		cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	} else {
		cmd.Args = append(cmd.Args, "-tags", backend)
	}
	cmd.Args = append(cmd.Args, pkg)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("building %s for %s: %v\n%s", pkg, backend, err, out)
	}
	return program
}
