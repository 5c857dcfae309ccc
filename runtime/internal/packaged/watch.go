//go:build (linux && !android) || (darwin && !ios) || windows

package packaged

import (
	"io"
	"os"
	"os/exec"
	"time"

	"golang.org/x/term"
)

const (
	// switchVariable is the environment variable with which a script turns the watcher off.
	switchVariable = "SORTIE_CRASH_LOG"
	// roleVariable tells a second copy of the program what it was started for.
	roleVariable = "SORTIE_CRASH_ROLE"
	// drainTime is how long to wait for the end of the game's output. A program that the game started may keep it open.
	drainTime = time.Second
)

// The watcher starts before package main is initialised, which may fail too.
func init() {
	stamp, ok := Read()
	if !ok {
		return
	}
	if role := os.Getenv(roleVariable); role != "" {
		_ = os.Unsetenv(roleVariable) // It is set, so its name is valid.
		takeRole(stamp, role)
		return
	}
	if hasTerminal() || os.Getenv(switchVariable) == "off" {
		return
	}
	// A game whose watcher cannot start is still played.
	_ = startWatching(stamp)
}

func anyStreamIsTerminal() bool {
	for _, stream := range []*os.File{os.Stdin, os.Stdout, os.Stderr} {
		if term.IsTerminal(int(stream.Fd())) {
			return true
		}
	}
	return false
}

// secondCopy returns a command that starts this program again, in a role.
func secondCopy(role string) (*exec.Cmd, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return &exec.Cmd{Path: program, Args: os.Args, Env: append(os.Environ(), roleVariable+"="+role)}, nil
}

// watch passes the game's output on to standard error until wait returns. It then reports a failure.
func watch(stamp Stamp, output io.Reader, wait func() ending) ending {
	var printed transcript
	drained := make(chan struct{})
	go func() {
		// Reading ends only when the game's side is closed.
		_, _ = io.Copy(io.MultiWriter(&printed, lenient{os.Stderr}), output)
		close(drained)
	}()
	end := wait()
	select {
	case <-drained:
	case <-time.After(drainTime):
	}
	if end.failed() {
		// A script that waits for the end of the game's output must not wait for the dialog.
		os.Stderr.Close()
		showDialog(stamp.Title, recordCrash(stamp, end, printed.String()))
	}
	return end
}

// lenient is a writer whose failures do not matter.
type lenient struct{ w io.Writer }

func (l lenient) Write(p []byte) (int, error) {
	_, _ = l.w.Write(p)
	return len(p), nil
}
