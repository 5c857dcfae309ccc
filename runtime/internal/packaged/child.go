//go:build (darwin && !ios) || windows

package packaged

import (
	"os"
	"os/signal"
	"strconv"
	"syscall"
)

// startWatching starts the watcher as a child, and then sends standard error to it.
func startWatching(Stamp) error {
	watcher, err := secondCopy(strconv.Itoa(os.Getpid()))
	if err != nil {
		return err
	}
	output, input, err := os.Pipe()
	if err != nil {
		return err
	}
	defer output.Close()
	defer input.Close()
	watcher.Stdin, watcher.Stderr = output, os.Stderr
	watcher.SysProcAttr = outliveParent()
	answer, err := watcher.StdoutPipe()
	if err != nil {
		return err
	}
	defer answer.Close()
	if err := watcher.Start(); err != nil {
		return err
	}
	// The game must not end before the watcher has asked for its exit status.
	if _, err := answer.Read(make([]byte, 1)); err != nil {
		return err
	}
	return replaceStderr(input)
}

// takeRole watches the game whose process ID is role, and exits.
func takeRole(stamp Stamp, role string) {
	pid, err := strconv.Atoi(role)
	if err != nil {
		os.Exit(1)
	}
	wait, err := subscribeToExit(pid)
	if err != nil {
		os.Exit(1)
	}
	// The game may print while it stops, and would die of a broken pipe if the watcher had gone first.
	signal.Ignore(syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	if _, err := os.Stdout.WriteString("\n"); err != nil {
		os.Exit(1)
	}
	watch(stamp, os.Stdin, wait)
	os.Exit(0)
}
