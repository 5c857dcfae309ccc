//go:build unix

package runtime_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/sortie/sortie/runtime"
	"github.com/sortie/sortie/runtime/headless"
	"github.com/sortie/sortie/runtime/input"
)

// interruptedGames run in a child process. Each prints a line whenever it is ready for a signal.
var interruptedGames = map[string]func() error{
	"closes": func() error {
		return headless.Run(runtime.Config{}, func(rt runtime.IRuntime) error {
			fmt.Println("playing")
			for rt.IsWindowOpen() {
				rt.PollEvents()
				rt.UpdateWindow()
			}
			if !slices.Contains(rt.Events(), input.Event{Kind: input.CloseRequested}) {
				return fmt.Errorf("the events are %v", rt.Events())
			}
			return nil
		})
	},
	"refuses": func() error {
		return headless.Run(runtime.Config{}, func(rt runtime.IRuntime) error {
			fmt.Println("playing")
			for {
				rt.PollEvents()
				if !rt.IsWindowOpen() {
					fmt.Println("refused")
					rt.KeepWindowOpen()
				}
				rt.UpdateWindow()
			}
		})
	},
	"has ended": func() error {
		err := headless.Run(runtime.Config{}, func(runtime.IRuntime) error { return nil })
		fmt.Println("ended")
		time.Sleep(time.Minute)
		return err
	},
	"is hosted": func() error {
		_, _, err := headless.New(runtime.Config{})
		fmt.Println("hosted")
		time.Sleep(time.Minute)
		return err
	},
}

func TestSignals(t *testing.T) {
	const childVariable = "SORTIE_INTERRUPTED_GAME"
	if name := os.Getenv(childVariable); name != "" {
		if err := interruptedGames[name](); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, c := range []struct {
		game    string
		signals []syscall.Signal
		killed  bool
	}{
		{"closes", []syscall.Signal{syscall.SIGINT}, false},
		{"closes", []syscall.Signal{syscall.SIGTERM}, false},
		{"closes", []syscall.Signal{syscall.SIGHUP}, false},
		{"refuses", []syscall.Signal{syscall.SIGINT, syscall.SIGTERM}, true},
		{"has ended", []syscall.Signal{syscall.SIGTERM}, true},
		{"is hosted", []syscall.Signal{syscall.SIGTERM}, true},
	} {
		t.Run(fmt.Sprint(c.game, c.signals), func(t *testing.T) {
			child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestSignals$", "-test.timeout=1m")
			child.Env = append(os.Environ(), childVariable+"="+c.game)
			lines := bufio.NewScanner(must(child.StdoutPipe()))
			if err := child.Start(); err != nil {
				t.Fatal(err)
			}
			for _, signal := range c.signals {
				if !lines.Scan() {
					t.Fatalf("the game ended before it was sent %v", signal)
				}
				if err := child.Process.Signal(signal); err != nil {
					t.Fatal(err)
				}
			}
			err := child.Wait()
			killed := child.ProcessState.Sys().(syscall.WaitStatus).Signaled()
			if killed != c.killed || !killed && err != nil {
				t.Errorf("the game ended with %v; should a signal have killed it: %t", err, c.killed)
			}
		})
	}
}
