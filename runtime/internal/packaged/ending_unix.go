//go:build (linux && !android) || (darwin && !ios)

package packaged

import (
	"os"
	"slices"
	"syscall"
)

// stopSignals are those with which a person or the desktop asks a program to stop.
func stopSignals() []os.Signal {
	return []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}
}

func endingOf(status syscall.WaitStatus) ending {
	if !status.Signaled() {
		return ending{status: status.ExitStatus()}
	}
	return ending{status: 128 + int(status.Signal()), asked: slices.Contains(stopSignals(), os.Signal(status.Signal()))}
}

func hasTerminal() bool { return anyStreamIsTerminal() }
