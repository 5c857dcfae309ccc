package packaged

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// outliveParent asks for nothing, as a child does not end with its parent on Windows.
func outliveParent() *syscall.SysProcAttr { return nil }

// subscribeToExit returns a function that waits for a process to end.
func subscribeToExit(pid int) (wait func() ending, err error) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return nil, err
	}
	return func() ending {
		state, err := process.Wait()
		if err != nil {
			return ending{}
		}
		return ending{status: state.ExitCode()}
	}, nil
}

// replaceStderr makes standard error a copy of a file, for Go's runtime too.
func replaceStderr(with *os.File) error {
	var handle windows.Handle
	self := windows.CurrentProcess()
	err := windows.DuplicateHandle(self, windows.Handle(with.Fd()), self, &handle, 0, false, windows.DUPLICATE_SAME_ACCESS)
	if err != nil {
		return err
	}
	return standardError().replace(os.NewFile(uintptr(handle), "/dev/stderr"))
}
