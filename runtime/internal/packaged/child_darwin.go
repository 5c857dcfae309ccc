//go:build !ios

package packaged

import (
	"errors"
	"os"
	"syscall"
)

// outliveParent gives a child a session of its own. When a job ends, launchd ends the rest of its process group.
func outliveParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// subscribeToExit returns a function that waits for a process to end. The kernel
// gives the status to the parent, and to any process that may kill that one.
func subscribeToExit(pid int) (wait func() ending, err error) {
	queue, err := syscall.Kqueue()
	if err != nil {
		return nil, err
	}
	exit := syscall.Kevent_t{
		Ident: uint64(pid), Filter: syscall.EVFILT_PROC, Flags: syscall.EV_ADD, Fflags: syscall.NOTE_EXIT | syscall.NOTE_EXITSTATUS,
	}
	if _, err := syscall.Kevent(queue, []syscall.Kevent_t{exit}, nil, nil); err != nil {
		return nil, err
	}
	return func() ending {
		events := make([]syscall.Kevent_t, 1)
		for {
			_, err := syscall.Kevent(queue, nil, events, nil)
			if !errors.Is(err, syscall.EINTR) {
				return endingOf(syscall.WaitStatus(events[0].Data))
			}
		}
	}, nil
}

// replaceStderr makes standard error a copy of a file, for Go's runtime and the system's libraries too.
func replaceStderr(with *os.File) error {
	return syscall.Dup2(int(with.Fd()), syscall.Stderr)
}
