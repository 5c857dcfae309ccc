package vfs

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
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
