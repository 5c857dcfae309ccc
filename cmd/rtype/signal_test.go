//go:build linux

package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/testrig/xtest"
)

func TestAnInterruptWritesTheSaveTheReplayAndTheReport(t *testing.T) {
	program := xtest.Build(t, "headless", ".")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Chdir(t.TempDir())
		// A damaged settings file makes the game log a line in its first frame, when it is ready for signals.
		must(t, os.MkdirAll("ember-lance", 0o700))
		must(t, os.WriteFile("ember-lance/settings.json", []byte("?"), 0o600))
		folder, err := os.Getwd()
		must(t, err)
		var out bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program, "-demo", "-seed", "1", "-save", "game", "-record", "replay", "-report")
		cmd.Env = append(os.Environ(), "XDG_CONFIG_HOME="+folder)
		cmd.Stdout = &out
		log, err := cmd.StderrPipe()
		must(t, err)
		must(t, cmd.Start())
		_, err = bufio.NewReader(log).ReadString('\n')
		must(t, err)
		must(t, cmd.Process.Signal(signal))
		must(t, cmd.Wait())
		want := parseReport(t, out.Bytes())
		if got := run(t, "-uncapped -replay replay", time.Millisecond); got != want || want.Ticks == 0 {
			t.Errorf("%v: played back %+v, want %+v", signal, got, want)
		}
		if loaded, _ := start(t, "-load game"); loaded.report() != want {
			t.Errorf("%v: loaded %+v, want %+v", signal, loaded.report(), want)
		}
	}
}
