//go:build !unix && !windows

package vfs

import (
	"io"
	"os"
)

const readFlags = os.O_RDONLY

func openReplaceable(file string) (*os.File, error) { return os.Open(file) }

func diskCanHold(string) bool { return true }

func renameOver(root *os.Root, from, to string) error { return root.Rename(from, to) }

func isDiskFull(error) bool { return false }

// tryLock only opens the folder, because WebAssembly has no file locks.
func tryLock(folder string) (io.Closer, error) { return asFile(os.Open(folder)) }
