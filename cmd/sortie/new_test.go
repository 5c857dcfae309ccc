package main

import (
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestNewGamePassesItsOwnTest(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "games", "My First Game")
	if _, err := execute("new", dir, "--engine", "../.."); err != nil {
		t.Fatal(err)
	}
	// The engine's own sums spare the test from asking a server for them.
	sums, err := os.ReadFile("../../go.sum")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o600); err != nil {
		t.Fatal(err)
	}
	test := exec.Command("go", "test", "-mod=mod", "-tags", "headless", "-vet", "off")
	test.Dir = dir
	if out, err := test.CombinedOutput(); err != nil || !strings.Contains(string(out), "ok  \texample.com/my-first-game") {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestAnyFolderNameMakesAValidProgram(t *testing.T) {
	for title, want := range map[string]string{`a "b"\` + "\n`c": "a-b-c", "ゲーム": "game", "V2": "v2-game", "con": "con-game", "data": "data-game", "fmt": "fmt"} {
		files, err := projectFiles(title, "")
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
	for want, args := range map[string][]string{"already holds main.go": {"old"}, "is not that of": {"x", "--engine", "other"}} {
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
