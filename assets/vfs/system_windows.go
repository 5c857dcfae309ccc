package vfs

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const readFlags = os.O_RDONLY

// Values of the Windows API that package syscall does not name.
const (
	errorSharingViolation syscall.Errno = 32
	errorHandleDiskFull   syscall.Errno = 39
	errorDiskFull         syscall.Errno = 112
)

// openReplaceable opens a file that others may then rename, replace or delete.
// That takes FILE_SHARE_DELETE, which an [os.Root] asks for and [os.Open] does not.
func openReplaceable(file string) (*os.File, error) {
	target := followLinks(file)
	f, err := os.OpenInRoot(filepath.Dir(target), filepath.Base(target))
	return f, pathError("open", file, err)
}

// diskCanHold reports whether Windows allows a file to have the name. It keeps some signs,
// and the names of devices such as AUX, for itself. Another mount may still have such a file.
func diskCanHold(name string) bool {
	reserved := func(r rune) bool { return r < ' ' || strings.ContainsRune(`<>:"|?*`, r) }
	return filepath.IsLocal(name) && !strings.ContainsFunc(name, reserved)
}

// maxBusyWait is how long a write waits for another program to close the file that it replaces.
const maxBusyWait = 2 * time.Second

// renameOver renames a file over another. Windows refuses that while either is open in most
// other programs, and virus scanners and indexers briefly open each file that has been written.
func renameOver(root *os.Root, from, to string) error {
	if old, err := root.Stat(to); err == nil && old.Mode().Perm()&0o222 == 0 {
		return errReadOnly
	}
	deadline := time.Now().Add(maxBusyWait)
	for {
		err := root.Rename(from, to)
		busy := errors.Is(err, syscall.ERROR_ACCESS_DENIED) || errors.Is(err, errorSharingViolation)
		if !busy {
			return err
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("another program may have the file open: %w", errors.Unwrap(err))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func isDiskFull(err error) bool {
	return errors.Is(err, errorDiskFull) || errors.Is(err, errorHandleDiskFull)
}

// tryLock opens a hidden file in the folder, and shares it with no one. Closing the result unlocks it.
func tryLock(folder string) (io.Closer, error) {
	file := filepath.Join(folder, ".lock")
	name, err := syscall.UTF16PtrFromString(file)
	if err != nil {
		return nil, err
	}
	const shareNothing = 0
	handle, err := syscall.CreateFile(name, syscall.GENERIC_READ, shareNothing, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_HIDDEN, 0)
	if errors.Is(err, errorSharingViolation) {
		return nil, errLocked
	}
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), file), nil
}
