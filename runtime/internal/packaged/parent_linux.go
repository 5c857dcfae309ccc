//go:build !android

package packaged

import (
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
)

// takeRole has nothing to do, as the second copy is the game.
func takeRole(Stamp, string) {}

// startWatching runs the game as a child, and exits with its status. It returns only if the child cannot be started.
func startWatching(stamp Stamp) error {
	end, err := watchChild(stamp)
	if err == nil {
		os.Exit(end.status)
	}
	return err
}

func watchChild(stamp Stamp) (ending, error) {
	game, err := secondCopy("game")
	if err != nil {
		return ending{}, err
	}
	game.Args, err = commandLine()
	if err != nil {
		return ending{}, err
	}
	output, input, err := os.Pipe()
	if err != nil {
		return ending{}, err
	}
	defer output.Close()
	game.Stdin, game.Stdout, game.Stderr = os.Stdin, os.Stdout, input
	// Killing the process that was started must kill the game. The kernel ties that to the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	game.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}

	signals := make(chan os.Signal, len(stopSignals()))
	for _, stop := range stopSignals() {
		if !signal.Ignored(stop) {
			signal.Notify(signals, stop)
		}
	}
	defer signal.Stop(signals)
	err = game.Start()
	input.Close()
	if err != nil {
		return ending{}, err
	}
	go func() {
		for received := range signals {
			_ = game.Process.Signal(received) // It fails only once the game has ended.
		}
	}()
	// The reader of standard error may go away. That is no reason to end the game.
	signal.Ignore(syscall.SIGPIPE)

	return watch(stamp, output, func() ending {
		if err := game.Wait(); game.ProcessState == nil {
			panic(err)
		}
		return endingOf(game.ProcessState.Sys().(syscall.WaitStatus))
	}), nil
}

// commandLine returns the arguments that the kernel started this process with. A bundle that brings its own libraries
// runs "ld.so [OPTION...] game". The executable is then that loader, which has taken its own arguments out of [os.Args].
func commandLine() ([]string, error) {
	line, err := os.ReadFile("/proc/self/cmdline")
	return strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00"), err
}
