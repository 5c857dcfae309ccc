package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestVetPassesANewGameAndMendsAMistake(t *testing.T) {
	enterNewGame(t)
	if out, err := execute("vet"); err != nil || out != "" {
		t.Fatalf("a new game fails: %v\n%s", err, out)
	}
	source, err := os.ReadFile("game.go")
	if err != nil {
		t.Fatal(err)
	}
	mistaken := strings.Replace(string(source), "+= star.Speed", "+= star.Speed * 1.1", 1)
	if err := os.WriteFile("game.go", []byte(mistaken), 0o600); err != nil {
		t.Fatal(err)
	}
	line := regexp.MustCompile(`^game\.go:\d+:\d+: .*"catch"; write float32\(star\.Speed \* 1\.1\).*\n$`)
	if out, err := execute("vet", "."); err == nil || !line.MatchString(out) {
		t.Errorf("got %v and %q", err, out)
	}
	if out, err := execute("vet", "./...", "-fix"); err != nil {
		t.Errorf("after -fix: %v\n%s", err, out)
	}
	if mended, _ := os.ReadFile("game.go"); string(mended) != strings.Replace(mistaken, "star.Speed * 1.1", "float32(star.Speed * 1.1)", 1) {
		t.Errorf("mended to\n%s", mended)
	}
}
