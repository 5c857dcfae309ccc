package main

import (
	"go/parser"
	"go/token"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/sortie/sortie/runtime/input"
	"github.com/sortie/sortie/testrig/xtest"
)

// enterNewGame goes into a game that the tool has written, and that uses this checkout.
func enterNewGame(t *testing.T, flags ...string) {
	// The engine's own sums spare the test from asking a server for them.
	sums, err := os.ReadFile("../../go.sum")
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(t.TempDir(), "games", "My First Game")
	if _, err := execute(append([]string{"new", dir}, flags...)...); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	if err := os.WriteFile("go.sum", sums, 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOFLAGS", "-mod=mod -buildvcs=false")
}

func TestNewGamePassesItsOwnTestAndHasTheTool(t *testing.T) {
	enterNewGame(t)
	for _, c := range []struct{ command, want string }{
		{"test -tags headless -vet off", "ok  \texample.com/my-first-game"},
		{"list -deps tool", "cmd/sortie"}, // In place of tidy, which would need a server.
		{"tool sortie check data", "ok    data/ship.png"},
	} {
		if out, err := exec.Command("go", strings.Fields(c.command)...).CombinedOutput(); err != nil || !strings.Contains(string(out), c.want) {
			t.Errorf("go %s: %v\n%s", c.command, err, out)
		}
	}
}

func TestEachTemplatePassesItsOwnTestsAndItsFilesAreSound(t *testing.T) {
	for template, components := range map[string]string{"topdown": "Hero,Burrow", "platformer": "Hero,Coin", "online": ""} {
		t.Run(template, func(t *testing.T) {
			enterNewGame(t, "--template", template)
			if out, err := exec.Command("go", "test", "-tags", "headless", "-vet", "off").CombinedOutput(); err != nil || !strings.Contains(string(out), "ok  \t") {
				t.Errorf("go test: %v\n%s", err, out)
			}
			if source, err := os.ReadFile("main.go"); !strings.Contains(string(source), `"My First Game"`) {
				t.Errorf("main.go lacks the title: %v", err)
			}
			if components == "" {
				return
			}
			if out, err := execute("check", "--strict", "--components", components, "data"); err != nil {
				t.Errorf("sortie check: %v\n%s", err, out)
			}
		})
	}
}

func TestNewGamePlaysInAWindow(t *testing.T) {
	for _, backend := range []string{"ebiten", "glfw"} {
		t.Run(backend, func(t *testing.T) {
			display := xtest.Start(t)
			enterNewGame(t)
			program := display.Command(xtest.Build(t, backend, "."))
			if err := program.Start(); err != nil {
				t.Fatal(err)
			}
			defer program.Process.Kill() //nolint:errcheck // It has usually ended.
			player := display.Player("My First Game")
			// Only the ship is large enough to hide the sky at both of two points, in the picture of 320x180.
			shipIsAt := func(x int) func() bool {
				return func() bool {
					picture, sky := player.Capture(player.ID), color.NRGBA{0x14, 0x1a, 0x38, 0xff}
					at := func(x, y int) color.Color { return color.NRGBAModel.Convert(picture.At(3*x, 3*y)) }
					return at(1, 90) == sky && at(x, 143) != sky && at(x, 156) != sky
				}
			}
			xtest.Eventually(t, "the ship is in the middle", shipIsAt(160))
			player.PressKey(input.KeyArrowRight)
			xtest.Eventually(t, "the ship has flown to the edge", shipIsAt(308))
			player.ReleaseKey(input.KeyArrowRight)
			player.RequestClose()
			if err := program.Wait(); err != nil {
				t.Errorf("the game ended with %v", err)
			}
		})
	}
}

func TestAnyFolderNameMakesAValidProgram(t *testing.T) {
	for title, want := range map[string]string{`a "b"\` + "\n`c": "a-b-c", "ゲーム": "game", "V2": "v2-game", "con": "con-game", "data": "data-game", "fmt": "fmt"} {
		files, err := projectFiles(title, "starter", "../..")
		if err != nil {
			t.Fatal(err)
		}
		_, err = parser.ParseFile(token.NewFileSet(), "main.go", files["main.go"], 0)
		if err != nil || !strings.Contains(string(files["main.go"]), strconv.Quote(title)) {
			t.Errorf("%q: %v in\n%s", title, err, files["main.go"])
		}
		if !strings.HasPrefix(string(files["go.mod"]), "module example.com/"+want+"\n") {
			t.Errorf("%q: go.mod is\n%s", title, files["go.mod"])
		}
	}
}

func TestNewOverwritesNothing(t *testing.T) {
	enterProject(t, map[string]string{"old/main.go": "mine", "fresh/.gitignore": "mine", "other/go.mod": "module other\n"})
	for want, args := range map[string][]string{
		"already holds main.go": {"old"}, "is not that of": {"x", "--engine", "other"},
		"choose from online, platformer, starter, topdown": {"x", "--template", "racing"},
	} {
		if _, err := execute(append([]string{"new"}, args...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("new %q: got %v, want %q", args, err, want)
		}
	}
	if _, err := execute("new", "fresh"); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"old/main.go", "fresh/.gitignore"} {
		if kept, err := os.ReadFile(file); string(kept) != "mine" {
			t.Errorf("%s holds %q: %v", file, kept, err)
		}
	}
}
