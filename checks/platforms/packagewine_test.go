//go:build platforms

package platforms

import (
	"debug/pe"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/testrig/samples"
	"github.com/sortie/sortie/testrig/winetest"
	"github.com/sortie/sortie/testrig/xtest"
)

func subsystemOf(t *testing.T, program string) uint16 {
	t.Helper()
	file, err := pe.Open(program)
	must(t, err)
	defer file.Close()
	return file.OptionalHeader.(*pe.OptionalHeader64).Subsystem
}

func TestAPackagedGameHasItsWindowsResources(t *testing.T) {
	folder := unpackComet(t, "windows")
	program := filepath.Join(folder, "comet.exe")
	if subsystemOf(t, program) != pe.IMAGE_SUBSYSTEM_WINDOWS_GUI {
		t.Error("the game is not a windowed program")
	}
	if subsystemOf(t, filepath.Join(folder, "tiny.exe")) != pe.IMAGE_SUBSYSTEM_WINDOWS_CUI {
		t.Error("the tool is not a console program")
	}
	wantText(t, "the resources", outputOf(t, "x86_64-w64-mingw32-windres", "-J", "coff", "-O", "rc", program),
		"FILEVERSION 1, 2, 3, 0", `"ProductName", "`+cometTitle+`"`, `"ProductVersion", "1.2.3-beta"`)
	wantText(t, "the manifest", outputOf(t, "wrestool", "--extract", "--raw", "--type=24", program), `level="asInvoker"`, "permonitorv2")
	icon := filepath.Join(t.TempDir(), "comet.ico")
	outputOf(t, "wrestool", "--extract", "--type=14", "--output="+icon, program)
	wantText(t, "the icon", outputOf(t, "icotool", "--list", icon), "--width=16 ", "--width=32 ", "--width=48 ", "--width=256 ")
}

func TestAPackagedGameUnderWine(t *testing.T) {
	folder := unpackComet(t, "windows")
	program := filepath.Join(folder, "comet.exe")
	wine := winetest.Start(t)
	logPath := filepath.Join(wine.AppData(), "..", "Local", "comet", "crash.log")

	t.Run("a terminal gets what is not redirected", func(t *testing.T) {
		batch := "@echo off\r\ncomet.exe -help\r\ncomet.exe print >out.txt\r\ncomet.exe error 2>problems.txt\r\necho status %errorlevel%\r\n"
		must(t, os.WriteFile(filepath.Join(folder, "run.bat"), []byte(batch), 0o600))
		terminal := exec.Command(samples.Program(t, "script"), "--quiet", "--command", "wine cmd /c run.bat", os.DevNull)
		terminal.Env, terminal.Dir = wine.Env, folder
		screen, err := terminal.Output()
		must(t, err)
		wantText(t, "the terminal", string(screen), "Usage", "warning")
		if strings.Contains(string(screen), "ice") || strings.Contains(string(screen), "cannot") {
			t.Errorf("the terminal got what was redirected: %q", screen)
		}
		wantText(t, "standard output", awaitFile(t, filepath.Join(folder, "out.txt")), "a tail of ice")
		wantText(t, "standard error", awaitFile(t, filepath.Join(folder, "problems.txt")), cometError)
		if _, err := os.Stat(logPath); err == nil {
			t.Error("there is a crash log")
		}
	})

	for how, logged := range map[string]string{"error": cometError, "panic": "panic: lost in space"} {
		t.Run("after a click, a failure is logged and shown: "+how, func(t *testing.T) {
			must(t, os.RemoveAll(logPath))
			// Like Explorer, "start" gives a windowed program no streams.
			must(t, wine.Command("start", winetest.Path(program), how).Run())
			wantText(t, "the log", awaitFile(t, logPath), cometTitle+" 1.2.3-beta\nwindows/amd64", logged)
			// The game's own window has gone by now.
			dialog := wine.Display.Window(cometTitle)
			wine.Display.Run("xdotool", "keydown", "Return", "sleep", "0.1", "keyup", "Return")
			xtest.Eventually(t, "Enter closes the dialog", func() bool {
				return wine.Display.Command("xprop", "-id", dialog).Run() != nil
			})
		})
	}
}
