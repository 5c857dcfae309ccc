//go:build unix

package vfs

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// readFlags opens a file. Asking for no blocking spares package os four system
// calls in which it would try that for itself.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK

func openReplaceable(file string) (*os.File, error) { return os.Open(file) }

func diskCanHold(string) bool { return true }

func renameOver(root *os.Root, from, to string) error { return root.Rename(from, to) }

func isDiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// tryLock locks the folder itself, which leaves no file behind. Closing the result unlocks it.
func tryLock(folder string) (io.Closer, error) {
	f, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		f.Close()
		return nil, errLocked
	}
	// Any other error means a network disk with no locks, where saving unlocked is better than never saving.
	return f, nil
}
