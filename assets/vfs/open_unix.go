//go:build unix

package vfs

import (
	"os"
	"syscall"
)

// readFlags opens a file. Asking for no blocking spares package os four system
// calls in which it would try that for itself.
const readFlags = os.O_RDONLY | syscall.O_NONBLOCK
