package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/assets/vfs"
	"github.com/sortie/sortie/engine"
	"github.com/sortie/sortie/testrig/samples"
)

func TestASavedGameGoesOnExactly(t *testing.T) {
	for _, tick := range []int{900, 4800} {
		saved := filepath.Join(t.TempDir(), "game")
		run(t, fmt.Sprintf("-demo -uncapped -seed 5 -ticks %d -save %s", tick, saved), time.Millisecond)
		got := run(t, fmt.Sprintf("-demo -uncapped -ticks %d -load %s", tick+900, saved), time.Millisecond)
		if want := run(t, fmt.Sprint("-demo -uncapped -seed 5 -ticks ", tick+900), time.Millisecond); got != want {
			t.Errorf("saved at tick %d: got %+v, want %+v", tick, got, want)
		}
	}
}

// recordDemo records a whole game.
func recordDemo(t *testing.T) (replay string, result report) {
	replay = filepath.Join(t.TempDir(), "demo.replay")
	return replay, run(t, "-demo -uncapped -seed 2 -record "+replay, time.Millisecond)
}

// checkReplay has a build of the game play a replay.
func checkReplay(t *testing.T, cmd *exec.Cmd, replay string, want report) {
	t.Helper()
	cmd.Args = append(cmd.Args, "-uncapped", "-report", "-replay", replay)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	must(t, err)
	got := parseReport(t, out)
	want.Backend = got.Backend
	if got != want {
		t.Errorf("played back %+v, want %+v", got, want)
	}
}

func TestAReplayPlaysBackUnlessItsDataDiffers(t *testing.T) {
	path, want := recordDemo(t)
	if got := run(t, "-uncapped -replay "+path, time.Millisecond); got != want {
		t.Errorf("played back %+v, want %+v", got, want)
	}
	replay, err := engine.LoadReplay(vfs.Disk{}, path)
	must(t, err)
	replay.Game = "another"
	must(t, replay.Save(vfs.Disk{}, path))
	rt, _, opts := open(t, "-replay "+path)
	if err := play(rt, opts, io.Discard); !errors.Is(err, engine.ErrOtherGame) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedSaveIsNamedAndLeftAlone(t *testing.T) {
	const damaged = `{"version": 1, "entities": [`
	path := filepath.Join(t.TempDir(), "game.json")
	must(t, os.WriteFile(path, []byte(damaged), 0o600))
	rt, _, opts := open(t, "-ticks 1 -load "+path+" -save "+path)
	err := play(rt, opts, io.Discard)
	if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path) || string(after) != damaged {
		t.Errorf("got %v, and the file holds %.40q", err, after)
	}
}

func TestAReplayIsTheSameOnOtherProcessors(t *testing.T) {
	if os.Getenv("SORTIE_FULL") == "" {
		t.Skip("builds the game for other processors, and needs Node: run `make test`")
	}
	replay, want := recordDemo(t)
	build := func(t *testing.T, env ...string) string {
		program := filepath.Join(t.TempDir(), "rtype")
		cmd := exec.Command("go", "build", "-tags", "headless", "-o", program, ".")
		cmd.Env = append(os.Environ(), env...)
		cmd.Stderr = t.Output()
		must(t, cmd.Run())
		return program
	}
	if goruntime.GOARCH == "amd64" {
		for _, level := range []string{"v1", "v3"} {
			t.Run(level, func(t *testing.T) { checkReplay(t, exec.Command(build(t, "GOAMD64="+level)), replay, want) })
		}
	}
	t.Run("wasm", func(t *testing.T) {
		root, err := exec.Command("go", "env", "GOROOT").Output()
		must(t, err)
		loader := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec_node.js")
		cmd := exec.Command(samples.Program(t, "node"), loader, build(t, "GOOS=js", "GOARCH=wasm"))
		cmd.Env = []string{} // the loader has room for only a few kilobytes of it
		checkReplay(t, cmd, replay, want)
	})
}

func TestAReplayOutlivesTheSaveThatItBeganWith(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, "-demo -uncapped -seed 1 -ticks 400 -save game", time.Millisecond)
	want := run(t, "-demo -uncapped -ticks 800 -load game -save game -record replay", time.Millisecond)
	if got := run(t, "-uncapped -replay replay", time.Millisecond); got != want {
		t.Errorf("played back %+v, want %+v", got, want)
	}
}
