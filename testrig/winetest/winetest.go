// Package winetest runs Windows programs under Wine, on a display of a test's own.
// Wine is not Windows, but it runs the code that is compiled only for Windows.
package winetest

import (
	_ "embed"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/xtest"
)

// Compiler is the C compiler for Windows programs, which the GLFW backend needs as CC.
const Compiler = "x86_64-w64-mingw32-gcc"

// randomSource is the source of a library that every Go program loads, and that Wine 8 lacks.
//
//go:embed testdata/bcryptprimitives.c
var randomSource string

// Wine is a fresh Windows installation, which ends with the test together with all its programs.
type Wine struct {
	// Display is where its windows appear.
	Display *xtest.Display
	// Env is the environment in which the command "wine" runs a program in this installation.
	Env []string
	// DriveC is the folder that programs see as C:\.
	DriveC string
}

// Start makes an installation and a display. That takes seconds, so share one between subtests.
func Start(t testing.TB) *Wine {
	t.Helper()
	display := xtest.Start(t)
	prefix := t.TempDir()
	w := &Wine{Display: display, DriveC: filepath.Join(prefix, "drive_c")}
	w.Env = slices.Concat(display.Env, []string{
		"WINEPREFIX=" + prefix,
		"WINEDEBUG=-all",
		// Wine would offer to download .NET and a browser, and add to the user's menus.
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
		// Wine takes the encoding of file names from the locale.
		"LC_ALL=C.UTF-8",
		"USER=player",
	})
	run := func(cmd *exec.Cmd) {
		t.Helper()
		// Wine's services outlive the command that starts them, so nothing may wait for its output to close.
		cmd.Env = w.Env
		if err := cmd.Run(); err != nil {
			t.Fatalf("%v: %v", cmd, err)
		}
	}
	server := samples.Program(t, "wineserver")
	run(exec.Command(server, "--persistent"))
	t.Cleanup(func() {
		run(exec.Command(server, "--kill"))
		run(exec.Command(server, "--wait"))
	})
	run(exec.Command(samples.Program(t, "wine"), "wineboot", "--init"))

	library := filepath.Join(w.DriveC, "windows", "system32", "bcryptprimitives.dll")
	compile := exec.Command(samples.Program(t, Compiler), "-shared", "-o", library, "-x", "c", "-", "-ladvapi32")
	compile.Stdin = strings.NewReader(randomSource)
	compile.Stderr = t.Output()
	run(compile)
	return w
}

// For returns the same installation, with a display that reports its failures to a subtest.
func (w *Wine) For(t testing.TB) *Wine {
	return &Wine{Display: w.Display.For(t), Env: w.Env, DriveC: w.DriveC}
}

// Command returns a command that runs a Windows program, given by its path on Linux.
// Ending the command's process ends the program.
func (w *Wine) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command("wine", append([]string{program}, args...)...)
	cmd.Env = slices.Clone(w.Env)
	return cmd
}

// AppData returns the folder that programs see as %AppData%, where settings and saves go.
func (w *Wine) AppData() string {
	return filepath.Join(w.DriveC, "users", "player", "AppData", "Roaming")
}

// Path returns the name by which a Windows program finds an absolute path on Linux.
func Path(path string) string { return "Z:" + strings.ReplaceAll(path, "/", `\`) }
