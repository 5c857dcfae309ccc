//go:build headless

package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sortie/sortie/engine/enginetest"
	"github.com/sortie/sortie/geom"
	"github.com/sortie/sortie/runtime"
)

// All of hello is inside main. So the test builds itself again with a copy of
// main.go that sets diverted, and calls intercept in place of auto.Run.
var (
	diverted  bool
	intercept func(runtime.Config, func(runtime.IRuntime) error) error
)

func TestShipFollowsTheMouse(t *testing.T) {
	if !diverted {
		testDiverted(t)
		return
	}
	intercept = func(config runtime.Config, game func(runtime.IRuntime) error) error {
		g := enginetest.New(t, config)
		g.Run(game)
		g.MoveMouse(geom.V(434, 226))
		g.Step(1)
		g.CheckPicture("picture.png")
		return nil
	}
	main()
}

func testDiverted(t *testing.T) {
	source, err := os.ReadFile("main.go")
	if err != nil {
		t.Fatal(err)
	}
	if lines := bytes.Count(source, []byte("\n")); lines >= 30 {
		t.Errorf("main.go has %d lines, want under 30", lines)
	}
	source = append(bytes.Replace(source, []byte("auto.Run("), []byte("intercept("), 1), "func init() { diverted = auto.Backend != \"\" }\n"...)
	copied := filepath.Join(t.TempDir(), "main.go")
	overlay := filepath.Join(t.TempDir(), "overlay.json")
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {"main.go": copied}})
	if err := errors.Join(err, os.WriteFile(copied, source, 0o600), os.WriteFile(overlay, replacements, 0o600)); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("go", "test", "-tags", "headless", "-vet", "off", "-overlay", overlay).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}
