//go:build platforms

package platforms

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/xtest"
)

// The small game that these tests package, and what it says when it is told to fail.
const (
	comet      = "./checks/platforms/testdata/comet"
	cometTitle = "Comet & Co"
	cometID    = "com.github.sortie.sortie.checks.platforms.testdata.comet"
	cometError = `cannot read C:\new\<b>é</b> & "$(true)" 100%s`
)

// unpackComet returns a new folder, with an awkward name, that holds what `sortie dist` makes of the game and of a tool.
func unpackComet(t *testing.T, system string) string {
	t.Helper()
	archives := shared(t, "comet-"+system, func(path string) *exec.Cmd {
		cmd := exec.Command("go", "run", "./cmd/sortie", "dist", comet, "./cmd/sortie/internal/ship/testdata/tiny",
			"--name", "comet", "--include", comet+"/data", "--platform", system+"/amd64", "-o", path)
		cmd.Dir = root
		return cmd
	})
	name := "comet-" + system + "-amd64"
	parent := t.TempDir()
	if system == "windows" {
		outputOf(t, "unzip", "-d", parent, filepath.Join(archives, name+".zip"))
	} else {
		outputOf(t, "tar", "-C", parent, "-xf", filepath.Join(archives, name+".tar.gz"))
	}
	folder := filepath.Join(parent, "my $games' 100% é")
	must(t, os.Rename(filepath.Join(parent, name), folder))
	return folder
}

// outputOf runs an installed program, and returns all that it prints.
func outputOf(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.Command(samples.Program(t, program), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

func wantText(t *testing.T, what, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s lacks %q:\n%.2000s", what, part, text)
		}
	}
}

// awaitFile returns a file's text once it is there.
func awaitFile(t *testing.T, path string) string {
	t.Helper()
	var text []byte
	xtest.Eventually(t, path+" is written", func() bool {
		text, _ = os.ReadFile(path)
		return len(text) > 0
	})
	return string(text)
}

func exitStatus(t *testing.T, err error) int {
	t.Helper()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	must(t, err)
	return 0
}

// linuxPlayer is a home folder and a desktop whose one dialog program writes its arguments to a file.
type linuxPlayer struct {
	display         *xtest.Display
	home, program   string
	logPath, dialog string
}

func newLinuxPlayer(t *testing.T, display *xtest.Display, folder string) linuxPlayer {
	t.Helper()
	home := t.TempDir()
	script := "#!/bin/sh\nprintf '%s\\n' \"$@\" >\"$HOME/dialog\"\n"
	must(t, os.WriteFile(filepath.Join(home, "zenity"), []byte(script), 0o700))
	return linuxPlayer{
		display: display, home: home, program: filepath.Join(folder, "comet"),
		logPath: filepath.Join(home, ".cache", "comet", "crash.log"), dialog: filepath.Join(home, "dialog"),
	}
}

func (p linuxPlayer) command(program string, args ...string) *exec.Cmd {
	cmd := p.display.Command(program, args...)
	cmd.Env = append(cmd.Environ(), "HOME="+p.home, "XDG_CACHE_HOME=", "XDG_DATA_HOME=", "PATH="+p.home+":"+os.Getenv("PATH"))
	return cmd
}

func (p linuxPlayer) wantNoCrashLog(t *testing.T) {
	t.Helper()
	if text, err := os.ReadFile(p.logPath); err == nil {
		t.Errorf("there is a crash log:\n%s", text)
	}
}

func TestAPackagedGameOnLinux(t *testing.T) {
	folder := unpackComet(t, "linux")
	display := xtest.Start(t)

	for _, c := range []struct {
		how, shown, logged string
		status             int
	}{
		{"error", cometError, cometError, 1},
		{"panic", "panic: lost in space\n\nThe details", "main.play.func1", 2},
		{"flood", "drowned", "bytes are left out", 1},
	} {
		t.Run("with no terminal, a failure is logged and shown: "+c.how, func(t *testing.T) {
			player := newLinuxPlayer(t, display, folder)
			printed, err := player.command(player.program, c.how).CombinedOutput()
			if status := exitStatus(t, err); status != c.status {
				t.Errorf("the exit status is %d, want %d", status, c.status)
			}
			log := awaitFile(t, player.logPath)
			wantText(t, "the log", log, cometTitle+" 1.2.3-beta\nlinux/amd64", c.logged, string(printed[len(printed)-40:]))
			wantText(t, "the dialog", awaitFile(t, player.dialog), "--no-markup\n--title="+cometTitle+"\n", c.shown, player.logPath)
			if len(log) > 257<<10 {
				t.Errorf("the log has %d bytes", len(log))
			}
		})
	}

	t.Run("a run that succeeds keeps its two streams, and leaves nothing", func(t *testing.T) {
		player := newLinuxPlayer(t, display, folder)
		var problems bytes.Buffer
		cmd := player.command(player.program, "print")
		cmd.Stderr = &problems
		out, err := cmd.Output()
		if string(out) != "a tail of ice\n" || !strings.HasSuffix(problems.String(), "a warning\n") || err != nil {
			t.Errorf("got %q and %q: %v", out, &problems, err)
		}
		player.wantNoCrashLog(t)
	})

	t.Run("it can be started through the dynamic loader", func(t *testing.T) {
		player := newLinuxPlayer(t, display, folder)
		out, _ := player.command("/lib64/ld-linux-x86-64.so.2", "--inhibit-cache", player.program, "error").CombinedOutput()
		wantText(t, "the output", string(out), cometError)
		wantText(t, "the dialog", awaitFile(t, player.dialog), cometError)
	})

	t.Run("a terminal or the switch turns the log off", func(t *testing.T) {
		player := newLinuxPlayer(t, display, folder)
		inTerminal := player.command(samples.Program(t, "script"), "--quiet", "--return", "--command", "./comet error", os.DevNull)
		inTerminal.Dir = folder
		for _, cmd := range []*exec.Cmd{inTerminal, player.command("env", "SORTIE_CRASH_LOG=off", player.program, "error")} {
			out, _ := cmd.CombinedOutput()
			wantText(t, "the output", string(out), cometError)
			player.wantNoCrashLog(t)
		}
	})

	t.Run("a signal reaches the game", func(t *testing.T) {
		for signal, want := range map[syscall.Signal]string{syscall.SIGTERM: "closed\n", syscall.SIGKILL: ""} {
			player := newLinuxPlayer(t, display, folder)
			cmd := player.command(player.program)
			out, err := cmd.StdoutPipe()
			must(t, err)
			must(t, cmd.Start())
			_, err = io.ReadFull(out, make([]byte, len("playing\n")))
			must(t, errors.Join(err, cmd.Process.Signal(signal)))
			// The output ends only once the game has, as well as its watcher.
			rest, _ := io.ReadAll(out)
			if err := cmd.Wait(); string(rest) != want || (err == nil) != (want != "") {
				t.Errorf("after %v the game said %q: %v", signal, rest, err)
			}
			player.wantNoCrashLog(t)
		}
	})

	t.Run("the menu's entry starts the game", func(t *testing.T) {
		player := newLinuxPlayer(t, display, folder)
		script := filepath.Join(folder, "add-to-menu.sh")
		must(t, player.command(script).Run())
		installed := filepath.Join(player.home, ".local", "share", "applications", cometID+".desktop")
		shipped := filepath.Join(folder, "share", "applications", cometID+".desktop")
		if problems := outputOf(t, "desktop-file-validate", installed, shipped); problems != "" {
			t.Error(problems)
		}
		icon := filepath.Join(folder, "share", "icons", "hicolor", "256x256", "apps", cometID+".png")
		wantText(t, "the entry", awaitFile(t, installed), "Name="+cometTitle+"\n", "Icon="+icon+"\n", "StartupWMClass="+cometID+"\n")
		wantText(t, "the icon", outputOf(t, "identify", "-format", "%m %wx%h", icon), "PNG 256x256")

		must(t, player.command(samples.Program(t, "gio"), "launch", installed).Run())
		window := display.Window(cometTitle)
		properties := display.Run("xprop", "-id", window, "-len", "8", "-f", "_NET_WM_ICON", "32c", " = $0\\n", "_NET_WM_ICON") + display.Run("xprop", "-id", window, "WM_CLASS")
		display.Run("wmctrl", "-i", "-c", window)
		wantText(t, "the window", properties, `"`+cometID+`"`, "_NET_WM_ICON(CARDINAL) = 64")

		must(t, player.command(script, "--remove").Run())
		if _, err := os.Stat(installed); err == nil {
			t.Error("--remove left the entry")
		}
	})
}
